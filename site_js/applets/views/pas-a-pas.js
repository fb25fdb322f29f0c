/** A descent in fog, one step at a time. Its scene is lecon/scenes/pas_a_pas.py. */

import { find, onClick } from "../../dom.js";
import { clamp, formatExact } from "../../numbers.js";
import { Handle } from "../../plot/handle.js";
import { curve, frozen, line, points } from "../../plot/layers.js";
import { key } from "../../plot/legend.js";
import { arrow, fog, remark } from "../../plot/marks.js";
import { caption, number, readout, say, showNumbers } from "../controls.js";
import { player } from "../player.js";
import { lineFields } from "./shared/line-handles.js";
import * as look from "./shared/look.js";

/** @typedef {{x: number[], y: number[], rate: number, start: number[], step: number, fog: boolean, playing?: boolean}} Params */
/** @typedef {import("./shared/look.js").Landscape & {steps: number}} Backdrop */
/** @typedef {{m: number, b: number, error?: number}} Pair */
/** @typedef {Record<"here" | "gradient" | "move" | "after", Pair> & {step: number, m: number[], b: number[], phase: keyof typeof CAPTIONS}} Frame */

/** @type {(label: string, m: string, b: string, colour?: string) => string} */
const row = (label, m, b, colour = "") =>
  `<tr class="${colour}"><th scope="row">${label}</th><td>${number(m)}</td><td>${number(b)}</td></tr>`;

const MARKUP = `
  <p class="applet-question">Comment trouver le fond sans le voir&#8239;?</p>
  <div class="pictures map-and-line"><div class="map"></div><div class="scatter"></div></div>
  <div class="desk">
    <p class="legend">${key("arrow", "gradient", "sens du gradient")}${key("arrow", "line", "prochain pas")}</p>
    <div class="actions">
      <button type="button" class="primary" data-action="step">Un pas</button>
      <button type="button" data-action="back">Reculer</button>
      <button type="button" data-action="play"></button>
      <button type="button" data-action="fog"></button>
    </div>
    <div class="caption"></div>
    <table class="numbers" style="--first-column: 44%">
      <thead><tr><th scope="col">Après ${number("pas")}&nbsp;pas</th><th scope="col">m</th><th scope="col">b</th></tr></thead>
      ${row("Position", "m", "b")}
      ${row("Gradient", "dm", "db", "gradient")}
      ${row(`Pas = −${number("taux")} × gradient`, "pas-m", "pas-b", "droite")}
      ${row("Position + pas", "m-suivant", "b-suivant")}
    </table>
    <dl class="readouts">
      ${readout("Erreur ici ($²)", "erreur")}${readout("Au pas suivant ($²)", "erreur-suivante")}
    </dl>
  </div>`;

const CAPTIONS = {
  start:
    "<b>Choisissez un départ</b> en déplaçant le cercle, puis faites un pas. La machine ne connaît que le sol sous ses pieds.",
  long: "<b>Le sol est encore raide.</b> Le gradient est grand, donc le pas est long. Il dévale le versant, sans viser le fond.",
  short:
    "<b>Le sol est presque plat.</b> Le gradient est petit, donc les pas aussi&nbsp;: il en faudra beaucoup pour longer le creux.",
  arrived:
    "<b>Vous êtes au fond&nbsp;: c’est la meilleure droite.</b> Le gradient est devenu minuscule, et les pas ne changent presque plus rien.",
};
/** The start keeps this share of the map from each edge, to leave room for the gradient's arrow. */
const BORDER = 0.1;

