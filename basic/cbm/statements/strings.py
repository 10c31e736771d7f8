"""The string functions that both BASICs have, and the MSX has in another way."""

from __future__ import annotations

from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic
from basic.cbm.numbers.floats import Number
from basic.cbm.workarea import FBUFFR
from basic.core.errors import below
from basic.core.heap import LONGEST_STRING
from basic.core.words import Byte, Vocabulary

words = Vocabulary[CbmCosts]()


@words.function("MID$", lambda costs: costs.MID, replaces=True)
def middle(text: bytes, start: Byte, count: Byte = LONGEST_STRING) -> bytes:
    """A start of zero is refused only after the count has been read."""
    offset = below(start - 1, LONGEST_STRING)
    return text[offset : offset + count]


@words.function("STR$", lambda costs: costs.STR)
def number_text(basic: CbmBasic, /, number: Number) -> bytes:
    return basic.format_number(number, FBUFFR - 1)


@words.function("VAL", lambda costs: costs.VAL)
def val(basic: CbmBasic, /, text: bytes) -> Number:
    return basic.read_number(text, 0)[0]


def free_bytes(basic: CbmBasic) -> int:
    """For FRE, which collects the garbage first."""
    basic.heap.collect()
    return max(basic.heap.bottom - basic.variables.end, 0)
