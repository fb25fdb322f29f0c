/** How far the reader has got with the parts of this page. */
import { challengesOf } from "./answers.js";
import { nameOf, saved, watch } from "./store.js";

/**
 * Done is a question answered, an exercise passed, a plain cell edited, or all challenges won.
 * @param {Element} part A question's box, a <python-cell> or a <lesson-applet>.
 * @returns {"todo" | "begun" | "done"}
 */
export function progress(part) {
  const name = nameOf(part);
  if (part.matches("lesson-applet")) {
    const won = Object.keys(saved.challenges.read(name)?.won ?? {}).length;
    return won === 0 ? "todo" : won < challengesOf(part).length ? "begun" : "done";
  }
  if (!part.matches("python-cell")) return saved.answers.read(name) ? "done" : "todo";
  const work = saved.cells.read(name);
  if (!work) return "todo";
  return part.querySelector(".help") && work.passed === undefined ? "begun" : "done";
}

/** @param {() => void} listener Called now, and whenever a part's progress may have changed. */
export function onProgress(listener) {
  watch(listener);
  document.addEventListener("built", listener);
  listener();
}
