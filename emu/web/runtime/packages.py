"""Other people's packages, at the versions and with the digests that the two lock files give."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from emu.web.runtime import cache, tools

PAGE = Path(__file__).parents[1] / "page"
REQUIREMENTS = Path(__file__).with_name("requirements.txt")
NPM_FILES = (PAGE / "package.json", PAGE / "package-lock.json")
PYODIDE_WHEELS = (
    *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"),
    "--ignore-requires-python",  # which pip would check against the host's Python
)

# Pyodide's package holds no licence file.
PYODIDE_NOTICE = """This site holds the software below, each under its own licence.

Pyodide is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/. Its source is at
https://github.com/pyodide/pyodide. It includes CPython, under the Python Software Foundation License,
https://docs.python.org/3/license.html. Unused modules are left out, and the rest are compiled to bytecode."""


def gathered(tell: Callable[[str], None]) -> Path:
    """A folder with `node_modules` and `python` in it."""

    def gather(out: Path) -> None:
        tools.require_node()
        tell("Fetching Pyodide, CodeMirror and esbuild with npm. This is done once.")
        for path in NPM_FILES:
            shutil.copy(path, out)
        tools.npm("ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", within=out)
        tell("Fetching NumPy and Lark for the browser with pip. This is done once.")
        options = ["--no-deps", "--no-compile", "--no-user", "--require-hashes", *PYODIDE_WHEELS]
        tools.pip("install", *options, "--target", out / "python", "-r", REQUIREMENTS, within=out)

    return cache.kept("packages", [*NPM_FILES, REQUIREMENTS], gather)


def licences(installed: Path) -> str:
    """The notices that must go with copies of these packages."""
    lock = json.loads(NPM_FILES[1].read_bytes())["packages"]
    paths = [path for name in lock if name for path in sorted((installed / name).glob("LICENSE*"))]
    paths += sorted((installed / "python").glob("*.dist-info/**/LICENSE*"))
    notices = [
        f"--- {path.relative_to(installed).as_posix()}\n\n{path.read_text(encoding='utf-8')}"
        for path in paths
    ]
    return "\n\n".join([PYODIDE_NOTICE, *notices])
