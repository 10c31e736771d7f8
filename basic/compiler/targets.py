"""Code that finds a variable or an element of an array, and assigns to it."""

from __future__ import annotations

from typing import Any, NamedTuple

from lark import Token

from basic.compiler import strings
from basic.compiler.emitter import Value
from basic.compiler.operators import numeric
from basic.compiler.unit import Unit, value_of
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.variables import Name, Reference
from basic.core.words import Type


class Target(NamedTuple):
    code: str  # can be assigned to
    type: Type
    cell: str  # code for its Variable or its Array
    reference: str  # code for its Reference


def name_of(unit: Unit, token: Token) -> Name:
    letters, suffix = token.value
    unit.charge(unit.costs.NAME_CHARACTER * (len(letters) - 1 + len(suffix)))
    return Name(letters[:2], unit.basic.type_of(letters, suffix))


def target(unit: Unit, tree: Any) -> Target:
    """A variable or an element to be assigned to. That creates it."""
    if tree.data == "element":
        return element_of(unit, *tree.children)
    name = name_of(unit, tree.children[0])
    if name in unit.words.variables:
        raise BasicError(Fault.SYNTAX)
    cell = unit.search_for(unit.basic.variables.variable(name), exists=True)
    unit.emit(f"if not {cell}.address: variables.create({cell})")
    return Target(f"{cell}.value", name.type, cell, unit.bind(Reference(name)))


def subscripts(unit: Unit, trees: tuple[Node, ...] | list[Node]) -> list[Value]:
    unit.charge(unit.costs.ARRAY + unit.costs.DIMENSION * (len(trees) - 1))
    unit.operators.nest(unit, False, +3)
    values = [unit.held(unit.operators.subscript(unit, numeric(value_of(unit, tree)))) for tree in trees]
    unit.operators.nest(unit, False, -3)
    unit.operators.combine_subscripts(unit, values)
    return values


def element_of(unit: Unit, token: Token, *trees: Node) -> Target:
    name = name_of(unit, token)
    array = unit.bind(cell := unit.basic.variables.array(name))
    match [value.code for value in subscripts(unit, trees)]:
        case [place]:
            unit.emit(f"if {place} >= {array}.length: variables.locate({array}, {place})")
        case [row, column]:
            outside = f"{row} >= {array}.rows or {column} >= {array}.columns"
            unit.emit(f"if {outside}: variables.locate({array}, {row}, {column})")
            place = f"{row} + {column} * {array}.rows"
        case several:
            place = unit.hold(f"variables.locate({array}, {', '.join(several)})")
    unit.search_for(cell, place, exists=True)
    return Target(f"{array}.values[{place}]", name.type, array, unit.call(Reference, unit.bind(name), place))


def assign(unit: Unit, destination: Target, value: Value) -> None:
    if value.is_string != (destination.type is Type.STRING):
        raise BasicError(Fault.TYPE_MISMATCH)
    if value.is_string:
        unit.charge(unit.costs.ASSIGN_STRING)
        unit.flow.leave_scratch(unit)
        unit.emit(f"{destination.code} = {strings.kept(unit, value)}")
    else:
        unit.charge(unit.costs.ASSIGN_INTEGER if destination.type is Type.INTEGER else unit.costs.ASSIGN)
        unit.latest = value = unit.held(unit.operators.convert(unit, value, destination.type))
        unit.emit(f"{destination.code} = {value.code}")
