/** The code in a .py file or a notebook. */

/** A notebook also holds its pictures. */
const MOST_BYTES = 30_000_000;
const MOST_CHARACTERS = 200_000;
/** For a cell that was never run, and so does not tell whether it draws. */
const DRAWING = /^[^#\n]*\b(plot|scatter|hist|bar|errorbar|imshow)\(/m;

/** Fit to be a file's name. @param {string} wish */
export const titleFrom = (wish) =>
  [...wish.replace(/[\p{Cc}\p{Cf}\s/\\:*?"<>|#]+/gu, " ")].slice(0, 60).join("").trim() ||
  "programme";

/**
 * @param {File} file
 * @throws {Error} With a message for the student.
 */
export async function codeOf(file) {
  const refusal = (/** @type {string} */ why) => new Error(`«\u00a0${file.name}\u00a0» ${why}.`);
  if (file.size > MOST_BYTES) throw refusal("dépasse 30\u00a0Mo");
  const text = decoded(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) throw refusal("n’est pas un programme, ni un carnet");
  const code = /\.ipynb$/i.test(file.name) ? fromNotebook(text) : text;
  if (code === null) throw refusal("n’est pas un carnet Jupyter lisible");
  if (!code.trim()) throw refusal("ne contient pas de code");
  if (code.length > MOST_CHARACTERS)
    throw refusal("contient plus de 200\u00a0000 caractères de code");
  return code.replace(/\r\n?/g, "\n");
}

/** As Python reads it, or else as Windows writes it. @param {Uint8Array} bytes */
function decoded(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * @typedef {object} NotebookCell
 * @property {string} cell_type
 * @property {string | string[]} source
 * @property {number | null} [execution_count]
 * @property {{output_type: string, data?: object}[]} [outputs]
 */

/** @param {string} text @returns {string | null} Its code cells, in order. */
function fromNotebook(text) {
  try {
    /** @type {NotebookCell[]} */
    const all = JSON.parse(text).cells;
    if (!all.every(({ cell_type }) => ["code", "markdown", "raw"].includes(cell_type))) return null;
    const cells = all.filter((cell) => cell.cell_type === "code" && sourceOf(cell));
    const show = showFunction(cells.map(sourceOf).join("\n"));
    return cells.map((cell) => asProgram(cell, show)).join("\n\n");
  } catch {
    return null;
  }
}

/** @param {NotebookCell} cell */
const sourceOf = ({ source }) => [source].flat().join("").trimEnd();

/** pyplot's `show`, as this code can name it, if it can. @param {string} code */
function showFunction(code) {
  const alias = code.match(/^[^#\n]*\b(?:pyplot|pylab) as (\w+)/m)?.[1];
  if (alias) return `${alias}.show`;
  return /^(from \S*(pyplot|pylab) import \*|%pylab)/m.test(code) ? "show" : "";
}

/**
 * The end of a cell shows its figures and its last value. In a program, that must be written.
 * @param {NotebookCell} cell
 * @param {string} show
 */
function asProgram(cell, show) {
  const code = sourceOf(cell);
  const outputs = cell.outputs ?? [];
  const drew = cell.execution_count
    ? outputs.some(({ data = {} }) => Object.keys(data).some((type) => type.startsWith("image/")))
    : DRAWING.test(code);
  if (drew) return show && !/\bshow\(\)$/.test(code) ? `${code}\n${show}()` : code;
  const value = outputs.find(({ output_type }) => output_type === "execute_result");
  if (!value || JSON.stringify(value).includes("<matplotlib")) return code;
  const start = code.lastIndexOf("\n") + 1;
  const [head, line] = [code.slice(0, start), code.slice(start)];
  return isWholeExpression(line) && !head.endsWith("\\\n") ? `${head}print(${line})` : code;
}

/** Not the end of a longer one, nor a line with a comment or a command. @param {string} line */
const isWholeExpression = (line) =>
  /^[\p{L}\d_([][^#;]*$/u.test(line) &&
  !/"""|'''/.test(line) &&
  line.split(/[([{]/).length === line.split(/[)\]}]/).length;
