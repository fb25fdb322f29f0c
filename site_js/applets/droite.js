/** Place a line by hand. Its scene is atelier/scenes/droite.py. */
import "./droite.css";
import { find, onClick } from "../dom.js";
import { formatExact, formatWhole } from "../numbers.js";
import { Handle } from "../plot/handle.js";
import { curve, line, points, verticals } from "../plot/layers.js";
import { Plot } from "../plot/plot.js";
import { number, numberField, say, showNumbers } from "./controls.js";
import { bestLine, HOUSES, key, LINE, PRICE_TITLE } from "./houses.js";

/** @typedef {{x: number[], y: number[], m: number, b: number, area: number, guess: number[] | null}} Params */
/** @typedef {{m: number, b: number, typicalGap: number, guessedGap: number, score: number, verdict: keyof typeof VERDICTS}} Reveal */
/** @typedef {{error: number, typicalGap: number, price: number, predictions: number[], reveal: Reveal | null}} Frame */

const MARKUP = `
  <p class="applet-question">Quelle droite résume le mieux ces ventes&#8239;?</p>
  <div class="scatter"></div>
  <p class="legend"></p>
  <p class="equation">prix = <b class="droite">${number("m")}</b> × superficie
    <span class="sign"></span> <b class="droite">${number("b")}</b></p>
  <dl class="readouts">
    <div><dt>Prix prédit pour ${number("superficie")}&nbsp;m²</dt><dd>${number("prix")}&nbsp;$</dd></div>
    <div><dt>Écart typique</dt><dd>${number("ecart")}&nbsp;$</dd></div>
    <div class="wide"><dt>Erreur</dt><dd>${number("erreur")}&nbsp;$²</dd></div>
  </dl>
  <p class="caption" aria-live="polite"></p>
  <div class="actions">
    <button type="button" class="primary" data-action="commit">Valider ma droite</button>
    <button type="button" data-action="reset">Réinitialiser</button>
  </div>
  <details class="fields"><summary>Saisir les nombres</summary><div></div></details>`;

const INVITATION =
  "Faites glisser les ronds pour incliner la droite, la poignée du milieu pour la déplacer, et le triangle pour choisir une superficie.";
const VERDICTS = {
  close: "Vous avez l’œil&#8239;!",
  fair: "Vous n’étiez pas loin.",
  far: "On peut faire bien mieux.",
};

/** @param {Reveal} reveal */
const result = ({ verdict }) =>
  `<b>Score&nbsp;: ${number("score")} sur 100.</b> ${VERDICTS[verdict]}
  La droite validée a un écart typique de ${number("ecart-valide")}&nbsp;$, contre
  ${number("meilleur-ecart")}&nbsp;$ pour <b class="meilleure">la meilleure</b>
  (m&nbsp;=&nbsp;${number("meilleur-m")}, b&nbsp;=&nbsp;${number("meilleur-b")}).`;

/** @type {import("./applet.js").View<Params, {x: number[], y: number[]}, Frame>} */
export const droite = ({ root, backdrop, params, update, reset }) => {
  root.innerHTML = MARKUP;
  const plot = new Plot(find(root, ".scatter"), {
    x: { title: "Superficie (m²)", domain: backdrop.x },
    y: { title: PRICE_TITLE, domain: backdrop.y, unit: 1000 },
  });
  const [left, middle, right] = [0.14, 0.5, 0.92].map((share) => share * backdrop.x[1]);
  /** Where the drawn line passes above x. @param {number} x */
  const height = (x) => params().m * x + params().b;

  const bar = new Handle(plot, {
    label: "Hauteur de la droite",
    look: "bar",
    axis: "y",
    grab: () => (y) => update({ b: Math.round(y - params().m * middle) }),
  });
  /** @type {(label: string, x: number, pivot: number) => Handle} */
  const knob = (label, x, pivot) =>
    new Handle(plot, {
      label,
      look: "knob",
      axis: "y",
      grab: () => {
        const fixed = height(pivot);
        return (y) => {
          const m = Math.round((y - fixed) / (x - pivot));
          update({ m, b: Math.round(fixed - m * pivot) });
        };
      },
    });
  const leftKnob = knob("Côté gauche de la droite", left, right);
  const rightKnob = knob("Côté droit de la droite", right, left);
  const cursor = new Handle(plot, {
    label: "Superficie de la maison à estimer",
    look: "cursor",
    axis: "x",
    grab: () => (x) => update({ area: Math.round(x) }),
  });

  /** @type {(name: "m" | "b" | "area", label: string, range: number[]) => (value: number) => void} */
  const field = (name, label, range) =>
    numberField(find(root, ".fields div"), {
      name,
      label,
      range,
      onChange: (value) => update({ [name]: value }),
    });
  const showM = field("m", "Pente m ($ par m²)", [-1e5, 1e5]);
  const showB = field("b", "Ordonnée à l’origine b ($)", [-1e7, 1e7]);
  const showArea = field("area", "Superficie (m²)", backdrop.x.map(Math.trunc));
  onClick(root, "commit", () => update({ guess: [params().m, params().b] }));
  onClick(root, "reset", reset);

  return ({ x, y, m, b, area }, frame) => {
    const reveal = frame?.reveal;
    /** @type {(handle: Handle, at: number, slope?: number) => import("../plot/plot.js").Layer} */
    const onLine = (handle, at, slope) =>
      handle.at(at, height(at), `${formatWhole(height(at))} $ à ${formatWhole(at)} m²`, slope);
    const guide = { colour: "kept-1", width: 1.5, dash: [2, 3] };
    plot.draw(
      [
        ...(reveal ? [verticals(x, y, frame.predictions, { colour: "gap", width: 1.25 })] : []),
        curve([area, area, 0], [0, height(area), height(area)], guide),
        points(x, y, HOUSES),
        ...(reveal ? bestLine(reveal) : []),
        line(m, b, LINE),
        onLine(bar, middle, m),
        onLine(leftKnob, left),
        onLine(rightKnob, right),
        cursor.at(area, 0, `${formatExact(area)} m²`),
      ],
      `Le prix de ${x.length} maisons selon leur superficie, et votre droite, de pente ${formatExact(m)} $ par m² et d’ordonnée à l’origine ${formatExact(b)} $.`,
    );
    say(
      find(root, ".legend"),
      key("dot", "data", "une vente") +
        key("solid", "line", "votre droite") +
        (reveal ? key("upright", "gap", "écart") + key("dashed", "best", "la meilleure") : ""),
    );
    say(find(root, ".caption"), reveal ? result(reveal) : INVITATION);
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
    showM(m);
    showB(b);
    showArea(area);
  };
};
