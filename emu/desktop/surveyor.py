"""Finds out what each entry of a collection is, and how it looks, in a process of its own.

An entry is read and run there, so a slow or a bad one never holds up the window. Results are cached.
"""

from __future__ import annotations

import json
import multiprocessing
import os
import signal
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from multiprocessing.pool import AsyncResult, Pool
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from platformdirs import user_cache_path

from basic.authoring.contest import MOST_LINES
from emu import drives, models
from emu.control.preview import preview
from emu.control.session import Plan, Session
from emu.host.atomic import write_atomically
from emu.loading.collection import Entry, open_collection
from emu.loading.source import Source
from emu.media.errors import LoadError

CACHE = "previews-2"  # the number rises when the pictures or the findings should be made again
PATIENCE = 60  # seconds for one entry


class Survey(NamedTuple):
    machine: str = ""  # its short title
    category: str = ""  # the strictest that it fits
    description: str = ""  # from its header, for an entry that has no README
    failure: str = ""  # what stopped its run
    problem: str = ""  # why it cannot be loaded
    png: bytes = b""


class Surveyor:
    def __init__(self, path: Path, machine: str | None) -> None:
        self._collection = path, machine
        self._pool: Pool | None = None
        self._job: tuple[int, AsyncResult[Survey], float] | None = None  # with its entry and its deadline
        self.found: dict[int, Survey] = {}

    def work_on(self, wanted: Iterable[int]) -> None:
        """Take in a finished survey, and start on the first of these entries that has none."""
        if self._job:
            index, result, deadline = self._job
            if not result.ready() and monotonic() < deadline:
                return
            self._job = None
            if result.ready() and result.successful():
                self.found[index] = result.get()
            else:
                self.found[index] = Survey(failure="No picture could be made of it.")
                self.close()
        for index in wanted:
            if index not in self.found:
                self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1, _in_the_background)
                self._job = (
                    index,
                    self._pool.apply_async(survey, (*self._collection, index)),
                    monotonic() + PATIENCE,
                )
                return

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
        self._pool = self._job = None


def _in_the_background() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window ends this process itself
    if hasattr(os, "nice"):
        os.nice(5)


_opened = cache(open_collection)  # once in that process


def survey(path: Path, machine: str | None, index: int) -> Survey:
    entry = _opened(path)[index]
    try:
        digest = sha256(os.fsencode(f"{machine} {entry.member}") + entry.read()).hexdigest()[:32]
        cached = user_cache_path("tenliner") / CACHE / digest
        with suppress(OSError, ValueError, TypeError):
            findings, _, png = cached.read_bytes().partition(b"\n")
            return Survey(**json.loads(findings), png=png)
        source = entry.source(machine and models.named(machine).name)
        session = _session(entry, source)
    except LoadError as error:
        return Survey(problem=str(error).removeprefix(f"{path}{os.sep}"))
    described = {"machine": session.model.short_title, "category": _category(entry, source)}
    described["description"] = "\n\n".join(filter(None, [source.about.description, source.about.keys]))
    png = preview(session).png(scale=1)
    described["failure"] = f"It stopped: {session.failure.message}" if session.failure else ""
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, json.dumps(described).encode() + b"\n" + png)
    return Survey(**described, png=png)


def _session(entry: Entry, source: Source) -> Session:
    """It can read its image, or the files beside it. What it writes is forgotten."""
    machine, folder = source.choice.machine, entry.path.parent
    disk = drives.layered(machine, folder, None) if not source.choice.volume and folder.is_dir() else None
    return Session(Plan(machine, source, disk=disk))


def _category(entry: Entry, source: Source) -> str:
    from emu.authoring.review import review_entry

    fits = review_entry(entry, source.choice.machine).fits if len(source.map.lines) <= MOST_LINES else []
    return next(iter(fits), "")
