"""The TMS9918A's picture: video memory and registers in, colour codes out.

Left out: the blur and fringes of composite video.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from emu.chips.pixels import Bytes, Offsets, Rgb, choose, solid, to_rgb, unpack
from emu.chips.tms9918 import (
    COLOUR_TABLE,
    COLOURS,
    CONTROL_1,
    DISPLAY_ENABLE,
    M1,
    PATTERN_TABLE,
    SPRITE_ATTRIBUTES_SIZE,
    Tms9918,
)
from emu.chips.tms9918_sprites import ATTRIBUTE_SIZE, HEIGHT, WIDTH, Sprite

TRANSPARENT, BLACK = 0, 1

# Y, R-Y and B-Y, from page 2-17 of the TMS9918A/9928A/9929A data book.
_VOLTAGES = (
    (0.00, 0.47, 0.47),  # transparent
    (0.00, 0.47, 0.47),  # black
    (0.53, 0.07, 0.20),  # medium green
    (0.67, 0.17, 0.27),  # light green
    (0.40, 0.40, 1.00),  # dark blue
    (0.53, 0.43, 0.93),  # light blue
    (0.47, 0.83, 0.30),  # dark red
    (0.73, 0.00, 0.70),  # cyan
    (0.53, 0.93, 0.27),  # medium red
    (0.67, 0.93, 0.27),  # light red
    (0.73, 0.57, 0.07),  # dark yellow
    (0.80, 0.57, 0.17),  # light yellow
    (0.47, 0.13, 0.23),  # dark green
    (0.53, 0.73, 0.67),  # magenta
    (0.80, 0.47, 0.47),  # grey
    (1.00, 0.47, 0.47),  # white
)
_NO_COLOUR = 0.47

PALETTE: tuple[Rgb, ...] = tuple(to_rgb(y, red - _NO_COLOUR, blue - _NO_COLOUR) for y, red, blue in _VOLTAGES)
COLOUR_MAP = np.array(PALETTE, np.uint8)

_ROWS = 24
_TEXT_COLUMNS, _TEXT_CELL = 40, 6
_TEXT_LEFT, _BARS_LEFT = 9, 8  # as openMSX places them; the data book's timings would give 6
_TEXT_INK = 15  # stands for the text colour until the backdrop is known
_BARS = 0b11110000  # a block of each of two colours
_INKS = solid(range(16))

# Arrays of cells are indexed by character row, line within the row, and column.
_ROW = np.arange(_ROWS).reshape(-1, 1, 1)
_LINE = np.arange(8).reshape(1, -1, 1)


def border(registers: bytes | bytearray) -> int:
    return registers[COLOURS] & 0x0F or BLACK


def render(vram: bytes | bytearray, registers: bytes | bytearray) -> Bytes:
    """192 x 256 colour codes, 1 to 15."""
    return render_bands(vram, [(0, bytes(registers))], 0, 0)


def render_bands(vram: bytes | bytearray, bands: Sequence[tuple[int, bytes]], side: int, top: int) -> Bytes:
    """The same within a border. Each band is a line, and the registers from there down."""
    frame = np.empty((HEIGHT + 2 * top, WIDTH + 2 * side), np.uint8)
    drawn: dict[bytes, Bytes] = {}  # bands that differ only in their colours share one
    ends = [line for line, _ in bands[1:]] + [HEIGHT + top]
    for (line, registers), end in zip(bands, ends, strict=True):
        backdrop = border(registers)
        frame[top + line : top + end] = backdrop
        first, last = max(line, 0), min(end, HEIGHT)
        if first < last and registers[CONTROL_1] & DISPLAY_ENABLE:
            if (layout := registers[:COLOURS]) not in drawn:
                drawn[layout] = _foreground(vram, registers)
            colours = bytearray(range(256))
            colours[TRANSPARENT] = backdrop
            if registers[CONTROL_1] & M1:
                colours[_TEXT_INK] = registers[COLOURS] >> 4 or backdrop
            codes = np.frombuffer(drawn[layout][first:last].tobytes().translate(colours), np.uint8)
            frame[top + first : top + last, side : side + WIDTH] = codes.reshape(-1, WIDTH)
    return frame


def _foreground(vram: bytes | bytearray, registers: bytes) -> Bytes:
    """Transparent where the backdrop shows."""
    chip = Tms9918()
    chip.vram[:], chip.registers[:] = vram, registers
    if chip.m1:
        return _text(chip)
    picture = _multicolour(chip) if chip.m2 else _graphics_2(chip) if chip.m3 else _graphics_1(chip)
    for sprite in reversed(chip.shown_sprites()):
        _draw_sprite(picture, chip, sprite)
    return picture


def _graphics_1(chip: Tms9918) -> Bytes:
    names = _names(chip, 32)
    return _paint(_patterns(chip, names * 8 + _LINE), _fetch(chip, chip.colour_table + names // 8))


def _graphics_2(chip: Tms9918) -> Bytes:
    offsets = _names(chip, 32) * 8 + _LINE
    colour_mask = (chip.registers[COLOUR_TABLE] & 0x7F) << 6 | 0x3F
    colours = _fetch(chip, chip.colour_table + (_in_thirds(offsets) & colour_mask))
    # Within a third, the colour table's mask applies to the patterns as well.
    return _paint(_patterns(chip, offsets & colour_mask), colours)


def _multicolour(chip: Tms9918) -> Bytes:
    """A pattern byte is two colours, four lines high; each row uses the next two bytes of its name."""
    colours = _patterns(chip, _names(chip, 32) * 8 + _ROW % 4 * 2 + _LINE // 4)
    return _paint(np.array(_BARS, np.uint8), colours)


def _text(chip: Tms9918) -> Bytes:
    if chip.m2:  # undocumented: bars, whatever is in memory
        patterns = np.full((_ROWS, 8, _TEXT_COLUMNS), _BARS, np.uint8)
    else:
        patterns = _patterns(chip, _names(chip, _TEXT_COLUMNS) * 8 + _LINE)
    cells = _paint(patterns, np.array(_TEXT_INK << 4, np.uint8))
    text = cells.reshape(HEIGHT, _TEXT_COLUMNS, 8)[:, :, :_TEXT_CELL].reshape(HEIGHT, -1)
    picture = np.full((HEIGHT, WIDTH), TRANSPARENT, np.uint8)
    left = _BARS_LEFT if chip.m2 else _TEXT_LEFT
    picture[:, left : left + _TEXT_COLUMNS * _TEXT_CELL] = text
    return picture


def _fetch(chip: Tms9918, addresses: Offsets) -> Bytes:
    return np.frombuffer(chip.vram, np.uint8).take(addresses)


def _names(chip: Tms9918, columns: int) -> Offsets:
    names = np.frombuffer(chip.vram, np.uint8, _ROWS * columns, chip.name_table)
    return names.astype(np.intp).reshape(_ROWS, 1, columns)


def _in_thirds(offsets: Offsets) -> Offsets:
    return offsets + _ROW // 8 * 0x800


def _patterns(chip: Tms9918, offsets: Offsets) -> Bytes:
    """M3 gives each third of the screen its own patterns in every mode, not only in Graphics II."""
    if chip.m3:
        offsets = _in_thirds(offsets) & ((chip.registers[PATTERN_TABLE] & 0x03) << 11 | 0x7FF)
    return _fetch(chip, chip.pattern_table + offsets)


def _paint(patterns: Bytes, colours: Bytes) -> Bytes:
    """A colour byte's high half is for a pattern's ones, and its low half for the zeros."""
    return unpack(choose(patterns, _INKS.take(colours >> 4), _INKS.take(colours & 0x0F))).reshape(HEIGHT, -1)


def characters(chip: Tms9918) -> Bytes:
    """The pixels of each pattern. With M3 there are three sets."""
    return np.unpackbits(
        np.frombuffer(chip.vram, np.uint8, 0x1800 if chip.m3 else 0x800, chip.pattern_table)
    ).reshape(-1, 8, 8)


def sprites(chip: Tms9918) -> Bytes:
    """For each plane, 0 where it is clear, and elsewhere one more than its colour."""
    table = np.frombuffer(chip.vram, np.uint8, SPRITE_ATTRIBUTES_SIZE, chip.sprite_attribute_table)
    mask = 0xFC if chip.large_sprites else 0xFF
    planes = table.reshape(-1, ATTRIBUTE_SIZE).tolist()
    return np.array(
        [_shape(chip, (name & mask) * 8) * (1 + (colour & 0x0F)) for _, _, name, colour in planes]
    )


def _shape(chip: Tms9918, start: int) -> Bytes:
    """A large sprite's left half comes first in memory, then its right half."""
    halves, side = (2, 16) if chip.large_sprites else (1, 8)
    pattern = np.frombuffer(chip.vram, np.uint8, halves * side, chip.sprite_pattern_table + start)
    return np.unpackbits(pattern.reshape(halves, side).T, axis=1)


def _draw_sprite(picture: Bytes, chip: Tms9918, sprite: Sprite) -> None:
    x, y, lines, start, colour = sprite
    size = 8 << chip.large_sprites + chip.magnified_sprites
    top, bottom, left, right = max(y, 0), min(y + size, HEIGHT), max(x, 0), min(x + size, WIDTH)
    if colour == TRANSPARENT or top >= bottom or left >= right:
        return
    shape = _shape(chip, start).view(np.bool_)
    if chip.magnified_sprites:
        shape = shape.repeat(2, axis=0).repeat(2, axis=1)
    shape = shape[top - y : bottom - y, left - x : right - x]
    if lines.bit_count() < size:  # it may be the fifth on some lines
        shape &= np.array([lines >> line & 1 for line in range(top, bottom)], np.bool_)[:, None]
    np.copyto(picture[top:bottom, left:right], colour, where=shape)
