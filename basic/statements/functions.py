"""DEF FN. A definition stays in the program text, and is compiled when it is first called."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from lark import Token, Tree

from basic.compiler import strings
from basic.compiler.blocks import Blocks
from basic.compiler.compiler import Compiler
from basic.compiler.emitter import Value
from basic.compiler.operators import numeric
from basic.compiler.targets import name_of, target
from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.variables import Name, Variable
from basic.core.words import INTEGER, Type, Vocabulary

words = Vocabulary[Costs]()


@dataclass
class Definition:
    parameters: list[Variable]
    evaluate: Callable[..., Any]


def _function(unit: Unit, token: Token) -> tuple[str, Name]:
    name = name_of(unit, token)._replace(function=True)
    unit.flow.check_function(name.type)
    cell = unit.search_for(unit.basic.variables.variable(name), exists=True)
    unit.emit(f"if not {cell}.address: variables.create({cell})")
    return cell, name


@words.generator
def def_fn(unit: Unit, token: Token, *parameters: Token) -> None:
    unit.charge(unit.costs.DEF)
    unit.emit("basic.check_running()")
    cell, _ = _function(unit, token)
    for parameter in parameters:
        target(unit, Tree("variable", [parameter]))
    unit.emit(f"{cell}.value = {token.end_pos}")
    unit.statement.fault = None  # the grammar stops before the formula


@words.generator
def fn(unit: Unit, token: Token, *trees: Node) -> Value:
    unit.charge(unit.costs.FN)
    cell, name = _function(unit, token)
    arguments = [value_of(unit, tree) for tree in trees]
    call = _call_through_variable if unit.basic.parameters_are_global else _call
    if unit.basic.parameters_are_global:
        arguments = [unit.operators.convert(unit, numeric(value), name.type) for value in arguments]
    unit.flow.leave_scratch(unit)
    code = unit.call(call, "basic.code", cell, *(value.code for value in arguments))
    if name.type is Type.STRING:
        return strings.created(unit, code, arguments)
    result = unit.hold(code)
    strings.release(unit, arguments)
    return Value(result, name.type, INTEGER if name.type is Type.INTEGER else None)


def _definition(code: Compiler, function: Variable) -> Definition:
    if not function.value:
        raise BasicError(Fault.UNDEFINED_FUNCTION)
    definitions = code.blocks().definitions
    if function.value not in definitions:
        definitions[function.value] = _compile(code, function)
    definition: Definition = definitions[function.value]
    return definition


def _call(code: Compiler, function: Variable, *arguments: Any) -> Any:
    basic, definition = code.basic, _definition(code, function)
    if len(arguments) != len(definition.parameters):
        raise BasicError(Fault.SYNTAX)
    pairs = zip(definition.parameters, arguments, strict=True)
    values = [basic.coerce(value, parameter.name.type) for parameter, value in pairs]
    basic.stack.enter_function()
    try:
        return definition.evaluate(*values)
    finally:
        basic.stack.function_depth -= 1


def _call_through_variable(code: Compiler, function: Variable, argument: Any) -> Any:
    """The one parameter is an ordinary variable, which is put back afterwards unless there is an error."""
    stack, definition = code.basic.stack, _definition(code, function)
    (parameter,) = definition.parameters
    stack.enter_function()
    before, parameter.value = parameter.value, argument
    try:
        result = definition.evaluate(argument)
    finally:
        stack.function_depth -= 1
    parameter.value = before
    return result


def _compile(code: Compiler, function: Variable) -> Definition:
    basic = code.basic
    statement = basic.syntax.parse(basic.ram, function.value, "definition")
    if statement.fault:
        raise BasicError(statement.fault)
    unit = Unit(basic, code.language, statement, function.value)
    unit.can_wait = False
    *tokens, formula = statement.tree.children
    names = [name_of(unit, token) for token in tokens if isinstance(token, Token)]
    for index, name in enumerate(names):
        unit.charge(basic.costs.PARAMETER)
        span = INTEGER if name.type is Type.INTEGER else None
        if not basic.parameters_are_global:
            unit.parameters[name] = Value(f"p{index}", name.type, span, stored=True)
    value = value_of(unit, formula)
    kind = function.name.type
    if value.is_string != (kind is Type.STRING):
        raise BasicError(Fault.TYPE_MISMATCH)
    if not value.is_string and not basic.parameters_are_global:
        value = unit.operators.convert(unit, value, kind)
    code.blocks().note(function.value)
    evaluate = build_formula(unit, code.blocks(), code.blocks().key_for(function.value), names, value)
    if basic.parameters_are_global and not basic.program.holds(function.value):
        # The program has moved since DEF, and the argument goes to where the parameter used to be.
        return Definition([Variable(name, 0) for name in names], evaluate)
    return Definition([basic.variables.variable(name) for name in names], evaluate)


def build_formula(unit: Unit, blocks: Blocks, key: Hashable, parameters: list[Name], value: Value) -> Any:
    result = unit.hold(value.code)
    strings.release(unit, [value])
    unit.latest = None  # whoever asked for it goes on from there
    unit.flow.leave_scratch(unit)
    head = f"def formula({', '.join(f'p{index}' for index in range(len(parameters)))}):"
    unit.link_costs(key)
    source = "\n ".join([head, *unit.lines(), f"return {result}"])
    return blocks.build("formula", source, unit.names)


def evaluate_text(code: Compiler, name: bytes) -> Any:
    """The value of a variable or an element that a string names, as those of DRAW and PLAY can."""
    basic, definitions = code.basic, code.blocks().definitions
    if name not in definitions:
        statement = basic.syntax.parse(basic.syntax.tokenise(b"=") + name + b"\0", 0, "definition")
        if statement.tree.data == "broken":
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        unit = Unit(basic, code.language, statement, 0)
        unit.can_wait = False
        value = value_of(unit, statement.tree.children[0])
        definitions[name] = build_formula(unit, code.blocks(), (code.blocks().mode, name), [], value)
    return definitions[name]()
