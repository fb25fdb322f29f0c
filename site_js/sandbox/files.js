/** The student's own files, which every run finds in its folder, and those that a run wrote. */
import { get, update } from "idb-keyval";
import { fromBase64 } from "../base64.js";
import { siteRoot } from "../config.js";
import { create, download, find, onClick, setText } from "../dom.js";
import { formatWhole } from "../numbers.js";
import { attachments } from "../python/start.js";

/** @typedef {{name: string, key: string, bytes: ArrayBuffer}} OwnFile `key` changes with the content. */
/** @typedef {Partial<import("../python/interpreter.js").Result>} Written */

// docs/dev/formats.md gives the format.
const ENTRY = `descente:${siteRoot.pathname}:fichiers`;
const MOST_FILES = 30;
const MOST_BYTES = 20_000_000;
const LIMIT = `${MOST_FILES}\u00a0fichiers et 20\u00a0Mo en tout`;
const NOT_KEPT =
  "Ce navigateur ne garde pas vos fichiers (stockage plein ou bloqué)\u00a0: ce changement ne vaut que jusqu’à la fermeture de la page.";
const MARKUP = `
  <summary></summary>
  <div class="file-list"></div>
  <p class="actions">
    <button type="button" data-action="add">Ajouter des fichiers…</button>
    <span>Vos programmes les ouvrent par leur nom. Ce navigateur garde au plus ${LIMIT}.</span>
    <input type="file" multiple hidden>
  </p>
  <p role="status"></p>`;

/** As atelier/cells/own_files.py finds it. @param {OwnFile} file */
const attachment = ({ key, name }) => `own.${key}.${name}`;

/** @param {string} name @param {number} size @param {Record<string, () => void>} actions */
function row(name, size, actions) {
  const element = create("div", "file");
  const weight = size < 1000 ? `${size}\u00a0o` : `${formatWhole(Math.round(size / 1000))}\u00a0ko`;
  element.append(create("code", "", name), create("span", "", weight));
  const buttons = element.appendChild(create("span", "quiet"));
  for (const [verb, act] of Object.entries(actions)) {
    const button = buttons.appendChild(create("button", "", verb));
    button.ariaLabel = `${verb} ${name}`;
    button.addEventListener("click", act);
  }
  return element;
}

export class Files {
  element = create("details", "plain own-files");
  written = create("div", "written");
  /** @type {OwnFile[]} */
  #files = [];
  /** Once the browser has refused a change, this page holds the only whole list. */
  #unsaved = false;
  #tabs = new BroadcastChannel(ENTRY);

  constructor() {
    this.element.innerHTML = MARKUP;
    const picker = /** @type {HTMLInputElement} */ (find(this.element, "input"));
    onClick(this.element, "add", () => picker.click());
    picker.addEventListener("change", async () => {
      await this.#add([...(picker.files ?? [])]);
      picker.value = "";
    });
    this.#tabs.onmessage = () => this.load();
    this.#hold([]);
  }

  async load() {
    try {
      if (!this.#unsaved) this.#hold((await get(ENTRY))?.files ?? []);
    } catch {
      // Blocked storage holds nothing.
    }
  }

  /** @param {Written} result */
  showWritten({ written = {}, leftOut = 0 }) {
    const rows = Object.entries(written).map(([path, content]) => {
      const file = new File([fromBase64(content)], path.slice(path.lastIndexOf("/") + 1));
      return row(path, file.size, {
        Télécharger: () => download(file.name, file),
        Garder: () => this.#add([file]),
      });
    });
    if (leftOut)
      rows.push(
        create("div", "", `Fichiers laissés de côté\u00a0: ${leftOut}. La limite est de ${LIMIT}.`),
      );
    this.written.replaceChildren(...rows);
    if (rows.length > 0)
      this.written.prepend(create("div", "", "Fichiers écrits par le programme\u00a0:"));
  }

  /** A file takes the place of one of the same name. @param {File[]} files */
  async #add(files) {
    this.element.open = true;
    const remarks = [];
    for (const file of files) {
      const [{ name }, quoted] = [file, `«\u00a0${file.name}\u00a0»`];
      const others = this.#files.filter((other) => other.name !== name);
      const size = others.reduce((sum, { bytes }) => sum + bytes.byteLength, file.size);
      if (others.length >= MOST_FILES || size > MOST_BYTES) {
        remarks.push(`${quoted} n’est pas ajouté\u00a0: la limite est de ${LIMIT}.`);
        continue;
      }
      const bytes = await file.arrayBuffer().catch(() => null);
      if (!bytes) remarks.push(`${quoted} n’a pas pu être lu.`);
      else {
        if (others.length < this.#files.length) remarks.push(`${quoted} est remplacé.`);
        await this.#replace(name, [{ name, bytes, key: Math.random().toString(36).slice(2) }]);
      }
    }
    this.#say(remarks);
  }

  /** @param {string} name @param {OwnFile[]} successor None, to remove it. */
  async #replace(name, successor) {
    /** @param {OwnFile[]} files */
    const changed = (files) => [...files.filter((file) => file.name !== name), ...successor];
    this.#hold(changed(this.#files));
    try {
      await update(ENTRY, (kept) => ({ version: 1, files: changed(kept?.files ?? []) }));
      this.#tabs.postMessage("");
    } catch {
      this.#unsaved = true;
    }
  }

  /** @param {OwnFile[]} files */
  #hold(files) {
    for (const file of this.#files) attachments.delete(attachment(file));
    for (const file of files) attachments.set(attachment(file), file.bytes);
    this.#files = files;
    setText(
      find(this.element, "summary"),
      `Mes fichiers${files.length ? ` (${files.length})` : ""}`,
    );
    const rows = files.map(({ name, bytes }) =>
      row(name, bytes.byteLength, {
        Télécharger: () => download(name, bytes),
        Retirer: () => this.#replace(name, []).then(() => this.#say([])),
      }),
    );
    find(this.element, ".file-list").replaceChildren(...rows);
  }

  /** @param {string[]} remarks */
  #say(remarks) {
    const text = [...remarks, ...(this.#unsaved ? [NOT_KEPT] : [])].join(" ");
    setText(find(this.element, "[role=status]"), text);
  }
}
