export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The element that our own markup is known to hold.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
export function find(root, selector) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`No element matches ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {string} [text]
 */
export function create(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * One of our sentences, with what stands between backticks shown as code.
 * @param {"p" | "span"} tag
 * @param {string} className
 * @param {string} text
 */
export function createWithCode(tag, className, text) {
  const element = create(tag, className);
  for (const [i, part] of text.split("`").entries()) {
    element.append(i % 2 ? create("code", part.includes("\n") ? "lines" : "", part) : part);
  }
  return element;
}

/**
 * Leaves equal text alone, so that live regions do not repeat themselves.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {ParentNode} root
 * @param {string} [selector]
 */
export function embeddedJson(root, selector = "script[type='application/json']") {
  return JSON.parse(find(root, selector).textContent);
}

/**
 * @param {HTMLElement} root
 * @param {string} action A button's `data-action`.
 * @param {() => void} listener
 * @returns {HTMLButtonElement}
 */
export function onClick(root, action, listener) {
  /** @type {HTMLButtonElement} */
  const button = find(root, `[data-action="${action}"]`);
  button.addEventListener("click", listener);
  return button;
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(create("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Runs a classic script, which is all that a file:// page can load.
 * @param {URL | string} url
 * @returns {Promise<HTMLScriptElement>} Once it has run, or failed to load.
 */
export function loadScript(url) {
  const script = Object.assign(document.createElement("script"), { src: String(url) });
  return new Promise((resolve) => {
    script.onload = script.onerror = () => resolve(document.head.removeChild(script));
    document.head.append(script);
  });
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs jobs in order, each in a task of its own, so that building a page never freezes it.
 * @param {() => unknown} job
 */
export function inTurn(job) {
  queue = queue
    .then(() => new Promise((resolve) => setTimeout(resolve)))
    .then(job)
    .catch(reportError);
  return queue;
}
