"""The five-byte float, and its conversions to bytes and to whole numbers.

A stored number has a sign, an exponent byte and a 32-bit mantissa. The firmware's accumulator keeps
a further eight bits, the rounding byte, until the number is stored or pushed on the stack. A Python
float holds either kind exactly; whole values below 2**32 may be ints, which are quicker.

Left out: the real zero is any number with a zero exponent byte, and keeps whatever mantissa it had.
"""

from __future__ import annotations

import math

from basic.core.errors import BasicError, Fault

Number = int | float

BIAS = 128  # what the exponent byte adds to the exponent that `math.frexp` gives
MAX_EXPONENT = 127
TOO_LARGE = 2.0**MAX_EXPONENT
SMALLEST = 2.0**-BIAS
MANTISSA = 2.0**32  # scales a fraction from `math.frexp` to the stored mantissa...
ACCUMULATOR = 2.0**40  # ...and to the mantissa followed by its rounding byte
SIGN_BIT = 1 << 31

ALL_WHOLE = 2.0**31  # from here up a mantissa has no bits to the right of the point
_SPLITTER = 2.0**21 + 1  # Veltkamp's constant for keeping 32 of a double's 53 bits
_NUDGE = 1 + 2.0**-45  # too small to carry a 40-bit value past a tie, enough to break one


def rounded(x: Number) -> Number:
    """The value as stored in a variable: 32 bits, with halves rounded away from zero."""
    if type(x) is int:
        return x
    x *= _NUDGE
    spread = x * _SPLITTER
    x = spread - (spread - x)
    if x.is_integer():
        if abs(x) < MANTISSA:
            return math.trunc(x)
        if abs(x) >= TOO_LARGE:
            raise BasicError(Fault.OVERFLOW)
    return x


def truncated(number: Number) -> Number:
    """Without its rounding byte."""
    if type(number) is int:
        return number
    fraction, exponent = math.frexp(number)
    return math.ldexp(math.trunc(fraction * MANTISSA), exponent - 32)


def pack(x: Number) -> bytes:
    """The five bytes of a variable. The sign takes the place of the mantissa's leading one."""
    if not x:
        return bytes(5)
    fraction, exponent = math.frexp(rounded(x))
    mantissa = int(abs(fraction) * MANTISSA)
    return ((exponent + BIAS) << 32 | (mantissa if x < 0 else mantissa - SIGN_BIT)).to_bytes(5)


def unpack(data: bytes | bytearray | memoryview) -> Number:
    """The value of five bytes."""
    if not data[0]:
        return 0
    mantissa = int.from_bytes(data[1:5])
    size = math.ldexp(mantissa | SIGN_BIT, data[0] - BIAS - 32)
    return rounded(-size if mantissa & SIGN_BIT else size)


def order(stored: Number, x: Number) -> int:
    """-1, 0 or 1 as a stored number is below, equal to or above one in the accumulator.

    The firmware rounds the accumulator as it compares the last mantissa byte, and loses any carry.
    So a value that ends in FF and rounds up equals the one with 00 there, and not its own rounding.
    """
    fraction, exponent = math.frexp(x)
    stored_fraction, stored_exponent = math.frexp(stored)
    if exponent == stored_exponent and fraction * stored_fraction > 0:
        left, right = int(abs(stored_fraction) * ACCUMULATOR), int(abs(fraction) * ACCUMULATOR)
        if left >> 16 == right >> 16 and left & 0xFF00 == (right + 0x80) & 0xFF00:
            return 0
    return (stored > x) - (stored < x)


def floor(x: Number) -> Number:
    """INT. It sees the rounding byte, which is why INT(4.35*100) is 434."""
    return math.floor(x) if abs(x) < ALL_WHOLE else x


def before_integer(x: Number) -> Number:
    """What `A%=x` converts.

    It rounds first, but that uses up only the top bit of the rounding byte. The others move up and
    still count, which is enough to tip a negative whole number down to the next.
    """
    if type(x) is int or x >= 0:
        return rounded(x)
    fraction, exponent = math.frexp(-x)
    left_over = int(fraction * ACCUMULATOR) << 1 & 0xFF
    return rounded(x) - math.ldexp(left_over, exponent - 40)


def to_address(x: Number) -> int:
    """An unsigned 16-bit argument, such as POKE's first."""
    if 0 <= x < 65536:
        return math.floor(x)
    raise BasicError(Fault.ILLEGAL_QUANTITY)


def constant(digits: str) -> Number:
    """A number of the firmware's, from its five bytes in hexadecimal."""
    return unpack(bytes.fromhex(digits))


PI = constant("82490FDAA1")
