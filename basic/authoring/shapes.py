"""What a statement means, apart from how it is written.

A *shape* is the real parser's tree without whatever makes no difference: brackets, the spelling of numbers,
the working of constant expressions, and optional words. Two statements with one shape do the same.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from lark import Token

from basic.authoring.dialect import Dialect
from basic.authoring.lines import clauses_of, leaves, span
from basic.authoring.outline import NOWHERE, Kind, Word, compose
from basic.authoring.shortest import stores
from basic.authoring.values import Value, value_of
from basic.core.syntax import Constant, Node

CACHED = 1 << 13  # an editor has the same statements packed again at every keystroke
STAND_INS = {Kind.LABEL: b"1", Kind.ART: b"A$"}


def tree_of(words: Sequence[Word], dialect: Dialect) -> Node | None:
    """None for a statement that has a syntax error. Names must be short already."""
    return _parsed(b" ".join(STAND_INS.get(word.kind, word.text) for word in words), dialect)


@lru_cache(CACHED)
def _parsed(typed: bytes, dialect: Dialect) -> Node | None:
    stored = stores(typed, dialect)
    clause = next(clauses_of(stored, dialect.syntax)) if stored else None
    return clause.tree if clause and not clause.fault and clause.stray is None else None


def value_of_words(words: Sequence[Word], dialect: Dialect, exactly: bool = True) -> Value | None:
    tree = tree_of(compose("{} = {}", NOWHERE, [Word(Kind.NAME, b"A")], words), dialect)
    return value_of(tree.children[-1], dialect, exactly) if tree else None


def shape_of(words: Sequence[Word], dialect: Dialect) -> object:
    return _shape(tree_of(words, dialect), dialect)


def _shape(node: Any, dialect: Dialect) -> Any:
    if node is None or isinstance(node, Token):
        return None if node is None else ("token", node.value)
    if (value := value_of(node, dialect)) is not None:
        return value
    parts = [_shape(child, dialect) for child in node.children]
    match node.data, parts:
        case "brackets", [inner]:
            return inner
        case "print", [*items, last]:
            parts = [*(item for item in items if item != ("semicolon",)), last]
        case "for", [*_, Constant(1)]:
            parts[-1] = None
        case "if", [("binary", left, ("relation", ("token", "<>")), Constant(0)), _] if not _is_string(node):
            parts[0] = left
    return (str(node.data), *parts)


def _is_string(tree: Any) -> bool:
    """Whether an expression begins with one. To compare that with 0 is a mistake, which must stay."""
    first = min(leaves(tree), key=span)
    return isinstance(first.value, bytes) or first.value[-1:] in ("$", ("$",))


def is_truth(tree: Any) -> bool:
    """Whether an expression can only be 0 or -1."""
    match tree.data, tree.children:
        case "brackets" | "complement", [inner]:
            return is_truth(inner)
        case "binary", [left, Token(value="AND" | "OR"), right]:
            return is_truth(left) and is_truth(right)
        case "binary", [_, sign, _]:
            return not isinstance(sign, Token)
    return False
