/**
 * Markup for one entry of a legend.
 * @param {"dot" | "solid" | "dashed" | "dotted" | "upright" | "arrow" | "box" | "triangle" | "ring" | "scale"} mark
 * @param {string} colour
 * @param {string} text
 * @param {boolean} [absent] Keeps its room, so that the legend never changes height.
 */
export const key = (mark, colour, text, absent = false) =>
  `<span class="key${absent ? " absent" : ""}"><i class="${mark}" style="color: var(--descente-${colour})"></i><span>${text}</span></span>`;
