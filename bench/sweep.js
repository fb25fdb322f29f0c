/**
 * Moves an applet's control at the start of a frame, and times Python's error reaching the page.
 * @param {HTMLElement} applet
 * @returns {Promise<{frame: number, delays: number[]}>} In milliseconds.
 */
export async function sweep(applet) {
  /** @returns {Promise<number>} */
  const nextFrame = () => new Promise(requestAnimationFrame);
  const slider = /** @type {HTMLInputElement} */ (applet.querySelector("[type=range]"));
  const knob = applet.querySelector(".plot-knob");
  const error = /** @type {Element} */ (applet.querySelector("[data-name=erreur]"));
  const idle = await nextFrame();
  for (let i = 0; i < 29; i++) await nextFrame();
  const frame = ((await nextFrame()) - idle) / 30;

  const delays = [];
  for (let i = 0; i < 200; i++) {
    await nextFrame();
    const [start, before] = [performance.now(), error.getAttribute("value")];
    const shown = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (error.getAttribute("value") === before) return;
        observer.disconnect();
        resolve(null);
      });
      observer.observe(error, { attributes: true });
    });
    if (slider) {
      // Slow and diverging rates in turn, none twice, so that no cache answers.
      slider.valueAsNumber = i % 2 ? -0.005 * i - 0.005 : -3 + 0.005 * i;
      slider.dispatchEvent(new Event("input"));
    } else {
      knob?.dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "PageUp" : "PageDown" }));
    }
    await shown;
    delays.push(performance.now() - start);
  }
  return { frame, delays };
}
