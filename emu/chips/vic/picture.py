"""The VIC's picture: memory and registers in, colour codes from 0 to 15 out, with the border.

Registers may change from one line to the next. The screen's top and its number of rows hold for a
whole frame, as on the chip; otherwise each band of lines is drawn as if its registers had held all
frame. That leaves out changes within a line, and tricks that upset the row counter.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from emu.chips.pixels import Bytes, Offsets, Rgb, Words, choose, solid, unpack
from emu.chips.vic import chip as vic

Buffer = bytes | bytearray
Band = tuple[int, Buffer]  # the first line, from the top of the usual screen, and the registers from there

SCREEN_WIDTH, SCREEN_HEIGHT = 176, 184
BORDER_WIDTH, BORDER_HEIGHT = 24, 48  # room for 28 columns and 35 rows, which is all that a television shows
WIDTH, HEIGHT = SCREEN_WIDTH + 2 * BORDER_WIDTH, SCREEN_HEIGHT + 2 * BORDER_HEIGHT

# A cell of colour RAM.
MULTICOLOUR_CELL = 0x08
COLOUR = 0x07

# Philip Timmermann's Colodore palette for the PAL VIC (colodore.com).
_COLOURS: tuple[Rgb, ...] = (
    (0x00, 0x00, 0x00),  # black
    (0xFF, 0xFF, 0xFF),  # white
    (0x6D, 0x23, 0x27),  # red
    (0xA0, 0xFE, 0xF8),  # cyan
    (0x8E, 0x3C, 0x97),  # purple
    (0x7E, 0xDA, 0x75),  # green
    (0x25, 0x23, 0x90),  # blue
    (0xFF, 0xFF, 0x86),  # yellow
    (0xA4, 0x64, 0x3B),  # orange
    (0xFF, 0xC8, 0xA1),  # light orange
    (0xF2, 0xA7, 0xAB),  # pink
    (0xDB, 0xFF, 0xFF),  # light cyan
    (0xFF, 0xB4, 0xFF),  # light purple
    (0xD7, 0xFF, 0xCE),  # light green
    (0x9D, 0x9A, 0xFF),  # light blue
    (0xFF, 0xFF, 0xC9),  # light yellow
)
PALETTE = np.array(_COLOURS, np.uint8)

_INKS = solid(range(len(PALETTE)))
_PIXELS_PER_CYCLE = 4


def render(memory: Buffer, colour_ram: Buffer, bands: Sequence[Band], television: vic.Television) -> Bytes:
    """HEIGHT x WIDTH colour codes. `bands` are in order, and the first holds from the top of the frame."""
    picture = np.empty((HEIGHT, WIDTH), np.uint8)
    last_line = television.standard.lines - television.first_picture_line
    ends = [*(line for line, _ in bands[1:]), last_line]
    screen_top = _screen_top(bands, ends, television)
    rows = (bands[0][1][vic.ROWS] & vic.ROW_COUNT) >> 1
    edges = [0, *(min(max(line + BORDER_HEIGHT, 0), HEIGHT) for line in ends[:-1]), HEIGHT]
    for (_, registers), top, bottom in zip(bands, edges, edges[1:], strict=False):
        picture[top:bottom] = registers[vic.COLOURS] & vic.BORDER
        columns = min(registers[vic.COLUMNS] & vic.COLUMN_COUNT, television.most_columns)
        origin = registers[vic.HORIZONTAL_ORIGIN] & vic.ORIGIN
        screen_left = BORDER_WIDTH + (origin - television.horizontal_origin) * _PIXELS_PER_CYCLE
        screen_bottom = min(screen_top + rows * vic.character_height(registers), BORDER_HEIGHT + last_line)
        top, bottom = max(top, screen_top), min(bottom, screen_bottom)
        left, right = max(screen_left, 0), min(screen_left + 8 * columns, WIDTH)
        if top < bottom and left < right:
            cells = _fetch(memory, colour_ram, registers, np.arange(top, bottom) - screen_top, columns)
            pixels = unpack(_paint(*cells, registers))
            picture[top:bottom, left:right] = pixels[:, left - screen_left : right - screen_left]
    return picture


def _screen_top(bands: Sequence[Band], ends: list[int], television: vic.Television) -> int:
    """The line of the picture where the beam first meets the vertical origin. It may never do so."""
    for band, (start, registers) in enumerate(bands):
        line = 2 * registers[vic.VERTICAL_ORIGIN] - television.first_picture_line
        if (band == 0 or start <= line) and line < ends[band]:
            # A horizontal origin of zero has gone by when the chip sees that this is the line.
            return BORDER_HEIGHT + line + (not registers[vic.HORIZONTAL_ORIGIN] & vic.ORIGIN)
    return HEIGHT


def _fetch(
    memory: Buffer, colour_ram: Buffer, registers: Buffer, lines: Offsets, columns: int
) -> tuple[Bytes, Bytes]:
    """Patterns and colours, by line and column. `lines` count from the top of the first row."""
    seen, height = np.frombuffer(memory, np.uint8), vic.character_height(registers)
    matrix, characters = vic.video_matrix(registers), vic.character_base(registers)
    cells = matrix + lines[:, None] // height * columns + np.arange(columns)
    codes = seen.take(cells % vic.MEMORY_SIZE).astype(np.intp)
    patterns = seen.take((characters + codes * height + lines[:, None] % height) % vic.MEMORY_SIZE)
    return patterns, np.frombuffer(colour_ram, np.uint8).take(cells % vic.COLOUR_RAM_SIZE)


def _paint(patterns: Bytes, colours: Bytes, registers: Buffer) -> Words:
    """Reverse mode does nothing to a multicolour cell."""
    inks, background = _INKS.take(colours & COLOUR), _INKS[registers[vic.COLOURS] >> 4]
    fine = choose(patterns if registers[vic.COLOURS] & vic.REVERSE_OFF else ~patterns, inks, background)
    multicolour = colours & MULTICOLOUR_CELL
    if not multicolour.any():
        return fine
    border = _INKS[registers[vic.COLOURS] & vic.BORDER]
    auxiliary = _INKS[registers[vic.AUXILIARY_COLOUR] >> 4]
    high, low = (patterns >> 1 & 0x55) * 3, (patterns & 0x55) * 3
    coarse = choose(high, choose(low, auxiliary, inks), choose(low, border, background))
    return np.where(multicolour, coarse, fine)
