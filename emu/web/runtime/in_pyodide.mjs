// node in_pyodide.mjs SCRIPT JOB [NAME FOLDER]...
// Runs a Python script in the Pyodide that NODE_PATH holds, with each FOLDER mounted as /host/NAME.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [script, job, ...mounts] = process.argv.slice(2);
const pyodide = await createRequire(import.meta.url)("pyodide").loadPyodide();
for (let at = 0; at < mounts.length; at += 2) {
  pyodide.mountNodeFS(`/host/${mounts[at]}`, mounts[at + 1]);
}
try {
  pyodide.runPython(`import sys; sys.argv[1:] = [${JSON.stringify(job)}]`);
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
