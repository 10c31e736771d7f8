"""A file that is open on the disk or the tape. It is held whole, and goes back in one write."""

from __future__ import annotations

from dataclasses import dataclass

from basic.core.errors import BasicError
from basic.msx import errors
from basic.msx.files.names import FileSpec

END_OF_TEXT = 0x1A
BUFFER_SIZE = 256


@dataclass
class Stream:
    spec: FileSpec
    data: bytearray
    position: int = 0
    room: int = 0  # the size to which it may grow
    sequential: bool = True
    record_size: int = BUFFER_SIZE
    changed: bool = False  # since the drive last had it
    first_size: int = 0  # of a file that is being added to

    def peek(self) -> int | None:
        """None at the end, which Ctrl-Z marks too."""
        code = self.data[self.position] if self.position < len(self.data) else END_OF_TEXT
        return None if code == END_OF_TEXT else code

    def take(self) -> int | None:
        code = self.peek()
        self.position += code is not None
        return code

    def skip(self, code: int) -> bool:
        """Take this character, if it comes next."""
        found = self.peek() == code
        self.position += found
        return found

    def write(self, data: bytes) -> None:
        start, end = self.position, self.position + len(data)
        if end > max(self.room, len(self.data)):
            raise BasicError(errors.DISK_FULL)
        self.data += bytes(max(start - len(self.data), 0))
        self.data[start:end] = data
        self.position, self.changed = end, True
