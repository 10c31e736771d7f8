"""The three kinds of site: the playground, one game, and a gallery. Each is its files' bytes by name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from basic.authoring.contest import CATEGORIES, MOST_LINES
from emu import models
from emu.media.limits import LARGEST_LOOSE_FILE, LARGEST_RECORDING
from emu.web import pages
from emu.web.games import Game
from emu.web.runtime.cache import digest
from emu.web.worker.service import Data
from programs import shelf

Site = dict[str, bytes]

WORKER_DOWNLOADS = (".wasm", ".zip")
LONGEST_FOLDER_NAME = 40
WELCOME = """10 PRINT "HELLO FROM TENLINER"
20 FOR I=1 TO 8
30 PRINT TAB(I);"CHANGE ME AND RUN"
40 NEXT
"""


class Builder:
    def __init__(self, runtime: Mapping[str, bytes]) -> None:
        # Named for its contents, so that no browser mixes the files of two versions.
        self._folder = f"runtime-{digest(runtime.values())}/"
        self._sizes = {name: len(data) for name, data in runtime.items() if name.endswith(WORKER_DOWNLOADS)}
        self._common = _within(self._folder, runtime) | {".nojekyll": b""}  # GitHub Pages then serves it all

    def playground(self, given: Data | None = None) -> Site:
        """`given` is a program to open, as `worker.tools` describes it."""
        files: Site = {f"examples/{each.name}.png": each.picture.read_bytes() for each in shelf().values()}
        data = self._data("") | {
            "machines": _machines(),
            "categories": [
                {"name": name, "lines": MOST_LINES, "length": most} for name, most in CATEGORIES.items()
            ],
            "examples": _examples(),
            "welcome": _program("Hello", WELCOME, models.NAMES[0]),
            "largest": {"toOpen": LARGEST_RECORDING, "onDisk": LARGEST_LOOSE_FILE},
            "given": given and _given(given, files),
        }
        return self._common | files | {"index.html": pages.playground(self._folder, data)}

    def player(self, game: Game) -> Site:
        return self._for_playing() | self._game(game, in_gallery=False)

    def gallery(self, title: str, games: Iterable[Game]) -> Site:
        by_folder: dict[str, Game] = {}
        for game in games:
            by_folder[_folder_for(game.title, by_folder)] = game
        site = self._for_playing() | {"index.html": pages.gallery(title, by_folder, self._folder)}
        for folder, game in by_folder.items():
            site |= _within(f"{folder}/", self._game(game, in_gallery=True))
        return site

    def _for_playing(self) -> Site:
        return {name: data for name, data in self._common.items() if name != f"{self._folder}playground.js"}

    def _game(self, game: Game, in_gallery: bool) -> Site:
        top = "../" * in_gallery
        files = {"poster.png": game.poster}
        launch = {
            "id": digest([game.title, game.machine]),
            "machine": game.machine,
            "ram": game.ram,
            "ntsc": game.ntsc,
            "keys": game.buttons,
            "file": _added(*game.file, files),
            "image": game.image and _added(*game.image, files),
            "disk": [_added(name, data, files) for name, data in game.disk.items()],
        }
        page = pages.player(game, top + self._folder, self._data(top) | {"game": launch}, in_gallery)
        return files | {"index.html": page}

    def _data(self, top: str) -> dict[str, Any]:
        return {"runtime": top + self._folder, "sizes": self._sizes}


def _within(folder: str, files: Mapping[str, bytes]) -> Site:
    return {folder + name: data for name, data in files.items()}


def _added(name: str, data: bytes, files: Site) -> Data:
    """A program's file is stored under a name of ours, so that no host takes it for a page or a script."""
    address = f"files/{digest([data])}.bin"
    files[address] = data
    return {"name": name, "address": address}


def _folder_for(title: str, taken: Mapping[str, Game]) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", letters))[:LONGEST_FOLDER_NAME] or "program"
    names = (f"play-{stem}-{count}" if count > 1 else f"play-{stem}" for count in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _machines() -> list[Data]:
    return [
        {
            "name": model.name,
            "title": model.short_title,
            "ramSizes": [{"size": size, "title": _memory(size, model.ram_sizes)} for size in model.ram_sizes],
        }
        for model in models.everything()
    ]


def _memory(size: int, sizes: tuple[int, ...]) -> str:
    """Sizes that start from nothing are expansions."""
    return f"{size} KB" if 0 not in sizes else f"+{size} KB" if size else "Unexpanded"


def _program(name: str, text: str, machine: str) -> Data:
    return {"name": name, "text": text, "machine": machine, "ram": None, "ntsc": False, "category": ""}


def _examples() -> list[Data]:
    return [
        _program(each.title, each.path.read_text(encoding="utf-8"), each.machine)
        | {"description": each.description, "keys": each.controls, "picture": f"examples/{each.name}.png"}
        for each in shelf().values()
    ]


def _given(opened: Data, files: Site) -> Data:
    source = {key: opened[key] for key in _program("", "", "")}
    image = opened["image"] and _added(opened["image"]["name"], opened["image"]["data"], files)
    disk = [_added(file["name"], file["data"], files) for file in opened["files"]]
    return {"id": digest([repr((source, image, disk))]), "source": source, "image": image, "disk": disk}
