/** Start Pyodide from packs held in memory. The worker itself never touches the network. */
import { parseTar } from "nanotar";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

/** @typedef {(name: string) => Promise<ArrayBuffer>} PackBytes */
/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const LIBRARY = "/lib/python3.14";
const MEMORY = "memory://descente/";
/** Pyodide insists on a zipped standard library. Ours is in LIBRARY, where it can grow. */
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Uint8Array(18)]);

/**
 * @param {Pyodide["FS"]} fs
 * @param {ArrayBuffer} pack
 */
function unpack(fs, pack) {
  for (const { name, data = new Uint8Array() } of parseTar(pack)) {
    const path = `${LIBRARY}/${name}`;
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, data, { canOwn: true });
  }
}

/**
 * Adds a pack's modules to a running Python.
 * @param {Pyodide} pyodide
 * @param {ArrayBuffer} pack
 */
export function install(pyodide, pack) {
  unpack(pyodide.FS, pack);
  // Not importlib.invalidate_caches(), which needs importlib.metadata, a deferred module.
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
}

/** @param {PackBytes} packBytes */
export async function boot(packBytes) {
  const [wasm, stdlib] = await Promise.all([packBytes("wasm"), packBytes("stdlib")]);
  const pyodide = await withInterpreter(wasm, () =>
    loadPyodide({
      indexURL: MEMORY,
      createPyodideModule,
      lockFileContents: /** @type {any} */ ({ info: { abi_version: "2026_0" }, packages: {} }),
      env: { PYTHONPATH: LIBRARY },
      fsInit: async (fs) => unpack(fs, stdlib),
    }),
  );
  install(pyodide, await packBytes("numpy"));
  install(pyodide, await packBytes("lesson"));
  return pyodide;
}

/**
 * Answers Pyodide's two requests from memory while `load` runs. When its WebAssembly cannot be
 * instantiated, Pyodide logs a warning and waits forever: that becomes a rejection here.
 * @param {ArrayBuffer} wasm
 * @param {() => Promise<Pyodide>} load
 * @returns {Promise<Pyodide>}
 */
function withInterpreter(wasm, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (url) =>
      String(url).endsWith(".wasm")
        ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
        : new Response(EMPTY_ZIP);
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiateStreaming(...args);
      instance.catch(reject);
      return instance;
    };
    load().then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}
