/** The numbers and sentences that an applet shows, and the fields where numbers can be typed. */
import { create, setText } from "../dom.js";
import { formatExact, formatWhole, parseNumber } from "../numbers.js";

/**
 * Markup for a number that `showNumbers` will fill in.
 * @param {string} name
 */
export const number = (name) => `<data data-name="${name}"></data>`;

/**
 * A value that is not known yet (undefined) shows as an ellipsis, never as its previous value.
 * One that does not exist (null) shows as a dash.
 * @param {HTMLElement} root
 * @param {Record<string, number | null | undefined>} values
 * @param {(value: number) => string} [format]
 */
export function showNumbers(root, values, format = formatWhole) {
  for (const [name, value] of Object.entries(values)) {
    for (const element of root.querySelectorAll(`data[data-name="${name}"]`)) {
      element.setAttribute("value", String(value ?? ""));
      setText(element, value === undefined ? "…" : value === null ? "—" : format(value));
    }
  }
}

/**
 * For `showNumbers`: a number taken from something that may be unknown, or may not exist.
 * @template T
 * @param {T | null | undefined} source
 * @param {(source: T) => number | null} read
 */
export const from = (source, read) =>
  source === null ? null : source === undefined ? undefined : read(source);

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
 * A place for one of several sentences. It keeps the height of the tallest, at any width, so
 * that the controls below it stay still.
 * @template {string} Key
 * @param {HTMLElement} host
 * @param {Record<Key, string>} sentences
 * @returns {(key: Key | undefined) => void}
 */
export function caption(host, sentences) {
  const said = create("p", "");
  said.setAttribute("aria-live", "polite");
  host.append(said);
  for (const markup of Object.values(sentences)) {
    said.innerHTML = String(markup).replace(/<data .*?<\/data>/g, "000\u00a0000");
    // A little longer than the sentence, for the part of it that is bold.
    host.appendChild(create("p", "spacer")).dataset.text = `${said.textContent} mm`;
  }
  return (key) => say(said, key ? sentences[key] : "");
}

/**
 * @typedef {object} FieldOptions
 * @property {string} label
 * @property {string} name
 * @property {number[] | (() => number[])} range
 * @property {boolean} [whole]
 * @property {(value: number) => void} onChange
 */

/**
 * A text field rather than type="number", which takes a decimal comma in some locales only.
 * @param {HTMLElement} host
 * @param {FieldOptions} options
 * @param {EventTarget} applet Its "reset" event clears a refused entry.
 * @returns {(value: number | undefined) => void} Shows a value that was set some other way.
 */
export function numberField(host, { label, name, range, whole, onChange }, applet) {
  const field = create("label", "field", label);
  const input = Object.assign(create("input", ""), { name, autocomplete: "off" });
  const bounds = () => (Array.isArray(range) ? range : range());
  // A phone's decimal keypad may have no minus sign.
  input.inputMode = bounds()[0] < 0 ? "text" : "decimal";
  const complaint = create("p", "complaint");
  complaint.setAttribute("role", "alert");
  field.append(input);
  host.append(field, complaint);
  /** @type {number | null | undefined} */
  let shown = null;

  /** @param {string} message */
  function complain(message) {
    setText(complaint, message);
    input.setAttribute("aria-invalid", String(message !== ""));
  }

  /** While the reader selects or types, a value that moves by itself must leave the field alone. */
  let typing = false;
  /** @type {number | undefined} */
  let latest;
  for (const type of ["focus", "input"]) {
    input.addEventListener(type, () => {
      typing = true;
    });
  }
  input.addEventListener("blur", () => {
    typing = false;
    // After a change, the next drawing brings the new value.
    if (shown !== null) show(latest);
  });
  // A finger that drags a handle does not take the focus away.
  applet.addEventListener("pointerdown", ({ target }) => {
    typing = target === input;
  });
  input.addEventListener("change", () => {
    typing = false;
    const [value, [low, high]] = [parseNumber(input.value), bounds()];
    if (Number.isNaN(value)) {
      complain("Écrivez un nombre en chiffres, sans unité, avec une seule virgule au plus.");
    } else if (value < low || value > high || (whole && !Number.isInteger(value))) {
      const kind = whole ? "un nombre entier" : "un nombre";
      complain(`Écrivez ${kind} entre ${formatExact(low)} et ${formatExact(high)}.`);
    } else {
      shown = null;
      onChange(value);
    }
  });
  applet.addEventListener("reset", () => {
    [shown, typing] = [null, false];
  });

  /** @param {number | undefined} value */
  function show(value) {
    latest = value;
    if (value === shown || typing) return;
    shown = value;
    input.disabled = value === undefined;
    input.value = value === undefined ? "" : formatExact(value);
    complain("");
  }
  return show;
}
