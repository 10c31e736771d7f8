"""The Plus/4's bitmap and its colour cells, as something to draw on."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple, Self

from basic.cbm.v35.protocols import CELL, COLUMNS, ROWS, Point
from basic.core.drawing import Drawing
from basic.core.protocols import Machine
from emu.machines.plus4.firmware import drawing_costs as costs

BMLUM = 0x1800  # a byte of two luminances for each cell
BMCOLR = 0x1C00  # and one of two hues
GRBASE = 0x2000  # the bitmap, cell after cell
GRAPHICS_END = 0x4000

ROW_BYTES = COLUMNS * CELL
LINES = [GRBASE + y // CELL * ROW_BYTES + y % CELL for y in range(ROWS * CELL)]  # where each starts


def cell_colours(ink: int, other: int) -> tuple[int, int]:
    """The byte of hues and the byte of luminances for a cell in these two colours."""
    return ink << 4 & 0xF0 | other & 0x0F, other & 0xF0 | ink >> 4


class Layout(NamedTuple):
    """How pixels lie along a line: eight to a byte, or in multicolour four."""

    depth: int  # bits in a pixel
    width: int
    offsets: list[int]  # for each x: its byte, from the start of the line
    shifts: list[int]  # for each x: its place in that byte


def _layout(depth: int) -> Layout:
    bits = range(0, COLUMNS * 8, depth)
    return Layout(depth, len(bits), [bit // 8 * CELL for bit in bits], [8 - depth - bit % 8 for bit in bits])


HIGH_RESOLUTION, MULTICOLOURED = _layout(1), _layout(2)


@cache
def _pens(depth: int, source: int) -> list[bytes]:
    """For each x, a table of what plotting there makes of a byte."""
    mask = (1 << depth) - 1
    tables = [
        bytes(byte & ~(mask << shift) | min(source, mask) << shift for byte in range(256))
        for shift in range(8 - depth, -1, -depth)
    ]
    return tables * COLUMNS


@cache
def _pixels(depth: int, shift: int) -> bytes:
    """For each byte, one of its pixels."""
    return bytes(byte >> shift & (1 << depth) - 1 for byte in range(256))


@cache
def _column(offset: int) -> list[slice]:
    """A column of cells."""
    return [slice(line + offset, line + offset + CELL) for line in LINES[::CELL]]


class Canvas:
    """It implements `basic.cbm.v35.protocols.Canvas`."""

    def __init__(
        self, machine: Machine, layout: Layout, source: int, height: int, wide: bool, ink: int, other: int
    ) -> None:
        self.depth, self.width, self._offsets, self._shifts = layout
        self.height, self.wide, self.ink = height, wide, ink
        self._machine, self._ram, self._clock = machine, machine.ram, machine.clock
        self._other = other  # a cell's second colour
        self._pens = _pens(self.depth, source)
        self._strokes: list[int] = []  # the bytes of the bitmap that have been written, in order
        self._before = self._ram[BMLUM:GRAPHICS_END]
        self._start = self._clock.now

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        ram, clock, strokes = self._ram, self._clock, self._strokes
        hues, luminances = cell_colours(self.ink, self._other)
        for cell in {address - GRBASE >> 3 for address in strokes}:
            ram[BMCOLR + cell], ram[BMLUM + cell] = hues, luminances
        if clock.now > clock.due and len(strokes) > 1:
            self._show_gradually()

    def _show_gradually(self) -> None:
        strokes: list[int] = []
        for address in dict.fromkeys(self._strokes):
            cell = (address - GRBASE) // CELL
            strokes += BMCOLR + cell, BMLUM + cell, address
        self._machine.drawing = Drawing(bytes(self._before), BMLUM, strokes, self._start, self._clock.now)

    def charge_plots(self, tried: int, plotted: int) -> None:
        each = costs.PLOT if self.depth == 1 else costs.PLOT_MULTICOLOUR
        self._clock.now += plotted * each + (tried - plotted) * costs.PLOT_OUTSIDE

    # Points and lines

    def plot(self, points: Sequence[Point]) -> None:
        if self.wide:
            self._clock.now += len(points) * costs.WIDE_STEP
            points = [(x + right & 0xFFFF, y) for x, y in points for right in (1, 0)]
        ram, offsets, pens, strokes = self._ram, self._offsets, self._pens, self._strokes
        width, height, earlier = self.width, self.height, len(strokes)
        for x, y in points:
            if x < width and y < height:
                address = LINES[y] + offsets[x]
                ram[address] = pens[x][ram[address]]
                strokes.append(address)
        self.charge_plots(len(points), len(strokes) - earlier)

    def lines(self, start: Point, ends: Sequence[Point]) -> Point:
        """Bresenham's line. Its error term has 16 bits, so a line longer than 16384 may go astray."""
        x, y = start
        points: list[Point] = []
        diagonals = 0
        for end_x, end_y in ends:
            points.append((x, y))
            dx, dy = (end_x - x + 0x8000 & 0xFFFF) - 0x8000, (end_y - y + 0x8000 & 0xFFFF) - 0x8000
            right, dx = (1, dx) if dx > 0 else (-1 if dx else 0, -dx)
            down, dy = (1, dy) if dy > 0 else (-1 if dy else 0, -dy)
            major, minor, straight_x, straight_y = (dx, dy, right, 0) if dx >= dy else (dy, dx, 0, down)
            diagonals += minor
            error, straight, diagonal = 2 * minor - major, 2 * minor, 2 * (minor - major)
            for _ in range(major):
                if error & 0x8000:
                    x, y, error = x + straight_x & 0xFFFF, y + straight_y & 0xFFFF, error + straight
                else:
                    x, y, error = x + right & 0xFFFF, y + down & 0xFFFF, error + diagonal
                points.append((x, y))
        self.plot(points)
        self._clock.now += len(ends) * costs.LINE + len(points) * costs.LINE_STEP
        self._clock.now += diagonals * costs.LINE_DIAGONAL
        return x, y

    # Whole columns, lines and cells

    def read_column(self, x: int) -> bytearray:
        cells = itemgetter(*_column(self._offsets[x]))(self._ram)
        return bytearray().join(cells)[: self.height].translate(_pixels(self.depth, self._shifts[x]))

    def fill_column(self, x: int, top: int, bottom: int) -> None:
        ram, offset, pen = self._ram, self._offsets[x], self._pens[x]
        addresses = [line + offset for line in LINES[top:bottom]]
        for address in addresses:
            ram[address] = pen[ram[address]]
        self._strokes += addresses
        self.charge_plots(len(addresses), len(addresses))

    def read_line(self, y: int) -> int:
        return int.from_bytes(self._ram[LINES[y] : LINES[y] + ROW_BYTES : CELL]) if y < self.height else 0

    def write_line(self, y: int, bits: int, first: int, end: int) -> None:
        start, last = self._offsets[first], self._offsets[end - 1]
        changed = bits.to_bytes(COLUMNS)[start // CELL : last // CELL + 1]
        self._write(range(LINES[y] + start, LINES[y] + last + 1, CELL), changed)

    def write_cell(self, cell: int, lines: bytes | bytearray) -> None:
        self._write(range(GRBASE + cell * CELL, GRBASE + (cell + 1) * CELL), lines)

    def _write(self, addresses: range, data: bytes | bytearray) -> None:
        self._ram[addresses.start : addresses.stop : addresses.step] = data
        self._strokes += addresses
