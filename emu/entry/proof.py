"""A picture of the listing that proves its line lengths: one cell for each character, under a ruler."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from emu.machines.font import GLYPH_SIZE, read_font

GLYPH_WIDTH = 6
SCALE = 2
CELL_WIDTH, CELL_HEIGHT = GLYPH_WIDTH * SCALE, (GLYPH_SIZE + 3) * SCALE
COLUMNS = {80: 80, 120: 120, 256: 128}  # for each category's limit
TICK = 10  # columns between the ruler's numbers
MARGIN = 2  # cells

PAPER, FREE, USED, INK, FAINT, CODE = range(6)
PALETTE = [(255, 255, 255), (238, 240, 246), (214, 226, 250), (16, 18, 32), (104, 110, 140), (255, 208, 96)]


@cache
def _glyphs() -> NDArray[np.bool_]:
    """From the space on. The window's font is read as data, so that pygame is not imported."""
    font = np.frombuffer(read_font(files("emu") / "window" / "font.txt"), np.uint8)
    return np.unpackbits(font).reshape(-1, GLYPH_SIZE, GLYPH_SIZE)[:, :, :GLYPH_WIDTH].astype(bool)


class _Sheet:
    def __init__(self, columns: int, rows: int) -> None:
        self.dots = np.full(
            ((rows + MARGIN) * CELL_HEIGHT, (columns + 2 * MARGIN) * CELL_WIDTH), PAPER, np.uint8
        )

    def cell(self, column: int, row: int) -> NDArray[np.uint8]:
        top, left = (row + MARGIN // 2) * CELL_HEIGHT, (column + MARGIN) * CELL_WIDTH
        return self.dots[top : top + CELL_HEIGHT - SCALE, left : left + CELL_WIDTH]

    def write(self, text: str, column: int, row: int, colour: int = INK) -> None:
        for at, letter in enumerate(text, column):
            _stamp(self.cell(at, row), _glyph(letter).repeat(SCALE, 0).repeat(SCALE, 1), colour)

    def write_code(self, code: int, column: int, row: int) -> None:
        """As two small hexadecimal digits."""
        self.cell(column, row)[:, :-1] = CODE
        _stamp(self.cell(column, row), np.hstack([*map(_glyph, f"{code:02X}")]), INK)


def _glyph(letter: str) -> NDArray[np.bool_]:
    glyph: NDArray[np.bool_] = _glyphs()[ord(letter if " " <= letter <= "~" else "?") - ord(" ")]
    return glyph


def _stamp(cell: NDArray[np.uint8], bits: NDArray[np.bool_], colour: int) -> None:
    top = (len(cell) - len(bits) + SCALE) // 2
    cell[top : top + len(bits), : bits.shape[1]][bits[:, : cell.shape[1]]] = colour


def proof(
    title: str, lines: Sequence[bytes], limit: int, shown: Callable[[bytes], str], prefix: bytes
) -> bytes:
    """A PNG. `prefix` is a byte that takes no room on the screen, and belongs to the one after it."""
    columns = COLUMNS[limit]
    rows_each = limit // columns
    sheet = _Sheet(columns + len("  256"), rows_each * len(lines) + 5)
    sheet.write(title[:columns], 0, 0)
    for column in range(TICK, columns + 1, TICK):
        sheet.write(str(column), column - len(str(column)), 2, FAINT)
    has_codes = False
    for index, line in enumerate(lines):
        top = 3 + index * rows_each
        characters = re.findall(b"(?:%b)?." % re.escape(prefix), line, re.DOTALL)
        sheet.write(f"{len(characters):5}", columns, top + rows_each - 1, FAINT)
        for at in range(limit):
            column, row = at % columns, top + at // columns
            sheet.cell(column, row)[:] = USED if at < len(characters) else FREE
            if at < len(characters):
                if len(text := shown(characters[at])) == 1 and " " <= text <= "~":
                    sheet.write(text, column, row)
                else:
                    sheet.write_code(characters[at][-1], column, row)
                    has_codes = True
    legend = "A yellow cell is one graphic or control character, given by its code."
    sheet.write(legend * has_codes, 0, rows_each * len(lines) + 4, FAINT)
    image = Image.fromarray(sheet.dots)
    image.putpalette([level for colour in PALETTE for level in colour])
    image.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()
