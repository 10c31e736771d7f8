"""CIRCLE: an arc of an ellipse, as a chain of straight lines."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from basic.cbm.numbers.floats import Number
from basic.cbm.statements.mistakes import expect_more
from basic.cbm.v35.graphics import costs
from basic.cbm.v35.graphics.angles import angle_of, times
from basic.cbm.v35.graphics.arguments import late_byte, scaled
from basic.cbm.v35.graphics.pen import Figure, cursor, depth_of, move_cursor
from basic.cbm.v35.graphics.workarea import SCALEM
from basic.cbm.v35.protocols import (
    Canvas,
    Point,
    TedBasic,
)
from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.words import Address, Vocabulary

words = Vocabulary[Costs]()

FULL_TURN = 360
USUAL_INCREMENT = 2
LINES_AT_A_TIME = 15


@words.rule(costs.CIRCLE, before=expect_more)
def circle(
    basic: TedBasic,
    /,
    area: None,
    source: None,
    centre: Point | None = None,
    x_radius: Address | None = None,
    y_radius: Address | None = None,
    start: Address | None = None,
    end: Address | None = None,
    degrees: Address | None = None,
    increment: Number | bytes | None = None,
) -> Figure:
    ram, clock = basic.ram, basic.clock
    wide, high = _radii(basic, x_radius or 0, y_radius)
    rotation = angle_of(degrees or 0)
    clock.now += rotation.time(pairs=2)
    start, end = start or 0, end or 0
    arc = Arc(
        *(centre or cursor(ram)),
        right_x=times(wide, rotation.cosine),
        right_y=times(wide, rotation.sine),
        top_x=times(high, rotation.sine),
        top_y=-times(high, rotation.cosine),
        bearing=start,
        end=end if end > start else end + FULL_TURN & 0xFFFF,
    )
    move_cursor(ram, arc.points([start], clock)[0])
    arc.increment = late_byte(increment, USUAL_INCREMENT)
    if not arc.increment:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return arc


def _radii(basic: TedBasic, x_radius: int, y_radius: int | None) -> Point:
    ram = basic.ram
    wide, high = scaled(basic, x_radius, y_radius or 0)
    if y_radius is None:
        return wide, wide * depth_of(basic.graphics)  # multicolour pixels are twice as wide as they are high
    return wide, high if ram[SCALEM] else high & 0xFF  # a bug in the firmware


@dataclass
class Arc(Figure):
    """The bearing has 16 bits, so an arc that ends near 65535 can step over its end for ever."""

    x: int
    y: int
    right_x: int  # from the centre to the point at 90 degrees
    right_y: int
    top_x: int  # and to the point at 0 degrees
    top_y: int
    bearing: int
    end: int
    increment: int = USUAL_INCREMENT

    def advance(self, basic: TedBasic, canvas: Canvas) -> bool:
        bearings: list[int] = []
        while not bearings or (self.bearing < self.end and len(bearings) < LINES_AT_A_TIME):
            self.bearing = min(self.bearing + self.increment & 0xFFFF, self.end)
            bearings.append(self.bearing)
        move_cursor(basic.ram, canvas.lines(cursor(basic.ram), self.points(bearings, basic.clock)))
        return self.bearing < self.end

    def points(self, bearings: list[int], clock: Clock) -> list[Point]:
        axes = self.right_x, self.right_y, self.top_x, self.top_y
        offsets = [_offset(degrees, *axes) for degrees in bearings]
        clock.now += sum(cost for _, _, cost in offsets)
        return [(self.x + right & 0xFFFF, self.y + down & 0xFFFF) for right, down, _ in offsets]


@lru_cache(maxsize=4096)
def _offset(degrees: int, right_x: int, right_y: int, top_x: int, top_y: int) -> tuple[int, int, int]:
    """From the centre to a point, and the cost of working that out."""
    bearing = angle_of(degrees)
    right = times(right_x, bearing.sine) + times(top_x, bearing.cosine)
    down = times(right_y, bearing.sine) + times(top_y, bearing.cosine)
    return right, down, costs.CIRCLE_POINT + bearing.time(pairs=2)
