/**
 * Lets a run start over, as it must where an import cannot wait for its download, without
 * replacing anything that the student has seen or answered.
 */

/** @typedef {import("./session.js").Chunk} Chunk */

const STARTED_OVER =
  "Un module a dû être téléchargé, et le programme a repris du début. Comme il ne donne pas deux fois la même chose, voici sa nouvelle exécution.";

export class Replay {
  /** What was shown and asked, in order. @type {{key: string, chunk?: Chunk, answer?: Promise<string>}[]} */
  #events = [];
  /** How many of them the present attempt has come through. */
  #passed = 0;
  #emit;
  #ask;

  /**
   * @param {(...chunk: Chunk) => void} emit
   * @param {(prompt: string) => Promise<string>} ask
   */
  constructor(emit, ask) {
    this.#emit = emit;
    this.#ask = ask;
  }

  rewind() {
    this.#passed = 0;
  }

  /** @param {Chunk} chunk */
  emit(chunk) {
    // The end of a flood is sent by the clock, and each one replaces the last.
    if (chunk[0] === "tail") return this.#emit(...chunk);
    const key = `${chunk[0]} ${chunk[1]}`;
    if (this.#repeats(key)) return;
    this.#passed = this.#events.push({ key, chunk });
    this.#emit(...chunk);
  }

  /** @param {string} prompt */
  ask(prompt) {
    const key = `question ${prompt}`;
    if (!this.#repeats(key)) this.#passed = this.#events.push({ key, answer: this.#ask(prompt) });
    return this.#events[this.#passed - 1].answer;
  }

  /** Once an attempt departs from the last, it is shown whole below it. @param {string} key */
  #repeats(key) {
    if (this.#passed === this.#events.length) return false;
    if (this.#events[this.#passed].key === key) {
      this.#passed++;
      return true;
    }
    this.#events.length = this.#passed;
    this.#emit("note", STARTED_OVER, 0);
    for (const { chunk } of this.#events) if (chunk) this.#emit(...chunk);
    return false;
  }
}
