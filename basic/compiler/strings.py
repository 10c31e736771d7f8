"""Code that keeps the heap's temporaries in step with an expression."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from lark import Token

from basic.compiler.emitter import Emitter, Value
from basic.core.errors import BasicError, Fault
from basic.core.words import Type


def literal(unit: Emitter, token: Token) -> Value:
    text: bytes = token.value
    unit.charge(unit.costs.STRING_LITERAL + unit.costs.LITERAL_CHARACTER * len(text))
    start = (token.start_pos or 0) + 1
    if unit.basic.heap.copies_literal(start):
        return created(unit, unit.bind(text), [])
    _take_descriptor(unit)
    return Value(
        unit.bind(text), Type.STRING, place=unit.bind(slice(start, start + len(text))), descriptor=True
    )


def created(unit: Emitter, code: str, operands: Sequence[Value]) -> Value:
    """A new string, made from these operands."""
    name = unit.hold(code)
    unit.emit(f"heap.create({name}, {_free_descriptors(unit, operands)})")
    _take_descriptor(unit)
    return Value(name, Type.STRING, temporary=True, descriptor=True)


def joined(unit: Emitter, left: Value, right: Value) -> Value:
    unit.charge(unit.costs.JOIN)
    return created(unit, f"{left.code} + {right.code}", [left, right])


def release(unit: Emitter, operands: Sequence[Value]) -> None:
    if count := _free_descriptors(unit, operands):
        unit.emit(f"heap.release({count})")


def kept(unit: Emitter, value: Value) -> str:
    """Code for the slice that a variable is to hold."""
    _free_descriptors(unit, [value])
    if value.temporary:
        return "heap.temporaries.pop()"
    return f"heap.copy({value.place})" if value.place else f"heap.store({value.code})"


def place_of(value: Value) -> str:
    """Code for the slice of RAM where a string lies. One that has no place yet is given one."""
    return "heap.temporaries[-1]" if value.temporary else value.place or f"heap.store({value.code})"


def with_code(value: Value, code: str) -> Value:
    """A value with other code, which holds the same temporary on the heap."""
    return replace(value, code=code)


def _take_descriptor(unit: Emitter) -> None:
    unit.descriptors += 1
    if unit.descriptors > unit.basic.heap.most_temporaries:
        raise BasicError(Fault.FORMULA_TOO_COMPLEX)


def _free_descriptors(unit: Emitter, operands: Sequence[Value]) -> int:
    """How many of these have a temporary to drop."""
    unit.descriptors -= sum(value.descriptor for value in operands)
    return sum(value.temporary for value in operands)
