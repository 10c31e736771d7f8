// Starts Pyodide, and calls our Python in it.

import { type Lockfile, loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Answer, Boot } from "../protocol";
import { Downloads } from "./downloads";

const HOME = "/tenliner"; // as in runtime/bytecode.py
const ARCHIVES = ["packages.zip", "tenliner.zip"];

type Service = (method: string, args: unknown[]) => Answer;

export async function startPython(boot: Boot, report: (share: number) => void): Promise<Service> {
  const downloads = new Downloads(boot.sizes, report);
  self.fetch = (address) => downloads.take(String(address));
  const loading = loadPyodide({
    createPyodideModule,
    convertNullToNone: true,
    indexURL: new URL(".", location.href).href,
    packageBaseUrl: location.href,
    lockFileContents: { info, packages: {} } as Lockfile,
    env: { PYTHONPATH: HOME, XDG_CACHE_HOME: `${HOME}/cache` },
    // The parser tables are there, and platformdirs accepts only a folder that is private.
    fsInit: async (fs) => fs.mkdirTree(`${HOME}/cache/tenliner`, 0o700),
  });
  const [pyodide] = await Promise.all([loading, downloads.complete]);
  for (const name of ARCHIVES) {
    pyodide.unpackArchive(await (await downloads.take(name)).arrayBuffer(), "zip", { extractDir: HOME });
  }
  pyodide.pyimport("importlib").invalidate_caches();
  const service = pyodide.pyimport("emu.web.worker.service").Service(boot.service);
  return (method, args) => {
    const given = pyodide.toPy(args);
    const answer = service.answer(method, given);
    try {
      return answer.toJs({ dict_converter: withNulls, create_pyproxies: false });
    } finally {
      answer.destroy();
      given.destroy();
    }
  };
}

/** Pyodide gives None as undefined, which JSON would drop. */
function withNulls(entries: Iterable<[string, unknown]>): object {
  return Object.fromEntries(Array.from(entries, ([key, value]) => [key, value ?? null]));
}
