/**
 * All that a student keeps in this browser, under one rule. The page holds each record in memory,
 * and stores it at each change. A change also stores again whatever the browser has erased or
 * refused, if need be in the snapshot's place. Tabs follow each other. docs/dev/formats.md has more.
 */
import { config, isStray, OWNER } from "../config.js";
import { dropSnapshot } from "../python/start.js";
import { wasCleared } from "./clearing.js";
import { FILE_ENTRIES } from "./file-records.js";
import { database, keyOf, local, partsOf } from "./media.js";
import { afterImport, KIND_NAMES, KINDS } from "./records.js";

/** @typedef {import("./records.js").Bundle} Bundle */

const changes = new EventTarget();
/** A write that waits behind another one is dropped if the page leaves. */
let writesUnderWay = 0;

// Persistent storage is never erased for lack of space. Only Firefox would show a prompt.
const askToPersist = () => navigator.storage?.persist?.().catch(console.warn);
if (!navigator.userAgent.includes("Firefox/")) {
  changes.addEventListener("change", askToPersist, { once: true });
}

/** What a cell, a question or an applet of this page is saved under. @param {Element} part */
export const nameOf = (part) => `${config.page}#${part.id}`;

/**
 * The records of one kind. Code, answers and challenges are small, so a page holds them all from its
 * start. Files are large, so it holds only those that it has loaded.
 * @template T
 */
class Store {
  /** The records as this page last saw them, which outlive erased storage. @type {Map<string, T | null>} */
  #held = new Map();
  /** Names whose record the browser refused to keep. It can still be exported. @type {Set<string>} */
  unsaved = new Set();
  /** Names whose record the browser did not hand over. It is never written over. @type {Set<string>} */
  unread = new Set();
  #refilling = false;

  /** @param {keyof Bundle} kind @param {import("./media.js").Medium} medium */
  constructor(kind, medium) {
    this.kind = KINDS[kind];
    this.medium = medium;
    medium.onChange((key) => this.#follow(this.#namesAmong([key])));
    // A page that comes back from the history has missed the changes in between.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#follow(this.#names()));
    this.all();
  }

  #names() {
    const stored = this.medium === local ? this.#namesAmong(local.keys()) : [];
    return [...new Set([...this.#held.keys(), ...stored])].sort();
  }

  /** @param {string[]} keys */
  #namesAmong(keys) {
    const ours = keys.map(partsOf).filter((key) => key.prefix === this.kind.key);
    return ours.filter(({ owner }) => owner === OWNER).map(({ name }) => name);
  }

  /** @param {string} name @returns {T | null} */
  read(name) {
    // Another tab's change is in the storage before the news of it comes.
    const fresh = this.medium === local && !this.unsaved.has(name);
    const record = fresh && local.get(keyOf(this.kind.key, name));
    if (this.kind.isSound(record, name)) this.#held.set(name, record);
    return this.#held.get(name) ?? null;
  }

  /** On any page of the site. @returns {Record<string, T>} */
  all() {
    const records = this.#names().map((name) => [name, this.read(name)]);
    return Object.fromEntries(records.filter(([, record]) => record));
  }

  /** @param {string} name @returns {Promise<T | null>} */
  async #stored(name) {
    const record = await this.medium.get(keyOf(this.kind.key, name));
    return this.kind.isSound(record, name) ? record : null;
  }

  /** Files must be loaded before they are read. @param {string[]} names */
  async load(names) {
    for (const name of names.filter((name) => !this.#held.has(name))) {
      const record = await this.#stored(name).catch(() => void this.unread.add(name));
      if (record === undefined || this.#held.has(name)) continue;
      this.#held.set(name, record);
      this.unread.delete(name);
    }
  }

  /** @type {(name: string, record: T | null) => Promise<boolean>} Whether the browser has kept it. */
  async write(name, record) {
    if (wasCleared()) return false;
    const refusedBefore = this.unsaved.has(name);
    this.#held.set(name, record);
    const written = this.#put(name);
    announce(name);
    await written;
    if (this.unsaved.has(name) && !refusedBefore) {
      await dropSnapshot();
      // A refill that is under way may have tried before there was room.
      if (!wasCleared()) await this.#put(name);
    }
    await Promise.all(KIND_NAMES.map((kind) => saved[kind].#refill()));
    return !this.unsaved.has(name);
  }

  /** Takes the stored records in place of those held. @param {string[]} names */
  async #follow(names) {
    for (const name of names.filter((name) => !this.unsaved.has(name))) {
      const hold = (/** @type {T | null} */ record) => this.#held.set(name, record);
      const isHeld = this.medium === local || this.#held.has(name);
      if (isHeld) await this.#stored(name).then(hold, console.warn);
      announce(name);
    }
  }

  /** Stores again what the browser has refused or erased. */
  async #refill() {
    if (this.#refilling || this.#held.size === 0) return;
    this.#refilling = true;
    try {
      const present = this.#namesAmong(await this.medium.keys());
      const isErased = (/** @type {string} */ name) => this.read(name) && !present.includes(name);
      const missing = this.#names().filter((name) => this.unsaved.has(name) || isErased(name));
      if (!wasCleared()) await Promise.all(missing.map((name) => this.#put(name)));
    } catch {
      // Storage that cannot be listed could not be written either.
    }
    this.#refilling = false;
  }

  /** @param {string} name */
  async #put(name) {
    if (isStray) return;
    const wasUnsaved = this.unsaved.has(name);
    writesUnderWay++;
    try {
      if (this.unread.has(name)) throw new Error(`The stored ${name} could not be read`);
      await this.medium.put(keyOf(this.kind.key, name), this.#held.get(name));
      this.unsaved.delete(name);
    } catch {
      this.unsaved.add(name);
    }
    writesUnderWay--;
    if (this.unsaved.has(name) !== wasUnsaved) announce(name);
  }
}

/** @type {{[Kind in keyof Bundle]: Store<Bundle[Kind][string]>}} */
export const saved = {
  cells: new Store("cells", local),
  answers: new Store("answers", local),
  challenges: new Store("challenges", local),
  files: new Store("files", database),
};

/** Code, answers and challenges. @returns {Bundle} */
export function coursework() {
  const { cells, answers, challenges } = saved;
  return { cells: cells.all(), answers: answers.all(), challenges: challenges.all(), files: {} };
}

export async function everything() {
  await saved.files.load(Object.keys(FILE_ENTRIES));
  return { ...coursework(), files: saved.files.all() };
}

export const unsavedNames = () => KIND_NAMES.flatMap((kind) => [...saved[kind].unsaved]);
export const isAllStored = () => writesUnderWay === 0 && unsavedNames().length === 0;

/** Adds imported work to this device's. @param {Bundle} work */
export async function adopt(work) {
  const changed = afterImport(await everything(), work);
  await Promise.all(changed.map(([kind, name, record]) => saved[kind].write(name, record)));
}

/** @param {string} name */
const announce = (name) => changes.dispatchEvent(new CustomEvent("change", { detail: name }));

/**
 * @param {(name: string) => void} listener Called after a change, made here or in another tab.
 * @param {string} [only] A name.
 */
export function watch(listener, only) {
  changes.addEventListener("change", (event) => {
    const name = /** @type {CustomEvent} */ (event).detail;
    if (!only || only === name) listener(name);
  });
}
