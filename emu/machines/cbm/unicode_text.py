"""What a Commodore shows and prints, as Unicode."""

from __future__ import annotations

import re
from operator import eq

from emu.machines.cbm import petscii
from emu.machines.cbm.hardware import Hardware

_LINE_ENDS = re.compile(rb"[\r\x8d]")
_LETTERS = slice(8, 8 * 27)  # their glyphs, in a character set


def is_lower_case(hardware: Hardware) -> bool:
    """Whether the set in use is the ROM's lower-case one, or mostly a copy of it."""
    letters, start = hardware.glyphs()[_LETTERS], hardware.rom_font + hardware.rom_set_size
    same = sum(map(eq, letters, hardware.rom[start : start + hardware.rom_set_size][_LETTERS]))
    return same > len(letters) * 3 // 4


def printed(text: bytes, unprinted: re.Pattern[bytes], lower_case: bool) -> str:
    lines = (unprinted.sub(b"", line.replace(b"\x1d", b" ")) for line in _LINE_ENDS.split(text))
    return "\n".join(petscii.decode(line, lower_case) for line in lines)


def screen(codes: bytes | bytearray, columns: int, lower_case: bool) -> str:
    glyphs = petscii.GLYPHS[lower_case]
    text = "".join(glyphs[code & ~petscii.REVERSE] for code in codes)
    return "\n".join(text[at : at + columns].rstrip() for at in range(0, len(text), columns)).rstrip()
