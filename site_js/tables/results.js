/** What stands under the plots of « Vos données »: the equation, what it leaves out, and its worth. */
import { from, number, say, showNumbers } from "../applets/controls.js";
import { find, setText } from "../dom.js";
import { formatFine } from "../numbers.js";

/** @typedef {import("../cells/figure.js").Figure} Figure */
/**
 * As lecon/scenes/vos_donnees.py gives them.
 * @typedef {object} Fit
 * @property {number} m
 * @property {number} b
 * @property {{m: number[], b: number[]}} path
 * @property {{m: string, b: string, r2: string, numbers: Record<string, number | null>}} lab
 * @property {string} time
 * @property {Record<string, number> | null} trial
 * @property {Figure} scatter
 * @property {Figure} residuals
 *
 * @typedef {object} Study
 * @property {string[]} names
 * @property {string[]} columns
 * @property {string[]} [terms] What the equation calls x and y.
 * @property {string} [unit]
 * @property {number[][] | null} [preview]
 * @property {number} [rows]
 * @property {number} [leftOut]
 * @property {string[]} [reasons]
 * @property {Fit | null} fit
 * @property {"few" | "upright" | "extreme" | "unread"} [problem]
 */

export const EQUATION = `
  <p class="equation"><span class="y-name"></span> = <b class="droite">${number("m")}</b> ×
    <span class="x-name"></span><span data-intercept> <span class="sign"></span>
    <b class="droite">${number("b")}</b></span></p>
  <p class="time"></p>
  <p class="counts">Lignes utilisées&nbsp;: ${number("lignes")}<span class="left-out">. Lignes
    écartées&nbsp;: ${number("ecartees")}</span>.</p>
  <p class="reasons"></p>`;

/** @param {number} fewest How many held-out rows it takes to rank the models. */
export const worth = (fewest) => `<div class="worth">
  <table class="numbers lab">
    <thead><tr><th scope="col">La meilleure droite</th><th scope="col">Valeur ± incertitude type</th></tr></thead>
    <tr><th scope="row">Pente m</th><td>${number("u-m")}</td></tr>
    <tr data-intercept><th scope="row">Ordonnée b</th><td>${number("u-b")}</td></tr>
    <tr><th scope="row">R²</th><td>${number("r2")}</td></tr>
  </table>
  <table class="numbers trial">
    <thead><tr><th scope="col">Lignes réservées&nbsp;: ${number("reservees")}</th><th scope="col">Écart typique</th></tr></thead>
    <tr class="droite"><th scope="row">La droite</th><td>${number("ecart-droite")}</td></tr>
    <tr><th scope="row">La moyenne</th><td>${number("ecart-moyenne")}</td></tr>
    <tr><th scope="row">Les plus proches voisins (k = ${number("k")})</th><td>${number("ecart-voisins")}</td></tr>
  </table>
  <p class="no-trial">Pour comparer la droite à d’autres modèles, il faut pouvoir réserver ${fewest}&nbsp;lignes,
    donc en avoir environ ${5 * fewest}.</p></div>`;

/**
 * @param {HTMLElement} root
 * @param {Study | undefined} study Undefined while Python is at work.
 * @param {{m: number, b: number} | null | undefined} line The one that is drawn.
 * @param {{over: boolean, throughOrigin: boolean}} state Until the descent is over, its result is not shown.
 */
export function showResults(root, study, line, { over, throughOrigin }) {
  const [x, y] = study?.terms ?? ["x", "y"];
  setText(find(root, ".x-name"), x);
  setText(find(root, ".y-name"), y);
  say(find(root, ".sign"), line && line.b < 0 ? "−" : "+");
  for (const part of root.querySelectorAll("[data-intercept]")) {
    part.toggleAttribute("hidden", throughOrigin);
  }
  showNumbers(root, { m: from(line, ({ m }) => m) }, formatFine);
  showNumbers(root, { b: from(line, ({ b }) => b) }, (value) => formatFine(Math.abs(value)));
  setText(find(root, ".time"), study?.fit?.time ?? "");
  setText(find(root, ".reasons"), study?.reasons?.join("\n") ?? "");
  find(root, ".left-out").hidden = !study?.leftOut;
  showNumbers(root, { lignes: study?.rows, ecartees: study?.leftOut });

  const fit = over || !study?.fit ? study?.fit : undefined;
  /** The value of each is its uncertainty. @type {[string, "m" | "b" | "r2", string][]} */
  const measures = [
    ["u-m", "m", "u_m"],
    ["u-b", "b", "u_b"],
    ["r2", "r2", "r2"],
  ];
  for (const [name, text, value] of measures) {
    showNumbers(root, { [name]: from(fit, ({ lab }) => lab.numbers[value]) });
    if (fit) setText(find(root, `[data-name=${name}]`), fit.lab[text]);
  }

  const isRanked = !study || Boolean(study.fit?.trial);
  find(root, ".trial").hidden = !isRanked;
  find(root, ".no-trial").hidden = isRanked || !study?.fit;
  const trial = fit?.trial;
  showNumbers(root, { reservees: from(trial, ({ rows }) => rows), k: from(trial, ({ k }) => k) });
  const gaps = {
    "ecart-droite": from(trial, ({ line }) => line),
    "ecart-moyenne": from(trial, ({ mean }) => mean),
    "ecart-voisins": from(trial, ({ neighbours }) => neighbours),
  };
  showNumbers(root, gaps, formatFine);
}
