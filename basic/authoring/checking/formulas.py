"""Works out the constant formulas of a statement with the machine's own routines."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from lark import Token, Tree

from basic.authoring.dialect import Dialect
from basic.authoring.values import value_of
from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Constant, Node


class Formulas:
    """A value is a number or bytes. A function counts if it needs nothing of the machine, as SQR and ASC."""

    def __init__(self, statement: Node, dialect: Dialect) -> None:
        self._dialect = dialect
        self._values: dict[int, Any] = {}  # by the identity of a node, since trees compare by content
        self.faults: list[tuple[Any, Fault | int]] = []  # each formula that the machine cannot work out
        for node in statement.iter_subtrees():  # from the leaves up
            try:
                self._values[id(node)] = self._worked_out(node)
            except BasicError as error:
                self.faults.append((node, error.fault))

    def __getitem__(self, tree: object) -> Any:
        """None if it is not constant."""
        return self._values.get(id(tree))

    def number(self, tree: object) -> Any:
        return None if isinstance(self[tree], bytes) else self[tree]

    def _worked_out(self, node: Any) -> Any:
        dialect = self._dialect
        match node.data, node.children:
            case "brackets", [inner]:
                return self[inner]
            case "negate", [operand] if self.number(operand) is not None:
                return -self[operand]
            case "binary", [left, Token(value=sign), right] if sign in dialect.operators:
                if None not in (operands := (self.number(left), self.number(right))):
                    return dialect.operators[sign](dialect.arithmetic, *operands)
            case "call", [Tree(children=[Token(value=name)]), argument] if self[argument] is not None:
                if function := _function(name, dialect):
                    return function(self[argument])
        value = value_of(node, dialect)
        return value.value if isinstance(value, Constant) else value


def _function(name: str, dialect: Dialect) -> Callable[[Any], Any] | None:
    """One that takes a whole number has its limits instead."""
    parts = {"arithmetic": dialect.arithmetic, "clock": Clock()}
    handler = dialect.words.functions.get(name)
    if not handler or set(handler.uses) - parts.keys() or dialect.limits_of(handler.parameters[0]):
        return None
    return lambda argument: handler.function(*map(parts.get, handler.uses), argument)
