/** <python-cell>: an editor, its buttons and its output. */
import "./cell.css";
import { embeddedJson, find, onClick, setText } from "../dom.js";
import { isDownloadError } from "../python/download.js";
import { python } from "../python/interpreter.js";
import { createEditor } from "./editor.js";
import { Output } from "./output.js";
import { SavedCode } from "./saved.js";

const STATUS = {
  idle: "",
  waiting: "En attente de Python…",
  running: "Exécution en cours…",
  done: "Terminé.",
  error: "Interrompu par une erreur.",
  stopped: "Arrêté.",
};

const MARKUP = `
  <div class="actions">
    <button type="button" class="primary" data-action="run">Exécuter</button>
    <button type="button" data-action="stop">Arrêter</button>
    <button type="button" data-action="reset"></button>
    <p class="cell-hint">Ctrl+Entrée&nbsp;: exécuter. Échap puis Tab&nbsp;: quitter l’éditeur.</p>
  </div>
  <p class="cell-warning" role="alert"></p>
  <p class="cell-status" role="status"></p>`;

export class PythonCell extends HTMLElement {
  #starter = find(this, "code").textContent;
  #saved = new SavedCode(this.id, this.#starter);
  #output = new Output();
  /** The run that is waiting or under way. @type {AbortController | null} */
  #current = null;
  /** The code that a reset has just replaced, until the next edit. @type {string | null} */
  #beforeReset = null;
  #editor = createEditor(this.#saved.read(), {
    hintId: `${this.id}--hint`,
    onRun: () => this.#run(),
    onEdit: (code) => this.#edited(code),
  });

  connectedCallback() {
    /** @type {import("../python/session.js").Chunk[]} */
    const example = embeddedJson(this);
    this.innerHTML = MARKUP;
    this.prepend(this.#editor.element);
    this.append(this.#output.element);
    find(this, ".cell-hint").id = `${this.id}--hint`;
    onClick(this, "run", () => this.#run());
    onClick(this, "stop", () => this.#stop());
    onClick(this, "reset", () => this.#reset());
    this.#saved.watch(() => this.#editor.replace(this.#saved.read()));
    this.#labelReset();
    if (this.#editor.code() === this.#starter && example.length > 0) {
      for (const chunk of example) this.#output.add(chunk);
      this.#output.flush();
      this.#show("idle", "Résultat de l’exemple, calculé d’avance\u00a0:");
    } else {
      this.#show("idle", this.#editor.code() === this.#starter ? "" : "Votre code a été conservé.");
    }
  }

  /**
   * @param {keyof typeof STATUS} state
   * @param {string} [status]
   */
  #show(state, status = STATUS[state]) {
    this.dataset.state = state;
    const busy = state === "waiting" || state === "running";
    // Not `disabled`, which would take the keyboard's focus away from the button just pressed.
    find(this, "[data-action=run]").setAttribute("aria-disabled", String(busy));
    find(this, "[data-action=stop]").setAttribute("aria-disabled", String(!busy));
    setText(find(this, ".cell-status"), status);
  }

  async #run() {
    if (this.#current) return;
    this.#current = new AbortController();
    const { signal } = this.#current;
    this.#output.clear();
    this.#show("waiting");
    try {
      const failure = await python.cells.run(this.#editor.code(), {
        signal,
        onStart: () => this.#show("running"),
        onChunk: (chunk) => this.#receive(chunk),
      });
      this.#output.flush();
      if (failure) {
        const title = failure.line ? `Erreur à la ligne ${failure.line}` : "Erreur";
        this.#output.fail(title, failure.message);
      }
      this.#show(failure ? "error" : "done");
    } catch (error) {
      if (signal.aborted) return;
      this.#output.fail(this.#explain(error));
      this.#show("error");
    }
    this.#current = null;
  }

  /** @param {import("../python/session.js").Chunk} chunk */
  #receive(chunk) {
    if (chunk[0] === "downloading") {
      this.#output.clear();
      this.#show("running", "Téléchargement de modules supplémentaires…");
    } else if (chunk[0] === "restarted") this.#show("running");
    else this.#output.add(chunk);
  }

  /** @param {unknown} error */
  #explain(error) {
    if (this.dataset.state === "waiting")
      return "Python n’a pas pu démarrer. Votre code est intact.";
    if (isDownloadError(error))
      return `Un module n’a pas pu être téléchargé\u00a0: ${error.message}.`;
    return "Ce code a fait planter Python, qui redémarre. Cherchez une récursion sans fin, un calcul trop gourmand en mémoire ou un arrêt forcé du programme.";
  }

  #stop() {
    if (!this.#current) return;
    this.#current.abort();
    this.#current = null;
    this.#output.flush();
    this.#show("stopped");
  }

  /** The same button takes a reset back: a phone has no Ctrl+Z. */
  #reset() {
    const code = this.#editor.code();
    const undoing = this.#beforeReset;
    this.#editor.replace(undoing ?? this.#starter);
    this.#beforeReset = undoing === null && code !== this.#starter ? code : null;
    this.#labelReset();
  }

  #labelReset() {
    const label = this.#beforeReset === null ? "Réinitialiser" : "Rétablir";
    setText(find(this, "[data-action=reset]"), label);
  }

  /** @param {string} code */
  #edited(code) {
    this.#beforeReset = null;
    this.#labelReset();
    setText(
      find(this, ".cell-warning"),
      this.#saved.write(code)
        ? ""
        : "Ce navigateur n’enregistre pas votre code (stockage plein ou bloqué). Copiez-le avant de quitter la page.",
    );
  }
}
