/** What a cell says of itself: its buttons and its status line. */
import { isDownloadError } from "../python/start.js";

export const STATUS = {
  idle: "",
  waiting: "En attente de Python…",
  running: "Exécution en cours…",
  done: "Terminé.",
  error: "Interrompu par une erreur.",
  stopped: "Arrêté.",
};
export const BLOCKED = "Une autre cellule de la page n’a pas fini.";
export const NOT_RUN = "Vous avez modifié ce code. Exécutez-le pour voir son effet.";
export const SLOW = "La vérification continue. Vous pouvez attendre, ou l’arrêter.";
/** Python stops endless `while` loops itself. This is for the rest, and gives no verdict. */
export const CHECK_MINUTES = 2;

export const GIVEN_UP = `Votre code n’avait pas fini après ${CHECK_MINUTES}\u00a0minutes. Cela ne dit pas s’il est juste\u00a0: il peut être très long, ou ne jamais s’arrêter.`;
export const NO_PYTHON = "Python n’a pas pu démarrer. Votre code est intact.";

/** Why a run that had started gave no result. @param {unknown} error */
export const breakdown = (error) =>
  isDownloadError(error)
    ? `Un module n’a pas pu être téléchargé\u00a0: ${error.message}.`
    : "Ce code a fait planter Python, qui redémarre. Cherchez une récursion sans fin, un calcul trop gourmand en mémoire ou un arrêt forcé du programme.";

/** By tenths, since a screen reader speaks each change. @param {number} share */
export const downloading = (share) =>
  `Téléchargement de modules supplémentaires\u00a0: ${10 * Math.floor(10 * share)}\u00a0%`;

/** @param {boolean} exercise */
export const markup = (exercise) => `
  <div class="actions">
    ${exercise ? '<button type="button" class="primary" data-action="check">Vérifier</button>' : ""}
    <button type="button" ${exercise ? "" : 'class="primary"'} data-action="run">Exécuter</button>
    <button type="button" data-action="stop">Arrêter</button>
    <button type="button" data-action="stop-other" hidden>Arrêter l’autre cellule</button>
    <span class="quiet">
      <button type="button" data-action="step">Pas à pas</button>
      <button type="button" data-action="reset"></button>
      <button type="button" data-action="download">Télécharger</button>
    </span>
  </div>
  <p class="cell-line">
    <span class="cell-status" role="status"></span>
    <span class="cell-hint">
      <span class="passing">Entrée&nbsp;: modifier le code. Tab&nbsp;: passer.</span>
      <span class="editing">Ctrl+Entrée&nbsp;: exécuter. Échap puis Tab&nbsp;: quitter l’éditeur.</span>
    </span>
  </p>`;
