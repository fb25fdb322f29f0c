/** What a run printed, drew and was told. Python's text only ever goes into the page as text. */
import "./output.css";
import { button, create, createWithCode } from "../dom.js";
import { formatWhole } from "../numbers.js";
import { Experiment } from "./experiment.js";
import { addFrame, anyFigure } from "./pyplot.js";
import { Terminal } from "./terminal.js";

/** @typedef {import("../python/interpreter.js").Result} Result */

/** @param {string} text */
const sentence = (text) => createWithCode("span", "sentence", text);

/** @param {import("./terminal.js").Run[]} runs */
const spans = (runs) => runs.map(({ text, style }) => create("span", style, text));

/** Text that nothing will follow. @param {string} text */
function shownWhole(text) {
  const terminal = new Terminal();
  return spans([...terminal.write(text, "stdout"), ...terminal.line]);
}

/**
 * Python's own report, folded under the line at fault. It stays in sight if nothing explains it.
 * @type {(failure: NonNullable<Result["failure"]>, explained: boolean) => HTMLElement[]}
 */
function report({ source, message }, explained) {
  const whole = create("span", "python", message);
  if (!explained) return [whole];
  const fold = create("details", "plain", create("summary", "", "Message de Python"), whole);
  return source ? [create("span", "python", source), fold] : [fold];
}

/** As a prompt, it asks for a line of sys.stdin. As an answer, it says that there are no more. */
const END_OF_INPUT = "\x04";
const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
/** An experiment's answer is shown all at once, unless it takes longer than this. */
const ANSWER_MS = 250;
/** @type {WeakMap<Element, Output>} */
const outputs = new WeakMap();

export class Output {
  element = create("output", "cell-output", { ariaLabel: "Résultat" });
  /** @type {import("../python/session.js").Chunk[]} */
  #waiting = [];
  #terminal = new Terminal();
  /** The line being printed, which a carriage return may still rewrite. */
  #line = create("span", "");
  #tail = create("span", "");
  /** @type {(record: import("./stepper.js").Record) => void} */
  onSteps = () => {};
  /** @type {(() => void)[]} */
  #disposals = [];
  #timer = 0;
  /** @type {Experiment | null} */
  experiment = null;

  /** A folded cell's output is on show before the cell has its editor. @param {Element} cell */
  static of(cell) {
    const output = outputs.get(cell) ?? new Output();
    outputs.set(cell, output);
    return output;
  }

