"""Typed text to stored bytes and back, byte for byte as the real machine does it."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import Enum, auto

from basic.core.errors import BasicError, Fault
from basic.core.memory import word, word_bytes
from basic.msx import tokens
from basic.msx.numbers import bcd
from basic.msx.numbers.text import format_number, read_number
from basic.msx.tokens import KEYWORDS, TOKENS

# Where one keyword begins another, the table has the longer first.
_KEYWORD = b"|".join(re.escape(keyword.encode()) for keyword in sorted(TOKENS, key=len, reverse=True))
_TYPED = re.compile(
    rb'(?P<verbatim>"[^"]*"?| +)|(?P<dropped>\x01.?|[\x80-\xff])|(?P<keyword>GO TO|\?|' + _KEYWORD + rb")"
    rb"|(?P<radix>& *[HO])|(?P<digit>[\d.])|(?P<letter>[A-Z])|(?P<other>.)",
    re.IGNORECASE | re.DOTALL,
)
_ALIASES = {"?": "PRINT", "GO TO": "GOTO"}
_DATA = re.compile(rb'(?:"[^"]*"?|[^:])*', re.DOTALL)
_PROCEDURE = re.compile(rb"[^:(]*")
_LINE_NUMBER = re.compile(rb"(?:[ \t]*\d)+")
_ELSE = b":" + TOKENS["ELSE"]
_APOSTROPHE = b":" + TOKENS["REM"] + TOKENS["'"]


class _Digits(Enum):
    """What a digit would mean here."""

    NUMBER = auto()
    LINE_NUMBER = auto()
    NAME = auto()


def read_line_number(text: bytes, at: int) -> tuple[int | None, int]:
    """The number and its end. A digit that would make it too large is left over."""
    found = _LINE_NUMBER.match(text, at)
    if not found:
        return None, at
    number = 0
    for index in range(at, found.end()):
        if digit := text[index : index + 1].strip():
            if number > tokens.LAST_LINE_NUMBER // 10:
                break
            number, at = number * 10 + int(digit), index + 1
    return number, at


def split_number(typed: bytes, from_file: bool = False) -> tuple[int | None, bytes]:
    """Digits that the number has no room for are an error at the keyboard. In a file they start the text."""
    number, end = read_line_number(typed, 0)
    if number is None:
        return None, typed
    if not from_file and _LINE_NUMBER.match(typed, end):
        raise BasicError(Fault.SYNTAX)
    return number, typed[end:].removeprefix(b" ") if number else typed[end:]


def tokenise(typed: bytes) -> bytes:
    typed = typed.partition(b"\0")[0]
    stored = bytearray()
    digits = _Digits.NUMBER
    at = 0
    while found := _TYPED.match(typed, at):
        text, at = found[0], found.end()
        match found.lastgroup:
            case "verbatim":
                stored += text
            case "keyword":
                keyword = text.upper().decode()
                keyword = _ALIASES.get(keyword, keyword)
                stored += {"ELSE": _ELSE, "'": _APOSTROPHE}.get(keyword, TOKENS[keyword])
                at = _untokenised(keyword, typed, at, stored)
                if keyword[0].isalpha():
                    digits = _Digits.LINE_NUMBER if keyword in tokens.TAKE_LINE_NUMBERS else _Digits.NUMBER
                elif digits is _Digits.NAME:
                    digits = _Digits.NUMBER
            case "radix":
                number, _, at = read_number(typed, found.start())
                stored.append(tokens.HEXADECIMAL if text[-1] in b"Hh" else tokens.OCTAL)
                stored += word_bytes(int(number))
                digits = _Digits.NUMBER if digits is _Digits.NAME else digits
            case "digit" if digits is _Digits.NUMBER:
                number, size, at = read_number(typed, found.start())
                stored += _stored_number(number, size)
            case "digit" if digits is _Digits.LINE_NUMBER and text != b".":
                line, at = read_line_number(typed, found.start())
                stored += bytes([tokens.LINE_NUMBER]) + word_bytes(line or 0)
            case "digit":
                stored += text
            case "letter":
                stored += text.upper()
                digits = _Digits.NAME
            case "other":
                stored += text if text >= b" " or text in b"\t\n" else b" "
                at = _untokenised(text.decode(), typed, at, stored)
                if text in b":_" or digits is _Digits.NAME:
                    digits = _Digits.NUMBER
    return bytes(stored)


def _untokenised(keyword: str, typed: bytes, at: int, stored: bytearray) -> int:
    """Copy the text that this keyword protects, and give its end."""
    if keyword in ("REM", "'"):
        stored += typed[at:]
        return len(typed)
    if keyword == "DATA" and (found := _DATA.match(typed, at)):
        stored += found[0]
        return found.end()
    if keyword in ("CALL", "_") and (found := _PROCEDURE.match(typed, at)):
        stored += bytes(code for code in found[0].upper() if code == 0x20 or 0x30 <= code < 0x80)
        return found.end()
    return at


def _stored_number(number: bcd.Number, size: int) -> bytes:
    if size != bcd.INTEGER:
        return bytes([tokens.SINGLE if size == bcd.SINGLE else tokens.DOUBLE]) + bcd.pack(number, size)
    if number < 10:
        return bytes([tokens.ZERO + int(number)])
    if number < 0x100:
        return bytes([tokens.SMALL_INTEGER, int(number)])
    return bytes([tokens.INTEGER]) + word_bytes(int(number))


def stored_value(stored: bytes) -> bcd.Number:
    """The value of a number token. A line number, or a pointer, is unsigned."""
    kind = stored[0]
    if kind in (tokens.LINE_NUMBER, tokens.POINTER):
        return word(stored, 1)
    if kind == tokens.SMALL_INTEGER:
        return stored[1]
    return bcd.unpack(stored[1:]) if len(stored) > 1 else kind - tokens.ZERO


_STORED = re.compile(
    rb'(?P<remark>(?:%b|%b).*)|(?P<data>%b(?:"[^"]*"?|[^:])*)|(?P<number>%b|[\x11-\x1a])'
    rb'|(?P<keyword>%b|\xff?[\x80-\xff])|"[^"]*"?|.'
    % (_APOSTROPHE, TOKENS["REM"], TOKENS["DATA"], tokens.STORED_NUMBER, _ELSE),
    re.DOTALL,
)


def detokenise(stored: bytes, line_at: Callable[[int], int] = int) -> bytes:
    """`line_at` gives the number of the line that a pointer stands for."""

    def shown(found: re.Match[bytes]) -> bytes:
        text = found[0]
        match found.lastgroup:
            case "remark" if text.startswith(_APOSTROPHE):
                return b"'" + text.removeprefix(_APOSTROPHE)
            case "remark" | "data":
                return KEYWORDS[text[:1]].encode() + text[1:]
            case "keyword":
                return KEYWORDS.get(text.removeprefix(b":"), "").encode()
            case "number" if text[0] == tokens.POINTER:
                return b"%d" % line_at(word(text, 1))
            case "number":
                return _shown_number(text)
        return text

    return _STORED.sub(shown, stored)


def _shown_number(stored: bytes) -> bytes:
    if stored[0] in (tokens.OCTAL, tokens.HEXADECIMAL):
        return (b"&O%o" if stored[0] == tokens.OCTAL else b"&H%X") % word(stored, 1)
    text = format_number(stored_value(stored)).lstrip()
    if stored[0] == tokens.DOUBLE and b"E" not in text:
        return text + b"#"
    return text + b"!" if stored[0] == tokens.SINGLE and text.isdigit() else text
