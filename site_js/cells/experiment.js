/**
 * An `@experience` in a cell's output: its figures, controls and numbers. It fires "settings" when
 * they change, and the cell then runs `next()`. Its Python side is atelier/cells/experiment.py.
 */
import "./experiment.css";
import { player } from "../applets/player.js";
import { create, find, onClick } from "../dom.js";
import { BUILDERS } from "./controls.js";
import { anyFigure } from "./pyplot.js";

/** @typedef {Record<string, any>} Values */
/** @typedef {{source: {code: string}, controls: import("./controls.js").Control[], values: Values}} Opening */
/** @typedef {{numbers: string[][], caption: string[] | null, axes: object, misfit: boolean}} Outcome */

const LONGEST_TICK_SECONDS = 0.25;
const MARKUP = `
  <div class="figures"></div>
  <button type="button" data-action="reframe" hidden>Recadrer</button>
  <div class="desk"><div class="controls"></div><dl class="readouts"></dl>
    <p class="caption" aria-live="polite"></p></div>`;

export class Experiment {
  element = create("div", "experiment");
  #axes = {};
  #due = false;
  /** The name of the control that plays. */
  #playing = "";
  /** @type {ReturnType<typeof anyFigure>[]} */
  #figures = [];
  #drawn = 0;
  /** @type {(() => void)[]} */
  #drawers = [];
  /** @type {((seconds: number) => void)[]} */
  #tickers = [];
  #tick = { request: 0, time: 0 };

  /** @param {Opening} opening */
  constructor({ source, controls, values }) {
    this.source = source;
    this.controls = controls;
    this.values = values;
    this.element.innerHTML = MARKUP;
    // A screen reader would otherwise speak the whole output again at each move.
    this.element.ariaLive = "off";
    for (const control of controls) {
      const { name, kind } = control;
      const host = find(this.element, ".controls").appendChild(create("div", `control ${kind}`));
      const show = BUILDERS[kind](host, control, (value) => {
        if (this.#playing === name) this.#playing = "";
        this.set({ [name]: value });
      });
      this.#drawers.push(() => show(this.values[name]));
      if (kind === "animation") this.#addPlayer(host, control);
    }
    onClick(this.element, "reframe", () => {
      [this.#axes, this.#due] = [{}, true];
      find(this.element, ".controls :is(input, button)").focus({ preventScroll: true });
      this.set({});
    });
  }

  /** @type {(host: HTMLElement, control: import("./controls.js").Control) => void} */
  #addPlayer(root, { name, rule }) {
    root.insertAdjacentHTML("beforeend", '<button class="primary" data-action="play"></button>');
    const params = () => ({ step: this.values[name], playing: this.#playing === name });
    /** @type {any} */
    const stage = {
      root,
      params,
      backdrop: { steps: rule.high },
      update: ({ step = params().step, playing = false }) => {
        this.#playing = playing ? name : "";
        this.set({ [name]: step });
      },
      onDraw: (/** @type {Function} */ draw) => this.#drawers.push(() => draw(params())),
      onTick: (/** @type {() => void} */ tick) => this.#tickers.push(tick),
      field() {},
    };
    player(stage, "Lancer", () => false);
  }

  /** @param {Values} change */
  set(change) {
    const values = { ...this.values, ...change };
    this.#due ||= JSON.stringify(values) !== JSON.stringify(this.values);
    this.values = values;
    for (const draw of this.#drawers) draw();
    if (this.#due) this.element.ariaBusy = "true";
    this.element.dispatchEvent(new Event("settings", { bubbles: true }));
    cancelAnimationFrame(this.#tick.request);
    this.#tick.request = requestAnimationFrame((time) => this.#play(time));
  }

  /** An animation waits for each frame, and pauses once out of sight. @param {number} time */
  #play(time) {
    if (this.#tickers.length === 0 || this.element.ariaBusy) return;
    const { top, bottom } = this.element.getBoundingClientRect();
    if (this.#playing && (bottom <= 0 || top > innerHeight)) return this.pause();
    const seconds = Math.min((time - this.#tick.time) / 1000, LONGEST_TICK_SECONDS);
    this.#tick.time = time;
    for (const tick of this.#tickers) tick(seconds);
  }

  /** The request for the latest values, if they have not been asked for: a drag builds no backlog. */
  next() {
    if (!this.#due) {
      if (this.element.ariaBusy) this.#rest();
      return null;
    }
    this.#due = false;
    this.element.classList.add("stale");
    return { ...this.source, move: { values: this.values, axes: this.#axes } };
  }

  pause() {
    this.#playing = "";
    this.set({});
  }

  /** After a stop, nothing more is asked for until a control moves. */
  halt() {
    [this.#due, this.#playing] = [false, ""];
    this.#rest();
  }

  #rest() {
    this.element.ariaBusy = null;
    this.set({});
  }

  /** A call begins, perhaps for values that a reset has since replaced. @param {Opening} call */
  begin({ source, values }) {
    this.#due ||= JSON.stringify([source, values]) !== JSON.stringify([this.source, this.values]);
    this.#drawn = 0;
  }

  /** @param {import("./figure.js").Figure} figure */
  draw(figure) {
    const rank = this.#drawn++;
    const old = this.#figures[rank];
    if (old?.element.matches(".pyplot") === "svg" in figure) return old.show(figure);
    this.#figures[rank] = anyFigure(figure, false);
    const { element } = this.#figures[rank];
    old?.dispose();
    if (old) old.element.replaceWith(element);
    else find(this.element, ".figures").append(element);
  }

  /** @param {Outcome} outcome */
  end({ numbers, caption, axes, misfit }) {
    // A figure that this call left out keeps its room, so that the controls stay under the finger.
    for (const [rank, { element }] of this.#figures.entries()) {
      element.style.visibility = rank < this.#drawn ? "" : "hidden";
    }
    find(this.element, ".readouts").replaceChildren(...numbers.map(readout));
    const [said, [lead, rest]] = [find(this.element, ".caption"), caption ?? []];
    if (!lead) said.replaceChildren();
    else if (said.textContent !== `${lead} ${rest}`) {
      said.replaceChildren(create("b", "", lead), ` ${rest}`);
    }
    find(this.element, "[data-action=reframe]").hidden = !misfit;
    this.#axes = axes;
    this.element.classList.remove("stale");
  }

  dispose() {
    this.#tickers = [];
    for (const figure of this.#figures) figure.dispose();
  }
}

/** @param {string[]} number */
function readout([label, value, text, unit, name]) {
  const [box, data] = [create("div", ""), Object.assign(create("data", "", text), { value })];
  data.dataset.name = name;
  box.append(create("dt", "", label));
  box.appendChild(create("dd", "")).append(data, unit && `\u00a0${unit}`);
  return box;
}
