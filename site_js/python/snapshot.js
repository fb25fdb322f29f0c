/**
 * Python's memory once NumPy and the lesson are imported, so that later starts skip all that.
 * It rests on Pyodide's underscored snapshot options: check it at each Pyodide update.
 */
import { parseTar } from "nanotar";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { contentOf, LIBRARY, load } from "./boot.js";
import { SNAPSHOT_PACKS } from "./packs.js";
import { release } from "./release.js";

/** The unpacked SNAPSHOT_PACKS, the `memory`, and its `layout`. @typedef {Record<string, ArrayBuffer>} Snapshot */

/**
 * A snapshot holds addresses in NumPy's compiled modules, but not their code. Linked before Python
 * has allocated anything, they land at the same addresses every time.
 * @param {Snapshot} parts
 * @param {import("pyodide").PyodideConfig} options
 */
async function loadLinked({ wasm, stdlib, numpy, code, memory }, options) {
  const compiled = parseTar(numpy).filter(({ name }) => name.endsWith(".so"));
  let firstFree = 0;
  /** @this {any} */
  function onRuntimeInitialized() {
    for (const { name } of compiled) {
      this.loadDynamicLibrary(`${LIBRARY}/${name}`, { global: false, nodelete: true });
    }
    firstFree = this._sbrk(0) + this._malloc(1);
    if (memory) this.growMemory(memory.byteLength);
  }
  const pyodide = await load(wasm, [stdlib, numpy, code], {
    ...options,
    createPyodideModule: (settings) =>
      createPyodideModule(Object.assign(settings, { onRuntimeInitialized })),
  });
  /** What a memory must agree on with its interpreter. */
  function layout() {
    const { wasmTable } = /** @type {any} */ (pyodide)._module;
    let functions = wasmTable.length;
    // ctypes leaves an empty slot at the end.
    while (!wasmTable.get(functions - 1)) functions--;
    return Uint32Array.of(firstFree, functions);
  }
  return { pyodide, layout };
}

/**
 * For a worker that does nothing else, so that no student's code can be in it.
 * @param {import("./boot.js").PackBytes} packBytes
 * @returns {Promise<Snapshot>}
 */
export async function take(packBytes) {
  /** @type {Snapshot} */
  const parts = {};
  for (const name of SNAPSHOT_PACKS) parts[name] = await contentOf(await packBytes(name));
  const { pyodide, layout } = await loadLinked(parts, { _makeSnapshot: true });
  pyodide.runPython("import atelier.bridge");
  const memory = /** @type {ArrayBuffer} */ (pyodide.makeMemorySnapshot().buffer);
  return { ...parts, memory, layout: layout().buffer };
}

/** @param {Snapshot} snapshot */
export async function resume(snapshot) {
  const { pyodide, layout } = await loadLinked(snapshot, { _loadSnapshot: snapshot.memory });
  if (String(layout()) !== String(new Uint32Array(snapshot.layout))) {
    throw new Error("The snapshot was taken with another memory layout");
  }
  release(snapshot.memory, snapshot.wasm);
  return pyodide;
}
