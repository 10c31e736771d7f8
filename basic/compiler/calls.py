"""Calling a handler: each child of a rule becomes an argument, as its annotation asks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from inspect import Parameter
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from lark import Token, Tree

from basic.compiler import strings
from basic.compiler.emitter import Value
from basic.compiler.operators import numeric
from basic.compiler.targets import target
from basic.compiler.unit import NOTHING, Unit, value_of
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.tasks import Task
from basic.core.variables import Reference
from basic.core.words import INTEGER, Handler, Operand, Span, Type

Child = Node | Token | Value | None
# A handler's `before` runs when its statement is compiled. It may emit code or raise, and gives the children.
Before = Callable[[Unit, Handler, Sequence[Child]], Sequence[Child]]


def generator_for(handler: Handler) -> Callable[..., Value]:
    return lambda unit, *children: invoke(unit, handler, children)


def invoke(unit: Unit, handler: Handler, children: Sequence[Child]) -> Value:
    if handler.before:
        children = handler.before(unit, handler, children)
    unit.charge(handler.cost if isinstance(handler.cost, int) else handler.cost(unit.costs))
    unit.ends_block |= handler.last
    parameters = list(handler.parameters)
    if parameters and parameters[-1].kind is Parameter.VAR_POSITIONAL:
        parameters += parameters[-1:] * (len(children) - len(parameters))
        parameters = parameters[: len(children)] if len(children) < len(handler.parameters) else parameters
    arguments = [argument(unit, p.annotation, child) for p, child in zip(parameters, children, strict=False)]
    gives, waits = result_of(handler.returns)
    surplus = len(children) > len(parameters)
    lacking = any(parameter.default is Parameter.empty for parameter in parameters[len(children) :])
    if lacking or (surplus and gives is not NoneType):
        raise BasicError(Fault.SYNTAX)

    if "basic" in handler.uses or "machine" in handler.uses:
        unit.flow.leave_scratch(unit)
    parts = map(unit.bind, handler.parts(unit.basic))
    call = unit.call(handler.function, *parts, *(value.code for value in arguments))
    if gives is bytes and not waits:
        return strings.created(unit, call, arguments)
    strings.release(unit, arguments)
    if waits:
        unit.wait(call)
        call = "basic.result"
    if gives is not NoneType:
        return strings.created(unit, call, []) if gives is bytes else _number(unit, unit.hold(call), gives)
    if not waits:
        unit.emit(call)
    if surplus:
        raise BasicError(Fault.SYNTAX)
    return NOTHING


def argument(unit: Unit, annotation: Any, child: Child) -> Value:
    if child is None or (isinstance(child, Tree) and child.data == "omitted"):
        return NOTHING
    if isinstance(child, Token):
        return Value(unit.bind(child.value), None)
    kinds = alternatives(annotation)
    if Reference in kinds and isinstance(child, Tree):
        return Value(target(unit, child).reference, None)
    value = child if isinstance(child, Value) else value_of(unit, child)
    if value.type is None:
        return value
    if Operand in kinds:
        return strings.with_code(value, unit.call(Operand, value.code, unit.bind(value.type)))
    if bytes in kinds:
        if len(kinds) == 1 and not value.is_string:
            raise BasicError(Fault.TYPE_MISMATCH)
        return value
    if span := _span(kinds[0]):
        value = unit.operators.narrow(unit, numeric(value), span)
        for allowed in kinds[0].__metadata__[1:]:
            value = _restricted(unit, value, allowed)
        return value
    return unit.operators.argument(unit, numeric(value))


def _restricted(unit: Unit, value: Value, allowed: Span) -> Value:
    if not value.within(allowed):
        value = unit.held(value)
        refusal = unit.raising(Fault.ILLEGAL_QUANTITY)
        unit.emit(f"if not {allowed.low} <= {value.code} <= {allowed.high}: {refusal}")
    return value


@cache
def alternatives(annotation: Any) -> list[Any]:
    """The types that an annotation allows, besides None."""
    if get_origin(annotation) in (Union, UnionType):
        return [kind for kind in get_args(annotation) if kind is not NoneType]
    return [annotation]


@cache
def _span(annotation: Any) -> Span | None:
    return annotation.__metadata__[0] if get_origin(annotation) is Annotated else None


@cache
def result_of(annotation: Any) -> tuple[Any, bool]:
    """What a handler gives, and whether it may have to be waited for."""
    kind = alternatives(annotation)[0]
    kind = get_origin(kind) or kind
    if isinstance(kind, type) and issubclass(kind, Task):
        return kind.gives or NoneType, True
    return annotation, False


def _number(unit: Unit, name: str, annotation: Any) -> Value:
    if span := _span(annotation):
        small = INTEGER.low <= span.low and span.high <= INTEGER.high
        return Value(name, Type.INTEGER if small else Type.SINGLE, span, stored=True)
    is_number = get_origin(annotation) in (Union, UnionType) and int in get_args(annotation)
    return Value(name, unit.operators.real if is_number else None)
