"""Stored bytes as tokens for the parser. Numbers are stored as they were typed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from lark import Token

from basic.cbm import tokenizer
from basic.cbm.numbers import floats
from basic.cbm.numbers.costs import FREE
from basic.cbm.numbers.text import end_of_number, number_and_cost
from basic.cbm.tokens import FIRST_TOKEN, LAST_LINE_NUMBER, PI, SHARED_TOKENS
from basic.core.errors import BasicError
from basic.core.syntax import Constant, Syntax, Text, relation, spelling, token
from basic.core.words import Type

# After these, digits are line numbers for the rest of the statement.
TAKE_LINE_NUMBERS = {"GOTO", "GO", "GOSUB", "RUN", "LIST", "DELETE", "RENUMBER", "AUTO"}

_LEXEME = re.compile(
    rb"""[ ]* (?:
        (?P<relation> [\xb1-\xb3] (?: [ ]* [\xb1-\xb3] )* )
      | (?P<keyword> [\x80-\xfd] )
      | (?P<name> (?P<letters> [A-Z] (?: [ ]* [A-Z0-9] )* ) (?: [ ]* (?P<suffix> [%$] ) )? )
      | (?P<text> " (?P<characters> [^"\0]* ) "? )
      | (?P<digits> \d (?: [ ]* \d )* )
      | (?P<sign> [^:\0 ] )
    )""",
    re.VERBOSE,
)
_COPIED = re.compile(rb'"[^"]*"?|[%c%c].*' % (SHARED_TOKENS["REM"], SHARED_TOKENS["DATA"]), re.DOTALL)


class CbmSyntax(Syntax):
    table: ClassVar[Mapping[int, str]]  # each token's keyword
    keeps_shifted_data: ClassVar[bool]  # outside quotes
    start_rules = (*Syntax.start_rules, "formula")
    last_line_number = LAST_LINE_NUMBER
    data_token = SHARED_TOKENS["DATA"]
    statement_pattern = re.compile(rb'(?:"[^"\0]*"?|[^:\0])*+')
    line_pattern = re.compile(rb"[^\0]*")

    def __init__(self) -> None:
        self.token_of = {keyword: code for code, keyword in self.table.items()}
        self._tokenizer = tokenizer.Tokenizer(self.table, self.keeps_shifted_data)

    def split_number(self, typed: bytes) -> tuple[int | None, bytes]:
        return tokenizer.split_number(typed)

    def tokenise(self, typed: bytes, added: tokenizer.AddedKeyword | None = None) -> bytes:
        return self._tokenizer.tokenise(typed, added)

    def detokenise(self, stored: bytes) -> bytes:
        return self._tokenizer.detokenise(stored)

    def tokens(self, text: Text, at: int, previous: str = "") -> Iterator[Token]:
        jumps = False
        while found := _LEXEME.match(text, at):
            start, at = found.span(found.lastgroup or 0)
            value: object
            try:
                if found["digits"] and (jumps or previous == "THEN"):
                    kind, value = "LINE_NUMBER", tokenizer.line_number(found["digits"])
                elif found["digits"] or found["sign"] == b".":
                    at = end_of_number(text, start)
                    number, _ = number_and_cost(FREE, bytes(text[start:at]))
                    kind, value = "NUMBER", Constant(number, Type.SINGLE)
                else:
                    kind, value = self._meaning(found)
            except BasicError as error:
                kind, value = "FAULT", error.fault
            if found["relation"] and not kind:  # a sign twice is an error within the formula
                yield token("RELATION", "<", start, start + 1)
                start += 1
            yield token(kind, value, start, at)
            if kind in ("REM", "ELSE", "DATA"):
                return
            jumps, previous = jumps or kind in TAKE_LINE_NUMBERS, kind

    def spaces(self, text: Text, start: int, end: int) -> int:
        return _COPIED.sub(b"", text[start:end]).count(b" ")

    def keywords_tried(self, stored: bytes) -> int:
        """How many the tokenizer passed over in making these bytes: all of them, for a letter or a sign."""
        searched = _COPIED.sub(b"", stored).translate(None, b"0123456789: ")
        return sum(code - FIRST_TOKEN if code in self.table else len(self.table) for code in searched)

    def _meaning(self, found: re.Match[bytes]) -> tuple[str, object]:
        stored = bytes(found[found.lastgroup or 0])
        match found.lastgroup:
            case "keyword":
                keyword = self.table.get(stored[0], "")
                return keyword, keyword
            case "relation":
                return relation(self.table[code] for code in stored.replace(b" ", b""))
            case "name":
                return "IDENTIFIER", spelling(found)
            case "text":
                return "TEXT", bytes(found["characters"])
        if stored[0] == PI:
            return "NUMBER", Constant(floats.PI, Type.SINGLE)
        sign = chr(stored[0])
        return sign if sign in "(),;#" else "", sign
