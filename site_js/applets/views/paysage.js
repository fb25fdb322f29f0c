/** One line, as a line, on the map and on the relief. Its scene is lecon/scenes/paysage.py. */
import { scaleLinear } from "d3-scale";
import { find } from "../../dom.js";
import { clamp, formatWhole } from "../../numbers.js";
import { Handle } from "../../plot/handle.js";
import { curve, frozen, landmark, line, points, verticals } from "../../plot/layers.js";
import { Plot } from "../../plot/plot.js";
import { Camera, ground, levels, surface } from "../../plot/relief.js";
import { caption, readout, showNumbers } from "../controls.js";
import { inDollars, lineFields, lineHandles } from "./shared/line-handles.js";
import * as look from "./shared/look.js";

/** @typedef {{x: number[], y: number[], line: number[], angle: number}} Params */
/** @typedef {import("./shared/look.js").Landscape & {relief: {mesh: number[][], levels: number[], bottom: number}}} Backdrop */
/** @typedef {{error: number, altitude: number, predictions: number[], place: keyof typeof CAPTIONS}} Frame */

const MARKUP = `
  <p class="applet-question">Où se trouve votre droite sur la carte&#8239;?</p>
  <div class="pictures relief-grid">
    <div class="scatter"></div><div class="map"></div><div class="relief"></div>
  </div>
  <div class="desk">
    <label class="turn">Tourner le relief <input type="range" min="-180" max="180" step="5"></label>
    <div class="caption"></div>
    <dl class="readouts">
      ${readout(`m (${look.PER_HUNDRED})`, "m")}
      ${readout("b ($)", "b")}
      ${readout("Altitude (l’erreur)", "erreur", "$²")}
    </dl>
  </div>`;

const CAPTIONS = {
  high: "<b>Ce point est une droite qui passe trop haut.</b> Ses écarts sont grands&nbsp;: vous êtes sur un versant. Faites glisser le point, ou la droite.",
  low: "<b>Ce point est une droite qui passe trop bas.</b> Ses écarts sont grands&nbsp;: vous êtes sur un versant. Faites glisser le point, ou la droite.",
  flat: "<b>Vous êtes dans le creux de la vallée.</b> La droite traverse le nuage de points, mais sa pente est trop faible. Suivez le creux vers le fond.",
  steep:
    "<b>Vous êtes dans le creux de la vallée.</b> La droite traverse le nuage de points, mais sa pente est trop forte. Suivez le creux vers le fond.",
  close:
    "<b>Le fond est tout près.</b> Ici, le sol est presque plat&nbsp;: l’erreur change à peine.",
  bottom:
    "<b>Vous êtes au fond, ou presque&nbsp;: voici la meilleure droite.</b> D’ici, l’erreur remonte dans toutes les directions.",
};

