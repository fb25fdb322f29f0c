/** @type {Worker | undefined} */
let bin;

/**
 * Gives buffers' memory back at once. Left to the garbage collector, it stays for half a minute in
 * a page, and for good in an idle worker. Merely detaching a buffer does not free it in Chromium,
 * but a message to a worker that has ended is dropped with all that it carries.
 * @param {ArrayBuffer[]} spent
 */
export function release(...spent) {
  // A worker hands them to its page (session.js).
  if (!("document" in globalThis)) return postMessage({ spent }, { transfer: spent });
  bin ??= new Worker("data:text/javascript,");
  bin.terminate();
  bin.postMessage(spent, spent);
}
