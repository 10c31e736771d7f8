"""The arguments that the drawing statements share: a colour source, and points in all their forms."""

from __future__ import annotations

import math
from typing import Annotated

from lark import Token

from basic.cbm.numbers.floats import Number
from basic.cbm.v35.conversions import to_byte
from basic.cbm.v35.errors import NO_GRAPHICS_AREA
from basic.cbm.v35.graphics import costs
from basic.cbm.v35.graphics.angles import angle_of, times
from basic.cbm.v35.graphics.pen import cursor, depth_of
from basic.cbm.v35.graphics.workarea import COLSEL, SCALEM, SCXMAX, SCYMAX
from basic.cbm.v35.protocols import (
    FOREGROUND,
    Point,
    TedBasic,
)
from basic.cbm.v35.tokens import TOKENS
from basic.cbm.v35.workarea import MVDFLG
from basic.compiler.calls import invoke
from basic.compiler.emitter import Value
from basic.compiler.unit import Unit
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault, below
from basic.core.syntax import Node
from basic.core.words import Address, Byte, Span, Vocabulary

words = Vocabulary[Costs]()

_SIGNS = bytes([TOKENS["+"]]), bytes([TOKENS["-"]])
_NOT_IN_TREE = b" (" + bytes(TOKENS[word] for word in ("+", "-", "NOT", "FN"))  # that can begin a formula

Switch = Annotated[Byte, Span(0, 1)]
Coordinate = tuple[int, bool]  # its value, and whether that counts from the pixel cursor


def late_byte(value: Number | bytes | None, default: int) -> int:
    """A last argument, which the firmware reads only after it has moved the pixel cursor."""
    if isinstance(value, bytes):
        raise BasicError(Fault.TYPE_MISMATCH)
    return default if value is None else to_byte(value)


@words.rule(costs.AREA)
def graphics_area(ram: bytearray, /) -> None:
    if not ram[MVDFLG]:
        raise BasicError(NO_GRAPHICS_AREA)


@words.rule()
def source(basic: TedBasic, /, number: Byte | None) -> None:
    ram = basic.ram
    if number is None:
        ram[COLSEL] = FOREGROUND
    else:
        ram[COLSEL] = below(number, 1 << depth_of(basic.graphics))


@words.generator
def coordinate(unit: Unit, expression: Node) -> Value:
    return invoke(
        unit, unit.words.rules["relative" if _has_sign(unit, expression) else "absolute"], [expression]
    )


def _has_sign(unit: Unit, expression: Node) -> bool:
    """Whether a coordinate is written with a sign in front. A plus leaves no trace in the tree."""
    first = next(expression.scan_values(lambda leaf: isinstance(leaf, Token))).start_pos
    before = unit.basic.ram[unit.statement.start : first]
    opening = before[len(before.rstrip(_NOT_IN_TREE)) :].lstrip()
    return opening.startswith(_SIGNS)


@words.rule()
def absolute(value: Number) -> Coordinate:
    return value if type(value) is int and 0 <= value <= 0xFFFF else _word(value), False


@words.rule()
def relative(value: Number) -> Coordinate:
    return _word(value), True


def _word(value: Number) -> int:
    if not -0x10000 < value < 0x10000:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return math.floor(value) & 0xFFFF


@words.rule(costs.CARTESIAN)
def cartesian(basic: TedBasic, /, across: Coordinate, down: Coordinate) -> Point:
    x, y = scaled(basic, across[0], down[0])
    if across[1] or down[1]:
        from_x, from_y = cursor(basic.ram)
        return x + from_x * across[1] & 0xFFFF, y + from_y * down[1] & 0xFFFF
    return x, y


@words.rule(costs.POLAR)
def polar(basic: TedBasic, /, distance: Coordinate, degrees: Address) -> Point:
    """So far from the pixel cursor, at a bearing clockwise from straight up."""
    across, up = scaled(basic, distance[0], distance[0])
    bearing = angle_of(degrees)
    basic.clock.now += bearing.time(pairs=1)
    x, y = cursor(basic.ram)
    return x + times(across, bearing.sine) & 0xFFFF, y - times(up, bearing.cosine) & 0xFFFF


def scaled(basic: TedBasic, x: int, y: int) -> Point:
    """After SCALE 1 the screen is 1024 units each way."""
    ram = basic.ram
    if not ram[SCALEM]:
        return x, y
    basic.clock.now += costs.SCALING
    return times(x, ram[SCXMAX] << 9 & 0xFFFF) & 0xFFFF, times(y, ram[SCYMAX] << 9 & 0xFFFF) & 0xFFFF


@words.rule(costs.SCALE)
def scale(ram: bytearray, /, on: Switch) -> None:
    ram[SCALEM] = on
