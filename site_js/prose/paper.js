/** Offers the two printed versions of a page that asks something (see paper.css). */
import { isPackaged } from "../config.js";
import { button, create, embeddedJson, find } from "../dom.js";

const VERSIONS = { student: "Imprimer sans les réponses", teacher: "Imprimer avec le corrigé" };
const PATIENCE_MS = 3000;

/** For `print()`, which does not wait for a lazy image. They take about 17 MB. */
export function loadStills() {
  /** @type {NodeListOf<HTMLImageElement>} */
  const images = document.querySelectorAll(".applet-still img");
  for (const image of images) image.loading = "eager";
  return Promise.allSettled([...images].map((image) => image.decode()));
}

/** To be called while the cells still hold what the build wrote. */
export function offerPrinting() {
  if (!document.querySelector(".answers, .on-paper")) return;
  const { dataset } = document.documentElement;
  const cells = document.querySelectorAll("python-cell:not(lesson-applet *, .on-paper + *)");
  const examples = [...cells].map((cell) => {
    return { cell, code: find(cell, "code").textContent, chunks: embeddedJson(cell).example };
  });
  /** Each stands before its cell, under the published code. @type {import("../cells/output.js").Output[]} */
  const outputs = [];

  function end() {
    delete dataset.paper;
    for (const output of outputs.splice(0)) {
      output.clear();
      output.element.parentElement?.remove();
    }
  }

  /** @param {string} version */
  async function printAs(version) {
    const { Output } = await import("../cells/output.js");
    await Promise.race([loadStills(), new Promise((go) => setTimeout(go, PATIENCE_MS))]);
    end();
    for (const { cell, code, chunks } of examples) {
      const [listing, output] = [create("pre", "listing", code), new Output()];
      cell.before(create("div", "on-paper published", listing, output.element));
      // In a closed fold, its figures would have no size.
      cell.closest("details")?.toggleAttribute("open", true);
      output.showExample(chunks);
      outputs.push(output);
    }
    // A figure learns its size during the next frame.
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    dataset.paper = version;
    print();
  }

  const buttons = Object.entries(VERSIONS).map(([key, label]) => button(label, () => printAs(key)));
  // A graded activity does not offer the solutions on paper.
  if (isPackaged) buttons.pop();
  document.querySelector("article, [role=main]")?.append(create("p", "print-offer", ...buttons));
  // A phone's preview outlasts `afterprint`, so there the version lasts until the reader is back.
  addEventListener("afterprint", () => matchMedia("(pointer: fine)").matches && setTimeout(end));
  for (const kind of ["focus", "pointerdown", "keydown"]) addEventListener(kind, end);
}
