/** Each house's gap and its square. Its scene is lecon/scenes/ecarts.py. */

import { find, onClick } from "../../dom.js";
import { formatWhole } from "../../numbers.js";
import { line, points, verticals } from "../../plot/layers.js";
import { key } from "../../plot/legend.js";
import { squares } from "../../plot/marks.js";
import { caption, from, number, readout, say, showNumbers } from "../controls.js";
import { lineFields, lineHandles } from "./shared/line-handles.js";
import { bestLine, GAPS, HOUSES, housePlot, LINE, OTHERS, spoken } from "./shared/look.js";
import { HOUSE_CONTROLS, houseHandles, NO_HOUSE } from "./shared/point-handles.js";

/** @typedef {import("./shared/point-handles.js").Params & {line: number[] | null, squares: boolean}} Params */
/** @typedef {import("./shared/look.js").Fit & {predictions: number[]}} Fit */
/**
 * @typedef {import("./shared/point-handles.js").Frame & {
 *   fits: Record<"shown" | "best" | "mean", Fit> | null,
 *   house: {gap: number, share: number | null} | null,
 *   outlier: {share: number, m: number, b: number} | null,
 * }} Frame
 */

const MARKUP = `
  <p class="applet-question">Que pèse chaque maison dans l’erreur&#8239;?</p>
  <div class="pictures twins"><div class="scatter"></div><div class="mean"></div></div>
  <div class="desk">
    <p class="legend"></p>
    <div class="caption"></div>
    <div class="actions">
      <button type="button" class="primary" data-action="squares"></button>
      <button type="button" data-action="best">Meilleure droite</button>
      ${HOUSE_CONTROLS}
    </div>
    <table class="numbers">
      <thead><tr><td></td><th scope="col">La droite</th><th scope="col">Le prix moyen</th></tr></thead>
      <tr><th scope="row">Erreur ($²)</th><td>${number("erreur")}</td><td>${number("erreur-moyenne")}</td></tr>
      <tr><th scope="row">Écart typique ($)</th><td>${number("ecart")}</td><td>${number("ecart-moyenne")}</td></tr>
    </table>
    <dl class="readouts">
      ${readout("Écart de la maison cerclée", "ecart-maison", "$")}
      ${readout("Sa part de l’erreur", "part", "%")}
    </dl>
  </div>`;

const CAPTIONS = {
  none: NO_HOUSE,
  one: "<b>Une seule vente.</b> Toute droite qui passe par elle a une erreur nulle&nbsp;: il faut une deuxième vente pour choisir une pente.",
  upright:
    "<b>Toutes ces maisons ont la même superficie.</b> Rien n’indique une pente&nbsp;: toutes les droites qui passent par leur prix moyen se valent.",
  aligned:
    "<b>Les ventes sont alignées.</b> La droite passe par chacune, et c’est le seul cas où l’erreur est nulle.",
  scattered:
    "<b>Voici la meilleure droite pour ces ventes.</b> Faites glisser une maison loin des autres, ou inclinez la droite par ses ronds.",
  outlier: `<b>Une seule maison fait ${number("part-maximale")}&nbsp;% de l’erreur</b> et attire la droite.
    Sans cette maison, la pente serait de ${number("m-sans-elle")} au lieu de ${number("m")}&nbsp;$/m².`,
  own: `<b>C’est votre droite.</b> Son écart typique est de ${number("ecart")}&nbsp;$. Aucune droite ne fait
    mieux que ${number("meilleur-ecart")}&nbsp;$.`,
};

/** @type {import("../applet.js").View<Params, import("./shared/point-handles.js").Backdrop, Frame>} */
export const view = (stage) => {
  const { root, params, update, field } = stage;
  root.innerHTML = MARKUP;
  const domains = { x: params().axes[0], y: params().axes[1] };
  const plot = housePlot(find(root, ".scatter"), domains, { title: "La droite" });
  const flat = housePlot(find(root, ".mean"), domains, { title: "Le prix moyen" });
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const houses = houseHandles(plot, stage);
  /** The reader's line, or else the best one. @type {number[] | undefined} */
  let shown;
  /** @param {number[]} line */
  const onChange = (line) => update({ line });
  const handles = lineHandles(plot, { onChange });
  lineFields(field, { line: () => shown, onChange });
  const toggle = onClick(root, "squares", () => update({ squares: !params().squares }));
  const snap = onClick(root, "best", () => update({ line: null }));

  return (params, frame) => {
    const { fits, house, outlier } = frame ?? {};
    const own = params.line;
    shown = own ?? (fits ? [fits.best.m, fits.best.b] : undefined);
    const dots = points(
      params.houses.map(([x]) => x),
      params.houses.map(([, y]) => y),
      HOUSES,
    );
    /** @param {Fit | undefined} fit */
    const gaps = (fit) => {
      if (!frame || !fit) return [];
      const ends = /** @type {const} */ ([frame.x, frame.y, fit.predictions]);
      const areas = params.squares
        ? [squares(...ends, { ...GAPS, width: 0.75, opacity: 0.13 })]
        : [];
      return [...areas, verticals(...ends, GAPS)];
    };
    /** @param {Fit | undefined} fit */
    const story = (fit) =>
      `Les ventes (${params.houses.length}) et ${params.squares ? "les carrés de " : ""}leurs écarts.` +
      (fit
        ? ` La droite a pour paramètres ${spoken([fit.m, fit.b])}. Écart typique : ${formatWhole(fit.typicalGap)} $.`
        : "");
    for (const each of frame ? [plot, flat] : []) each.setDomains(frame?.axes ?? []);
    plot.draw(
      [
        ...gaps(fits?.shown),
        ...(outlier ? [line(outlier.m, outlier.b, OTHERS[1])] : []),
        ...(fits ? bestLine(fits.best) : []),
        ...(own ? [line(own[0], own[1], LINE)] : []),
        dots,
        houses,
        handles(shown),
      ],
      story(fits?.shown),
    );
    flat.draw(
      [...gaps(fits?.mean), ...(fits ? [line(0, fits.mean.b, { colour: "data" })] : []), dots],
      story(fits?.mean),
    );
    say(
      find(root, ".legend"),
      (params.squares ? key("box", "gap", "écart²") : key("upright", "gap", "écart")) +
        key("dashed", "best", "la meilleure") +
        (outlier ? key("dotted", "kept-1", "sans elle") : key("solid", "line", "la vôtre", !own)),
    );
    say(toggle, params.squares ? "Voir les écarts" : "Voir les carrés");
    snap.setAttribute("aria-disabled", String(!own));
    tell(fits && own ? "own" : outlier ? "outlier" : frame?.arrangement);
    showNumbers(root, {
      m: fits?.shown.m,
      erreur: from(fits, ({ shown }) => shown.error),
      ecart: from(fits, ({ shown }) => shown.typicalGap),
      "erreur-moyenne": from(fits, ({ mean }) => mean.error),
      "ecart-moyenne": from(fits, ({ mean }) => mean.typicalGap),
      "ecart-maison": from(house, ({ gap }) => gap),
      part: from(house, ({ share }) => share),
      "meilleur-ecart": fits?.best.typicalGap,
      "part-maximale": outlier?.share,
      "m-sans-elle": outlier?.m,
    });
  };
};
