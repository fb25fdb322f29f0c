/** Layers whose shapes are laid out in pixels: squares, springs and arrows. */
import { clamp } from "../numbers.js";
import { styled, write } from "./layers.js";

/** @typedef {import("./plot.js").Plot} Plot */
/** @typedef {import("./layers.js").Style} Style */

/** A height in pixels, kept near the plot however far the value is. @type {(plot: Plot, y: number) => number} */
const near = (plot, y) => clamp(plot.y(y), -4000, 4000);

/**
 * On each vertical stroke, a true square, on the side where a rising line is not if it fits there.
 * @param {number[]} xs
 * @param {number[]} from
 * @param {number[]} to
 * @param {Style} style
 */
export const squares = (xs, from, to, style) =>
  styled(style, (plot, pen) => {
    for (const [i, x] of xs.entries()) {
      const side = near(plot, to[i]) - near(plot, from[i]);
      const [[left, right], px] = [plot.x.range(), plot.x(x)];
      const [wanted, other] = side > 0 ? [px - left, right - px] : [right - px, px - left];
      const width = wanted < Math.min(Math.abs(side), other) ? side : -side;
      const box = /** @type {const} */ ([px, near(plot, from[i]), width, side]);
      pen.globalAlpha = style.opacity ?? 1;
      pen.fillRect(...box);
      pen.globalAlpha = 0.55;
      pen.strokeRect(...box);
    }
  });

/**
 * Vertical coils, each with the same number of turns however far it is stretched.
 * @param {number[]} xs
 * @param {number[]} from
 * @param {number[]} to
 * @param {Style} style
 */
export const springs = (xs, from, to, style) =>
  styled(style, (plot, pen) => {
    const [turns, width] = [12, plot.narrow ? 2.5 : 3.5];
    for (const [i, x] of xs.entries()) {
      const [px, start, end] = [plot.x(x), near(plot, from[i]), near(plot, to[i])];
      pen.moveTo(px, start);
      for (let k = 0; k <= turns; k++) {
        const sway = k === 0 || k === turns ? 0 : k % 2 ? width : -width;
        pen.lineTo(px + sway, start + (end - start) * (0.1 + (0.8 * k) / turns));
      }
      pen.lineTo(px, end);
    }
    pen.stroke();
  });

/**
 * Strokes the current path and ends it with a head.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @param {number} size
 */
function tip(pen, x, y, angle, size) {
  pen.stroke();
  pen.beginPath();
  for (const [turn, reach] of [
    [0, 0.6],
    [2.3, 0.7],
    [-2.3, 0.7],
  ]) {
    pen.lineTo(
      x + reach * size * Math.cos(angle + turn),
      y + reach * size * Math.sin(angle + turn),
    );
  }
  pen.fill();
}

/**
 * From (x, y) along (dx, dy). It stops short of the plot's edge, so that its head always shows.
 * @param {number[]} vector x, y, dx and dy.
 * @param {Style} style
 */
export const arrow = ([x, y, dx, dy], style) =>
  styled(style, (plot, pen) => {
    const [[left, right], [bottom, top]] = [plot.x.range(), plot.y.range()];
    const [x0, y0] = [clamp(plot.x(x), left, right), clamp(plot.y(y), top, bottom)];
    const [u, v] = [plot.x(dx) - plot.x(0), plot.y(dy) - plot.y(0)];
    const angle = Math.atan2(v, u);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const room = Math.min(
      (cos > 0 ? right - x0 : x0 - left) / (Math.abs(cos) || 1e-9),
      (sin > 0 ? bottom - y0 : y0 - top) / (Math.abs(sin) || 1e-9),
    );
    const length = Math.min(Math.hypot(u, v), room - 2);
    if (length < 1.5) return;
    const head = Math.min(12, 4 + length / 2);
    const shaft = Math.max(0, length - 0.6 * head);
    pen.moveTo(x0, y0);
    pen.lineTo(x0 + shaft * cos, y0 + shaft * sin);
    tip(pen, x0 + shaft * cos, y0 + shaft * sin, angle, head);
  });

/**
 * Two curved arrows around (x, y), each as long as a vertical arrow of `size` would be, up to
 * most of a half turn. A positive size turns anticlockwise.
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {Style} style
 */
export const twist = (x, y, size, style) =>
  styled(style, (plot, pen) => {
    const radius = plot.narrow ? 30 : 40;
    const sweep = clamp((plot.y(size) - plot.y(0)) / radius, -1.25, 1.25);
    if (Math.abs(sweep * radius) < 1.5) return;
    const [px, py] = [plot.x(x), near(plot, y)];
    for (const middle of [0, Math.PI]) {
      const [start, end] = [middle - sweep / 2, middle + sweep / 2];
      pen.beginPath();
      pen.arc(px, py, radius, start, end, sweep < 0);
      const heading = end + (Math.sign(sweep) * Math.PI) / 2;
      const head = Math.min(12, 4 + Math.abs(sweep * radius) / 2);
      tip(pen, px + radius * Math.cos(end), py + radius * Math.sin(end), heading, head);
    }
  });

/**
 * A remark in the plot's upper right corner.
 * @param {string} text
 */
export const remark = (text) =>
  styled({ colour: "ink" }, (plot) => write(plot, text, Number.POSITIVE_INFINITY, 12));

/**
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {Style} style Its `width` is their radius.
 */
export const triangles = (xs, ys, style) =>
  styled(style, (plot, pen) => {
    const size = pen.lineWidth * (plot.narrow ? 0.8 : 1);
    for (const [i, x] of xs.entries()) {
      const [px, py] = [plot.x(x), plot.y(ys[i])];
      pen.moveTo(px, py - size);
      pen.lineTo(px + size, py + 0.7 * size);
      pen.lineTo(px - size, py + 0.7 * size);
    }
    pen.fill();
  });

/**
 * A ring around each point.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {Style} style
 */
export const rings = (xs, ys, style) =>
  styled(style, (plot, pen) => {
    const radius = plot.narrow ? 5.5 : 7;
    for (const [i, x] of xs.entries()) {
      pen.moveTo(plot.x(x) + radius, plot.y(ys[i]));
      pen.arc(plot.x(x), plot.y(ys[i]), radius, 0, 2 * Math.PI);
    }
    pen.stroke();
  });

/**
 * Tints one side of a line.
 * @param {number} slope
 * @param {number} intercept
 * @param {boolean} above
 * @param {Style} style
 */
export const side = (slope, intercept, above, style) =>
  styled(style, (plot, pen) => {
    const ends = plot.x.domain();
    for (const x of ends) pen.lineTo(plot.x(x), near(plot, slope * x + intercept));
    for (const x of ends.toReversed()) pen.lineTo(plot.x(x), above ? -4000 : 4000);
    pen.fill();
  });
