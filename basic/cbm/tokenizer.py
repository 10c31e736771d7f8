"""Typed text to stored bytes and back, byte for byte as the real machine does it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping

from basic.cbm.tokens import ESCAPE, LAST_LINE_NUMBER, PI, SHARED_TOKENS, SHIFTED
from basic.core.errors import BasicError, Fault

# The token and the length of a keyword of the program's, if one starts at this index.
AddedKeyword = Callable[[int], tuple[int, int] | None]

LINE_NUMBER = re.compile(rb"(?: *\d)+")
_VERBATIM = re.compile(rb'"[^"]*"?|[ \d:%c]+' % PI)
_DATA = re.compile(rb'(?:"[^"]*"?|[^:])*')
_SHIFTED_DATA = re.compile(rb'("[^"]*"?)|[\x80-\xfe]')
_STORED = re.compile(rb'"[^"]*"?|[\x80-\xfe]')


def line_number(digits: bytes | bytearray) -> int:
    number = int(digits.replace(b" ", b"").lstrip(b"0")[:6] or b"0")  # a sixth digit is already too many
    if number > LAST_LINE_NUMBER:
        raise BasicError(Fault.SYNTAX)
    return number


def split_number(typed: bytes) -> tuple[int | None, bytes]:
    found = LINE_NUMBER.match(typed)
    return (line_number(found[0]), typed[found.end() :].lstrip(b" ")) if found else (None, typed.lstrip(b" "))


class Tokenizer:
    def __init__(self, keywords: Mapping[int, str], keeps_shifted_data: bool) -> None:
        self._keeps_shifted_data = keeps_shifted_data
        self._keywords = {token: keyword.encode() for token, keyword in keywords.items()}
        # By first letter, in table order: each keyword, and each start of one that ends in a shifted letter.
        self._spellings: defaultdict[int, list[tuple[bytes, int]]] = defaultdict(list)
        for token, word in self._keywords.items():
            starts = [word[:length] + bytes([word[length] | SHIFTED]) for length in range(1, len(word))]
            self._spellings[word[0]] += [(spelling, token) for spelling in (word, *starts)]

    def tokenise(self, typed: bytes, added: AddedKeyword | None = None) -> bytes:
        typed = typed.partition(b"\0")[0]
        stored = bytearray()
        at = 0
        while at < len(typed):
            if found := _VERBATIM.match(typed, at):
                stored += found[0]
                at = found.end()
                continue
            if added and (keyword := added(at)):
                stored += bytes((ESCAPE, keyword[0]))
                at += keyword[1]
                continue
            if typed[at] >= SHIFTED:  # a graphic character outside quotes is dropped
                at += 1
                continue
            token, length = self._keyword(typed, at)
            at += length
            stored.append(token)
            if token == SHARED_TOKENS["REM"]:
                return bytes(stored + typed[at:])
            if token == SHARED_TOKENS["DATA"]:
                items = _DATA.findall(typed, at)[0]
                stored += items if self._keeps_shifted_data else _SHIFTED_DATA.sub(rb"\1", items)
                at += len(items)
        return bytes(stored)

    def _keyword(self, typed: bytes, at: int) -> tuple[int, int]:
        """The token for what stands here, or the character itself, and how much that uses."""
        if typed[at] == ord("?"):
            return SHARED_TOKENS["PRINT"], 1
        missed = 0
        for spelling, token in self._spellings.get(typed[at], ()):
            if typed.startswith(spelling, at):
                if spelling[-1] < SHIFTED or len(spelling) < len(self._keywords[token]):
                    return token - missed, len(spelling)
                missed += 1  # a whole keyword that ends shifted runs on into the next, which goes uncounted
        return typed[at], 1

    def detokenise(self, stored: bytes) -> bytes:
        """Outside quotes, even the shifted letters of a remark list as keywords."""
        return _STORED.sub(lambda found: self._keywords.get(found[0][0], found[0]), stored)
