/** A line that separates two species. Its scene is lecon/scenes/manchots.py. */

import { find } from "../../dom.js";
import { formatExact, formatRough } from "../../numbers.js";
import { Handle } from "../../plot/handle.js";
import { line, points } from "../../plot/layers.js";
import { key } from "../../plot/legend.js";
import { rings, side, triangles } from "../../plot/marks.js";
import { Plot } from "../../plot/plot.js";
import { caption, readout, showNumbers } from "../controls.js";
import { player } from "../player.js";
import { lineFields, lineHandles } from "./shared/line-handles.js";
import { LINE, SMALL_DOTS } from "./shared/look.js";

/** @typedef {{line: number[], step: number, bird: number[], playing?: boolean}} Params */
/** @typedef {{x: number[], y: number[], species: number[], domains: number[][], steps: number}} Backdrop */
/** @typedef {{phase: keyof typeof CAPTIONS, lines: number[][], upsideDown: boolean, wrong: number[], wrongByHand: number, error: number, chance: number}} Frame */

const MARKUP = `
  <p class="applet-question">Quelle droite sépare le mieux ces deux espèces&#8239;?</p>
  <div class="pictures single"><div class="scatter"></div></div>
  <div class="desk">
    <p class="legend">${key("dot", "data", "Adélie")}${key("triangle", "kept-0", "à jugulaire")}${key("ring", "gradient", "mal classé")}${key("dashed", "muted", "votre droite")}</p>
    <div class="caption"></div>
    <div class="actions"><button type="button" class="primary" data-action="play"></button></div>
    <dl class="readouts">
      ${readout("Mal classés", "mal-classes")}
      ${readout("Avec votre droite", "a-la-main")}
      ${readout("Erreur", "erreur")}
      ${readout("Probabilité que «&nbsp;?&nbsp;» soit à jugulaire", "probabilite", "%")}
    </dl>
  </div>`;

const CAPTIONS = {
  start:
    "<b>Placez la droite par ses ronds,</b> les manchots à jugulaire au-dessus. Lancez ensuite la descente.",
  moving:
    "<b>La descente déplace la droite,</b> et règle aussi la largeur de la zone où le modèle hésite.",
  unfinished:
    "<b>La descente n’est pas arrivée&nbsp;:</b> elle est partie de trop loin. Rapprochez la droite des manchots, puis relancez-la.",
  over: "<b>Voici la droite de plus petite erreur.</b> Faites glisser le manchot «&nbsp;?&nbsp;»&nbsp;: s’il est sur la droite elle-même, le modèle répond 50&nbsp;%.",
};

/** @type {import("../applet.js").View<Params, Backdrop, Frame>} */
export const view = (stage) => {
  const { root, backdrop, params, update, field } = stage;
  root.innerHTML = MARKUP;
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const titles = ["Nageoire (mm)", "Bec (mm)"];
  const [x, y] = titles.map((title, i) => ({ title, domain: backdrop.domains[i] }));
  const plot = new Plot(find(root, ".scatter"), { x, y });
  /** @type {(keep: (rank: number) => boolean) => [number[], number[]]} */
  const birds = (keep) => [
    backdrop.x.filter((_, i) => keep(i)),
    backdrop.y.filter((_, i) => keep(i)),
  ];
  const [adelies, chinstraps] = [0, 1].map((kind) => birds((i) => backdrop.species[i] === kind));

  /** The reader's line, or where the descent has taken it. */
  let shown = params().line;
  /** @param {number[]} line */
  const onChange = (line) => update({ line, step: 0, playing: false });
  const handles = lineHandles(plot, {
    onChange,
    speak: (_, bill) => `${formatRough(bill)} mm`,
  });
  const labels = { m: "Pente m", b: "Ordonnée à l’origine b (mm)" };
  lineFields(
    (name, value, onChange) =>
      field({ name, label: labels[name === "m" ? "m" : "b"], range: [-1e5, 1e5], value, onChange }),
    () => shown,
    onChange,
  );
  const probe = new Handle(plot, {
    label: "Manchot inconnu",
    look: "unknown",
    axis: "xy",
    grab: () => (to) => update({ bird: [to.x, to.y].map((value) => Number(value.toFixed(1))) }),
  });
  for (const [i, name] of ["nageoire", "bec"].entries()) {
    field({
      name,
      label: `Manchot «\u00a0?\u00a0»\u00a0: ${titles[i].toLowerCase()}`,
      range: backdrop.domains[i].map(Math.round),
      value: ({ bird }) => bird[i],
      onChange: (value) => update({ bird: params().bird.with(i, value) }),
    });
  }
  player(stage, "Lancer", () => false);

  return ({ line: own, step, bird }, frame) => {
    const lines = frame?.lines ?? [];
    shown = step > 0 && frame ? lines[lines.length >> 1] : own;
    plot.draw(
      [
        ...lines.map(([m, b]) =>
          side(m, b, !frame?.upsideDown, { colour: "kept-0", opacity: 0.045 }),
        ),
        line(own[0], own[1], { colour: "muted", dash: [7, 5] }),
        line(shown[0], shown[1], LINE),
        points(...adelies, SMALL_DOTS),
        triangles(...chinstraps, { colour: "kept-0", width: 4.5 }),
        rings(...birds((i) => Boolean(frame?.wrong.includes(i))), {
          colour: "gradient",
          width: 1.5,
        }),
        probe.at(
          bird[0],
          bird[1],
          `nageoire de ${formatExact(bird[0])} mm, bec de ${formatExact(bird[1])} mm`,
        ),
        handles(shown),
      ],
      `Le bec de ${backdrop.x.length} manchots selon leur nageoire, et une droite${frame ? ` qui en classe mal ${frame.wrong.length}` : ""}.`,
    );
    tell(step === 0 ? "start" : frame?.phase);
    showNumbers(root, { "mal-classes": frame?.wrong.length, probabilite: frame?.chance });
    showNumbers(root, { "a-la-main": frame?.wrongByHand });
    showNumbers(root, { erreur: frame?.error }, formatRough);
  };
};
