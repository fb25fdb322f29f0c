/** The student's work, kept in this browser. docs/dev/formats.md gives the format. */
import { config, siteRoot } from "../config.js";
import { dropSnapshot } from "../python/start.js";
import { bundle, KIND_NAMES, KINDS, merged } from "./records.js";

/** @typedef {import("./records.js").Bundle} Bundle */

const HERE = siteRoot.pathname;
const changes = new EventTarget();

/** What a cell, a question or an applet of this page is saved under. @param {Element} part */
export const nameOf = (part) => `${config.page}#${part.id}`;

/**
 * Every record of one kind on this origin, where several copies of the lesson can live.
 * @param {keyof Bundle} kind
 * @returns {{path: string, name: string}[]}
 */
function keysOf(kind) {
  try {
    return Object.keys(localStorage).flatMap((key) => {
      const [, start, path, name] = key.match(/^([^:]+):(.*?\/):(.+)$/) ?? [];
      return start === KINDS[kind].key ? [{ path, name }] : [];
    });
  } catch {
    return []; // Blocked storage holds nothing.
  }
}

/** @param {keyof Bundle} kind @param {string} name */
const keyOf = (kind, name, path = HERE) => `${KINDS[kind].key}:${path}:${name}`;

/** @param {keyof Bundle} kind @param {string} name */
function stored(kind, name, path = HERE) {
  try {
    const record = JSON.parse(localStorage.getItem(keyOf(kind, name, path)) ?? "null");
    return KINDS[kind].isSound(record) ? record : null;
  } catch {
    return null; // Nor does damaged storage.
  }
}

/** @template T */
class Store {
  #kind;
  /** The site's work as this page last saw it, which outlives erased storage. @type {Map<string, T | null>} */
  #seen = new Map();
  /** Names whose work the browser refused to keep. It can still be exported. @type {Set<string>} */
  unsaved = new Set();

  /** @param {keyof Bundle} kind */
  constructor(kind) {
    this.#kind = kind;
    this.all();
    const prefix = keyOf(kind, "");
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(prefix)) return;
      const name = key.slice(prefix.length);
      if (newValue === null && !this.unsaved.has(name)) this.#seen.delete(name);
      this.read(name);
      announce(name);
    });
  }

  /** @param {string} name @returns {T | null} */
  read(name) {
    const record = this.unsaved.has(name) ? null : stored(this.#kind, name);
    if (record) this.#seen.set(name, record);
    return this.#seen.get(name) ?? null;
  }

  /** @param {string} name @param {T | null} record */
  write(name, record) {
    this.#seen.set(name, record);
    const refusedBefore = this.unsaved.has(name);
    this.#put(name);
    refill();
    if (this.unsaved.has(name) && !refusedBefore) dropSnapshot().then(refill);
    announce(name);
    askToPersist();
  }

  /** Stores again what the browser has refused or erased. */
  refill() {
    const present = new Set(this.#storedNames());
    for (const [name, record] of this.#seen) {
      if (this.unsaved.has(name) || (record && !present.has(name))) this.#put(name);
    }
  }

  /** On any page of the site. @returns {Record<string, T>} */
  all() {
    const names = [...new Set([...this.#seen.keys(), ...this.#storedNames()])].sort();
    return Object.fromEntries(names.map((name) => [name, this.read(name)]).filter(([, r]) => r));
  }

  #storedNames() {
    return keysOf(this.#kind).flatMap(({ path, name }) => (path === HERE ? [name] : []));
  }

  /** @param {string} name */
  #put(name) {
    const key = keyOf(this.#kind, name);
    const record = this.#seen.get(name);
    const wasUnsaved = this.unsaved.has(name);
    try {
      if (record) localStorage.setItem(key, JSON.stringify(record));
      else localStorage.removeItem(key);
      this.unsaved.delete(name);
    } catch {
      this.unsaved.add(name);
    }
    if (this.unsaved.has(name) !== wasUnsaved) announce(name);
  }
}

/** @type {{[Kind in keyof Bundle]: Store<Bundle[Kind][string]>}} */
export const saved = {
  cells: new Store("cells"),
  answers: new Store("answers"),
  challenges: new Store("challenges"),
};

function refill() {
  for (const kind of KIND_NAMES) saved[kind].refill();
}

let askedToPersist = false;

/** Persistent storage is never erased for lack of space. Only Firefox would show a prompt. */
function askToPersist() {
  if (askedToPersist || navigator.userAgent.includes("Firefox/")) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(console.warn);
}

export const everything = () => bundle((kind) => saved[kind].all());

export const anyUnsaved = () => KIND_NAMES.some((kind) => saved[kind].unsaved.size > 0);
addEventListener("beforeunload", (event) => saved.cells.unsaved.size > 0 && event.preventDefault());

/** Adds imported work to this device's. @param {Bundle} work */
export function adopt(work) {
  for (const kind of KIND_NAMES) {
    const store = /** @type {Store<object>} */ (saved[kind]);
    for (const [name, record] of Object.entries(work[kind])) {
      store.write(name, merged(kind, store.read(name), record));
    }
  }
}

/** The work filed under this origin's other paths, by path. @returns {Map<string, Bundle>} */
export function elsewhere() {
  const found = new Map();
  for (const kind of KIND_NAMES) {
    for (const { path, name } of keysOf(kind)) {
      const record = path !== HERE && stored(kind, name, path);
      if (!record) continue;
      const work = found.get(path) ?? bundle(() => ({}));
      work[kind][name] = record;
      found.set(path, work);
    }
  }
  return found;
}

/** @param {string} name */
function announce(name) {
  changes.dispatchEvent(new CustomEvent("change", { detail: name }));
}

/**
 * @param {(name?: string) => void} listener Called after a change, made here or in another tab.
 * @param {string} [only] A name.
 */
export function watch(listener, only) {
  changes.addEventListener("change", (event) => {
    const name = /** @type {CustomEvent} */ (event).detail;
    if (!only || only === name) listener(name);
  });
  // A page that comes back from the history has missed the events in between.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