/** @type {import("../applet.js").View<Params, Backdrop, Frame>} */
export const view = (stage) => {
  const { root, backdrop, params, update, field } = stage;
  root.innerHTML = MARKUP;
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const map = look.mapPlot(find(root, ".map"), backdrop, "La carte de l’erreur");
  const scatter = look.housePlot(find(root, ".scatter"), backdrop, {
    title: "La droite",
    hundreds: true,
  });
  const terrain = frozen([look.terrain(backdrop)]);

  const ranges = [backdrop.m, backdrop.b].map(([low, high]) =>
    [low + BORDER * (high - low), high - BORDER * (high - low)].map(
      (end) => 1000 * Math.round(end / 1000),
    ),
  );
  /** @param {number[]} start */
  const restart = (start) => update({ start, step: 0, playing: false });
  const labels = [`m au départ (${look.PER_HUNDRED})`, "b au départ ($)"];
  lineFields(field, { line: () => params().start, onChange: restart, labels, ranges });
  const pin = new Handle(map, {
    label: "Point de départ",
    look: "ring",
    axis: "xy",
    grab: () => (to) =>
      restart(
        [to.x, to.y].map((value, i) =>
          clamp(1000 * Math.round(value / 1000), ranges[i][0], ranges[i][1]),
        ),
      ),
  });
  const goTo = player(stage, "Lancer", ({ phase }) => phase === "arrived");
  const forward = onClick(root, "step", () => goTo(Math.min(params().step + 1, backdrop.steps)));
  const back = onClick(root, "back", () => goTo(Math.max(params().step - 1, 0)));
  const lift = onClick(root, "fog", () => update({ fog: !params().fog }));

  return ({ x, y, rate, start, step, fog: foggy }, frame) => {
    const { m, b } = frame?.here ?? { m: start[0], b: start[1] };
    const walked = frame ? [frame.m, frame.b] : [[m], [b]];
    const where = `Après ${step} pas, ${look.spoken([m, b])}.`;
    map.draw(
      [
        terrain,
        foggy ? fog(m, b) : look.bottom(backdrop),
        curve(walked[0], walked[1], { colour: "line", width: 1, opacity: 0.6 }),
        points(walked[0], walked[1], { colour: "line", width: 2.5, opacity: 0.6 }),
        ...(frame ? arrows(frame, backdrop.m[1] - backdrop.m[0]) : []),
        points([m], [b], { colour: "line", width: 5 }),
        pin.at(start[0], start[1], look.spoken(start)),
      ],
      `La carte de l’erreur, ${foggy ? "cachée par le brouillard" : "dégagée"}, et le trajet. ${where}`,
    );
    scatter.draw(
      [
        points(x, y, look.SMALL_HOUSES),
        ...(foggy ? [] : look.bestLine(backdrop.best)),
        ...(frame
          ? [line(frame.after.m, frame.after.b, { colour: "line", width: 1.5, dash: [2, 3] })]
          : []),
        line(m, b, look.LINE),
      ],
      `Les maisons, la droite actuelle et, en pointillé, la suivante. ${where}`,
    );
    say(lift, foggy ? "Lever le brouillard" : "Remettre le brouillard");
    back.setAttribute("aria-disabled", String(step === 0));
    forward.setAttribute("aria-disabled", String(step === backdrop.steps));
    tell(frame?.phase);
    showNumbers(root, { taux: rate }, formatExact);
    showNumbers(root, {
      pas: frame?.step ?? step,
      m: frame?.here.m,
      b: frame?.here.b,
      dm: frame?.gradient.m,
      db: frame?.gradient.b,
      "pas-m": frame?.move.m,
      "pas-b": frame?.move.b,
      "m-suivant": frame?.after.m,
      "b-suivant": frame?.after.b,
      erreur: frame?.here.error,
      "erreur-suivante": frame?.after.error,
    });
  };
};

/**
 * The step, and the gradient drawn as long as it. Both are magnified once they are too short to see.
 * @param {Frame} frame
 * @param {number} side The map's.
 */
function arrows({ here: { m, b }, move }, side) {
  const times = [1, 3, 10, 30].find((n) => n * Math.hypot(move.m, move.b) > 0.09 * side) ?? 100;
  return [
    arrow([m, b, -times * move.m, -times * move.b], { ...look.LINE, colour: "gradient" }),
    arrow([m, b, times * move.m, times * move.b], look.LINE),
    ...(times > 1 ? [remark(`Flèches agrandies ${times} fois`)] : []),
  ];
}
