"""The VIC-II's picture: a bank, the colour RAM and registers in, colour codes out, with a border.

Registers may change from one line to the next, and each band of lines shows the characters or the
bitmap as if its registers had held all frame. That leaves out changes within a line, and tricks that
upset the row counter or open the border. Memory is taken as it is now, for the whole frame.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from emu.chips.pixels import Bytes, Rgb, Words, choose, solid, to_rgb, unpack
from emu.chips.standard import Standard
from emu.chips.vic2 import registers as reg
from emu.chips.vic2 import sprites
from emu.chips.vic2.collisions import MULTICOLOUR_FOREGROUND
from emu.chips.vic2.registers import Buffer

Band = tuple[int, Buffer]  # the first picture line, and the registers from there down

SIDE_BORDER, TOP_BORDER = 32, 24  # the bottom border is as high as the top one
WIDTH, HEIGHT = reg.WIDTH + 2 * SIDE_BORDER, reg.HEIGHT + 2 * TOP_BORDER
BLACK = 0

_ENABLE_LINE = 0x30 - reg.FIRST_PICTURE_LINE  # the chip looks at DISPLAY_ENABLE once a frame, here

# The palette is worked out as Philip Timmermann's "Colodore" describes it, from his measurements of the
# later chips: each colour's luma in 32nds, its hue in 16ths of a turn, and a monitor's usual settings.
_LUMAS = (0, 32, 10, 20, 12, 16, 8, 24, 12, 8, 16, 10, 15, 24, 15, 20)
_HUES = (None, None, 4, 12, 2, 10, 15, 7, 5, 6, 4, None, None, 10, 15, None)
_SATURATION, _CONTRAST = 40 / 255, 1.2
_GAMMA = 2.8 / 2.2  # from PAL's to sRGB's
_U_SCALE, _V_SCALE = 0.492, 0.877  # PAL sends B-Y and R-Y reduced by these


def _rgb(luma: int, hue: int | None) -> Rgb:
    chroma, angle = (0.0, 0.0) if hue is None else (_SATURATION * _CONTRAST, (hue + 0.5) * math.tau / 16)
    u, v = chroma * math.cos(angle), chroma * math.sin(angle)
    levels = to_rgb(luma * 8 / 255 * _CONTRAST, v / _V_SCALE, u / _U_SCALE)
    red, green, blue = (round(255 * (level / 255) ** _GAMMA) for level in levels)
    return red, green, blue


PALETTE = np.array(list(map(_rgb, _LUMAS, _HUES)), np.uint8)

_INKS = solid([byte & reg.COLOUR for byte in range(256)])
_HIGH_BITS = np.frombuffer(MULTICOLOUR_FOREGROUND, np.uint8)


class _Cells(NamedTuple):
    """What the chip fetches, indexed by line and column.

    An extra column on the left is what scrolling uncovers: the last cell of the line before, with its
    pattern all shifted out.
    """

    codes: Bytes
    colours: Bytes
    patterns: Bytes


def border(registers: Buffer) -> int:
    return registers[reg.BORDER] & reg.COLOUR


def render(bank: Buffer, colours: Buffer, bands: Sequence[Band], standard: Standard) -> Bytes:
    """248 x 384 colour codes.

    `bands` are in order from the top, and the first reaches up to the top whatever its line. Lines count
    from the top of the 25 rows, so those in the top border are negative.
    """
    picture = np.empty((HEIGHT, WIDTH), np.uint8)
    inside = picture[TOP_BORDER:-TOP_BORDER, SIDE_BORDER:-SIDE_BORDER]
    starts = [-reg.FIRST_PICTURE_LINE, *(line for line, _ in bands[1:]), standard.lines]
    deciding = bands[sum(line <= _ENABLE_LINE for line, _ in bands[1:])][1]
    drawn: dict[int, range] = {}  # the lines of each sprite that the chip has started
    for (_, registers), top, bottom in zip(bands, starts, starts[1:], strict=False):
        picture[max(top + TOP_BORDER, 0) : max(bottom + TOP_BORDER, 0)] = border(registers)
        shown = _start_sprites(drawn, registers, top, bottom)
        window_top, window_bottom = reg.window_lines(registers)
        lines = range(max(top, window_top), min(bottom, window_bottom))
        if lines and deciding[reg.CONTROL_1] & reg.DISPLAY_ENABLE:
            window = slice(*reg.window_columns(registers))
            band = _band(bank, colours, registers, standard, lines, shown)
            inside[lines.start : lines.stop, window] = band[:, window]
    return picture


def _band(
    bank: Buffer,
    colours: Buffer,
    registers: Buffer,
    standard: Standard,
    lines: range,
    shown: list[tuple[int, range]],
) -> Bytes:
    """These lines of the picture, scrolled into place and with their sprites."""
    cells = _fetch(bank, colours, registers, lines)
    words, foreground = _paint(cells, registers)
    first = 8 - (registers[reg.CONTROL_2] & reg.X_SCROLL)
    scrolled = slice(first, first + reg.WIDTH)
    graphics = unpack(words)[:, scrolled]
    band = graphics.copy()
    for number, sprite_lines in reversed(shown):
        left = sprites.left(registers, number, standard)
        top, bottom = max(sprite_lines.start, lines.start), min(sprite_lines.stop, lines.stop)
        if left is None or top >= bottom or not -2 * sprites.WIDTH < left < reg.WIDTH:
            continue
        pixels = _sprite_pixels(sprites.shape(bank, registers, number))
        pixels = pixels[top - sprite_lines.start : bottom - sprite_lines.start]
        pixels = pixels[:, max(-left, 0) : reg.WIDTH - left]
        y, x = top - lines.start, max(left, 0)
        rows, columns = slice(y, y + pixels.shape[0]), slice(x, x + pixels.shape[1])
        inks = _sprite_inks(registers, number).take(pixels)
        if registers[reg.SPRITE_BEHIND] >> number & 1:
            # The sprites are ranked among themselves first, so this also hides those that it covers.
            covered = np.unpackbits(foreground[rows], axis=1)[:, scrolled][:, columns]
            inks = np.where(covered, graphics[rows, columns], inks)
        np.copyto(band[rows, columns], inks, where=pixels != 0)
    return band


# Characters and bitmaps


def _fetch(bank: Buffer, colour_ram: Buffer, registers: Buffer, picture_lines: range) -> _Cells:
    lines = np.arange(picture_lines.start, picture_lines.stop) - reg.first_row_line(registers)
    idle = (lines < 0) | (lines >= reg.HEIGHT)
    positions = (lines // 8 % reg.ROWS * reg.COLUMNS)[:, None] + np.arange(-1, reg.COLUMNS)
    positions[:, 0] = (lines - 1) // 8 % reg.ROWS * reg.COLUMNS + reg.COLUMNS - 1
    memory = np.frombuffer(bank, np.uint8)
    codes = memory[reg.video_matrix(registers) :].take(positions)
    colours = np.frombuffer(colour_ram, np.uint8).take(positions)
    numbers = positions if registers[reg.CONTROL_1] & reg.BITMAP else codes.astype(np.intp)
    mask = reg.pattern_mask(registers)
    patterns = memory.take(numbers * 8 + (reg.pattern_base(registers) + lines % 8)[:, None] & mask)
    codes[idle, 1:], colours[idle], patterns[idle] = 0, 0, bank[reg.IDLE_ADDRESS & mask]
    codes[(lines < 0) | (lines > reg.HEIGHT), 0] = patterns[:, 0] = 0
    return _Cells(codes, colours, patterns)


def _paint(cells: _Cells, registers: Buffer) -> tuple[Words, Bytes]:
    """The pixels, and patterns with a bit for each that is foreground."""
    codes, colours, patterns = cells
    bitmap, multicolour = registers[reg.CONTROL_1] & reg.BITMAP, registers[reg.CONTROL_2] & reg.MULTICOLOUR
    extended = registers[reg.CONTROL_1] & reg.EXTENDED_COLOUR
    backgrounds = _INKS.take(list(registers[reg.BACKGROUND_0 : reg.BACKGROUND_3 + 1]))
    if multicolour:
        high, low = _HIGH_BITS.take(patterns), _HIGH_BITS.take(patterns << 1)
        if bitmap:
            one, two, three = _INKS.take(codes >> 4), _INKS.take(codes), _INKS.take(colours)
        else:  # a cell that is not multicolour has the pairs 00 and 11, one pixel wide
            high, low = (np.where(colours & reg.MULTICOLOUR_CELL, bits, patterns) for bits in (high, low))
            one, two, three = *backgrounds[1:3], _INKS.take(colours & reg.MULTICOLOUR_CELL - 1)
        words, patterns = choose(high, choose(low, three, two), choose(low, one, backgrounds[0])), high
    elif bitmap:
        words = choose(patterns, _INKS.take(codes >> 4), _INKS.take(codes))
    else:
        paper = backgrounds.take(codes >> 6) if extended else backgrounds[0]
        words = choose(patterns, _INKS.take(colours), paper)
    if extended and (bitmap or multicolour):  # no such mode: all is black, but there is still a foreground
        words[:] = _INKS[BLACK]
    return words, patterns


# Sprites


def sprite_sheet(bank: Buffer, registers: Buffer) -> Bytes:
    """All eight, unexpanded, for a debugger: 0 where clear, and else one more than the colour code."""
    sheet = np.zeros((8, sprites.HEIGHT, sprites.WIDTH), np.uint8)
    for number, sprite in enumerate(sheet):
        pixels = _sprite_pixels(sprites.shape(bank, registers, number)._replace(x_expand=0, y_expand=0))
        np.copyto(sprite, _sprite_inks(registers, number).take(pixels) + 1, where=pixels != 0)
    return sheet


def _start_sprites(
    drawn: dict[int, range], registers: Buffer, top: int, bottom: int
) -> list[tuple[int, range]]:
    """The number and lines of each sprite that may show in a band, front one first. Updates `drawn`.

    A sprite starts below the line that matches its Y, and is then drawn to its end, whatever
    becomes of its Y and its bit in SPRITE_ENABLE. After that it can start again further down.
    """
    shown = list(drawn.items())
    for number in sprites.NUMBERS[registers[reg.SPRITE_ENABLE]]:
        match = registers[reg.SPRITE_Y + 2 * number] - reg.FIRST_PICTURE_LINE
        if top <= match < bottom and match + 1 not in drawn.get(number, ()):
            height = sprites.HEIGHT << (registers[reg.SPRITE_Y_EXPAND] >> number & 1)
            drawn[number] = range(match + 1, match + 1 + height)
            shown.append((number, drawn[number]))
    return sorted(shown, key=lambda sprite: sprite[0])


@lru_cache(maxsize=512)
def _sprite_pixels(shape: sprites.Shape) -> Bytes:
    lines = sprites.pixels(shape)
    return np.frombuffer(b"".join(lines), np.uint8).reshape(len(lines), -1)


def _sprite_inks(registers: Buffer, number: int) -> Bytes:
    """The colour for each value of a pixel. The first is never seen."""
    sources = (
        reg.BACKGROUND_0,
        reg.SPRITE_SHARED_COLOUR_0,
        reg.SPRITE_COLOUR + number,
        reg.SPRITE_SHARED_COLOUR_1,
    )
    return np.array([registers[source] & reg.COLOUR for source in sources], np.uint8)
