/** The one canvas plot. It owns axes, pixels and colours; what is drawn comes in layers. */
import "./plot.css";
import { scaleLinear, scaleSymlog } from "d3-scale";
import { create, setText } from "../dom.js";
import { formatCell, formatExact, roundedWithin } from "../numbers.js";

/**
 * @typedef {object} Axis
 * @property {string} title With its unit.
 * @property {number[]} domain In the model's units.
 * @property {number} [unit] Ticks count in this: 1000 for an axis titled in thousands.
 * @property {number} [origin] What the ticks read where the model has zero.
 * @property {number[]} [ticks] Marks these values, on a scale that squeezes the large ones.
 * @property {[number, string][] | null} [labels] Marks these values, with these words.
 */
/**
 * With `sameScale`, one domain is widened so that a right angle looks like one. `bare` has no ticks.
 * @typedef {{title?: string, x: Axis, y: Axis, sameScale?: boolean, bare?: boolean}} Axes
 */
/** @typedef {(plot: Plot) => void} Layer */
/** @typedef {import("d3-scale").ScaleContinuousNumeric<number, number>} Scale */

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
  /** Above 1 on a projector. It follows the font size that the stylesheet gives the plot. */
  zoom = 1;
  /** Changes whenever the same layer would paint different pixels. */
  look = 0;
  /** While a handle is held, the axes stay as they are. */
  held = false;
  /** Holds the canvas, and handles above it. */
  area = create("div", "plot-area");
  #canvas = create("canvas", "");
  pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** @type {Layer[]} */
  #layers = [];
  #size = { width: 0, height: 0 };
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
    this.#canvas.setAttribute("role", "img");
    this.area.append(this.#canvas);
    host.classList.add("plot");
    const { title, x, y } = this.#titles;
    host.append(title, y, this.area, x);
    this.setAxes(axes);
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#layOut();
    });
    sizes.observe(this.area);
    const themes = new MutationObserver(() => this.#layOut());
    themes.observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
    this.#life.signal.addEventListener("abort", () => {
      sizes.disconnect();
      themes.disconnect();
    });
    this.#followDensity();
  }

  /** For a plot that leaves the page, which its observers would otherwise keep in memory. */
  dispose() {
    this.#life.abort();
  }

  /**
   * @param {Layer[]} layers From back to front.
   * @param {string} description For readers who cannot see the picture.
   */
  draw(layers, description) {
    this.#layers = layers;
    this.#canvas.setAttribute("aria-label", description);
    this.#paint();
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
    for (const name of /** @type {const} */ (["x", "y"]))
      setText(this.#titles[name], axes[name].title);
    this.#layOut();
  }

  /**
   * The plot and its titles, as a PNG.
   * @param {string} heading
   * @returns {Promise<Blob>}
   */
  snapshot(heading) {
    const [{ width, height }, scale] = [this.#canvas, devicePixelRatio * this.zoom];
    const sheet = new OffscreenCanvas(width + 24 * scale, height + 84 * scale);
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

  /** Where a pointer is, in plot pixels. @param {MouseEvent} event */
  pixel({ clientX, clientY }) {
    const { left, top } = this.area.getBoundingClientRect();
    return { x: (clientX - left) / this.zoom, y: (clientY - top) / this.zoom };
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

  get narrow() {
    return this.#size.width < 420 * this.zoom;
  }

  get #bare() {
    return this.#axes.bare || this.#size.width < NARROWEST_WITH_TICKS * this.zoom;
  }

  /** Zooming, or a move to another screen, changes the density without any resize. */
  #followDensity() {
    const changed = () => {
      this.#layOut();
      this.#followDensity();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", changed, { once: true, signal: this.#life.signal });
  }

  #layOut() {
    if (this.#size.width === 0) return;
    this.look++;
    this.#colours.clear();
    this.zoom = Number.parseFloat(this.#style.fontSize) / FONT_SIZE;
    this.#font = `${FONT_SIZE}px ${this.#style.fontFamily}`;
    for (const side of /** @type {const} */ (["width", "height"])) {
      // A whole number of device pixels, shown at exactly that size: anything else blurs.
      this.#canvas[side] = Math.round(this.#size[side] * devicePixelRatio);
      this.#canvas.style[side] = `${this.#canvas[side] / devicePixelRatio}px`;
    }
    const margin = this.#bare ? NO_MARGIN : MARGIN;
    this.y = scaleFor(this.#axes.y, [this.#size.height / this.zoom - margin.bottom, margin.top]);
    const labels = this.#bare ? [] : ticks(this.y, this.#axes.y, PIXELS_PER_TICK.y);
    this.pen.font = this.#font;
    const widths = labels.map(({ label }) => this.pen.measureText(label).width + 7);
    const left = Math.max(margin.left, Math.min(Math.max(...widths), WIDEST_LABEL));
    this.x = scaleFor(this.#axes.x, [left, this.#size.width / this.zoom - margin.right]);
    if (this.#axes.sameScale) equalise(this.x, this.y);
    this.#paint();
  }

  #paint() {
    const { width, height } = this.#size;
    if (width === 0 || height === 0) return;
    const { pen } = this;
    const [left, right] = this.x.range();
    const [bottom, top] = this.y.range();
    const scale = devicePixelRatio * this.zoom;
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.clearRect(0, 0, width + 1, height + 1);
    pen.fillStyle = this.colour("paper");
    pen.fillRect(left, top, right - left, bottom - top);
    pen.font = this.#font;
    pen.textBaseline = "middle";
    if (!this.#bare) this.#paintTicks();
    const frame = new Path2D();
    frame.rect(left, top, right - left, bottom - top);
    pen.strokeStyle = this.colour("border");
    pen.stroke(frame);
    pen.save();
    pen.clip(frame);
    for (const layer of this.#layers) {
      pen.save();
      layer(this);
      pen.restore();
    }
    pen.restore();
  }

  #paintTicks() {
    const { pen } = this;
    const [left, right] = this.x.range();
    const [bottom, top] = this.y.range();
    pen.fillStyle = this.colour("muted");
    pen.strokeStyle = this.colour("grid");
    pen.beginPath();
    pen.textAlign = "center";
    let written = 0;
    for (const { pixel, label } of ticks(this.x, this.#axes.x, PIXELS_PER_TICK.x)) {
      pen.moveTo(pixel, top);
      pen.lineTo(pixel, bottom);
      const half = pen.measureText(label).width / 2;
      const middle = Math.min(pixel, right + MARGIN.right - half);
      if (middle - half < written) continue;
      pen.fillText(label, middle, bottom + 12);
      written = middle + half + 3;
    }
    pen.textAlign = "right";
    for (const { pixel, label } of ticks(this.y, this.#axes.y, PIXELS_PER_TICK.y)) {
      pen.moveTo(left, pixel);
      pen.lineTo(right, pixel);
      pen.fillText(label, left - 5, Math.max(pixel, top + 6), left - 5);
    }
    pen.stroke();
  }
}

/**
 * @param {Axis} axis
 * @param {number[]} range
 * @returns {Scale}
 */
function scaleFor(axis, range) {
  return axis.ticks ? scaleSymlog(axis.domain, range) : scaleLinear(axis.domain, range);
}

/** @param {number[]} interval */
const length = ([from, to]) => Math.abs(to - from);

/** @param {Scale[]} scales */
function equalise(...scales) {
  const unitsPerPixel = Math.max(...scales.map((s) => length(s.domain()) / length(s.range())));
  for (const scale of scales) {
    const [from, to] = scale.domain();
    const extra = (unitsPerPixel * length(scale.range()) - (to - from)) / 2;
    scale.domain([from - extra, to + extra]);
  }
}

/**
 * @param {Scale} scale
 * @param {Axis} axis
 * @param {number} spacing
 */
function ticks(scale, axis, spacing) {
  const { unit = 1, origin = 0 } = axis;
  const read = scaleLinear([0, unit], [origin, origin + 1]);
  const count = Math.max(2, length(scale.range()) / spacing);
  const values = axis.ticks ?? scaleLinear(scale.domain().map(read), [0, 1]).ticks(count);
  // As a year is written.
  const format = values.every((at) => at >= 1500 && at < 2500) ? formatCell : formatExact;
  /** @type {[number, string][]} */
  const labels = axis.labels ?? values.map((at) => [read.invert(at), format(at)]);
  return labels.map(([at, label]) => ({ pixel: Math.round(scale(at)) + 0.5, label }));
}
