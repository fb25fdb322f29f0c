/** Offers the two printed versions of a page that asks something (see paper.css). */
import { create } from "../dom.js";

const VERSIONS = { student: "Imprimer sans les réponses", teacher: "Imprimer avec le corrigé" };
const PATIENCE_MS = 3000;

/** A browser does not wait for a lazy image before it prints. */
export function loadStills() {
  /** @type {NodeListOf<HTMLImageElement>} */
  const images = document.querySelectorAll(".applet-still img");
  for (const image of images) image.loading = "eager";
  return Promise.allSettled([...images].map((image) => image.decode()));
}

export function offerPrinting() {
  if (!document.querySelector(".answers, .on-paper")) return;
  const { dataset } = document.documentElement;
  const offer = create("p", "print-offer");
  for (const [version, label] of Object.entries(VERSIONS)) {
    offer.appendChild(create("button", "", label)).addEventListener("click", async () => {
      await Promise.race([loadStills(), new Promise((go) => setTimeout(go, PATIENCE_MS))]);
      dataset.paper = version;
      print();
    });
  }
  document.querySelector("article, [role=main]")?.append(offer);
  // A phone's preview outlasts `afterprint`, so the version lasts until the reader is back.
  for (const kind of ["pointerdown", "keydown"]) {
    addEventListener(kind, () => delete dataset.paper, { capture: true });
  }
}
