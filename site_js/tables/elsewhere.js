/** Opens the two columns on show in one of the lesson's other applets, just below. */
import { showApplet } from "../applets/applet.js";
import { create, find, setText } from "../dom.js";
import { python } from "../python/start.js";

/** @typedef {import("./chosen.js").Choice} Choice */

const MARKUP = `
  <select aria-label="Ouvrir ces deux colonnes dans une expérience de la leçon">
    <option value="">Ouvrir dans une expérience de la leçon…</option>
  </select>
  <p class="complaint" role="alert"></p>`;

/**
 * @param {HTMLElement} host
 * @param {Record<string, string>} applets The question that each one asks, by name.
 * @returns {(choice: Choice | null) => void} Gives the columns to show, or null if there are none.
 */
export function elsewhere(host, applets) {
  host.innerHTML = MARKUP;
  /** @type {HTMLSelectElement} */
  const menu = find(host, "select");
  menu.append(...Object.entries(applets).map(([name, question]) => new Option(question, name)));
  const below = create("div", "");
  host.closest("lesson-applet")?.after(below);
  /** @type {Choice | null} */
  let current = null;

  async function open() {
    const [name, choice] = [menu.value, current];
    below.replaceChildren();
    setText(find(host, ".complaint"), "");
    if (!name || !choice) return;
    const { opening, problem } = await python.applets
      .call("lecon.scenes.vos_donnees:opening_in", name, choice)
      .catch(() => ({ problem: "Python n’a pas pu préparer cette expérience." }));
    if (name !== menu.value || choice !== current) return;
    if (opening) showApplet(below, name, opening);
    else setText(find(host, ".complaint"), problem);
  }
  menu.addEventListener("change", async () => {
    await open();
    if (below.firstChild) below.scrollIntoView({ block: "nearest" });
  });
  return (choice) => {
    menu.disabled = !choice;
    if (choice === current) return;
    current = choice;
    open();
  };
}
