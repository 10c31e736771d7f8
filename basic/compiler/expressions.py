"""Code for expressions and assignments."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from lark import Token

from basic.compiler import calls, strings
from basic.compiler.emitter import Value, whole
from basic.compiler.operators import ALWAYS, RELATIONS, TRUTH, numeric
from basic.compiler.targets import assign, element_of, name_of, subscripts, target
from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.variables import Name
from basic.core.words import INTEGER, Type, Vocabulary

words = Vocabulary[Costs]()


def _contents(unit: Unit, code: str, kind: Type) -> Value:
    unit.charge(unit.costs.FETCH_INTEGER if kind is Type.INTEGER else unit.costs.FETCH)
    if kind is Type.STRING:
        return Value(f"(b'' + ram[{code}])", kind, place=code)  # which is quicker than bytes()
    return Value(code, kind, INTEGER if kind is Type.INTEGER else None, stored=True)


@words.generator
def let(unit: Unit, left: Any, right: Node) -> None:
    letters, suffix = left.children[0].value
    setter = unit.words.assignments.get(Name(letters[:2], unit.basic.type_of(letters, suffix)))
    if setter and left.data == "variable":
        calls.invoke(unit, setter, [right])
        return
    destination = target(unit, left)
    assign(unit, destination, value_of(unit, right))


@words.generator
def dim_item(unit: Unit, tree: Any) -> None:
    if tree.data == "variable":
        target(unit, tree)
        return
    token, *bounds = tree.children
    sizes = "".join(f"{bound.code} + 1 & 0xFFFF, " for bound in subscripts(unit, bounds))
    array = unit.search_for(unit.basic.variables.array(name_of(unit, token)))
    unit.flow.leave_scratch(unit)  # while it does not exist, since DIM finds no element
    unit.emit(f"variables.dimension({array}, ({sizes}))")


@words.generator
def variable(unit: Unit, token: Token) -> Value:
    name = name_of(unit, token)
    if name in unit.parameters:
        return unit.parameters[name]
    cell = unit.search_for(unit.basic.variables.variable(name))
    if handler := unit.words.variables.get(name):
        return calls.invoke(unit, handler, [])
    return _contents(unit, f"{cell}.value", name.type)


@words.generator
def element(unit: Unit, token: Token, *trees: Node) -> Value:
    found = element_of(unit, token, *trees)
    return _contents(unit, found.code, found.type)


@words.generator
def number(unit: Unit, token: Token) -> Value:
    return unit.operators.constant(unit, token)


@words.generator
def text(unit: Unit, token: Token) -> Value:
    return strings.literal(unit, token)


@words.generator
def brackets(unit: Unit, inner: Node) -> Value:
    unit.charge(unit.costs.BRACKETS)
    unit.operators.nest(unit, False, +1)
    value = value_of(unit, inner)
    unit.operators.nest(unit, False, -1)
    return value


@words.generator
def negate(unit: Unit, operand: Node) -> Value:
    unit.charge(unit.costs.NEGATE)
    return unit.shallow(unit.operators.negate(unit, numeric(value_of(unit, operand))))


@words.generator
def complement(unit: Unit, operand: Node) -> Value:
    unit.charge(unit.costs.NOT)
    value = unit.operators.narrow(unit, numeric(value_of(unit, operand)), INTEGER)
    span = TRUTH if value.within(TRUTH) else INTEGER
    return unit.shallow(Value(f"(~{value.code})", Type.INTEGER, span, stored=True))


@words.generator
def binary(unit: Unit, left_tree: Node, sign: Any, right_tree: Node) -> Value:
    left, nesting = value_of(unit, left_tree), unit.nesting
    left = unit.operators.set_aside(unit, sign.value if isinstance(sign, Token) else "=", left)
    unit.operators.nest(unit, True, +1)
    right = value_of(unit, right_tree)
    unit.operators.nest(unit, True, -1)
    unit.nesting = nesting
    if left.is_string != right.is_string:
        raise BasicError(Fault.TYPE_MISMATCH)
    if not isinstance(sign, Token):
        return unit.shallow(_relation(unit, sign.children[0].value, left, right))
    if left.is_string and sign.value == "+":
        return strings.joined(unit, left, right)
    return unit.shallow(unit.operators.binary(unit, sign.value, numeric(left), right))


def _relation(unit: Unit, signs: str, left: Value, right: Value) -> Value:
    strings.release(unit, [left, right])
    if signs == ALWAYS:
        return whole(-1)
    if left.is_string:
        test = unit.operators.compare_strings(unit, RELATIONS[signs], left, right)
    else:
        test = unit.operators.compare(unit, RELATIONS[signs], left, right)
    return Value(f"(-1 if {test} else 0)", Type.INTEGER, TRUTH, test, stored=True)


@words.generator
def call(unit: Unit, function: Any, *arguments: Node) -> Value:
    keyword: str = function.children[0].value
    unit.operators.nest(unit, False, +2)
    if generator := unit.words.generators.get(keyword.lower()):
        value: Value = generator(unit, *arguments)
    elif handler := unit.words.functions.get(keyword):
        value = calls.invoke(unit, handler, arguments)
    else:
        raise BasicError(Fault.SYNTAX)
    unit.operators.nest(unit, False, -2)
    return value


def only_argument(unit: Unit, arguments: tuple[Node, ...]) -> Value:
    """For a generator that stands in for a function of one number."""
    value = numeric(value_of(unit, arguments[0]))
    if len(arguments) > 1:
        raise BasicError(Fault.SYNTAX)
    return replace(value, test=None)
