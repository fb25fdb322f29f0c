/** Under a matplotlib figure: enlarge it, save it, and play its frames. A script of its own. */
import { create, download, reducedMotion } from "../dom.js";
import style from "./pyplot-viewer.css";

/** @typedef {import("./pyplot.js").Frame} Frame */

const SHORTEST_MS = 30;
const LONGEST_MS = 3000;
const PATIENCE_MS = 700;
const PNG_SCALE = 2;

document.head.append(create("style", "", style));

/** @type {(text: string, action: () => void) => HTMLButtonElement} */
function button(text, action) {
  const element = create("button", "", text);
  element.addEventListener("click", action);
  return element;
}

export class Viewer {
  /** @type {Frame[]} */
  #frames = [];
  #shown = 0;
  /** Whether it is playing but has no next frame, which Python may still be drawing. */
  #starved = false;
  #timer = 0;
  #image;
  #paint;
  #player = create("span", "film");
  #toggle = button("Lire", () => (this.#timer ? this.pause() : this.#play()));
  #slider = Object.assign(create("input", ""), { type: "range", min: "0" });
  #counter = create("span", "rank");

  /**
   * @param {HTMLElement} element
   * @param {HTMLImageElement} image
   * @param {(frame: Frame) => void} paint Puts a frame in the image.
   */
  constructor(element, image, paint) {
    this.#image = image;
    this.#paint = paint;
    const sheet = create("span", "sheet");
    const enlarge = button("Agrandir", () => {
      const isLarge = sheet.classList.toggle("large");
      enlarge.textContent = isLarge ? "Réduire" : "Agrandir";
      // It then scrolls, so the keyboard must be able to reach it.
      sheet.tabIndex = isLarge ? 0 : -1;
    });
    const tools = create("span", "tools");
    tools.append(
      enlarge,
      create("span", "", "Enregistrer\u00a0:"),
      this.#saver("PNG", () => this.#png()),
      this.#saver("SVG", async () => this.#frames[this.#shown].svg),
    );
    this.#slider.setAttribute("aria-label", "Image de l’animation");
    this.#slider.addEventListener("input", () => {
      this.pause();
      this.#go(this.#slider.valueAsNumber);
    });
    this.#player.append(this.#toggle, this.#slider, this.#counter);
    // The output is a live region, which would read out every frame.
    element.setAttribute("aria-live", "off");
    sheet.append(image);
    element.append(sheet, this.#player, tools);
  }

  /** @param {Frame} frame In place of all that it had. The image already shows it. */
  start(frame) {
    this.pause();
    [this.#frames, this.#shown, this.#starved] = [[frame], 0, !reducedMotion.matches];
    this.#player.hidden = true;
    this.#image.style.setProperty("--natural", `${frame.width}px`);
  }

  /** @param {Frame} frame */
  add(frame) {
    this.#slider.max = String(this.#frames.push(frame) - 1);
    this.#player.hidden = false;
    this.#count();
    if (this.#starved) this.#advance();
  }

  pause() {
    this.#starved = false;
    this.#rest();
  }

  #rest() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#toggle.textContent = "Lire";
  }

  #play() {
    if (this.#shown === this.#frames.length - 1) this.#go(0);
    this.#advance();
  }

  #advance() {
    const next = this.#frames[this.#shown + 1];
    this.#rest();
    this.#starved = !next;
    this.#toggle.textContent = "Pause";
    if (!next) {
      // Its button must not flicker between two frames.
      this.#timer = window.setTimeout(() => this.#rest(), PATIENCE_MS);
      return;
    }
    const step = () => {
      this.#go(this.#shown + 1);
      this.#advance();
    };
    this.#timer = window.setTimeout(step, Math.min(Math.max(next.delay, SHORTEST_MS), LONGEST_MS));
  }

  /** @param {number} index */
  #go(index) {
    this.#shown = index;
    this.#paint(this.#frames[index]);
    this.#count();
  }

  #count() {
    const [rank, last] = [this.#frames[this.#shown].rank, this.#frames.at(-1)?.rank];
    this.#slider.value = String(this.#shown);
    this.#slider.setAttribute("aria-valuetext", `Image ${rank} sur ${last}`);
    this.#counter.textContent = `${rank}\u00a0/\u00a0${last}`;
  }

  /** @type {(format: string, content: () => Promise<BlobPart>) => HTMLButtonElement} */
  #saver(format, content) {
    const name = `figure.${format.toLowerCase()}`;
    const element = button(format, async () => download(name, await content()));
    element.setAttribute("aria-label", `Enregistrer la figure en ${format}`);
    return element;
  }

  /** @returns {Promise<Blob>} */
  async #png() {
    const frame = this.#frames[this.#shown];
    const picture = Object.assign(new Image(), { src: this.#image.src });
    await picture.decode();
    const [width, height] = [frame.width * PNG_SCALE, frame.height * PNG_SCALE];
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
    return canvas.convertToBlob();
  }
}
