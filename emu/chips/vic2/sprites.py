"""Where the VIC-II's sprites are and what they look like, for both the picture and the collisions.

Left out: a sprite stretched or shortened by a well-timed write to SPRITE_Y_EXPAND, and the eight
extra X positions of an NTSC line, which are far out in the border.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from emu.chips.standard import Standard
from emu.chips.vic2 import registers as reg
from emu.chips.vic2.registers import Buffer

WIDTH, HEIGHT = 24, 21  # before expansion

# The numbers of the sprites whose bits are set in a register.
NUMBERS = [tuple(number for number in range(8) if bits >> number & 1) for bits in range(256)]

POINTERS = 0x3F8  # from the start of the video matrix
BLOCK_SIZE = 64
_PATTERN_SIZE = 63
_FIRST_X_ON_THE_LEFT = 400  # about where the beam flies back


class Shape(NamedTuple):
    pattern: bytes
    multicolour: int  # these three are 0 or 1
    x_expand: int
    y_expand: int


def shape(bank: Buffer, registers: Buffer, number: int) -> Shape:
    start = bank[reg.video_matrix(registers) + POINTERS + number] * BLOCK_SIZE
    return Shape(
        bytes(bank[start : start + _PATTERN_SIZE]),
        registers[reg.SPRITE_MULTICOLOUR] >> number & 1,
        registers[reg.SPRITE_X_EXPAND] >> number & 1,
        registers[reg.SPRITE_Y_EXPAND] >> number & 1,
    )


def x_positions(standard: Standard) -> int:
    """Where X wraps round. A PAL line is too short for all 512 values."""
    return min(8 * standard.cycles_per_line, 512)


def left(registers: Buffer, number: int, standard: Standard) -> int | None:
    """A sprite's left edge in pixels from the picture's. None if the beam never gets to its X."""
    x = (registers[reg.SPRITE_X_HIGH] >> number & 1) << 8 | registers[reg.SPRITE_X + 2 * number]
    if x >= _FIRST_X_ON_THE_LEFT and (x := x - x_positions(standard)) >= 0:
        return None
    return x - reg.FIRST_PICTURE_X


@lru_cache(maxsize=512)
def pixels(shape: Shape) -> list[bytes]:
    """A byte for each pixel, line by line: 0 is clear, 2 the sprite's own colour, 1 and 3 the shared ones."""
    if shape.multicolour:
        values = [byte >> shift & 3 for byte in shape.pattern for shift in (6, 6, 4, 4, 2, 2, 0, 0)]
    else:
        values = [(byte >> shift & 1) * 2 for byte in shape.pattern for shift in range(7, -1, -1)]
    if shape.x_expand:
        values = [value for value in values for _ in range(2)]
    width = WIDTH << shape.x_expand
    rows = [bytes(values[start : start + width]) for start in range(0, len(values), width)]
    return [row for row in rows for _ in range(1 + shape.y_expand)]
