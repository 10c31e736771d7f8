"""Constant arguments that the machine would refuse.

The limits are read off the annotations of the interpreter's handlers, and a number is made whole by the
interpreter's own routine. A few handlers check an argument only after they have begun to act, as the real
machine does. For those, `Dialect.limits` names the handler's limits, or its routine that checks, by rule or
function and by position. A name such as "paint position" stands for a rule within another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from inspect import Parameter
from itertools import chain, repeat
from typing import Any

from lark import Token, Tree

from basic.authoring.checking.formulas import Formulas
from basic.authoring.dialect import Dialect, Limits, Trial
from basic.authoring.lines import Clause
from basic.core.errors import BasicError, Fault
from basic.core.words import BYTE, INTEGER, Handler, Span

SUBSCRIPT = INTEGER, Span(0, INTEGER.high)
ON_INTEGERS = {"AND", "OR", "XOR", "EQV", "IMP", "MOD", "\\"}
DIVIDING = {"MOD", "\\"}  # of those

IsInteger = Callable[[Any], bool]  # whether a variable or an element is certain to be one


def out_of_range(clause: Clause, dialect: Dialect, is_integer: IsInteger) -> Iterator[tuple[int, str]]:
    """The offset of each, and a message."""
    with suppress(RecursionError):  # nested far deeper than any machine's stack allows
        formulas = Formulas(clause.tree, dialect)
        yield from _macros(clause, dialect, formulas)
        for part, message in chain(_impossible(formulas), _refused(clause, dialect, formulas, is_integer)):
            yield clause.start_of(part), message


def _impossible(formulas: Formulas) -> Iterator[tuple[Any, str]]:
    for node, fault in formulas.faults:
        why = "too large" if fault is Fault.OVERFLOW else "not defined"
        if node.data == "call":
            yield node.children[-1], f"out of range: {node.children[0].children[0].value} of this is {why}"
        elif fault is Fault.DIVISION_BY_ZERO:
            yield node.children[-1], "division by zero"
        else:
            yield node, f"out of range: the result of this is {why}"


def _refused(
    clause: Clause, dialect: Dialect, formulas: Formulas, is_integer: IsInteger
) -> Iterator[tuple[Any, str]]:
    for node in clause.tree.iter_subtrees():
        for limits, argument in _limited(node, dialect, is_integer):
            trial = limits if isinstance(limits, Trial) else _trial_of(limits, dialect)
            if (number := formulas.number(argument)) is not None and not _passes(trial, number):
                yield argument, f"out of range: this must be {trial.wanted}"
        match node.data, node.children:
            case "binary", [_, Token(value=sign), divisor] if (number := formulas[divisor]) is not None:
                if (sign == "/" and not number) or (sign in DIVIDING and abs(number) < 1):
                    yield divisor, "division by zero"


def _limited(node: Any, dialect: Dialect, is_integer: IsInteger) -> Iterator[tuple[Limits | Trial, Any]]:
    """Each argument that cannot be just any number, and its limits."""
    name, arguments, handlers = node.data, node.children, dialect.words.rules
    if name == "call":
        name, arguments, handlers = arguments[0].children[0].value, arguments[1:], dialect.words.functions
    if handler := handlers.get(name):
        yield from _declared(handler, arguments, dialect)
    inner = ((f"{name} {each.data}", each.children) for each in arguments if isinstance(each, Tree))
    for rule, children in (name, arguments), *inner:
        stated = dialect.limits.get(rule, {})
        yield from ((limits, children[index]) for index, limits in stated.items() if index < len(children))
    match name, arguments:
        case "on_goto" | "on_gosub", [choice, *_]:
            yield (BYTE,), choice
        case "element", [_, *subscripts]:
            yield from ((SUBSCRIPT, subscript) for subscript in subscripts)
        case "let" | "for", [target, *values] if is_integer(target):
            yield from (((INTEGER,), value) for value in values)
        case "binary", [left, Token(value=sign), right] if sign in ON_INTEGERS:
            yield from (((INTEGER,), operand) for operand in (left, right))
        case "complement", [operand]:
            yield (INTEGER,), operand


def _declared(handler: Handler, arguments: list[Any], dialect: Dialect) -> Iterator[tuple[Limits, Any]]:
    declared = handler.parameters
    more = repeat(declared[-1]) if declared and declared[-1].kind is Parameter.VAR_POSITIONAL else ()
    for parameter, argument in zip(chain(declared, more), arguments, strict=False):
        if limits := dialect.limits_of(parameter):
            yield limits, argument


def _trial_of(spans: Limits, dialect: Dialect) -> Trial:
    def check(number: Any) -> None:
        whole = dialect.narrowers[spans[0]](number)
        if not all(span.low <= whole <= span.high for span in spans[1:]):
            raise BasicError(Fault.ILLEGAL_QUANTITY)

    return Trial(check, f"from {spans[-1].low} to {spans[-1].high}")


def _passes(trial: Trial, number: Any) -> bool:
    with suppress(BasicError):
        trial.routine(number)
        return True
    return False


def _macros(clause: Clause, dialect: Dialect, formulas: Formulas) -> Iterator[tuple[int, str]]:
    if first_mistake := dialect.macros.get(clause.keyword):
        for argument in clause.tree.children:
            text = formulas[argument]
            index = first_mistake(text) if isinstance(text, bytes) else None
            if isinstance(argument, Tree) and index is not None:
                within = len('"') + index if argument.data == "text" else 0
                message = f"{clause.keyword} has no such command, or its number is out of range"
                yield clause.start_of(argument) + within, message
