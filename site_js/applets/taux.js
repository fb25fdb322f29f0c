/** Choose the learning rate. Its scene is atelier/scenes/taux.py. */
import "./taux.css";
import { find, onClick } from "../dom.js";
import { formatExact, formatRough } from "../numbers.js";
import { number, numberField, say, showNumbers } from "./controls.js";
import { descentPlots, KEPT_MARKS } from "./descent-plots.js";
import { key } from "./houses.js";
import { logSlider } from "./log-slider.js";

/** @typedef {import("./descent-plots.js").Run & {rate: number, regime: keyof typeof REGIMES, arrival: number | null, end: {step: number, m: number, b: number, error: number}}} Run */
/** @typedef {{x: number[], y: number[], rate: number, kept: number[], fast: number}} Params */
/** @typedef {import("./descent-plots.js").Backdrop & {decades: number[], limit: number}} Backdrop */
/** @typedef {{run: Run, kept: Run[], challenge: string | null}} Frame */

const MARKUP = `
  <p class="applet-question">Quel taux mène le plus vite à la meilleure droite&#8239;?</p>
  <div class="descent-plots"></div>
  <p class="legend"></p>
  <div class="rate"></div>
  <p class="caption" aria-live="polite"></p>
  <div class="actions">
    <button type="button" class="primary" data-action="replay">Voir au ralenti</button>
    <button type="button" data-action="keep">Garder pour comparer</button>
  </div>
  <dl class="readouts">
    <div><dt>m ($ par 100&nbsp;m²)</dt><dd>${number("m")}</dd></div>
    <div><dt>b ($)</dt><dd>${number("b")}</dd></div>
    <div class="wide"><dt>Erreur après ${number("pas")}&nbsp;pas</dt><dd>${number("erreur")}&nbsp;$²</dd></div>
  </dl>
  <div class="games">
    <div>
      <p><b>Trois défis</b></p>
      <ul class="challenges">
        <li data-challenge="slow">Ralentissez au point de ne pas arriver.<span></span></li>
        <li data-challenge="fast">Arrivez en ${number("objectif")}&nbsp;pas ou moins.<span></span></li>
        <li data-challenge="diverging">Faites exploser l’erreur.<span></span></li>
      </ul>
    </div>
    <div>
      <p><b>Devinez la limite</b></p>
      <p class="limit-text" aria-live="polite"></p>
      <div class="actions">
        <button type="button" data-action="guess">La limite est ici</button>
        <button type="button" data-action="reset">Réinitialiser</button>
      </div>
    </div>
  </div>`;

const ARRIVES = `la meilleure droite en ${number("arrivee")}&nbsp;pas`;
const REGIMES = {
  slow: {
    name: "trop lente",
    story: `<b>La descente est trop lente.</b> Elle va dans le bon sens, mais n’est toujours pas arrivée après ${number("pas")}&nbsp;pas.`,
  },
  steady: {
    name: "converge",
    story: `<b>La descente converge.</b> Elle rejoint le creux de la vallée, le suit et atteint ${ARRIVES}.`,
  },
  oscillating: {
    name: "converge en oscillant",
    story: `<b>La descente converge en oscillant.</b> Elle saute d’un versant à l’autre et atteint quand même ${ARRIVES}.`,
  },
  bouncing: {
    name: "oscille sans arriver",
    story: `<b>La descente oscille sans arriver.</b> Elle saute d’un versant à l’autre, et ${number("pas")}&nbsp;pas ne lui suffisent pas.`,
  },
  diverging: {
    name: "diverge",
    story:
      "<b>La descente diverge.</b> Chaque pas saute par-dessus le creux et retombe plus haut&nbsp;: l’erreur finit par exploser.",
  },
};
const ASK_LIMIT = "Placez le curseur sur le taux à partir duquel la descente diverge.";
const TELL_LIMIT = `Vous avez proposé ${number("limite-proposee")}. La limite est d’environ
  <b class="ecart">${number("limite")}</b>&nbsp;; elle est marquée sur le curseur.`;

/** @type {import("./applet.js").View<Params, Backdrop, Frame>} */
export const taux = ({ root, backdrop, params, update, reset }) => {
  root.innerHTML = MARKUP;
  /** A challenge counts where the slider is released, not on the way there. */
  let sliding = false;
  /** @type {Set<string | null | undefined>} */
  const met = new Set();
  /** @type {number | null} */
  let guess = null;

  /** @type {(rate: number, moving?: boolean) => void} */
  const setRate = (rate, moving = false) => {
    sliding = moving;
    plots.stop();
    update({ rate });
  };
  const plots = descentPlots(find(root, ".descent-plots"), backdrop, (step) =>
    say(replay, step === null ? "Voir au ralenti" : `Pas ${step}`),
  );
  const showField = numberField(find(root, ".rate"), {
    name: "taux",
    label: "Taux d’apprentissage α",
    range: [1e-9, 1000],
    onChange: setRate,
  });
  const slider = logSlider(find(root, ".rate"), "Taux d’apprentissage", backdrop.decades, setRate);
  const replay = onClick(root, "replay", plots.toggleReplay);
  onClick(root, "keep", () => {
    const { rate, kept } = params();
    update({ kept: [...kept.filter((other) => other !== rate), rate].slice(-KEPT_MARKS.length) });
  });
  const guessButton = onClick(root, "guess", () => {
    guess ??= params().rate;
    update({});
  });
  onClick(root, "reset", () => {
    met.clear();
    guess = null;
    plots.stop();
    reset();
  });

  return ({ x, y, rate, fast }, frame) => {
    const { run, kept = [] } = frame ?? {};
    if (!sliding && run?.rate === rate) met.add(frame?.challenge);
    root.dataset.regime = run?.regime ?? "";
    plots.draw(x, y, run, kept, run ? `Cette descente : ${outcome(run)}.` : "");
    say(
      find(root, ".legend"),
      key("solid", "line", `α = ${number("taux")}`) +
        key("dashed", "best", "la meilleure droite") +
        kept
          .map((other, i) =>
            key(KEPT_MARKS[i], `kept-${i}`, `α = ${formatExact(other.rate)} : ${outcome(other)}`),
          )
          .join(""),
    );
    say(find(root, ".caption"), run ? REGIMES[run.regime].story : "");
    say(find(root, ".limit-text"), guess === null ? ASK_LIMIT : TELL_LIMIT);
    guessButton.setAttribute("aria-disabled", String(guess !== null));
    for (const item of root.querySelectorAll("li")) {
      const done = met.has(item.dataset.challenge);
      item.toggleAttribute("data-met", done);
      say(find(item, "span"), done ? " Réussi." : "");
    }
    showNumbers(root, { taux: rate, "limite-proposee": guess }, formatExact);
    showNumbers(root, { limite: backdrop.limit }, formatRough);
    showNumbers(root, {
      m: run?.end.m,
      b: run?.end.b,
      erreur: run?.end.error,
      pas: run?.end.step ?? backdrop.steps,
      arrivee: run?.arrival,
      objectif: fast,
    });
    showField(rate);
    slider.show(rate, guess === null ? null : backdrop.limit);
  };
};

/** @param {Run} run */
const outcome = ({ regime, arrival }) =>
  REGIMES[regime].name + (arrival === null ? "" : ` (${arrival}\u00a0pas)`);
