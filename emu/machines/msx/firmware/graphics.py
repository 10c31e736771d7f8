"""The graphics screen that is in use, and text on it."""

from __future__ import annotations

import re
from functools import cache, lru_cache, partial
from struct import Struct

from basic.core.memory import MEMORY_SIZE, word
from basic.msx.protocols import Figure
from emu.machines.font import GLYPH_SIZE
from emu.machines.machine import Machine
from emu.machines.msx.charset import GRAPHIC_OFFSET, GRAPHIC_PREFIX
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.canvas import HEIGHT, WIDTH, Canvas, on_screen
from emu.machines.msx.firmware.characters import SPACE, is_graphic
from emu.machines.msx.firmware.high_resolution import HighResolution
from emu.machines.msx.firmware.multicolour import Multicolour
from emu.machines.msx.firmware.workarea import (
    ATRBYT,
    CGPNT,
    FORCLR,
    GRAPHICS,
    GRPACX,
    GRPACY,
    GRPCGP,
    GRPHED,
    MLTCGP,
    SCRMOD,
)

PAGE_SIZE = 0x4000
CARRIAGE_RETURN = 0x0D

_PIECES = re.compile(rb"[\x20-\xff]+|.", re.DOTALL)  # some characters, or a control code
_POSITION = Struct("<hh")


class Graphics:
    def __init__(self, machine: Machine, vram: bytearray) -> None:
        self.ram = machine.ram
        self._high_resolution = cache(partial(HighResolution, machine, vram))
        self._multicolour = cache(partial(Multicolour, machine, vram))

    def canvas(self) -> Canvas:
        """In a text mode, video memory is taken for SCREEN 3's."""
        ram = self.ram
        if ram[SCRMOD] == GRAPHICS:
            return self._high_resolution(ram[GRPCGP + 1])
        return self._multicolour(ram[MLTCGP + 1])

    def print(self, text: bytes) -> None:
        """GRPPRT, for each character. Only its own dots are drawn, so it covers nothing up.

        A carriage return starts a new line, and other controls do nothing.
        """
        ram = self.ram
        with self.canvas() as canvas:
            for piece in _PIECES.findall(text):
                canvas.clock.now += costs.GRAPHIC_CHARACTER * len(piece)
                code, prefixed, ram[GRPHED] = piece[0], ram[GRPHED], 0
                if prefixed and is_graphic(code):
                    _print_glyphs(canvas, bytes([code - GRAPHIC_OFFSET]) + piece[1:])
                elif code >= SPACE:
                    _print_glyphs(canvas, piece)
                elif code == CARRIAGE_RETURN:
                    _new_line(canvas)
                elif code == GRAPHIC_PREFIX and not prefixed:
                    ram[GRPHED] = code


def _print_glyphs(canvas: Canvas, glyphs: bytes) -> None:
    """All that start on one line are drawn as one figure."""
    ram, size = canvas.ram, canvas.size
    ram[ATRBYT] = ram[FORCLR]
    canvas.clock.now += costs.GLYPH * len(glyphs)
    font, pitch = word(ram, CGPNT + 1), GLYPH_SIZE * size
    while glyphs:
        x, y = _POSITION.unpack_from(ram, GRPACX)
        if not on_screen(x, y):
            return
        room, left, top = -((x - WIDTH) // pitch), x // size, y // size
        height, shapes, pages = canvas.rows_from(top, GLYPH_SIZE), [], 0
        for glyph in glyphs[:room]:
            address = font + glyph * GLYPH_SIZE
            pages += address // PAGE_SIZE
            address %= MEMORY_SIZE
            shapes.append(bytes(ram[address : address + height]))
        count = len(shapes)
        width = count * GLYPH_SIZE if count < room else canvas.width - left
        canvas.place(_text(width, height, *shapes), left, top)
        canvas.clock.now += pages * costs.GLYPH_PAGE + height * (
            count * costs.GLYPH_ROW + width * costs.GLYPH_PIXEL
        )
        if count < room:
            ram[GRPACX] = x + count * pitch
        else:
            _new_line(canvas)
        glyphs = glyphs[room:]


@lru_cache(maxsize=256)
def _text(width: int, height: int, *shapes: bytes) -> Figure:
    figure = Figure(b"", b"", width, height)
    for left, shape in zip(range(0, width, GLYPH_SIZE), shapes, strict=True):
        figure.add(_glyph(shape, min(width - left, GLYPH_SIZE)), left, 0)
    return figure


@lru_cache(maxsize=512)
def _glyph(rows: bytes, width: int) -> Figure:
    pixels = [(x, y) for y, bits in enumerate(rows) for x in range(width) if bits << x & 0x80]
    return Figure(bytes(x for x, _ in pixels), bytes(y for _, y in pixels), width, len(rows))


def _new_line(canvas: Canvas) -> None:
    """Only the low bytes change, so a position that is far off the screen stays off it."""
    y = canvas.ram[GRPACY] + GLYPH_SIZE * canvas.size & 0xFF
    canvas.ram[GRPACX] = 0
    canvas.ram[GRPACY] = y if y < HEIGHT else 0
