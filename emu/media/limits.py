"""How large a file may be. Each limit is far above what a real one needs."""

from __future__ import annotations

import re
from typing import IO

from emu.media.errors import FormatError

LARGEST_FILE = 2 << 20  # the largest disk image is 1.4 MB
LARGEST_PULSES = 16 << 20  # a .tap
LARGEST_RECORDING = 200 << 20  # also a zip, and all that it unpacks to
LARGEST_LOOSE_FILE = 1 << 20  # to be on the disk that a folder stands for
LONGEST_MINUTES = 30

# Of a zip or a collection
MOST_MEMBERS = 10_000
DEEPEST_ZIP = 3
MOST_BAD_PROGRAMS = 20  # that are tried in a zip before it is refused
LARGEST_COLLECTION = 1 << 30  # of the zips and texts that must be read to find its entries

# In characters as written: escapes make a line many times longer than it is stored.
LONGEST_LINE = 4000
LONGEST_LISTING = 400_000
MOST_LINES = 20_000

_SIGNATURE_SIZE = 12
_LARGER = {rb"RIFF....WAVE|PK\x03\x04|PK\x05\x06": LARGEST_RECORDING, rb"C..-TAPE-RAW": LARGEST_PULSES}


def read(file: IO[bytes], size: int) -> bytes:
    """`size` is what the file claims, which for a pipe is nothing."""
    head = file.read(_SIGNATURE_SIZE)
    limit = next((most for start, most in _LARGER.items() if re.match(start, head, re.DOTALL)), LARGEST_FILE)
    if size > limit or len(data := head + file.read(limit + 1 - len(head))) > limit:
        raise FormatError(f"it is larger than {limit >> 20} MB")
    return data
