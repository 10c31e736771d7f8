"""The part of a site that is the same for every program: Pyodide, our Python as bytecode, and the scripts.

It is made in steps, and each step is kept in the cache folder until its inputs change. Only the first step
uses the network.
"""

from __future__ import annotations

import shutil
from collections.abc import Callable
from pathlib import Path

import basic
import emu
from emu.web.runtime import cache, packages, tools

HERE = Path(__file__).parent
SOURCES = packages.PAGE / "src"
LOGO = packages.PAGE / "templates/logo.svg"
ENTRY_POINTS = {
    "player": "player/main.ts",
    "playground": "playground/main.ts",
    "worker": "worker/main.ts",
    "style": "style/main.css",
}
# These own the host's screen, terminal or tools, and have no use in a browser.
HOST_ONLY = ("cli", "desktop", "entry", "window", "lsp", "web/page", "web/runtime")


def files(tell: Callable[[str], None]) -> dict[str, bytes]:
    """The runtime's files by name. `tell` hears of each step that has to be done."""
    installed = packages.gathered(tell)
    compiler = [HERE / "bytecode.py", HERE / "in_pyodide.mjs"]
    ours = _our_files()
    scripts = sorted(path for path in SOURCES.rglob("*") if path.is_file())

    def compile_libraries(out: Path) -> None:
        tell("Compiling Python's library and NumPy. This takes about a minute, and is done once.")
        _in_pyodide(installed, "libraries", packages=installed / "python", out=out)
        shutil.copy(installed / "node_modules/pyodide/pyodide.asm.wasm", out)
        (out / "licences.txt").write_text(packages.licences(installed), encoding="utf-8")

    libraries = cache.kept("libraries", [installed.name, *compiler], compile_libraries)

    def compile_ours(out: Path) -> None:
        tell("Compiling Tenliner for the browser.")
        for name, path in ours.items():
            (out / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, out / "source" / name)
        _in_pyodide(installed, "tenliner", libraries=libraries, source=out / "source", out=out)
        shutil.rmtree(out / "source")

    built = [
        libraries,
        cache.kept("tenliner", [libraries.name, *ours, *ours.values()], compile_ours),
        cache.kept(
            "scripts", [installed.name, Path(__file__), *scripts], lambda out: _bundle(installed, out)
        ),
    ]
    paths = [*(path for folder in built for path in sorted(folder.iterdir())), LOGO]
    return {path.name: path.read_bytes() for path in paths}


def _our_files() -> dict[str, Path]:
    skipped = tuple(f"emu/{name}/" for name in HOST_ONLY)
    found = {
        path.relative_to(top.parent).as_posix(): path
        for top in (Path(basic.__file__).parent, Path(emu.__file__).parent)
        for path in sorted(top.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    return {name: path for name, path in found.items() if not name.startswith(skipped)}


def _in_pyodide(installed: Path, job: str, **mounted: Path) -> None:
    """Bytecode is only good for the Python that made it, so Pyodide itself runs `bytecode.py`, under Node."""
    mounts = [str(part) for mount in mounted.items() for part in mount]
    tools.node(HERE / "in_pyodide.mjs", HERE / "bytecode.py", job, *mounts, within=installed)


def _bundle(installed: Path, out: Path) -> None:
    entries = [f"{name}={SOURCES / path}" for name, path in ENTRY_POINTS.items()]
    # Pyodide imports Node's modules only when it runs there.
    options = ["--bundle", "--minify", "--target=es2022", "--external:node:*", "--external:ws"]
    tools.esbuild(*entries, *options, "--log-level=error", f"--outdir={out}", within=installed)
