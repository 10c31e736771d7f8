"""The user's own Node.js, npm and pip, with the user's own settings."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from emu.media.errors import LoadError

NO_NODE = "Making a site needs Node.js 18 or later, with its npm, and it was not found."
NO_PIP = "Making a site needs pip, and it was not found."
LINES_OF_A_FAILURE = 8


def npm(*arguments: str, within: Path) -> None:
    _run("npm", [_found("npm", NO_NODE), *arguments], within)


def node(*arguments: str | Path, within: Path) -> None:
    _run("Node.js", [_found("node", NO_NODE), *arguments], within)


def esbuild(*arguments: str, within: Path) -> None:
    node(within / "node_modules/esbuild/bin/esbuild", *arguments, within=within)


def pip(*arguments: str | Path, within: Path) -> None:
    # pipx and uv leave pip out of the environments that they make.
    command = [sys.executable, "-m", "pip"] if find_spec("pip") else [_found("pip", NO_PIP)]
    _run("pip", [*command, *arguments], within)


def require_node() -> None:
    for program in "node", "npm":
        _found(program, NO_NODE)


def _found(program: str, otherwise: str) -> str:
    if not (path := shutil.which(program)):
        raise LoadError(otherwise)
    return path


def _run(name: str, command: list[str | Path], within: Path) -> None:
    environment = os.environ | {"NODE_PATH": str(within / "node_modules")}
    done = subprocess.run(
        command, cwd=within, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()[-LINES_OF_A_FAILURE:]
        raise LoadError("\n  ".join([f"The browser's runtime cannot be made, because {name} failed:", *said]))