  clear() {
    this.#waiting = [];
    for (const dispose of this.#disposals.splice(0)) dispose();
    this.experiment?.dispose();
    this.experiment = null;
    this.#terminal = new Terminal();
    this.#tail.remove();
    this.element.replaceChildren();
  }

  /** In place of what it holds. @param {import("../python/session.js").Chunk[]} chunks */
  showExample(chunks) {
    this.clear();
    this.#waiting = [...chunks];
    this.flush(false);
  }

  /**
   * Shown with the next frame: thousands of prints cost one layout.
   * @param {import("../python/session.js").Chunk} chunk
   */
  add(chunk) {
    const last = this.#waiting.at(-1);
    if (last?.[0] === chunk[0] && chunk[0].startsWith("std")) last[1] += chunk[1];
    else this.#waiting.push(chunk);
    if (last) return;
    if (this.experiment) this.#timer = window.setTimeout(() => this.flush(), ANSWER_MS);
    else requestAnimationFrame(() => this.flush());
  }

  /** @param {boolean} [live] False for what the build computed. */
  flush(live = true) {
    clearTimeout(this.#timer);
    if (this.#waiting.length === 0) return;
    const last = this.element.lastElementChild;
    const reading = last && last.scrollHeight - last.scrollTop - last.clientHeight > 30;
    for (const [kind, text, omitted] of this.#waiting.splice(0)) {
      if (kind === "experiment") this.#begin(JSON.parse(text));
      else if (kind === "steps") this.onSteps(JSON.parse(text));
      else if (kind === "outcome") this.experiment?.end(JSON.parse(text));
      else if (kind === "frame") addFrame(this.element, JSON.parse(text));
      else if (kind === "figure" && this.experiment) this.experiment.draw(JSON.parse(text));
      else if (kind === "figure") {
        const { element, dispose } = anyFigure(JSON.parse(text), live);
        this.#disposals.push(dispose);
        this.#block("figures").append(element);
      } else if (kind === "note") this.element.append(create("span", "note", sentence(text)));
      else if (kind === "tail") {
        const cut = `Sortie coupée\u00a0: ${formatWhole(omitted)} ${omitted > 1 ? "caractères omis" : "caractère omis"}.`;
        this.#tail.replaceChildren(omitted ? create("span", "cut", cut) : "", ...shownWhole(text));
        if (!this.#tail.isConnected) this.#block("text").append(this.#tail);
      } else this.#print(text, kind);
    }
    const newest = this.element.lastElementChild;
    if (newest && !reading) newest.scrollTop = newest.scrollHeight;
  }

  /** @param {string} text @param {string} stream */
  #print(text, stream) {
    const block = this.#block("text");
    if (block.lastChild !== this.#line) {
      this.#terminal.endLine();
      this.#line = block.appendChild(create("span", ""));
    }
    this.#line.before(...spans(this.#terminal.write(text, stream)));
    this.#line.replaceChildren(...spans(this.#terminal.line));
  }

  /** Brings the verdict or the error into view, or else the start of the output. */
  reveal() {
    (this.element.querySelector(".box") ?? this.element).scrollIntoView({ block: "nearest" });
  }

  /** What an experiment prints comes after it, and lasts for one call. @param {import("./experiment.js").Opening} call */
  #begin(call) {
    if (call.controls.length > 0 && !this.experiment) {
      this.experiment = new Experiment(call);
      // It looks like an applet, whether or not it is in one.
      this.experiment.element.classList.toggle("applet", !this.element.closest(".applet"));
      this.element.append(this.experiment.element);
      this.experiment.set({});
    }
    this.experiment?.begin(call);
    for (const old of this.element.querySelectorAll(".experiment ~ *")) old.remove();
  }

  /** The last block, or a new one if that is of another kind. @param {"text" | "figures"} kind */
  #block(kind) {
    const last = this.element.lastElementChild;
    if (last?.className === kind) return last;
    // Text scrolls, so the keyboard must be able to reach it.
    return this.element.appendChild(create("span", kind, kind === "text" && { tabIndex: 0 }));
  }

  /**
   * Answers input().
   * @param {string} prompt
   * @param {AbortSignal} signal
   * @returns {Promise<string>}
   */
  ask(prompt, signal) {
    this.flush();
    const input = create("input", "", VERBATIM);
    const streaming = prompt === END_OF_INPUT;
    const text = (!streaming && prompt.trim()) || "Votre réponse\u00a0:";
    const label = create("label", "", ...shownWhole(text), input);
    const end = streaming && create("button", "", "Fin de la saisie");
    const form = create("form", "question", label, create("button", "", "Envoyer"), end);
    this.element.append(form);
    // The student may have gone on to write in another part of the page.
    const writing = document.querySelector(":focus:read-write");
    if (!writing || form.closest("python-cell, lesson-applet")?.contains(writing)) input.focus();
    signal.addEventListener("abort", () => form.remove());
    return new Promise((resolve) => {
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        resolve(event.submitter === end ? END_OF_INPUT : input.value);
        form.remove();
      });
    });
  }

  /**
   * @param {"failure" | "success" | "repair"} kind
   * @param {string} title
   * @param {string[]} sentences
   */
  box(kind, title, ...sentences) {
    this.flush();
    const text = sentences.filter(Boolean).map(sentence);
    const box = create("span", `box ${kind}`, create("strong", "", title), ...text);
    // Pictures come last, so that on a phone the verdict is next to its button.
    const last = this.element.lastElementChild;
    if (last?.className === "figures") last.before(box);
    else this.element.append(box);
    return box;
  }

  /**
   * @param {Result} result
   * @param {(code: string) => void} mend
   */
  conclude({ failure, repair, verdict }, mend) {
    this.flush();
    // A repair names the cause better than the error that follows from it.
    const explained = repair && failure?.line === repair.line;
    let box = null;
    if (failure) {
      const title = failure.line ? `Erreur à la ligne ${failure.line}` : "Erreur";
      const causes = explained ? repair.causes : [failure.explanation];
      box = this.box("failure", title, ...causes);
      box.append(...report(failure, causes.some(Boolean)));
    }
    if (repair) {
      const title = `À vérifier, à la ligne ${repair.line}`;
      const holder = explained && box ? box : this.box("repair", title, ...repair.causes);
      const mender = button("Corriger mon code", () => mend(repair.code));
      holder.insertBefore(mender, holder.querySelector("details"));
    }
    if (verdict) this.#judge(verdict);
  }

  /** The code that passed is no longer the one on show. */
  withdrawSuccess() {
    this.element.querySelector(".box.success")?.remove();
  }

  /** @param {NonNullable<Result["verdict"]>} verdict */
  #judge({ passed, message, example = {}, failure }) {
    const title = passed ? "Réussi\u202f!" : "Pas encore";
    const kind = passed ? "success" : "failure";
    const box = this.box(kind, title, message, failure?.explanation ?? "");
    const rows = { Essai: example.call, Attendu: example.expected, Obtenu: example.got };
    for (const [label, value] of Object.entries(rows)) {
      const name = create("span", "", `${label}\u00a0: `);
      if (value) box.append(create("span", "trial", name, create("code", "", value)));
    }
    if (failure) box.append(...report(failure, Boolean(failure.explanation)));
  }
}
