"""Disks and tapes as BASIC sees them: whole files, by name. What lies behind them is the host's business."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple, Protocol


class Kind(Enum):
    """A file's type, where the medium records one."""

    PROGRAM = auto()  # a Commodore's PRG, or what CSAVE writes
    SEQUENTIAL = auto()  # SEQ, or an ASCII file on an MSX tape
    BINARY = auto()  # on tape: what BSAVE writes, or a Commodore's program that loads at its own address
    USER = auto()
    RELATIVE = auto()


class Entry(NamedTuple):
    name: bytes  # in the machine's own characters, without padding: b"GAME.BAS"
    size: int
    kind: Kind | None = None
    locked: bool = False  # a Commodore's drive will not scratch it


class File(NamedTuple):
    """The data is as a disk holds it, with the MSX's first byte or the Commodore's load address."""

    name: bytes
    data: bytes
    kind: Kind | None = None


class Trouble(Enum):
    WRITE_PROTECTED = auto()
    DISK_FULL = auto()
    DIRECTORY_FULL = auto()
    FAILED = auto()


class StorageError(Exception):
    """Each dialect turns it into its own drive's error."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


class Disk(Protocol):
    """Any call may raise `StorageError`. A `write` that does has changed nothing."""

    def title(self) -> bytes: ...

    def identity(self) -> bytes:
        """What follows a Commodore disk's title, such as b"01 2A". Empty if the disk has none."""

    def directory(self) -> list[Entry]: ...

    def free(self) -> int:
        """In bytes."""

    def read(self, name: bytes) -> File | None:
        """A disk may also know a file by a name that is not in its directory."""

    def write(self, file: File) -> None:
        """Add it, or replace the one of that name."""

    def delete(self, name: bytes) -> None: ...

    def rename(self, old: bytes, new: bytes) -> None: ...

    def erase(self, title: bytes, identity: bytes = b"") -> None: ...


class Tape(Protocol):
    def __len__(self) -> int:
        """How many files there are."""

    def read(self) -> File:
        """The next file. After the last, the tape rewinds."""

    def write(self, file: File) -> None:
        """Record it after the last."""
