"""What the drive says on its command channel, and so in DS and DS$."""

from __future__ import annotations

from enum import Enum

from basic.core.storage import Trouble


class Status(Enum):
    """A text has a space before it if the DOS keeps its first word in a table."""

    OK = 0, " OK"
    FILES_SCRATCHED = 1, " FILES SCRATCHED"
    READ_ERROR = 20, "READ ERROR"
    WRITE_PROTECT_ON = 26, " WRITE PROTECT ON"
    BAD_SYNTAX = 30, "SYNTAX ERROR"
    INVALID_COMMAND = 31, "SYNTAX ERROR"
    LONG_LINE = 32, "SYNTAX ERROR"
    INVALID_NAME = 33, "SYNTAX ERROR"
    NO_NAME = 34, "SYNTAX ERROR"
    WRITE_FILE_OPEN = 60, " WRITE FILE OPEN"
    FILE_NOT_FOUND = 62, " FILE NOT FOUND"
    FILE_EXISTS = 63, " FILE EXISTS"
    FILE_TYPE_MISMATCH = 64, " FILE TYPE MISMATCH"
    DISK_FULL = 72, " DISK FULL"
    VERSION = 73, "TENLINER V2.6 TDISK"
    DRIVE_NOT_READY = 74, "DRIVE NOT READY"

    def message(self, track: int = 0) -> bytes:
        number, text = self.value
        return f"{number:02},{text},{track:02},00\r".encode()


STATUS_OF = {
    Trouble.WRITE_PROTECTED: Status.WRITE_PROTECT_ON,
    Trouble.DISK_FULL: Status.DISK_FULL,
    Trouble.DIRECTORY_FULL: Status.DISK_FULL,
    Trouble.FAILED: Status.READ_ERROR,
}


class DosError(Exception):
    """It goes no further than the drive. BASIC hears of it only by asking."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status
