"""MSX-BASIC's stored bytes as tokens for the parser."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from lark import Token

from basic.core.errors import BasicError
from basic.core.syntax import Constant, Syntax, Text, relation, spelling, token
from basic.core.words import Type
from basic.msx import tokenizer, tokens
from basic.msx.numbers.text import read_number
from basic.msx.tokens import KEYWORDS, STORED_NUMBER, TOKENS

# Words that have no token, and are stored as whatever the tokenizer makes of their letters
COMPOUNDS = {tokenizer.tokenise(word.encode()): word for word in ("INTERVAL", "OUTPUT", "APPEND")}
NAMING_STATEMENTS = {"OPEN", "NAME", "FIELD"}  # only in these is AS a word
BEFORE_AS = {"IDENTIFIER", "TEXT", "NUMBER", ")", "INPUT", "OUTPUT", "APPEND"}

_LEXEME = re.compile(
    rb"""[ \t\n]* (?:
        (?P<number> %b | [\x11-\x1a] )
      | (?P<keyword> %b | \xff? [\x80-\xed\xf1-\xfe] )
      | (?P<relation> [\xee-\xf0] (?: [ ]* [\xee-\xf0] )* )
      | (?P<name> (?P<letters> [A-Z] (?: [ ]* [A-Z0-9] )* ) (?: [ ]* (?P<suffix> [%%!\#$] ) )? )
      | (?P<text> " (?P<characters> [^"\0]* ) "? )
      | (?P<digits> &B[01]* | \.? \d [\d.]* )
      | (?P<sign> [^:\0 \t\n] )
    )"""
    % (STORED_NUMBER, b"|".join(map(re.escape, COMPOUNDS))),
    re.VERBOSE | re.DOTALL,
)
_TYPES = {tokens.SINGLE: Type.SINGLE, tokens.DOUBLE: Type.DOUBLE}
_BRACKETS = {"[": "(", "]": ")", "_": "CALL"}


class MsxSyntax(Syntax):
    grammars: ClassVar[tuple[str, ...]] = (
        "core/grammar.lark",
        "msx/grammar.lark",
        "msx/files/grammar.lark",
        "msx/graphics/grammar.lark",
        "msx/sound/grammar.lark",
    )
    keywords = frozenset(TOKENS)
    last_line_number = tokens.LAST_LINE_NUMBER
    data_token = TOKENS["DATA"][0]
    statement_pattern = re.compile(
        rb'(?:\xff[^\0]|\x8f[^\0]*|"[^"\0]*"?|%b|[^:\0])*+' % STORED_NUMBER, re.DOTALL
    )
    line_pattern = re.compile(rb'(?:\xff[^\0]|\x8f[^\0]*|"[^"\0]*"?|%b|[^\0])*+' % STORED_NUMBER, re.DOTALL)
    all_or_nothing = frozenset(["auto", "clear", "cls", "delete", "error", "new", "renum", "resume_next"])
    _scanning = re.compile(rb'\x8f[^\0]*|"[^"\0]*"?|%b|\xff.|.' % STORED_NUMBER, re.DOTALL)

    def split_number(self, typed: bytes) -> tuple[int | None, bytes]:
        return tokenizer.split_number(typed)

    def tokenise(self, typed: bytes) -> bytes:
        return tokenizer.tokenise(typed)

    def detokenise(self, stored: bytes) -> bytes:
        return tokenizer.detokenise(stored)

    def tokens(self, text: Text, at: int, previous: str = "") -> Iterator[Token]:
        first = ""
        while found := _LEXEME.match(text, at):
            start, at = found.span(found.lastgroup or 0)
            value: object
            if first in NAMING_STATEMENTS and previous in BEFORE_AS and text.startswith(b"AS", start):
                kind, value, at = "AS", "AS", start + 2
            else:
                kind, value = _meaning(found[0])
            if (first, kind) == ("IF", "GOTO") and previous != "THEN":  # any statement can follow it
                kind = value = "THEN"
            if kind == "NUMBER" and found["digits"]:
                at = start + read_number(bytes(text[start:at]), 0)[2]
            yield token(kind, value, start, at)
            if kind in ("REM", "ELSE", "DATA"):
                return
            first, previous = first or kind, kind

    def find_else(self, text: Text, at: int) -> int | None:
        depth = 0
        for found in self.pieces(text, at):
            depth += (found[0] == TOKENS["IF"]) - (found[0] == TOKENS["ELSE"])
            if not depth and found[0] == TOKENS["ELSE"]:
                return found.start()
        return None

    def deciding_if(self, text: Text, at: int, position: int) -> int | None:
        """The colon before the IF that a THEN or an ELSE belongs to. None if the line starts with it."""
        colon: int | None = None
        undecided = []
        for found in self.pieces(text, at):
            if found.start() > position:
                break
            if found[0] == b":":
                colon = found.start()
            elif found[0] == TOKENS["IF"]:
                undecided.append(colon)
            elif found[0] == TOKENS["ELSE"] and undecided:
                colon = undecided.pop()
        return colon

    def spaces(self, text: Text, start: int, end: int) -> int:
        return self._scanning.findall(text, start, end).count(b" ")

    def pieces(self, text: Text, at: int) -> Iterator[re.Match[bytes]]:
        """The rest of a line, with each string, remark, number and token whole."""
        return self._scanning.finditer(text, at, self.end_of_line(text, at))


@lru_cache(maxsize=1024)
def _meaning(lexeme: bytes) -> tuple[str, object]:
    found = _LEXEME.match(lexeme)
    assert found, "it has matched once"
    stored = found[found.lastgroup or 0]
    match found.lastgroup:
        case "number" if stored[0] in (tokens.LINE_NUMBER, tokens.POINTER):
            return "LINE_NUMBER", tokenizer.stored_value(stored)
        case "number":
            return "NUMBER", Constant(tokenizer.stored_value(stored), _TYPES.get(stored[0], Type.INTEGER))
        case "digits":
            try:
                number, size, _ = read_number(stored, 0)
            except BasicError as error:
                return "FAULT", error.fault
            return "NUMBER", Constant(number, Type(size))
        case "keyword":
            keyword = COMPOUNDS.get(stored) or KEYWORDS.get(stored, "")
            return keyword, keyword
        case "relation":
            return relation(KEYWORDS[bytes([code])] for code in stored.replace(b" ", b""))
        case "name":
            return "IDENTIFIER", spelling(found)
        case "text":
            return "TEXT", found["characters"]
    sign = _BRACKETS.get(chr(stored[0]), chr(stored[0]))
    return sign if sign in "(),;#$.@CALL" else "", sign
