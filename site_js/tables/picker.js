/** Choosing a table: a built-in set, a file, or cells pasted from a spreadsheet. */
import "./tables.css";
import { create, find, onClick, setText } from "../dom.js";
import { attachments, isDownloadError, python } from "../python/start.js";
import { chosen, keepFile } from "./chosen.js";

/** @typedef {import("./chosen.js").OwnFile} OwnFile */

const SETS = {
  ames: "Toutes les maisons d’Ames",
  galton: "Les tailles de Galton (cm)",
  anscombe: "Le quatuor d’Anscombe",
};
/** Python's own limit, and one byte for it to see that a file is larger. */
const BYTES_TO_READ = 20_000_001;

const MARKUP = `
  <div class="actions">
    <select aria-label="Données">
      ${Object.entries(SETS)
        .map(([name, text]) => `<option value="${name}">${text}</option>`)
        .join("")}
      <option value="own" hidden disabled></option>
    </select>
    <button type="button" class="primary" data-action="open">Ouvrir un fichier…</button>
    <button type="button" data-action="forget" hidden>Oublier mon fichier</button>
    <input type="file" hidden>
  </div>
  <textarea rows="2" aria-label="Cases copiées d’un tableur" spellcheck="false"
    placeholder="Ou déposez ici un fichier, ou collez des cases copiées d’un tableur."></textarea>
  <button type="button" data-action="read" hidden>Lire ces cases</button>
  <p class="outcome" role="status"></p>
  <div class="actions doubt"></div>`;

/**
 * @param {HTMLElement} host
 * @param {(source: string, decimal: string | null) => void} onChoose
 * @returns {{show: (source: string) => void, cancel: () => void}} `show` says which table is in
 *   use. `cancel` drops a file that is still being read.
 */
export function picker(host, onChoose) {
  host.innerHTML = MARKUP;
  const menu = /** @type {HTMLSelectElement} */ (find(host, "select"));
  const chooser = /** @type {HTMLInputElement} */ (find(host, "input"));
  const area = /** @type {HTMLTextAreaElement} */ (find(host, "textarea"));
  let latest = "";

  /** @type {(message: string, ...choices: HTMLElement[]) => void} */
  function tell(message, ...choices) {
    setText(find(host, ".outcome"), message);
    find(host, ".doubt").replaceChildren(...choices);
  }

  function cancel() {
    latest = "";
    tell("");
  }

  /** The table on show stays until this one has been read. @param {OwnFile} file */
  async function examine(file) {
    latest = file.source;
    tell(python.applets.ready ? "Lecture en cours…" : "En attente de Python…");
    attachments.set(file.source, file.bytes);
    const { problem, doubt } = await python.applets
      .call("atelier.tables:examine", file.source, file.decimal)
      .catch((error) => ({
        problem: isDownloadError(error)
          ? `La lecture n’a pas pu commencer\u00a0: ${error.message}.`
          : "Python n’a pas pu lire ce fichier.",
      }));
    attachments.delete(file.source);
    if (latest !== file.source) return;
    if (problem) return tell(`${problem} Les données affichées n’ont pas changé.`);
    if (doubt) return ask(file, doubt);
    const kept = keepFile(file);
    area.value = "";
    reader.hidden = true;
    onChoose(file.source, file.decimal);
    tell((await kept) ? "" : "Ce navigateur ne gardera pas ce fichier (stockage plein ou bloqué).");
  }

  /** @type {(file: OwnFile, doubt: {column: string, sample: string, sign: string}) => void} */
  function ask(file, { column, sample, sign }) {
    const readings = [
      [`${sample.replace(sign, "\u00a0")} (un nombre entier)`, sign === "," ? "." : ","],
      [`${sample.replace(sign, ",").replace(/,?0+$/, "")} (un nombre décimal)`, sign],
    ];
    const choices = readings.map(([label, decimal]) => {
      const button = create("button", "", label);
      button.addEventListener("click", () => examine({ ...file, decimal }));
      return button;
    });
    tell(
      `Dans la colonne «\u00a0${column}\u00a0», comment faut-il lire ${sample}\u202f?`,
      ...choices,
    );
  }

  /** @type {(name: string, content: Blob) => Promise<void>} */
  async function read(name, content) {
    const source = `fichier-${Date.now()}-${Math.random().toString(36).slice(2)}`;
    const bytes = await content
      .slice(0, BYTES_TO_READ)
      .arrayBuffer()
      .catch(() => null);
    if (bytes) await examine({ source, name, bytes, decimal: null });
    else tell("Ce fichier ne peut pas être ouvert. Est-ce un dossier\u202f?");
  }
  /** The mark spares Python any doubt about the encoding. @param {string} text */
  const readText = (text) => read("Cases collées", new Blob(["\ufeff", text]));

  onClick(host, "open", () => chooser.click());
  chooser.addEventListener("change", async () => {
    for (const file of chooser.files ?? []) await read(file.name, file);
    chooser.value = "";
  });
  // Anywhere on the page: a file dropped beside the field would otherwise replace the page.
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (type === "drop" && file) read(file.name, file);
    });
  }
  area.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (area.value) return;
    // A text field takes seconds to lay out a long table.
    if (text.length > 20_000) event.preventDefault();
    readText(text);
  });
  area.addEventListener("input", () => {
    reader.hidden = area.value === "";
  });
  const reader = onClick(host, "read", () => readText(area.value));
  menu.addEventListener("change", () => {
    const own = menu.value === "own" ? chosen.file : null;
    cancel();
    onChoose(own?.source ?? menu.value, own?.decimal ?? null);
  });
  const forget = onClick(host, "forget", async () => {
    cancel();
    onChoose(menu.options[0].value, null);
    menu.focus();
    const erased = await keepFile(null);
    tell(erased ? "Votre fichier est effacé de ce navigateur." : "");
  });

  /** @param {string} source */
  function show(source) {
    const [own, { file }] = [menu.options[menu.length - 1], chosen];
    own.hidden = own.disabled = forget.hidden = !file;
    setText(own, file?.name ?? "");
    menu.value = source in SETS ? source : "own";
  }
  return { show, cancel };
}
