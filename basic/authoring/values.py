"""The values of constant expressions."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from lark import Token, Tree

from basic.authoring.dialect import Dialect
from basic.core.syntax import Constant
from basic.core.words import BYTE, INTEGER, Type

LARGEST_EXACT = 999_999  # every dialect's floats hold the whole numbers up to this, and their sums
LARGEST_POWER = 64

_ARITHMETIC: dict[str, Callable[[int, int], int | None]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right and not left % right else None,
    "^": lambda left, right: left**right if 0 <= right <= LARGEST_POWER else None,
}
_ON_INTEGERS: dict[str, Callable[[int, int], int | None]] = {
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
    "\\": lambda left, right: left // right if left >= 0 < right else None,
    "MOD": lambda left, right: left % right if left >= 0 < right else None,
}

Value = Constant | bytes


def value_of(tree: Any, dialect: Dialect, exactly: bool = True) -> Value | None:
    """What the machine would get, to the last bit and with its type. None unless that is certain.

    Without `exactly`, it is the value in ordinary arithmetic, if every step gives a whole number.
    """
    if not isinstance(tree, Tree):
        return None
    if tree.data in ("number", "text") and isinstance(token := tree.children[0], Token):
        literal: Value = token.value
        return literal
    if tree.data not in ("brackets", "negate", "binary", "call"):
        return None
    parts = [_part(child, dialect, exactly) for child in tree.children]
    match tree.data, parts:
        case "brackets", [Constant() | bytes() as inner]:
            return inner
        case "negate", [Constant(number, kind)] if number != INTEGER.low:
            return Constant(-number, kind)
        case "binary", [bytes() as left, "+", bytes() as right] if len(left + right) <= BYTE.high:
            return left + right
        case "binary", [Constant() as first, str() as sign, Constant() as second]:
            return _combined(first, sign, second, dialect, exactly)
        case "call", ["CHR$", Constant(code)] if code == int(code) and 0 <= code <= BYTE.high:
            return bytes([int(code)])
        case "call", ["ASC", bytes() as text] if text:
            return Constant(text[0], whole_type(dialect))
    return None


def _part(child: Any, dialect: Dialect, exactly: bool) -> object:
    if isinstance(child, Tree) and child.data == "function":
        child = child.children[0]
    return child.value if isinstance(child, Token) else value_of(child, dialect, exactly)


def _combined(left: Constant, sign: str, right: Constant, dialect: Dialect, exactly: bool) -> Constant | None:
    numbers = [left.value, right.value]
    if any(number != int(number) or abs(number) > LARGEST_EXACT for number in numbers):
        return None
    operation = _ARITHMETIC.get(sign) or _ON_INTEGERS.get(sign)
    result = operation(*map(int, numbers)) if operation else None
    if result is None:
        return None
    kind = whole_type(dialect)
    is_integer = kind is Type.INTEGER
    # A power goes by logarithms, and a quotient of integers is a float.
    if exactly and (sign == "^" or (sign == "/" and is_integer) or {left.type, right.type} != {kind}):
        return None
    largest = INTEGER.high if exactly and (is_integer or sign in _ON_INTEGERS) else LARGEST_EXACT
    return Constant(result, kind) if max(map(abs, [result, *numbers])) <= largest else None


@cache
def whole_type(dialect: Dialect) -> Type:
    """The type of a small whole number in a program's text."""
    one: Constant = next(dialect.syntax.tokens(dialect.syntax.tokenise(b"1") + b"\0", 0)).value
    return one.type
