"""What BASIC 3.5 needs of its machine, besides the KERNAL: a bitmap to draw on, and voices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, Self

from basic.cbm.interpreter import CbmBasic
from basic.cbm.protocols import Kernal

Point = tuple[int, int]  # unsigned 16-bit numbers, so what lies above or left of the screen is far beyond it

COLUMNS, ROWS = 40, 25  # of cells
CELL = 8  # the lines in one

# The bits of a graphic mode
TEXT, BITMAP, SPLIT, MULTICOLOUR = 0, 0x20, 0x40, 0x80

# The colour sources. A colour is a luminance above a hue, in one byte.
BACKGROUND, FOREGROUND, MULTICOLOUR_1, MULTICOLOUR_2, BORDER = range(5)


class Canvas(Protocol):
    """One spell of drawing with one colour source. Leaving its `with` block colours the cells."""

    depth: int  # bits in a pixel
    width: int
    height: int
    wide: bool  # lines are two pixels wide
    ink: int  # the colour that the cells get

    def __enter__(self) -> Self: ...

    def __exit__(self, *error: object) -> None: ...

    def plot(self, points: Sequence[Point]) -> None: ...

    def lines(self, start: Point, ends: Sequence[Point]) -> Point:
        """Draw to each end in turn. Gives where that leaves the pixel cursor."""

    def read_column(self, x: int) -> bytearray:
        """The colour source of each pixel, from top to bottom."""

    def fill_column(self, x: int, top: int, bottom: int) -> None:
        """Plot from `top` down to just above `bottom`, all of it on the screen."""

    def read_line(self, y: int) -> int:
        """All of its bits, the leftmost highest."""

    def write_line(self, y: int, bits: int, first: int, end: int) -> None:
        """The same form. Only the pixels from `first` up to `end` have changed."""

    def write_cell(self, cell: int, lines: bytes | bytearray) -> None: ...

    def charge_plots(self, tried: int, plotted: int) -> None: ...


class Graphics(Protocol):
    area: range  # the memory that a bitmap and its colours take
    mode: int  # setting it does not show it

    def reset(self) -> None: ...

    def show(self, mode: int) -> None: ...

    def clear(self) -> None:
        """The bitmap."""

    def colour(self, source: int) -> int: ...

    def luminance(self, source: int) -> int: ...

    def set_colour(self, source: int, colour: int) -> None: ...

    def canvas(self, source: int, height: int, wide: bool) -> Canvas: ...

    def pixel(self, x: int, y: int) -> int:
        """Its colour source. It must be on the screen."""

    def glyph(self, code: int) -> bytearray:
        """The lines of a screen code, in the font that CHAR uses."""


class Voices(Protocol):
    def start(self, voice: int, frequency: int, frames: int) -> bool:
        """False if the note before it has not ended. One of no length cuts that note short."""

    def set_volume(self, level: int) -> None: ...


class TedMachine(Kernal, Protocol):
    def joystick(self, port: int) -> int:
        """What JOY gives for port 1 or 2."""


class TedBasic(CbmBasic):
    """The interpreter, as BASIC 3.5's handlers see it."""

    machine: TedMachine
    graphics: Graphics
    voices: Voices
