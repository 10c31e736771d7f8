"""What Tenliner keeps for the user between runs: recent files, unsaved programs and captures."""

from __future__ import annotations

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

RECENT_HEADER = "tenliner recent files 1"
MOST_RECENT = 8


def folder(*parts: str) -> Path:
    """A folder of ours. It may not exist yet."""
    return user_data_path("tenliner").joinpath(*parts)


def _stem(name: str) -> str:
    return "".join(letter if letter.isalnum() else "-" for letter in name[:60]) + "-" * bool(name)


def new_file(kind: str, name: str, suffix: str) -> Path:
    """An unused path in the folder for this kind of file, named for the program and the time."""
    folder(kind).mkdir(parents=True, exist_ok=True)
    stem = f"{_stem(name)}{datetime.now():%Y%m%d-%H%M%S}"
    path, count = folder(kind, stem + suffix), 1
    while path.exists():
        count += 1
        path = folder(kind, f"{stem}-{count}{suffix}")
    return path


def newest(kind: str, name: str = "") -> list[Path]:
    """The files of this kind that were made under this name, the newest first."""
    return sorted(
        folder(kind).glob(_stem(name) + "*"), key=lambda path: path.stat().st_mtime_ns, reverse=True
    )


def recent_files() -> list[Path]:
    """The newest first."""
    try:
        lines = folder("recent.txt").read_bytes().splitlines()
    except OSError:
        return []
    return [path for line in lines[1:] if os.access(path := Path(os.fsdecode(line)), os.R_OK)]


def remember(path: Path) -> None:
    """A list that cannot be written is no reason to stop a game."""
    paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:MOST_RECENT]
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        folder("recent.txt").write_bytes(os.fsencode("\n".join([RECENT_HEADER, *map(str, paths), ""])))
