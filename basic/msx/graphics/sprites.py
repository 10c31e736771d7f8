"""SPRITE$ and PUT SPRITE."""

from __future__ import annotations

from typing import Annotated

from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.protocols import Machine
from basic.core.words import Byte, Span, Vocabulary
from basic.msx.graphics import costs
from basic.msx.graphics.modes import VRAM_SIZE, Colour, from_mode
from basic.msx.protocols import Point, Video

words = Vocabulary[Costs]()

FIRST_SPRITE_MODE = 1
PATTERNS = 256
PATTERN_SIZE = 8
VRAM_MASK = VRAM_SIZE - 1

Plane = Annotated[Byte, Span(0, 31)]

# A plane's attributes
Y, X, PATTERN, COLOUR = range(4)
EARLY_CLOCK = 0x80  # beside the colour: the sprite is shown further to the left
EARLY_BY = 32
COLOUR_BITS = 0x0F


def _pattern_addresses(video: Video, number: int) -> range:
    """There are only 64 large patterns, and higher numbers run on round video memory."""
    start = video.pattern_address(number)
    return range(start, start + video.sprite_size)


@words.rule(costs.READ_SPRITE)
def sprite_pattern(video: Video, clock: Clock, /, number: Byte) -> bytes:
    addresses = _pattern_addresses(video, number)
    clock.now += len(addresses) * costs.SPRITE_BYTE
    return bytes(video.vram[address & VRAM_MASK] for address in addresses)


@words.rule(before=from_mode(FIRST_SPRITE_MODE))
def new_pattern(video: Video, /, number: Byte) -> range:
    return _pattern_addresses(video, number)


@words.rule(costs.DEFINE_SPRITE)
def define_sprite(machine: Machine, video: Video, clock: Clock, /, addresses: range, rows: bytes) -> None:
    size = len(addresses)
    machine.catch_up()
    for address, row in zip(addresses, rows.ljust(size, b"\0"), strict=False):
        video.vram[address & VRAM_MASK] = row
    clock.now += min(len(rows), size) * costs.SPRITE_BYTE
    if len(rows) < size:
        clock.now += size * costs.SPRITE_BLANK_BYTE


@words.rule(costs.PUT_SPRITE, before=from_mode(FIRST_SPRITE_MODE))
def plane(video: Video, /, number: Plane) -> int:
    video.follow_beam()
    return video.attribute_address(number)


@words.rule(costs.PLACE_SPRITE)
def place_sprite(video: Video, /, attributes: int, at: Point) -> int:
    vram, (x, y) = video.vram, at
    colour = attributes + COLOUR & VRAM_MASK
    vram[attributes + Y & VRAM_MASK] = y & 0xFF
    vram[attributes + X & VRAM_MASK] = (x + EARLY_BY if x < 0 else x) & 0xFF
    vram[colour] = vram[colour] & COLOUR_BITS | (EARLY_CLOCK if x < 0 else 0)
    return attributes


@words.rule(costs.COLOUR_SPRITE)
def colour_sprite(video: Video, /, attributes: int, colour: Colour) -> int:
    vram, address = video.vram, attributes + COLOUR & VRAM_MASK
    vram[address] = vram[address] & EARLY_CLOCK | colour
    return attributes


@words.rule(costs.SHAPE_SPRITE)
def shape_sprite(video: Video, /, attributes: int, number: Byte) -> None:
    pattern = number * video.sprite_size // PATTERN_SIZE
    if pattern >= PATTERNS:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    video.vram[attributes + PATTERN & VRAM_MASK] = pattern
