/** A line pulled by springs. Its scene is lecon/scenes/ressorts.py. */

import { find, onClick, reducedMotion } from "../../dom.js";
import { line, points } from "../../plot/layers.js";
import { key } from "../../plot/legend.js";
import { arrow, springs, twist } from "../../plot/marks.js";
import { caption, from, number, readout, say, showNumbers } from "../controls.js";
import { lineFields, lineHandles } from "./shared/line-handles.js";
import { bestLine, GAPS, HOUSES, housePlot, LINE, spoken } from "./shared/look.js";
import { HOUSE_CONTROLS, houseHandles, NO_HOUSE } from "./shared/point-handles.js";

/** @typedef {{line: number[], speed: number[]}} Rod */
/** @typedef {import("./shared/point-handles.js").Params & Rod & {free: boolean, seconds: number}} Params */
/**
 * @typedef {import("./shared/point-handles.js").Frame & {
 *   springs: {ends: number[], pivot: number[], force: number, torque: number, twist: number, energy: number, resting: boolean} | null,
 *   next: Rod | null,
 * }} Frame
 */

const MARKUP = `
  <p class="applet-question">Où la droite s’arrêtera-t-elle&#8239;?</p>
  <div class="pictures single"><div class="scatter"></div></div>
  <div class="desk">
    <p class="legend">${key("upright", "gap", "ressort")}${key("arrow", "gradient", "force et couple")}</p>
    <div class="caption"></div>
    <div class="actions">
      <button type="button" class="primary" data-action="release"></button>
      ${HOUSE_CONTROLS}
    </div>
    <dl class="readouts">
      ${readout("Force", "force", "$")}
      ${readout("Couple", "couple", "$·m²")}
      ${readout("Énergie moyenne (l’erreur)", "erreur", "$²")}
    </dl>
  </div>`;

const NO_SLOPE =
  "<b>La droite est au repos, sur le prix moyen.</b> Avec une seule superficie, les ressorts ne peuvent pas la faire pivoter&nbsp;: toutes les pentes se valent.";
const CAPTIONS = {
  none: NO_HOUSE,
  held: "<b>Vous retenez la droite.</b> La force (flèche verticale) veut la déplacer, et le couple (flèches courbes), la faire pivoter. Lâchez-la&#8239;!",
  moving:
    "<b>Les ressorts tirent la droite.</b> Elle oscille, et le frottement la freine peu à peu.",
  scattered: `<b>La force et le couple sont nuls&nbsp;: c’est la meilleure droite</b>
    (m&nbsp;=&nbsp;${number("m")}, b&nbsp;=&nbsp;${number("b")}). Déplacez une maison, et la droite repart.`,
  aligned:
    "<b>Tous les ressorts sont détendus.</b> Les ventes sont alignées, la droite passe par chacune, et l’énergie est nulle.",
  one: NO_SLOPE,
  upright: NO_SLOPE,
};
/** With reduced motion, the whole swing takes one frame. */
const WHOLE_SWING_SECONDS = 10;
const PULL = { colour: "gradient", width: 3.5 };

/** @type {import("../applet.js").View<Params, import("./shared/point-handles.js").Backdrop, Frame>} */
export const view = (stage) => {
  const { root, params, update, field, onTick } = stage;
  root.innerHTML = MARKUP;
  const plot = housePlot(find(root, ".scatter"), { x: params().axes[0], y: params().axes[1] });
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const houses = houseHandles(plot, stage);
  /** Whether a pointer has caught the line while it was free. */
  let caught = false;
  /** @param {number[]} line */
  function hold(line) {
    caught = plot.held && (caught || params().free);
    update({ line, speed: [0, 0], free: false });
  }
  const handles = lineHandles(plot, {
    onChange: hold,
    drop: () => {
      if (caught) update({ free: true });
      caught = false;
    },
  });
  lineFields(field, { line: () => params().line, onChange: hold });
  const release = onClick(root, "release", () =>
    params().free ? hold(params().line) : update({ free: true }),
  );
  /** @type {Rod | null} */
  let applied = null;
  onTick((seconds, { next }) => {
    if (!next || next === applied || !params().free) return;
    applied = next;
    update({ ...next, seconds: reducedMotion.matches ? WHOLE_SWING_SECONDS : seconds });
  });

  return (params, frame) => {
    const [m, b] = params.line;
    const pull = frame?.springs;
    const settled = params.free && pull?.resting;
    if (frame) plot.setDomains(frame.axes);
    const state = settled ? "au repos" : params.free ? "en mouvement" : "retenue";
    plot.draw(
      [
        ...(pull ? [springs(frame.x, frame.y, pull.ends, { ...GAPS, width: 1 })] : []),
        ...(settled ? bestLine({ m, b }) : []),
        line(m, b, LINE),
        points(
          params.houses.map(([x]) => x),
          params.houses.map(([, y]) => y),
          HOUSES,
        ),
        ...(pull
          ? [
              arrow([...pull.pivot, 0, pull.force / 2], PULL),
              twist(pull.pivot[0], pull.pivot[1], pull.twist / 3, PULL),
            ]
          : []),
        houses,
        handles(params.line),
      ],
      `Les ventes (${params.houses.length}), reliées par des ressorts à une droite ${state} : ${spoken(params.line)}.`,
    );
    say(release, params.free ? "Retenir la droite" : "Lâcher la droite");
    if (!frame || pull === null || settled) tell(frame?.arrangement);
    else tell(params.free ? "moving" : "held");
    showNumbers(root, {
      m,
      b,
      force: from(pull, ({ force }) => force),
      couple: from(pull, ({ torque }) => torque),
      erreur: from(pull, ({ energy }) => energy),
    });
  };
};
