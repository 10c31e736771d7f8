"""Mistakes with the labels of a .ten source."""

from __future__ import annotations

from collections.abc import Iterator

from basic.authoring.dialect import Dialect
from basic.authoring.findings import did_you_mean
from basic.authoring.outline import If, Item, Kind, Label, SourceError, Step, Word, steps_of, walk
from basic.authoring.ten.rows import is_keyword


def label_mistakes(items: list[Item], dialect: Dialect) -> Iterator[SourceError]:
    labels: dict[bytes, Label] = {}
    for item in walk(items):
        if isinstance(item, Label) and (first := labels.setdefault(item.name, item)) is not item:
            yield SourceError(item.place, f"{_spelt(item.name)} is a label already, in row {first.place.row}")
    jumps = [word for step in steps_of(items) for word in step.words if word.kind is Kind.LABEL]
    names = [_spelt(name) for name, label in labels.items() if not label.is_made_up]
    for word in jumps:
        if word.text not in labels:
            name = _spelt(word.text)
            near = did_you_mean(name, names) or did_you_mean(name.upper(), dialect.syntax.keywords)
            yield SourceError(word.place, f"there is no label called {name}{near}")

    # A label may be spelt like a keyword, but not where it could as well be the statement.
    lone = list(_lone_words(items))
    for word in lone:
        if word.text in labels:
            yield SourceError(
                word.place, f"{word.text.decode()} is both a statement and a label: rename the label"
            )
    for unused in sorted(labels.keys() - {word.text for word in jumps + lone}):
        if is_keyword(unused.decode(), dialect):
            message = f"nothing jumps to this label: for the statement {unused.decode()}, leave out the colon"
            yield SourceError(labels[unused].place, message)


def _lone_words(items: list[Item]) -> Iterator[Word]:
    """The statements of one word that follow a THEN or an ELSE in its row, as a label can."""
    for choice in (item for item in items if isinstance(item, If)):
        for branch in choice.then, choice.otherwise:
            match branch:
                case [Step([word]), *_] if word.place.row == choice.head.place.row:
                    yield word
            yield from _lone_words(branch)


def _spelt(label: bytes) -> str:
    return label.decode().lower()
