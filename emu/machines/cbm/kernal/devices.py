"""What the KERNAL's files lead to: the drive, the tape and the printer, with the errors that it gives."""

from __future__ import annotations

from enum import IntEnum
from typing import NoReturn, Protocol, cast

from basic.core.errors import UnsupportedError
from basic.core.listener import Listener
from basic.core.storage import Disk, File, StorageError, Tape
from emu.machines.cbm.dos.status import DosError, Status

KEYBOARD, TAPE, RS232, SCREEN, PRINTER = range(5)
DISK = 8

TAPE_ROOM = 0x10000  # for one file


class Error(IntEnum):
    """They are BASIC's first nine too."""

    TOO_MANY_FILES = 1
    FILE_OPEN = 2
    FILE_NOT_OPEN = 3
    FILE_NOT_FOUND = 4
    DEVICE_NOT_PRESENT = 5
    NOT_INPUT_FILE = 6
    NOT_OUTPUT_FILE = 7
    MISSING_FILE_NAME = 8
    ILLEGAL_DEVICE_NUMBER = 9


class Client(Protocol):
    """What files need of BASIC, which holds the host's media and keeps its variables outside the RAM."""

    disk: Disk | None
    tape: Tape | None
    listener: Listener

    def expose(self, address: int, count: int = 1) -> None: ...

    def deposit(self, start: int, contents: bytes) -> None: ...


class _NoDisk:
    def __getattr__(self, name: str) -> NoReturn:
        raise DosError(Status.DRIVE_NOT_READY)


NO_DISK = cast(Disk, _NoDisk())  # whatever the drive asks of it is an error


def inserted(tape: Tape | None) -> Tape:
    if tape is None:
        raise UnsupportedError("no tape is inserted (a disk is device 8)")
    return tape


def play(tape: Tape) -> File:
    try:
        return tape.read()
    except StorageError:
        raise UnsupportedError("the tape is damaged") from None


def record(tape: Tape, file: File) -> None:
    """The KERNAL has no error for a failure."""
    try:
        tape.write(file)
    except StorageError:
        raise UnsupportedError("this tape cannot be recorded on") from None
