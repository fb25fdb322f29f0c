/** What a run printed. It only ever goes into the page as text. */
import { create } from "../dom.js";
import { formatWhole } from "../numbers.js";

export class Output {
  element = create("output", "cell-output");
  /** @type {import("../python/session.js").Chunk[]} */
  #waiting = [];
  #tail = create("span", "");

  constructor() {
    // It scrolls, so the keyboard must be able to reach it.
    this.element.tabIndex = 0;
    this.element.setAttribute("aria-label", "Résultat");
  }

  clear() {
    this.#waiting = [];
    this.element.replaceChildren();
  }

  /**
   * Shown with the next frame: thousands of prints cost one layout.
   * @param {import("../python/session.js").Chunk} chunk
   */
  add(chunk) {
    if (this.#waiting.push(chunk) === 1) requestAnimationFrame(() => this.flush());
  }

  flush() {
    if (this.#waiting.length === 0) return;
    const { element } = this;
    const following = element.scrollHeight - element.scrollTop - element.clientHeight < 30;
    for (const [kind, text, omitted] of this.#waiting.splice(0)) {
      if (kind === "tail") {
        const cut = `Sortie coupée\u00a0: ${formatWhole(omitted)} ${omitted > 1 ? "caractères omis" : "caractère omis"}.`;
        this.#tail.replaceChildren(omitted ? create("span", "cut", cut) : "", text);
        element.append(this.#tail);
      } else {
        const last = element.lastElementChild;
        const span = last?.className === kind ? last : element.appendChild(create("span", kind));
        span.append(text);
      }
    }
    element.normalize();
    if (following) element.scrollTop = element.scrollHeight;
  }

  /**
   * @param {string} title In French.
   * @param {string} [details] Python's own message.
   */
  fail(title, details = "") {
    this.flush();
    const box = create("span", "failure");
    box.append(create("strong", "", title), details);
    this.element.append(box);
    this.element.scrollTop = this.element.scrollHeight;
  }
}
