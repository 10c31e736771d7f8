"""Reading a Commodore listing, in UTF-8, with escapes for what has no ASCII form.

Most are in lower case, as the machine's second character set shows them: a capital is a shifted letter,
which abbreviates a keyword or, in a string, is a graphic. In a listing in capitals no letter is shifted.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase

from basic.cbm.syntax import CbmSyntax
from emu.machines.cbm import petscii
from emu.machines.cbm.formats import escapes
from emu.machines.cbm.formats.escapes import SHIFT
from emu.machines.notation import Typist
from emu.media.errors import CharacterError

STAND_IN = b"\x01"  # the tokenizer passes it through, wherever it is
PRIVATE_GLYPHS = range(0xEE00, 0xF000)  # C64 Studio's font: both sets, by screen code
PI = bytes([petscii.PI_TOKEN])

_ASCII = {"\t": b" ", "\xa0": b" ", "\\": b"\x5c", "_": b"\x5f", "`": b"\xc0", "|": b"\xdd"}
_ASCII |= dict.fromkeys("~πΠ", PI)

_ESCAPE = re.compile(r"\{([^{}]*)\}")
# Square brackets are ordinary characters, so they mark escapes only in a listing that plainly uses them so.
_BRACKETED = re.compile(r"\[([0-9]{3}|(?![0-9]+\])[^][]{2,20})\]")
_BRACKETED_CONTROL = re.compile(r"(?i)\[(?:0[0-2][0-9]|03[01]|1[45][0-9]|clr|rvs ?on|reverse on|rvon)\]")
PIECE = re.compile(r"\{(?P<escape>[^{}]*)\}|.", re.DOTALL)


@cache
def _parts(syntax: CbmSyntax, lower_case: bool) -> re.Pattern[str]:
    """Divides a line as the tokenizer will, so that a capital counts as shifted only where it abbreviates.

    In `readA$` it does not, though `dA` is DATA. No author means a whole keyword that ends shifted, either.
    """
    whole, short = [], []
    for keyword in syntax.table.values():
        whole.append(re.escape(keyword.lower()))
        ends = (at for at in range(1, len(keyword) - 1) if keyword[at].isalpha() and lower_case)
        short.append("|".join(re.escape(keyword[:at].lower()) + keyword[at] for at in ends) or "(?!)")
    keywords = "|".join(f"{one}|{other}" for one, other in zip(whole, short, strict=True))
    return re.compile(
        rf"""(?P<text>"[^"]*"?|(?:(?i:data){"|dA|daT" * lower_case})(?P<data>(?:"[^"]*"?|[^:])*))"""
        rf"|(?i:rem)(?P<remark>.*)|(?P<keyword>{keywords})|\{{[^{{}}]*\}}|.",
        re.DOTALL,
    )


class CbmTypist(Typist):
    def __init__(self, syntax: CbmSyntax, ted_colours: bool, lines: list[str], native: bool = False) -> None:
        super().__init__()
        text = "\n".join(lines)
        code = re.sub(r'(?i)"[^"\n]*"?|(?<=rem).*|(?<=data)[^:\n]*|(?-i:(?<=dA))[^:\n]*|\{[^{}]*\}', "", text)
        self._syntax = syntax
        self._native = native
        self._lower_case = sum(map(str.islower, code)) >= max(sum(map(str.isupper, code)), 1)
        self._escapes = escapes.Escapes(_ESCAPE.findall(text), ted_colours)
        self._brackets = "{" not in text and bool(_BRACKETED_CONTROL.search(text))

    def keys(self, line: str) -> bytes:
        keys = b"".join(codes for codes, _ in self._pieces(line, is_program=False))
        return keys.replace(PI, bytes([petscii.PI]))

    def tokenise(self, line: str) -> tuple[int | None, bytes]:
        """A code given by number is stored as it stands, so that text can hold any line."""
        typed, exact = b"", b""
        for codes, by_number in self._pieces(line.rstrip(" \t\xa0"), is_program=True):
            if by_number or STAND_IN in codes:
                codes, exact = STAND_IN * len(codes), exact + codes
            typed += codes
        number, rest = self._syntax.split_number(typed)
        waiting = iter(exact)
        return number, re.sub(STAND_IN, lambda _: bytes([next(waiting)]), self._syntax.tokenise(rest))

    def _pieces(self, line: str, is_program: bool) -> Iterator[tuple[bytes, bool]]:
        """The codes of each character or escape, and whether they were given by number."""
        if self._brackets:
            line = _BRACKETED.sub(
                lambda found: f"{{{found[1]}}}" if found[1] in self._escapes else found[0], line
            )
        for part in _parts(self._syntax, self._lower_case).finditer(line):
            is_remark = part["remark"] is not None
            # A keyword that starts a remark or DATA is code, and what follows it is not.
            free = part.start("remark" if is_remark else "data" if part["data"] is not None else "text")
            abbreviates = bool(part["keyword"]) or part[0].startswith(("dA", "daT"))
            for piece in PIECE.finditer(line, *part.span()):
                in_code = not 0 <= free <= piece.start()
                try:
                    if (escape := piece["escape"]) is not None:
                        yield self._escapes[escape], escapes.is_number(escape)
                    else:
                        shifts = self._lower_case and (abbreviates or not in_code)
                        codes = self._character(piece[0], shifts, in_code and is_program)
                        # The tokenizer would drop a shifted character from a DATA item with no quotes.
                        is_shifted = not (in_code or codes.isascii() or codes == PI)
                        yield codes, is_shifted and part["data"] is not None
                except ValueError as error:
                    if not is_remark:
                        raise CharacterError(error, piece.start()) from None
                    self.unknown.append(piece[0])
                    yield b"?", False

    def _character(self, character: str, shifts: bool, in_code: bool) -> bytes:
        if self._native and not character.isascii():
            return character.encode("latin-1")
        if shifts and character in ascii_uppercase:
            return bytes([ord(character) | SHIFT])
        codes = code_of(character)
        is_letter = chr(codes[0] ^ SHIFT) in ascii_uppercase  # a graphic that may abbreviate a keyword
        if in_code and not (codes.isascii() or codes == PI or is_letter or character.isascii()):
            raise ValueError(f"{character!r} means nothing outside a string")
        return codes


@cache
def code_of(character: str) -> bytes:
    if ord(character) in PRIVATE_GLYPHS:
        screen_code = ord(character) & 0xFF
        code = petscii.petscii(screen_code)
        return bytes([code - 0x40 if screen_code & petscii.REVERSE and code & 0x40 else code])  # a control
    return _ASCII.get(character) or petscii.encode_keys(character)
