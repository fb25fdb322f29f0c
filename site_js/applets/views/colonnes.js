/** More columns, more parameters. Its scene is lecon/scenes/colonnes.py. */

import { find } from "../../dom.js";
import { formatWhole } from "../../numbers.js";
import { points } from "../../plot/layers.js";
import { key } from "../../plot/legend.js";
import { Plot } from "../../plot/plot.js";
import { caption, number, readout, showNumbers } from "../controls.js";
import { bestLine } from "./shared/look.js";

/** @typedef {{prices: number[], axis: number[], reference: number}} Backdrop */
/** @typedef {{parameters: number, seen: number, heldOut: number, predictions: number[]}} Frame */

const COLUMNS = {
  superficie: "Superficie",
  construction: "Année de construction",
  sous_sol: "Superficie du sous-sol",
  garage: "Places de garage",
  foyers: "Foyers",
  chambres: "Chambres",
  mois: "Mois de la vente",
};

const MARKUP = `
  <p class="applet-question">Quelles colonnes aident à prédire le prix&#8239;?</p>
  <div class="pictures single"><div class="scatter"></div></div>
  <div class="desk">
    <p class="legend">${key("dot", "data", "maison réservée")}${key("dashed", "best", "prédiction exacte")}</p>
    <div class="ticks" role="group" aria-label="Colonnes utilisées">
      ${Object.entries(COLUMNS)
        .map(([name, text]) => `<label><input type="checkbox" value="${name}">${text}</label>`)
        .join("")}
    </div>
    <div class="caption"></div>
    <dl class="readouts">
      ${readout("Paramètres", "parametres")}
      ${readout("Écart typique (entraînement)", "ecart-vues", "$")}
      ${readout("Écart typique (réservées)", "ecart", "$")}
    </dl>
  </div>`;

const CAPTIONS = {
  none: "<b>Sans aucune colonne, il ne reste que b&nbsp;:</b> le modèle répond toujours la moyenne.",
  area: "<b>Ce modèle est une droite, comme dans la leçon.</b> Cochez d’autres colonnes, et regardez les maisons se rapprocher de la diagonale.",
  other: `<b>L’écart typique est de ${number("ecart")}&nbsp;$</b> sur les maisons réservées, contre
    ${number("reference")}&nbsp;$ avec la superficie seule.`,
};

/** @type {import("../applet.js").View<{ticked: string[]}, Backdrop, Frame>} */
export const view = ({ root, backdrop, update }) => {
  root.innerHTML = MARKUP;
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const axis = { domain: backdrop.axis, unit: 1000 };
  const plot = new Plot(find(root, ".scatter"), {
    x: { ...axis, title: "Prix prédit (milliers de $)" },
    y: { ...axis, title: "Prix réel (milliers de $)" },
  });
  const boxes = [...root.querySelectorAll("input")];
  find(root, ".ticks").addEventListener("change", () =>
    update({ ticked: boxes.filter((box) => box.checked).map((box) => box.value) }),
  );

  return ({ ticked }, frame) => {
    const style = { colour: "data", width: 2.5, opacity: 0.6 };
    plot.draw(
      [
        ...bestLine({ m: 1, b: 0 }),
        ...(frame ? [points(frame.predictions, backdrop.prices, style)] : []),
      ],
      `Le prix réel des maisons réservées, selon leur prix prédit.${frame ? ` Écart typique : ${formatWhole(frame.heldOut)} $.` : ""}`,
    );
    for (const box of boxes) box.checked = ticked.includes(box.value);
    tell(ticked.length === 0 ? "none" : String(ticked) === "superficie" ? "area" : "other");
    showNumbers(root, {
      parametres: frame?.parameters,
      "ecart-vues": frame?.seen,
      ecart: frame?.heldOut,
      reference: backdrop.reference,
    });
  };
};
