/** Tells the student, wherever they are in a page, when their work is not safe in this browser. */
import { activity, isStray } from "../config.js";
import { create, download, orElse } from "../dom.js";
import { notify, withdraw } from "../notices.js";
import { wasCleared, wasJustCleared } from "./clearing.js";
import { toJson } from "./file.js";
import * as store from "./store.js";
import { everything, isAllStored, saved, unsavedNames, watch } from "./store.js";

export const EXPORT_NAME = "descente-travail.json";
const NOT_SAVED =
  "Ce navigateur n’enregistre pas votre travail (stockage plein ou bloqué). Exportez-le avant de quitter la page.";
const FRAMED =
  "Dans ce cadre, le navigateur peut effacer votre travail dès qu’on le ferme. Remettez-le ou exportez-le avant de partir, ou ";
const STRAY =
  "Cette page est ouverte hors de l’activité Moodle\u00a0: ce que vous y faites n’est ni gardé ni noté.";
const FILES_UNREAD =
  "Le navigateur n’a pas donné accès à vos fichiers ni à votre tableau. Si vous en avez, ils manquent dans l’exportation.";

export async function exportWork() {
  download(EXPORT_NAME, toJson(await everything()));
  if (saved.files.unread.size === 0) withdraw("unread");
  else notify("unread", FILES_UNREAD, { Réessayer: exportWork }, "Fermer");
}

export function guardWork() {
  activity?.enter(document, store);
  if (isStray) {
    notify("stray", STRAY, {}, "Fermer");
    for (const help of document.querySelectorAll(".help > :last-child")) help.remove();
  }
  /** A warning that was closed comes back when more is at risk. @type {string[]} */
  let known = [];
  watch(() => {
    const names = unsavedNames();
    if (names.length === 0) withdraw("unsaved");
    else if (names.some((name) => !known.includes(name))) {
      notify("unsaved", NOT_SAVED, { Exporter: exportWork }, "Fermer");
    }
    known = names;
  });
  addEventListener("beforeunload", (event) => {
    if (!isAllStored() && !wasCleared()) event.preventDefault();
  });
  if (wasJustCleared()) {
    notify("cleared", "Le travail gardé dans ce navigateur a été effacé.", {}, "Fermer");
  }
}

/** Another site's frame has a storage of its own, which Safari forgets when it quits. */
export const isInForeignFrame = () => orElse(() => top?.location.origin !== location.origin, true);

export function frameWarning() {
  const apart = { href: location.href, target: "_blank" };
  const link = create("a", "", apart, "travaillez dans un onglet à part");
  return create("p", "frame-warning", FRAMED, link, " (ce qui est déjà fait ici s’y importe).");
}
