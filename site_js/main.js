import "./page.css";
import "./kit/panels.css";
import "./kit/layout.css";
import "./kit/text.css";
import "./kit/controls.css";
import "./prose/code.css";
import "./prose/questions.css";
import "./prose/paper.css";
import { followLink, isolateIfAsked, LessonApplet } from "./applets/applet.js";
import "./cells/cell.css";
import "./cells/output.css";
import { loadEditor } from "./cells/load-editor.js";
import { browserIsAble, config } from "./config.js";
import { keepOffline } from "./offline/offline.js";
import { EmbedCode, embedIfAsked } from "./prose/embed.js";
import { guideReader } from "./prose/journey.js";
import { loadStills, offerPrinting } from "./prose/paper.js";
import { judgeNumbers } from "./prose/questions.js";
import { followSearchResults } from "./prose/search-results.js";
import { explainTerms } from "./prose/terms.js";
import { launch } from "./python/launch.js";
import { python } from "./python/start.js";
import { loadSandbox } from "./sandbox/load.js";
import { keepAnswers, QUESTION } from "./work/answers.js";
import { offerWork } from "./work/panel.js";
import { frameWarning, guardWork, isInForeignFrame } from "./work/warnings.js";

function start() {
  document.dispatchEvent(new Event("awake")); // For gate.js.
  isolateIfAsked();
  embedIfAsked();
  const outermost = ":is(lesson-applet, python-cell, class-grid):not(lesson-applet *)";
  const parts = [...document.querySelectorAll(outermost)];
  // A computed figure needs no Python until its code is run.
  const live = parts.filter((part) => !part.matches("[data-still]"));
  if (live.length === 0) firstRun().then(() => launch(parts));
  const started = live.length > 0 ? launch(live) : Promise.resolve();
  // When the reader prints by their menu, only Chromium and Firefox are known to load lazy images.
  if (navigator.vendor.startsWith("Apple")) started.then(loadStills);
  if (config.delivery === "offline") started.then(keepOffline);

  // Material takes bare letters for shortcuts (s: search, n: next page), even on a button or a plot.
  document.body.addEventListener("keydown", (event) => {
    if (event.key.length === 1) event.stopPropagation();
  });
  judgeNumbers();
  keepAnswers();
  const hasWork = document.querySelector(`python-cell:not([data-still] *), ${QUESTION}`);
  const text =
    document.querySelector(".alone .md-typeset") ?? document.querySelector("article, [role=main]");
  if (hasWork && !document.querySelector("saved-work")) {
    text?.append(document.createElement("saved-work"));
  }
  if (hasWork && isInForeignFrame()) text?.prepend(frameWarning());
  guardWork();
  // The bundler puts in every file that the second pattern can name.
  LessonApplet.moduleOf = (applet) =>
    applet.dataset.view
      ? import("./cells/folded.js")
      : import(`./lecon/${applet.getAttribute("name")}.js`);
  customElements.define("lesson-applet", LessonApplet);
  document.querySelectorAll("saved-work").forEach(offerWork);
  customElements.define("embed-code", EmbedCode);
  followLink();
  addEventListener("hashchange", followLink);
  explainTerms();
  followSearchResults();
  offerPrinting();
  guideReader();
  if (document.querySelector("python-cell")) wakeCells();
}

const firstRun = () =>
  new Promise((resolve) => python.cells.addEventListener("starting", resolve, { once: true }));

/** The editor is most of our JavaScript, so it waits until the applets above it are drawn. */
async function wakeCells() {
  await loadEditor();
  const { PythonCell } = await import("./cells/cell.js");
  PythonCell.equip = loadSandbox;
  customElements.define("python-cell", PythonCell);
}

if (browserIsAble) start();
