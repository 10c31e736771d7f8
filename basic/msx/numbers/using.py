"""PRINT USING.

The firmware prints the text before a field, and only then evaluates the value for it. To show the
same on the screen when that fails, print `seek` before evaluating each value and `fill` after.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from basic.core.errors import BasicError, Fault
from basic.msx.numbers.bcd import DIGITS, EXACT, LIMIT, Number
from basic.msx.numbers.text import format_number

MOST_POSITIONS = 24

_FIELD = re.compile(
    rb"""
      (?P<string> ! | & | \\ [ ]* \\ )
    | (?P<plus> \+ )?
      (?: (?P<left> (?: \*\*\$? | \$\$ | \# ) [\#,]* ) | (?= \.\# ) )
      (?P<right> \. \#* )?
      (?P<exponent> \^{4} )?
      (?(plus) | (?P<trailing> [-+] )? )
    """,
    re.VERBOSE,
)


def seek(template: bytes, at: int) -> tuple[bytes, int]:
    """The text from `at` to the next field, wrapping round, and where that field starts."""
    if field := _FIELD.search(template, at):
        return template[at : field.start()], field.start()
    if field := _FIELD.search(template):
        return template[at:] + template[: field.start()], field.start()
    return template[at:], len(template)


def fill(template: bytes, at: int, value: Number | bytes) -> tuple[bytes, int]:
    """The output from `at` through the next field, and the position after it."""
    text, at = seek(template, at)
    field = _FIELD.match(template, at)
    if not field:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    if not field["string"]:
        return text + _number_field(field[0]).show(value), field.end()
    if not isinstance(value, bytes):
        raise BasicError(Fault.TYPE_MISMATCH)
    width = len(value if field[0] == b"&" else field[0])
    return text + value[:width].ljust(width), field.end()


def tail(template: bytes, at: int) -> bytes:
    """The text after the last value: up to the next field, or the end."""
    field = _FIELD.search(template, at)
    return template[at : field.start() if field else None]


@dataclass(frozen=True, slots=True)
class NumberField:
    width: int  # positions before the point, with those for a leading sign, a dollar and commas
    point: str
    decimals: int
    padding: str
    dollar: str
    commas: bool
    scientific: bool
    positive_sign: str
    sign_trails: bool

    def show(self, value: Number | bytes) -> bytes:
        if self.width + len(self.point) + self.decimals > MOST_POSITIONS:
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        if isinstance(value, bytes):
            raise BasicError(Fault.TYPE_MISMATCH)
        size = Decimal(value).copy_abs()
        if size >= LIMIT and not self.scientific:
            return b"%" + format_number(size)
        whole, rest = self._scientific(size) if self.scientific else self._fixed(size)
        sign = "-" if value < 0 else self.positive_sign
        if self.sign_trails:
            return self._fit(self.dollar, whole, rest + (sign or " ")).encode()
        return self._fit(sign + self.dollar, whole, rest).encode()

    def _fixed(self, size: Decimal) -> tuple[str, str]:
        """What stands before the point, and what from there on."""
        whole, fraction = self._split(_scaled(size, self.decimals))
        return f"{whole:,}" if self.commas else str(whole), fraction

    def _scientific(self, size: Decimal) -> tuple[str, str]:
        """Digits fill every position, except one that is kept for a leading sign even if there is none."""
        before = self.width if self.sign_trails else self.width - 1
        exponent = size.adjusted() + 1 - before if size else 0
        digits = _scaled(size, self.decimals - exponent)
        if before + self.decimals < DIGITS and digits == 10 ** (before + self.decimals):
            digits //= 10
            exponent += 1
        whole, fraction = self._split(digits)
        return str(whole), f"{fraction}E{exponent:+03}"

    def _split(self, digits: int) -> tuple[int, str]:
        whole, fraction = divmod(digits, 10**self.decimals)
        return whole, f".{fraction:0{self.decimals}}" if self.decimals else self.point

    def _fit(self, prefix: str, whole: str, rest: str) -> str:
        """Pad to the width. A lone zero gives way if room is short; after that a % marks the excess."""
        if len(prefix + whole) > self.width and whole == "0" and self.decimals:
            whole = ""
        if len(prefix + whole) > self.width:
            return f"%{prefix}{whole}{rest}"
        return (prefix + whole).rjust(self.width, self.padding) + rest


def _scaled(size: Decimal, places: int) -> int:
    return int(size.scaleb(places, EXACT).to_integral_value(ROUND_HALF_UP, EXACT))


@lru_cache(maxsize=64)
def _number_field(text: bytes) -> NumberField:
    field = _FIELD.match(text)
    assert field
    parts = {name: part.decode() for name, part in field.groupdict(b"").items()}
    left, right = parts["left"], parts["right"]
    return NumberField(
        width=len(parts["plus"] + left),
        point=right[:1],
        decimals=len(right[1:]),
        padding="*" if "*" in left else " ",
        dollar="$" if "$" in left else "",
        commas="," in left,
        scientific=bool(parts["exponent"]),
        positive_sign="+" if b"+" in text else "",
        sign_trails=bool(parts["trailing"]),
    )
