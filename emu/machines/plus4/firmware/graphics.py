"""What BASIC 3.5's graphics ask of the Plus/4: its screen modes, its colours and its bitmap."""

from __future__ import annotations

from functools import cache

from basic.cbm.protocols import Kernal
from basic.cbm.v35.protocols import BACKGROUND, CELL, FOREGROUND, MULTICOLOUR, TEXT
from basic.core.drawing import Drawing
from emu.chips import ted
from emu.machines.plus4.firmware import drawing_costs as costs
from emu.machines.plus4.firmware.canvas import (
    BMCOLR,
    BMLUM,
    GRAPHICS_END,
    GRBASE,
    HIGH_RESOLUTION,
    LINES,
    MULTICOLOURED,
    Canvas,
    cell_colours,
)
from emu.machines.plus4.firmware.workarea import AREA, GRAPHM

MC1 = 0x85  # the colour of source 2
FG = 0x86  # the colour of source 1
CHRPAG = 0x02E4  # the page of the font that CHAR copies to the bitmap

_SOURCES = (ted.BASE + ted.BACKGROUND_0, FG, MC1, ted.BASE + ted.BACKGROUND_1, ted.BASE + ted.BORDER)
_SPARE_BIT = 0x80  # of a colour register, which reads as one
_BLUE = 0x36
_FONT = 0xD000
_ROM_START = 0x8000
_TEXT_MATRIX = 0x0800
_CLEARING_ORDER = (range(GRBASE, GRAPHICS_END), range(BMCOLR, GRBASE), range(BMLUM, BMCOLR))


def set_bits(machine: Kernal, register: int, off: int, on: int) -> None:
    machine.poke(ted.BASE + register, machine.peek(ted.BASE + register) & ~off | on)


class Graphics:
    """It implements `basic.cbm.v35.protocols.Graphics`."""

    area = range(BMLUM, GRAPHICS_END)

    def __init__(self, machine: Kernal, chip: ted.Ted) -> None:
        self._machine = machine
        self._ram = machine.ram
        self._ted = chip

    @property
    def mode(self) -> int:
        return self._ram[GRAPHM]

    @mode.setter
    def mode(self, mode: int) -> None:
        self._machine.catch_up()
        self._machine.poke(GRAPHM, mode)

    def reset(self) -> None:
        ram = self._ram
        ram[FG], ram[MC1], ram[CHRPAG] = ram[AREA.color], _BLUE, _FONT >> 8

    def show(self, mode: int) -> None:
        machine, bitmap = self._machine, mode != TEXT
        self.mode = mode
        set_bits(machine, ted.CONTROL_1, ted.BITMAP, ted.BITMAP * bitmap)
        set_bits(machine, ted.CONTROL_2, ted.MULTICOLOUR, ted.MULTICOLOUR * bool(mode & MULTICOLOUR))
        if bitmap:
            set_bits(machine, ted.BITMAP_BASE, ted.BITMAP_ADDRESS | ted.FETCH_FROM_ROM, GRBASE >> 10)
        else:
            set_bits(machine, ted.BITMAP_BASE, 0, ted.FETCH_FROM_ROM)
        set_bits(
            machine, ted.VIDEO_MATRIX_BASE, ted.VIDEO_MATRIX_ADDRESS, (BMLUM if bitmap else _TEXT_MATRIX) >> 8
        )

    def colour(self, source: int) -> int:
        address = _SOURCES[source]
        return (
            self._ram[address] if address < ted.BASE else self._ted.registers[address - ted.BASE] | _SPARE_BIT
        )

    def luminance(self, source: int) -> int:
        return (self.colour(source) & ~(_SPARE_BIT if _SOURCES[source] >= ted.BASE else 0)) >> 4

    def set_colour(self, source: int, colour: int) -> None:
        self._machine.poke(_SOURCES[source], colour)
        if source == FOREGROUND:
            self._ram[AREA.color] = colour

    def _second_colour(self) -> int:
        """Of a cell that is drawn in."""
        return self._ram[MC1] if self._ram[GRAPHM] & MULTICOLOUR else self.colour(BACKGROUND)

    def canvas(self, source: int, height: int, wide: bool) -> Canvas:
        layout = MULTICOLOURED if self._ram[GRAPHM] & MULTICOLOUR else HIGH_RESOLUTION
        return Canvas(self._machine, layout, source, height, wide, self._ram[FG], self._second_colour())

    def pixel(self, x: int, y: int) -> int:
        depth, _, offsets, shifts = MULTICOLOURED if self._ram[GRAPHM] & MULTICOLOUR else HIGH_RESOLUTION
        return self._ram[LINES[y] + offsets[x]] >> shifts[x] & (1 << depth) - 1

    def glyph(self, code: int) -> bytearray:
        address = (self._ram[CHRPAG] << 8) + code * CELL & 0xFFFF
        return (self._machine.rom if address >= _ROM_START else self._ram)[address : address + CELL]

    def clear(self) -> None:
        ram, clock = self._ram, self._machine.clock
        before, start = bytes(ram[BMLUM:GRAPHICS_END]), clock.now
        for part, value in zip(
            _CLEARING_ORDER, (0, *cell_colours(ram[FG], self._second_colour())), strict=True
        ):
            ram[part.start : part.stop] = bytes([value]) * len(part)
        clock.now += costs.CLEAR_BITMAP
        if clock.now > clock.due:
            self._machine.drawing = Drawing(before, BMLUM, _clearing_strokes(), start, clock.now)


@cache
def _clearing_strokes() -> list[int]:
    return [address for part in _CLEARING_ORDER for address in part]
