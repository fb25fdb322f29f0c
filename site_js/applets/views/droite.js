/** Place a line by hand. Its scene is lecon/scenes/droite.py. */

import { find, onClick } from "../../dom.js";
import { formatExact } from "../../numbers.js";
import { Handle } from "../../plot/handle.js";
import { curve, line, points, verticals } from "../../plot/layers.js";
import { key } from "../../plot/legend.js";
import { caption, number, readout, say, showNumbers } from "../controls.js";
import { lineFields, lineHandles } from "./shared/line-handles.js";
import { bestLine, GAPS, HOUSES, housePlot, LINE, spoken } from "./shared/look.js";

/** @typedef {{x: number[], y: number[], m: number, b: number, area: number, guess: number[] | null}} Params */
/** @typedef {{m: number, b: number, typicalGap: number, guessedGap: number, score: number, verdict: "close" | "fair" | "far"}} Reveal */
/** @typedef {{error: number, typicalGap: number, price: number, predictions: number[], reveal: Reveal | null}} Frame */

const MARKUP = `
  <p class="applet-question">Quelle droite résume le mieux ces ventes&#8239;?</p>
  <div class="pictures single"><div class="scatter"></div></div>
  <div class="desk">
    <p class="legend"></p>
    <p class="equation">prix = <b class="droite">${number("m")}</b> × superficie
      <span class="sign"></span> <b class="droite">${number("b")}</b></p>
    <dl class="readouts">
      ${readout(`Prix prédit pour ${number("superficie")}&nbsp;m²`, "prix", "$")}
      ${readout("Écart typique", "ecart", "$")}
      ${readout("Erreur", "erreur", "$²")}
    </dl>
    <div class="caption"></div>
    <div class="actions">
      <button type="button" class="primary" data-action="commit">Valider ma droite</button>
    </div>
  </div>`;

/** @param {string} verdict */
const result = (verdict) =>
  `<b>Score&nbsp;: ${number("score")} sur 100.</b> ${verdict}
  La droite validée a un écart typique de ${number("ecart-valide")}&nbsp;$, contre
  ${number("meilleur-ecart")}&nbsp;$ pour <b class="meilleure">la meilleure</b>
  (m&nbsp;=&nbsp;${number("meilleur-m")}, b&nbsp;=&nbsp;${number("meilleur-b")}).`;
const CAPTIONS = {
  invitation:
    "Faites glisser les ronds pour incliner la droite, la poignée du milieu pour la déplacer, et le triangle pour choisir une superficie.",
  close: result("Vous avez l’œil&#8239;!"),
  fair: result("Vous n’étiez pas loin."),
  far: result("On peut faire bien mieux."),
};

/** @type {import("../applet.js").View<Params, {x: number[], y: number[]}, Frame>} */
export const view = ({ root, backdrop, params, update, field }) => {
  root.innerHTML = MARKUP;
  const plot = housePlot(find(root, ".scatter"), backdrop);
  const tell = caption(find(root, ".caption"), CAPTIONS);
  /** @param {number[]} line */
  const onChange = ([m, b]) => update({ m, b });
  const handles = lineHandles(plot, { onChange, bar: true, ends: [0.14, 0.92] });
  const cursor = new Handle(plot, {
    label: "Superficie de la maison à estimer",
    look: "cursor",
    axis: "x",
    grab: () => (to) => update({ area: Math.round(to.x) }),
  });
  lineFields(field, { line: () => [params().m, params().b], onChange });
  field({
    name: "area",
    label: "Superficie (m²)",
    range: backdrop.x.map(Math.trunc),
    value: ({ area }) => area,
    onChange: (area) => update({ area }),
  });
  onClick(root, "commit", () => update({ guess: [params().m, params().b] }));

  return ({ x, y, m, b, area }, frame) => {
    const reveal = frame?.reveal;
    const onLine = m * area + b;
    plot.draw(
      [
        ...(reveal ? [verticals(x, y, frame.predictions, GAPS)] : []),
        curve([area, area, 0], [0, onLine, onLine], { colour: "ink", width: 1.25, dash: [2, 3] }),
        points(x, y, HOUSES),
        ...(reveal ? bestLine(reveal) : []),
        line(m, b, LINE),
        handles([m, b]),
        cursor.at(area, 0, `${formatExact(area)} m²`),
      ],
      `Le prix de ${x.length} maisons selon leur superficie, et votre droite : ${spoken([m, b])}.`,
    );
    say(
      find(root, ".legend"),
      key("dot", "data", "maison") +
        key("solid", "line", "votre droite") +
        key("upright", "gap", "écart", !reveal) +
        key("dashed", "best", "la meilleure", !reveal),
    );
    tell(reveal?.verdict ?? "invitation");
    say(find(root, ".sign"), b < 0 ? "−" : "+");
    showNumbers(root, { m, superficie: area }, formatExact);
    showNumbers(root, { b }, (value) => formatExact(Math.abs(value)));
    showNumbers(root, {
      prix: frame?.price,
      ecart: frame?.typicalGap,
      erreur: frame?.error,
      score: reveal?.score,
      "ecart-valide": reveal?.guessedGap,
      "meilleur-ecart": reveal?.typicalGap,
      "meilleur-m": reveal?.m,
      "meilleur-b": reveal?.b,
    });
  };
};
