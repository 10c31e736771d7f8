"""The four operations on floats, and the time that each takes.

These are the hottest functions of a running listing. Whole operands never leave `int`, their paths
are written out rather than shared, and each time is predicted from what is cheap to see.
There is no comparison here, because the firmware's agrees with Python's.
"""

from __future__ import annotations

from decimal import Decimal
from functools import lru_cache

from basic.core.clock import Clock
from basic.msx.numbers import costs
from basic.msx.numbers.bcd import EXACT, LIMIT, Number, in_range, simplest
from basic.msx.numbers.operations import product, quotient, total

_MINUS_LIMIT = -LIMIT


class Arithmetic:
    """Single and double precision alike: the firmware widens every operand to 14 digits."""

    __slots__ = ("clock",)

    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    def add(self, a: Number, b: Number) -> Number:
        if not (a and b):
            self.clock.now += costs.ADD_TO_ZERO if b else costs.ADD_ZERO
            return a or b
        if type(a) is int and type(b) is int:
            whole = a + b
            if _MINUS_LIMIT < whole < LIMIT:
                # The operands are swapped if b has more digits, which is likely from thrice the size.
                self.clock.now += costs.ADD_SWAPPED if b > 3 * a > 0 else costs.ADD
                return whole
        x = a if type(a) is Decimal else Decimal(a)
        y = b if type(b) is Decimal else Decimal(b)
        self.clock.now += costs.ADD_SWAPPED if y.adjusted() > x.adjusted() else costs.ADD
        return total(x, y) or 0

    def subtract(self, a: Number, b: Number) -> Number:
        if not b:
            self.clock.now += costs.ADD_ZERO
            return a
        if type(a) is int and type(b) is int:
            whole = a - b
            if _MINUS_LIMIT < whole < LIMIT:
                self.clock.now += (
                    (costs.SUBTRACT_SWAPPED if b > 3 * a > 0 else costs.SUBTRACT) if a else costs.ADD_TO_ZERO
                )
                return whole
        y = b.copy_negate() if type(b) is Decimal else Decimal(-b)
        if not a:
            self.clock.now += costs.ADD_TO_ZERO
            return in_range(y)
        x = a if type(a) is Decimal else Decimal(a)
        self.clock.now += costs.SUBTRACT_SWAPPED if y.adjusted() > x.adjusted() else costs.SUBTRACT
        return total(x, y) or 0

    def multiply(self, a: Number, b: Number) -> Number:
        if not (a and b):
            self.clock.now += costs.MULTIPLY_ZERO
            return 0
        if type(b) is int:
            self.clock.now += costs.MULTIPLY + costs.MULTIPLY_STEP * _whole_steps(b)
            if type(a) is int and _MINUS_LIMIT < (whole := a * b) < LIMIT:
                return whole
        else:
            self.clock.now += costs.MULTIPLY + costs.MULTIPLY_STEP * _recent_steps(str(b))
        return product(a, b) or 0

    def divide(self, a: Number, b: Number) -> Number:
        result: Number
        if not a and b:
            self.clock.now += costs.DIVIDE_ZERO
            return 0
        if type(a) is int and type(b) is int and b and not a % b:
            result = a // b  # complete before the flaw in long division can touch it
        else:
            result = simplest(quotient(Decimal(a), Decimal(b)))
        self.clock.now += division_time(b, result)
        return result


# A step of multiplication is one addition of the multiplicand, made for each set bit of the multiplier's
# BCD. Moving on to its next byte takes as long as this many.
STEPS_PER_BYTE = 3


def significant(x: Number) -> str:
    """The digits of a number, less the zeros at either end."""
    return EXACT.to_sci_string(x).partition("E")[0].replace(".", "").strip("-0")


def multiplier_steps(x: Number | str) -> int:
    """The work of multiplying by `x`. The other operand hardly matters."""
    digits = str(x).replace(".", "").strip("-0")
    if not digits.isdigit() and not (digits := significant(Decimal(x))):  # it has an exponent, or is zero
        return 0
    return STEPS_PER_BYTE * (len(digits) + 1 >> 1) + int(digits, 16).bit_count()


_whole_steps = lru_cache(maxsize=4096)(multiplier_steps)
_recent_steps = lru_cache(maxsize=256)(multiplier_steps)  # by text, since a `Decimal` is slow to hash


def division_time(divisor: Number, result: Number) -> int:
    """Each digit of the quotient is found by subtracting the divisor, byte by byte, until it will not go."""
    digits = significant(result).encode()
    subtractions = sum(digits) - len(digits) * (ord("0") - 2)  # with one too many, and its undoing
    size = (len(significant(divisor)) + 1) // 2
    return (
        costs.DIVIDE
        + costs.DIVIDE_DIGIT * len(digits)
        + costs.DIVIDE_SUBTRACTION * subtractions
        + costs.DIVIDE_BYTE * (subtractions * size)
    )
