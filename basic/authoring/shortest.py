"""The fewest keystrokes that store a line. The contest counts those, not what LIST shows."""

from __future__ import annotations

from collections.abc import Iterator

from basic.authoring.dialect import Dialect
from basic.authoring.lines import Line, span
from basic.core.errors import BasicError


def shortest_line(line: Line, dialect: Dialect) -> bytes:
    return b"%d" % line.number + shortest(line, dialect)


def shortest(line: Line, dialect: Dialect) -> bytes:
    """Every abbreviation is tried on the tokenizer, since the letters before it can change its meaning."""
    before, typed = b"", b""  # the statements that are done, and this one so far
    first = done = 0
    for start, end in _tokens(line, dialect):
        typed += line.stored[done:start]
        if line.stored[done:start].endswith(b":"):  # the tokenizer starts afresh there
            before, typed, first = before + typed, b"", start
        listed = line.listed(start, end)
        shorter = (text for text in dialect.abbreviations(line.stored[start:end]) if len(text) < len(listed))
        right = (text for text in shorter if stores(typed + text, dialect) == line.stored[first:end])
        typed += min(right, key=len, default=listed)
        done = end
    return before + typed + line.stored[done:]


def stores(typed: bytes, dialect: Dialect) -> bytes | None:
    try:
        return dialect.syntax.tokenise(typed)
    except BasicError:
        return None


def _tokens(line: Line, dialect: Dialect) -> Iterator[tuple[int, int]]:
    """The spans that are not stored as they were typed."""
    wholes = [dialect.syntax.tokenise(word) for word in (b"ELSE", dialect.remark)]
    wholes = [whole for whole in wholes if whole.startswith(b":")]  # a colon may be stored with these
    for token in line.tokens:
        start, end = span(token)
        if whole := next(
            (each for each in wholes if start and line.stored.startswith(each, start - 1)), None
        ):
            yield start - 1, start - 1 + len(whole)
        elif token.type not in ("IDENTIFIER", "TEXT") and start < end:
            yield start, end
