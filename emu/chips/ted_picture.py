"""The TED's picture: memory and registers in, colour codes (luminance * 16 + colour) out.

Registers may change from one line to the next, and each band of lines is drawn as if its registers
had held all frame. That leaves out changes within a line, and tricks that upset the row counter or
open the border. Also left out: the test bit, a video matrix in ROM, and the noise that shows when
characters are fetched from ROM at an address below $8000.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from emu.chips import ted
from emu.chips.pixels import Bytes, Offsets, Rgb, Words, choose, solid, to_rgb, unpack

Buffer = bytes | bytearray
Band = tuple[int, Buffer]  # the first picture line, and the registers from there down

WIDTH, HEIGHT = 320, 200
COLUMNS, ROWS = 40, 25
BLACK = 0

# An attribute byte.
FLASH = 0x80
LUMINANCE = 0x70
COLOUR = 0x0F
MULTICOLOUR_CELL = 0x08  # in multicolour text, which has only the first eight colours

REVERSE = 0x80  # in a character code

_MATRIX_SIZE = 0x400  # the attributes come first, then as many character codes
_CENTRED = 3  # the Y_SCROLL at which the first row starts on the first line
_LAST_POSITION = _MATRIX_SIZE - 1
_IDLE_ADDRESS = 0xFFFF  # the pattern shown above the first row; in ROM, which BASIC has banked in

# The luminance output in volts, and the phase of colours 2 to 15 in degrees, as plus4emu lists them.
_BLACK_VOLTS = 2.0
_LUMINANCE_VOLTS = (2.42, 2.60, 2.70, 2.90, 3.35, 3.75, 4.10, 4.80)
_HUES = (103, 283, 53, 240, 347, 167, 130, 148, 195, 83, 265, 323, 3, 213)
_SATURATION = 0.19
_U_SCALE, _V_SCALE = 0.492, 0.877  # PAL sends B-Y and R-Y reduced by these


def _rgb(luminance: int, colour: int) -> Rgb:
    if colour == BLACK:
        return 0, 0, 0
    luma = (_LUMINANCE_VOLTS[luminance] - _BLACK_VOLTS) / (_LUMINANCE_VOLTS[-1] - _BLACK_VOLTS)
    if colour == 1:
        return to_rgb(luma, 0, 0)
    hue = math.radians(_HUES[colour - 2])
    return to_rgb(luma, _SATURATION * math.sin(hue) / _V_SCALE, _SATURATION * math.cos(hue) / _U_SCALE)


PALETTE: tuple[Rgb, ...] = tuple(_rgb(luminance, colour) for luminance in range(8) for colour in range(16))

# The code that a colour byte shows: bit 7 is no part of it, and black has no luminance.
_CODES = [byte & (LUMINANCE | COLOUR) if byte & COLOUR else BLACK for byte in range(256)]
_INKS = solid(_CODES)


class _Cells(NamedTuple):
    """What the chip fetches, indexed by line and column.

    An extra column on the left is what scrolling uncovers: the last cell of the line before, with its
    pattern all shifted out.
    """

    positions: Offsets
    attributes: Bytes
    codes: Bytes
    patterns: Bytes


def border(registers: Buffer) -> int:
    return _CODES[registers[ted.BORDER]]


def render(ram: Buffer, rom: Buffer, bands: Sequence[Band], flash_on: bool) -> Bytes:
    """200 x 320 colour codes. `bands` are in order from the top, and the first starts at line 0."""
    picture = np.empty((HEIGHT, WIDTH), np.uint8)
    starts = [0, *(min(max(line, 0), HEIGHT) for line, _ in bands[1:]), HEIGHT]
    enabled = bands[0][1][ted.CONTROL_1] & ted.DISPLAY_ENABLE  # looked at once, above the picture
    for (_, registers), top, bottom in zip(bands, starts, starts[1:], strict=False):
        picture[top:bottom] = border(registers)
        if not registers[ted.CONTROL_1] & ted.ROWS_25:
            top, bottom = max(top, 4), min(bottom, HEIGHT - 4)
        if enabled and top < bottom:
            margin = 0 if registers[ted.CONTROL_2] & ted.COLUMNS_40 else 8
            window = slice(margin, WIDTH - margin)
            picture[top:bottom, window] = _band(ram, rom, registers, top, bottom, flash_on)[:, window]
    return picture


def _band(ram: Buffer, rom: Buffer, registers: Buffer, top: int, bottom: int, flash_on: bool) -> Bytes:
    """These lines of the picture, scrolled into place."""
    down = (registers[ted.CONTROL_1] & ted.Y_SCROLL) - _CENTRED
    cells = _fetch(ram, rom, registers, np.arange(top - down, bottom - down))
    left = 8 - (registers[ted.CONTROL_2] & ted.X_SCROLL)
    return unpack(_paint(cells, registers, flash_on))[:, left : left + WIDTH]


def _fetch(ram: Buffer, rom: Buffer, registers: Buffer, lines: Offsets) -> _Cells:
    """`lines` count from the top of the first character row."""
    positions = _row_starts(lines)[:, None] + np.arange(-1, COLUMNS)
    positions[:, 0] = _row_starts(lines - 1) + COLUMNS - 1
    positions &= _LAST_POSITION
    base = (registers[ted.VIDEO_MATRIX_BASE] & ted.VIDEO_MATRIX_ADDRESS) << 8
    attributes, codes = np.frombuffer(ram, np.uint8, 2 * _MATRIX_SIZE, base).reshape(2, -1).take(positions, 1)
    memory = np.frombuffer(rom if registers[ted.BITMAP_BASE] & ted.FETCH_FROM_ROM else ram, np.uint8)
    patterns = memory.take(_pattern_addresses(registers, positions, codes) + lines[:, None] % 8)
    idle = lines < 0
    patterns[idle], positions[idle] = rom[_IDLE_ADDRESS], _LAST_POSITION
    patterns[:, 0] = 0
    return _Cells(positions, attributes, codes, patterns)


def _row_starts(lines: Offsets) -> Offsets:
    """Above the first row, the chip still holds the last row of the frame before."""
    return np.where(lines < 0, ROWS - 1, lines // 8) * COLUMNS


def _pattern_addresses(registers: Buffer, positions: Offsets, codes: Bytes) -> Offsets:
    if registers[ted.CONTROL_1] & ted.BITMAP:
        return ((registers[ted.BITMAP_BASE] & ted.BITMAP_ADDRESS) << 10) + positions * 8
    base = (registers[ted.CHARACTER_BASE] & ted.CHARACTER_ADDRESS) << 8
    if registers[ted.CONTROL_1] & ted.EXTENDED_COLOUR:
        characters = 64
    else:
        characters = 256 if registers[ted.CONTROL_2] & ted.REVERSE_OFF else 128
    if characters != 128:  # only the set with reverses can start on an odd kilobyte
        base &= ~0x400
    return base + (codes.astype(np.intp) & characters - 1) * 8


def _paint(cells: _Cells, registers: Buffer, flash_on: bool) -> Words:
    bitmap = registers[ted.CONTROL_1] & ted.BITMAP
    multicolour = registers[ted.CONTROL_2] & ted.MULTICOLOUR
    backgrounds = _INKS.take(list(registers[ted.BACKGROUND_0 : ted.BACKGROUND_3 + 1]))
    if registers[ted.CONTROL_1] & ted.EXTENDED_COLOUR:
        if bitmap or multicolour:  # no such mode
            return solid(np.full(cells.patterns.shape, BLACK))
        return choose(cells.patterns, _INKS.take(cells.attributes), backgrounds.take(cells.codes >> 6))
    if bitmap:
        ones, zeros = _bitmap_inks(cells)
        if multicolour:
            return _choose_by_pairs(cells.patterns, backgrounds[0], ones, zeros, backgrounds[1])
        return choose(cells.patterns, ones, zeros)
    if multicolour:
        return _multicolour_text(cells, backgrounds)
    return choose(_text_patterns(cells, registers, flash_on), _INKS.take(cells.attributes), backgrounds[0])


def _text_patterns(cells: _Cells, registers: Buffer, flash_on: bool) -> Bytes:
    """Flash, reverse and the cursor, which only plain text has."""
    cursor = cells.positions == (registers[ted.CURSOR_HIGH] << 8 | registers[ted.CURSOR_LOW]) % _MATRIX_SIZE
    patterns = cells.patterns
    inverted = cells.codes & (0 if registers[ted.CONTROL_2] & ted.REVERSE_OFF else REVERSE) != 0
    if flash_on:
        inverted ^= cursor
    else:  # the character under the cursor does not flash
        patterns = patterns * (cursor | (cells.attributes & FLASH == 0))
    return np.where(inverted, ~patterns, patterns)


def _multicolour_text(cells: _Cells, backgrounds: Words) -> Words:
    inks = _INKS.take(cells.attributes & (0xFF ^ MULTICOLOUR_CELL))
    coarse = _choose_by_pairs(cells.patterns, *backgrounds[:3], inks)
    fine = choose(cells.patterns, inks, backgrounds[0])
    return np.where(cells.attributes & MULTICOLOUR_CELL, coarse, fine)


def _bitmap_inks(cells: _Cells) -> tuple[Words, Words]:
    """The code holds two colours and the attribute their luminances, in the opposite order."""
    ones = cells.attributes << 4 | cells.codes >> 4
    zeros = cells.attributes & LUMINANCE | cells.codes & COLOUR
    return _INKS.take(ones), _INKS.take(zeros)


def _choose_by_pairs(patterns: Bytes, *inks: Words) -> Words:
    """Each two bits pick one of four inks for two pixels."""
    high, low = (patterns >> 1 & 0x55) * 3, (patterns & 0x55) * 3
    return choose(high, choose(low, inks[3], inks[2]), choose(low, inks[1], inks[0]))
