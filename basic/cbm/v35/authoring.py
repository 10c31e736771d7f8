"""BASIC 3.5, as the tools see it."""

from __future__ import annotations

from basic.authoring.dialect import POSITION, Dots, Trial, choice_of
from basic.authoring.ten.art import row_by_row
from basic.cbm.authoring import FOREIGN, LIMITS, commodore
from basic.cbm.v35.conversions import CONVERSIONS
from basic.cbm.v35.graphics.arguments import absolute
from basic.cbm.v35.graphics.paint import MODES
from basic.cbm.v35.syntax import SYNTAX
from basic.cbm.v35.vocabulary import WORDS
from basic.core.memory import word_bytes
from basic.core.words import BYTE

DEEPEST = 2  # bits to a pixel


def _shape(bits: Dots) -> bytes:
    """There are no sprites, so this is the string that GSHAPE draws."""
    return row_by_row(bits) + word_bytes(len(bits[0]) - 1) + word_bytes(len(bits) - 1)


DIALECT = commodore(
    SYNTAX,
    CONVERSIONS,
    name="BASIC 3.5",
    words=WORDS,
    help_files=("cbm/keywords.toml", "cbm/v35/keywords.toml"),
    longest_typed=88,
    signatures={"coordinate": "#>?", "string_target": "$>?", "replacement": "$>?"},
    limits={
        **LIMITS,
        "INSTR": {2: POSITION},
        "source": {0: choice_of(1 << DEEPEST)},
        "coordinate": {0: Trial(absolute, "from -65535 to 65535")},
        "circle": {8: choice_of(BYTE.high, first=1)},
        "paint": {3: choice_of(MODES)},
    },
    rom=[range(0x8000, 0x10000)],
    pairs_else=False,
    sign_matters=frozenset(["coordinate", "replacement"]),
    foreign={
        **FOREIGN,
        r"POKE *(5328[01]|5427\d|5429\d) *,": "that address is a C64's chip, and plain memory here",
    },
    phrases="GETKEY",
    reserved=r"TI|ST|DS|ER|EL|[DUI]\d+",  # the last are the disk commands' options
    sprite=_shape,
)
