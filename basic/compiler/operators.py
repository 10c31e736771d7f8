"""What a dialect must say about its operators and conversions, and the parts that all have in common."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from lark import Token

from basic.compiler.emitter import Emitter, Value
from basic.core.errors import BasicError, Fault
from basic.core.words import INTEGER, Span, Type

TRUTH = Span(-1, 0)
WHOLE_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}

# A relation's signs may come in any order, so its token holds them sorted.
RELATIONS = {"=": "==", "<": "<", ">": ">", "<=": "<=", "=>": ">=", "<>": "!="}
ALWAYS = "<=>"


class Operators(ABC):
    real: ClassVar[Type]  # the type of a function that gives a Number

    @abstractmethod
    def constant(self, unit: Emitter, token: Token) -> Value: ...

    @abstractmethod
    def binary(self, unit: Emitter, sign: str, left: Value, right: Value) -> Value:
        """Any operator but a relation, on numbers."""

    @abstractmethod
    def compare(self, unit: Emitter, relation: str, left: Value, right: Value) -> str:
        """Code for a Python relation between two numbers."""

    @abstractmethod
    def negate(self, unit: Emitter, value: Value) -> Value: ...

    @abstractmethod
    def narrow(self, unit: Emitter, value: Value, span: Span) -> Value:
        """A number as a Byte, an Integer or an Address."""

    @abstractmethod
    def subscript(self, unit: Emitter, value: Value) -> Value:
        """A number as a subscript, which is an int and not negative."""

    @abstractmethod
    def convert(self, unit: Emitter, value: Value, kind: Type) -> Value:
        """A number as a variable of this type holds it."""

    def compare_strings(self, unit: Emitter, relation: str, left: Value, right: Value) -> str:
        unit.charge(unit.costs.COMPARE_STRINGS)
        return unit.hold(f"{compared(left)} {relation} {compared(right)}")

    def combine_subscripts(self, unit: Emitter, subscripts: list[Value]) -> None:
        """Charge for whatever depends on their values."""
        return

    def loop_limit(self, unit: Emitter, value: Value, kind: Type) -> Value:
        """A number as FOR keeps its limit."""
        return self.convert(unit, value, kind)

    def argument(self, unit: Emitter, value: Value) -> Value:
        """A number as a mathematical function takes it."""
        return value

    def truth(self, unit: Emitter, value: Value) -> str:
        """Code for what IF makes of a value."""
        return value.test or numeric(value).code

    def set_aside(self, unit: Emitter, sign: str, left: Value) -> Value:
        """A left operand, as it waits for the right one to be worked out."""
        return left

    def nest(self, unit: Emitter, operator: bool, change: int) -> None:  # noqa: B027
        """An operand or a bracket is entered (+1) or left (-1). The real stack may be too small."""


def compared(string: Value) -> str:
    """Code for a string that is only to be compared, and so need not be copied twice."""
    return f"ram[{string.place}]" if string.place and not string.descriptor else string.code


def numeric(value: Value) -> Value:
    if value.is_string:
        raise BasicError(Fault.TYPE_MISMATCH)
    return value


def whole_result(sign: str, left: Value, right: Value, exact: Span) -> Span | None:
    """The bounds of a sum, difference or product, if plain ints are sure to give the machine's answer."""
    if sign not in WHOLE_OPERATIONS or left.span is None or right.span is None:
        return None
    corners = [WHOLE_OPERATIONS[sign](a, b) for a in left.span for b in right.span]
    return (
        Span(min(corners), max(corners)) if exact.low <= min(corners) <= max(corners) <= exact.high else None
    )


def bitwise(sign: str, left: Value, right: Value) -> Value:
    """AND, OR or XOR, as `&`, `|` or `^`, of two Integers."""
    code = f"({left.code} {sign} {right.code})"
    if left.within(TRUTH) and right.within(TRUTH):
        joined = {"&": "and", "|": "or"}.get(sign)
        test = joined and f"({left.test or left.code} {joined} {right.test or right.code})"
        return Value(code, Type.INTEGER, TRUTH, test, stored=True)
    masks = [span.high for span in (left.span, right.span) if span and span.low >= 0]
    return Value(code, Type.INTEGER, Span(0, min(masks)) if masks and sign == "&" else INTEGER, stored=True)


def checked(unit: Emitter, value: Value, span: Span, convert: Callable[[Any], int]) -> Value:
    """A number as an int in this span. `convert` deals with any that is not one already, or raises."""
    if value.within(span):
        return value
    name = unit.hold(value.code)
    inside = f"{span.low} <= {name} <= {span.high}"
    fits = inside if value.span else f"(type({name}) is int and {inside})"
    unit.emit(f"if not {fits}: {name} = {unit.call(convert, name)}")
    return Value(name, Type.INTEGER, span, stored=True)
