"""Changing the host's files so that nothing is lost: a write is atomic, and what it replaces is kept."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from zlib import crc32

from basic.core.storage import StorageError, Trouble
from emu.host import userdata
from emu.host.atomic import write_atomically

MOST_DRAFTS = 32  # copies of what this run itself wrote
DRAFTS_SIZE = 32 << 20
EARLIER_RUNS_SIZE = 256 << 20

_TROUBLES = {
    errno.EACCES: Trouble.WRITE_PROTECTED,
    errno.EPERM: Trouble.WRITE_PROTECTED,
    errno.EROFS: Trouble.WRITE_PROTECTED,
    errno.ENOSPC: Trouble.DISK_FULL,
    errno.EDQUOT: Trouble.DISK_FULL,
    errno.EFBIG: Trouble.DISK_FULL,
}


@contextmanager
def as_drive_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(_TROUBLES.get(error.errno or 0, Trouble.FAILED)) from error


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Keep other runs from changing this file. A write replaces it, so the lock is on its folder.

    Windows cannot lock a folder, nor can some network drives. There, writes at one instant may collide.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                stack.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


def read(path: Path) -> bytes:
    """Never through a link, even one that has been put there since the folder was listed."""
    with os.fdopen(os.open(path, os.O_RDONLY | _flag("O_NOFOLLOW") | _flag("O_BINARY")), "rb") as file:
        return file.read()


def _flag(name: str) -> int:
    return getattr(os, name, 0)


class Keeper:
    """Replaces and deletes files, after copying them to a folder of its own under `replaced`.

    What a drive did not write itself is always kept. Of its own writing, only the last few drafts are,
    so a program that saves in a loop can neither fill the host's disk nor push out the user's originals.
    """

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._written: dict[Path, int] = {}  # checksums
        self._drafts: deque[tuple[Path, int]] = deque()  # and their sizes
        self._numbers = count(1)

    def write(self, path: Path, data: bytes) -> None:
        if os.path.lexists(path):
            if (old := self._changeable(path)) == data:
                return
            self._keep(path, old)
        write_atomically(path, data)
        self._written[path] = crc32(data)

    def delete(self, path: Path) -> None:
        self._keep(path, self._changeable(path))
        path.unlink()
        self._written.pop(path, None)

    def rename(self, old: Path, new: Path) -> None:
        old.rename(new)
        if old in self._written:
            self._written[new] = self._written.pop(old)

    def _changeable(self, path: Path) -> bytes:
        """Replacing a file needs no leave from the file itself, so its protection is looked at here."""
        if not path.lstat().st_mode & stat.S_IWUSR:
            raise StorageError(Trouble.WRITE_PROTECTED)
        return read(path)

    def _keep(self, path: Path, data: bytes) -> None:
        if not data:
            return
        self._folder = self._folder or _new_folder()
        self._folder.mkdir(parents=True, exist_ok=True)
        copy = self._folder / f"{next(self._numbers):04}-{path.name[-200:]}"
        write_atomically(copy, data)
        if self._written.get(path) == crc32(data):
            self._drafts.append((copy, len(data)))
            self._drop_drafts()

    def _drop_drafts(self) -> None:
        drafts = self._drafts
        while len(drafts) > MOST_DRAFTS or (
            len(drafts) > 1 and sum(size for _, size in drafts) > DRAFTS_SIZE
        ):
            drafts.popleft()[0].unlink(missing_ok=True)


def _new_folder() -> Path:
    parent = userdata.folder("replaced")
    with suppress(OSError):
        _drop_oldest_runs(parent)
    return parent / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"


def _drop_oldest_runs(parent: Path) -> None:
    """The latest stays whatever its size."""
    total = 0
    for age, folder in enumerate(sorted(parent.glob("????-??-??-??????-????"), reverse=True)):
        total += sum(file.lstat().st_size for file in folder.iterdir())
        if age and total > EARLIER_RUNS_SIZE:
            shutil.rmtree(folder)
