/** A line through the student's own table. Its scene is lecon/scenes/vos_donnees.py. */
import { create, download, find, onClick, reducedMotion, setText } from "../../dom.js";
import { formatCell, formatFine } from "../../numbers.js";
import { Handle } from "../../plot/handle.js";
import { curve, frozen, line, points } from "../../plot/layers.js";
import { Plot } from "../../plot/plot.js";
import { chosen, keepChoice, restore } from "../../tables/chosen.js";
import { picker } from "../../tables/picker.js";
import { caption, from, number, say, showNumbers } from "../controls.js";
import { player } from "../player.js";
import { LINE } from "./shared/look.js";

/** @typedef {import("../../cells/figure.js").Figure} Figure */
/** @typedef {import("../../tables/chosen.js").Choice & {query: number | null, known: string | null, step: number, playing?: boolean}} Params */
/** @typedef {{m: number, b: number, path: {m: number[], b: number[]}, trial: Record<string, number> | null, scatter: Figure, residuals: Figure}} Fit */
/** @typedef {{names: string[], units: string[], preview: (number | null)[][], rows: number, leftOut: number, reasons: [number, string][], fit: Fit | null, problem?: "few" | "upright" | "extreme"}} Study */
/** @typedef {{name: string, study: Study | null, prediction: {x: number, y: number, outside: boolean} | null}} Frame */

const MARKUP = `
  <p class="applet-question">Une droite résume-t-elle ces données&#8239;?</p>
  <div class="picker"></div>
  <div class="desk table">
    <div class="preview" tabindex="0" role="region" aria-label="Aperçu des premières lignes"></div>
    <div class="actions axes">
      <label>x <select name="x" aria-label="Colonne x"></select></label>
      <label>y <select name="y" aria-label="Colonne y"></select></label>
      <span>Lignes utilisées&nbsp;: ${number("lignes")}</span>
    </div>
    <details class="plain left-out">
      <summary><span>Lignes inutilisables&nbsp;: ${number("ecartees")}</span></summary>
      <p class="reasons" tabindex="0"></p>
    </details>
  </div>
  <div class="pictures map-and-line"><div class="map"></div><div class="residuals"></div></div>
  <div class="desk">
    <p class="equation"><span class="y-name"></span> = <b class="droite">${number("m")}</b> ×
      <span class="x-name"></span> <span class="sign"></span> <b class="droite">${number("b")}</b></p>
    <div class="caption"></div>
    <div class="actions query"></div>
    <table class="numbers">
      <thead><tr><th scope="col">Lignes réservées&nbsp;: ${number("reservees")}</th><th scope="col">Écart typique</th></tr></thead>
      <tr class="droite"><th scope="row">La droite</th><td>${number("ecart-droite")}</td></tr>
      <tr><th scope="row">La moyenne</th><td>${number("ecart-moyenne")}</td></tr>
      <tr><th scope="row">Les plus proches voisins (k = ${number("k")})</th><td>${number("ecart-voisins")}</td></tr>
    </table>
    <div class="actions">
      <button type="button" data-action="play"></button>
      <button type="button" data-action="save">Enregistrer l’image</button>
    </div>
  </div>`;

const CAPTIONS = {
  moving: "<b>La descente est en cours.</b> La droite part de l’horizontale, puis monte et pivote.",
  inside:
    "<b>Voici la meilleure droite.</b> Faites glisser le triangle pour obtenir une prédiction.",
  outside:
    "<b>Cette prédiction est une extrapolation&nbsp;:</b> aucune ligne n’a un x aussi extrême.",
  few: "<b>Il faut au moins deux lignes</b> où ces deux colonnes ont chacune un nombre.",
  upright: "<b>Tous les x sont identiques&nbsp;:</b> rien n’indique une pente. Changez de colonne.",
  extreme: "<b>Ces nombres sont trop grands ou trop petits</b> pour ces calculs. Changez d’unité.",
};

