// Runs a Python script in Pyodide, with a folder at /work: node compile.mjs PYODIDE FOLDER
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// Left to itself, Pyodide finds its folder in a stack trace, and takes a bracket for the path's end.
const pyodide = await loadPyodide({ indexURL: runtime, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.mkdir("/work");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, "/work");
try {
  pyodide.runPython(pyodide.FS.readFile("/work/compile.py", { encoding: "utf8" }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
