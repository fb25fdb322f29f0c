/** Shows a glossary term's definition (descente_site/markdown/glossary.py) on hover, focus or tap. */
import "./terms.css";
import { find } from "../dom.js";
import { clamp } from "../numbers.js";

const EDGE = 8;

export function explainTerms() {
  /** @type {{term: HTMLElement, tip: HTMLElement} | null} */
  let open = null;

  function close() {
    if (open) open.tip.hidden = true;
    open = null;
  }

  function place() {
    if (!open) return;
    const { term, tip } = open;
    const box = [...term.getClientRects()].at(-1) ?? term.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = tip;
    const room = document.documentElement.clientWidth - width - EDGE;
    tip.style.left = `${clamp(box.left + (box.width - width) / 2, EDGE, room)}px`;
    // Against the term, so that the pointer can move onto it.
    const fitsBelow = box.bottom + height < innerHeight;
    tip.style.top = `${fitsBelow ? box.bottom - 4 : box.top - height + 4}px`;
  }

  for (const term of document.querySelectorAll("a[data-term]")) {
    if (!(term instanceof HTMLElement)) continue;
    const tip = find(document, `#definition-${term.dataset.term}`);
    const show = () => {
      close();
      open = { term, tip };
      tip.hidden = false;
      place();
    };
    term.setAttribute("aria-describedby", tip.id);
    term.addEventListener("focus", show);
    term.addEventListener("blur", close);
    term.addEventListener("mouseenter", show);
    term.addEventListener("click", (event) => {
      // The keyboard has already shown the definition, so Enter goes on to the glossary.
      if (event.detail === 0 || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      show();
    });
  }
  // Not "mouseover", which also comes when the page moves under a resting mouse.
  for (const type of ["pointermove", "pointerdown"]) {
    document.addEventListener(type, ({ target }) => {
      const within =
        target instanceof Node && [open?.term, open?.tip].some((e) => e?.contains(target));
      if (!within) close();
    });
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("scroll", place, { passive: true });
}
