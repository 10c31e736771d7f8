"""What the two kinds of graphics screen have in common, as the BIOS draws on them.

Both keep a row of the picture in 32 bytes that lie eight apart, called cells here, so a slice reaches
a whole row. Like the BIOS, this believes the work area and never asks the video chip for its mode.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from struct import Struct
from typing import ClassVar, Self

from basic.core.drawing import Drawing
from basic.msx.protocols import Figure, Point, moved
from emu.machines.machine import Machine
from emu.machines.msx.firmware.workarea import CLOC

WIDTH, HEIGHT = 256, 192  # of BASIC's coordinates, in either mode
COLOURS = 16

VRAM_MASK = 0x3FFF
CELL = 8  # from one byte of a row to the next
BAND = 0x100  # the bytes of eight rows
BAND_ROWS = 8
LEFT, RIGHT = 0xF0, 0x0F  # the halves of a byte: ink and paper, or two blocks

USES_BEFORE_MERGING = 16  # of a figure's pixels into cells, which takes longer than drawing them once

# Some pixels of one cell: their row, how far along it the cell is, the first one's bits, and those of all.
Dot = tuple[int, int, int, int]


_set_pixel = Struct("<HB").pack_into  # CLOC, and CMASK after it


def on_screen(x: int, y: int) -> bool:
    return 0 <= x < WIDTH and 0 <= y < HEIGHT


class Canvas(ABC):
    """Its coordinates count the mode's own pixels. What is drawn within `with` can be seen to grow."""

    size: ClassVar[int]  # of a pixel, in BASIC's coordinates
    width: ClassVar[int]
    offsets: ClassVar[bytes]  # for each pixel of a row, how far along its cell is
    masks: ClassVar[bytes]  # and its bits there
    set_cost: ClassVar[int]  # to change a pixel
    scan_cost: ClassVar[int]  # to step to a pixel and read it

    def __init__(self, machine: Machine, vram: bytearray, first_band: int) -> None:
        self.machine = machine
        self.ram = machine.ram
        self.clock = machine.clock
        self.vram = vram
        # Where each row starts. The rows go right round video memory, so that row -1 has an address too.
        bands = range(first_band * BAND, first_band * BAND + VRAM_MASK, BAND)
        self.rows = [band + row & VRAM_MASK for band in bands for row in range(BAND_ROWS)]
        self.strokes: list[Iterable[int]] = []  # the cells that have been drawn on, listed only if wanted
        self.column = cache(lambda along: [row + along for row in self.rows])  # its cell in each row

    def __enter__(self) -> Self:
        self._before, self._start = bytes(self.vram), self.clock.now
        return self

    def __exit__(self, *error: object) -> None:
        if self.clock.now > self.clock.due:
            self.machine.drawing = Drawing(self._before, 0, self.touched(), self._start, self.clock.now)
        self.strokes.clear()

    def clamp(self, x: int, y: int) -> Point:
        """SCALXY: the pixel nearest to a point in BASIC's coordinates."""
        if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
            x, y = min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
        return x // self.size, y // self.size

    def set_point(self, x: int, y: int) -> None:
        """SCALXY, MAPXYC and SETC, for a point that is on the screen."""
        x, y, ram = x // self.size, y // self.size, self.ram
        along, bits = self.offsets[x], self.masks[x]
        self.stamp(self.rows, ((y, along, bits, bits),))
        self.clock.now += self.set_cost
        _set_pixel(ram, CLOC, self.rows[y] + along, bits)

    def place(self, figure: Figure, left: int, top: int) -> None:
        """MAPXYC and SETC, for each of its pixels in turn. They must all be on the screen."""
        if not figure.xs:
            return
        figure.uses += 1
        if figure.uses > USES_BEFORE_MERGING:
            shift = left % 8
            rows = self.column(self.offsets[left - shift])[top : top + figure.height]
            self.stamp(rows, _merged(type(self), figure, shift))
        else:
            self.stamp(self.rows[top : top + figure.height], _dots(self, figure, left))
        self.strokes.append(self._cells(figure, left, top))
        self.clock.now += len(figure.xs) * self.set_cost
        x = left + figure.xs[-1]
        _set_pixel(self.ram, CLOC, self.rows[top + figure.ys[-1]] + self.offsets[x], self.masks[x])

    def _cells(self, figure: Figure, left: int, top: int) -> Iterator[int]:
        for y, along, _, _ in _dots(self, figure, left):
            yield self.rows[top + y] + along

    def has_row_above(self, y: int) -> bool:
        return y > 0

    def has_row_below(self, y: int) -> bool:
        return y < HEIGHT - 1

    def rows_from(self, y: int, most: int) -> int:
        """How many rows there are from this one down."""
        return most if y + most <= HEIGHT else HEIGHT - y

    def touched(self) -> list[int]:
        """The addresses that have been written, in order."""
        return list(chain.from_iterable(self.strokes))

    @abstractmethod
    def stamp(self, rows: Sequence[int], dots: Iterable[Dot]) -> None:
        """Give the ink's colour to these bits. `rows` has the address from which each row is counted."""

    @abstractmethod
    def fill(self, x: int, y: int, count: int, height: int = 1) -> None:
        """NSETCX, for each row from here down: give the ink's colour to pixels from here to the right."""

    @abstractmethod
    def read(self, x: int, y: int) -> int:
        """READC"""

    @abstractmethod
    def where(self, y: int, colour: int) -> str:
        """A row as text: 1 for each pixel that has this colour, and 0 for the others."""

    @abstractmethod
    def paint(self, x: int, y: int, count: int, changing: int) -> None:
        """SCANR and SCANL: `fill` a run that has been searched, of which so many pixels change."""


def _dots(mode: Canvas | type[Canvas], figure: Figure, left: int) -> Iterable[Dot]:
    """One for each pixel."""
    xs = moved(figure.xs, left)
    bits = xs.translate(mode.masks)
    return zip(figure.ys, xs.translate(mode.offsets), bits, bits, strict=True)


@lru_cache(maxsize=4096)
def _merged(mode: type[Canvas], figure: Figure, left: int) -> list[Dot]:
    """One for each cell. After its first pixel a cell has the colour, so the others cannot clash."""
    cells: dict[Point, Dot] = {}
    for dot in _dots(mode, figure, left):
        y, along, first, bits = cells.get(dot[:2], dot)
        cells[y, along] = y, along, first, bits | dot[3]
    return list(cells.values())


def cells_between(rows: list[int], start: int, stop: int) -> Iterator[int]:
    for row in rows:
        yield from range(row + start, row + stop, CELL)
