/** The student's work, kept in this browser. docs/dev/architecture.md gives the format. */
import { siteRoot } from "../config.js";
import { dropSnapshot } from "../python/start.js";
import { isRecord } from "./work.js";

/** @typedef {import("./work.js").Work} Work */

// With the site's path: several copies of the lesson can share one origin.
const PREFIX = `descente:${siteRoot.pathname}:`;
/** The work as this page last saw it, which outlives erased storage. @type {Map<string, Work | null>} */
const seen = new Map();
/** Names whose work the browser refused to keep. It can still be exported. @type {Set<string>} */
const unsaved = new Set();
const changes = new EventTarget();
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
addEventListener("storage", ({ key, newValue }) => {
  if (!key?.startsWith(PREFIX)) return;
  const name = key.slice(PREFIX.length);
  if (newValue === null && !unsaved.has(name)) seen.delete(name);
  announce(name);
});

/** @param {string} name */
const announce = (name) => changes.dispatchEvent(new CustomEvent("change", { detail: name }));

/**
 * @param {string} name A cell's page and id, as in "index.md#essai".
 * @returns {Work | null}
 */
export function read(name) {
  try {
    const record = JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
    if (isRecord(record) && !unsaved.has(name)) seen.set(name, record);
  } catch {
    // Blocked or damaged storage holds nothing.
  }
  return seen.get(name) ?? null;
}

/**
 * @param {string} name
 * @param {Work | null} work
 */
export function write(name, work) {
  seen.set(name, work);
  try {
    if (work) localStorage.setItem(PREFIX + name, JSON.stringify(work));
    else localStorage.removeItem(PREFIX + name);
    unsaved.delete(name);
  } catch {
    if (!unsaved.has(name)) dropSnapshot().then(() => write(name, read(name)));
    unsaved.add(name);
  }
  // Firefox would show a prompt. The others decide in silence.
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
  announce(name);
}

/** @param {string} name */
export const isUnsaved = (name) => unsaved.has(name);

/** All the work done on this site, on any page. @returns {Record<string, Work>} */
export function everything() {
  const names = new Set(seen.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
    }
  } catch {
    // Blocked storage holds nothing.
  }
  /** @type {Record<string, Work>} */
  const all = {};
  for (const name of [...names].sort()) {
    const work = read(name);
    if (work) all[name] = work;
  }
  return all;
}

/**
 * @param {() => void} listener Called after a change, made here or in another tab.
 * @param {string} [only] A cell's name.
 */
export function watch(listener, only) {
  changes.addEventListener("change", (event) => {
    if (!only || only === /** @type {CustomEvent} */ (event).detail) listener();
  });
  // A page that comes back from the history has missed the events in between.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
