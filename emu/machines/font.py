"""Fonts kept as text art, so that any editor can change them."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

GLYPH_SIZE = 8  # pixels each way, and so bytes a glyph

_PIXELS = "#."
_BITS = str.maketrans(_PIXELS, "10")


def read_font(source: Traversable) -> bytes:
    """Read a `font.txt`, by path or as a package resource: 8 bytes a glyph, top row first, bit 7 leftmost.

    Lines that start with a pixel are art, and eight of them make a band of glyphs side by side.
    All other lines are for people.
    """
    font = bytearray()
    band: list[list[int]] = []
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        if not line.startswith(tuple(_PIXELS)):
            if band:
                break
            continue
        cells = line.split()
        if any(len(cell) != GLYPH_SIZE or cell.strip(_PIXELS) for cell in cells):
            raise ValueError(f"{source}, line {number}: a glyph's row must be eight of '#' and '.'")
        if band and len(cells) != len(band[0]):
            raise ValueError(f"{source}, line {number}: expected {len(band[0])} glyphs, as in the row above")
        band.append([int(cell.translate(_BITS), 2) for cell in cells])
        if len(band) == GLYPH_SIZE:
            for glyph in zip(*band, strict=True):
                font.extend(glyph)
            band = []
    if band:
        raise ValueError(f"{source}, line {number}: the band ends after {len(band)} of its eight rows")
    return bytes(font)
