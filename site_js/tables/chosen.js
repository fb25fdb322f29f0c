/** The table on show, which the applet and the page's cells share, and its copy in this browser. */
import { del, get, set } from "idb-keyval";
import { siteRoot } from "../config.js";
import { attachments } from "../python/start.js";

/** @typedef {{source: string, decimal: string | null, columns: number[]}} Choice */
/** @typedef {{source: string, name: string, bytes: ArrayBuffer, decimal: string | null}} OwnFile */

// docs/dev/architecture.md gives the format of both entries.
const [FILE, CHOICE] = ["tableau", "choix"].map((name) => `descente:${siteRoot.pathname}:${name}`);

/** @type {{choice: Choice | null, file: OwnFile | null}} */
export const chosen = { choice: null, file: null };

/** @param {OwnFile | null} file */
function hold(file) {
  if (chosen.file) attachments.delete(chosen.file.source);
  if (file) attachments.set(file.source, file.bytes);
  chosen.file = file;
}

/** Once this page has made a choice, that is the one on show, whatever other tabs store. */
let madeHere = false;

/** Brings back the file and the choice of the last visit, or of another tab. */
export async function restore() {
  try {
    const choice = await get(CHOICE);
    const file = choice && choice.source === chosen.file?.source ? chosen.file : await get(FILE);
    if (madeHere) return;
    hold(file ?? null);
    // Another tab may have replaced the file since that choice was made.
    const gone = choice?.source.startsWith("fichier-") && choice.source !== file?.source;
    chosen.choice = gone ? null : (choice ?? null);
  } catch {
    // Blocked storage holds nothing.
  }
}

/** What `mes-donnees.csv` must hold, as atelier/cells/own_table.py takes it. */
export async function tableForCells() {
  await restore();
  const { choice } = chosen;
  return choice && { source: choice.source, decimal: choice.decimal };
}

/**
 * @param {OwnFile | null} file
 * @returns {Promise<boolean>} Whether the browser has kept the change.
 */
export async function keepFile(file) {
  hold(file);
  try {
    await (file ? set(FILE, { version: 1, ...file }) : del(FILE));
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
    await set(CHOICE, { version: 1, ...choice });
  } catch {
    // Two menus to set again at the next visit: no work is lost.
  }
}
