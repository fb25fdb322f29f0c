/**
 * Runs first, and alone, in syntax that old browsers read. A browser that lacks what the other
 * scripts need keeps the page as it is without JavaScript, and is told why.
 */
const MESSAGE =
  "Ce navigateur ne peut pas exécuter Python\u00a0: il est trop ancien, ou un réglage de sécurité l’en empêche. La leçon reste lisible, avec une figure à la place de chaque expérience. Pour tout essayer, il faut au moins Chrome ou Edge\u00a0112, Firefox\u00a0121 ou Safari\u00a016.4.";

const able =
  "WebAssembly" in window &&
  "DecompressionStream" in window &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("color", "color-mix(in srgb, red, blue)");

const { dataset } = document.documentElement;
dataset.browser = able ? "able" : "unable";
if (!able) {
  document.addEventListener("DOMContentLoaded", () => {
    if (!document.querySelector("lesson-applet, python-cell, class-grid")) return;
    dataset.python = "failed";
    const box = document.createElement("div");
    box.className = "admonition warning";
    box.setAttribute("role", "alert");
    box.appendChild(document.createElement("p")).textContent = MESSAGE;
    const text = document.querySelector("article, [role=main]") || document.body;
    text.insertBefore(box, text.firstChild);
  });
}
