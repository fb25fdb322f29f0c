/** Layers for descents that are compared, each up to the same step. */
import { curve, points, trail } from "./layers.js";

/** @typedef {import("./layers.js").Style} Style */

/** How many of a descent's first lines stay visible, faintly, behind the latest. */
export const GHOSTS = 12;

/**
 * A path, up to a step.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {number} step
 * @param {Style} style
 */
export function path(xs, ys, step, style) {
  const [x, y] = [xs.slice(0, step + 1), ys.slice(0, step + 1)];
  return [
    trail(x, y, { ...style, width: 1.5 }),
    ...(step < xs.length - 1 ? [curve(x.slice(-2), y.slice(-2), style)] : []),
    points(x, y, { ...style, width: 2.5 }),
    points(x.slice(-1), y.slice(-1), { ...style, width: 5.5 }),
  ];
}

/**
 * A value against the number of steps.
 * @param {number[]} values
 * @param {number} step
 * @param {Style} style
 */
export function progress(values, step, style) {
  const past = values.slice(0, step + 1);
  return [
    curve([...past.keys()], past, style),
    points([past.length - 1], past.slice(-1), { ...style, width: 3.5 }),
  ];
}
