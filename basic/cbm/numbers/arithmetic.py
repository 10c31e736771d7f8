"""The four operations and comparison, with the firmware's results and its running times.

The left operand of an operator waits on the stack, which rounds it to 32 bits. The right one is in
the accumulator and keeps its rounding byte. Results are cut off at 40 bits, never rounded.

These are the busiest functions of a Commodore, so each does its usual work without calling another.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import frexp, ldexp, trunc
from typing import NamedTuple

from basic.cbm.numbers.costs import FREE, NumberCosts
from basic.cbm.numbers.floats import (
    ACCUMULATOR,
    BIAS,
    MANTISSA,
    MAX_EXPONENT,
    SMALLEST,
    TOO_LARGE,
    Number,
    order,
    rounded,
)
from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault

# Plain int arithmetic is exact while operands and result are below 2**32 in size and a multiplier
# (the right operand) is below this. A longer one may meet the bug in `_faulty_product`.
EXACT_MULTIPLIER = 1 << 24

_SMALL = (1 << 30) - 1  # CPython is quickest with ints up to here
_SAFE_EXPONENT = 90  # a result worked out at an exponent nearer zero than this is in range
_ROUNDING_BYTE = 256.0
_QUOTIENT_BITS = 33  # after the point: division fills only two bits of the rounding byte
_CLOSE = 2.0**-22  # numbers further apart than this differ before their last mantissa byte

# A shift moves whole bytes and then single bits, at much the same cost for each.
# The second half of each table is for negative indexes.
_SHIFT_STEPS = tuple(places // 8 + places % 8 for places in (*range(256), *range(255, 0, -1)))
_UNITS = tuple(ldexp(1.0, exponent - 40) for exponent in (*range(256), *range(-256, 0)))  # of the 40th bit


class Term(NamedTuple):
    """A polynomial's coefficient, with what `Arithmetic.polynomial` needs to know of it."""

    value: float
    exponent: int
    unit: float  # the last bit of its rounding byte
    top: float  # the next power of two

    @classmethod
    def of(cls, value: Number) -> Term:
        exponent = frexp(value)[1]
        return cls(float(value), exponent, ldexp(1.0, exponent - 40), ldexp(1.0, exponent))


