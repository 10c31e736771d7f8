"""Sprites and characters, from rows of text or from a picture's pixels, as the video chip's bytes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from basic.authoring.dialect import Dialect, Dots

Pixels = Sequence[Sequence[Sequence[int]]]  # rows of red, green, blue and opacity

CELL = 8  # dots each way in a character, and bits in a byte
MOST_BYTES = 2048  # a whole character set
BACKGROUND = ".-_0"
INK = "#*Xx@Oo"
MULTICOLOURS = "123"
HALF_OPAQUE = 128


def row_of_dots(text: str, dialect: Dialect) -> list[int]:
    """A dot's number is 0 for the background, 1 to 3 in multicolour, and -1 for plain ink."""
    allowed = BACKGROUND + INK + MULTICOLOURS * dialect.has_multicolour
    signs = "".join(text.split())
    if any(sign not in allowed for sign in signs):
        more = ", or 1, 2 and 3 for multicolour" * dialect.has_multicolour
        raise ValueError(f"a row of art has only . for the background and # for a dot{more}")
    return [-1 if sign in INK else MULTICOLOURS.find(sign) + 1 for sign in signs]


def dots_of(pixels: Pixels, dialect: Dialect) -> list[list[int]]:
    """The background is what is transparent, or else the colour of most corners, or else the commonest."""
    rows = [[tuple(pixel[:3]) if pixel[3] >= HALF_OPAQUE else () for pixel in row] for row in pixels]
    counts = Counter(colour for row in rows for colour in row)
    corners = [rows[down][across] for down in (0, -1) for across in (0, -1)]
    background = max(counts, key=lambda colour: (not colour, corners.count(colour), counts[colour]))
    inks = sorted(counts.keys() - {background}, key=lambda colour: (sum(colour), colour))
    if len(inks) > (most := len(MULTICOLOURS) if dialect.has_multicolour else 1):
        raise ValueError(f"the picture has {len(inks)} colours besides its background, and may have {most}")
    numbers = {colour: number if inks[1:] else -1 for number, colour in enumerate(inks, 1)}
    return [[numbers.get(colour, 0) for colour in row] for row in rows]


def art_bytes(rows: list[list[int]], is_sprite: bool, dialect: Dialect) -> bytes:
    if not rows:
        raise ValueError("this art has no rows")
    numbers = {dot for row in rows for dot in row} - {0}
    if -1 in numbers and len(numbers) > 1:
        raise ValueError("art has either # or 1, 2 and 3, and this has both")
    if numbers <= {-1}:
        bits = [[-dot for dot in row] for row in rows]
    else:
        bits = [[bit for dot in row for bit in divmod(dot, 2)] for row in rows]
    if len(bits) * len(bits[0]) > MOST_BYTES * CELL:
        raise ValueError(f"art can have at most {MOST_BYTES} bytes")
    if not is_sprite:
        return b"".join(map(row_by_row, tiles(bits, CELL, CELL)))
    if not dialect.sprite:
        raise ValueError("this machine has no sprites: use ART CHARACTERS")
    return dialect.sprite(bits)


def tiles(bits: Dots, width: int, height: int) -> list[Dots]:
    """The picture cut up, in reading order."""
    across, down = len(bits[0]), len(bits)
    if across % width or down % height:
        raise ValueError(f"this art is {across} by {down} bits, and must be made of {width} by {height}")
    return [
        [row[left : left + width] for row in bits[top : top + height]]
        for top in range(0, down, height)
        for left in range(0, across, width)
    ]


def row_by_row(bits: Dots) -> bytes:
    """Each row is padded to whole bytes, with its leftmost dot in the highest bit."""
    return bytes(
        sum(bit << CELL - 1 - index for index, bit in enumerate(row[left : left + CELL]))
        for row in bits
        for left in range(0, len(row), CELL)
    )
