"""One row of a .ten source, as words.

Unlike the machine, this reads whole words: `score` is a name, though it has OR in it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.macros import directive_words
from basic.authoring.outline import NOWHERE, Kind, SourceError, Word, keyword
from basic.authoring.shortest import stores

Encoder = Callable[[str], bytes]  # raises ValueError for a character that the machine lacks

SUFFIXES = b"$%!#"
FORMAT_KEYWORDS = frozenset(["CONST", "WHILE", "WEND", "INCLUDE"])  # since version 2
RADIXES = {"&H": 16, "$": 16, "&O": 8, "&B": 2, "%": 2}

RADIX_NUMBER = re.compile(r"(&H|\$)[\dA-F]{1,4}|(&O)[0-7]{1,6}|(&B|%)[01]{1,16}", re.IGNORECASE | re.ASCII)
_LEXEME = re.compile(
    r"""[\s\xa0]* (?:
        (?P<comment> ' .* )
      | (?P<string> " [^"]* "? )
      | (?P<number> (?:&H|\$)[\dA-F]+ | (?:&[OB]|%)\d+
                 | (?: \d+ \.? \d* | \. \d* ) (?: [ED] [-+]? \d+ )? [%!\#]? )
      | (?P<word> [A-Z] \w* ) (?P<suffix> [$%!\#] | \s* [(\#] )?
      | (?P<sign> \{ [^{}]* \} | [^\s\xa0] )
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_DATA_ITEM = re.compile(r"""\s*((?:"[^"]*"?|(?!\s+')[^,:"])*)""")
_REMARK = re.compile(" ?(.*)")
_PROCEDURE = re.compile(r"\s*([^:(']*)")


class RowReader:
    def __init__(self, dialect: Dialect, encode: Encoder, version: int) -> None:
        self._dialect = dialect
        self._encode = encode
        self._version = version
        self._has_radixes = stores(b"&H1", dialect) != b"&H1"
        self._text, self._row, self._at = "", NOWHERE, 0

    def words(self, text: str, row: Place) -> Iterator[Word]:
        self._text, self._row, self._at = text, row, 0
        while found := _LEXEME.match(self._text, self._at):
            self._at = found.end()
            if found["comment"]:
                word = self._comment(found)
                yield from [word._replace(kind=Kind.SIGN, text=b":")] * (word.kind is Kind.KEYWORD)
            elif found["word"]:
                word = self._lettered(found)
            elif found["string"]:
                word = self._word(Kind.STRING, found, "string")
            elif found["number"]:
                word = self._number(found)
            else:
                word = self._sign(found)
            if word.text == b"?":
                word = keyword(b"PRINT", word.place)
            elif word.text == b"ELSEIF":
                middle = word.place.column + len("ELSE")
                yield keyword(b"ELSE", word.place._replace(end=middle))
                word = keyword(b"IF", word.place._replace(column=middle))
            yield word
            yield from self._untokenised(word)

    def _comment(self, found: re.Match[str]) -> Word:
        """One that a compiler reads is kept, as a remark."""
        start = found.start("comment")
        if not self._dialect.is_directive(found["comment"][1:].encode(errors="replace")):
            return Word(Kind.COMMENT, b"", self._place(start))
        self._at = start + 1
        return keyword(b"REM", self._place(start))

    def _number(self, found: re.Match[str]) -> Word:
        text, place = found["number"].upper(), self._place(found.start("number"))
        typed = re.sub(r"^0+(?=[\d.])", "", self._in_own_radix(text)).encode()
        if stores(typed, self._dialect) is None:
            raise SourceError(place, "this number is too large or badly formed")
        return Word(Kind.NUMBER, typed, place)

    def _in_own_radix(self, text: str) -> str:
        """A number such as $D020 or &B101 in decimal, unless the dialect reads it as it is."""
        found = RADIX_NUMBER.fullmatch(text)
        if not found or self._version == 1 or (self._has_radixes and text.startswith("&")):
            return text
        prefix = found[found.lastindex or 0]
        return str(int(text.removeprefix(prefix), RADIXES[prefix.upper()]))

    def _lettered(self, found: re.Match[str]) -> Word:
        start = found.start("word")
        stem, suffix = found["word"].upper(), (found["suffix"] or "").strip()
        if not self._is_keyword(stem + suffix):
            if stem.startswith(("FN", "DEFFN")):
                stem, suffix = "FN" if stem.startswith("FN") else "DEF", ""
                self._at = start + len(stem)
            elif suffix == "(" or found["suffix"] != suffix or (suffix == "#" and self._is_keyword(stem)):
                suffix, self._at = "", found.end("word")
        kind = Kind.KEYWORD if self._is_keyword(stem + suffix) else Kind.NAME
        return Word(kind, (stem + suffix).encode(), self._place(start))

    def _is_keyword(self, text: str) -> bool:
        return is_keyword(text, self._dialect, self._version)

    def _sign(self, found: re.Match[str]) -> Word:
        """The machine would silently drop an accented letter, and so merge two names."""
        if found["sign"].isalpha() and found["sign"] != "π":
            place = self._place(found.start("sign"))
            raise SourceError(place, "a name can have only the letters A to Z, digits and underscores")
        return self._word(Kind.SIGN, found, "sign")

    def _untokenised(self, after: Word) -> Iterator[Word]:
        if after.text == b"REM":
            remark = self._verbatim(_REMARK)
            yield from directive_words(remark) if self._dialect.is_directive(remark.text) else [remark]
        elif after.text.decode("latin-1") in self._dialect.verbatim:
            yield self._verbatim(_PROCEDURE)
        elif after.text == b"DATA":
            yield self._verbatim(_DATA_ITEM)
            while self._text.startswith(",", self._at):
                self._at += 1
                yield Word(Kind.SIGN, b",", self._place(self._at - 1))
                yield self._verbatim(_DATA_ITEM)

    def _verbatim(self, pattern: re.Pattern[str]) -> Word:
        found = pattern.match(self._text, self._at)
        assert found, "the patterns match nothing at worst"
        self._at = found.end()
        word = self._word(Kind.VERBATIM, found, 1, closed=pattern is _DATA_ITEM)
        if pattern is _DATA_ITEM and RADIX_NUMBER.fullmatch(item := found[1].rstrip(" \t")):
            return (
                word if (number := self._in_own_radix(item)) == item else word._replace(text=number.encode())
            )
        return word

    def _word(self, kind: Kind, found: re.Match[str], group: str | int, closed: bool = True) -> Word:
        text, place = found[group].rstrip(" \t"), self._place(found.start(group))
        if closed and text.count('"') % 2:
            raise SourceError(place, "this string has no closing quote")
        try:
            return Word(kind, self._encode(text), place)
        except ValueError as error:
            raise SourceError(place, str(error)) from None

    def _place(self, start: int) -> Place:
        """Of what has been read since this index."""
        return self._row._replace(column=start + 1, end=self._at + 1)


def is_keyword(text: str, dialect: Dialect, version: int = 1) -> bool:
    """ELSE always is one: pack writes it with jumps where the dialect has none."""
    if text == "ELSE" or (version > 1 and text in FORMAT_KEYWORDS):
        return True
    return text in dialect.syntax.keywords or bool(re.fullmatch(dialect.phrases, text))
