import assert from "node:assert/strict";
import { test } from "node:test";
import { Replay } from "../../site_js/python/replay.js";

/** Plays attempts, each a list of prints and of questions ("?…"). Returns all that the page got. */
async function play(...attempts) {
  const page = [];
  const replay = new Replay(
    (kind, text) => page.push(kind === "note" ? "note" : text),
    async (prompt) => String(page.push(prompt)),
  );
  let answers;
  for (const attempt of attempts) {
    replay.rewind();
    answers = [];
    for (const text of attempt) {
      if (text[0] === "?") answers.push(await replay.ask(text));
      else replay.emit(["stdout", text, 0]);
    }
  }
  return { page, answers };
}

test("a run that repeats itself shows and asks nothing twice", async () => {
  assert.deepEqual(await play(["a"], ["a", "?b"], ["a", "?b", "c", "?d"]), {
    page: ["a", "?b", "c", "?d"],
    answers: ["2", "4"],
  });
});

test("a run that departs is shown below, and no answer goes to another question", async () => {
  assert.deepEqual(await play(["a", "3 × 4", "?"], ["a", "5 × 6", "?"]), {
    page: ["a", "3 × 4", "?", "note", "a", "5 × 6", "?"],
    answers: ["7"],
  });
});
