/** Choose the learning rate. Its scene is lecon/scenes/taux.py. */
import { key } from "../../plot/legend.js";
import "./taux.css";
import { find, onClick } from "../../dom.js";
import { formatExact, formatRough } from "../../numbers.js";
import { frozen, landmark, line, points } from "../../plot/layers.js";
import { GHOSTS, path, progress } from "../../plot/runs.js";
import { caption, number, readout, say, showNumbers } from "../controls.js";
import { logSlider } from "../log-slider.js";
import { player } from "../player.js";
import * as look from "./shared/look.js";

/** @typedef {Record<"m" | "b" | "typicalGap", number[]> & {rate: number, regime: keyof typeof REGIMES, arrival: number | null, end: {step: number, m: number, b: number, error: number}}} Run */
/** @typedef {{x: number[], y: number[], rate: number, kept: number[], fast: number, step: number, playing?: boolean, met: string[], guess: number | null}} Params */
/** @typedef {import("./shared/look.js").Landscape & {gap: number[], steps: number, decades: number[], rates: number[], limit: number}} Backdrop */
/** @typedef {{run: Run, kept: Run[], challenge: string | null}} Frame */

const MARKUP = `
  <p class="applet-question">Quel taux mène le plus vite à la meilleure droite&#8239;?</p>
  <div class="pictures map-and-two">
    <div class="map"></div><div class="scatter"></div><div class="errors"></div>
  </div>
  <div class="desk">
    <p class="legend"></p>
    <div class="rate"></div>
    <div class="caption regime"></div>
    <div class="actions">
      <button type="button" class="primary" data-action="play"></button>
      <button type="button" data-action="keep">Garder pour comparer</button>
    </div>
    <p class="legend kept"></p>
    <dl class="readouts">
      ${readout(`m (${look.PER_HUNDRED})`, "m")}
      ${readout("b ($)", "b")}
      ${readout(`Erreur après ${number("pas")}&nbsp;pas`, "erreur", "$²")}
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
        <div class="caption limit-text"></div>
        <button type="button" data-action="guess">La limite est ici</button>
      </div>
    </div>
  </div>`;

const ARRIVES = `la meilleure droite en ${number("arrivee")}&nbsp;pas`;
const REGIMES = {
  slow: {
    name: "trop lente",
    story: `<b>La descente converge trop lentement.</b> Elle va dans le bon sens, mais n’est toujours pas arrivée après ${number("pas")}&nbsp;pas.`,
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
const LIMIT = {
  ask: "Placez le curseur sur le taux au-delà duquel la descente diverge.",
  tell: `Vous avez proposé ${number("limite-proposee")}. La limite est d’environ
    <b class="ecart">${number("limite")}</b>&#8239;; elle est marquée sur le curseur.`,
};

/** @type {import("../applet.js").View<Params, Backdrop, Frame>} */
export const view = (stage) => {
  const { root, backdrop, params, update, field } = stage;
  root.innerHTML = MARKUP;
  const stories = Object.entries(REGIMES).map(([regime, { story }]) => [regime, story]);
  const tell = caption(find(root, ".regime"), Object.fromEntries(stories));
  const tellLimit = caption(find(root, ".limit-text"), LIMIT);
  const map = look.mapPlot(find(root, ".map"), backdrop, "Le trajet sur la carte de l’erreur");
  const scatter = look.housePlot(find(root, ".scatter"), backdrop, {
    title: "La droite",
    hundreds: true,
  });
  const errors = look.gapPlot(find(root, ".errors"), backdrop);
  const terrain = frozen([look.terrain(backdrop)]);

  /** A challenge counts where the slider is released, not on the way there. */
  let sliding = false;
  /** @type {(rate: number, moving?: boolean) => void} */
  const setRate = (rate, moving = false) => {
    sliding = moving;
    update({ rate, step: backdrop.steps, playing: false });
  };
  field({
    host: find(root, ".rate"),
    name: "taux",
    label: "Taux d’apprentissage α",
    range: backdrop.rates,
    value: ({ rate }) => rate,
    onChange: setRate,
  });
  const slider = logSlider(find(root, ".rate"), "Taux d’apprentissage", backdrop.decades, setRate);
  player(stage, "Voir au ralenti", ({ run }) => params().step >= run.m.length - 1);
  onClick(root, "keep", () => {
    const { rate, kept } = params();
    update({ kept: [...kept.filter((other) => other !== rate), rate].slice(-look.OTHERS.length) });
  });
  const guesser = onClick(root, "guess", () => update({ guess: params().guess ?? params().rate }));

  return ({ x, y, rate, fast, step, met, guess }, frame) => {
    const { run, kept = [], challenge } = frame ?? {};
    if (challenge && !sliding && run?.rate === rate && !met.includes(challenge)) {
      update({ met: [...met, challenge] });
    }
    const story = run ? `Cette descente : ${outcome(run)}.` : "";
    const runs = [
      ...kept.map((other, i) => ({ run: other, style: look.OTHERS[i] })),
      ...(run ? [{ run, style: { colour: "line" } }] : []),
    ];
    map.draw(
      [
        terrain,
        ...runs.flatMap(({ run, style }) => path(run, step, style)),
        landmark(0, 0, "départ", { colour: "ink" }),
        look.bottom(backdrop),
      ],
      `Le trajet de la descente sur la carte de l’erreur, une longue vallée. ${story}`,
    );
    const ghost = { colour: "line", width: 1, opacity: 0.3 };
    scatter.draw(
      [
        ...(run?.m.slice(0, Math.min(step, GHOSTS)).map((m, i) => line(m, run.b[i], ghost)) ?? []),
        points(x, y, look.SMALL_HOUSES),
        ...look.bestLine(backdrop.best),
        ...runs.map(({ run: { m, b }, style }) => {
          const last = Math.min(step, m.length - 1);
          return line(m[last], b[last], style);
        }),
      ],
      `Les maisons, les premières droites essayées et la dernière. ${story}`,
    );
    errors.draw(
      [
        ...look.bestLine({ m: 0, b: backdrop.best.typicalGap }),
        ...runs.flatMap(({ run, style }) => progress(run, step, style)),
      ],
      `L’écart typique en fonction du nombre de pas. ${story}`,
    );
    const shownStep = step < backdrop.steps ? `, pas ${step}` : "";
    say(
      find(root, ".legend"),
      key("solid", "line", `α = ${number("taux")}${shownStep}`) +
        key("dashed", "best", "la meilleure droite"),
    );
    const others = kept.map((other, i) => {
      const { mark, colour } = look.OTHERS[i];
      return key(mark, colour, `α = ${formatExact(other.rate)} : ${outcome(other)}`);
    });
    say(find(root, ".kept"), others.join(""));
    tell(run?.regime);
    tellLimit(guess === null ? "ask" : "tell");
    guesser.setAttribute("aria-disabled", String(guess !== null));
    for (const item of root.querySelectorAll("li")) {
      const done = met.includes(item.dataset.challenge ?? "");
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
    slider.show(rate, guess === null ? null : backdrop.limit);
  };
};

/** @param {Run} run */
const outcome = ({ regime, arrival }) =>
  REGIMES[regime].name + (arrival === null ? "" : ` (${arrival}\u00a0pas)`);
