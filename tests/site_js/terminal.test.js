import assert from "node:assert/strict";
import { test } from "node:test";
import { Terminal } from "../../site_js/cells/terminal.js";

/** Each character with its style. */
function screen(...pieces) {
  const terminal = new Terminal();
  const runs = [...pieces.flatMap((piece) => terminal.write(piece, "out")), ...terminal.line];
  return runs.flatMap(({ text, style }) => [...text].map((character) => [character, style]));
}
const plain = (text) =>
  screen(text)
    .map(([character]) => character)
    .join("");

const CASES = {
  "pas 1/5\rpas 5/5\r": "pas 5/5",
  "abcdef\rXY\n": "XYcdef\n",
  "a\r\nb": "a\nb",
  "long\r\x1b[Kok": "ok",
  "long\x1b[2K\rok": "ok",
  "ab\bc\x07": "ac",
  "\x1b[2J\x1b[H\x1b[?25l\x1b[38;5;31mé\x1b[0m": "é",
  "a\x1bb\n": "ab\n",
};

test("returns, erasures and unknown sequences", () => {
  for (const [text, shown] of Object.entries(CASES)) assert.equal(plain(text), shown);
});

test("a colour lasts until it is reset, across lines", () => {
  const styles = screen("\x1b[1;32ma\nb\x1b[22mc\x1b[md\x1b[38;2;1;4;31me").map(([, s]) => s);
  const green = "out ansi-bold ansi-green";
  assert.deepEqual(styles, [green, "out", green, "out ansi-green", "out", "out"]);
});

test("where the text is cut makes no difference", () => {
  const text = `${Object.keys(CASES).join("\n")}\x1b[31mrouge`;
  for (let cut = 0; cut <= text.length; cut++) {
    assert.deepEqual(screen(text.slice(0, cut), text.slice(cut)), screen(text));
  }
});
