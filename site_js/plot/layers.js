/** The things that a plot can draw. Coordinates are in the model's units, sizes in pixels. */
import { scaleLinear } from "d3-scale";
import { clamp } from "../numbers.js";

/** @typedef {import("./plot.js").Plot} Plot */
/** @typedef {import("./plot.js").Layer} Layer */
/** @typedef {{colour: string, width?: number, dash?: readonly number[], opacity?: number}} Style */

/** Canvases drop, or take seconds to dash, strokes that end millions of pixels away. */
const FAR = 20_000;

/**
 * @param {Style} style
 * @param {(plot: Plot, pen: CanvasRenderingContext2D) => void} paint
 * @returns {Layer}
 */
export function styled({ colour, width = 2, dash = [], opacity = 1 }, paint) {
  return (plot) => {
    const { pen } = plot;
    pen.strokeStyle = pen.fillStyle = plot.colour(colour);
    pen.lineWidth = width;
    pen.lineJoin = "round";
    pen.globalAlpha = opacity;
    pen.setLineDash(dash);
    pen.beginPath();
    paint(plot, pen);
  };
}

/**
 * Traces a polyline. A point that is too far is brought closer along its own segment.
 * @param {Plot} plot
 * @param {number[]} xs
 * @param {number[]} ys
 */
export function trace({ pen, x, y }, xs, ys) {
  let [px, py] = [x(xs[0]), y(ys[0])];
  pen.moveTo(px, py);
  for (let i = 1; i < xs.length; i++) {
    const [dx, dy] = [x(xs[i]) - px, y(ys[i]) - py];
    const share = Math.min(1, FAR / Math.hypot(dx, dy));
    [px, py] = [px + share * dx, py + share * dy];
    pen.lineTo(px, py);
    if (share < 1) break;
  }
}

/**
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {Style} style
 */
export const curve = (xs, ys, style) =>
  styled(style, (plot, pen) => {
    trace(plot, xs, ys);
    pen.stroke();
  });

/**
 * A polyline that fades from its start, so that a long zigzag does not become a blot.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {Style} style
 */
export const trail = (xs, ys, style) =>
  styled(style, (plot, pen) => {
    for (let i = 0; i + 1 < xs.length && pen.globalAlpha > 0.02; i++) {
      pen.beginPath();
      trace(plot, xs.slice(i, i + 2), ys.slice(i, i + 2));
      pen.stroke();
      pen.globalAlpha *= 0.85;
    }
  });

/**
 * A straight line, across the whole plot.
 * @param {number} slope
 * @param {number} intercept
 * @param {Style} style
 */
export const line = (slope, intercept, style) =>
  styled(style, (plot, pen) => {
    const [low, high] = plot.y.domain();
    const [left, right] = plot.x.domain();
    // Only where it is near the plot, however steep it is.
    const bounds = [2 * low - high, 2 * high - low];
    const xs = slope
      ? bounds.map((y) => clamp((y - intercept) / slope, left, right))
      : [left, right];
    trace(
      plot,
      xs,
      xs.map((x) => slope * x + intercept),
    );
    pen.stroke();
  });

/**
 * Discs of radius `width`, a little smaller on a narrow plot.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {Style} style
 */
export const points = (xs, ys, style) =>
  styled(style, ({ x, y, narrow }, pen) => {
    const radius = pen.lineWidth * (narrow ? 0.8 : 1);
    xs.forEach((value, i) => {
      pen.moveTo(x(value) + radius, y(ys[i]));
      pen.arc(x(value), y(ys[i]), radius, 0, 2 * Math.PI);
    });
    pen.fill();
  });

/**
 * At each x, a vertical stroke between two heights.
 * @param {number[]} xs
 * @param {number[]} from
 * @param {number[]} to
 * @param {Style} style
 */
export const verticals = (xs, from, to, style) =>
  styled(style, (plot, pen) => {
    for (const [i, x] of xs.entries()) trace(plot, [x, x], [from[i], to[i]]);
    pen.stroke();
  });

/**
 * The colour of each band of altitude, from the highest (0) down.
 * @param {Plot} plot
 * @param {number} bands
 */
export function altitudes(plot, bands) {
  const stops = [0, 1, 2, 3, 4];
  return scaleLinear(
    stops.map((stop) => bands * (1 - stop / 4)),
    stops.map((stop) => plot.colour(`altitude-${stop}`)),
  );
}

/**
 * Nested closed curves, from the highest down, and the ground between them.
 * @param {[number[], number[]][]} rings
 * @param {Style} style
 */
export const contours = (rings, style) =>
  styled(style, (plot, pen) => {
    const colour = altitudes(plot, rings.length);
    pen.globalAlpha = 1;
    pen.fillStyle = colour(0);
    pen.fillRect(0, 0, plot.x.range()[1], plot.y.range()[0]);
    for (const [i, [xs, ys]] of rings.entries()) {
      pen.beginPath();
      trace(plot, xs, ys);
      pen.globalAlpha = 1;
      pen.fillStyle = colour(i + 1);
      pen.fill();
      pen.globalAlpha = style.opacity ?? 1;
      pen.stroke();
    }
  });

/**
 * Gives a layer a glow of the paper's colour, so that it stands out from any ground.
 * @param {Layer} layer
 * @returns {Layer}
 */
export const haloed = (layer) => (plot) => {
  plot.pen.shadowColor = plot.colour("paper");
  plot.pen.shadowBlur = 3 * devicePixelRatio;
  layer(plot);
};

/**
 * Text on a halo, moved as little as it takes to be inside the plot.
 * @param {Plot} plot
 * @param {string} text
 * @param {number} x In pixels.
 * @param {number} y
 */
export function write(plot, text, x, y) {
  const { pen } = plot;
  const [[left, right], [bottom, top]] = [plot.x.range(), plot.y.range()];
  pen.save();
  pen.font = `bold ${pen.font}`;
  const half = pen.measureText(text).width / 2 + 3;
  const place = /** @type {const} */ ([
    clamp(x, left + half, right - half),
    clamp(y, top + 9, bottom - 8),
  ]);
  pen.textAlign = "center";
  pen.strokeStyle = plot.colour("paper");
  pen.lineWidth = 3;
  pen.setLineDash([]);
  pen.strokeText(text, ...place);
  pen.fillText(text, ...place);
  pen.restore();
}

/**
 * Layers that are slow to paint and seldom change: painted once, then copied. They must come first.
 * @param {Layer[]} layers
 * @returns {Layer}
 */
export function frozen(layers) {
  const copy = document.createElement("canvas");
  let look = 0;
  return (plot) => {
    const { pen } = plot;
    if (look !== plot.look) {
      look = plot.look;
      for (const layer of layers) {
        pen.save();
        layer(plot);
        pen.restore();
      }
      Object.assign(copy, { width: pen.canvas.width, height: pen.canvas.height });
      copy.getContext("2d")?.drawImage(pen.canvas, 0, 0);
    } else {
      pen.resetTransform();
      pen.drawImage(copy, 0, 0);
    }
  };
}

/**
 * A ring around a place, with its name below it.
 * @param {number} x
 * @param {number} y
 * @param {string} name
 * @param {Style} style
 */
export const landmark = (x, y, name, style) =>
  styled(style, (plot, pen) => {
    pen.arc(plot.x(x), plot.y(y), 6, 0, 2 * Math.PI);
    pen.stroke();
    const below = plot.y(y) + 17;
    write(plot, name, plot.x(x), below < plot.y.range()[0] - 8 ? below : below - 34);
  });
