"""The file that installs the real X-BASIC, which disks BLOAD before their game."""

from __future__ import annotations

import re

# A cartridge's header with a handler for CALL statements, and that handler's table of names
_EXTENSION = re.compile(rb"AB..(?!\0\0)..\0{8}.*?TURBO.?ON\0.*?TURBO.?OFF\0", re.DOTALL)


def installs_x_basic(contents: bytes) -> bool:
    """Whether this machine code carries the extension, whatever its name, version or load address."""
    return b"TURBO" in contents and _EXTENSION.search(contents) is not None
