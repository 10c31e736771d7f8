"""Character codes as the screen shows them, and the row of function-key labels."""

from __future__ import annotations

import re
from functools import lru_cache

from emu.machines.msx.charset import GRAPHIC_OFFSET
from emu.machines.msx.firmware.workarea import FUNCTION_KEY_SIZE

SPACE = 0x20
LABELS = 5

_GRAPHIC_PAIR = re.compile(rb"\x01(.)|(.)", re.DOTALL)


def is_graphic(code: int) -> bool:
    """Whether this code, after the graphic header, stands for one of the first 32 characters."""
    return GRAPHIC_OFFSET <= code < GRAPHIC_OFFSET + SPACE


@lru_cache(maxsize=4)
def label_row(strings: bytes, width: int) -> bytes:
    room = max(width - (LABELS - 1), 0) // LABELS
    starts = range(0, len(strings), FUNCTION_KEY_SIZE)
    labels = [_label(strings[start : start + FUNCTION_KEY_SIZE])[:room] for start in starts]
    return b" ".join(labels).ljust(width)[:width]


def _label(string: bytes) -> bytes:
    """As video codes. Control codes become spaces."""
    label = bytearray()
    for headed, plain in _GRAPHIC_PAIR.findall(string):
        (code,) = headed or plain
        label.append(code - GRAPHIC_OFFSET if headed and is_graphic(code) else max(code, SPACE))
    return bytes(label)
