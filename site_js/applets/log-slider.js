/** A slider on which each decade takes the same room. */
import { create } from "../dom.js";
import { formatExact } from "../numbers.js";

/**
 * @param {HTMLElement} host
 * @param {string} label
 * @param {number[]} decades The powers of ten at its two ends.
 * @param {(value: number, moving: boolean) => void} onChange
 */
export function logSlider(host, label, [min, max], onChange) {
  const input = Object.assign(create("input", ""), { type: "range", min, max, step: 0.01 });
  input.setAttribute("aria-label", label);
  const ruler = create("div", "ruler");
  ruler.setAttribute("aria-hidden", "true");
  /** @type {(mark: HTMLElement, power: number) => void} */
  const place = (mark, power) => {
    mark.style.left = `${(100 * (power - min)) / (max - min)}%`;
  };
  for (let power = min; power <= max; power++) {
    place(ruler.appendChild(create("span", "", formatExact(10 ** power))), power);
  }
  const limitMark = ruler.appendChild(create("span", "limit", "limite"));
  const slider = create("div", "log-slider");
  slider.append(input, ruler);
  host.append(slider);

  for (const type of ["input", "change"]) {
    input.addEventListener(type, () =>
      onChange(Number((10 ** input.valueAsNumber).toPrecision(3)), type === "input"),
    );
  }
  return {
    /**
     * @param {number} value
     * @param {number | null} limit
     */
    show(value, limit) {
      input.valueAsNumber = Math.log10(value);
      input.setAttribute("aria-valuetext", formatExact(value));
      limitMark.hidden = limit === null;
      if (limit !== null) place(limitMark, Math.log10(limit));
    },
  };
}
