/** The table on show, which the applet and every page's cells share, and its copy in this browser. */
import { del, get, set } from "idb-keyval";
import { siteRoot } from "../config.js";
import { attachments, dropSnapshot } from "../python/start.js";

/** The student's corrections, as keywords of `lire_tableau`. @typedef {Record<string, unknown>} Reading */
/**
 * @typedef {object} Choice
 * @property {string} source A built-in set, or the attachment that holds a file.
 * @property {Reading} reading
 * @property {string[] | number[] | null} columns The names of x and y. Null lets Python propose.
 * @property {string[]} forms How each is transformed, as in descente/laboratoire.py.
 * @property {boolean} throughOrigin
 */
/** @typedef {{source: string, name: string, bytes: ArrayBuffer, reading: Reading}} OwnFile */

// docs/dev/tables.md gives the format of both entries.
const [FILE, CHOICE] = ["tableau", "choix"].map((name) => `descente:${siteRoot.pathname}:${name}`);
const VERSION = 2;

export const PLAIN_FIT = { columns: null, forms: ["", ""], throughOrigin: false };

/** @type {{choice: Choice | null, file: OwnFile | null}} */
export const chosen = { choice: null, file: null };

/** Once this page has made a choice, that is the one on show, whatever other tabs store. */
let madeHere = false;

/** @param {OwnFile | null} file */
function hold(file) {
  if (chosen.file) attachments.delete(chosen.file.source);
  if (file) attachments.set(file.source, file.bytes);
  chosen.file = file;
}

/** An entry, in today's format. @param {string} key */
async function stored(key) {
  const record = await get(key);
  if (!record) return null;
  const { version, decimal, ...entry } = record;
  if (version !== 1) return entry;
  const reading = { version1: true, ...(decimal && { decimale: decimal }) };
  return { ...(key === CHOICE && PLAIN_FIT), ...entry, reading };
}

/**
 * Brings back the file and the choice of the last visit, or of another tab.
 * @param {boolean} [evenUnused] Whether to read a large file that is not the table chosen.
 */
export async function restore(evenUnused = true) {
  try {
    const choice = await stored(CHOICE);
    const isOwn = choice?.source.startsWith("fichier-");
    const isHeld = isOwn && choice.source === chosen.file?.source;
    const file = isHeld ? chosen.file : isOwn || evenUnused ? await stored(FILE) : null;
    if (madeHere) return;
    hold(file);
    // Another tab may have replaced the file since that choice was made.
    chosen.choice = isOwn && choice.source !== file?.source ? null : choice;
  } catch {
    // Blocked storage holds nothing.
  }
}

/** What `mes-donnees.csv` must hold, as atelier/cells/own_table.py takes it. */
export async function tableForCells() {
  if (!madeHere) await restore(Boolean(chosen.file));
  const { choice } = chosen;
  return choice && { source: choice.source, reading: choice.reading };
}

/**
 * @param {OwnFile | null} file
 * @returns {Promise<boolean>} Whether the browser has kept the change.
 */
export async function keepFile(file) {
  hold(file);
  const write = () => (file ? set(FILE, { version: VERSION, ...file }) : del(FILE));
  try {
    // Python's snapshot only saves time, so it gives way to the student's file.
    await write().catch(async () => {
      await dropSnapshot();
      if (chosen.file === file) await write();
    });
    return true;
  } catch {
    return false;
  }
}

/** @param {Choice} choice */
export async function keepChoice(choice) {
  chosen.choice = choice;
  madeHere = true;
  try {
    await set(CHOICE, { version: VERSION, ...choice });
  } catch {
    // A few menus to set again at the next visit: no work is lost.
  }
}
