/** <saved-work>: progress through the page's exercises, and the ways that work leaves and arrives. */
import "./work.css";
import { create, download, find, onClick, setText } from "../dom.js";
import { catalogue } from "./catalogue.js";
import { fromFile, toJson } from "./file.js";
import { readable } from "./former-files.js";
import { fileName, handedIn } from "./hand-in.js";
import { news, preview } from "./preview.js";
import { onProgress, progress } from "./progress.js";
import { isEmpty } from "./records.js";
import { adopt, anyUnsaved, elsewhere, everything } from "./store.js";

/** @typedef {import("./records.js").Bundle} Bundle */

const MARKUP = `
  <p class="progress" aria-live="polite"></p>
  <p>Votre code et vos réponses ne sont gardés que dans ce navigateur, qui peut les effacer (Safari
    le fait après sept jours sans visite). Exportez-les pour les conserver, ou pour changer
    d’appareil.</p>
  <p class="unsaved" role="alert"></p>
  <div class="actions">
    <button type="button" data-action="hand-in">Remettre mon travail</button>
    <button type="button" data-action="export">Exporter mon travail</button>
    <button type="button" data-action="import">Importer…</button>
    <input type="file" accept=".json,.html,application/json,text/html" hidden>
  </div>
  <div class="found"></div>
  <div class="preview step" tabindex="-1" hidden>
    <p><b>Voici ce que l’importation changerait.</b> Le code remplacé restera sous sa cellule, dans
      «&nbsp;Mes versions précédentes&nbsp;». Rien ne sera exécuté.</p>
    <div class="changes"></div>
    <div class="actions">
      <button type="button" class="primary" data-action="confirm">Confirmer l’importation</button>
      <button type="button" data-action="cancel">Annuler</button>
    </div>
  </div>
  <form class="hand-in step" hidden>
    <label>Votre prénom et votre nom
      <input type="text" name="student" autocomplete="name" maxlength="80" required pattern=".*\\S.*">
    </label>
    <p>Voici tout ce que le fichier contiendra. Il sera enregistré sur votre appareil&nbsp;: c’est
      vous qui le transmettrez.</p>
    <div class="copy" tabindex="0" role="group" aria-label="Contenu du fichier"></div>
    <div class="actions">
      <button class="primary">Enregistrer le fichier</button>
      <button type="button" data-action="cancel">Annuler</button>
    </div>
  </form>
  <p class="outcome" role="status"></p>`;

const NOTHING = "Vous n’avez encore ni modifié de code, ni répondu à une question.";
const NOT_SAVED =
  "Ce navigateur n’enregistre pas votre travail (stockage plein ou bloqué). Exportez-le avant de quitter la page.";

export class SavedWork extends HTMLElement {
  /** @type {Bundle | null} */
  #offered = null;

  connectedCallback() {
    this.innerHTML = MARKUP;
    onClick(this, "export", () => {
      if (isEmpty(everything())) return this.#tell(NOTHING);
      download("descente-travail.json", toJson(everything()));
      this.#tell("Votre travail est dans le fichier descente-travail.json.");
    });
    for (const button of this.querySelectorAll("[data-action=cancel]")) {
      button.addEventListener("click", () => this.#tell("Rien n’a changé."));
    }
    this.#wireImport();
    this.#wireHandIn();
    onProgress(() => this.#count());
    this.#lookElsewhere();
  }

  #count() {
    const exercises = [...document.querySelectorAll("python-cell:has(.help)")];
    const done = exercises.filter((exercise) => progress(exercise) === "done").length;
    const count = `Exercices réussis\u00a0: ${done} sur ${exercises.length}`;
    setText(find(this, ".progress"), exercises.length ? count : "");
    setText(find(this, ".unsaved"), anyUnsaved() ? NOT_SAVED : "");
  }

  /** Closes the step under way. @param {string} message */
  #tell(message) {
    const step = document.activeElement?.closest("saved-work .step");
    if (step) find(this, `[data-action=${step.matches("form") ? "hand-in" : "import"}]`).focus();
    for (const open of this.querySelectorAll(".step")) open.toggleAttribute("hidden", true);
    setText(find(this, ".outcome"), message);
  }

