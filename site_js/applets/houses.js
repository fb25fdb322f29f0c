/** The look that the houses and their lines keep in every applet. */

export const PRICE_TITLE = "Prix (milliers de $)";
export const HOUSES = { colour: "data", width: 4, opacity: 0.85 };
export const LINE = { colour: "line", width: 3 };
export const BEST = { colour: "best", width: 2.5, dash: [7, 5] };

/**
 * Markup for one entry of a legend.
 * @param {"dot" | "solid" | "dashed" | "dotted" | "upright"} mark
 * @param {string} colour
 * @param {string} text
 */
export const key = (mark, colour, text) =>
  `<span class="key"><i class="${mark}" style="color: var(--descente-${colour})"></i><span>${text}</span></span>`;
