/** A figure that Python described (atelier/screen.py), drawn by the shared plot. */

import { create, find, reducedMotion } from "../dom.js";
import { formatRough } from "../numbers.js";
import { contours, curve, landmark, line, points } from "../plot/layers.js";
import { key } from "../plot/legend.js";
import { Plot } from "../plot/plot.js";
import { GHOSTS, path } from "../plot/runs.js";

/** @typedef {import("../plot/plot.js").Layer} Layer */
/** @typedef {{kind: keyof typeof KINDS, x: any[], y: any[], colour: string, name: string}} Trace */
/** @typedef {{title: string, x: import("../plot/plot.js").Axis, y: import("../plot/plot.js").Axis, sameScale: boolean, traces: Trace[]}} Figure */

const REPLAY_MS = 3500;
/** The reference is broad and pale, so that it still shows under a path that follows it. @param {string} colour */
const pale = (colour) => (colour === "best" ? { width: 9, opacity: 0.35 } : {});

/** @satisfies {Record<string, {name: string, layers: (trace: any, step: number) => Layer[]}>} */
const KINDS = {
  points: {
    name: "des points",
    layers: ({ x, y, colour }) => [
      points(x, y, { colour, width: x.length > 500 ? 1.5 : 3.5, opacity: 0.85 }),
    ],
  },
  courbe: {
    name: "une courbe",
    layers: ({ x, y, colour }) => [(x.length > 1 ? curve : points)(x, y, { colour })],
  },
  droites: {
    name: "une droite",
    layers({ x, y, colour }, step) {
      const last = Math.min(step, x.length - 1);
      const ghosts = colour === "best" ? [] : [...Array(Math.min(last, GHOSTS)).keys()];
      return [
        ...ghosts.map((i) => line(x[i], y[i], { colour, width: 1, opacity: 0.3 })),
        line(x[last], y[last], { colour, width: 2.5, ...pale(colour) }),
      ];
    },
  },
  trajet: {
    name: "un trajet",
    layers: ({ x, y, colour }, step) =>
      colour === "best"
        ? [curve(x.slice(0, step + 1), y.slice(0, step + 1), { colour, ...pale(colour) })]
        : path({ m: x, b: y }, step, { colour }),
  },
  niveaux: {
    name: "des courbes de niveau",
    layers: ({ x, y, colour }) => [
      contours(
        x.map((/** @type {number[]} */ ring, /** @type {number} */ i) => [ring, y[i]]),
        { colour, width: 1, opacity: 0.3 },
      ),
    ],
  },
  repere: {
    name: "un repère",
    layers: ({ x, y, colour, name }) => [landmark(x[0], y[0], name, { colour })],
  },
};

/**
 * @param {Figure} figure
 * @param {boolean} replay Whether a descent unfolds before the reader's eyes.
 */
export function figureElement({ traces, ...axes }, replay) {
  const element = create("span", "figure");
  const plot = new Plot(element.appendChild(create("div", "")), axes);
  const legend = element.appendChild(create("span", "legend"));
  for (const { kind, colour, name } of traces) {
    if (!name || kind === "repere") continue;
    legend.insertAdjacentHTML("beforeend", key(kind === "points" ? "dot" : "solid", colour, ""));
    find(legend, ".key:last-child span").textContent = name;
  }
  const parts = traces.map(({ kind, name }) => KINDS[kind].name + (name && ` (${name})`));
  const [across, up] = [axes.x, axes.y].map(({ domain }) => domain.map(formatRough).join(" à "));
  const description = `${axes.title || "Graphique"} : ${parts.join(", ")}. Axe horizontal de ${across}, vertical de ${up}.`;

  const moving = traces.filter(({ kind }) => kind === "trajet" || kind === "droites");
  const steps = Math.max(1, ...moving.map(({ x }) => x.length));
  const start = replay && !reducedMotion.matches && steps > 1 ? performance.now() : -REPLAY_MS;
  function paint() {
    const share = Math.min(1, (performance.now() - start) / REPLAY_MS);
    // The first steps take most of the time, as they cover most of the way.
    const step = Math.round(steps ** share) - 1;
    plot.draw(
      traces.flatMap((trace) => KINDS[trace.kind].layers(trace, step)),
      description,
    );
    if (share < 1 && element.isConnected) requestAnimationFrame(paint);
  }
  requestAnimationFrame(paint);
  return { element, dispose: () => plot.dispose() };
}