  #wireImport() {
    /** @type {HTMLInputElement} */
    const chooser = find(this, "[type=file]");
    onClick(this, "import", () => chooser.click());
    chooser.addEventListener("change", async () => {
      const [file] = chooser.files ?? [];
      try {
        if (file) await this.#offer(await fromFile(file));
      } catch (error) {
        this.#tell(`${/** @type {Error} */ (error).message} Rien n’a changé.`);
      }
      chooser.value = "";
    });
    onClick(this, "confirm", () => {
      if (this.#offered) adopt(this.#offered);
      this.#tell(
        anyUnsaved()
          ? "Ce travail est ouvert, mais pas enregistré. Gardez le fichier."
          : "Votre travail est importé.",
      );
      this.#lookElsewhere();
    });
  }

  /** @param {Bundle} work */
  async #offer(work) {
    const changes = preview(work, (await catalogue()) ?? {});
    this.#offered = work;
    this.#tell("");
    find(this, ".changes").replaceChildren(...changes);
    find(this, ".preview").hidden = false;
    find(this, ".preview").focus();
  }

  #wireHandIn() {
    /** @type {HTMLFormElement} */
    const form = find(this, ".hand-in");
    /** @type {HTMLInputElement} */
    const field = find(form, "input");
    const copy = find(form, ".copy").attachShadow({ mode: "open" });
    /** @type {import("./catalogue.js").Catalogue | undefined} */
    let parts;
    const student = () => field.value.trim().replace(/\s+/g, " ");
    const show = () => {
      const page = handedIn(student(), everything(), parts ?? {});
      copy.replaceChildren(...page.shown);
      return page.file;
    };
    onClick(this, "hand-in", async () => {
      if (isEmpty(everything())) return this.#tell(NOTHING);
      parts = await catalogue();
      if (!parts) return this.#tell("Le site ne répond pas. Réessayez, ou exportez votre travail.");
      this.#tell("");
      show();
      form.hidden = false;
      field.focus();
    });
    field.addEventListener("input", show);
    onProgress(() => form.hidden || show());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      download(fileName(student()), show());
      this.#tell(
        `Votre travail est dans le fichier ${fileName(student())}. Déposez-le là où votre enseignant le demande.`,
      );
    });
  }

  /** A site that was renamed or moved finds its work under its former path. */
  async #lookElsewhere() {
    const others = [...elsewhere()];
    const parts = others.length > 0 ? ((await catalogue()) ?? {}) : {};
    const offers = others
      .map(([path, work]) => ({ path, work: news(work, parts) }))
      .filter(({ work }) => !isEmpty(work))
      .sort((a, b) => b.path.localeCompare(a.path, "fr", { numeric: true }));
    const lines = offers.map(({ path, work }) => {
      const line = create("p", "actions");
      const text = `Ce navigateur garde aussi du travail fait à l’adresse ${readable(path)}`;
      line.append(create("span", "", text), create("button", "", "Voir ce travail"));
      find(line, "button").addEventListener("click", () => this.#offer(work));
      return line;
    });
    find(this, ".found").replaceChildren(...lines);
    document.querySelector(".work-found")?.remove();
    if (offers.length > 0 && isEmpty(everything())) this.#announce(offers[0].work);
  }

  /** The panel may be a whole lesson further down. @param {Bundle} work */
  #announce(work) {
    const banner = document.body.appendChild(create("aside", "update-offer work-found"));
    banner.setAttribute("aria-label", "Travail retrouvé");
    banner.innerHTML = `
      <p role="status">Ce navigateur garde du travail fait sur cette leçon, à une autre adresse.</p>
      <button type="button" class="primary" data-action="recover">Le récupérer…</button>
      <button type="button" data-action="later">Plus tard</button>`;
    onClick(banner, "recover", () => this.#offer(work));
    banner.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) banner.remove();
    });
  }
}
