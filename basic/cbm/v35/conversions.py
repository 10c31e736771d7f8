"""BASIC 3.5's whole numbers. Its range check is back to front: -32768 is refused, and all else wraps."""

from __future__ import annotations

from math import floor

from basic.cbm.numbers import floats
from basic.cbm.numbers.conversions import Conversions
from basic.cbm.numbers.floats import Number
from basic.core.errors import BasicError, Fault, below
from basic.core.memory import signed
from basic.core.words import INTEGER, Span


def to_integer(x: Number) -> int:
    if -32768 < x < 32768:
        return floor(x)
    if floats.order(INTEGER.low, x) == 0:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return signed(_low_word(x))


def to_byte(x: Number) -> int:
    """It wraps at 16 bits before it is checked."""
    return floor(x) if 0 <= x < 256 else below(_low_word(x), 256)


def to_subscript(x: Number) -> int:
    return (to_integer(x) if x > 0 else _low_word(x)) & 0xFFFF


def _low_word(x: Number) -> int:
    if abs(x) >= floats.ALL_WHOLE:  # the count of shifts wraps round, and only the sign survives them
        return 0xFFFF if x < 0 else 0
    return floor(x) & 0xFFFF


CONVERSIONS = Conversions(
    to_integer, to_byte, to_subscript, floats.truncated, unchanged=Span(INTEGER.low + 1, INTEGER.high)
)
