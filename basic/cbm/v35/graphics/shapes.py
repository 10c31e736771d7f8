"""SSHAPE and GSHAPE: rectangles of the bitmap, kept in strings.

A shape is its lines, each padded to whole bytes, then two words: its width in bits and its height, both
counted from zero.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from basic.cbm.statements.mistakes import expect_more
from basic.cbm.v35.graphics import costs
from basic.cbm.v35.graphics.pen import Figure, canvas_of, cursor, move_cursor
from basic.cbm.v35.protocols import (
    COLUMNS,
    Canvas,
    Point,
    TedBasic,
)
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import signed
from basic.core.variables import Reference
from basic.core.words import Byte, Span, Type, Vocabulary

words = Vocabulary[Costs]()

_SIZE = struct.Struct("<HH")
_MOST_BYTES = 252
_LINE_BITS = COLUMNS * 8

# What GSHAPE's modes make of the screen and the shape.
_MODES: tuple[Callable[[int, int], int], ...] = (
    lambda screen, shape: shape,
    lambda screen, shape: ~shape,
    lambda screen, shape: screen | shape,
    lambda screen, shape: screen & shape,
    lambda screen, shape: screen ^ shape,
)
Mode = Annotated[Byte, Span(0, len(_MODES) - 1)]


@words.rule(costs.SSHAPE, before=expect_more)
def sshape(
    basic: TedBasic, /, area: None, target: Reference, corner: Point, opposite: Point | None = None
) -> None:
    if target.name.type is not Type.STRING:
        raise BasicError(Fault.TYPE_MISMATCH)
    opposite = opposite or cursor(basic.ram)
    basic.assign(target, _capture(basic, canvas_of(basic), corner, opposite))
    move_cursor(basic.ram, opposite)


def _capture(basic: TedBasic, canvas: Canvas, corner: Point, opposite: Point) -> bytes:
    left, top = map(min, corner, opposite)
    across, down = (abs(signed(a - b)) for a, b in zip(corner, opposite, strict=True))
    length = across * canvas.depth // 8 + 1
    if length * (down + 1) > _MOST_BYTES:
        lines, done = divmod(_MOST_BYTES, length)
        basic.clock.now += lines * costs.SSHAPE_LINE + _MOST_BYTES * costs.SSHAPE_BYTE
        move_cursor(basic.ram, (left + (done + 1) * 8 // canvas.depth & 0xFFFF, top + lines & 0xFFFF))
        raise BasicError(Fault.STRING_TOO_LONG)
    basic.clock.now += (down + 1) * (costs.SSHAPE_LINE + length * costs.SSHAPE_BYTE)
    beyond = _LINE_BITS - signed(left) * canvas.depth - 8 * length  # bits to the right of the shape
    shape = bytearray()
    for y in range(top, top + down + 1):
        bits = _shifted(canvas.read_line(y & 0xFFFF), -beyond)
        shape += (bits & (1 << 8 * length) - 1).to_bytes(length)
    shape += _SIZE.pack(across * canvas.depth, down)
    return bytes(shape[: len(shape) & 0xFF])  # the very largest has a length of 256, which is 0


def _shifted(bits: int, left: int) -> int:
    return bits << left if left >= 0 else bits >> -left


@words.rule(costs.GSHAPE, before=expect_more)
def gshape(
    basic: TedBasic, /, area: None, shape: bytes, point: Point | None = None, mode: Mode | None = None
) -> Figure | None:
    ram = basic.ram
    if len(shape) <= _SIZE.size:
        return None
    move_cursor(ram, point or cursor(ram))
    across, down = _SIZE.unpack(shape[-_SIZE.size :])
    return Stamp(shape.ljust(256, b"\0"), mode or 0, across, down + 1)


@dataclass
class Stamp(Figure):
    """Puts a shape down at the pixel cursor, which moves down with each line.

    Any string will do, so the size can be vast. The firmware then reads the same 256 bytes over and over.
    """

    page: bytes
    mode: int
    across: int
    lines: int
    index: int = 0  # of the next byte in the page

    def advance(self, basic: TedBasic, canvas: Canvas) -> bool:
        x, y = cursor(basic.ram)
        pixels = self.across // canvas.depth + 1
        bits = self._take(pixels * canvas.depth)
        shown = 0
        if y < canvas.height:
            shown = sum(self._put(canvas, bits, pixels, left, y) for left in (x, x - 0x10000))
        canvas.charge_plots(pixels, shown)
        basic.clock.now += costs.GSHAPE_LINE + pixels * costs.GSHAPE_PIXEL + shown * costs.GSHAPE_LOOK
        move_cursor(basic.ram, (x, y + 1 & 0xFFFF))
        self.lines -= 1
        return self.lines > 0

    def _take(self, count: int) -> int:
        """The next line, of so many bits."""
        length = (count + 7) // 8
        data = (self.page * (length // 256 + 2))[self.index : self.index + length]
        self.index = self.index + length & 0xFF
        return int.from_bytes(data) >> -count % 8

    def _put(self, canvas: Canvas, bits: int, pixels: int, left: int, y: int) -> int:
        """Combine a line with the screen. Returns how many of its pixels were on it."""
        depth = canvas.depth
        first, end = max(left, 0), min(left + pixels, canvas.width)
        if first >= end:
            return 0
        mask = (1 << (end - first) * depth) - 1 << _LINE_BITS - end * depth
        screen = canvas.read_line(y)
        combined = _MODES[self.mode](screen, _shifted(bits, _LINE_BITS - (left + pixels) * depth))
        canvas.write_line(y, screen & ~mask | combined & mask, first, end)
        return end - first
