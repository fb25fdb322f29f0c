/** One descent in three units. Its scene is lecon/scenes/ravin.py. */

import { scaleSymlog } from "d3-scale";
import { find } from "../../dom.js";
import { formatExact } from "../../numbers.js";
import { frozen, landmark, line, points } from "../../plot/layers.js";
import { key } from "../../plot/legend.js";
import { Plot } from "../../plot/plot.js";
import { path, progress } from "../../plot/runs.js";
import { caption, number, say, showNumbers } from "../controls.js";
import { player } from "../player.js";
import * as look from "./shared/look.js";

/** @typedef {{x: number[], y: number[], step: number, playing?: boolean}} Params */
/** @typedef {import("./shared/look.js").Landscape & {path: {m: number[], b: number[]}, typicalGap: number[], rate: number}} UnitMap */
/** @typedef {Record<"x" | "y" | "gap", number[]> & {best: import("./shared/look.js").Fit, maps: UnitMap[], steps: number}} Backdrop */
/** @typedef {{lines: {m: number, b: number, status: keyof typeof STATUS}[]}} Frame */

const UNITS = /** @type {const} */ ([
  { name: "m2", title: "En m²", per: "m²", shape: "un ravin", style: look.OTHERS[0] },
  {
    name: "centaines",
    title: "En centaines",
    per: "100\u00a0m²",
    shape: "une vallée",
    style: look.OTHERS[1],
  },
  {
    name: "reduite",
    title: "Standardisée",
    per: "unité",
    shape: "un bol rond",
    style: { colour: "line", mark: "solid" },
  },
]);
const STATUS = { start: "au départ", moving: "en route", stuck: "enlisée", arrived: "arrivée" };

/** @type {(label: string, cell: (unit: (typeof UNITS)[number]) => string) => string} */
const row = (label, cell) =>
  `<tr><th scope="row">${label}</th>${UNITS.map((unit) => `<td>${cell(unit)}</td>`).join("")}</tr>`;

const MARKUP = `
  <p class="applet-question">L’unité de la superficie change-t-elle la descente&#8239;?</p>
  <div class="pictures three-units">
    ${UNITS.map(({ name }) => `<div class="map ${name}"></div>`).join("")}
    <div class="scatter"></div><div class="errors"></div>
  </div>
  <div class="desk">
    <p class="legend">${UNITS.map(({ style, title }) => key(style.mark, style.colour, title.toLowerCase())).join("")}${key("dashed", "best", "la meilleure")}</p>
    <div class="actions">
      <button type="button" class="primary" data-action="play"></button>
      <label class="turn"><span class="count">${number("pas")}&nbsp;pas</span>
        <input type="range" min="0" max="1" step="any" aria-label="Nombre de pas"></label>
    </div>
    <div class="caption"></div>
    <table class="numbers" style="--first-column: 20%">
      <thead><tr><td></td>${UNITS.map(({ title }) => `<th scope="col">${title}</th>`).join("")}</tr></thead>
      ${row("Taux α", ({ name }) => number(`taux-${name}`))}
      ${row("m ($/m²)", ({ name }) => number(`m-${name}`))}
      ${row("b ($)", ({ name }) => number(`b-${name}`))}
      ${row("Descente", ({ name }) => `<span data-status="${name}"></span>`)}
    </table>
  </div>`;

const CAPTIONS = {
  start: `<b>Les trois descentes partent de la même droite,</b> chacune avec un taux qui convient à son unité. Elles cherchent
    m&nbsp;=&nbsp;${number("meilleur-m")} et b&nbsp;=&nbsp;${number("meilleur-b")}.`,
  moving:
    "<b>Dans le bol rond, un seul pas a suffi.</b> Les deux autres descentes rebondissent entre leurs versants.",
  stuck:
    "<b>En m², l’erreur ne baisse presque plus.</b> On croirait la descente finie. Pourtant, b a à peine bougé&nbsp;: le fond est encore loin.",
};

/** @type {import("../applet.js").View<Params, Backdrop, Frame>} */
export const view = (stage) => {
  const { root, backdrop, params } = stage;
  root.innerHTML = MARKUP;
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const maps = UNITS.map((unit, i) => {
    const run = backdrop.maps[i];
    const plot = new Plot(find(root, `.map.${unit.name}`), {
      title: unit.title,
      x: { title: `m (k$/${unit.per})`, domain: run.m, unit: 1000 },
      y: { title: "b (k$)", domain: run.b, unit: 1000 },
      sameScale: true,
    });
    return { ...unit, run, plot, terrain: frozen([look.terrain(run)]) };
  });
  const scatter = look.housePlot(find(root, ".scatter"), backdrop, { title: "Les trois droites" });
  const errors = look.gapPlot(find(root, ".errors"), backdrop);

  const goTo = player(stage, "Lancer", () => false);
  const along = scaleSymlog([0, backdrop.steps], [0, 1]);
  /** @type {HTMLInputElement} */
  const slider = find(root, "[type=range]");
  slider.addEventListener("input", () => goTo(Math.round(along.invert(slider.valueAsNumber))));
  slider.addEventListener("keydown", (event) => {
    const by = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    goTo(Math.min(Math.max(params().step + by, 0), backdrop.steps));
  });

  return ({ x, y, step }, frame) => {
    const stories = maps.map(({ name, title, shape, style, run, plot, terrain }, i) => {
      const now = frame?.lines[i];
      const status = now ? STATUS[now.status] : "…";
      const story = `${title}, après ${step} pas, la descente est ${status}.`;
      plot.draw(
        [
          terrain,
          landmark(run.path.m[0], run.path.b[0], "", { colour: "ink", width: 1 }),
          ...path(run.path, step, { colour: style.colour }),
          look.bottom(run),
        ],
        `La carte de l’erreur est ${shape}. ${story}`,
      );
      say(find(root, `[data-status=${name}]`), status);
      showNumbers(root, { [`taux-${name}`]: run.rate }, formatExact);
      showNumbers(root, { [`m-${name}`]: now?.m, [`b-${name}`]: now?.b });
      return story;
    });
    scatter.draw(
      [
        points(x, y, look.SMALL_HOUSES),
        ...look.bestLine(backdrop.best),
        ...(frame?.lines ?? []).map(({ m, b }, i) => line(m, b, UNITS[i].style)),
      ],
      `Les maisons et les trois droites. ${stories.join(" ")}`,
    );
    errors.draw(
      [
        ...look.bestLine({ m: 0, b: backdrop.best.typicalGap }),
        ...maps.flatMap(({ run, style }) => progress(run, step, style)),
      ],
      `L’écart typique en fonction du nombre de pas. ${stories.join(" ")}`,
    );
    slider.valueAsNumber = along(step);
    slider.setAttribute("aria-valuetext", `${step} pas`);
    const status = frame?.lines[0].status;
    tell(status === "arrived" ? undefined : status);
    showNumbers(root, { pas: step, "meilleur-m": backdrop.best.m, "meilleur-b": backdrop.best.b });
  };
};
