import { config, siteRoot } from "../config.js";
import { create, loadScript } from "../dom.js";

const loaded = () => "descenteEditor" in window;

/** @param {URL} url */
const refresh = async (url) => (await fetch(url, { cache: "reload" })).arrayBuffer();

/** Settles once the editor's script has run. Until then, each failure is shown in every cell. */
export async function loadEditor() {
  const url = new URL(config.editor, siteRoot);
  if (!loaded()) await loadScript(url);
  while (!loaded()) {
    await offerRetry();
    // The browser's cache may hold the bad reply, and a script element cannot go around it.
    if (config.delivery !== "archive") await refresh(url).catch(console.warn);
    await loadScript(url);
  }
}

/** @returns {Promise<void>} When the reader asks for another attempt. */
function offerRetry() {
  return new Promise((resolve) => {
    const notices = [...document.querySelectorAll("python-cell")].map((cell) => {
      const text = "L’éditeur n’a pas pu être téléchargé. Votre code enregistré est intact.";
      const notice = cell.appendChild(create("p", "actions", text));
      notice.appendChild(create("button", "primary", "Réessayer")).addEventListener("click", () => {
        for (const other of notices) other.remove();
        resolve();
      });
      return notice;
    });
  });
}
