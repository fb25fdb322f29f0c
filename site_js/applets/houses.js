/** The look that the houses and their lines keep in every applet. */
import { line } from "../plot/layers.js";

export const PRICE_TITLE = "Prix (milliers de $)";
export const HOUSES = { colour: "data", width: 4, opacity: 0.85 };
export const LINE = { colour: "line", width: 3 };

/**
 * The best line, on a halo that still shows when another line covers it exactly.
 * @param {{m: number, b: number}} best
 */
export const bestLine = ({ m, b }) => [
  line(m, b, { colour: "best", width: 9, opacity: 0.22 }),
  line(m, b, { colour: "best", dash: [7, 5] }),
];

/**
 * Markup for one entry of a legend.
 * @param {"dot" | "solid" | "dashed" | "dotted" | "upright"} mark
 * @param {string} colour
 * @param {string} text
 */
export const key = (mark, colour, text) =>
  `<span class="key"><i class="${mark}" style="color: var(--descente-${colour})"></i><span>${text}</span></span>`;
