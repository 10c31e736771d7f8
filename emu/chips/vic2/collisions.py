"""Which sprites touch each other, or the foreground, on the raster lines that the beam has passed.

Games ask this many times a frame, so the cheap questions come first: is any sprite on these lines, do
two boxes overlap, are the characters under a sprite all blank. Pixels are compared as the bits of ints.

Left out: a sprite whose Y changes while it is being drawn moves at once here, where the chip would
finish drawing it first.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations

from emu.chips.standard import Standard
from emu.chips.vic2 import registers as reg
from emu.chips.vic2 import sprites
from emu.chips.vic2.registers import Buffer
from emu.chips.vic2.sprites import Shape

Memory = Callable[[], tuple[Buffer, Buffer]]  # gives the bank and the colour RAM as they are now

# A sprite that the beam has met: its number, its left edge, the raster line of its top, the first of its
# lines that was passed, and the line after the last. A named tuple would take twice as long to make.
Passed = tuple[int, int, int, int, int]

# In multicolour, the pairs 10 and 11 are foreground, and 00 and 01 are background.
MULTICOLOUR_FOREGROUND = bytes((pattern >> 1 & 0x55) * 3 for pattern in range(256))

_STRIDE = 4 * sprites.WIDTH  # bits a line in an outline: room to slide one wide sprite across another
_CELL = (1 << 64) - 1  # the eight bytes of a pattern
_BLANK = bytes(8)
_DIGITS = bytes.maketrans(bytes(range(4)), b"0111")  # from a sprite's pixels to a binary numeral


def _tops(y: int, lines: int) -> tuple[int, ...]:
    """The raster lines at which a sprite starts, in order: each is the one after a line that matches Y.

    Y has only eight bits, so a small one matches again below the picture, and from there the sprite
    may run on into the next frame.
    """
    return (y + 257 - lines, y + 1, y + 257) if y + 256 < lines else (y + 1,)


_TOPS = {lines: [_tops(y, lines) for y in range(256)] for lines in (reg.PAL.lines, reg.NTSC.lines)}


def passed(registers: Buffer, standard: Standard, start: int, end: int) -> list[Passed]:
    """The sprites on the lines from `start` up to `end`, which are counted from power-on."""
    lines = standard.lines
    start, end = (start % lines, start % lines + end - start) if end - start < lines else (0, lines)
    if end > lines:
        return passed(registers, standard, start, lines) + passed(registers, standard, lines, end)
    tops, y_expand = _TOPS[lines], registers[reg.SPRITE_Y_EXPAND]
    found = []
    for number in sprites.NUMBERS[registers[reg.SPRITE_ENABLE]]:
        for top in tops[registers[reg.SPRITE_Y + 2 * number]]:
            if top < end and (bottom := top + (sprites.HEIGHT << (y_expand >> number & 1))) > start:
                left = sprites.left(registers, number, standard)
                if left is not None:
                    found.append((number, left, top, max(top, start), min(bottom, end)))
    return found


def with_sprites(met: list[Passed], known: int, registers: Buffer, standard: Standard, memory: Memory) -> int:
    """`known`, with a bit added for each sprite that touches another. That counts in the border too."""
    bank = None
    for (a, a_left, a_top, a_start, a_end), (b, b_left, b_top, b_start, b_end) in combinations(met, 2):
        if a_start >= b_end or b_start >= a_end or known >> a & known >> b & 1:
            continue
        wrap = sprites.x_positions(standard)
        across = (b_left - a_left + wrap // 2) % wrap - wrap // 2
        if abs(across) >= sprites.WIDTH << (registers[reg.SPRITE_X_EXPAND] >> (a if across > 0 else b) & 1):
            continue
        bank = bank or memory()[0]
        start, end = max(a_start, b_start), min(a_end, b_end)
        a_bits = _outline(sprites.shape(bank, registers, a)) >> (start - a_top) * _STRIDE
        b_bits = _outline(sprites.shape(bank, registers, b)) >> (start - b_top) * _STRIDE
        if a_bits << max(-across, 0) & b_bits << max(across, 0) & (1 << (end - start) * _STRIDE) - 1:
            known |= 1 << a | 1 << b
    return known


def with_foreground(met: list[Passed], known: int, registers: Buffer, memory: Memory) -> int:
    """`known`, with a bit added for each sprite that touches the foreground.

    The foreground goes on under the side borders, but not under the top and bottom ones.
    """
    if not registers[reg.CONTROL_1] & reg.DISPLAY_ENABLE:
        return known
    bank, colours = memory()
    window_top, window_bottom = reg.window_lines(registers)
    first_row = reg.first_row_line(registers)
    origin = reg.FIRST_PICTURE_LINE + first_row
    for number, left, top, start, end in met:
        # From here on, places are counted from the top left corner of the first character.
        start, end = max(start - origin, window_top - first_row), min(end - origin, window_bottom - first_row)
        if known >> number & 1 or start >= end:
            continue
        left -= registers[reg.CONTROL_2] & reg.X_SCROLL
        right = left + (sprites.WIDTH << (registers[reg.SPRITE_X_EXPAND] >> number & 1))
        rows = range(start >> 3, end + 7 >> 3)
        columns = range(max(left >> 3, 0), min(right + 7 >> 3, reg.COLUMNS))
        if not columns or _all_blank(bank, registers, rows, columns):
            continue
        strips = _strips(sprites.shape(bank, registers, number), left & 7)
        skipped, kept = 8 * (start + origin - top), (1 << 8 * (end - start)) - 1
        for column in columns:
            strip = (strips[column - (left >> 3)] >> skipped & kept) << 8 * (start & 7)
            if _strip_touches(strip, bank, colours, registers, rows, column):
                known |= 1 << number
                break
    return known


def _all_blank(bank: Buffer, registers: Buffer, rows: range, columns: range) -> bool:
    """The usual case, a sprite over empty text. False only means that a closer look is needed."""
    if registers[reg.CONTROL_1] & (reg.BITMAP | reg.EXTENDED_COLOUR) or rows[0] < 0 or rows[-1] >= reg.ROWS:
        return False
    corner, width = reg.video_matrix(registers) + rows[0] * reg.COLUMNS + columns[0], len(columns)
    blank = reg.pattern_base(registers) + 8 * bank[corner]
    if bank[blank : blank + 8] != _BLANK:
        return False
    codes = bank[corner : corner + 1] * width
    for start in range(corner, corner + len(rows) * reg.COLUMNS, reg.COLUMNS):
        if bank[start : start + width] != codes:
            return False
    return True


def _strip_touches(
    strip: int, bank: Buffer, colours: Buffer, registers: Buffer, rows: range, column: int
) -> bool:
    """Compare a strip of a sprite with a column of cells, from the top of the first of these rows."""
    bitmap, multicolour = registers[reg.CONTROL_1] & reg.BITMAP, registers[reg.CONTROL_2] & reg.MULTICOLOUR
    matrix, base, mask = reg.video_matrix(registers), reg.pattern_base(registers), reg.pattern_mask(registers)
    for row in rows:
        if strip & _CELL:
            if 0 <= row < reg.ROWS:
                position = row * reg.COLUMNS + column
                address = base + 8 * (position if bitmap else bank[matrix + position]) & mask
                pattern, colour = bank[address : address + 8], colours[position]
            else:
                pattern, colour = bytes([bank[reg.IDLE_ADDRESS & mask]]) * 8, 0
            if multicolour and (bitmap or colour & reg.MULTICOLOUR_CELL):
                pattern = pattern.translate(MULTICOLOUR_FOREGROUND)
            if strip & int.from_bytes(pattern, "little"):
                return True
        strip >>= 64
    return False


@lru_cache(maxsize=512)
def _outline(shape: Shape) -> int:
    """A sprite's pixels as one number, with bit `y * _STRIDE + x` for each that is not clear."""
    digits = b"".join(line.ljust(_STRIDE, b"\0") for line in sprites.pixels(shape)).translate(_DIGITS)
    return int(digits[::-1], 2)


@lru_cache(maxsize=1024)
def _strips(shape: Shape, indent: int) -> list[int]:
    """A sprite that starts `indent` pixels into a cell, cut at the cells' edges into upright strips.

    Each strip has a byte for each line, lowest first, as a column of patterns has.
    """
    count = (sprites.WIDTH << shape.x_expand) // 8 + 1
    lines = (int(line.translate(_DIGITS), 2) << 8 - indent for line in sprites.pixels(shape))
    cells = b"".join(line.to_bytes(count, "big") for line in lines)
    return [int.from_bytes(cells[column::count], "little") for column in range(count)]
