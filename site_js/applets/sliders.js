/**
 * A browser moves a slider as soon as a finger lands on it, even one that is scrolling the page.
 * This holds the slider still until the finger goes sideways, or lifts where it landed.
 */
export function steadySliders() {
  /** @type {{slider: HTMLInputElement, value: string, wanted: string, x: number, y: number} | null} */
  let touch = null;
  addEventListener("pointerdown", ({ target: slider, pointerType, clientX: x, clientY: y }) => {
    touch = null;
    if (pointerType !== "touch" || !(slider instanceof HTMLInputElement)) return;
    if (!slider.matches(":is(lesson-applet, python-cell) [type=range]")) return;
    touch = { slider, value: slider.value, wanted: slider.value, x, y };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.x) > 4 + Math.abs(clientY - touch.y)) touch = null;
  });
  addEventListener("pointerup", () => {
    if (!touch) return;
    const { slider, wanted } = touch;
    touch = null;
    slider.value = wanted;
    for (const type of ["input", "change"])
      slider.dispatchEvent(new Event(type, { bubbles: true }));
  });
  addEventListener("keydown", () => {
    touch = null;
  });
  /** @param {Event} event */
  function hold(event) {
    if (!event.isTrusted || event.target !== touch?.slider) return;
    event.stopPropagation();
    if (event.type === "input") touch.wanted = touch.slider.value;
    touch.slider.value = touch.value;
  }
  for (const type of ["input", "change"]) addEventListener(type, hold, { capture: true });
}
