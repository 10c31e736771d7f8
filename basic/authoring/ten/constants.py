"""CONST and ART: names that stand for their values, and take no room in the packed program."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.outline import Kind, SourceError, Step, Word, compose, outside_brackets
from basic.authoring.shapes import value_of_words
from basic.core.syntax import Constant

MOST_WORDS = 256  # in a value: each constant could otherwise double the one before
SETTING = {b"NEXT", b"DIM", b"READ", b"GETKEY", b"SWAP"}  # each takes a list of variables
TIGHTER = {b"*", b"/", b"^", b"\\", b"MOD"}  # than + and -

_IN_MACRO = re.compile(rb"= *([A-Z]\w*) *;", re.IGNORECASE)


class Constants:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self.values: dict[bytes, Sequence[Word]] = {}
        self.places: dict[bytes, Place] = {}

    def define(self, step: Step) -> None:
        """From `CONST name = value`."""
        match step.words[1:]:
            case [Word(Kind.NAME) as name, Word(text=b"="), *value] if _is_one(value):
                self.add(name, [Word(Kind.NUMBER, b"0")])  # so that a mistake here is not found at each use
                self.values[name.text] = self._folded(name, value)
            case _:
                raise SourceError(step.place, "syntax error: this should be CONST name = value")

    def add(self, name: Word, value: Sequence[Word]) -> None:
        if first := self.places.get(name.text):
            raise SourceError(name.place, f"{_spelt(name)} is a constant already, in row {first.row}")
        self.values[name.text], self.places[name.text] = value, name.place

    def _folded(self, name: Word, written: Sequence[Word]) -> Sequence[Word]:
        for word in written:
            if word.kind is Kind.NAME and (word.text not in self.values or word.text == name.text):
                raise SourceError(word.place, f"{_spelt(word)} is not a constant that has been defined above")
        words = list(self._replaced(written))
        if len(words) > MOST_WORDS:
            raise SourceError(name.place, "this value is too long for any line")
        if len(words) == 1:
            return words
        value = value_of_words(words, self._dialect, exactly=False)
        if isinstance(value, Constant) and value.value == int(value.value):
            words = compose("{}", name.place, int(value.value))
        return words if len(words) == 1 else compose("( {} )", name.place, words)

    def substituted(self, step: Step) -> Step:
        if step.keyword == b"DATA":
            return Step(tuple(new for word in step.words for new in self._in_data(word)))
        for target in _targets(step):
            if target.text in self.values:
                raise SourceError(target.place, f"{_spelt(target)} is a constant, so it cannot be set")
        if step.keyword.startswith(b"DEF") and step.keyword.decode() in self._dialect.syntax.keywords - {
            "DEF"
        }:
            return step  # its names are only letters
        named = {word.place for word in step.words if word.kind is Kind.NAME and word.text in self.values}
        words = list(self._replaced(step.words))
        if len(words) > 2 * MOST_WORDS:
            raise SourceError(step.place, "with its constants, this statement is too long for any line")
        words = _with_summed_offsets(words, named)
        return Step(
            tuple(map(self._in_macro, words) if step.keyword.decode() in self._dialect.macros else words)
        )

    def _replaced(self, words: Sequence[Word]) -> Iterator[Word]:
        for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
            if (
                word.kind is not Kind.NAME
                or word.text not in self.values
                or (before and before.text == b"FN")
            ):
                yield word
            elif after and after.text == b"(":
                raise SourceError(word.place, f"{_spelt(word)} is a constant, so it cannot be an array")
            else:
                yield from (part._replace(place=word.place) for part in self.values[word.text])

    def _in_data(self, item: Word) -> list[Word]:
        value = self.values.get(item.text.upper()) if item.kind is Kind.VERBATIM else None
        if value is None:
            return [item]
        if value[0].kind is Kind.ART:
            return [item._replace(text=b"%d" % byte) for byte in value[0].text]
        if (text := _literal(value)) is None:
            raise SourceError(item.place, f"{_spelt(item)} is not a plain number or string, as DATA needs")
        return [item._replace(text=text)]

    def _in_macro(self, word: Word) -> Word:
        def number(escape: re.Match[bytes]) -> bytes:
            value = self.values.get(escape[1].upper())
            return (value and _literal(value)) or escape[0]

        return word._replace(text=_IN_MACRO.sub(number, word.text)) if word.kind is Kind.STRING else word


def _is_one(value: Sequence[Word]) -> bool:
    return bool(value) and all(word.text != b"," for word in outside_brackets(value))


def _targets(step: Step) -> Iterator[Word]:
    """The names that a statement plainly sets. One after # is a file's number."""
    words = step.words if step.keyword in SETTING else step.words[step.keyword == b"FOR" :][:1]
    for before, word in pairwise([step.words[0], *outside_brackets(words)]):
        if word.kind is Kind.NAME and before.text != b"#":
            yield word


def _with_summed_offsets(words: list[Word], named: set[Place]) -> list[Word]:
    """`vic + colours + 1` as `vic + 40`. The numbers must be whole, and one of each two a constant's."""
    at = 1
    while at + 4 <= len(words):
        before, first_sign, first, second_sign, second, *after = words[at - 1 : at + 5]
        if (
            (before.kind is Kind.NAME or before.text == b")")
            and {first_sign.text, second_sign.text} <= {b"+", b"-"}
            and all(word.kind is Kind.NUMBER and word.text.isdigit() for word in (first, second))
            and (first.place in named or second.place in named)
            and not any(word.text in TIGHTER for word in after)
        ):
            total = int(first_sign.text + first.text) + int(second_sign.text + second.text)
            words[at : at + 4] = compose("{}" if total < 0 else "+ {}", first.place, total)
            named = {*named, first.place}
        else:
            at += 1
    return words


def _literal(value: Sequence[Word]) -> bytes | None:
    match value:
        case [Word(Kind.NUMBER | Kind.STRING, text)]:
            return text
        case [Word(text=b"("), Word(text=b"-"), Word(Kind.NUMBER, text), Word(text=b")")]:
            return b"-" + text
    return None


def _spelt(word: Word) -> str:
    return word.text.decode().lower()
