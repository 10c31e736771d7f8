"""Drawing in SCREEN 2."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.canvas import (
    BAND,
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

COLOUR_TABLE = 0x2000  # the half of video memory that the patterns are not in
SOLID = 0xFF

# By the colour to draw in, and a cell's colours: those with that for their ink. None if it is their paper.
_INKED = [
    [None if colours & RIGHT == colour else colour << 4 | colours & RIGHT for colours in range(256)]
    for colour in range(COLOURS)
]


class HighResolution(Canvas):
    """A cell has eight pixels, a bit each, and only two colours: ink for 1, paper for 0."""

    size = 1
    width = WIDTH
    offsets = bytes(x - x % 8 for x in range(width))
    masks = bytes(0x80 >> x % 8 for x in range(width))
    set_cost, scan_cost = costs.SET_PIXEL, costs.PASS_PIXEL

    def stamp(self, rows: Sequence[int], dots: Iterable[Dot]) -> None:
        """A third colour takes the place of the cell's ink, or of its paper if none would be left."""
        vram, colour = self.vram, self.ram[ATRBYT] & RIGHT
        with_ink, recoloured = _INKED[colour], 0
        for y, along, first, bits in dots:
            cell = rows[y] + along
            colours = vram[colours_at := cell ^ COLOUR_TABLE]
            inked = with_ink[colours]
            if inked == colours:
                vram[cell] |= bits
            elif inked is None:
                vram[cell] &= SOLID - bits
            elif (pattern := vram[cell]) | first != SOLID:
                vram[cell] = pattern | bits
                vram[colours_at] = inked
                recoloured += 1
            else:
                vram[cell] = SOLID - bits
                vram[colours_at] = colours & LEFT | colour
                recoloured += 1
        self.clock.now += recoloured * costs.RECOLOUR

    def fill(self, x: int, y: int, count: int, height: int = 1) -> None:
        """Whole cells become all paper, with transparent ink. Only those at the ends can clash."""
        ends, first, last, cost = _divide(x % 8, count, height)
        vram, rows = self.vram, self.column(x - x % 8)[y : y + height]
        self.stamp(rows, ends)
        if whole := (last - first) // CELL:
            patterns, colours = bytearray(whole), self.ram[ATRBYT : ATRBYT + 1] * whole
            for row in rows:
                vram[row + first : row + last : CELL] = patterns
                row ^= COLOUR_TABLE
                vram[row + first : row + last : CELL] = colours
        self.strokes.append(cells_between(rows, 0, x % 8 + count))
        self.clock.now += cost

    def read(self, x: int, y: int) -> int:
        cell = self.rows[y] + self.offsets[x]
        colours = self.vram[cell ^ COLOUR_TABLE]
        return colours >> 4 if self.vram[cell] & self.masks[x] else colours & RIGHT

    def where(self, y: int, colour: int) -> str:
        row = self.rows[y]
        inked = int.from_bytes(self.vram[row : row + BAND : CELL])
        row ^= COLOUR_TABLE
        colours = self.vram[row : row + BAND : CELL]
        is_ink, is_paper = _colour_tests(colour)
        by_ink = inked & int.from_bytes(colours.translate(is_ink))
        by_paper = ~inked & int.from_bytes(colours.translate(is_paper))
        return f"{by_ink | by_paper:0256b}"

    def touched(self) -> list[int]:
        return [address for cell in super().touched() for address in (cell, cell ^ COLOUR_TABLE)]

    def paint(self, x: int, y: int, count: int, changing: int) -> None:
        self.fill(x, y, count)
        self.clock.now += costs.PAINT_RUN + count * costs.SCAN_PIXEL


@lru_cache(maxsize=1024)
def _divide(x: int, count: int, height: int) -> tuple[list[Dot], int, int, int]:
    """The parts of cells at a box's sides, where its whole cells start and stop, and the cost of it all."""
    end = x + count
    first, last = x - x % 8, end - end % 8
    head, tail = SOLID >> x % 8, SOLID ^ SOLID >> end % 8
    if first == last:
        ends = [(first, head & tail)]
    else:
        ends = [] if head == SOLID else [(first, head)]
        first += CELL * len(ends)
        if tail:
            ends.append((last, tail))
    cost = costs.FILL_ROW + (last - first) // CELL * costs.FILL_CELL + len(ends) * costs.FILL_PART_OF_CELL
    return [(y, along, bits, bits) for along, bits in ends for y in range(height)], first, last, cost * height


@cache
def _colour_tests(colour: int) -> tuple[bytes, bytes]:
    """Tables that turn a cell's colours into eight bits: is its ink this colour, and is its paper?"""
    is_ink = bytes(SOLID * (colours >> 4 == colour) for colours in range(256))
    is_paper = bytes(SOLID * (colours & RIGHT == colour) for colours in range(256))
    return is_ink, is_paper
