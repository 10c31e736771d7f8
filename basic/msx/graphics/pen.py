"""Reads and obeys the commands of DRAW. All that the pen remembers is in the work area."""

from __future__ import annotations

from collections.abc import Callable

from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault, below
from basic.core.memory import signed
from basic.msx.graphics import costs
from basic.msx.graphics.modes import COLOURS, POINT
from basic.msx.interpreter import MsxBasic
from basic.msx.macro import Macro
from basic.msx.protocols import Point
from basic.msx.workarea import ATRBYT, DRWANG, DRWFLG, DRWSCL, GRPACX

# The bits of DRWFLG
BLANK = 0x80
NO_UPDATE = 0x40

QUARTERS = 4
LOW_BYTE = 0xFF


class Pen:
    def __init__(self, ram: bytearray, clock: Clock, draw_line: Callable[[Point, Point], None]) -> None:
        self.ram = ram
        self.clock = clock
        self.draw_line = draw_line

    def prefix(self, flag: int) -> None:
        self.ram[DRWFLG] |= flag

    def move_to(self, target: Point) -> None:
        ram = self.ram
        self.clock.now += costs.DRAW_MOVE
        if not ram[DRWFLG] & BLANK:
            self.draw_line(target, POINT.unpack_from(ram, GRPACX))
        if not ram[DRWFLG] & NO_UPDATE:
            POINT.pack_into(ram, GRPACX, *target)
        ram[DRWFLG] = 0

    def move_by(self, across: int, down: int) -> None:
        ram = self.ram
        self.clock.now += costs.DRAW_RELATIVE + ram[DRWSCL] * costs.DRAW_SCALE_STEP
        if scale := ram[DRWSCL]:
            across, down = int(signed(across * scale) / QUARTERS), int(signed(down * scale) / QUARTERS)
        for _ in range(ram[DRWANG] % QUARTERS):
            across, down = down, -across
        x, y = POINT.unpack_from(ram, GRPACX)
        self.move_to((signed(x + across), signed(y + down)))

    def set_angle(self, quarter_turns: int) -> None:
        self.ram[DRWANG] = below(quarter_turns & LOW_BYTE, QUARTERS)

    def set_colour(self, colour: int) -> None:
        self.ram[ATRBYT] = below(colour & LOW_BYTE, COLOURS)

    def set_scale(self, quarters: int) -> None:
        self.ram[DRWSCL] = below(quarters, LOW_BYTE + 1)


SEARCHES = {letter: passed for passed, letter in enumerate("UDLRMEFGHABNXCS")}  # through the firmware's table
DIRECTIONS = {
    "U": (0, -1),
    "D": (0, 1),
    "L": (-1, 0),
    "R": (1, 0),
    "E": (1, -1),
    "F": (1, 1),
    "G": (-1, 1),
    "H": (-1, -1),
}
PREFIXES = {"B": BLANK, "N": NO_UPDATE}
SETTINGS = {"A": Pen.set_angle, "C": Pen.set_colour, "S": Pen.set_scale}
SIGNS = {"+": 1, "-": -1}


class Reader:
    def __init__(self, macro: Macro, pen: Pen, basic: MsxBasic | None = None) -> None:
        self.macro = macro
        self.pen = pen
        self.clock = pen.clock
        self.basic = basic

    def obey(self, letter: str) -> None:
        pen = self.pen
        if letter == "X":
            self.clock.now += costs.DRAW_SUBSTRING
            return
        self.clock.now += costs.DRAW_COMMAND + costs.DRAW_SEARCH * SEARCHES.get(letter, 0)
        if letter in DIRECTIONS:
            length = self._number() if self._has_argument() else 1
            across, down = DIRECTIONS[letter]
            pen.move_by(across * length, down * length)
        elif letter in PREFIXES:
            pen.prefix(PREFIXES[letter])
        elif letter in SETTINGS and self._has_argument():
            SETTINGS[letter](pen, self._number())
        elif letter == "M":
            self._move(pen)
        else:
            raise BasicError(Fault.ILLEGAL_QUANTITY)

    def _move(self, pen: Pen) -> None:
        relative = self.macro.peek() in SIGNS
        x = self._number()
        if self.macro.take() != ",":
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        y = self._number()
        if relative:
            pen.move_by(x, y)
        else:
            pen.move_to((x, y))

    def _has_argument(self) -> bool:
        following = self.macro.peek()
        return bool(following) and not "A" <= following <= "Z"

    def _number(self) -> int:
        """Where there is something other than a number, that counts as zero."""
        macro = self.macro
        first, start = macro.peek(), macro.at
        if not first:
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        if first in SIGNS:
            self.clock.now += costs.DRAW_SIGN
            return signed(SIGNS[macro.take()] * self._number())
        number = macro.number(self.basic) or 0
        if first == "=":
            self.clock.now += costs.DRAW_VARIABLE
            return number
        self.clock.now += costs.DRAW_NUMBER + costs.DRAW_DIGIT * (macro.at - start)
        if macro.peek() == ";":
            macro.take()
        return signed(number)
