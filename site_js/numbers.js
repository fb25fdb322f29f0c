/** French numbers, to and from text. */

const LOCALE = "fr-CA";
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0, signDisplay: "negative" });
const exact = new Intl.NumberFormat(LOCALE, {
  maximumSignificantDigits: 12,
  signDisplay: "negative",
});
const rough = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 3 });
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LONGEST_WRITTEN_OUT = 1e12;

/** @param {string} text */
const withMinusSign = (text) => text.replace("-", "−");

/**
 * To the nearest unit, or as a power of ten where the digits would not fit.
 * @param {number} value
 */
export function formatWhole(value) {
  if (Math.abs(value) < LONGEST_WRITTEN_OUT) return withMinusSign(whole.format(value));
  const [mantissa, exponent] = value.toExponential(1).split("e+");
  const power = [...exponent].map((digit) => SUPERSCRIPTS[Number(digit)]).join("");
  return `${formatExact(Number(mantissa))}\u00a0×\u00a010${power}`;
}

/** @param {number} value */
export const formatExact = (value) => withMinusSign(exact.format(value));

/** @param {number} value */
export const formatRough = (value) => withMinusSign(rough.format(value));

/**
 * Reads "1 200,5" as well as "1200.5". NaN for anything else.
 * @param {string} text
 */
export function parseNumber(text) {
  const plain = text.replace(/\s/g, "").replace("−", "-").replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : Number.NaN;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
