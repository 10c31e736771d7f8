"""PAINT. It fills in upright runs, and notes where to go on in the memory between arrays and strings.

The order shows as it paints, and decides both how long it takes and whether memory runs out.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from dataclasses import dataclass

from basic.cbm.numbers.floats import Number
from basic.cbm.statements.mistakes import expect_more
from basic.cbm.v35.graphics import costs
from basic.cbm.v35.graphics.arguments import late_byte
from basic.cbm.v35.graphics.pen import canvas_of, cursor, move_cursor
from basic.cbm.v35.graphics.workarea import COLSEL
from basic.cbm.v35.protocols import (
    Canvas,
    Point,
    TedBasic,
)
from basic.cbm.workarea import FRETOP, STREND
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault, below
from basic.core.memory import word
from basic.core.tasks import Progress, Task
from basic.core.words import Vocabulary

words = Vocabulary[Costs]()

OPEN, WALL = 0, 1
MODES = 2  # it stops at its own colour, or at any
_SEED = struct.Struct("<HH")


@words.rule(costs.PAINT, before=expect_more)
def paint(
    basic: TedBasic,
    /,
    area: None,
    source: None,
    point: Point | None = None,
    mode: Number | bytes | None = None,
) -> Flood | None:
    ram = basic.ram
    x, y = point = point or cursor(ram)
    move_cursor(ram, point)
    any_colour = bool(below(late_byte(mode, 0), MODES))
    if any_colour and not ram[COLSEL]:
        return None
    walls = Walls(canvas_of(basic), ram[COLSEL], any_colour)
    if y >= len(walls[x]) or walls[x][y] == WALL:
        return None
    basic.heap.collect()
    return Flood(x, y, any_colour, word(ram, STREND))


class Walls(dict[int, bytearray]):
    """Columns of the screen, a byte to a pixel, each read when it is first wanted. Off it they are empty."""

    def __init__(self, canvas: Canvas, source: int, any_colour: bool) -> None:
        self._canvas = canvas
        stops = (pixel != 0 if any_colour else pixel == source for pixel in range(4))
        self._table = bytes(stops).ljust(256)

    def __missing__(self, x: int) -> bytearray:
        canvas = self._canvas
        if not 0 <= x < canvas.width:
            return bytearray()
        column = self[x] = canvas.read_column(x).translate(self._table)
        return column


@dataclass
class Flood(Task[TedBasic]):
    x: int  # where it began
    y: int
    any_colour: bool  # whether all but the background stops it, or only its own colour source
    stack: int  # the address for the next seed

    def step(self, basic: TedBasic) -> Progress:
        """The pixel cursor holds the seed that is next to grow."""
        ram = basic.ram
        with canvas_of(basic) as canvas:
            walls = Walls(canvas, ram[COLSEL], self.any_colour)
            while True:
                self._grow(basic, canvas, walls, *cursor(ram))
                if self.stack == word(ram, STREND):
                    move_cursor(ram, (self.x, self.y))
                    return Progress.DONE
                self.stack -= _SEED.size
                move_cursor(ram, _SEED.unpack_from(ram, self.stack))
                if basic.clock.now >= basic.clock.due:
                    return Progress.BUSY

    def _grow(self, basic: TedBasic, canvas: Canvas, walls: Walls, x: int, y: int) -> None:
        """Fill the run through a seed, and leave a seed in each open run beside it."""
        column = walls[x]
        top, bottom = column.rfind(WALL, 0, y) + 1, _run_end(column, y + 1)
        seeds = [(start, side) for side in (x - 1, x + 1) for start in _runs(walls[side], top, bottom)]
        seeds.sort()
        room = max(word(basic.ram, FRETOP) - self.stack, 0) // _SEED.size
        if len(seeds) > room:
            start, side = seeds[room]
            canvas.fill_column(x, top, start + 1)
            move_cursor(basic.ram, (side, start))
            raise BasicError(Fault.OUT_OF_MEMORY)
        for start, side in seeds:
            _SEED.pack_into(basic.ram, self.stack, side, start)
            self.stack += _SEED.size
        canvas.fill_column(x, top, bottom)
        column[top:bottom] = bytes([WALL]) * (bottom - top)
        basic.clock.now += costs.PAINT_RUN + (y - top) * costs.PAINT_CLIMB + (bottom - top) * costs.PAINT_LOOK


def _run_end(column: bytearray, y: int) -> int:
    wall = column.find(WALL, y)
    return len(column) if wall < 0 else wall


def _runs(column: bytearray, top: int, bottom: int) -> Iterator[int]:
    """Where each open run starts, in this part of a column."""
    while (top := column.find(OPEN, top, bottom)) >= 0:
        yield top
        top = _run_end(column, top)
