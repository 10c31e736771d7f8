"""How these BASICs work through a formula: types are checked early, and the stack is small."""

from __future__ import annotations

from typing import Any

from lark import Token

from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic, basic_of
from basic.cbm.memory import formula_of
from basic.cbm.operators import STACK_FOR_JOIN, CbmOperators
from basic.cbm.statements.hardware import peek
from basic.compiler import expressions, strings
from basic.compiler.emitter import Value
from basic.compiler.unit import Unit, value_of
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.syntax import Node
from basic.core.variables import Reference, Variable
from basic.core.words import Type, Vocabulary
from basic.statements import functions
from basic.statements.data import after_spaces

words = Vocabulary[CbmCosts]()


def is_string(tree: Any) -> bool:
    """What a formula will give, which its first operand settles unless it is compared."""
    first = tree.children[0]
    match tree.data:
        case "variable" | "element":
            return bool(first.value.suffix == "$")
        case "call":
            return bool(first.children[0].value.endswith("$"))
        case "given":
            return isinstance(first.value, bytes)
        case "brackets":
            return is_string(first)
        case "binary":
            return isinstance(tree.children[1], Token) and is_string(first)
    return bool(tree.data == "text")


def _first_operand(tree: Any) -> Any:
    return _first_operand(tree.children[0]) if tree.data == "binary" else tree


@words.replacement
def binary(unit: Unit, left: Node, sign: Node | Token, right: Node) -> Value:
    """After a string, only a relation or a + lets it read on, and a + reads just one operand."""
    if isinstance(sign, Token) and is_string(left) and not (sign.value == "+" and is_string(right)):
        value_of(unit, left)
        if sign.value == "+":
            value_of(unit, _first_operand(right))
        raise BasicError(Fault.TYPE_MISMATCH)
    if isinstance(sign, Token) and is_string(left):
        return _joined(unit, left, right)
    return expressions.binary(unit, left, sign, right)


def _joined(unit: Unit, left: Node, right: Node) -> Value:
    """The first string waits on the stack as an address, which takes less room than a number does."""
    first = value_of(unit, left)
    unit.nesting += STACK_FOR_JOIN
    second = value_of(unit, right)
    unit.nesting -= STACK_FOR_JOIN
    return strings.joined(unit, first, second)


@words.replacement
def text(unit: Unit, token: Token) -> Value:
    return _loaded(unit, expressions.text(unit, token))


@words.generator
def given(unit: Unit, token: Token) -> Value:
    """An operand that the program's own code has read."""
    code = unit.bind(token.value)
    return strings.created(unit, code, []) if isinstance(token.value, bytes) else Value(code, Type.SINGLE)


@words.replacement
def variable(unit: Unit, name: Token) -> Value:
    return _loaded(unit, expressions.variable(unit, name))


@words.replacement
def element(unit: Unit, name: Token, *subscripts: Node) -> Value:
    return _loaded(unit, expressions.element(unit, name, *subscripts))


def _loaded(unit: Unit, value: Value) -> Value:
    """A float is copied into the accumulator, where a string is only pointed at."""
    assert isinstance(unit.operators, CbmOperators)
    unit.operators.check_stack(unit)
    if value.type is Type.SINGLE:
        unit.charge(basic_of(unit).costs.LOAD_FLOAT)
    if value.place and not value.descriptor and basic_of(unit).heap.anywhere:
        return strings.with_code(value, f"heap.read({value.place})")
    return value


@words.replacement
def negate(unit: Unit, operand: Node) -> Value:
    """Minus and NOT wait on the stack like any other operator."""
    unit.operators.nest(unit, True, +1)
    value = expressions.negate(unit, operand)
    unit.operators.nest(unit, True, -1)
    return value


@words.replacement
def complement(unit: Unit, operand: Node) -> Value:
    unit.operators.nest(unit, True, +1)
    value = expressions.complement(unit, operand)
    unit.operators.nest(unit, True, -1)
    return value


@words.replacement
def call(unit: Unit, function: Node, *arguments: Node) -> Value:
    """It looks for the bracket or the comma after the first argument before it looks at the value."""
    keyword = function.children[0]
    handler = unit.words.functions.get(keyword.value) if isinstance(keyword, Token) else None
    if (len(arguments) > 1) != (handler is not None and len(handler.parameters) > 1):
        value_of(unit, arguments[0])
        raise BasicError(unit.statement.fault or Fault.SYNTAX)
    if not isinstance(keyword, Token) or keyword.value != "PEEK":
        return expressions.call(unit, function, *arguments)
    unit.operators.nest(unit, False, +2)
    value = peek(unit, arguments[0], _after_call(unit, keyword))
    unit.operators.nest(unit, False, -2)
    return value


def _after_call(unit: Unit, keyword: Token) -> int:
    """Where the text pointer is once a function's closing bracket has been read."""
    depth = 0
    for token in unit.basic.syntax.tokens(unit.basic.ram, keyword.end_pos or 0):
        depth += (token.type == "(") - (token.type == ")")
        if not depth:
            return after_spaces(unit.basic.ram, token.end_pos or 0)
    return unit.statement.end


@words.replacement
def def_fn(unit: Unit, name: Token, parameter: Token) -> None:
    unit.flow.check_counter(unit.basic.type_of(*parameter.value))
    unit.charge(basic_of(unit).costs.REM_CHARACTER * (unit.statement.end - (parameter.end_pos or 0)))
    functions.def_fn(unit, name, parameter)
    function, variable = (unit.bind(lookup.cell) for lookup in unit.lookups[-2:])
    unit.emit(unit.call(_finish_entry, "basic", function, variable))


def _finish_entry(basic: CbmBasic, function: Variable, parameter: Variable) -> None:
    """After the formula's address come the parameter's, and the formula's first byte."""
    ram = basic.ram
    entry, address = (basic.variables.address_of(Reference(each.name)) for each in (function, parameter))
    set_word(ram, entry + 2, address)
    ram[entry + 4] = ram[formula_of(ram, function.value)]