class Arithmetic:
    """The BASIC operators `a OP b`, each charging its cost to a clock."""

    __slots__ = ("_adding", "_multiplying", "_subtracting", "clock", "costs")

    def __init__(self, clock: Clock, costs: NumberCosts) -> None:
        self.clock = clock
        self.costs = costs
        # By the difference between the operands' exponents
        self._adding = tuple(costs.ADD + costs.ADD_ALIGN * steps for steps in _SHIFT_STEPS)
        self._subtracting = tuple(costs.SUBTRACT + costs.ADD_ALIGN * steps for steps in _SHIFT_STEPS)
        # By how many of the multiplier's five bytes are zero
        self._multiplying = tuple(costs.MULTIPLY + costs.MULTIPLY_BYTE * (5 - zeros) for zeros in range(6))

    def add(self, a: Number, b: Number) -> Number:
        if not (a and b):
            self.clock.now += self.costs.ADD_ZERO
            return b or rounded(a)
        if type(a) is int and type(b) is int and -_SMALL < (whole := a + b) < _SMALL:
            self.clock.now += self._adding[a.bit_length() - b.bit_length()]
            return whole
        fraction, exponent = frexp(a)
        if not (fraction * MANTISSA).is_integer():
            a = rounded(a)
            exponent = frexp(a)[1]
        places = exponent - frexp(b)[1]
        if places < 0:
            a, b, exponent, places = b, a, exponent - places, -places
        cost = self._adding[places]

        # Count in the last bit of the larger operand's rounding byte; the smaller loses what is below.
        unit = _UNITS[exponent]
        total = a / unit + trunc(b / unit)
        size = total if total > 0.0 else -total
        if size >= ACCUMULATOR:
            if not places:  # comparing equal exponents leaves the carry set, and it is added in
                total += 1.0 if total > 0.0 else -1.0
            total = trunc(total * 0.5) * 2.0
        elif size + size < ACCUMULATOR:
            if size < _ROUNDING_BYTE:  # normalising gives up when the mantissa proper is all zeros
                self.clock.now += cost + self.costs.ADD_NORMALISE * 4
                return 0
            cost += self.costs.ADD_NORMALISE * _SHIFT_STEPS[40 - frexp(size)[1]]
        self.clock.now += cost
        return total * unit if -_SAFE_EXPONENT < exponent < _SAFE_EXPONENT else in_range(total * unit)

    def subtract(self, a: Number, b: Number) -> Number:
        if not (a and b):
            self.clock.now += self.costs.ADD_ZERO
            return -b or rounded(a)
        if type(a) is int and type(b) is int and -_SMALL < (whole := a - b) < _SMALL:
            self.clock.now += self._subtracting[a.bit_length() - b.bit_length()]
            return whole
        return self.add(a, -b)

    def step(self, variable: Number, step: Number) -> Number:
        """NEXT's addition, as stored in the loop variable."""
        if type(variable) is int and type(step) is int and -_SMALL < (whole := variable + step) < _SMALL:
            self.clock.now += self._adding[variable.bit_length() - step.bit_length()]
            return whole
        return rounded(self.add(variable, step))

    def multiply(self, a: Number, b: Number) -> Number:
        if not (a and b):
            self.clock.now += self.costs.ZERO_OPERAND
            return 0
        if type(a) is int and type(b) is int and -_SMALL < (whole := a * b) < _SMALL:
            if -256 <= b <= 256:
                self.clock.now += self.costs.MULTIPLY_WHOLE
                return whole
            if -EXACT_MULTIPLIER < b < EXACT_MULTIPLIER:
                self.clock.now += self.costs.MULTIPLY_WHOLE + self.costs.MULTIPLY_BYTE
                return whole
        left, left_exponent = frexp(a)
        left *= MANTISSA
        if not left.is_integer():
            left, left_exponent = frexp(rounded(a))
            left *= MANTISSA
        right, exponent = frexp(b)
        exponent += left_exponent
        if right < 0.0:
            left, right = -left, -right
        multiplier = trunc(right * ACCUMULATOR)
        size = trunc(product := left * right * _ROUNDING_BYTE)
        if multiplier & 0xFF0000 and size != product:
            # The host's own rounding has not reached a bit that is kept, and no two bytes running are zero.
            zeros = 0 if multiplier & 0xFF else 1
        else:
            zeros = multiplier.to_bytes(5).count(0)
            if zeros > 1 and multiplier & 0xFFFF:
                size = _faulty_product(trunc(abs(left)), multiplier)
            else:
                size = trunc(abs(left)) * multiplier >> 32
            size = size if left > 0.0 else -size
        self.clock.now += self._multiplying[zeros] + self.costs.MULTIPLY_BIT * multiplier.bit_count()
        if -_SAFE_EXPONENT < exponent < _SAFE_EXPONENT:
            return size * _UNITS[exponent]
        if exponent > MAX_EXPONENT:  # checked before normalising, which might have saved it
            raise BasicError(Fault.OVERFLOW)
        return in_range(ldexp(size, exponent - 40))

    def divide(self, a: Number, b: Number) -> Number:
        if not b:
            raise BasicError(Fault.DIVISION_BY_ZERO)
        if not a:
            self.clock.now += self.costs.ZERO_OPERAND
            return 0
        if type(a) is int and type(b) is int and not a % b:
            whole = a // b
            self.clock.now += self.costs.DIVIDE + self.costs.DIVIDE_BIT * whole.bit_count()
            return whole
        left, exponent = frexp(a)
        right, right_exponent = frexp(b)
        left *= MANTISSA
        right *= MANTISSA
        if not (left.is_integer() and right.is_integer()):
            return self.divide(rounded(a), rounded(b))  # here the right operand is rounded too
        exponent -= right_exponent
        size = (trunc(abs(left)) << _QUOTIENT_BITS) // trunc(abs(right))
        self.clock.now += self.costs.DIVIDE + self.costs.DIVIDE_BIT * size.bit_count()
        quotient = ldexp(size if left * right > 0.0 else -size, exponent - _QUOTIENT_BITS)
        if -_SAFE_EXPONENT < exponent < _SAFE_EXPONENT:
            return quotient
        if exponent >= MAX_EXPONENT:
            raise BasicError(Fault.OVERFLOW)
        # The very least exponent is taken for zero just long enough to lose the sign.
        return in_range(abs(quotient) if exponent == -BIAS else quotient)

    def polynomial(self, total: Number, x: Number, terms: Sequence[Term]) -> Number:
        """For each term in turn, `add(term, multiply(x, total))`, where `x` has no rounding byte.

        Nearly always the product is smaller than the term and the sum does not carry. Then the two
        truncations are one shift.
        """
        fraction, x_exponent = frexp(x)
        multiplicand = trunc(fraction * MANTISSA)
        cost, multiplying, each_bit = 0, self._multiplying, self.costs.MULTIPLY_BIT
        for term, term_exponent, unit, top in terms:
            fraction, exponent = frexp(total)
            multiplier = trunc(abs(fraction) * ACCUMULATOR)
            places = term_exponent - x_exponent - exponent
            if 0 <= places < 40 and x > 0.0 and multiplier & 0xFF0000:
                part = (multiplicand * multiplier >> 32 + places) * unit
                following = term + part if fraction > 0.0 else term - part
                if unit * _ROUNDING_BYTE < abs(following) < top:
                    total = following
                    cost += multiplying[not multiplier & 0xFF] + each_bit * multiplier.bit_count()
                    cost += self._adding[places]
                    continue
            total = self.add(term, self.multiply(x, total))
        self.clock.now += cost
        return total

    def compare(self, a: Number, b: Number) -> int:
        """-1, 0 or 1 as `a` is below, equal to or above `b`."""
        self.clock.now += self.costs.COMPARE
        if type(a) is int and type(b) is int:
            return 0 if a == b else 1 if a > b else -1
        gap = a - b
        if abs(gap) > abs(a) * _CLOSE:
            return 1 if gap > 0 else -1
        a = rounded(a)
        return 0 if a == b else order(a, b)


UNTIMED = Arithmetic(Clock(), FREE)  # for callers that charge a cost of their own


def in_range(x: float) -> Number:
    """Too large is an error; too small is silently zero."""
    if abs(x) >= TOO_LARGE:
        raise BasicError(Fault.OVERFLOW)
    return x if abs(x) >= SMALLEST else 0


def _faulty_product(multiplicand: int, multiplier: int) -> int:
    """The top 40 bits of a product, by a multiplier that has zero bytes above others.

    The firmware skips a zero byte by shifting the sum so far eight places, but nine if it has just
    skipped another. So 1*16777217 is 16777216.5.
    """
    total = 0
    skipped = False
    for byte in multiplier.to_bytes(5, "little")[:4]:
        total = (total + multiplicand * byte) >> (9 if skipped and not byte else 8)
        skipped = not byte
    return total + multiplicand * (multiplier >> 32)
