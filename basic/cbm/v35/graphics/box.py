"""BOX."""

from __future__ import annotations

from dataclasses import dataclass

from basic.cbm.statements.mistakes import expect_more
from basic.cbm.v35.graphics import costs
from basic.cbm.v35.graphics.angles import ONE, Angle, angle_of, times
from basic.cbm.v35.graphics.arguments import Switch
from basic.cbm.v35.graphics.pen import Figure, canvas_of, cursor, move_cursor
from basic.cbm.v35.graphics.workarea import FILFLG
from basic.cbm.v35.protocols import (
    Canvas,
    Point,
    TedBasic,
)
from basic.core.costs import Costs
from basic.core.memory import signed
from basic.core.words import Address, Vocabulary

words = Vocabulary[Costs]()

_CORNERS = ((-1, -1), (-1, 1), (1, 1), (1, -1))  # anticlockwise from the top left


@words.rule(costs.BOX, before=expect_more)
def box(
    basic: TedBasic,
    /,
    area: None,
    source: None,
    corner: Point,
    opposite: Point | None = None,
    degrees: Address | None = None,
    fill: Switch | None = None,
) -> Figure | None:
    ram = basic.ram
    opposite = opposite or cursor(ram)
    rotation = angle_of(degrees or 0)
    basic.clock.now += rotation.time(pairs=2)
    size = abs(signed(opposite[0] - corner[0])), abs(signed(opposite[1] - corner[1]))
    corners = _corners((corner[0] + opposite[0], corner[1] + opposite[1]), size, rotation)
    move_cursor(ram, opposite)
    ram[FILFLG] = 0
    if fill:
        if rotation.quadrant % 2:
            return Sweep(*corners[0], *corners[1], rotation.rise, rotation.run, size[1])
        return Sweep(*corners[0], *corners[1], rotation.run, rotation.rise, size[0])
    with canvas_of(basic) as canvas:
        basic.clock.now += costs.BOX_OUTLINE
        canvas.lines(corners[0], (*corners[1:], corners[0]))
    return None


def _corners(centre: Point, size: Point, rotation: Angle) -> list[Point]:
    """Anticlockwise, from the one that has turned to the top. `centre` is in half pixels."""
    wide_x, wide_y = times(size[0], rotation.cosine), times(size[0], rotation.sine)
    high_x, high_y = -times(size[1], rotation.sine), times(size[1], rotation.cosine)
    first = rotation.quadrant % 4
    return [
        (_half(centre[0] + right * wide_x + down * high_x), _half(centre[1] + right * wide_y + down * high_y))
        for right, down in _CORNERS[first:] + _CORNERS[:first]
    ]


def _half(value: int) -> int:
    return signed(value) + 1 >> 1 & 0xFFFF


@dataclass
class Sweep(Figure):
    """Fills a box by sliding one side across it, drawn two pixels wide so as to leave no gaps."""

    start_x: int
    start_y: int
    end_x: int
    end_y: int
    across: int  # how far the side moves in a step, in fractions of ONE
    down: int
    steps: int
    taken: int = 0

    def advance(self, basic: TedBasic, canvas: Canvas) -> bool:
        canvas.wide = True
        x, y = moved = self._moved()
        basic.clock.now += costs.BOX_SWEEP
        canvas.lines(
            (self.start_x + x & 0xFFFF, self.start_y + y & 0xFFFF), [(self.end_x + x, self.end_y + y)]
        )
        while self.taken < self.steps:
            self.taken += 1
            if self._moved() != moved:
                return True
        return False

    def _moved(self) -> Point:
        return self.taken * self.across // ONE, self.taken * self.down // ONE
