"""PRINT USING.

A template is literal text with fields in it. A field is drawn with these characters:

    #      a digit, or a character of a string
    = >    the same, and centre or right-align a string
    . ,    the point and separators
    + -    where the sign goes; `-` shows only a minus
    $      a currency sign that floats up to the number, unless it comes first and so is literal text
    ^^^^   an exponent

Numbers are rounded as decimal text, starting from the nine digits that STR$ gives.
"""

from __future__ import annotations

import re
from itertools import chain, repeat
from typing import NamedTuple

from basic.cbm.numbers.floats import Number
from basic.cbm.numbers.text import format_number
from basic.core.errors import BasicError, Fault

DEFAULT_PUDEF = b" ,.$"  # filler, comma, point, currency sign

_EXPONENT = b"^^^^"
_FIELD = re.compile(rb"[-+]?[.=>]*#[-+.,=>#$]*(?:\^{4}[-+]?|\^{1,3})?")
_POSSIBLE_START = re.compile(rb"[-+.=>][.=>]*\Z")


class FieldError(BasicError):
    """A fault in a field. The firmware has printed the text before it by the time it notices."""

    def __init__(self, fault: Fault | int, printed: bytes) -> None:
        super().__init__(fault)
        self.printed = printed


class _Field(NamedTuple):
    picture: bytes
    before: int  # places for digits before the point
    after: int
    has_sign: bool


class _Figures(NamedTuple):
    """A number fitted to a field."""

    blanks: int  # unused places before it, of which the last may take a minus
    digits: bytes
    exponent: bytes = b""


def check(template: bytes) -> None:
    """Refuse a template with no field, as the firmware does before it reads any value."""
    if b"#" not in template:
        raise FieldError(Fault.SYNTAX, b"")


def fill(template: bytes, at: int, value: Number | bytes, pudef: bytes) -> tuple[bytes, int]:
    """The output from `at` to the end of the next field, and the position to go on from."""
    literal = b""
    found = _FIELD.search(template, at)
    if not found:
        check(template)
        literal, at = template[at:], 0
        found = _FIELD.search(template)
        assert found
    literal += template[at : found.start()]
    try:
        field = _parse(found[0])
        text = _string(field, value) if isinstance(value, bytes) else _number(field, value, pudef)
    except BasicError as error:
        raise FieldError(error.fault, literal) from None
    return literal + text, found.end()


def tail(template: bytes, at: int) -> bytes:
    """The literal text after the last value, up to the next field.

    A final full stop is lost: the template runs out while the firmware looks for a # to follow it.
    """
    found = _FIELD.search(template, at) or _POSSIBLE_START.search(template, at)
    return template[at : found.start() if found else None]


def _parse(picture: bytes) -> _Field:
    signs = _count(picture, b"+-")
    if signs > 1 or picture.count(b".") > 1 or picture.count(b"^") % len(_EXPONENT):
        raise BasicError(Fault.SYNTAX)
    before, _, after = picture.partition(b".")
    currency = b"$" in picture
    return _Field(picture, _count(before, b"#=>$") - currency, _count(after, b"#=>$"), signs == 1)


def _count(picture: bytes, characters: bytes) -> int:
    return len(picture) - len(picture.translate(None, characters))


def _string(field: _Field, text: bytes) -> bytes:
    width = len(field.picture)
    room = max(width - len(text), 0)
    centre, right = field.picture.rfind(b"="), field.picture.rfind(b">")  # the last one counts
    indent = (room + 1) // 2 if centre > right else room if right > centre else 0
    return (b" " * indent + text).ljust(width)[:width]


def _number(field: _Field, x: Number, pudef: bytes) -> bytes:
    mantissa, _, power = format_number(x)[1:].partition(b"E")
    whole, _, fraction = mantissa.partition(b".")
    fit = _scientific if _EXPONENT in field.picture else _fixed
    needs_minus = x < 0 and not field.has_sign
    figures = fit(field, int(whole + fraction), int(power or b"0") - len(fraction), needs_minus)
    if figures is None:
        return b"*" * len(field.picture)
    return _lay_out(field, figures, x < 0, pudef)


def _fixed(field: _Field, digits: int, power: int, needs_minus: bool) -> _Figures | None:
    """Fit `digits * 10**power` to a field without an exponent; None if it is too wide."""
    scaled = _scale(digits, power + field.after)
    text = (b"%d" % scaled if scaled else b"").zfill(field.after)
    blanks = field.before + field.after - len(text)
    if len(text) == field.after and blanks > needs_minus:  # there is room for a zero before the point
        text, blanks = b"0" + text, blanks - 1
    return _Figures(blanks, text) if text and blanks >= needs_minus else None


def _scientific(field: _Field, digits: int, power: int, needs_minus: bool) -> _Figures | None:
    """Fit `digits * 10**power` to a field with an exponent, using every place."""
    before = field.before - needs_minus
    places = before + field.after
    if before < 0 or not places:
        return None
    if not digits:
        return _Figures(0, b"", b"E+00")
    shift = places - len(str(digits))
    text = b"%d" % _scale(digits, shift)
    exponent = power - shift + field.after + len(text) - places  # rounding may have added a digit
    if exponent < -99:
        raise BasicError(Fault.OVERFLOW)
    return _Figures(needs_minus, text, b"E%+03d" % exponent)


def _scale(digits: int, power: int) -> int:
    """`digits * 10**power`, with halves rounded up."""
    unit: int = 10 ** abs(power)
    return digits * unit if power >= 0 else (digits + unit // 2) // unit


def _lay_out(field: _Field, figures: _Figures, negative: bool, pudef: bytes) -> bytes:
    filler, comma, point, currency = pudef
    minus = ord("-") if negative else filler
    marks = {ord("."): point, ord("-"): minus, ord("+"): minus if negative else ord("+")}
    picture, _, last_sign = field.picture.partition(_EXPONENT)
    supply = chain([currency] if b"$" in picture else [], figures.digits, repeat(ord("0")))
    blanks, begun, last_blank = figures.blanks, False, -1
    out = bytearray()
    for at, mark in enumerate(picture):
        if mark in marks:
            out.append(marks[mark])
        elif mark == ord(","):
            out.append(comma if begun else filler)
            if last_blank == at - 1:  # an unused comma lets the minus move up to the digits
                last_blank = at
        elif blanks:
            out.append(filler)
            blanks, last_blank = blanks - 1, at
        else:
            out.append(next(supply))
            begun = True
    if negative and not field.has_sign:
        out[last_blank] = minus
    return bytes(out) + figures.exponent + bytes(marks[mark] for mark in last_sign)
