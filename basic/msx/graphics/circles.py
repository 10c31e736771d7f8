"""Circles, ellipses and arcs.

One eighth of the circle is worked out and reflected. The points are numbered anticlockwise from three
o'clock and an arc is a range of those numbers, so its angles are only true at every 45 degrees.
All of it is 16-bit arithmetic, which gives a negative radius its strange shapes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Decimal
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from basic.core.errors import BasicError, Fault
from basic.core.memory import signed, word
from basic.msx.graphics import costs
from basic.msx.graphics.lines import draw_line
from basic.msx.graphics.modes import HEIGHT, WIDTH
from basic.msx.numbers.arithmetic import Arithmetic
from basic.msx.numbers.bcd import SINGLE_DIGITS, Number, absolute, context, to_integer, to_single
from basic.msx.protocols import Canvas, Figure, Point, moved
from basic.msx.workarea import ASPCT1, ASPCT2

WORD = 0xFFFF
SIGN = 0x8000
WHOLE = 256  # a squash is counted in 256ths

SINE_OF_45_DEGREES = Decimal("0.707107")
TURNS_PER_RADIAN = Decimal("0.159155")

# The firmware carries on with the first six digits of a product, without rounding them.
_chop = context(SINGLE_DIGITS, ROUND_DOWN).plus


class End(NamedTuple):
    """One end of an arc."""

    point: int
    spoke: bool = False  # a line joins it to the centre


class Aspect(NamedTuple):
    width: int
    height: int


FIRST_POINT, NO_LAST_POINT = End(0), End(WORD)


def points_per_octant(arithmetic: Arithmetic, radius: int) -> int:
    return to_integer(arithmetic.multiply(radius, SINE_OF_45_DEGREES))


def end_at(arithmetic: Arithmetic, octant: int, angle: Number) -> End:
    angle = to_single(angle)
    turns = _chop(arithmetic.multiply(absolute(angle), TURNS_PER_RADIAN))
    if turns > 1:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    arithmetic.clock.now += costs.CIRCLE_ANGLE
    return End(to_integer(arithmetic.multiply(signed(8 * octant), turns)) & WORD, spoke=angle < 0)


def aspect_of(arithmetic: Arithmetic, ratio: Number) -> Aspect:
    """The radius is always that of the longer axis."""
    ratio = to_single(ratio)
    if ratio <= 0:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    arithmetic.clock.now += costs.CIRCLE_ASPECT
    if ratio <= 1:
        return Aspect(WHOLE, to_integer(arithmetic.multiply(ratio, WHOLE)))
    return Aspect(to_integer(arithmetic.multiply(_chop(arithmetic.divide(1, ratio)), WHOLE)), WHOLE)


def usual_aspect(ram: bytearray) -> Aspect:
    if (height := word(ram, ASPCT2)) < WHOLE:
        return Aspect(WHOLE, height)
    width = word(ram, ASPCT1)
    return Aspect(width % WHOLE or min(width, WHOLE), WHOLE)


def draw_arc(
    canvas: Canvas, centre: Point, radius: int, octant: int, aspect: Aspect, start: End, end: End
) -> None:
    point_cost = costs.CIRCLE_POINT + costs.CIRCLE_SQUASH * (min(aspect) % WHOLE != 0)
    left, top = centre[0] - radius, centre[1] - radius
    whole = (start, end) == (FIRST_POINT, NO_LAST_POINT)
    if whole and 0 <= radius < WIDTH // 2 and canvas.size == 1:
        figure = _figure(radius, aspect)
        canvas.clock.now += len(figure.xs) * (point_cost + costs.CIRCLE_CLIP)
        _place(canvas, figure, left, top)
        return
    across, down, nears = (_kept_ellipse if 0 <= radius < WIDTH else _ellipse)(radius, aspect)
    canvas.clock.now += len(across) * point_cost
    xs, ys = [left + x & WORD for x in across], [top + y & WORD for y in down]
    if whole:
        _plot(canvas, xs, ys)
        return
    inside = start.point <= end.point
    low, high = (start, end) if inside else (end, start)
    drawn: list[int] = []

    def plot_drawn() -> None:
        _plot(canvas, [xs[index] for index in drawn], [ys[index] for index in drawn])
        drawn.clear()

    for index, number in enumerate(_numbers(nears, 2 * octant)):
        if number != low.point and number != high.point:
            if (low.point < number < high.point) == inside:
                drawn.append(index)
        elif (low if number == low.point else high).spoke:
            plot_drawn()
            draw_line(canvas, (signed(xs[index]), signed(ys[index])), centre)
        else:
            drawn.append(index)
    plot_drawn()


def _plot(canvas: Canvas, xs: list[int], ys: list[int]) -> None:
    shown, size = [x < WIDTH and y < HEIGHT for x, y in zip(xs, ys, strict=True)], canvas.size
    xs, ys = [x // size for x in compress(xs, shown)], [y // size for y in compress(ys, shown)]
    canvas.clock.now += len(shown) * costs.CIRCLE_CLIP + len(xs) * costs.CIRCLE_MAP
    canvas.place(Figure(bytes(xs), bytes(ys), WIDTH, HEIGHT), 0, 0)


def _place(canvas: Canvas, figure: Figure, left: int, top: int) -> None:
    if 0 <= left <= WIDTH - figure.width and 0 <= top <= HEIGHT - figure.height:
        canvas.clock.now += len(figure.xs) * costs.CIRCLE_MAP
        canvas.place(figure, left, top)
        return
    flags = _within(figure.xs, left, WIDTH) & _within(figure.ys, top, HEIGHT)
    shown = flags.to_bytes(len(figure.xs))
    xs, ys = bytes(compress(figure.xs, shown)), bytes(compress(figure.ys, shown))
    canvas.clock.now += len(xs) * costs.CIRCLE_MAP
    canvas.place(Figure(moved(xs, left), moved(ys, top), WIDTH, HEIGHT), 0, 0)


def _within(places: bytes, origin: int, limit: int) -> int:
    """A byte for each: 1 if it is on the screen when counted from `origin`."""
    before, through = max(-origin, 0), max(limit - origin, 0)
    return int.from_bytes(places.translate((bytes(before).ljust(through, b"\1") + bytes(256))[:256]))


@lru_cache(maxsize=256)
def _figure(radius: int, aspect: Aspect) -> Figure:
    across, down, _ = _ellipse(radius, aspect)
    return Figure(bytes(across), bytes(down), 2 * radius + 1, 2 * radius + 1)


def _ellipse(radius: int, aspect: Aspect) -> tuple[list[int], list[int], Sequence[int]]:
    """Its points in the order of drawing, from the corner of its square, and the eighth that they reflect."""
    fars, nears = zip(*_octant(radius), strict=True)

    def sides(lengths: Sequence[int], fraction: int) -> tuple[list[int], list[int]]:
        if fraction != WHOLE:
            lengths = [(length * fraction + WHOLE // 2) // WHOLE for length in lengths]
        return [radius - length for length in lengths], [radius + length for length in lengths]

    (far_left, far_right), (left, right) = sides(fars, aspect.width), sides(nears, aspect.width)
    (far_up, far_down), (up, down) = sides(fars, aspect.height), sides(nears, aspect.height)
    return (
        _in_turn(far_right, left, far_left, right, right, far_left, left, far_right),
        _in_turn(up, far_up, down, far_down, far_up, up, far_down, down),
        nears,
    )


_kept_ellipse = lru_cache(maxsize=256)(_ellipse)


def _in_turn(*eighths: list[int]) -> list[int]:
    points = eighths[0] * 8
    for number, eighth in enumerate(eighths):
        points[number::8] = eighth
    return points


def _numbers(nears: Sequence[int], quarter: int) -> list[int]:
    """Of the points of `_ellipse`."""
    starts = [(quarter * turn, 1) for turn in range(4)] + [(quarter * turn, -1) for turn in range(1, 5)]
    return [start + way * near & WORD for near in nears for start, way in starts]


def _octant(radius: int) -> Iterator[Point]:
    """From three o'clock to the diagonal. It is traced in half pixels, so that it can be rounded."""
    x, y, error = 2 * radius & WORD, 0, 0
    while True:
        if y % 2 == 0:
            yield (x + 1 & WORD) // 2, y // 2
            if y >= x:
                return
        error += 2 * y + 1
        if not error & SIGN:
            error -= 2 * x - 1
            x = x - 1 & WORD
        y = y + 1 & WORD
