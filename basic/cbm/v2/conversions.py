"""BASIC 2's whole numbers. Whatever is out of range is an ILLEGAL QUANTITY."""

from __future__ import annotations

from math import floor

from basic.cbm.numbers import floats
from basic.cbm.numbers.conversions import Conversions
from basic.cbm.numbers.floats import Number
from basic.core.errors import BasicError, Fault
from basic.core.words import INTEGER


def to_integer(x: Number) -> int:
    if -32768 < x < 32768:
        return floor(x)
    if floats.order(INTEGER.low, x):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return INTEGER.low


def to_byte(x: Number) -> int:
    if 0 <= x < 256:
        return floor(x)
    raise BasicError(Fault.ILLEGAL_QUANTITY)


def to_subscript(x: Number) -> int:
    if 0 <= x < 32768:
        return floor(x)
    raise BasicError(Fault.ILLEGAL_QUANTITY)


CONVERSIONS = Conversions(to_integer, to_byte, to_subscript, floats.rounded, unchanged=INTEGER)
