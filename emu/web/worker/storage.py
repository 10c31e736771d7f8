"""The machine's disk, tape and printer, held in memory as files that the page can keep."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import PurePath

from emu import drives
from emu.loading.choice import open_image
from emu.machines.model import Model
from emu.media.errors import naming
from emu.media.volume import Volume
from emu.web.worker.service import Data, named_files

# These lie among the disk's files on the page, but BASIC does not see them there.
TAPE = "Tape recordings"
PAPER = "Printer output.txt"
MOST_PAPER = 256 << 10  # bytes; beyond that, printing is lost


class Storage:
    def __init__(self, model: Model, files: Mapping[str, bytes], image: Data | None) -> None:
        """`image` is a disk or a tape. It is never changed: what is saved lies over it."""
        self._extras = {name: data for name, data in files.items() if name == PAPER or _is_tape(name)}
        self._files = {name: data for name, data in files.items() if name not in self._extras}
        self._reported = dict(files)
        self.volume = _opened(model, image["name"], bytes(image["data"])) if image else None
        tape, disk = (self.volume, None) if self.volume and self.volume.is_tape else (None, self.volume)
        for name, data in self._extras.items():
            if _is_tape(name) and model.files().format_of(data):
                tape = _opened(model, name, data)
        self.disk = drives.in_memory(model.name, self._files, disk)
        self.tape = drives.tape(model.name, tape)
        self._recordings = len(self.tape)

    def print(self, text: str) -> None:
        if len(paper := self._extras.get(PAPER, b"")) < MOST_PAPER:
            self._extras[PAPER] = paper + text.encode()

    def take_changes(self) -> Data | None:
        """Since the last call."""
        if len(self.tape) != self._recordings:
            self._recordings = len(self.tape)
            extension, image = self.tape.image()
            self._extras[TAPE + extension] = image
        before, now = self._reported, self._files | self._extras
        if before == now:
            return None
        self._reported = now
        written = {name: data for name, data in now.items() if before.get(name) != data}
        return {"written": named_files(written), "removed": sorted(before.keys() - now.keys())}


def _is_tape(name: str) -> bool:
    return PurePath(name).stem == TAPE


def _opened(model: Model, name: str, data: bytes) -> Volume:
    with naming(name):
        return open_image(model, data)
