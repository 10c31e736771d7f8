"""The VIC-20's and the C64's character ROM."""

from __future__ import annotations

from functools import cache
from importlib.resources import files

from emu.machines.font import GLYPH_SIZE, read_font

SET_SIZE = 128 * GLYPH_SIZE
CHARACTER_ROM_SIZE = 4 * SET_SIZE

_REVERSED = bytes(range(255, -1, -1))


@cache
def character_rom(package: str) -> bytes:
    """The two sets of the package's `font.txt`, each followed by its reverse."""
    font = read_font(files(package) / "font.txt")
    return b"".join(glyphs + glyphs.translate(_REVERSED) for glyphs in (font[:SET_SIZE], font[SET_SIZE:]))
