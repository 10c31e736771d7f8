"""Drawing in SCREEN 3."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.canvas import (
    BAND,
    BAND_ROWS,
    CELL,
    COLOURS,
    LEFT,
    RIGHT,
    WIDTH,
    Canvas,
    Dot,
    cells_between,
)
from emu.machines.msx.firmware.workarea import ATRBYT


class Multicolour(Canvas):
    """A cell has two pixels, each a block of four by four with a colour of its own."""

    size = 4
    width = WIDTH // size
    offsets = bytes(x // 2 * CELL for x in range(width)) * size  # as long as `translate` needs
    masks = bytes([LEFT, RIGHT]) * (WIDTH // 2)
    set_cost, scan_cost = costs.SET_BLOCK, costs.PASS_BLOCK

    LAST_BAND = 5 * BAND

    def stamp(self, rows: Sequence[int], dots: Iterable[Dot]) -> None:
        vram = self.vram
        both = (self.ram[ATRBYT] & RIGHT) * 0x11
        for y, along, _, bits in dots:
            cell = rows[y] + along
            vram[cell] = vram[cell] & ~bits | both & bits

    def fill(self, x: int, y: int, count: int, height: int = 1) -> None:
        self._pour(x, y, count, height)
        self.clock.now += height * count * costs.FILL_BLOCK

    def paint(self, x: int, y: int, count: int, changing: int) -> None:
        self._pour(x, y, count, 1)
        self.clock.now += costs.PAINT_BLOCK_RUN + count * costs.SCAN_BLOCK + changing * costs.PAINT_BLOCK

    def _pour(self, x: int, y: int, count: int, height: int) -> None:
        vram, colour, end = self.vram, self.ram[ATRBYT] & RIGHT, x + count
        y %= len(self.rows)
        rows, first, last = self.rows[y : y + height], (x + 1) // 2 * CELL, end // 2 * CELL
        whole = bytearray([colour * 0x11]) * ((last - first) // CELL)
        for row in rows:
            vram[row + first : row + last : CELL] = whole
            if x % 2:
                vram[row + first - CELL] = vram[row + first - CELL] & LEFT | colour
            if end % 2:
                vram[row + last] = vram[row + last] & RIGHT | colour << 4
        self.strokes.append(cells_between(rows, x // 2 * CELL, end * CELL // 2))

    def read(self, x: int, y: int) -> int:
        colours = self.vram[self.rows[y] + self.offsets[x]]
        return colours & RIGHT if x % 2 else colours >> 4

    def where(self, y: int, colour: int) -> str:
        row = self.rows[y]
        return self.vram[row : row + BAND : CELL].hex().translate(_digit_test(colour))

    # The BIOS looks for the edges as if the table were at 0. If BASE has moved it, PAINT and text stop
    # at the next band down, and PAINT goes on upwards through whatever lies below it in memory.

    def has_row_above(self, y: int) -> bool:
        return self.rows[y] != 0

    def has_row_below(self, y: int) -> bool:
        return self.rows[y] < self.LAST_BAND or y % BAND_ROWS != BAND_ROWS - 1

    def rows_from(self, y: int, most: int) -> int:
        return next((count for count in range(1, most) if not self.has_row_below(y + count - 1)), most)


@cache
def _digit_test(colour: int) -> dict[int, str]:
    return {ord(f"{other:x}"): "1" if other == colour else "0" for other in range(COLOURS)}
