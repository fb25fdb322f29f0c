/** The table on show, which « Vos données » and every page's cells share. */
import { attachments } from "../python/start.js";
import { saved, watch } from "./store.js";

/** The student's corrections, as keywords of `lire_tableau`. @typedef {Record<string, unknown>} Reading */
/**
 * @typedef {object} Choice
 * @property {string} source A built-in set, or the attachment that holds a file.
 * @property {Reading} reading
 * @property {string[] | number[] | null} columns The names of x and y. Null lets Python propose.
 * @property {string[]} forms How each is transformed, as in descente/laboratoire.py.
 * @property {boolean} throughOrigin
 * @property {string} [model] A key of MODELS, in lecon/curves.py. Without one, a line.
 * @property {string} [formula] As typed.
 * @property {string | number | null} [uncertainty] Of y: a column, or one number for all rows.
 * @property {number[] | null} [start] Where the student starts a curve's descent.
 */
/** For each column, a checksum of the numbers that were read. @typedef {Record<string, number>} Digests */
/** @typedef {{source: string, name: string, bytes: ArrayBuffer, reading: Reading, digests?: Digests}} OwnFile */

// docs/dev/tables.md gives the format of both entries.
const [FILE, CHOICE] = ["tableau", "choix"];
const VERSION = 3;

const NO_CURVE = { model: "", formula: "", uncertainty: null, start: null };
export const PLAIN_FIT = { columns: null, forms: ["", ""], throughOrigin: false, ...NO_CURVE };

/** @type {{choice: Choice | null, file: OwnFile | null}} */
export const chosen = { choice: null, file: null };

/** An entry, in today's format. Version 2 only lacks the `digests`. @param {string} name */
function stored(name) {
  const record = saved.files.read(name);
  if (!record) return null;
  const { version, decimal, ...entry } = record;
  if (version !== 1) return entry;
  const reading = { version1: true, ...(decimal && { decimale: decimal }) };
  return { ...(name === CHOICE && PLAIN_FIT), ...entry, reading };
}

/** @param {Choice | null} choice */
const isOwn = (choice) => choice?.source.startsWith("fichier-");

function follow() {
  const [file, choice] = [stored(FILE), stored(CHOICE)];
  if (chosen.file) attachments.delete(chosen.file.source);
  if (file) attachments.set(file.source, file.bytes);
  chosen.file = file;
  // The file may have been corrected or replaced since that choice was stored.
  if (file && choice?.source === file.source) chosen.choice = { ...choice, reading: file.reading };
  else chosen.choice = isOwn(choice) ? null : choice;
}

/** @param {() => void} listener Called when the table changes: here, by an import, or in another tab. */
export function watchTable(listener) {
  for (const name of [FILE, CHOICE]) watch(listener, name);
}
watchTable(follow);

/** Brings back the file and the choice of the last visit. */
export async function restore() {
  await saved.files.load([CHOICE, FILE]);
  follow();
}

/** What `mes-donnees.csv` must hold, as atelier/cells/folder.py takes it. */
export async function tableForCells() {
  await saved.files.load([CHOICE]);
  // A large file is only read if it is the table chosen.
  if (isOwn(stored(CHOICE))) await saved.files.load([FILE]);
  follow();
  const { choice } = chosen;
  return choice && { source: choice.source, reading: choice.reading };
}

/** @param {OwnFile | null} file @returns {Promise<boolean>} Whether the browser has kept the change. */
export const keepFile = (file) => saved.files.write(FILE, file && { version: VERSION, ...file });

/** @param {Choice} choice */
export const keepChoice = (choice) => saved.files.write(CHOICE, { version: VERSION, ...choice });
