"""Numbers to text and back."""

from __future__ import annotations

import re

from basic.core.errors import BasicError, Fault
from basic.msx.numbers.bcd import (
    BIAS,
    DIGITS,
    DOUBLE,
    INTEGER,
    SIGN_BIT,
    SINGLE,
    SINGLE_DIGITS,
    Number,
    compose,
    decompose,
    to_integer,
)

SMALLEST_PLAIN_POWER = -2  # .01 prints as it is, and .001 as 1E-03


def format_number(x: Number) -> bytes:
    """STR$: a space or a minus sign, then the number. All three types print alike."""
    if isinstance(x, int):
        return b"% d" % x
    if not x:
        return b" 0"
    digits, power = decompose(x)
    if not SMALLEST_PLAIN_POWER <= power < DIGITS:
        text = f"{_with_point(digits, 1)}E{power:+03}"
    else:
        text = _with_point("0" * (-1 - power) + digits, max(power + 1, 0))
    return (b"-" if x < 0 else b" ") + text.encode()


def _with_point(digits: str, at: int) -> str:
    return f"{digits[:at]}.{digits[at:]}".rstrip("0").rstrip(".")


# Blanks may stand anywhere in a decimal number, and every part of it may be missing.
_BLANKS = b" \t\n"
_DECIMAL = re.compile(
    rb"""
    (?: _ (?P<sign> [-+] ) )?
    (?P<whole> (?: _ \d )* )
    (?: _ \. (?P<fraction> (?: _ \d )* ) )?
    (?: _ (?P<suffix> [%!\#] )
      | _ (?P<letter> D | E (?! _ [LQ] ) )              # ELSE and EQV may follow a number
        (?: _ (?P<direction> [-+\xf1\xf2] ) )?          # a sign, or its token
        (?P<exponent> (?: _ \d )* )
    )?
    """.replace(b"_", rb"[ \t\n]*"),
    re.VERBOSE | re.IGNORECASE,
)
_SMALL_INTEGER = re.compile(rb" *-?\d{1,4}(?![^,:\0])")  # most of DATA, and much quicker to read
_RADIX = re.compile(rb"[ \t\n]*&[ \t\n]*(B[01]*|O[0-7]*|H[0-9A-F]*)?", re.IGNORECASE)
_BASES = {b"B": 2, b"O": 8, b"H": 16}
_MINUS = (b"-", b"\xf2")


def read_number(text: bytes, at: int) -> tuple[Number, int, int]:
    """Read as much as looks like a number: its value, its size, and where it ends."""
    if found := _SMALL_INTEGER.match(text, at):
        return int(found[0]), INTEGER, found.end()
    if found := _RADIX.match(text, at):
        return _radix_value(found[1]), INTEGER, found.end()
    found = _DECIMAL.match(text, at)
    assert found
    value, size = _decimal_value(found)
    return value, size, found.end()


def _radix_value(text: bytes | None) -> int:
    if text is None:
        raise BasicError(Fault.SYNTAX)
    value = int(text[1:] or b"0", _BASES[text[:1].upper()])
    if value > 0xFFFF:
        raise BasicError(Fault.OVERFLOW)
    return value - 0x10000 if value > 0x7FFF else value


def _decimal_value(found: re.Match[bytes]) -> tuple[Number, int]:
    fraction = _digits(found["fraction"])
    digits = (_digits(found["whole"]) + fraction).lstrip("0")
    power = len(digits) - len(fraction) - 1 + _exponent(found)
    mark = (found["suffix"] or found["letter"] or b"").upper()
    if mark == b"!":
        # The exponent is worked out after this rounding and misses its carry: 9999999! is a million.
        digits = _rounded(digits, SINGLE_DIGITS)[0]
    value = _float(digits, power, negative=found["sign"] == b"-")
    if mark == b"%":
        return to_integer(value), INTEGER
    if mark in (b"#", b"D") or len(digits) > SINGLE_DIGITS:
        return value, DOUBLE
    plain = not mark and found["fraction"] is None
    return value, INTEGER if value == -0x8000 or (plain and -0x8000 < value <= 0x7FFF) else SINGLE


def _digits(text: bytes | None) -> str:
    return text.translate(None, _BLANKS).decode() if text else ""


def _exponent(found: re.Match[bytes]) -> int:
    """The exponent as the firmware gathers it, giving up before it outgrows a signed byte."""
    exponent = int(_digits(found["exponent"]).lstrip("0")[:4] or "0")
    if exponent >= 120:
        return 128
    return -exponent if found["direction"] in _MINUS else exponent


def _rounded(digits: str, count: int) -> tuple[str, bool]:
    """At most `count` digits, and whether rounding them carried into a new place."""
    if digits[count : count + 1] < "5":
        return digits[:count], False
    raised = str(int(digits[:count]) + 1)
    return raised[:count], len(raised) > count


def _float(digits: str, power: int, negative: bool) -> Number:
    """The exponent is summed in one byte, so too small a number is an overflow, like too large a one."""
    exponent = (power + BIAS) & 0xFF
    if not digits or not exponent:
        return 0
    digits, carry = _rounded(digits, DIGITS)
    if exponent + carry >= SIGN_BIT:
        raise BasicError(Fault.OVERFLOW)
    return compose(digits, exponent + carry - BIAS, negative)
