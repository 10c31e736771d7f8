"""X-BASIC's floats to and from digits. Each step rounds, so even a short constant can be slightly out."""

from __future__ import annotations

import re

from basic.core.memory import signed
from basic.msx.xbasic import costs
from basic.msx.xbasic.numbers import Arithmetic, nearest

TENTH = nearest(0.09999847)  # rounded down
DIGITS = 4
FEWEST, MOST = 999.9375, 9999.5  # a number is scaled to lie between these

_NUMBER = re.compile(
    rb""" [ ]* (?P<minus> (?: - [ ]* )* )
      (?: & (?: H (?P<hexadecimal> [\dA-F]* ) | O (?P<octal> [0-7]* ) | B (?P<binary> [01]* ) | ) [ ]*
        | (?P<whole> [\d ]* ) (?: \. (?P<fraction> [\d ]* ) )? (?: [ED] [ ]* (?P<exponent> [-+]? [\d ]* ) )?
      )""",
    re.VERBOSE | re.IGNORECASE,
)
_RADIXES = {"hexadecimal": 16, "octal": 8, "binary": 2}


def constant(arithmetic: Arithmetic, stored: bytes) -> float:
    """A float in the program, from its exponent byte and its decimal digits. The last digit comes first."""
    number = 0.0
    for digit in reversed(stored[1:].hex()):
        number = arithmetic.multiply(arithmetic.add(number, int(digit, 16)), TENTH)
    exponent = (stored[0] & 0x7F) - 0x40
    for _ in range(abs(exponent)):
        number = arithmetic.multiply(number, 10.0 if exponent > 0 else TENTH)
    return -number if stored[0] & 0x80 else number


def read_number(arithmetic: Arithmetic, text: bytes | bytearray, at: int = 0) -> tuple[float, int]:
    """For VAL, READ and INPUT: the number that starts here, and where it ends. A plus sign ends it."""
    found = _NUMBER.match(text, at)
    assert found, "the pattern matches nothing at worst"
    arithmetic.clock.now += costs.READ_NUMBER + costs.READ_CHARACTER * len(found[0])
    if found["whole"] is None:
        given = (int(found[name], radix) for name, radix in _RADIXES.items() if found[name])
        number = arithmetic.to_float(signed(next(given, 0)))
    else:
        number = _decimal(arithmetic, *((found[name] or b"").replace(b" ", b"") for name in _DECIMAL_PARTS))
    return -number if found["minus"].count(b"-") % 2 else number, found.end()


_DECIMAL_PARTS = "whole", "fraction", "exponent"


def _decimal(arithmetic: Arithmetic, whole: bytes, fraction: bytes, exponent: bytes) -> float:
    number = 0.0
    for digit in whole + fraction:
        number = arithmetic.add(arithmetic.multiply(number, 10.0), digit - ord("0"))
    places = (int(exponent) if exponent.strip(b"+-") else 0) - len(fraction)
    if not (places := (places + 0x80 & 0xFF) - 0x80):
        return number
    scale = arithmetic.raise_to(10.0, abs(places))
    return arithmetic.multiply(number, scale) if places > 0 else arithmetic.divide(number, scale)


def format_integer(arithmetic: Arithmetic, number: int) -> bytes:
    text = b"% d" % number
    arithmetic.clock.now += costs.FORMAT_INTEGER + costs.FORMAT_DIGIT * (len(text) - 2)
    return text


def format_float(arithmetic: Arithmetic, number: float) -> bytes:
    """Four digits, with an exponent below .01 and from 10000."""
    if not number:
        return b" 0"
    size, point = abs(number), DIGITS  # `point` digits come before the decimal point
    while size < FEWEST:
        size, point = arithmetic.multiply(size, 10.0), point - 1
    while size >= MOST:
        size, point = arithmetic.divide(size, 10.0), point + 1
    arithmetic.clock.now += costs.FORMAT_FLOAT + costs.FORMAT_SCALING * abs(point - DIGITS)
    digits = b"%d" % arithmetic.to_integer(arithmetic.add(size, 0.5))
    exponent = b""
    if not -1 <= point <= DIGITS:
        point, exponent = 1, b"E%+03d" % (point - 1)
    elif point < 0:
        point, digits = 0, b"0" + digits
    fraction = (b"." + digits[point:]).rstrip(b"0").rstrip(b".")
    return (b"-" if number < 0 else b" ") + digits[:point] + fraction + exponent
