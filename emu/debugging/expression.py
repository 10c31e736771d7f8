"""Expressions for watches and conditions. They are worked out on the host, and so never disturb the program.

They are spelt as in BASIC, but with spaces around words. Arithmetic is the host's, and true is -1.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, cast

from lark import Lark, LarkError, Token, Tree

Value = int | float | str | list[Any]
Functions = Mapping[str, Callable[..., Value]]

LONGEST = 200  # characters

_GRAMMAR = r"""
?start: either
?either: both | either OR both -> binary
?both: negation | both AND negation -> binary
?negation: comparison | NOT negation -> unary
?comparison: sum | comparison COMPARE sum -> binary
?sum: product | sum (PLUS | MINUS) product -> binary
?product: signed | product (TIMES | MOD) signed -> binary
?signed: power | MINUS signed -> unary
?power: atom | power POWER atom -> binary
?atom: NUMBER -> number | HEX -> hex | STRING -> string | "(" either ")"
     | NAME -> variable | NAME "(" [either ("," either)*] ")" -> element
OR.2: /OR\b/i
AND.2: /AND\b/i
NOT.2: /NOT\b/i
MOD.2: /MOD\b/i
COMPARE: /<>|<=|>=|[<>=]/
PLUS: "+"
MINUS: "-"
TIMES: /[*\/]/
POWER: "^"
NUMBER: /(\d+\.?\d*|\.\d+)(E[-+]?\d+)?/i
HEX: /(&H|\$)[0-9A-F]+/i
STRING: /"[^"]*"/
NAME: /[A-Z]\w*[$%!#]?/i
%ignore " "
"""
_COMPARISONS = {"=": "eq", "<>": "ne", "<": "lt", ">": "gt", "<=": "le", ">=": "ge"}
_ARITHMETIC: Functions = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: +left * +right,  # the signs refuse a string
    "/": operator.truediv,
    "^": math.pow,
    "MOD": math.fmod,
    "AND": lambda left, right: int(left) & int(right),
    "OR": lambda left, right: int(left) | int(right),
}
_FUNCTIONS: Functions = {"ABS": abs, "INT": math.floor, "LEN": len}


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", maybe_placeholders=False)


class Expression:
    def __init__(self, text: str) -> None:
        """ValueError if it is not one."""
        self.text = text.strip()
        if len(text) > LONGEST:
            raise ValueError(f"an expression can have at most {LONGEST} characters")
        try:
            self._tree = _parser().parse(text)
        except LarkError:
            raise ValueError(f"{self.text!r} is not an expression") from None

    def value(self, variables: Mapping[str, Any], functions: Functions) -> Value:
        """ValueError if it has none: a variable that has not been set does not count as zero."""
        try:
            return cast(Value, _value(self._tree, variables, {**_FUNCTIONS, **functions}))
        except KeyError as error:
            raise ValueError(f"there is no variable {error.args[0]}") from None
        except TypeError:
            raise ValueError("type mismatch") from None
        except ArithmeticError:
            raise ValueError("overflow, or division by zero") from None


def _value(tree: Tree[Token], variables: Mapping[str, Any], functions: Functions) -> Any:
    token = next(str(child) for child in tree.children if isinstance(child, Token))
    word = token.upper()
    operands = [_value(child, variables, functions) for child in tree.children if isinstance(child, Tree)]
    match tree.data:
        case "number":
            return int(token) if token.isdigit() else float(token)
        case "hex":
            return int(word.lstrip("&H$"), 16)
        case "string":
            return token[1:-1]
        case "variable":
            return variables[token]
        case "element" if word in functions:
            return functions[word](*operands)
        case "element":
            return variables[f"{token}({','.join(str(int(each)) for each in operands)})"]
        case "unary":
            return ~int(operands[0]) if word == "NOT" else -operands[0]
    return (
        -getattr(operator, _COMPARISONS[word])(*operands)
        if word in _COMPARISONS
        else _ARITHMETIC[word](*operands)
    )
