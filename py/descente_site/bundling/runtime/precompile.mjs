// Calls a function of precompile.py on a folder, under Pyodide: its bytecode is not the host's.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [, , job, folder] = process.argv;
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/library", folder);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
pyodide.runPython(`${job}('/library')`);
