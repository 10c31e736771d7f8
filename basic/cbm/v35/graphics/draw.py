"""Points, lines and the pixel cursor: DRAW, LOCATE and RDOT."""

from __future__ import annotations

from typing import Annotated

from basic.cbm.v35.graphics import costs
from basic.cbm.v35.graphics.pen import canvas_of, cursor, depth_of, height_of, move_cursor
from basic.cbm.v35.protocols import (
    COLUMNS,
    Point,
    TedBasic,
)
from basic.core.costs import Costs
from basic.core.memory import signed
from basic.core.words import Byte, Integer, Span, Vocabulary

words = Vocabulary[Costs]()


@words.rule(costs.DRAW_AT)
def draw_at(basic: TedBasic, /, point: Point) -> None:
    with canvas_of(basic) as canvas:
        canvas.plot([point])
    move_cursor(basic.ram, point)


@words.rule(costs.DRAW_TO)
def draw_to(basic: TedBasic, /, point: Point) -> None:
    with canvas_of(basic) as canvas:
        move_cursor(basic.ram, canvas.lines(cursor(basic.ram), [point]))


@words.rule(costs.LOCATE)
def locate(ram: bytearray, /, area: None, point: Point) -> None:
    move_cursor(ram, point)


@words.function("RDOT", costs.RDOT)
def rdot(basic: TedBasic, /, which: Annotated[Byte, Span(0, 2)]) -> Integer:
    """The pixel cursor's x, its y, or the colour source under it."""
    ram = basic.ram
    x, y = point = cursor(ram)
    if which < 2:
        return signed(point[which])
    basic.clock.now += costs.RDOT_SOURCE
    on_screen = x < COLUMNS * 8 // depth_of(basic.graphics) and y < height_of(ram)
    return basic.graphics.pixel(x, y) if on_screen else 0
