"""Numbers to and from text.

Both directions scale by ten a step at a time, in the machine's own arithmetic. The errors gathered
on the way show in the last digit, so they are gathered here too.
"""

from __future__ import annotations

import math
import re
from functools import lru_cache

from basic.cbm.numbers.arithmetic import UNTIMED, in_range
from basic.cbm.numbers.costs import NumberCosts
from basic.cbm.numbers.floats import Number, order, rounded
from basic.core.errors import BasicError, Fault

DIGITS = 9

_DIGIT_BITS = 4
_LONGEST = 256  # no line or string has room for a longer numeral
_QUOTIENT = 2**34  # division works out two bits beyond the mantissa
_BILLION = 10**DIGITS
_MOST = 999_999_999.25  # printing scales a number to lie between these two
_LEAST = 99_999_999.90625
_MINUS_SIGNS = (b"-", b"\xab")
_LEAST_POWER = -100  # stands in for any negative exponent of three digits

# Spaces may come anywhere and every part may be missing. AA and AB are the tokens for + and -.
_NUMERAL = re.compile(
    rb"""
    (?: \ * (?P<sign> [-+] ))?
    (?P<whole> (?: \ * \d )* )
    (?: \ * \. (?P<fraction> (?: \ * \d )* ))?
    (?: \ * E (?: \ * (?P<power_sign> [-+\xaa\xab] ))? (?P<power> (?: \ * \d )* ))?
    """,
    re.VERBOSE,
)


def read_number(text: bytes, at: int) -> tuple[Number, int]:
    """The number that starts at `at`, unrounded, and the position after it. No digits make zero."""
    numeral = _match(text, at, len(text))
    digits, power = _digits_and_power(numeral)
    if power is None:
        raise BasicError(Fault.OVERFLOW)
    value: Number = int(digits[:DIGITS] or b"0")
    for digit in digits[DIGITS:]:
        value = UNTIMED.add(_times_ten(value), digit - ord("0"))
    for _ in range(power):
        value = _times_ten(value)
    for _ in range(-power):
        value = UNTIMED.divide(value, 10)
    if type(value) is float and value.is_integer() and abs(value) < 2**32:
        value = int(value)
    return -value if numeral["sign"] == b"-" else value, numeral.end()


def end_of_number(text: bytes | bytearray, at: int) -> int:
    return _match(text, at, at + _LONGEST).end()


@lru_cache(maxsize=1024)
def number_and_cost(costs: NumberCosts, numeral: bytes) -> tuple[Number, int]:
    """A program meets the same numerals again and again."""
    return read_number(numeral, 0)[0], reading_cost(costs, numeral, 0, len(numeral))


def reading_cost(costs: NumberCosts, text: bytes, at: int, end: int) -> int:
    """Microseconds that `read_number` takes."""
    digits, power = _digits_and_power(_match(text, at, end))
    later, short, bits, whole_bytes = _steps(digits)
    cost = costs.READ + costs.READ_DIGIT * len(digits) + costs.READ_LATER_DIGIT * later
    cost += costs.READ_NORMALISE * short + costs.READ_ALIGN_BIT * bits + costs.READ_ALIGN_BYTE * whole_bytes
    if not power:
        return cost
    if power > 0:
        return cost + costs.READ_TIMES_TEN * power
    return cost + costs.READ_TENTH * -power + costs.DIVIDE_BIT * _ones_in_tenths(digits, -power)


def _steps(digits: bytes) -> tuple[int, int, int, int]:
    """The multiplications by ten that these digits take, and the shifts of each kind in adding them.

    Adding a zero takes none, which is why 3000 is read sooner than 3072.
    """
    number = later = short = bits = whole_bytes = 0
    for code in digits:
        digit, number = code - ord("0"), number * 10
        later += bool(number)
        if digit:
            short += _DIGIT_BITS - digit.bit_length()
            gap = max(number.bit_length() - digit.bit_length(), 0)
            bits, whole_bytes = bits + gap % 8, whole_bytes + gap // 8
        number += digit
    return later, short, bits, whole_bytes


def _ones_in_tenths(digits: bytes, steps: int) -> int:
    number = int(digits or b"0")
    fractions = (math.frexp(number / 10 ** (step + 1))[0] for step in range(steps))
    return sum(int(fraction * _QUOTIENT).bit_count() for fraction in fractions)


def format_number(x: Number) -> bytes:
    """STR$: a space or a minus sign, then at most nine significant digits."""
    if type(x) is int and -_BILLION < x < _BILLION:
        return b"% d" % x
    if not x:
        return b" 0"
    sign = b"-" if x < 0 else b" "
    digits, point = _nine_digits(abs(x))
    if 0 <= point <= DIGITS:
        return sign + _with_point(digits, point)
    if point == -1:
        return sign + _with_point(b"0" + digits, 0)
    return b"%b%bE%+03d" % (sign, _with_point(digits, 1), point - 1)


def formatting_cost(costs: NumberCosts, x: Number) -> int:
    """Microseconds that `format_number` takes."""
    if not x:
        return costs.FORMAT_ZERO
    cost = costs.FORMAT
    excess = math.floor(math.log10(abs(x))) + 1 - DIGITS
    if abs(x) < 1:
        cost += costs.FORMAT_FRACTION
        excess += DIGITS
    return cost + (costs.FORMAT_TENTH * excess if excess > 0 else costs.FORMAT_TIMES_TEN * -excess)


def _match(text: bytes | bytearray, at: int, end: int) -> re.Match[bytes]:
    numeral = _NUMERAL.match(text, at, end)
    assert numeral  # the pattern matches even nothing
    return numeral


def _digits_and_power(numeral: re.Match[bytes]) -> tuple[bytes, int | None]:
    """All the digits, and the power of ten that they are to be scaled by: None if that is too large."""
    _, whole, fraction, power_sign, power_digits = numeral.groups(b"")
    fraction = fraction.replace(b" ", b"")
    digits = whole.replace(b" ", b"") + fraction
    power = int(power_digits.replace(b" ", b"") or b"0")
    if power_sign in _MINUS_SIGNS:
        power = max(-power, _LEAST_POWER)
    elif power > 99:
        return digits, None
    return digits, (power - len(fraction) + 128) % 256 - 128  # it is counted in a signed byte


def _times_ten(x: Number) -> Number:
    return in_range(rounded(x) * 10.0)


def _nine_digits(x: Number) -> tuple[bytes, int]:
    """The digits of a positive number, and how many of them come before the point."""
    point = DIGITS
    if x < 1:
        x, point = UNTIMED.multiply(_BILLION, x), 0
    while (excess := _against(x, _MOST)) > 0:
        x, point = UNTIMED.divide(x, 10), point + 1
    if excess:
        while _against(x, _LEAST) <= 0:
            x, point = rounded(x) * 10.0, point - 1
        x += 0.5
    return b"%09d" % x, point


def _against(x: Number, limit: float) -> Number:
    """Has the sign of `x - limit` as the firmware sees it, which matters only when they are close."""
    gap = x - limit
    return gap if abs(gap) > 256 else -order(limit, x)


def _with_point(digits: bytes, point: int) -> bytes:
    return (digits[:point] + b"." + digits[point:]).rstrip(b"0").removesuffix(b".")
