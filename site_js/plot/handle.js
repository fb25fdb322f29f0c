/** Something to drag on a plot, by mouse, finger or keyboard. */
import { create } from "../dom.js";
import { clamp } from "../numbers.js";

/** @typedef {import("./plot.js").Plot} Plot */
/** @typedef {import("./plot.js").Layer} Layer */

/** Each key's move, as a share of the axis. @type {Record<string, number>} */
const KEYS = {
  ArrowUp: 0.005,
  ArrowRight: 0.005,
  ArrowDown: -0.005,
  ArrowLeft: -0.005,
  PageUp: 0.05,
  PageDown: -0.05,
};

/**
 * A real element above the canvas. So it takes focus, has a name, and is the only place
 * where a finger does not scroll the page.
 */
export class Handle {
  #element;
  #axis;
  #value = 0;

  /**
   * @param {Plot} plot
   * @param {object} options
   * @param {string} options.label
   * @param {"knob" | "bar" | "cursor"} options.look
   * @param {"x" | "y"} options.axis The direction in which it moves.
   * @param {() => (value: number) => void} options.grab Called as a gesture begins. What it
   *   returns gets each new value, in the model's units.
   */
  constructor(plot, { label, look, axis, grab }) {
    const element = create("div", `plot-handle plot-${look}`);
    this.#element = element;
    this.#axis = axis;
    element.tabIndex = 0;
    element.setAttribute("role", "slider");
    element.setAttribute("aria-label", label);
    element.setAttribute("aria-orientation", axis === "y" ? "vertical" : "horizontal");
    plot.area.append(element);

    /** @param {number} value */
    const inside = (value) => clamp(value, plot[axis].domain()[0], plot[axis].domain()[1]);
    /** @param {PointerEvent} event */
    const pixel = (event) => (axis === "y" ? event.pageY : event.pageX);
    /** @type {{pointer: number, offset: number, start: number, move: (value: number) => void} | null} */
    let drag = null;

    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || drag) return;
      element.setPointerCapture(event.pointerId);
      const offset = plot[axis](inside(this.#value)) - pixel(event);
      drag = { pointer: event.pointerId, offset, start: this.#value, move: grab() };
    });
    element.addEventListener("pointermove", (event) => {
      if (drag?.pointer !== event.pointerId) return;
      drag.move(inside(plot[axis].invert(pixel(event) + drag.offset)));
    });
    element.addEventListener("pointercancel", (event) => {
      if (drag?.pointer === event.pointerId) drag.move(drag.start);
    });
    element.addEventListener("lostpointercapture", (event) => {
      if (drag?.pointer === event.pointerId) drag = null;
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [low, high] = plot[axis].domain();
      grab()(inside(this.#value + KEYS[event.key] * (event.shiftKey ? 10 : 1) * (high - low)));
    });
  }

  /**
   * Puts the handle at a point, or as near as the plot allows, so that it is never out of reach.
   * @param {number} x
   * @param {number} y
   * @param {string} text Its value, as a screen reader should say it.
   * @param {number} [slope] Tilts the handle along a line.
   * @returns {Layer}
   */
  at(x, y, text, slope = 0) {
    this.#value = this.#axis === "y" ? y : x;
    return (plot) => {
      const [left, right] = plot.x.range();
      const [bottom, top] = plot.y.range();
      const angle = Math.atan2(plot.y(slope) - plot.y(0), plot.x(1) - plot.x(0));
      const place = `${clamp(plot.x(x), left, right)}px, ${clamp(plot.y(y), top, bottom)}px`;
      this.#element.style.transform = `translate(${place}) rotate(${angle}rad)`;
      const [low, high] = plot[this.#axis].domain();
      const values = { min: low, max: high, now: clamp(this.#value, low, high), text };
      for (const [name, value] of Object.entries(values)) {
        this.#element.setAttribute(`aria-value${name}`, String(value));
      }
    };
  }
}
