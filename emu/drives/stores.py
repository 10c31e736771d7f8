"""Where a folder's files lie: on the host, or in memory. They go by their names on the host."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from emu.drives import host
from emu.media.errors import FormatError
from emu.media.limits import LARGEST_LOOSE_FILE


class Store(Protocol):
    """Any call may raise `StorageError`."""

    title: str

    def sizes(self) -> dict[str, int]:
        """Of its plain files: no links and no folders."""

    def has(self, name: str) -> bool:
        """Whether anything has this name, a link or a folder too."""

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, data: bytes) -> None: ...

    def delete(self, name: str) -> None: ...

    def rename(self, old: str, new: str) -> None: ...


class HostFolder:
    """It is made when it is first written to."""

    def __init__(self, path: Path, on_save: Callable[[Path], None] | None = None) -> None:
        self.path = path.resolve()
        self.title = self.path.name
        self.on_save = on_save
        self._keeper = host.Keeper()

    def sizes(self) -> dict[str, int]:
        if not self.path.exists():
            return {}
        with host.as_drive_errors(), os.scandir(self.path) as entries:
            plain = (each for each in entries if each.is_file(follow_symlinks=False))
            return {each.name: size for each in plain if (size := each.stat().st_size) <= LARGEST_LOOSE_FILE}

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path / name)

    def read(self, name: str) -> bytes:
        with host.as_drive_errors():
            return host.read(self.path / name)

    def write(self, name: str, data: bytes) -> None:
        with host.as_drive_errors():
            self.path.mkdir(parents=True, exist_ok=True)
            self._keeper.write(self.path / name, data)
        if self.on_save and data and not name.startswith("."):
            self.on_save(self.path / name)

    def delete(self, name: str) -> None:
        with host.as_drive_errors():
            self._keeper.delete(self.path / name)

    def rename(self, old: str, new: str) -> None:
        with host.as_drive_errors():
            self._keeper.rename(self.path / old, self.path / new)


class MemoryFolder:
    title = ""

    def __init__(self, files: MutableMapping[str, bytes]) -> None:
        self._files = files

    @staticmethod
    def reading(files: Mapping[str, bytes]) -> MemoryFolder:
        """A copy of a zip's files, without those that are damaged."""
        whole = {}
        for name in files:
            with suppress(FormatError):
                whole[name] = files[name]
        return MemoryFolder(whole)

    def sizes(self) -> dict[str, int]:
        return {name: len(data) for name, data in self._files.items()}

    def has(self, name: str) -> bool:
        return name in self._files

    def read(self, name: str) -> bytes:
        return self._files[name]

    def write(self, name: str, data: bytes) -> None:
        self._files[name] = data

    def delete(self, name: str) -> None:
        del self._files[name]

    def rename(self, old: str, new: str) -> None:
        self._files[new] = self._files.pop(old)
