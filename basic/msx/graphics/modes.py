"""What the graphics modes have in common, and a check for the rules that refuse other modes."""

from __future__ import annotations

from collections.abc import Sequence
from struct import Struct
from typing import Annotated

from basic.compiler.calls import Before, Child
from basic.compiler.unit import Unit
from basic.core.errors import Fault
from basic.core.words import Byte, Handler, Span
from basic.msx.workarea import SCRMOD

WIDTH, HEIGHT = 256, 192  # of BASIC's coordinates, in either mode
COLOURS = 16
HIGH_RESOLUTION = 2  # its SCREEN number
VRAM_SIZE = 0x4000
POINT = Struct("<hh")  # in the work area

Colour = Annotated[Byte, Span(0, COLOURS - 1)]


def from_mode(lowest: int) -> Before:
    """The check comes before the rule's operands are looked at."""

    def check(unit: Unit, handler: Handler, children: Sequence[Child]) -> Sequence[Child]:
        unit.emit(f"if ram[{SCRMOD}] < {lowest}: {unit.raising(Fault.ILLEGAL_QUANTITY)}")
        return children

    return check
