"""X-BASIC's numbers: 16-bit integers that wrap, and floats with a 16-bit mantissa.

A Python float holds such a number exactly, so only the operations that round are written out. Nothing is an
error: a result that is too large becomes the largest number, and one that is too small becomes zero.
"""

from __future__ import annotations

from math import copysign, frexp, ldexp

from basic.core.clock import Clock
from basic.core.memory import signed
from basic.msx.xbasic import costs

BITS = 16
SCALE = 1 << BITS
HALF = SCALE // 2
EXPONENT_BIAS = 128
LARGEST = ldexp(SCALE - 1, 127 - BITS)
SMALLEST = ldexp(1, -128)
FLOAT_SIZE = 3


def nearest(number: float) -> float:
    mantissa, exponent = frexp(number)
    return ldexp(round(mantissa * SCALE), exponent - BITS)


def pack(number: float) -> bytes:
    """The exponent, and then the mantissa with the sign in place of its top bit."""
    if not number:
        return bytes(FLOAT_SIZE)
    mantissa, exponent = frexp(number)
    bits = int(mantissa * SCALE) - HALF if number > 0 else int(-mantissa * SCALE)
    return bytes((exponent + EXPONENT_BIAS, bits & 0xFF, bits >> 8))


def unpack(exponent: int, low: int, high: int) -> float:
    if not exponent:
        return 0.0
    size = ldexp(high << 8 | low | HALF, exponent - EXPONENT_BIAS - BITS)
    return -size if high & 0x80 else size


def quotient(dividend: int, divisor: int) -> int:
    """Towards zero. Dividing by zero gives zero."""
    size = abs(dividend) // abs(divisor) if divisor else 0
    return signed(size if (dividend < 0) == (divisor < 0) else -size)


def remainder(dividend: int, divisor: int) -> int:
    return signed(dividend - divisor * quotient(dividend, divisor))


def limited(number: float) -> float:
    size = abs(number)
    return number if SMALLEST <= size <= LARGEST else 0.0 if size < SMALLEST else copysign(LARGEST, number)


class Arithmetic:
    """Each operation charges its own cost, which depends on the operands."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    def to_float(self, number: int) -> float:
        shifts = BITS - number.bit_length()
        self.clock.now += costs.TO_FLOAT + costs.TO_FLOAT_SHIFT * shifts if number else costs.ZERO_OPERAND
        return float(number)

    def to_integer(self, number: float) -> int:
        """Towards zero. Only its low 16 bits count."""
        whole = int(number)
        shifts = whole.bit_length()
        self.clock.now += costs.TO_INTEGER + costs.TO_INTEGER_SHIFT * shifts if whole else costs.ZERO_OPERAND
        return (whole + HALF & SCALE - 1) - HALF

    def add(self, a: float, b: float) -> float:
        """The smaller is rounded to the larger's last bit. A sum that carries loses its own last bit."""
        if not (a and b):
            self.clock.now += costs.ZERO_OPERAND
            return a + b
        (large, exponent), (small, lower) = frexp(a), frexp(b)
        if exponent < lower:
            large, exponent, small, lower = small, lower, large, exponent
        shifts = exponent - lower
        if shifts > BITS:
            self.clock.now += costs.ZERO_OPERAND
            return ldexp(large, exponent)
        self.clock.now += costs.ADD_FLOATS + costs.ADD_SHIFT * shifts
        aligned = int(ldexp(abs(small), BITS - shifts) + 0.5)
        if (large < 0) == (small < 0):
            total = int(abs(large) * SCALE) + aligned
            total = total & ~1 if total >= SCALE else total
        else:
            total = int(abs(large) * SCALE) - aligned
            self.clock.now += costs.OPPOSITE_SIGNS + costs.NORMALISE * ((BITS - total.bit_length()) % 8)
        return limited(ldexp(-total if large < 0 else total, exponent - BITS))

    def subtract(self, a: float, b: float) -> float:
        return self.add(a, -b)

    def multiply(self, a: float, b: float) -> float:
        """The product is rounded before it is normalised, so it may have only 15 bits."""
        if not (a and b):
            self.clock.now += costs.ZERO_OPERAND
            return 0.0
        (left, first), (right, second) = frexp(a), frexp(b)
        self.clock.now += costs.MULTIPLY_FLOATS + costs.MULTIPLY_BIT * int(left * SCALE).bit_count()
        product = left * right * SCALE
        return limited(ldexp(int(product + copysign(0.5, product)), first + second - BITS))

    def divide(self, a: float, b: float) -> float:
        if not (a and b):
            self.clock.now += costs.ZERO_OPERAND
            return 0.0 if b else -LARGEST if a < 0 else LARGEST
        (left, first), (right, second) = frexp(a), frexp(b)
        divisor = int(abs(right) * SCALE)
        size, rest = divmod(int(abs(left) * SCALE) * HALF, divisor)
        self.clock.now += costs.DIVIDE_FLOATS - costs.QUOTIENT_BIT * size.bit_count()
        size += rest >= divisor // 2
        return limited(copysign(ldexp(size, first - second + 1 - BITS), left * right))

    def raise_to(self, base: float, exponent: int) -> float:
        """By repeated squaring."""
        result, bits = 1.0, abs(exponent)
        while bits:
            self.clock.now += costs.POWER_BIT
            if bits & 1:
                result = self.multiply(result, base)
            if bits := bits >> 1:
                base = self.multiply(base, base)
        return self.divide(1.0, result) if exponent < 0 else result
