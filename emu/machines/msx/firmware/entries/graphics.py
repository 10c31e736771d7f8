"""The entries for drawing. They work on one pixel, which CLOC and CMASK give as an address and its bits.

Left out: SCANR and SCANL, which only PAINT has a use for.
"""

from __future__ import annotations

from basic.core.errors import UnsupportedError
from basic.core.memory import set_word, signed, word
from basic.msx.protocols import Point
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.canvas import (
    BAND,
    BAND_ROWS,
    CELL,
    COLOURS,
    HEIGHT,
    VRAM_MASK,
    Canvas,
    on_screen,
)
from emu.machines.msx.firmware.entries.table import Registers, entries_for, entry
from emu.machines.msx.firmware.workarea import ASPCT1, ASPCT2, ATRBYT, BRDATR, CLOC, CMASK, GRAPHICS, SCRMOD

_ALONG_ROW = BAND - CELL  # the bits of an address that say which cell of its row it is


def _pixel(canvas: Canvas) -> Point:
    cell, bits = word(canvas.ram, CLOC) & VRAM_MASK, canvas.ram[CMASK]
    columns = list(zip(canvas.offsets, canvas.masks, strict=True))
    if (cell & _ALONG_ROW, bits) not in columns:
        raise UnsupportedError(f"&H{bits:02X} in CMASK is not one pixel")
    return columns.index((cell & _ALONG_ROW, bits)), canvas.rows.index(cell & ~_ALONG_ROW)


def _go_to(canvas: Canvas, x: int, y: int) -> None:
    """Past either side is the next row of characters, as the addresses have it."""
    bands, x = divmod(x, canvas.width)
    along, canvas.ram[CMASK] = canvas.offsets[x], canvas.masks[x]
    set_word(canvas.ram, CLOC, canvas.rows[(y + bands * BAND_ROWS) % len(canvas.rows)] + along)
    canvas.clock.now += costs.PIXEL_STEP


def _step(bios: Bios, across: int, down: int) -> None:
    canvas = bios.graphics.canvas()
    x, y = _pixel(canvas)
    _go_to(canvas, x + across, y + down)


@entry(0x008D)
def grpprt(bios: Bios, r: Registers) -> None:
    bios.graphics.print(bytes([r.a]))


@entries_for({0x00FC: (+1, 0), 0x00FF: (-1, 0), 0x0102: (0, -1), 0x0108: (0, +1)})
def step(way: tuple[int, int], bios: Bios, r: Registers) -> None:
    """RIGHTC, LEFTC, UPC and DOWNC"""
    _step(bios, *way)


@entry(0x0105)
def tupc(bios: Bios, r: Registers) -> None:
    _, y = _pixel(bios.graphics.canvas())
    r.set_flags(carry=y == 0)
    if y:
        _step(bios, 0, -1)


@entry(0x010B)
def tdownc(bios: Bios, r: Registers) -> None:
    canvas = bios.graphics.canvas()
    at_bottom = _pixel(canvas)[1] >= HEIGHT // canvas.size - 1
    r.set_flags(carry=at_bottom)
    if not at_bottom:
        _step(bios, 0, +1)


@entry(0x010E)
def scalxy(bios: Bios, r: Registers) -> None:
    point = signed(r.bc), signed(r.de)
    r.bc, r.de = bios.graphics.canvas().clamp(*point)
    r.set_flags(carry=on_screen(*point))


@entry(0x0111)
def mapxyc(bios: Bios, r: Registers) -> None:
    canvas = bios.graphics.canvas()
    _go_to(canvas, r.bc % canvas.width, r.de % canvas.width)


@entry(0x0114)
def fetchc(bios: Bios, r: Registers) -> None:
    r.a, r.hl = bios.ram[CMASK], word(bios.ram, CLOC)


@entry(0x0117)
def storec(bios: Bios, r: Registers) -> None:
    bios.ram[CMASK] = r.a
    set_word(bios.ram, CLOC, r.hl)


@entry(0x011A)
def setatr(bios: Bios, r: Registers) -> None:
    r.set_flags(carry=r.a >= COLOURS)
    if r.a < COLOURS:
        bios.ram[ATRBYT] = r.a


@entry(0x011D)
def readc(bios: Bios, r: Registers) -> None:
    canvas = bios.graphics.canvas()
    r.a = canvas.read(*_pixel(canvas))
    bios.clock.now += canvas.scan_cost


@entry(0x0120)
def setc(bios: Bios, r: Registers) -> None:
    canvas = bios.graphics.canvas()
    canvas.stamp([word(bios.ram, CLOC) & VRAM_MASK], [(0, 0, bios.ram[CMASK], bios.ram[CMASK])])
    bios.clock.now += canvas.set_cost


@entry(0x0123)
def nsetcx(bios: Bios, r: Registers) -> None:
    canvas = bios.graphics.canvas()
    x, y = _pixel(canvas)
    if x + r.hl > canvas.width:
        raise UnsupportedError("NSETCX was asked to go past the right edge")
    if r.hl:
        with canvas:
            canvas.fill(x, y, r.hl)
    _go_to(canvas, x if bios.ram[SCRMOD] == GRAPHICS else x + r.hl, y)


@entry(0x0126)
def gtaspc(bios: Bios, r: Registers) -> None:
    r.de, r.hl = word(bios.ram, ASPCT1), word(bios.ram, ASPCT2)


@entry(0x0129)
def pntini(bios: Bios, r: Registers) -> None:
    """SCREEN 2 can only paint up to a border of the paint's own colour."""
    bios.ram[BRDATR] = bios.ram[ATRBYT] if bios.ram[SCRMOD] == GRAPHICS else r.a
    r.set_flags(carry=bios.ram[BRDATR] >= COLOURS)