/** @type {import("../applet.js").View<Params, {steps: number}, Frame>} */
export const view = (stage) => {
  const { root, backdrop, params, update, field } = stage;
  root.innerHTML = MARKUP;
  const tell = caption(find(root, ".caption"), CAPTIONS);
  const blank = { title: "", domain: [0, 1] };
  const [scatter, residuals] = [".map", ".residuals"].map(
    (host) => new Plot(find(root, host), { x: blank, y: blank }),
  );
  /** @param {Partial<Params>} change */
  function choose(change) {
    const playing = !reducedMotion.matches;
    update({ ...change, query: null, known: null, step: playing ? 0 : backdrop.steps, playing });
    const { source, decimal, columns } = params();
    keepChoice({ source, decimal, columns });
  }
  const files = picker(find(root, ".picker"), (source, decimal) =>
    choose({ source, decimal, columns: [0, 1] }),
  );
  const menus = [...find(root, ".axes").querySelectorAll("select")];
  for (const menu of menus) {
    menu.addEventListener("change", () => choose({ columns: menus.map((m) => m.selectedIndex) }));
  }
  restore().then(() => update(chosen.choice ?? {}));
  const { source, decimal, columns } = params();
  root.closest("lesson-applet")?.addEventListener("reset", () => {
    files.cancel();
    keepChoice({ source, decimal, columns });
  });

  /** @type {{name: string, source: string, study: Study, clouds: import("../../plot/plot.js").Layer[]} | undefined} */
  let shown;
  /** @type {Frame["prediction"] | undefined} */
  let prediction;
  const onChange = (/** @type {number} */ query) => update({ query });
  const host = find(root, ".query");
  field({
    host,
    name: "x",
    label: "Pour x =",
    range: [-1e75, 1e75],
    value: () => prediction?.x,
    onChange,
  });
  host.insertAdjacentHTML(
    "beforeend",
    `<span>on prédit <b>${number("prediction")}</b> <span class="unit"></span></span>`,
  );
  const cursor = new Handle(scatter, {
    label: "Valeur de x pour laquelle prédire y",
    look: "cursor",
    axis: "x",
    grab: () => (to) => onChange(scatter.rounded("x", to.x)),
  });
  player(stage, "Revoir la descente", () => false);
  const saver = onClick(root, "save", async () => {
    const equation = find(root, ".equation").textContent.replace(/\s+/g, " ");
    download("descente.png", await scatter.snapshot(equation));
  });

  /** @type {(name: string, study: Study) => void} */
  function adopt(name, study) {
    const { names, units, fit, reasons, leftOut } = study;
    const clouds = [scatter, residuals].map((plot, i) => {
      const figure = i ? fit?.residuals : fit?.scatter;
      plot.setAxes(figure ?? { x: blank, y: blank });
      const width = study.rows > 500 ? 1.6 : 3.5;
      return frozen(
        figure?.traces.map(({ x, y, colour }) => points(x, y, { colour, width, opacity: 0.65 })) ??
          [],
      );
    });
    shown = { name, source: params().source, study, clouds };
    for (const menu of menus) menu.replaceChildren(...names.map((text) => new Option(text)));
    find(root, ".preview").replaceChildren(previewTable(study));
    const listed = reasons.map(([rank, why]) => `Ligne ${rank}, ${why}`);
    setText(find(root, ".reasons"), [...listed, leftOut > listed.length ? "…" : ""].join("\n"));
    find(root, ".left-out").hidden = leftOut === 0;
    setText(find(root, ".unit"), units[1]);
  }

  /** Until Python has studied the new choice, nothing of the previous one may pass for it. */
  function wait() {
    if (!shown?.name) return;
    shown = { ...shown, name: "", clouds: [frozen([]), frozen([])] };
    for (const plot of [scatter, residuals]) plot.setAxes({ x: blank, y: blank });
  }

  return ({ source, decimal, columns, known, step }, frame) => {
    const name = JSON.stringify([source, decimal, columns]);
    if (name !== shown?.name) {
      if (frame?.name === name && frame.study) adopt(name, frame.study);
      else wait();
    }
    files.show(source);
    if (!shown) return;
    const waiting = name !== shown.name;
    find(root, ".table").style.visibility = source === shown.source ? "" : "hidden";
    saver.disabled = waiting;
    // The opening frame needs no Python, and must stay valid until the reader does something.
    if (!waiting && known !== name && params().query !== null) update({ known: name });
    /** @type {Partial<Study>} */
    const { rows, leftOut, fit, problem } = waiting ? {} : shown.study;
    const names = source === shown.source ? shown.study.names : ["x", "y"];
    prediction = frame?.name === name ? frame.prediction : undefined;
    const [x, y] = columns.map((rank) => names[rank] ?? "");
    for (const [i, menu] of menus.entries()) menu.selectedIndex = columns[i];
    const over = step >= backdrop.steps;
    const floor = fit?.scatter.y.domain[0] ?? 0;
    const guide = { colour: "ink", width: 1.25, dash: [2, 3] };
    scatter.draw(
      [
        shown.clouds[0],
        ...(fit
          ? [over ? line(fit.m, fit.b, LINE) : line(fit.path.m[step], fit.path.b[step], LINE)]
          : []),
        ...(prediction && over
          ? [curve([prediction.x, prediction.x], [floor, prediction.y], guide)]
          : []),
        prediction ? cursor.at(prediction.x, floor, formatFine(prediction.x)) : cursor.hidden,
      ],
      `${y} selon ${x} : ${rows ?? 0} points${fit ? `, et une droite de pente ${formatFine(fit.m)}` : ""}.`,
    );
    residuals.draw(
      [shown.clouds[1], ...(fit ? [line(0, 0, { ...LINE, width: 2 })] : [])],
      `L’écart de chaque point à la droite, selon ${x}.`,
    );
    setText(find(root, ".x-name"), x);
    setText(find(root, ".y-name"), y);
    say(find(root, ".sign"), fit && fit.b < 0 ? "−" : "+");
    const phase = over ? (prediction?.outside ? "outside" : "inside") : "moving";
    tell(waiting ? undefined : (problem ?? phase));
    const trial = fit === null ? null : fit?.trial;
    showNumbers(root, {
      lignes: rows,
      ecartees: leftOut,
      reservees: from(trial, ({ rows }) => rows),
      k: from(trial, ({ k }) => k),
    });
    showNumbers(root, { b: from(fit, ({ b }) => b) }, (value) => formatFine(Math.abs(value)));
    showNumbers(
      root,
      {
        m: from(fit, ({ m }) => m),
        prediction: fit === null ? null : prediction?.y,
        "ecart-droite": from(trial, ({ line }) => line),
        "ecart-moyenne": from(trial, ({ mean }) => mean),
        "ecart-voisins": from(trial, ({ neighbours }) => neighbours),
      },
      formatFine,
    );
  };
};

/** @param {Study} study */
function previewTable({ names, preview }) {
  const table = create("table", "numbers");
  table
    .createTHead()
    .insertRow()
    .append(...names.map((name) => create("th", "", name)));
  const body = table.createTBody();
  for (const rank of preview[0].keys()) {
    const cells = preview.map((column) => column[rank]);
    body
      .insertRow()
      .append(...cells.map((v) => create("td", "", v === null ? "—" : formatCell(v))));
  }
  return table;
}
