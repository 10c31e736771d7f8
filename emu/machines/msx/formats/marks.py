"""An MSX disk records no file's type: its first byte tells."""

from __future__ import annotations

from basic.core.memory import word

TOKENISED = b"\xff"
BINARY = b"\xfe"
START = 0x8001  # of a program in memory
_FIRST_LINK = range(START + 5, START + 0x400)


def is_tokenised(data: bytes) -> bool:
    return data.startswith(TOKENISED) or lacks_mark(data)


def lacks_mark(data: bytes) -> bool:
    """A program as a tape holds it, or as it was copied from memory: its first link follows a line's end."""
    return (
        len(data) > 2 and word(data, 0) in _FIRST_LINK and data.startswith(b"\0", word(data, 0) - START - 1)
    )
