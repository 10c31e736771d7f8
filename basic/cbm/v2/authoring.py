"""BASIC 2, as the tools see it on each of its machines."""

from __future__ import annotations

from dataclasses import replace

from basic.authoring.dialect import Dots
from basic.authoring.ten.art import row_by_row, tiles
from basic.cbm.authoring import FOREIGN, LIMITS, commodore
from basic.cbm.v2.conversions import CONVERSIONS
from basic.cbm.v2.syntax import SYNTAX
from basic.cbm.v2.vocabulary import WORDS

SPRITE_WIDTH, SPRITE_HEIGHT = 24, 21
LATER_WORDS = (
    "GRAPHIC|SCNCLR|COLOR|CHAR|SOUND|VOL|DRAW|CIRCLE|BOX|PAINT|LOCATE|GETKEY|DO|LOOP|EXIT|TRAP|DLOAD|DSAVE"
)


def _sprites(bits: Dots) -> bytes:
    """Each has 63 bytes, and they are 64 apart."""
    return b"\0".join(map(row_by_row, tiles(bits, SPRITE_WIDTH, SPRITE_HEIGHT)))


VIC20 = commodore(
    SYNTAX,
    CONVERSIONS,
    name="BASIC 2",
    words=WORDS,
    help_files=("cbm/keywords.toml",),
    longest_typed=88,
    signatures={},
    limits=LIMITS,
    rom=[range(0xC000, 0x10000)],
    foreign={
        **FOREIGN,
        rf"({LATER_WORDS})\b[^=]*$": "this is BASIC 3.5, and the machine has BASIC 2",
    },
    phrases="",
    reserved="TI|ST",
)
C64 = replace(VIC20, longest_typed=80, rom=[range(0xA000, 0xC000), range(0xE000, 0x10000)], sprite=_sprites)
