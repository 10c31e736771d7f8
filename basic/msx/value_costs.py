"""The costs that depend on a value or on a stretch of the program, in forms that are cheap to look up."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from math import ceil, floor

from basic.core.words import ADDRESS, INTEGER, Type
from basic.msx import costs
from basic.msx.numbers.bcd import Number
from basic.msx.tokens import STORED_NUMBER

_NUMBER = re.compile(rb"%b|[\x11-\x1a]" % STORED_NUMBER, re.DOTALL)


class CostTable(dict[Number, int]):
    """A cost for each number, which compiled code finds with one subscript."""

    def __init__(self, cost_of: Callable[[int], int], truncates: bool = False) -> None:
        super().__init__()
        self._cost_of = cost_of
        self._truncates = truncates

    def __missing__(self, number: Number) -> int:
        if (whole := int(number)) != number and not self._truncates:
            return 0  # it is a float already
        cost = self._cost_of(whole)
        if INTEGER.low <= whole <= ADDRESS.high:
            self[whole] = cost
        return cost


def _to_float(number: int) -> int:
    return _digits_to_float(number) if INTEGER.low <= number <= INTEGER.high else 0


def _digits_to_float(number: int) -> int:
    """Each digit is found by subtracting a power of ten until it will not go."""
    if not number:
        return costs.ZERO_TO_FLOAT
    digits = [int(digit) for digit in str(abs(number))]
    return costs.INTEGER_TO_FLOAT + costs.TO_FLOAT_DIGIT * len(digits) + costs.TO_FLOAT_STEP * sum(digits)


def _result_to_float(number: int) -> int:
    """A sum or a product that has outgrown sixteen bits was done again, in floats."""
    if INTEGER.low <= number <= INTEGER.high:
        return _to_float(number)
    return costs.INTEGER_OVERFLOW if abs(number) <= ADDRESS.high else costs.INTEGER_PRODUCT_OVERFLOW


def _to_integer(number: int) -> int:
    if not number:
        return costs.FRACTION_TO_INTEGER
    return costs.FLOAT_TO_INTEGER + costs.TO_INTEGER_DIGIT * len(str(abs(number)))


def _to_address(address: int) -> int:
    if address > INTEGER.high:
        return costs.FLOAT_TO_HIGH_ADDRESS
    return costs.FLOAT_TO_ADDRESS + _to_integer(address)


TO_FLOAT = CostTable(_to_float)
UNSIGNED_TO_FLOAT = CostTable(_digits_to_float)
RESULT_TO_FLOAT = CostTable(_result_to_float)
TO_INTEGER = CostTable(_to_integer)
TO_ADDRESS = CostTable(_to_address, truncates=True)


@lru_cache(maxsize=256)
def skip_cost(stored: bytes, character: int) -> int:
    """To pass over these tokens. Each number is unpacked on the way, and a space is hardly looked at."""
    rest, numbers = _NUMBER.subn(b"", stored)
    spaces = rest.count(b" ")
    unpacking = costs.SKIP_NUMBER * numbers + costs.SKIP_NUMBER_BYTE * (len(stored) - len(rest))
    return character * (len(rest) - spaces) + costs.SKIP_SPACE * spaces + unpacking


def float_turn(kind: Type, first: Number, limit: Number, step: int) -> int:
    """What NEXT takes on average over a loop that counts in floats.

    A count with more digits than the step takes longer to add to, and longer still with three more.
    """
    return _float_turn(kind is Type.SINGLE, floor(min(first, limit)), ceil(max(first, limit)), step)


@lru_cache(maxsize=1024)
def _float_turn(single: bool, low: int, high: int, step: int) -> int:
    def percent(more_digits: int) -> int:
        """How many of the counts have at least so many more digits than the step."""
        largest: int = 10 ** (len(str(abs(step))) + more_digits - 1) - 1
        shorter = max(min(high, largest) - max(low, -largest) + 1, 0)
        return round(100 - 100 * shorter / (high - low + 1))

    aligning = costs.STEP_LONG_PERCENT * percent(1) + costs.STEP_FAR_PERCENT * (percent(3) - percent(4))
    return (costs.STEP_WHOLE_SINGLE if single else costs.STEP_WHOLE) + aligning + costs.STEP_DOWN * (step < 0)
