// Runs precompile.py under Pyodide: bytecode must be compiled by the interpreter that loads it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", ".");
pyodide.runPython(readFileSync("precompile.py", "utf8"));
