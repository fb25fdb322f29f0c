/** Everything outside a plot that changes how it must be painted. */

/** @typedef {{width: number, height: number, near: boolean}} Place `near` the window, or on paper. */

/**
 * @param {HTMLElement} area
 * @param {AbortSignal} signal Ends the watch.
 * @param {(place: Place) => void} onChange Also called when the theme, a font or the density does.
 */
export function watchSurroundings(area, signal, onChange) {
  let [width, height, near, printing] = [0, 0, false, false];
  const changed = () => onChange({ width, height, near: near || printing });

  const sizes = new ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    // The other observer only answers after this frame, which would show an empty plot.
    const { top, bottom } = area.getBoundingClientRect();
    near ||= bottom > 0 && top < innerHeight;
    changed();
  });
  const distances = new IntersectionObserver(
    (entries) => {
      if (near === entries.at(-1)?.isIntersecting) return;
      near = !near;
      changed();
    },
    { rootMargin: "50%" },
  );
  const themes = new MutationObserver(changed);
  sizes.observe(area);
  distances.observe(area);
  themes.observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
  signal.addEventListener("abort", () => {
    for (const observer of [sizes, distances, themes]) observer.disconnect();
  });

  /** @param {Event} event */
  function onPaper({ type }) {
    printing = type === "beforeprint";
    if (printing) changed();
  }
  // A phone's preview outlasts `afterprint`, so the plot stays painted until its next change.
  for (const type of ["beforeprint", "afterprint"]) addEventListener(type, onPaper, { signal });
  document.fonts.addEventListener("loadingdone", changed, { signal });
  area.addEventListener("contextrestored", changed, { signal, capture: true });

  /** Zooming, or a move to another screen, changes the density without any resize. */
  function followDensity() {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    for (const then of [changed, followDensity]) {
      query.addEventListener("change", then, { once: true, signal });
    }
  }
  followDensity();
}
