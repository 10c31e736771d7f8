"""Leaves out the tests whose answer is a constant, as in `WHILE 1`, or `IF debug` with a CONST."""

from __future__ import annotations

from collections.abc import Sequence

from basic.authoring.dialect import Dialect
from basic.authoring.outline import If, Item, Label, Step, Word, walk
from basic.authoring.shapes import value_of_words
from basic.core.syntax import Constant

SEARCHED_FOR = {b"DATA", b"DO", b"LOOP"}  # the machine finds these in the text, whether or not they run


def without_decided(items: list[Item], dialect: Dialect) -> list[Item]:
    kept: list[Item] = []
    for item in items:
        if isinstance(item, If):
            then, otherwise = (without_decided(branch, dialect) for branch in (item.then, item.otherwise))
            truth = _truth(item.head.words[1:-1], dialect)
            taken, other = (then, otherwise) if truth else (otherwise, then)
            kept += taken if truth is not None and _can_go(other) else [If(item.head, then, otherwise)]
        elif isinstance(item, Step) and item.opening == b"DO WHILE" and _truth(item.words[2:], dialect):
            kept.append(Step(item.words[:1]))
        else:
            kept.append(item)
    return kept


def _truth(condition: Sequence[Word], dialect: Dialect) -> bool | None:
    value = value_of_words(condition, dialect) if dialect.may_golf else None
    return bool(value.value) if isinstance(value, Constant) else None


def _can_go(branch: list[Item]) -> bool:
    return not any(isinstance(item, Label) or item.keyword in SEARCHED_FOR for item in walk(branch))
