"""Makes each statement shorter without changing what it does.

No rewrite here is trusted. Each only proposes other words, which are taken if the real parser gives them
the same shape (see `shapes`), so precedence and the tokenizer's quirks need no rules of their own.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.outline import Kind, Step, Word, compose
from basic.authoring.shapes import shape_of, tree_of, value_of_words
from basic.authoring.values import Value
from basic.core.syntax import Constant

Words = Sequence[Word]
# For the words from an index on: where some of them end, and what might stand for those
Proposals = Callable[[Words, int, Dialect], Iterator[tuple[int, Words]]]

NEEDLESS = ([b";"], [b"STEP", b"1"], [b"<", b">", b"0"], [b"<", b">", b"."])  # in some places
LITERALS = (Kind.NUMBER, Kind.STRING)
MOST_TRIES = 400  # for one statement, which bounds the time that an absurd one takes

_DECIMAL = re.compile(rb"(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d{1,2})?")
_DATA_NUMBER = re.compile(rb"(-?)([\d.][\d.E+-]*|&[HOB][\dA-F]+)")
_NEEDS_NO_QUOTES = re.compile(rb'"((?! )[^\0-\x1f",:\x7f-\xff]*(?<! ))"')


def golfed(step: Step, dialect: Dialect) -> Step:
    words: Words = step.words
    tree = None if step.keyword in (b"DATA", b"REM") or not dialect.may_golf else tree_of(words, dialect)
    if tree is None:
        return step
    keeps_signs = any(node.data in dialect.sign_matters for node in tree.iter_subtrees())
    # A semicolon goes last, since without it the brackets next to it may be needed.
    for proposals in _simpler_formulas, _without_needless:
        words = _rewritten(words, proposals, keeps_signs, dialect)
    return Step(tuple(words))


def _rewritten(words: Words, proposals: Proposals, keeps_signs: bool, dialect: Dialect) -> Words:
    shape, tries, at = shape_of(words, dialect), 0, 0
    while at < len(words) and tries < MOST_TRIES:
        for end, shorter in proposals(words, at, dialect):
            tries += 1
            if keeps_signs and any(word.text in (b"(", b"+", b"-") for word in [words[at], *shorter[:1]]):
                continue
            if shape_of(proposed := [*words[:at], *shorter, *words[end:]], dialect) == shape:
                words, at = proposed, max(at - 3, 0)  # what is before it may now fold too
                break
        else:
            at += 1
    return words


def _without_needless(words: Words, at: int, dialect: Dialect) -> Iterator[tuple[int, Words]]:
    for needless in NEEDLESS:
        if [word.text for word in words[at : at + len(needless)]] == needless:
            yield at + len(needless), []


def _simpler_formulas(words: Words, at: int, dialect: Dialect) -> Iterator[tuple[int, Words]]:
    if words[at].text == b"(" and words[at - 1].kind is not Kind.NAME and (end := _closing(words, at)):
        yield end + 1, words[at + 1 : end]
    for end in _constant_ends(words, at):
        old = words[at:end]
        if (value := value_of_words(old, dialect)) is not None:
            for new in _literals(value, old, dialect):
                if _size(new) < _size(old) or (new[0].text, old[0].text, len(old)) == (b".", b"0", 1):
                    yield end, new


def _closing(words: Words, opening: int) -> int | None:
    depth = 0
    for at in range(opening, len(words)):
        depth += (words[at].text in (b"(", b"TAB(", b"SPC(")) - (words[at].text == b")")
        if not depth:
            return at
    return None


def _constant_ends(words: Words, at: int) -> Iterator[int]:
    """Of the simplest constant expressions here: a literal, two combined, or a function of one."""
    if words[at].text in (b"CHR$", b"ASC") and any(word.kind in LITERALS for word in words[at + 2 : at + 3]):
        yield at + 4
    first = at + (words[at].text == b"-")
    if first < len(words) and words[first].kind in LITERALS:
        second = first + 2 + any(word.text == b"-" for word in words[first + 2 : first + 3])
        if second < len(words) and words[second].kind in LITERALS:
            yield second + 1
        if first == at and words[at].kind is Kind.NUMBER:
            yield at + 1


def _literals(value: Value, old: Words, dialect: Dialect) -> Iterator[list[Word]]:
    """Ways to write a value, from the shortest."""
    place = old[0].place
    if isinstance(value, bytes):
        if dialect.typable.issuperset(value):
            yield [Word(Kind.STRING, b'"%b"' % value, place)]
        return
    sign = compose("-", place) * (value.value < 0)
    for text in _spellings(value, old):
        yield [*sign, Word(Kind.NUMBER, text, place)]


def _spellings(number: Constant, old: Words) -> list[bytes]:
    """Of a number without its sign. A binary fraction's decimal digits are known only from its old text."""
    written = old[-1].text.rstrip(b"!#").replace(b"D", b"E")
    if len(old) == 1 and _DECIMAL.fullmatch(written):
        value = Decimal(written.decode()).normalize()
    elif number.value == int(number.value):
        value = Decimal(abs(int(number.value))).normalize()
    else:
        return []
    _, digits, exponent = value.as_tuple()
    plain, mantissa = f"{value:f}".lstrip("0") or "0", "".join(map(str, digits))
    texts = ["."] * (not value) + [
        plain,
        f"{plain}!",
        f"{plain}#",
        f"{mantissa}E{exponent}",
        f"{mantissa}D{exponent}",
    ]
    return sorted((text.encode() for text in texts), key=len)


def _size(words: Words) -> int:
    """An abbreviation can be as short as two characters."""
    return sum(min(len(word.text), 2) if word.kind is Kind.KEYWORD else len(word.text) for word in words)


def reads_only_numbers(steps: Sequence[Step]) -> bool:
    reads = [step for step in steps if step.keyword == b"READ"]
    has_strings = any(word.text.endswith(b"$") for step in reads for word in step.words)
    return bool(reads) and not has_strings and not any(step.keyword == b"DEFSTR" for step in steps)


def data_item(text: bytes, place: Place, as_number: bool, dialect: Dialect) -> bytes:
    """The shortest DATA item that is read as this one is. Only a number's value matters, not its type."""
    if not dialect.may_golf:
        return text
    if not as_number:
        return found[1] if (found := _NEEDS_NO_QUOTES.fullmatch(text)) else text
    found = _DATA_NUMBER.fullmatch(text.upper())
    old = [Word(Kind.NUMBER, found[2], place)] if found else []
    value = value_of_words(old, dialect) if old else None
    if not (found and isinstance(value, Constant)) or (found[1] and value.value < 0):
        return text
    if not value.value:
        return b""
    for new in _literals(value, old, dialect):
        same = value_of_words(new, dialect)
        if isinstance(same, Constant) and same.value == value.value:
            return min(found[1] + b"".join(word.text for word in new), text, key=len)
    return text
