"""Lines and boxes. They are not clipped: an end that is off the screen moves to the nearest pixel on it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from basic.msx.graphics import costs
from basic.msx.graphics.modes import HEIGHT, POINT, WIDTH
from basic.msx.protocols import Canvas, Figure, Point, moved
from basic.msx.workarea import GXPOS

_COUNTING = bytes(range(256))
_ONES = sum(1 << 24 * step for step in range(256))
_STEPS = sum(step << 24 * step for step in range(256))
_NEGATIVES = bytes(-x & 0xFF for x in range(256))


# Pixels, the left and top of their box, the last of them, and the cost of finding them.
Laid = tuple[Figure, int, int, Point, int]


def draw_line(canvas: Canvas, start: Point, end: Point) -> None:
    """DOGRPH"""
    figure, left, top, last, cost = _lay_line(canvas.clamp(*start), canvas.clamp(*end))
    POINT.pack_into(canvas.ram, GXPOS, *last)
    canvas.clock.now += cost
    canvas.place(figure, left, top)


def lay_lines(lines: Sequence[tuple[Point, Point]]) -> Laid:
    """As one figure, which is of no use if it is larger than the screen."""
    xs, ys = zip(*chain(*lines), strict=True)
    left, top, total = min(xs), min(ys), 0
    figure = Figure(b"", b"", max(xs) - left + 1, max(ys) - top + 1)
    if figure.width > WIDTH or figure.height > HEIGHT:
        return figure, left, top, (left, top), 0
    for ends in lines:
        line, x, y, last, cost = _lay_line(*ends)
        figure.add(line, x - left, y - top)
        total += cost
    return figure, left, top, last, total


def _lay_line(start: Point, end: Point) -> Laid:
    """It always goes downwards, and a level line from its end, which shows in the colour clash."""
    (x, y), last = (start, end) if start[1] < end[1] else (end, start)
    across = last[0] - x
    figure, cost = _line(across, last[1] - y)
    return figure, x if across > 0 else x + across, y, last, cost


@lru_cache(maxsize=1024)
def _line(across: int, down: int) -> tuple[Figure, int]:
    width = abs(across)
    steps, sidesteps = (width, down) if width > down else (down, width)
    xs, ys = _spread(width, steps), _spread(down, steps)
    if across < 0:
        xs = moved(xs.translate(_NEGATIVES), width)
    cost = costs.LINE_START + steps * costs.LINE_STEP + sidesteps * costs.LINE_SIDESTEP
    return Figure(xs, ys, width + 1, down + 1), cost


def _spread(distance: int, steps: int) -> bytes:
    """One coordinate of each pixel of a line. Half way between two, it takes the further.

    That is `(steps // 2 + step * distance) // steps` for each step. They are all worked out together, as
    fields of one number, whose 16 bits of fraction are enough to be exact.
    """
    if distance == steps:
        return _COUNTING[: steps + 1]
    start, slope = -(-(steps // 2 << 16) // steps), -(-(distance << 16) // steps)
    return (start * _ONES + slope * _STEPS).to_bytes(3 * 256, "little")[2 : 3 * steps + 3 : 3]


def draw_box(canvas: Canvas, corner: Point, opposite: Point) -> None:
    (x1, y1), (x2, y2) = canvas.clamp(*corner), canvas.clamp(*opposite)
    figure, left, top, _, cost = _box(x2 - x1, y2 - y1)
    POINT.pack_into(canvas.ram, GXPOS, *opposite)
    canvas.clock.now += cost
    canvas.place(figure, x1 + left, y1 + top)


@lru_cache(maxsize=256)
def _box(x: int, y: int) -> Laid:
    return lay_lines([((0, y), (x, y)), ((0, 0), (x, 0)), ((x, 0), (x, y)), ((0, 0), (0, y))])


def fill_box(canvas: Canvas, corner: Point, opposite: Point) -> None:
    (x1, y1), (x2, y2) = canvas.clamp(*corner), canvas.clamp(*opposite)
    POINT.pack_into(canvas.ram, GXPOS, max(x1, x2), max(y1, y2))
    left, width = min(x1, x2), abs(x2 - x1) + 1
    height = abs(y2 - y1) + 1
    canvas.fill(left, min(y1, y2), width, height)
    canvas.clock.now += costs.BOX_START + height * costs.BOX_ROW
