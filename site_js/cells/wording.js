/** What a cell says of itself: its buttons, and why it has no result. */
import { isDownloadError } from "../python/start.js";

export const PRECOMPUTED = "Résultat de l’exemple, calculé d’avance\u00a0:";
export const NOT_RUN = "Vous avez modifié ce code. Exécutez-le pour voir son effet.";
export const NO_PYTHON = "Python n’a pas pu démarrer. Votre code est intact.";

/** Why a run that had started gave no result. @param {unknown} error */
export const breakdown = (error) =>
  isDownloadError(error)
    ? `Un module n’a pas pu être téléchargé\u00a0: ${error.message}.`
    : "Ce code a fait planter Python, qui redémarre. Cherchez une récursion sans fin, un calcul trop gourmand en mémoire ou un arrêt forcé du programme.";

/** @param {boolean} exercise */
export const markup = (exercise) => `
  <div class="actions">
    ${exercise ? '<button type="button" class="primary" data-action="check">Vérifier</button>' : ""}
    <button type="button" ${exercise ? "" : 'class="primary"'} data-action="run">Exécuter</button>
    <button type="button" data-action="stop">Arrêter</button>
    <button type="button" data-action="stop-other" hidden>Arrêter l’autre cellule</button>
    <span class="quiet"><button type="button" data-action="step">Pas à pas</button></span>
    <span class="quiet">
      <button type="button" data-action="reset"></button>
      <button type="button" data-action="download">Télécharger</button>
    </span>
    <p class="cell-line">
      <span class="cell-status" role="status"></span>
      <span class="cell-hint">
        <span class="passing">Entrée&nbsp;: modifier le code. Tab&nbsp;: passer.</span>
        <span class="editing">Ctrl+Entrée&nbsp;: exécuter. Échap puis Tab&nbsp;: quitter l’éditeur.</span>
      </span>
    </p>
  </div>`;
