/**
 * Python's memory once NumPy and the lesson are imported, so that later starts skip all that.
 * It rests on Pyodide's underscored snapshot options: check it at each Pyodide update.
 */
import { transfer } from "comlink";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { contentOf, linkNumpy, load } from "./boot.js";
import { SNAPSHOT_PACKS } from "./packs.js";
import { release } from "./release.js";

/** The unpacked SNAPSHOT_PACKS and what `take` adds, or some of them. @typedef {Record<string, ArrayBuffer>} Snapshot */
/** Reads the MEMORY_PARTS. @typedef {() => Promise<Snapshot>} Memory */
/** Takes one part over. @typedef {(part: string, bytes: ArrayBuffer) => Promise<void>} Keep */

/**
 * A snapshot holds addresses in NumPy's compiled modules, but not their code. Linked before Python
 * has allocated anything, they land at the same addresses every time.
 * @param {Snapshot} parts The large ones are used up.
 * @param {import("pyodide").PyodideConfig} options
 * @param {Memory} [memory] Read last, so that it and the interpreter's bytes never add up.
 */
async function loadLinked({ wasm, stdlib, numpy, code }, options, memory) {
  let firstFree = 0;
  /** @type {Promise<void> | undefined} */
  let filled;
  /** @this {any} */
  function onRuntimeInitialized() {
    filled = memory?.().then((parts) => fillMemory(this, parts));
    linkNumpy(this, numpy);
    firstFree = this._sbrk(0) + this._malloc(1);
  }
  const pyodide = await load(wasm, [stdlib, code], {
    ...options,
    createPyodideModule: (settings) =>
      createPyodideModule(Object.assign(settings, { onRuntimeInitialized })).finally(() => filled),
  });
  /** What a memory must agree on with its interpreter. */
  const layout = () =>
    Uint32Array.of(firstFree, /** @type {any} */ (pyodide)._module.wasmTable.length);
  return { pyodide, layout };
}

/**
 * For a worker that does nothing else, so that no student's code can be in it.
 * @param {import("./boot.js").PackBytes} packBytes
 * @param {Keep} keep Gets the packs before Python starts, so that they and its memory never add up.
 * @returns {Promise<Snapshot>} The other parts.
 */
export async function take(packBytes, keep) {
  /** @type {Snapshot} */
  const parts = {};
  for (const name of SNAPSHOT_PACKS) {
    parts[name] = await contentOf(await packBytes(name));
    const copy = parts[name].slice(0);
    await keep(name, transfer(copy, [copy]));
  }
  const { pyodide, layout } = await loadLinked(parts, { _makeSnapshot: true });
  pyodide.runPython("import atelier.bridge");
  release(parts.worker, parts.stdlib, parts.code);
  return { ...copyMemory(pyodide), layout: layout().buffer };
}

/**
 * Pyodide would also copy the stack, which is idle, and the unused end: two fifths of the whole,
 * which a resumed Python would then hold for good. So it is only asked for its own header.
 * @param {import("./boot.js").Pyodide} pyodide
 * @returns {Snapshot}
 */
function copyMemory(pyodide) {
  const module = /** @type {any} */ (pyodide)._module;
  const { buffer } = module.HEAP8;
  module.HEAP8 = new Int8Array();
  return {
    header: /** @type {ArrayBuffer} */ (pyodide.makeMemorySnapshot().buffer),
    statics: buffer.slice(0, module._emscripten_stack_get_end()),
    heap: buffer.slice(module._emscripten_stack_get_base(), module._sbrk(0)),
  };
}

/** @param {any} module @param {Snapshot} parts They are used up. */
function fillMemory(module, { statics, heap }) {
  const heapStart = module._emscripten_stack_get_base();
  module.growMemory(heapStart + heap.byteLength);
  module.HEAPU8.set(new Uint8Array(statics));
  module.HEAPU8.set(new Uint8Array(heap), heapStart);
  release(statics, heap);
}

/** @param {Snapshot} snapshot @param {Memory} memory */
export async function resume(snapshot, memory) {
  const options = { _loadSnapshot: snapshot.header };
  const { pyodide, layout } = await loadLinked(snapshot, options, memory);
  if (String(layout()) !== String(new Uint32Array(snapshot.layout))) {
    throw new Error("The snapshot was taken with another memory layout");
  }
  return pyodide;
}
