// Calls a function of a Python file on a folder, under Pyodide: its bytecode is not the host's.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [, , script, job, folder] = process.argv;
// The columns of each instruction, which only underline a source line, are a fifth of a pack.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/library", folder);
pyodide.runPython(readFileSync(script, "utf8"));
pyodide.runPython(`${job}('/library')`);
