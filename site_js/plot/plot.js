/** The one canvas plot. It owns axes, pixels and colours; what is drawn comes in layers. */
import "./plot.css";
import { scaleLinear } from "d3-scale";
import { create, setText } from "../dom.js";
import { clamp, roundedWithin } from "../numbers.js";
import { equalise, length, scaleFor, ticks } from "./scales.js";
import { watchSurroundings } from "./surroundings.js";

/** @import { Axis, Scale } from "./scales.js" */
/**
 * With `sameScale`, one domain is widened so that a right angle looks like one. `bare` has no ticks.
 * @typedef {{title?: string, x: Axis, y: Axis, sameScale?: boolean, bare?: boolean}} Axes
 */
/**
 * What paints, or a list of layers from back to front, or nothing: `shown && line(…)` is a layer.
 * @typedef {((plot: Plot) => void) | Layer[] | false | null | undefined} Layer
 */

/** In plot pixels, like all sizes: CSS pixels times `zoom`. */
const FONT_SIZE = 12;
const MARGIN = { top: 1, right: 10, bottom: 20, left: 34 };
const WIDEST_LABEL = 80;
const NO_MARGIN = { top: 1, right: 1, bottom: 1, left: 1 };
const PIXELS_PER_TICK = { x: 60, y: 42 };
const NARROWEST_WITH_TICKS = 130;

