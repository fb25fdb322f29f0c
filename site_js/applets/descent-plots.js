/** A descent seen three ways at once: its path, its line and its error. */
import { scaleSymlog } from "d3-scale";
import { create } from "../dom.js";
import { contours, curve, landmark, line, points, trail } from "../plot/layers.js";
import { Plot } from "../plot/plot.js";
import { bestLine, HOUSES, PRICE_TITLE } from "./houses.js";

/** @typedef {{m: number[], b: number[], typicalGap: number[]}} Run */
/**
 * @typedef {Record<"x" | "y" | "m" | "b" | "gap", number[]> & {
 *   contours: [number[], number[]][], best: {m: number, b: number, typicalGap: number}, steps: number
 * }} Backdrop
 */

/** How the runs kept for comparison differ, besides their colour. */
export const KEPT_MARKS = /** @type {const} */ (["dashed", "dotted"]);
const DASHES = { dashed: [6, 3], dotted: [2, 2] };
/** How many of the first lines stay visible, faintly, behind the latest. */
const GHOSTS = 12;
const REPLAY_MS = 9000;

/**
 * @param {HTMLElement} host
 * @param {Backdrop} backdrop
 * @param {(step: number | null) => void} onStep Follows a replay; null once it is over.
 */
export function descentPlots(host, backdrop, onStep) {
  const { best, steps } = backdrop;
  /** @type {(name: string, title: string) => HTMLElement} */
  const panel = (name, title) => {
    const element = host.appendChild(create("div", name));
    element.append(create("div", "panel-title", title));
    return element;
  };
  const map = new Plot(panel("map", "Le trajet sur la carte de l’erreur"), {
    x: { title: "m (milliers de $ par 100\u00a0m²)", domain: backdrop.m, unit: 1000 },
    y: { title: "b (milliers de $)", domain: backdrop.b, unit: 1000 },
    sameScale: true,
  });
  const scatter = new Plot(panel("lines", "La droite"), {
    x: { title: "Superficie (×\u00a0100\u00a0m²)", domain: backdrop.x },
    y: { title: PRICE_TITLE, domain: backdrop.y, unit: 1000 },
  });
  const errors = new Plot(panel("errors", "L’écart typique"), {
    x: { title: "Nombre de pas", domain: [0, steps], ticks: [0, 3, 10, 50, steps] },
    y: { title: "Milliers de $", domain: backdrop.gap, unit: 1000 },
  });
  const allSteps = Array.from({ length: steps + 1 }, (_, step) => step);
  // A replay lingers on the first steps, as the error's axis does.
  const timeOfStep = scaleSymlog([0, steps], [0, REPLAY_MS]).constant(3);

  /** @type {{x: number[], y: number[], run: Run | undefined, kept: Run[], story: string}} */
  let shown = { x: [], y: [], run: undefined, kept: [], story: "" };
  let animation = 0;
  let lastStep = steps;

  function paint() {
    const { x, y, run, kept, story } = shown;
    const runs = [
      ...kept.map((other, i) => ({
        ...other,
        style: { colour: `kept-${i}`, dash: DASHES[KEPT_MARKS[i]] },
      })),
      ...(run ? [{ ...run, style: { colour: "line" } }] : []),
    ].map(({ m, b, typicalGap, style }) => {
      const [ms, bs, gaps] = [m, b, typicalGap].map((values) => values.slice(0, lastStep + 1));
      return { ms, bs, gaps, style, last: ms.length - 1 };
    });
    const ghosts = run ? run.m.slice(0, Math.min(lastStep, GHOSTS)) : [];
    map.draw(
      [
        contours(backdrop.contours, { colour: "data", width: 1, opacity: 0.3 }),
        ...runs.flatMap(({ ms, bs, style, last }) => [
          trail(ms, bs, { ...style, width: 1.5 }),
          ...(animation ? [curve(ms.slice(-2), bs.slice(-2), style)] : []),
          points(ms, bs, { ...style, width: 2.5 }),
          points([ms[last]], [bs[last]], { ...style, width: 5.5 }),
        ]),
        landmark(0, 0, "départ", { colour: "ink" }),
        landmark(best.m, best.b, "fond", { colour: "best" }),
      ],
      `Le trajet de la descente sur la carte de l’erreur, une longue vallée. ${story}`,
    );
    scatter.draw(
      [
        ...ghosts.map((m, i) =>
          line(m, run?.b[i] ?? 0, { colour: "line", width: 1, opacity: 0.3 }),
        ),
        points(x, y, { ...HOUSES, width: 3 }),
        ...bestLine(best),
        ...runs.map(({ ms, bs, style, last }) => line(ms[last], bs[last], style)),
      ],
      `Les maisons, les premières droites essayées et la dernière. ${story}`,
    );
    errors.draw(
      [
        ...bestLine({ m: 0, b: best.typicalGap }),
        ...runs.map(({ gaps, style }) => curve(allSteps.slice(0, gaps.length), gaps, style)),
      ],
      `L’écart typique en fonction du nombre de pas. ${story}`,
    );
  }

  function stop() {
    cancelAnimationFrame(animation);
    animation = 0;
    lastStep = steps;
    onStep(null);
  }

  function toggleReplay() {
    if (animation) {
      stop();
      paint();
      return;
    }
    const start = performance.now();
    const advance = () => {
      const step = Math.floor(timeOfStep.invert(performance.now() - start));
      animation = requestAnimationFrame(advance);
      if (step >= (shown.run?.m.length ?? 0)) toggleReplay();
      else if (step !== lastStep) {
        lastStep = step;
        onStep(step);
        paint();
      }
    };
    advance();
  }

  return {
    stop,
    toggleReplay,
    /** @type {(x: number[], y: number[], run: Run | undefined, kept: Run[], story: string) => void} */
    draw(x, y, run, kept, story) {
      shown = { x, y, run, kept, story };
      paint();
    },
  };
}