/** @type {import("../applet.js").View<Params, Backdrop, Frame>} */
export const view = ({ root, backdrop, params, update, field }) => {
  root.innerHTML = MARKUP;
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const ranges = [backdrop.m, backdrop.b].map((range) => range.map(Math.trunc));
  /** The line stays on the map, whichever picture moves it. @param {number[]} line */
  const onChange = (line) =>
    update({ line: line.map((value, i) => clamp(Math.round(value), ranges[i][0], ranges[i][1])) });
  const labels = [`Pente m (${look.PER_HUNDRED})`, "Ordonnée à l’origine b ($)"];
  lineFields(field, { line: () => params().line, onChange, labels, ranges });

  const scatter = look.housePlot(find(root, ".scatter"), backdrop, {
    title: "Une droite…",
    hundreds: true,
  });
  const knobs = lineHandles(scatter, {
    onChange,
    ends: [0.1, 0.7],
    speak: inDollars(backdrop.areaUnit),
  });

  const map = look.mapPlot(find(root, ".map"), backdrop, "… est un point…", false);
  const terrain = frozen([look.terrain(backdrop), look.bottom(backdrop)]);
  const pin = new Handle(map, {
    label: "Votre droite sur la carte",
    look: "ring",
    axis: "xy",
    grab: () => (to) => onChange([to.x, to.y]),
  });
  find(map.area, "canvas").addEventListener("click", (event) => {
    const { x, y } = map.pixel(event);
    onChange([map.x.invert(x), map.y.invert(y)]);
  });

  const unit = { title: "", domain: [-1, 1] };
  const relief = new Plot(find(root, ".relief"), {
    title: "… et son erreur, une altitude.",
    x: unit,
    y: unit,
    bare: true,
  });
  const [u, v] = [backdrop.m, backdrop.b].map((domain) => scaleLinear(domain, [-1, 1]));
  const rings = backdrop.contours.map(([ms, bs]) => ms.map((m, i) => [u(m), v(bs[i])]));
  /** @param {number} angle */
  function viewFrom(angle) {
    const camera = new Camera(angle);
    const { mesh, levels: altitudes, bottom } = backdrop.relief;
    const lowest = camera.project(u(backdrop.best.m), v(backdrop.best.b), bottom);
    const land = frozen([
      ground(camera, ["m", "b"]),
      surface(camera, mesh),
      levels(camera, rings, altitudes),
      landmark(...lowest, "fond", { colour: "best" }),
    ]);
    return { angle, camera, land };
  }
  let view = viewFrom(params().angle);
  const foot = new Handle(relief, {
    label: "Votre droite sous le relief",
    look: "ring",
    axis: "xy",
    grab: () => (to) => {
      const place = view.camera.ground(to.x, to.y);
      onChange([u.invert(place[0]), v.invert(place[1])]);
    },
  });
  /** @param {number} angle */
  const turn = (angle) => update({ angle });
  turnable(find(relief.area, "canvas"), () => params().angle, turn);
  /** @type {HTMLInputElement} */
  const slider = find(root, "[type=range]");
  slider.addEventListener("input", () => turn(slider.valueAsNumber));
  const label = "Angle de vue (degrés)";
  field({ name: "angle", label, range: [-180, 180], value: ({ angle }) => angle, onChange: turn });

  return ({ x, y, line: [m, b], angle }, frame) => {
    const where = look.spoken([m, b]);
    const error = frame ? ` Erreur : ${formatWhole(frame.error)} $².` : "";
    scatter.draw(
      [
        ...(frame
          ? [verticals(x, y, frame.predictions, { ...look.GAPS, width: 1, opacity: 0.7 })]
          : []),
        points(x, y, look.SMALL_HOUSES),
        line(m, b, look.LINE),
        knobs([m, b]),
      ],
      `Les maisons, la droite de paramètres ${where}, et ses écarts.`,
    );
    const guide = { colour: "line", width: 1, dash: [2, 3] };
    map.draw(
      [
        terrain,
        curve([m, m, backdrop.m[0]], [backdrop.b[0], b, b], guide),
        points([m], [b], { colour: "line", width: 5 }),
        pin.at(m, b, where),
      ],
      `La carte de l’erreur : des ovales allongés autour du fond. Votre point est en ${where}.`,
    );
    if (view.angle !== angle) view = viewFrom(angle);
    const [px, py] = view.camera.project(u(m), v(b), 0);
    const [, top] = view.camera.project(u(m), v(b), frame?.altitude ?? 0);
    relief.draw(
      [
        view.land,
        curve([px, px], [py, top], { colour: "gap", width: 2.5 }),
        points([px], [top], { colour: "line", width: 6.5 }),
        foot.at(px, py, where),
      ],
      `Le relief de l’erreur, une vallée, et votre point en ${where}.${error}`,
    );
    slider.valueAsNumber = angle;
    slider.setAttribute("aria-valuetext", `${formatWhole(angle)} degrés`);
    tell(frame?.place);
    showNumbers(root, { m, b, erreur: frame?.error });
  };
};

/**
 * A sideways drag turns the view. An upright one still scrolls the page.
 * @param {HTMLElement} element
 * @param {() => number} angle
 * @param {(angle: number) => void} turn
 */
function turnable(element, angle, turn) {
  let offset = 0;
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    offset = angle() - event.clientX / 2;
  });
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const degrees = Math.round(offset + event.clientX / 2);
    turn(degrees - 360 * Math.round(degrees / 360));
  });
}
