/** Keeps the answers to a page's questions, and the challenges won in its applets. */
import { parseNumber } from "../numbers.js";
import { nameOf, saved, watch } from "./store.js";

export const QUESTION = ":is(.question, .prediction)[id]:has(> .answers)";

export function keepAnswers() {
  for (const box of document.querySelectorAll(QUESTION)) keepAnswer(box);
  for (const applet of document.querySelectorAll("lesson-applet")) keepChallenges(applet);
}

/** @param {Element} box */
function keepAnswer(box) {
  const name = nameOf(box);
  const inputs = /** @type {HTMLInputElement[]} */ ([...box.querySelectorAll(".answers input")]);
  const [field] = inputs.filter(({ type }) => type === "text");
  const shown = () =>
    field
      ? [field.value.trim()].filter(Boolean)
      : inputs.filter(({ checked }) => checked).map(({ value }) => value);

  function record() {
    // The question asks again for a number: this is no wrong answer.
    if (field && Number.isNaN(parseNumber(field.value))) return;
    const [before, given] = [saved.answers.read(name), { value: shown(), at: Date.now() }];
    if (given.value.length === 0 || String(given.value) === String(before?.last.value)) return;
    saved.answers.write(name, { version: 1, first: before?.first ?? given, last: given });
  }

  function restore() {
    const value = saved.answers.read(name)?.last.value;
    if (!value || String(value) === String(shown())) return;
    if (field) field.value = value[0] ?? "";
    else for (const input of inputs) input.checked = value.includes(input.value);
    inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Several boxes are ticked one by one. They are an answer once the reader moves on, or checks.
  const several = inputs[0].type === "checkbox";
  const check = box.querySelector("details");
  box.addEventListener("change", () => (!several || check?.open) && record());
  check?.addEventListener("toggle", () => check.open && record());
  addEventListener("pagehide", record);
  new IntersectionObserver(record).observe(box);
  watch(restore, name);
  restore();
}

/** @param {Element} applet */
function keepChallenges(applet) {
  const name = nameOf(applet);
  const won = () => saved.challenges.read(name)?.won ?? {};

  function restore() {
    for (const challenge of challengesOf(applet)) {
      if (Object.hasOwn(won(), challenge.dataset.challenge ?? "")) challenge.dataset.won = "";
    }
  }

  applet.addEventListener("challenge", ({ target }) => {
    const { dataset, textContent } = /** @type {HTMLElement} */ (target);
    const wording = { [dataset.challenge ?? ""]: textContent.replace(/[ \n]+/g, " ").trim() };
    saved.challenges.write(name, { version: 1, won: { ...won(), ...wording } });
  });
  applet.addEventListener("built", restore);
  watch(restore, name);
}

/** @param {Element} applet */
export const challengesOf = (applet) =>
  /** @type {HTMLElement[]} */ ([...applet.querySelectorAll("[data-challenge]")]);
