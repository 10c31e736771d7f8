"""Which sprites the TMS9918A shows on which lines, and where any two touch.

A set of picture lines is an int with bit n for line n, so one operation handles a sprite's whole
height. Left out: the ghost sprites that a warm chip shows with some Graphics II table masks.
"""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

WIDTH, HEIGHT = 256, 192

SPRITE_COUNT = 32
ATTRIBUTE_SIZE = 4
Y, X, NAME, COLOUR = range(ATTRIBUTE_SIZE)
TERMINATOR = 208  # as a Y: neither this sprite nor any later one is shown
EARLY_CLOCK = 0x80  # in the colour byte
EARLY_CLOCK_SHIFT = 32

# Sprites are checked a line ahead of the beam, so the line just below the picture counts too.
_CHECKED_LINES = (1 << HEIGHT + 1) - 1
_BELOW_THE_PICTURE = bytes(range(HEIGHT, 0x100 - 32))  # Ys, as the sprites that are not in use have
_STRIDE = 64  # bits a row in a shape: room to slide the widest sprite across another

# Its left, its top, the lines where it is among the first four, where its pattern starts, and its colour.
Sprite = tuple[int, int, int, int, int]


class Scan(NamedTuple):
    """All that follows from the Ys alone. A sprite is known by where its attributes are in their table."""

    shown: list[tuple[int, int, int]]  # each with its top and its lines, front one first
    level: list[tuple[int, int, int, int, int]]  # pairs, the top of each, and the lines that they share
    overflowed: bool  # some line has a fifth sprite
    number: int  # the fifth on the highest such line, or else the last sprite looked at


@lru_cache(maxsize=1024)
def scan(ys: bytes, size: int) -> Scan:
    """Give each line to the first four sprites that want it."""
    places, shown, level = _places(size), list[tuple[int, int, int]](), []
    one = two = three = four = 0  # the lines that hold at least this many sprites
    fifth, first_overflow = 0, _CHECKED_LINES + 1
    ys, terminated, _ = ys.partition(TERMINATOR.to_bytes())
    for number, y in enumerate(ys.rstrip(_BELOW_THE_PICTURE)):
        if not places[y]:
            continue
        top, lines = places[y]
        if (dropped := lines & four) and (highest := dropped & -dropped) < first_overflow:
            fifth, first_overflow = number, highest
        at, kept = number * ATTRIBUTE_SIZE, lines ^ dropped
        if shared := one & lines:
            two, three, four = two | shared, three | two & lines, four | three & lines
            for other, other_top, other_lines in shown:
                if other_lines & kept:
                    level.append((at, other, top, other_top, other_lines & kept))
        if kept:
            shown.append((at, top, kept))
        one |= lines
    return Scan(shown, level, fifth > 0, fifth or len(ys) - (not terminated))


def shown(scanned: Scan, attributes: bytearray, large: bool) -> list[Sprite]:
    return [
        (_left(attributes, at), top, lines, _pattern(attributes, at, large), attributes[at + COLOUR] & 0x0F)
        for at, top, lines in scanned.shown
    ]


def _left(attributes: bytearray, at: int) -> int:
    return attributes[at + X] - (EARLY_CLOCK_SHIFT if attributes[at + COLOUR] & EARLY_CLOCK else 0)


def _pattern(attributes: bytearray, at: int, large: bool) -> int:
    return (attributes[at + NAME] & (0xFC if large else 0xFF)) * 8


@cache
def _places(size: int) -> list[tuple[int, ...]]:
    """For each Y, a sprite's top and its lines. Empty if it is off the picture."""
    tops = [y + 1 if y < HEIGHT else y - 255 for y in range(256)]
    return [(top, _shifted((1 << size) - 1, top) & _CHECKED_LINES) if top > -size else () for top in tops]


def collisions(scanned: Scan, attributes: bytearray, patterns: bytearray, large: bool, size: int) -> int:
    """The lines on which two have a pixel in common, within the picture's width. Colour does not matter."""
    found, reach = 0, size + EARLY_CLOCK_SHIFT
    for at, other, top, other_top, lines in scanned.level:
        if abs(attributes[at + X] - attributes[other + X]) >= reach:
            continue
        left = _left(attributes, at)
        if -size < (across := _left(attributes, other) - left) < size:
            length = 32 if large else 8
            start, other_start = _pattern(attributes, at, large), _pattern(attributes, other, large)
            first, second = patterns[start : start + length], patterns[other_start : other_start + length]
            at_an_edge = not 0 <= left <= WIDTH - size
            rows = _overlap(bytes(first), bytes(second), size, across, other_top - top, left * at_an_edge)
            found |= lines & _shifted(rows, top)
    return found


@lru_cache(maxsize=4096)
def _overlap(first: bytes, second: bytes, size: int, across: int, down: int, left: int) -> int:
    """A bit for each row of the first that the second touches."""
    common = _shape(first, size) & _shifted(_shape(second, size), down * _STRIDE + across)
    columns = _shifted((1 << WIDTH) - 1, -left) & (1 << size) - 1
    return sum(1 << row for row in range(size) if common >> row * _STRIDE & columns) if common else 0


@lru_cache(maxsize=512)
def _shape(pattern: bytes, size: int) -> int:
    """A sprite's pixels as one number, with bit `y * _STRIDE + x` for each that is set."""
    side = 8 if len(pattern) == 8 else 16
    scale = size // side
    shape = 0
    for y in range(size):
        # A large sprite's left half comes first in memory, then its right half.
        pixels = "".join(f"{byte:08b}" for byte in pattern[y // scale :: side])
        shape |= int("".join(pixel * scale for pixel in reversed(pixels)), 2) << y * _STRIDE
    return shape


def _shifted(bits: int, places: int) -> int:
    return bits << places if places >= 0 else bits >> -places
