/** The place of a matplotlib figure (atelier/plotting). Its viewer is only fetched when needed. */
import { create, loadScript } from "../dom.js";
import { packBytes } from "../python/start.js";
import { figureElement } from "./figure.js";

/** @typedef {{svg: string, alt: string, width: number, height: number, film: number, rank: number, delay: number}} Frame */
/** @typedef {import("./pyplot-viewer.js").Viewer} Viewer */

/** @type {Promise<typeof import("./pyplot-viewer.js")> | undefined} */
let loading;

async function load() {
  const script = new Blob([await packBytes("pyplot")], { type: "text/javascript" });
  await loadScript(URL.createObjectURL(script));
  return Reflect.get(window, "descentePyplot");
}

/**
 * One of ours, or one of matplotlib's.
 * @type {(figure: any, replay: boolean) => {element: HTMLElement, show: (figure: any) => void, dispose: () => void}}
 */
export const anyFigure = (figure, replay) =>
  "svg" in figure ? pyplotElement(figure) : figureElement(figure, replay);

/** @param {Frame} first */
function pyplotElement(first) {
  const element = create("span", "figure pyplot");
  const image = element.appendChild(create("img", ""));
  loading ??= load();
  // Without its viewer, a figure is still a picture.
  const viewer = loading.then(({ Viewer }) => new Viewer(element, image, paint));
  viewer.catch(() => {
    loading = undefined;
  });
  /** @param {(viewer: Viewer) => void} action */
  const withViewer = (action) => void viewer.then(action, () => {});

  /** As an image, an SVG runs no script and fetches nothing. @param {Frame} frame */
  function paint({ svg, alt, width, height }) {
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    Object.assign(image, { width, height, alt, src });
  }

  /** @param {Frame} frame */
  function show(frame) {
    paint(frame);
    element.dataset.film = String(frame.film);
    withViewer((ready) => ready.start(frame));
  }
  element.addEventListener("frame", (event) =>
    withViewer((ready) => ready.add(/** @type {CustomEvent} */ (event).detail)),
  );
  show(first);
  return { element, show, dispose: () => withViewer((ready) => ready.pause()) };
}

/**
 * @param {ParentNode} output
 * @param {Frame} frame A later state of one of its figures.
 */
export function addFrame(output, frame) {
  const figure = [...output.querySelectorAll(`[data-film="${Number(frame.film)}"]`)].pop();
  figure?.dispatchEvent(new CustomEvent("frame", { detail: frame }));
}
