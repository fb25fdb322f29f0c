/** <lesson-applet>: holds the parameters, asks Python for frames, and has a view draw them. */
import "./applet.css";
import { create, embeddedJson, setText } from "../dom.js";
import { python } from "../python/interpreter.js";
import { droite } from "./droite.js";
import { taux } from "./taux.js";

/**
 * What a view is given. `Params`, `Backdrop` and `Frame` are those of its Python scene.
 * @template Params, Backdrop
 * @typedef {object} Stage
 * @property {HTMLElement} root
 * @property {Backdrop} backdrop
 * @property {() => Params} params
 * @property {(change: Partial<Params>) => void} update Redraws; asks Python only if a value differs.
 * @property {() => void} reset Back to the opening parameters.
 */
/**
 * Builds its controls and returns its drawing function. That gets no frame if the parameters
 * have changed and Python is not there to answer.
 * @template Params, Backdrop, Frame
 * @typedef {(stage: Stage<Params, Backdrop>) => (params: Params, frame: Frame | null) => void} View
 */

/** @type {Record<string, View<any, any, any>>} */
const VIEWS = { droite, taux };

export class LessonApplet extends HTMLElement {
  #name = this.getAttribute("name") ?? "";
  /** @type {{params: object, backdrop: object, frame: object}} */
  #opening = embeddedJson(this);
  #params = this.#opening.params;
  /**
   * The latest frame, with the parameters that it answers.
   * @type {{params: object | null, frame: object | null}}
   */
  #answer = this.#opening;
  #asking = false;
  #broken = false;
  #scheduled = false;
  #notice = create("p", "applet-notice");
  /** @type {(params: object, frame: object | null) => void} */
  #draw = () => {};

  connectedCallback() {
    const root = create("div", "applet");
    this.#notice.setAttribute("role", "status");
    this.replaceChildren(root, this.#notice);
    this.#draw = VIEWS[this.#name]({
      root,
      backdrop: this.#opening.backdrop,
      params: () => this.#params,
      update: (change) => this.#update(change),
      reset: () => {
        this.dispatchEvent(new Event("reset"));
        this.#set(this.#opening.params);
      },
    });
    this.#render();
    for (const type of ["starting", "ready", "failed"]) {
      python.applets.addEventListener(type, () => this.#set(this.#params));
    }
  }

  /** @param {object} change */
  #update(change) {
    const current = new Map(Object.entries(this.#params));
    const same = Object.entries(change).every(([name, value]) => current.get(name) === value);
    this.#set(same ? this.#params : { ...this.#params, ...change });
  }

  /** @param {object} params */
  #set(params) {
    this.#params = params;
    if (params === this.#opening.params) this.#answer = this.#opening;
    this.#ask();
    this.#schedule();
  }

  get #behind() {
    return this.#answer.params !== this.#params;
  }

  /** One request at a time, always for the latest parameters: a drag builds no backlog. */
  async #ask() {
    this.toggleAttribute("data-pending", this.#behind);
    if (this.#asking || !this.#behind || !python.applets.ready) return;
    const params = this.#params;
    this.#asking = true;
    try {
      this.#answer = { params, frame: await python.applets.frame(this.#name, params) };
      this.#broken = false;
    } catch (error) {
      console.error(error);
      this.#broken = true;
    }
    this.#asking = false;
    if (params !== this.#params) this.#ask();
    this.#schedule();
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#render();
    });
  }

  #render() {
    const unanswered = this.#behind && (this.#broken || !python.applets.ready);
    if (unanswered) this.#answer = { params: null, frame: null };
    this.#draw(this.#params, this.#answer.frame);
    this.toggleAttribute("data-pending", this.#behind);
    setText(this.#notice, unanswered ? this.#excuse() : "");
  }

  #excuse() {
    if (this.#broken) return "Python n’a pas pu faire ce calcul.";
    return python.applets.error ? "Pas de calcul sans Python." : "En attente de Python…";
  }
}
