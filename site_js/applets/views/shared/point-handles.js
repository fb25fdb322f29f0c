/** Adding, moving and removing houses. Its Python side is lecon/houses.py. */
import { create, find, onClick } from "../../../dom.js";
import { formatExact } from "../../../numbers.js";
import { Handle, placed } from "../../../plot/handle.js";

/** @typedef {{houses: number[][], selected: number, axes: number[][]}} Params */
/** @typedef {{menu: Record<keyof typeof MENU, number[][]>, most: number, ranges: number[][]}} Backdrop */
/** @typedef {{x: number[], y: number[], axes: number[][], arrangement: "none" | "one" | "upright" | "aligned" | "scattered"}} Frame */

const MENU = {
  sales: "Les vraies ventes",
  outlier: "Une vente hors norme",
  few: "Cinq ventes",
  aligned: "Ventes alignées",
  upright: "Même superficie",
  none: "Aucune vente",
};

export const HOUSE_CONTROLS = `<span class="actions houses">
  <select aria-label="Ventes à montrer">
    <option value="" hidden>Vos ventes</option>
    ${Object.entries(MENU)
      .map(([name, text]) => `<option value="${name}">${text}</option>`)
      .join("")}
  </select>
  <button type="button" data-action="add">Ajouter</button>
  <button type="button" data-action="remove">Retirer</button></span>`;

export const NO_HOUSE =
  "<b>Aucune vente&nbsp;: rien à résumer.</b> Touchez le graphique ou appuyez sur «&nbsp;Ajouter&nbsp;» pour placer une maison.";

/** Where « Ajouter » puts its nth house, as shares of the axes: spread out, never twice the same. @param {number} n */
const newPlace = (n) => [0.618, 0.755].map((turn) => 0.2 + 0.6 * ((0.5 + n * turn) % 1));

/**
 * Every house has a pad that starts a drag. One handle, on the selected house, carries it out.
 * @param {import("../../../plot/plot.js").Plot} plot
 * @param {import("../../applet.js").Stage<Params, Backdrop, any>} stage
 * @returns {import("../../../plot/plot.js").Layer}
 */
export function houseHandles(plot, { root, backdrop, params, update, field }) {
  const current = () => Math.min(params().selected, params().houses.length - 1);
  /** @param {number[]} house */
  const move = (house) =>
    update({ houses: params().houses.map((other, i) => (i === current() ? house : other)) });
  /** @type {(x: number, y: number) => number[]} */
  const rounded = (x, y) => [Math.round(x), 100 * Math.round(y / 100)];
  /** @param {number[]} house */
  function add(house) {
    const { houses } = params();
    if (houses.length < backdrop.most)
      update({ houses: [...houses, house], selected: houses.length });
  }
  function remove() {
    const houses = params().houses.filter((_, i) => i !== current());
    update({ houses, selected: Math.max(0, Math.min(current(), houses.length - 1)) });
    if (houses.length === 0) adder.focus();
  }

  const pads = plot.area.appendChild(create("div", ""));
  const handle = new Handle(plot, {
    label: "Maison choisie",
    look: "ring",
    axis: "xy",
    grab:
      () =>
      ({ x, y }) =>
        move(rounded(x, y)),
    drop: () => update({}),
  });
  handle.element.classList.add("house");
  handle.element.setAttribute("aria-description", "Entrée : maison suivante. Suppr : la retirer.");
  handle.element.addEventListener("keydown", ({ key, shiftKey }) => {
    if (plot.held) return;
    const count = params().houses.length;
    if (key === "Enter") update({ selected: (current() + (shiftKey ? count - 1 : 1)) % count });
    if (key === "Delete" || key === "Backspace") remove();
  });
  // Pads overlap in a crowd, so the nearest house is the one that was meant.
  pads.addEventListener("pointerdown", (event) => {
    if (plot.held) return;
    const [{ houses }, pointer] = [params(), plot.pixel(event)];
    const distances = houses.map(([x, y]) =>
      Math.hypot(plot.x(x) - pointer.x, plot.y(y) - pointer.y),
    );
    const selected = distances.indexOf(Math.min(...distances));
    update({ selected });
    handle.begin(event, { x: houses[selected][0], y: houses[selected][1] });
  });
  pads.addEventListener("mousedown", (event) => {
    event.preventDefault();
    handle.element.focus({ preventScroll: true });
  });
  find(plot.area, "canvas").addEventListener("click", (event) => {
    const pointer = plot.pixel(event);
    const [x, y] = [plot.x.invert(pointer.x), plot.y.invert(pointer.y)];
    if (x >= 0 && y >= 0 && x <= plot.x.domain()[1] && y <= plot.y.domain()[1]) add(rounded(x, y));
  });

  const adder = onClick(root, "add", () => {
    const [x, y] = newPlace(params().houses.length);
    add(rounded(x * plot.x.domain()[1], y * plot.y.domain()[1]));
  });
  const remover = onClick(root, "remove", remove);
  /** @type {HTMLSelectElement} */
  const menu = find(root, "select");
  menu.addEventListener("change", () => {
    const houses = backdrop.menu[/** @type {keyof typeof MENU} */ (menu.value)];
    update({ houses, selected: Math.max(0, houses.length - 1) });
  });
  const listed = new Map(Object.entries(backdrop.menu).map(([name, all]) => [String(all), name]));

  field({
    name: "maison",
    label: "Maison n°",
    range: () => [1, params().houses.length],
    whole: true,
    value: ({ houses }) => (houses.length ? current() + 1 : undefined),
    onChange: (rank) => update({ selected: rank - 1 }),
  });
  for (const [i, [name, label]] of [
    ["superficie", "Sa superficie (m²)"],
    ["prix", "Son prix ($)"],
  ].entries()) {
    field({
      name,
      label,
      range: backdrop.ranges[i],
      value: ({ houses }) => houses[current()]?.[i],
      onChange: (value) => move(params().houses[current()].with(i, value)),
    });
  }

  return () => {
    const { houses } = params();
    while (pads.children.length > houses.length) pads.lastChild?.remove();
    for (const [i, [x, y]] of houses.entries()) {
      const pad = pads.children[i] ?? pads.appendChild(create("div", "plot-pad"));
      /** @type {HTMLElement} */ (pad).style.transform = placed(plot, x, y);
    }
    menu.value = listed.get(String(houses)) ?? "";
    adder.setAttribute("aria-disabled", String(houses.length >= backdrop.most));
    remover.setAttribute("aria-disabled", String(houses.length === 0));
    if (houses.length === 0) return handle.hidden(plot);
    const [x, y] = houses[current()];
    const text = `n° ${current() + 1} sur ${houses.length}, ${formatExact(x)} m², ${formatExact(y)} $`;
    handle.at(x, y, text)(plot);
  };
}
