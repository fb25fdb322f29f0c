// Calls a function of a Python file on a folder, under Pyodide: its bytecode is not the host's.
import { existsSync, readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [, , script, job, folder] = process.argv;
const holdsOurStdlib = existsSync(`${folder}/encodings/__init__.pyc`);
const pyodide = await loadPyodide({
  env: {
    PYTHONHASHSEED: "0",
    // The columns of each instruction, which only underline a source line, are a fifth of a pack.
    PYTHONNODEBUGRANGES: "1",
    PYTHONPATH: holdsOurStdlib ? "/library:/library/site-packages" : "",
  },
  async fsInit(fs) {
    fs.mkdir("/library");
    fs.mount(/** @type {any} */ (fs).filesystems.NODEFS, { root: folder }, "/library");
  },
});
pyodide.runPython(readFileSync(script, "utf8"));
pyodide.runPython(`${job}('/library')`);
