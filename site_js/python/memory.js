/** Keeps the cells' worker to a size that a phone survives. WebAssembly never gives memory back. */

const MEGABYTE = 2 ** 20;
const PAGE = 2 ** 16;
const MOST = 512 * MEGABYTE;
/** A worker that has grown, or tried to, past this is worth replacing. */
const SWOLLEN = 256 * MEGABYTE;
/** Files are held in memory too, but outside WebAssembly's. */
const LARGEST_FILE = 128 * MEGABYTE;
const NO_SPACE_LEFT = 51;

/**
 * Emscripten takes a refusal to grow for a full memory, and Python then raises MemoryError.
 * @param {import("./boot.js").Pyodide} pyodide
 * @returns {() => boolean} Whether the worker holds too much to be kept.
 */
export function capMemory(pyodide) {
  let largest = 0;
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const size = this.buffer.byteLength + Number(pages) * PAGE;
    largest = Math.max(largest, size);
    if (size > MOST) throw new RangeError("A cell's memory is capped");
    return grow.call(this, pages);
  };
  const { filesystems, ErrnoError } = /** @type {any} */ (pyodide.FS);
  for (const method of ["expandFileStorage", "resizeFileStorage"]) {
    const resize = filesystems.MEMFS[method];
    filesystems.MEMFS[method] = (/** @type {object} */ file, /** @type {number} */ size) => {
      if (size > LARGEST_FILE) throw new ErrnoError(NO_SPACE_LEFT);
      resize(file, size);
    };
  }
  return () => largest > SWOLLEN;
}
