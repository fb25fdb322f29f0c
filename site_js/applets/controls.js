/** The numbers that an applet shows, and the fields where they can be typed. */
import { create, setText } from "../dom.js";
import { formatExact, formatWhole, parseNumber } from "../numbers.js";

/**
 * Markup for a number that `showNumbers` will fill in.
 * @param {string} name
 */
export const number = (name) => `<data data-name="${name}"></data>`;

/**
 * A value that is not known yet shows as an ellipsis, never as its previous value.
 * @param {HTMLElement} root
 * @param {Record<string, number | null | undefined>} values
 * @param {(value: number) => string} [format]
 */
export function showNumbers(root, values, format = formatWhole) {
  for (const [name, value] of Object.entries(values)) {
    for (const element of root.querySelectorAll(`data[data-name="${name}"]`)) {
      element.setAttribute("value", String(value ?? ""));
      setText(element, value == null ? "…" : format(value));
    }
  }
}

/**
 * Writes one of our own sentences, which may hold `number` slots.
 * @param {HTMLElement} element
 * @param {string} markup
 */
export function say(element, markup) {
  if (element.dataset.said === markup) return;
  element.dataset.said = markup;
  element.innerHTML = markup;
}

/**
 * A text field rather than type="number", which takes a decimal comma in some locales only.
 * @param {HTMLElement} host
 * @param {{label: string, name: string, range: number[], onChange: (value: number) => void}} options
 * @returns {(value: number) => void} Shows a value that was set some other way.
 */
export function numberField(host, { label, name, range: [low, high], onChange }) {
  const field = create("label", "field", label);
  const input = Object.assign(create("input", ""), { name, autocomplete: "off" });
  // A phone's decimal keypad may have no minus sign.
  input.inputMode = low < 0 ? "text" : "decimal";
  const complaint = create("p", "complaint");
  complaint.setAttribute("role", "alert");
  field.append(input);
  host.append(field, complaint);
  /** @type {number | null} */
  let shown = null;

  /** @param {string} message */
  function complain(message) {
    setText(complaint, message);
    input.setAttribute("aria-invalid", String(message !== ""));
  }

  input.addEventListener("change", () => {
    const value = parseNumber(input.value);
    if (Number.isNaN(value)) {
      complain("Écrivez un nombre en chiffres, sans unité, avec une seule virgule au plus.");
    } else if (value < low || value > high) {
      complain(`Écrivez un nombre entre ${formatExact(low)} et ${formatExact(high)}.`);
    } else {
      shown = null;
      onChange(value);
    }
  });
  host.closest("lesson-applet")?.addEventListener("reset", () => {
    shown = null;
  });
  return (value) => {
    if (value === shown) return;
    shown = value;
    input.value = formatExact(value);
    complain("");
  };
}
