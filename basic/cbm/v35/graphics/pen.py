"""What the drawing statements draw with: the pixel cursor, and a canvas with the settings in force."""

from __future__ import annotations

import struct
from abc import abstractmethod

from basic.cbm.v35.graphics.workarea import COLSEL, FILFLG, SCYMAX, WIDTH, XPOS
from basic.cbm.v35.protocols import CELL, MULTICOLOUR, ROWS, Canvas, Graphics, Point, TedBasic
from basic.core.tasks import Progress, Task

_CURSOR = struct.Struct("<HH")


def cursor(ram: bytearray) -> Point:
    return _CURSOR.unpack_from(ram, XPOS)


def move_cursor(ram: bytearray, point: Point) -> None:
    _CURSOR.pack_into(ram, XPOS, *point)


def depth_of(graphics: Graphics) -> int:
    """The bits in a pixel."""
    return 2 if graphics.mode & MULTICOLOUR else 1


def height_of(ram: bytearray) -> int:
    return min(ram[SCYMAX], ROWS) * CELL


def canvas_of(basic: TedBasic) -> Canvas:
    ram = basic.ram
    return basic.graphics.canvas(ram[COLSEL], height_of(ram), bool(ram[WIDTH] or ram[FILFLG]))


class Figure(Task[TedBasic]):
    """A drawing that can take minutes, or never end, and so is done a piece at a time."""

    breakable = False  # of all the drawing statements, only PAINT looks at the Stop key

    def step(self, basic: TedBasic) -> Progress:
        with canvas_of(basic) as canvas:
            while self.advance(basic, canvas):
                if basic.clock.now >= basic.clock.due:
                    return Progress.BUSY
        return Progress.DONE

    @abstractmethod
    def advance(self, basic: TedBasic, canvas: Canvas) -> bool:
        """Draw the next piece, and say whether there is more."""
