/** A small network learns a curve. Its scene is lecon/scenes/reseau.py. */
import { find } from "../../dom.js";
import { formatRough } from "../../numbers.js";
import { curve, points } from "../../plot/layers.js";
import { Plot } from "../../plot/plot.js";
import { caption, readout, showNumbers } from "../controls.js";
import { player } from "../player.js";
import { HOUSES, LINE } from "./shared/look.js";

/** @typedef {{curve: string, step: number, playing?: boolean}} Params */
/** @typedef {{x: number[], fineX: number[], curves: Record<string, number[]>, domains: number[][], parameters: number, steps: number}} Backdrop */
/** @typedef {{phase: keyof typeof CAPTIONS, y: number[], error: number}} Frame */

const MARKUP = `
  <p class="applet-question">La même descente peut-elle apprendre une courbe&#8239;?</p>
  <div class="pictures single"><div class="scatter"></div></div>
  <div class="desk">
    <div class="caption"></div>
    <div class="actions">
      <button type="button" class="primary" data-action="play"></button>
      <select aria-label="Courbe à apprendre">
        <option value="wave">Une vague</option>
        <option value="bump">Une bosse</option>
        <option value="stair">Une marche</option>
      </select>
    </div>
    <dl class="readouts">
      ${readout("Paramètres", "parametres")}${readout("Pas", "pas")}${readout("Erreur", "erreur")}
    </dl>
  </div>`;

const CAPTIONS = {
  start:
    "<b>Les paramètres sont tirés au hasard&nbsp;:</b> la courbe du réseau ne ressemble à rien.",
  moving:
    "<b>Chaque pas modifie tous les paramètres à la fois,</b> chacun selon sa part du gradient.",
  over: "<b>Le réseau suit les points.</b> Personne ne lui a dit quelle forme chercher.",
};

/** @type {import("../applet.js").View<Params, Backdrop, Frame>} */
export const view = (stage) => {
  const { root, backdrop, update } = stage;
  root.innerHTML = MARKUP;
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const [x, y] = ["x", "y"].map((title, i) => ({ title, domain: backdrop.domains[i] }));
  const plot = new Plot(find(root, ".scatter"), { x, y });
  const menu = /** @type {HTMLSelectElement} */ (find(root, "select"));
  menu.addEventListener("change", () => update({ curve: menu.value, step: 0, playing: false }));
  player(stage, "Lancer", () => false);

  return ({ curve: name, step }, frame) => {
    menu.value = name;
    plot.draw(
      [
        points(backdrop.x, backdrop.curves[name], HOUSES),
        ...(frame ? [curve(backdrop.fineX, frame.y, LINE)] : []),
      ],
      `${menu.selectedOptions[0].text} de points, et la courbe du réseau après ${step} pas.`,
    );
    tell(frame?.phase);
    showNumbers(root, { parametres: backdrop.parameters, pas: step });
    showNumbers(root, { erreur: frame?.error }, formatRough);
  };
};
