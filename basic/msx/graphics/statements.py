"""PSET, PRESET, POINT, LINE, CIRCLE and PAINT."""

from __future__ import annotations

from dataclasses import dataclass
from struct import Struct

from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, signed
from basic.core.syntax import Spelling
from basic.core.tasks import Progress, Task
from basic.core.words import Byte, Integer, Vocabulary
from basic.msx.graphics import circles, costs
from basic.msx.graphics.lines import draw_box, draw_line, fill_box
from basic.msx.graphics.modes import COLOURS, HEIGHT, HIGH_RESOLUTION, POINT, WIDTH, Colour
from basic.msx.graphics.paint import Flood, Span
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers.arithmetic import Arithmetic
from basic.msx.numbers.bcd import Number
from basic.msx.protocols import Graphics, Point
from basic.msx.workarea import ATRBYT, BAKCLR, BRDATR, FORCLR, GRPACX, GXPOS, SCRMOD

words = Vocabulary[Costs]()

NO_COLOUR = -1  # what POINT finds off the screen

_set_both_points = Struct("<4h").pack_into  # GXPOS, and GRPACX after it

BOXES = {Spelling("B", ""): draw_box, Spelling("BF", ""): fill_box}


@words.rule(costs.POSITION)
def position(ram: bytearray, /, x: Integer, y: Integer) -> Point:
    """Merely naming a point makes it the last position, whatever becomes of the statement."""
    _set_both_points(ram, GXPOS, x, y, x, y)
    return x, y


@words.rule(costs.POSITION)
def step(ram: bytearray, /, across: Integer, down: Integer) -> Point:
    return position(ram, *_offset(ram, across, down))


@words.rule()
def last_position(ram: bytearray, /) -> Point:
    return step(ram, 0, 0)


def _offset(ram: bytearray, across: int, down: int) -> Point:
    x, y = POINT.unpack_from(ram, GRPACX)
    return signed(x + across), signed(y + down)


@words.rule(costs.INK)
def ink(ram: bytearray, /, colour: Colour) -> int:
    if ram[SCRMOD] < HIGH_RESOLUTION or colour >= COLOURS:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    ram[ATRBYT] = colour
    return colour


def _ink_or_foreground(ram: bytearray, colour: int | None) -> int:
    return ink(ram, ram[FORCLR]) if colour is None else colour


@words.rule(costs.PSET)
def pset(
    ram: bytearray,
    clock: Clock,
    graphics: Graphics,
    /,
    at: Point,
    colour: Colour | None,
    default: int = FORCLR,
) -> None:
    if colour is None:
        colour = ram[default]
    else:
        clock.now += costs.PSET_COLOUR
    if ram[SCRMOD] < HIGH_RESOLUTION or colour >= COLOURS:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    ram[ATRBYT] = colour
    x, y = at
    if 0 <= x < WIDTH and 0 <= y < HEIGHT:
        graphics.canvas().set_point(x, y)
        clock.now += costs.FIND_PIXEL


@words.rule(costs.PSET)
def preset(ram: bytearray, clock: Clock, graphics: Graphics, /, at: Point, colour: Colour | None) -> None:
    pset(ram, clock, graphics, at, colour, default=BAKCLR)


@words.rule(costs.POINT)
def point(graphics: Graphics, clock: Clock, /, x: Integer, y: Integer) -> Integer:
    """It leaves the last position alone. In a text mode it reads video memory as if it were SCREEN 3."""
    if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
        return NO_COLOUR
    canvas = graphics.canvas()
    clock.now += costs.READ_PIXEL
    return canvas.read(x // canvas.size, y // canvas.size)


@words.rule(costs.POINT)
def point_step(
    graphics: Graphics, clock: Clock, ram: bytearray, /, across: Integer, down: Integer
) -> Integer:
    return point(graphics, clock, *_offset(ram, across, down))


@words.rule(costs.LINE)
def straight_line(
    ram: bytearray, graphics: Graphics, /, start: Point, end: Point, colour: int | None
) -> None:
    _ink_or_foreground(ram, colour)
    with graphics.canvas() as canvas:
        draw_line(canvas, start, end)
    position(ram, *end)


@words.rule(costs.LINE)
def box(
    ram: bytearray, graphics: Graphics, /, corner: Point, opposite: Point, colour: int | None, kind: Spelling
) -> None:
    _ink_or_foreground(ram, colour)
    if kind not in BOXES:
        raise BasicError(Fault.SYNTAX)
    with graphics.canvas() as canvas:
        BOXES[kind](canvas, corner, opposite)


@words.rule()
def circle_radius(ram: bytearray, /, radius: Integer) -> int:
    set_word(ram, GXPOS, radius)
    return radius


@words.rule(costs.CIRCLE)
def circle(
    ram: bytearray,
    graphics: Graphics,
    arithmetic: Arithmetic,
    /,
    centre: Point,
    radius: int,
    colour: int | None = None,
    start: Number | None = None,
    end: Number | None = None,
    ratio: Number | None = None,
) -> None:
    octant = circles.points_per_octant(arithmetic, radius)
    _ink_or_foreground(ram, colour)
    first = circles.FIRST_POINT if start is None else circles.end_at(arithmetic, octant, start)
    last = circles.NO_LAST_POINT if end is None else circles.end_at(arithmetic, octant, end)
    aspect = circles.usual_aspect(ram) if ratio is None else circles.aspect_of(arithmetic, ratio)
    with graphics.canvas() as canvas:
        circles.draw_arc(canvas, centre, radius, octant, aspect, first, last)


@words.rule(costs.PAINT)
def paint(basic: MsxBasic, /, seed: Point, colour: int | None, border: Byte | None = None) -> Painting | None:
    """SCREEN 2 cannot keep paint and a border apart in one cell, so there the paint is the border."""
    colour = _ink_or_foreground(basic.ram, colour)
    if border is None or basic.ram[SCRMOD] == HIGH_RESOLUTION:
        border = colour
    basic.ram[BRDATR] = border
    if border >= COLOURS or not (0 <= seed[0] < WIDTH and 0 <= seed[1] < HEIGHT):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    spans: list[Span] = []
    with basic.graphics.canvas() as canvas:
        flood = Flood(canvas, spans, basic.stack.depth_with)
        flood.start(*canvas.clamp(*seed))
        return None if flood.advance() else Painting(spans)


@dataclass
class Painting(Task[MsxBasic]):
    """The rest of a PAINT. The whole screen takes a quarter of a minute, and Stop must work meanwhile."""

    spans: list[Span]

    def step(self, basic: MsxBasic) -> Progress:
        with basic.graphics.canvas() as canvas:
            return (
                Progress.DONE
                if Flood(canvas, self.spans, basic.stack.depth_with).advance()
                else Progress.BUSY
            )
