/** The look that the houses, their lines and the map of the error keep in every applet. */
import { formatWhole } from "../../../numbers.js";
import { contours, landmark, line } from "../../../plot/layers.js";
import { Plot } from "../../../plot/plot.js";

/** @typedef {{m: number, b: number, error: number, typicalGap: number}} Fit */
/**
 * As lecon/landscape.py describes it.
 * @typedef {Record<"x" | "y" | "m" | "b", number[]> & {contours: [number[], number[]][], best: Fit, areaUnit: number}} Landscape
 */

export const HOUSES = { colour: "data", width: 4, opacity: 0.85 };
export const SMALL_HOUSES = { ...HOUSES, width: 3 };
export const LINE = { colour: "line", width: 3 };
export const GAPS = { colour: "gap", width: 1.25 };
/** How runs that are compared with the main one differ from it, besides their colour. */
export const OTHERS = /** @type {const} */ ([
  { colour: "kept-0", mark: "dashed", dash: [6, 3] },
  { colour: "kept-1", mark: "dotted", dash: [2, 2] },
]);
/** From section 4 on, areas count in hundreds of m². */
export const PER_HUNDRED = "$ par 100\u00a0m²";

/**
 * @param {HTMLElement} host
 * @param {{x: number[], y: number[]}} domains
 * @param {{title?: string, hundreds?: boolean}} [options]
 */
export const housePlot = (host, { x, y }, { title, hundreds } = {}) =>
  new Plot(host, {
    title,
    x: { title: hundreds ? "Superficie (×\u00a0100\u00a0m²)" : "Superficie (m²)", domain: x },
    y: { title: "Prix (milliers de $)", domain: y, unit: 1000 },
  });

/**
 * @param {HTMLElement} host
 * @param {{m: number[], b: number[]}} domains
 * @param {string} title
 * @param {boolean} [sameScale]
 */
export const mapPlot = (host, { m, b }, title, sameScale = true) =>
  new Plot(host, {
    title,
    x: { title: `m (milliers de ${PER_HUNDRED})`, domain: m, unit: 1000 },
    y: { title: "b (milliers de $)", domain: b, unit: 1000 },
    sameScale,
  });

/**
 * The typical gap along a descent, on an axis that gives its first steps the most room.
 * @param {HTMLElement} host
 * @param {{gap: number[], steps: number}} backdrop
 */
export const gapPlot = (host, { gap, steps }) =>
  new Plot(host, {
    title: "L’écart typique",
    x: { title: "Nombre de pas", domain: [0, steps], ticks: [0, 3, 10, 50, steps] },
    y: { title: "Milliers de $", domain: gap, unit: 1000 },
  });

/** @param {Landscape} landscape */
export const terrain = (landscape) =>
  contours(landscape.contours, { colour: "data", width: 1, opacity: 0.3 });

/** @param {Landscape} landscape */
export const bottom = ({ best }) => landmark(best.m, best.b, "fond", { colour: "best" });

/**
 * The best line, on a halo that still shows when another line covers it exactly.
 * @param {{m: number, b: number}} best
 */
export const bestLine = ({ m, b }) => [
  line(m, b, { colour: "best", width: 9, opacity: 0.22 }),
  line(m, b, { colour: "best", dash: [7, 5] }),
];

/** A line's two numbers, for a text alternative. @param {number[]} line */
export const spoken = ([m, b]) => `m = ${formatWhole(m)} et b = ${formatWhole(b)}`;
