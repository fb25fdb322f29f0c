/** Text as a terminal shows it: a carriage return goes back over the line, and colours show. */

/** @typedef {{text: string, style: string}} Run `style` is a list of class names. */

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the subject
const TOKENS = /\x1b\[([\d;:?]*)([@-~])|\x1b\[?[\d;:?]*$|[\r\n\b\x07\x1b]|[^\r\n\b\x07\x1b]+/g;
const COLOURS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
/** What each "select graphic rendition" code does. Backgrounds are left to the theme. @type {Record<number, object>} */
const RENDITIONS = {
  0: { colour: "", weight: "", slant: "", line: "" },
  1: { weight: "bold" },
  3: { slant: "italic" },
  4: { line: "underline" },
  22: { weight: "" },
  23: { slant: "" },
  24: { line: "" },
  39: { colour: "" },
};
for (const [i, colour] of COLOURS.entries()) RENDITIONS[30 + i] = RENDITIONS[90 + i] = { colour };

export class Terminal {
  /** The line being written, a character at a time. @type {Run[]} */
  #line = [];
  #column = 0;
  #rendition = {};
  /** The start of an escape sequence that the next text will complete. */
  #partial = "";

  /**
   * @param {string} text
   * @param {string} stream
   * @returns {Run[]} The lines that this text has finished.
   */
  write(text, stream) {
    const [finished, whole] = [/** @type {Run[]} */ ([]), this.#partial + text];
    this.#partial = "";
    for (const { 0: token, 1: numbers, 2: command, index } of whole.matchAll(TOKENS)) {
      if (command) this.#obey(command, numbers.split(";").map(Number));
      else if (token[0] === "\x1b")
        this.#partial = whole.length - index === token.length ? token : "";
      else if (token === "\r") this.#column = 0;
      else if (token === "\b") this.#column = Math.max(0, this.#column - 1);
      else if (token === "\n") finished.push(...this.endLine(), { text: token, style: stream });
      else if (token !== "\x07") this.#print(token, stream);
    }
    return joined(finished);
  }

  /** The unfinished line. */
  get line() {
    return joined(this.#line);
  }

  /** Returns the unfinished line, and starts another. */
  endLine() {
    const { line } = this;
    [this.#line, this.#column] = [[], 0];
    return line;
  }

  /** @param {string} characters @param {string} stream */
  #print(characters, stream) {
    const looks = Object.values(this.#rendition).flatMap((look) => (look ? `ansi-${look}` : []));
    const style = [stream, ...looks].join(" ");
    while (this.#line.length < this.#column) this.#line.push({ text: " ", style: stream });
    for (const text of characters) this.#line[this.#column++] = { text, style };
  }

  /** Moves of the cursor to other lines are ignored. @param {string} command @param {number[]} codes */
  #obey(command, codes) {
    if (command === "K") this.#line.splice(codes[0] === 2 ? 0 : this.#column);
    if (command === "G") this.#column = Math.min(Math.max(codes[0] - 1, 0), 200);
    if (command !== "m") return;
    while (codes.length > 0) {
      const [code] = codes.splice(0, 1);
      // A colour outside the eight takes its own arguments, and shows as plain ink.
      if (code === 38 || code === 48) codes.splice(0, codes[0] === 5 ? 2 : 4);
      Object.assign(this.#rendition, RENDITIONS[code === 38 ? 39 : code]);
    }
  }
}

/** @param {Run[]} runs */
function joined(runs) {
  /** @type {Run[]} */
  const result = [];
  for (const { text, style } of runs) {
    const last = result.at(-1);
    if (last?.style === style) last.text += text;
    else result.push({ text, style });
  }
  return result;
}