export class Plot {
  /** Model units to plot pixels. @type {Scale} */
  x = scaleLinear();
  /** @type {Scale} */
  y = scaleLinear();
  /** The frame's edges, in plot pixels. */
  box = { left: 0, right: 0, bottom: 0, top: 0 };
  /** Above 1 on a projector. It follows the font size that the stylesheet gives the plot. */
  zoom = 1;
  /** As on a phone, where markers are smaller. */
  narrow = false;
  /** Changes whenever the same layer would paint different pixels. */
  look = 0;
  /** While a handle is held, the axes stay as they are. */
  held = false;
  /** Holds the canvas, and handles above it. */
  area = create("div", "plot-area");
  #canvas = this.area.appendChild(create("canvas", "", { role: "img" }));
  pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** @type {Layer} */
  #layers;
  #place = { width: 0, height: 0, near: false };
  #grid = new Path2D();
  #stale = false;
  #style = getComputedStyle(this.area);
  /** Reading a style after any change to the page costs a recalculation. @type {Map<string, string>} */
  #colours = new Map();
  #font = "";
  #life = new AbortController();
  #axes;
  #titles = {
    title: create("div", "plot-title"),
    x: create("div", "plot-x-title"),
    y: create("div", "plot-y-title"),
  };

  /**
   * @param {HTMLElement} host
   * @param {Axes} axes
   */
  constructor(host, axes) {
    this.#axes = axes;
    host.classList.add("plot");
    const { title, x, y } = this.#titles;
    host.append(title, y, this.area, x);
    this.setAxes(axes);
    watchSurroundings(this.area, this.#life.signal, (place) => {
      this.#place = place;
      this.#layOut();
    });
  }

  /** For a plot that leaves the page, which its observers would otherwise keep in memory. */
  dispose() {
    this.#life.abort();
  }

  /**
   * @param {Layer} layers
   * @param {string} description For readers who cannot see the picture.
   */
  draw(layers, description) {
    this.#layers = layers;
    this.#canvas.setAttribute("aria-label", description);
    this.#stale = true;
    // Text on a canvas makes the browser lay the page out: the caller's other changes go first.
    queueMicrotask(() => this.#stale && this.#repaint());
  }

  /** @param {number[][]} domains For x and for y. */
  setDomains([x, y]) {
    const axes = this.#axes;
    if (this.held || String([x, y]) === String([axes.x.domain, axes.y.domain])) return;
    this.setAxes({ ...axes, x: { ...axes.x, domain: x }, y: { ...axes.y, domain: y } });
  }

  /** @param {Axes} axes */
  setAxes(axes) {
    this.#axes = axes;
    setText(this.#titles.title, axes.title ?? "");
    setText(this.#titles.x, axes.x.title);
    setText(this.#titles.y, axes.y.title);
    this.#layOut();
  }

  /**
   * The plot and its titles, as a PNG.
   * @param {string} heading
   * @param {string[]} notes A line each, below.
   * @returns {Promise<Blob>}
   */
  snapshot(heading, notes) {
    this.#place.near = true;
    this.#layOut();
    const [{ width, height }, scale] = [this.#canvas, devicePixelRatio * this.zoom];
    const sheet = new OffscreenCanvas(
      width + 24 * scale,
      height + (84 + 18 * notes.length) * scale,
    );
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (sheet.getContext("2d"));
    pen.fillStyle = this.colour("panel");
    pen.fillRect(0, 0, sheet.width, sheet.height);
    pen.drawImage(this.#canvas, Math.round(12 * scale), Math.round(56 * scale));
    pen.scale(scale, scale);
    pen.fillStyle = this.colour("ink");
    pen.font = `bold ${this.#font}`;
    pen.fillText(heading, 12, 24, width / scale);
    pen.font = this.#font;
    pen.fillText(this.#axes.y.title, 12, 49, width / scale);
    for (const [i, note] of notes.entries())
      pen.fillText(note, 12, height / scale + 90 + 18 * i, width / scale);
    pen.textAlign = "right";
    pen.fillText(this.#axes.x.title, width / scale, height / scale + 70, width / scale);
    return sheet.convertToBlob();
  }

  /** @param {string} name One of page.css's colours, such as "line". */
  colour(name) {
    const colour = this.#colours.get(name) ?? this.#style.getPropertyValue(`--descente-${name}`);
    this.#colours.set(name, colour);
    return colour;
  }

  /** Paints a layer now, and leaves the pen as it was. @param {Layer} layer */
  paint(layer) {
    if (Array.isArray(layer)) for (const part of layer) this.paint(part);
    if (typeof layer !== "function") return;
    this.pen.save();
    layer(this);
    this.pen.restore();
  }

  get domains() {
    return [this.x.domain(), this.y.domain()];
  }

  /** @typedef {(point: number[]) => number[]} Conversion */
  /** @type {Conversion} */
  toPixel = ([x, y]) => [this.x(x), this.y(y)];
  /** @type {Conversion} */
  fromPixel = ([x, y]) => [this.x.invert(x), this.y.invert(y)];
  /** The nearest point that the plot shows. @type {Conversion} */
  inside = (point) => this.domains.map(([low, high], i) => clamp(point[i], low, high));
  /** The point at these shares of the axes. @type {Conversion} */
  along = (shares) => this.domains.map(([low, high], i) => low + shares[i] * (high - low));

  /** The CSS transform that brings an element of `area` to a point. @param {number[]} point */
  translation([x, y]) {
    return `translate(${this.zoom * this.x(x)}px, ${this.zoom * this.y(y)}px)`;
  }

  /** Where a pointer is, in plot pixels. @param {MouseEvent} event */
  pointer({ clientX, clientY }) {
    const { left, top } = this.area.getBoundingClientRect();
    return [(clientX - left) / this.zoom, (clientY - top) / this.zoom];
  }

  /** @param {(point: number[]) => void} listener Gets each click inside the frame. */
  onClick(listener) {
    this.#canvas.addEventListener("click", (event) => {
      const point = this.fromPixel(this.pointer(event));
      if (String(point) === String(this.inside(point))) listener(point);
    });
  }

  /**
   * A dragged value, without the digits that are finer than a pixel.
   * @param {"x" | "y"} axis
   * @param {number} value
   * @param {number} [coarser] 10 drops one more.
   */
  rounded(axis, value, coarser = 1) {
    return roundedWithin(value, coarser * length(this[axis].domain()));
  }

  #layOut() {
    if (this.#place.width === 0) return;
    this.look++;
    this.#colours.clear();
    this.zoom = Number.parseFloat(this.#style.fontSize) / FONT_SIZE;
    this.#font = `${FONT_SIZE}px ${this.#style.fontFamily}`;
    for (const side of /** @type {const} */ (["width", "height"])) {
      // A whole number of device pixels, shown at exactly that size: anything else blurs.
      const pixels = Math.round(this.#place[side] * devicePixelRatio);
      this.#canvas.style[side] = `${pixels / devicePixelRatio}px`;
      // Far from the window, pixels would only take memory, and be copied again at every frame.
      this.#canvas[side] = this.#place.near ? pixels : 1;
    }
    const width = this.#place.width / this.zoom;
    this.narrow = width < 420;
    const bare = this.#axes.bare || width < NARROWEST_WITH_TICKS;
    const margin = bare ? NO_MARGIN : MARGIN;
    const [top, bottom] = [margin.top, this.#place.height / this.zoom - margin.bottom];
    this.y = scaleFor(this.#axes.y).range([bottom, top]);
    const labels = bare ? [] : ticks(this.y, this.#axes.y, PIXELS_PER_TICK.y);
    this.pen.font = this.#font;
    const widths = labels.map(({ label }) => this.pen.measureText(label).width + 7);
    const left = clamp(Math.max(...widths), margin.left, WIDEST_LABEL);
    this.box = { left, right: width - margin.right, bottom, top };
    this.x = scaleFor(this.#axes.x).range([left, this.box.right]);
    if (this.#axes.sameScale) equalise(this.x, this.y);

    // The margins, which no layer changes, are painted now. The pen is then confined to the rest.
    const [{ pen }, { right }, scale] = [this, this.box, devicePixelRatio * this.zoom];
    // On whole device pixels, so that each painting covers the last one exactly.
    const [x0, y0, x1, y1] = [left, top, right, bottom].map((at) => Math.round(at * scale) / scale);
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.textBaseline = "middle";
    this.#grid = new Path2D();
    if (!bare) this.#paintTicks();
    pen.beginPath();
    pen.rect(x0, y0, x1 - x0, y1 - y0);
    pen.strokeStyle = this.colour("border");
    pen.lineWidth = 1.5;
    pen.stroke();
    pen.lineWidth = 1;
    pen.clip();
    this.#repaint();
  }

  #repaint() {
    const { width, height } = this.#place;
    this.#stale = false;
    if (width === 0 || height === 0) return;
    const { pen } = this;
    pen.fillStyle = this.colour("paper");
    pen.fillRect(0, 0, width, height);
    pen.strokeStyle = this.colour("grid");
    pen.stroke(this.#grid);
    this.paint(this.#layers);
  }

  /** Fewer than usual where their labels would nearly touch. */
  #xTicks() {
    const usual = ticks(this.x, this.#axes.x, PIXELS_PER_TICK.x);
    const widest = Math.max(...usual.map(({ label }) => this.pen.measureText(label).width));
    if (usual.length < 2 || usual[1].pixel - usual[0].pixel >= widest + FONT_SIZE) return usual;
    const fewer = ticks(this.x, this.#axes.x, 1.5 * PIXELS_PER_TICK.x);
    return fewer.length > 1 ? fewer : usual;
  }

  #paintTicks() {
    const { pen } = this;
    const { left, right, bottom, top } = this.box;
    pen.fillStyle = this.colour("muted");
    pen.textAlign = "center";
    let written = 0;
    for (const { pixel, label } of this.#xTicks()) {
      this.#grid.moveTo(pixel, top);
      this.#grid.lineTo(pixel, bottom);
      const half = pen.measureText(label).width / 2;
      const middle = Math.min(pixel, right + MARGIN.right - half);
      if (middle - half < written) continue;
      pen.fillText(label, middle, bottom + 12);
      written = middle + half + 7;
    }
    pen.textAlign = "right";
    for (const { pixel, label } of ticks(this.y, this.#axes.y, PIXELS_PER_TICK.y)) {
      this.#grid.moveTo(left, pixel);
      this.#grid.lineTo(right, pixel);
      pen.fillText(label, left - 5, Math.max(pixel, top + 6), left - 5);
    }
  }
}
