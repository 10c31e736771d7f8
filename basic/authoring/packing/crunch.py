"""Steps as the shortest text that the machine reads as the same steps.

Words that touch can form a keyword: T AND gives TAN. No list of such cases is kept here. Each joint is
tried on the real tokenizer, and gets a space if it needs one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.lines import Line
from basic.authoring.outline import Kind, SourceError, Step, Word
from basic.authoring.shortest import shortest, stores

CACHED = 1 << 14  # a program is laid out many times over
EMPTY = b'""'
UNPLACED = 1  # stands in for a label's number until that is known


class Piece(NamedTuple):
    text: bytes
    place: Place


def crunch(steps: Sequence[Step], numbers: Mapping[bytes, int], dialect: Dialect) -> list[Piece]:
    """One line, without its number. `numbers` has the line of each label."""
    pieces: list[Piece] = []
    left = b""
    for before, step in zip([None, *steps], steps, strict=False):
        joint, words = _joined(before, step)
        words = list(_final(words, numbers, dialect))
        texts = _typed(words, dialect)
        if texts is None:
            raise SourceError(step.place, "this has a number that is too large or badly formed")
        right = b"".join(texts)
        if joint == b":" and step.keyword in (b"ELSE", b"REM"):
            joint = _least_joint(left, right, dialect)
        ended = pieces[-1].place if pieces else step.place  # a statement that is cut short fails at its colon
        pieces += [Piece(joint, ended), *map(Piece, texts, (word.place for word in words))]
        left = b"DATA" + right if joint == b"," else right
    return _left_open(pieces, steps[-1]) if steps else []


def length_of(steps: Sequence[Step], dialect: Dialect, numbers: Mapping[bytes, int] | None = None) -> int:
    return sum(dialect.width(piece.text) for piece in crunch(steps, numbers or {}, dialect))


def _joined(before: Step | None, step: Step) -> tuple[bytes, Sequence[Word]]:
    """What goes between two steps, and what is still needed of the second."""
    if before is None:
        return b"", step.words
    if before.keyword == step.keyword == b"DATA":
        return b",", step.words[1:]
    # READ and a false IF find their keywords only after a colon.
    if before.keyword in (b"IF", b"ELSE") and step.keyword not in (b"DATA", b"ELSE"):
        is_jump = step.keyword == b"GOTO" and len(step.words) == 2
        return b"", step.words[is_jump:]
    return b":", step.words


def _final(words: Sequence[Word], numbers: Mapping[bytes, int], dialect: Dialect) -> Iterator[Word]:
    can_omit_zero = dialect.zero_is_implied and words[0].text in (b"GOTO", b"GOSUB", b"ON")
    for word in words:
        if word.kind is Kind.LABEL:
            number = numbers.get(word.text, UNPLACED)
            yield word._replace(text=b"" if can_omit_zero and not number else b"%d" % number)
        elif word.kind is Kind.KEYWORD and word.text == b"REM":
            yield word._replace(text=dialect.remark)
        else:
            yield word


def _typed(words: Sequence[Word], dialect: Dialect) -> list[bytes] | None:
    """What a string holds never affects a joint, so the tokenizer is given an empty one."""
    bare = tuple((word.kind, EMPTY if word.kind is Kind.STRING else word.text) for word in words)
    texts = _spelt(bare, dialect)
    return texts and [
        text.replace(EMPTY, word.text) if word.kind is Kind.STRING else text
        for word, text in zip(words, texts, strict=True)
    ]


@lru_cache(CACHED)
def _spelt(words: tuple[tuple[Kind, bytes], ...], dialect: Dialect) -> list[bytes] | None:
    texts: list[bytes] = []
    typed = spaced = b""
    for kind, text in words:
        spaced += b" " + text
        meant = _meaning(spaced, dialect)
        if meant is None and kind is not Kind.VERBATIM:
            return None
        ways = (way for way in _ways(kind, text, dialect) if _meaning(typed + way, dialect) == meant)
        texts.append(text if kind is Kind.VERBATIM else next(ways, b" " + text))
        typed += texts[-1]
    return texts


def _ways(kind: Kind, text: bytes, dialect: Dialect) -> Iterator[bytes]:
    stored = stores(text, dialect) if kind in (Kind.KEYWORD, Kind.NUMBER) else None
    short = _shortest(stored, dialect) if stored else text
    yield from sorted([short, text, b" " + short], key=len)


@lru_cache(CACHED)
def _shortest(stored: bytes, dialect: Dialect) -> bytes:
    return shortest(Line(0, stored, dialect.syntax), dialect)


def _meaning(typed: bytes, dialect: Dialect) -> bytes | None:
    stored = stores(typed, dialect)
    return stored and stored.replace(b" ", b"")


@lru_cache(CACHED)
def _least_joint(left: bytes, right: bytes, dialect: Dialect) -> bytes:
    """A dialect may store a colon with its ELSE and its apostrophe. They then seldom need another."""
    first, second = stores(left, dialect) or b"", stores(right, dialect) or b""
    joints = (b"", b" ") if second.startswith(b":") else ()
    return next(
        (joint for joint in joints if stores(left + joint + right, dialect) == first + joint + second), b":"
    )


def _left_open(pieces: list[Piece], last: Step) -> list[Piece]:
    """The end of a line closes a string too, but loses any space that it ends in."""
    text, place = pieces[-1]
    if (
        last.keyword != b"REM"
        and text.startswith(b'"')
        and text.endswith(b'"')
        and text[-2] not in b" \t\xa0"
    ):
        pieces[-1] = Piece(text[:-1], place)
    return pieces
