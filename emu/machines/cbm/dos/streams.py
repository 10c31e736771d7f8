"""A file that is open on the disk or the tape. It is held whole, and goes back in one write."""

from __future__ import annotations

from dataclasses import dataclass

from basic.core.storage import File, Kind

RETURN = 0x0D

# The bits of ST
READ_TIMEOUT = 0x02
MISMATCH = 0x10
END_OF_FILE = 0x40
ABSENT = 0x80

NOTHING_TO_READ = RETURN, END_OF_FILE | READ_TIMEOUT


@dataclass
class Stream:
    data: bytearray
    name: bytes = b""
    kind: Kind | None = None
    position: int = 0
    room: int | None = None  # the size to which it may grow; None if it is being read
    changed: bool = False  # since the drive last had it

    @property
    def file(self) -> File:
        return File(self.name, bytes(self.data), self.kind)

    def read(self) -> tuple[int, int]:
        """The next byte, and the status that comes with it."""
        if self.room is not None or self.position >= len(self.data):
            return NOTHING_TO_READ
        self.position += 1
        return self.data[self.position - 1], END_OF_FILE if self.position == len(self.data) else 0

    def write(self, data: bytes) -> bool:
        """False if some of it did not fit."""
        fitting = data[: max((self.room or 0) - len(self.data), 0)]
        self.data += fitting
        self.changed |= bool(fitting)
        return len(fitting) == len(data)
