"""The disk's ROM: names and wildcards, the directory, and the errors of the drive.

A name here is padded: eight characters and three, with no dot. In a pattern, "?" stands for any character.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.storage import Disk, File, StorageError, Trouble
from emu.machines.machine import Machine
from emu.machines.msx.firmware import costs

_STEM_SIZE, _EXTENSION_SIZE = 8, 3
_ANY = ord("?")
_FORBIDDEN = frozenset(b' "+,./:;=?[\\]')
_DOS_DEVICES = (b"AUX", b"CON", b"LST", b"NUL", b"PRN")
_CLUSTER_SIZE = 1024

# BASIC's numbers for its errors
_FILE_NOT_FOUND = 53
_BAD_FILE_NAME = 56
_FILE_ALREADY_EXISTS = 65
_ERRORS = {Trouble.DISK_FULL: 66, Trouble.DIRECTORY_FULL: 67, Trouble.WRITE_PROTECTED: 68}
_DISK_IO_ERROR = 69


class Drive:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def matches(self, pattern: bytes, name: bytes) -> bool:
        return all(wanted in (_ANY, found) for wanted, found in zip(pattern, name, strict=True))

    def directory(self, pattern: bytes) -> list[bytes]:
        with self._disk() as disk:
            return [_padded(name) for name in self._matching(disk, pattern)]

    def free_clusters(self) -> int:
        with self._disk() as disk:
            return disk.free() // _CLUSTER_SIZE

    def read(self, name: bytes) -> bytes:
        with self._disk() as disk:
            return _contents(disk, _dotted(name))

    def write(self, name: bytes, data: bytes) -> None:
        with self._disk() as disk:
            disk.write(File(_dotted(name), data))

    def open_for_writing(self, name: bytes, create: bool) -> tuple[bytes, int]:
        """What the file holds, and the size to which it can grow. A new one appears at once."""
        with self._disk() as disk:
            if create and disk.read(_dotted(name)) is None:
                disk.write(File(_dotted(name), b""))
            data = _contents(disk, _dotted(name))
            return data, disk.free() + len(data)

    def kill(self, pattern: bytes) -> None:
        with self._disk() as disk:
            for name in self._matching(disk, pattern):
                disk.delete(name)

    def rename(self, pattern: bytes, new: bytes) -> None:
        with self._disk() as disk:
            for name in self._matching(disk, pattern):
                renamed = _dotted(_filled(new, name))
                if any(entry.name == renamed for entry in disk.directory()):
                    raise BasicError(_FILE_ALREADY_EXISTS)
                disk.rename(name, renamed)

    def copy(self, pattern: bytes, new: bytes, check_closed: Callable[[bytes], None]) -> None:
        with self._disk() as disk:
            for name in self._matching(disk, pattern):
                copied = _dotted(_filled(new, name))
                if copied == name:
                    raise BasicError(Fault.ILLEGAL_QUANTITY)
                check_closed(_padded(copied))
                disk.write(File(copied, _contents(disk, name)))

    @contextmanager
    def _disk(self) -> Iterator[Disk]:
        """Without a drive, Disk BASIC's words are still keywords, and an error is all that they give."""
        self.machine.clock.now += costs.DRIVE
        if (disk := self.machine.basic.disk) is None:
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        try:
            yield disk
        except StorageError as error:
            raise BasicError(_ERRORS.get(error.trouble, _DISK_IO_ERROR)) from None

    def _matching(self, disk: Disk, pattern: bytes) -> list[bytes]:
        if not pattern.strip():
            raise BasicError(_BAD_FILE_NAME)
        if found := [entry.name for entry in disk.directory() if self.matches(pattern, _padded(entry.name))]:
            return found
        raise BasicError(_FILE_NOT_FOUND)


def _contents(disk: Disk, name: bytes) -> bytes:
    if (file := disk.read(name)) is None:
        raise BasicError(_FILE_NOT_FOUND)
    return file.data


def _dotted(name: bytes) -> bytes:
    """The name of one file, as the host's disk has it."""
    stem, extension = name[:_STEM_SIZE].rstrip(), name[_STEM_SIZE:].rstrip()
    if not stem or _FORBIDDEN.intersection(stem + extension):
        raise BasicError(_BAD_FILE_NAME)
    if stem in _DOS_DEVICES:
        raise UnsupportedError(f"The MSX-DOS device {stem.decode()} is not supported")
    return stem + b"." + extension if extension else stem


def _padded(dotted: bytes) -> bytes:
    stem, _, extension = dotted.partition(b".")
    return stem[:_STEM_SIZE].ljust(_STEM_SIZE) + extension[:_EXTENSION_SIZE].ljust(_EXTENSION_SIZE)


def _filled(pattern: bytes, dotted: bytes) -> bytes:
    """A new name for a file. A wildcard keeps the character that it stands over."""
    return bytes(old if new == _ANY else new for new, old in zip(pattern, _padded(dotted), strict=True))
