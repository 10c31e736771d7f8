"""Constant arguments that the machine would refuse.

The limits are read off the annotations of the interpreter's handlers, and a number is made whole by the
interpreter's own routine. A few handlers check an argument only after they have begun to act, as the real
machine does. For those, `Dialect.limits` names the handler's limits, by rule or function and by position.
A function that needs nothing of the machine, such as SQR or ASC, is simply called.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from inspect import Parameter
from itertools import chain, repeat
from typing import Annotated, Any, get_origin

from lark import Token, Tree

from basic.authoring.dialect import Dialect, Limits
from basic.authoring.lines import Clause
from basic.authoring.values import value_of
from basic.compiler.calls import alternatives
from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Constant
from basic.core.words import BYTE, INTEGER, Handler, Span

SUBSCRIPT = INTEGER, Span(0, INTEGER.high)
ON_INTEGERS = {"AND", "OR", "XOR", "EQV", "IMP", "MOD", "\\"}
DIVIDING = {"/", "MOD", "\\"}


def out_of_range(clause: Clause, dialect: Dialect) -> Iterator[tuple[int, str]]:
    """The offset of each, and a message."""
    with suppress(RecursionError):  # nested far deeper than any machine's stack allows
        yield from _macros(clause, dialect)
        for node in clause.tree.iter_subtrees():
            yield from ((clause.start_of(part), message) for part, message in _impossible(node, dialect))
            for spans, argument in _limited(node, dialect):
                value = value_of(argument, dialect)
                if isinstance(value, Constant) and not _is_within(value.value, spans, dialect):
                    low, high = spans[-1]
                    yield clause.start_of(argument), f"out of range: this must be from {low} to {high}"


def _impossible(node: Any, dialect: Dialect) -> Iterator[tuple[Any, str]]:
    match node.data, node.children:
        case "binary", [_, Token(value=sign), divisor] if sign in DIVIDING:
            if isinstance(value := value_of(divisor, dialect, exactly=False), Constant) and not value.value:
                yield divisor, "division by zero"
        case "call", [Tree(children=[Token(value=name)]), argument] if name in dialect.words.functions:
            if fault := _fault(dialect.words.functions[name], argument, dialect):
                why = "too large" if fault is Fault.OVERFLOW else "not defined"
                yield argument, f"out of range: {name} of this is {why}"


def _fault(handler: Handler, argument: Any, dialect: Dialect) -> Fault | int | None:
    """Of a function of one argument. One that takes a whole number has its limits instead."""
    parts = {"arithmetic": dialect.arithmetic, "clock": Clock()}
    value = value_of(argument, dialect)
    if value is None or set(handler.uses) - parts.keys() or any(_declared(handler, [argument], dialect)):
        return None
    try:
        handler.function(*map(parts.get, handler.uses), value if isinstance(value, bytes) else value.value)
    except BasicError as error:
        return error.fault
    return None


def _limited(node: Any, dialect: Dialect) -> Iterator[tuple[Limits, Any]]:
    """Each argument that must be a whole number, and its limits."""
    name, arguments, handlers = node.data, node.children, dialect.words.rules
    if name == "call":
        name, arguments, handlers = arguments[0].children[0].value, arguments[1:], dialect.words.functions
    if handler := handlers.get(name):
        yield from _declared(handler, arguments, dialect)
    stated = dialect.limits.get(name, {})
    yield from ((limits, arguments[index]) for index, limits in stated.items() if index < len(arguments))
    match name, arguments:
        case "on_goto" | "on_gosub", [choice, *_]:
            yield (BYTE,), choice
        case "element", [_, *subscripts]:
            yield from ((SUBSCRIPT, subscript) for subscript in subscripts)
        case "let" | "for", [target, *values] if target.children[0].value.suffix == "%":
            yield from (((INTEGER,), value) for value in values)
        case "binary", [left, Token(value=sign), right] if sign in ON_INTEGERS:
            yield from (((INTEGER,), operand) for operand in (left, right))
        case "complement", [operand]:
            yield (INTEGER,), operand


def _declared(handler: Handler, arguments: list[Any], dialect: Dialect) -> Iterator[tuple[Limits, Any]]:
    declared = handler.parameters
    more = repeat(declared[-1]) if declared and declared[-1].kind is Parameter.VAR_POSITIONAL else ()
    for parameter, argument in zip(chain(declared, more), arguments, strict=False):
        kind = alternatives(parameter.annotation)[0]
        if get_origin(kind) is Annotated and kind.__metadata__[0] in dialect.narrowers:
            yield kind.__metadata__, argument


def _is_within(number: Any, spans: Limits, dialect: Dialect) -> bool:
    try:
        whole = dialect.narrowers[spans[0]](number)
    except BasicError:
        return False
    return all(span.low <= whole <= span.high for span in spans[1:])


def _macros(clause: Clause, dialect: Dialect) -> Iterator[tuple[int, str]]:
    if first_mistake := dialect.macros.get(clause.keyword):
        for argument in clause.tree.children:
            text = value_of(argument, dialect)
            index = first_mistake(text) if isinstance(text, bytes) else None
            if isinstance(argument, Tree) and index is not None:
                within = len('"') + index if argument.data == "text" else 0
                message = f"{clause.keyword} has no such command, or its number is out of range"
                yield clause.start_of(argument) + within, message
