/** A cell's edited code, kept in this browser. docs/dev/architecture.md gives the format. */
import { config, siteRoot } from "../config.js";

const VERSION = 1;

export class SavedCode {
  #key;
  #starter;

  /**
   * @param {string} id
   * @param {string} starter The code that the page came with.
   */
  constructor(id, starter) {
    // With the site's path: several copies of the lesson can share one origin.
    this.#key = `descente:${siteRoot.pathname}:${config.page}#${id}`;
    this.#starter = starter;
  }

  /** @returns {string} */
  read() {
    try {
      const code = JSON.parse(localStorage.getItem(this.#key) ?? "null")?.code;
      return typeof code === "string" ? code : this.#starter;
    } catch {
      return this.#starter;
    }
  }

  /**
   * @param {string} code
   * @returns {boolean} False if the storage is full or blocked.
   */
  write(code) {
    const starter = this.#starter;
    if (code === this.read()) return true;
    try {
      if (code === starter) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify({ version: VERSION, code, starter }));
      return true;
    } catch {
      return false;
    }
  }

  /** @param {() => void} listener Called when another tab changes this cell. */
  watch(listener) {
    addEventListener("storage", ({ key }) => {
      if (key === this.#key) listener();
    });
  }
}
