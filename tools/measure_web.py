"""Measures the built site in Chromium: start-up, download, and the worker's load for each bundled game.

python -m tools.measure_web [--rounds N] [--seconds S] [GAME...]
"""

from __future__ import annotations

import argparse
import gzip
import json
import os
import random
import shutil
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from time import perf_counter
from zipfile import ZIP_DEFLATED, ZipFile

from playwright.sync_api import Browser, Page, sync_playwright

from emu.web import games, runtime
from emu.web.runtime import packages
from emu.web.server import Server
from emu.web.site import Builder, Site
from programs import shelf

PATIENCE = 300_000  # milliseconds
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
KEYS = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space")

BARE_PAGE = b"""<script>
new Worker("bare.js", {type: "module"}).onmessage = () => { window.started = performance.now() }
</script>"""
BARE_WORKER = b"""import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
const wheel = fetch("numpy.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide({ createPyodideModule, indexURL: new URL(".", location).href });
pyodide.unpackArchive(await wheel, "zip");
pyodide.runPython("import numpy");
postMessage("ready");"""

# Notes when the machine's first picture arrives, and counts the frames that it is asked for.
WATCH = """
window.emulated = 0;
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => {
      this.rate ??= data.result?.frameRate;
      if (data.result?.picture) window.started ??= performance.now();
    });
  }
  postMessage(call) {
    if (call.method === "run") window.emulated += call.args[0] / this.rate;
    super.postMessage(call);
  }
};"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="of start-ups, each kind in turn")
    parser.add_argument("--seconds", type=float, default=20, help="of play in each game")
    parser.add_argument("games", nargs="*", metavar="GAME", help="only these bundled programs")
    options = parser.parse_args()
    builder = Builder(runtime.files(print))
    sites = {name: builder.player(games.bundled(name)) for name in options.games or shelf()}
    firsts = {shelf()[name].machine: name for name in reversed(sites)}
    starting = {"bare": bare_site(), "playground": builder.playground()} | {
        n: sites[n] for n in firsts.values()
    }

    for name, site in starting.items():
        size = sum(min(len(data), len(gzip.compress(data))) for data in site.values())
        print(f"{name:12} download {size / 1e6:5.1f} MB compressed")
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        report_start_up(browser, starting, options.rounds)
        for name, site in sites.items() if options.seconds else ():
            load, speed = worker_load(browser, site, options.seconds)
            print(f"{name:12} worker busy {load:4.0%} of emulated time, at {speed:.2f} times real speed")


def bare_site() -> Site:
    """Pyodide and NumPy as they come."""
    installed = packages.gathered(print)
    with ZipFile(wheel := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path in (installed / "python/numpy").rglob("*"):
            archive.write(path, path.relative_to(installed / "python"))
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
    site = {
        name.replace(".mjs", ".js"): (installed / "node_modules/pyodide" / name).read_bytes()
        for name in names
    }
    return site | {"index.html": BARE_PAGE, "bare.js": BARE_WORKER, "numpy.zip": wheel.getvalue()}


@contextmanager
def started(browser: Browser, site: Site) -> Iterator[Page]:
    """In a new profile, with nothing in its cache."""
    with Server(site, 0) as server, browser.new_context() as context:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(server.url)
        while not page.evaluate("window.started"):
            page.wait_for_timeout(200)
            if page.evaluate("performance.now()") > PATIENCE:
                raise TimeoutError("the machine did not start")
        yield page
        server.shutdown()


def report_start_up(browser: Browser, sites: dict[str, Site], rounds: int) -> None:
    times: dict[str, list[float]] = {name: [] for name in sites if rounds}
    for _ in range(rounds):
        for name, site in sites.items():
            with started(browser, site) as page:
                times[name].append(page.evaluate("window.started") / 1000)
    for name, each in times.items():
        ratio = statistics.median(ours / bare for ours, bare in zip(each, times["bare"], strict=True))
        spread = f"{min(each):.1f} to {max(each):.1f}"
        print(f"{name:12} starts in {statistics.median(each):4.1f} s ({spread}), {ratio:.2f} times bare")


def worker_load(browser: Browser, site: Site, seconds: float) -> tuple[float, float]:
    """The worker's CPU time for each emulated second, with sound on and random keys; and the speed."""
    choose = random.Random(0).choice
    with started(browser, site) as page:
        browser.start_tracing(page=page, categories=["toplevel"])
        began, before = perf_counter(), page.evaluate("emulated")
        while (emulated := page.evaluate("emulated") - before) < seconds:
            page.keyboard.press(choose(KEYS), delay=250)
        speed = emulated / (perf_counter() - began)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    workers = {
        (e["pid"], e["tid"]) for e in events if e.get("args", {}).get("name") == "DedicatedWorker thread"
    }
    clock = [e["tts"] for e in events if "tts" in e and (e["pid"], e["tid"]) in workers]
    return (max(clock) - min(clock)) / 1e6 / emulated, speed


if __name__ == "__main__":
    main()
