"""Code for X-BASIC's operators, and for the functions whose type is their argument's."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import replace
from math import floor, trunc
from os.path import commonprefix
from typing import Any

from lark import Token

from basic.compiler.emitter import Value, whole
from basic.compiler.operators import ALWAYS, RELATIONS, TRUTH, bitwise, whole_result
from basic.core.errors import BasicError, Fault
from basic.core.memory import signed
from basic.core.syntax import Node
from basic.core.words import ADDRESS, INTEGER, Span, Type, Vocabulary
from basic.msx.xbasic import costs, maths, text
from basic.msx.xbasic.numbers import quotient, remainder
from basic.msx.xbasic.unit import Unit, constant_of

words = Vocabulary[None]()

UNWRAPPED = Span(-(2**60), 2**60)  # a result is made to wrap before it grows beyond this
BITWISE = {"AND": "&", "OR": "|", "XOR": "^"}
FOLDED: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "\\": quotient,
    "MOD": remainder,
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
}
SHORT_FACTORS = frozenset([3, 5, 6, 7, 9, 10, 20, 25, 40, 50, 80, 100, 200])  # done with a few additions
BYTE_FACTORS = frozenset([256, 257])
MOST_INCREMENTS = 4
LONGEST_STRING = 255


@words.generator
def term(unit: Unit, tree: Node) -> Value:
    wants_float, unit.wants_float = unit.wants_float, False
    value = unit.value(tree)
    return unit.real(value) if wants_float else value


@words.generator
def brackets(unit: Unit, inner: Node) -> Value:
    return unit.value(inner)


@words.generator
def number(unit: Unit, token: Token) -> Value:
    if token.value.type is Type.INTEGER:
        unit.charge(costs.CONSTANT)
        return whole(signed(token.value.value))
    unit.charge(costs.FLOAT_CONSTANT)
    stored = bytes(unit.basic.ram[token.start_pos : token.end_pos])
    if stored[0] >= ord("."):  # the tokenizer has left it as text
        raise BasicError(Fault.SYNTAX)
    unit.scope.folding.clock.now += costs.COMPILE_FLOAT
    return Value(unit.bind(text.constant(unit.scope.folding, stored[1:])), Type.SINGLE)


@words.generator
def call(unit: Unit, function: Any, *arguments: Node) -> Value:
    keyword, known = function.children[0].value, unit.scope.words
    if handler := known.functions.get(keyword):
        return unit.invoke(handler, arguments)
    generator = known.generators.get(keyword.lower().replace("$", "_text"))
    if generator is None or (len(arguments) > 1 and keyword not in ("INSTR", "STRING$")):
        raise BasicError(Fault.SYNTAX)
    value: Value = generator(unit, *arguments)
    return value


@words.generator
def negate(unit: Unit, operand: Node) -> Value:
    value = unit.number(operand)
    if (known := constant_of(value)) is not None:
        return whole(signed(-known))
    unit.charge(costs.NEGATE if value.span else costs.NEGATE_FLOAT)
    span = value.span and Span(-value.span.high, -value.span.low)
    return unit.shallow(Value(f"(-{value.code})", value.type, span))


@words.generator
def complement(unit: Unit, operand: Node) -> Value:
    value = unit.integer(operand)
    if (known := constant_of(value)) is not None:
        return whole(~known)
    unit.charge(costs.NEGATE)
    return unit.shallow(Value(f"(~{value.code})", Type.INTEGER, TRUTH if value.within(TRUTH) else INTEGER))


def _operands(unit: Unit, left_tree: Node, right_tree: Node, sign: str) -> tuple[Value, Value]:
    left = unit.value(left_tree)
    if not left.is_string:
        right = unit.number(right_tree)
        if not left.stored and not right.stored:
            unit.charge(costs.SET_ASIDE if left.span else costs.SET_FLOAT_ASIDE)
        return left, right
    if sign not in ("+", "="):
        raise BasicError(Fault.TYPE_MISMATCH)
    if unit.joining:
        raise BasicError(Fault.FORMULA_TOO_COMPLEX)
    left, unit.joining = unit.held(left), True
    right, unit.joining = unit.held(unit.string(right_tree)), False
    unit.emit(f"clock.now += {unit.bind(costs.COPY_CHARACTER)} * len({left.code})")
    return left, right


@words.generator
def relation(unit: Unit, left_tree: Node, sign: Token, right_tree: Node) -> Value:
    left, right = _operands(unit, left_tree, right_tree, "=")
    if sign.value == ALWAYS:
        return Value("(-1)", Type.INTEGER, TRUTH)
    if left.is_string:
        unit.charge(costs.COMPARE_STRINGS)
        alike = unit.call(commonprefix, f"({left.code}, {right.code})")
        unit.emit(f"clock.now += {unit.bind(costs.COMPARE_CHARACTER)} * len({alike})")
    elif left.span and right.span:
        unit.charge(costs.EQUAL if sign.value in ("=", "<>") else costs.ORDER)
        left, right = unit.integer(left), unit.integer(right)
    else:
        unit.charge(costs.COMPARE_FLOATS)
        left, right = unit.real(left), unit.real(right)
    test = f"({left.code} {RELATIONS[sign.value]} {right.code})"
    return unit.shallow(Value(f"(-1 if {test} else 0)", Type.INTEGER, TRUTH, test))


@words.generator
def binary(unit: Unit, left_tree: Node, token: Token, right_tree: Node) -> Value:
    sign = token.value
    left, right = _operands(unit, left_tree, right_tree, sign)
    if left.is_string:
        unit.charge(costs.JOIN)
        joined = unit.hold(f"({left.code} + {right.code})[:{LONGEST_STRING}]")
        unit.emit(f"clock.now += {unit.bind(costs.COPY_CHARACTER)} * len({joined})")
        return Value(joined, Type.STRING)
    if sign in ("/", "^") or (sign in ("+", "-", "*") and not (left.span and right.span)):
        return _float_operation(unit, sign, left, right)
    left, right = unit.integer(left, None), unit.integer(right, None)
    a, b = constant_of(left), constant_of(right)
    if a is not None and b is not None:
        unit.charge(-costs.CONSTANT)
        return whole(signed(FOLDED[sign](signed(a), signed(b))))
    if sign in BITWISE:
        unit.charge(_logic_cost(sign, a if b is None else b))
        if sign == "AND" and b is not None and b >= 0:
            return unit.shallow(Value(f"({left.code} & {b})", Type.INTEGER, Span(0, b)))
        return unit.shallow(
            replace(bitwise(BITWISE[sign], unit.integer(left), unit.integer(right)), stored=False)
        )
    if sign in ("\\", "MOD"):
        return _division(unit, sign, unit.integer(left), unit.integer(right))
    unit.charge(_product_cost(a if b is None else b) if sign == "*" else _sum_cost(sign, a, b))
    if not whole_result(sign, left, right, UNWRAPPED):
        left, right = unit.integer(left), unit.integer(right)
    span = whole_result(sign, left, right, UNWRAPPED)
    return unit.shallow(Value(f"({left.code} {sign} {right.code})", Type.INTEGER, span))


def _float_operation(unit: Unit, sign: str, left: Value, right: Value) -> Value:
    floats, a = unit.scope.floats, unit.real(left).code
    if sign != "^":
        routine = {"+": floats.add, "-": floats.subtract, "*": floats.multiply, "/": floats.divide}[sign]
        code = unit.call(routine, a, unit.real(right).code)
    elif right.span:
        code = unit.call(floats.raise_to, a, unit.integer(right).code)
    else:
        code = unit.call(maths.power, unit.bind(floats), a, right.code)
    unit.charge(costs.FLOAT_OPERATOR)
    return Value(unit.hold(code), Type.SINGLE)


def _division(unit: Unit, sign: str, left: Value, right: Value) -> Value:
    divisor = constant_of(right)
    if sign == "\\" and divisor is not None and (divisor & ADDRESS.high).bit_count() == 1:
        shifts = abs(divisor).bit_length() - 1  # so this rounds down, and not towards zero
        unit.charge((costs.SHIFT_BYTE if shifts == 8 else costs.SHIFT_RIGHT * shifts) - costs.CONSTANT)
        return unit.shallow(Value(f"({left.code} >> {shifts})", Type.INTEGER, INTEGER))
    unit.charge(costs.DIVIDE)
    code = unit.call(remainder if sign == "MOD" else quotient, left.code, right.code)
    return Value(unit.hold(code), Type.INTEGER, INTEGER)


def _sum_cost(sign: str, a: int | None, b: int | None) -> int:
    known = a if sign == "+" and b is None else b
    if known is None:
        return costs.ADD if sign == "+" else costs.SUBTRACT
    return costs.INCREMENT * known - costs.CONSTANT if 0 <= known <= MOST_INCREMENTS else costs.ADD


def _product_cost(factor: int | None) -> int:
    if factor in BYTE_FACTORS:
        return 0
    if factor is None or (factor not in SHORT_FACTORS and (factor & ADDRESS.high).bit_count() != 1):
        return costs.MULTIPLY
    return (
        costs.DOUBLE * (factor.bit_length() - 1)
        + costs.SHORT_FACTOR_BIT * (factor.bit_count() - 1)
        - costs.CONSTANT
    )


def _logic_cost(sign: str, known: int | None) -> int:
    """With a constant, a byte that it leaves as it was takes no time."""
    if known is None:
        return costs.LOGIC
    neutral = 0xFF if sign == "AND" else 0
    return costs.LOGIC_BYTE * ((known & 0xFF != neutral) + (known >> 8 & 0xFF != neutral)) - costs.CONSTANT


@words.generator
def abs_(unit: Unit, argument: Node) -> Value:
    value = unit.number(argument)
    unit.charge(costs.ABS if value.span else costs.NEGATE_FLOAT)
    if value.span:
        return Value(f"abs({unit.integer(value).code})", value.type, Span(0, -INTEGER.low))
    return Value(f"abs({value.code})", value.type)


@words.generator
def sgn(unit: Unit, argument: Node) -> Value:
    value = unit.number(argument)
    unit.charge(costs.SGN)
    x = unit.held(unit.integer(value) if value.span else value).code
    code = f"(({x} > 0) - ({x} < 0))"
    return Value(code, value.type, Span(-1, 1)) if value.span else Value(f"float{code}", value.type)


@words.generator
def int_(unit: Unit, argument: Node) -> Value:
    return _without_fraction(unit, unit.number(argument), floor, costs.INT)


@words.generator
def fix(unit: Unit, argument: Node) -> Value:
    return _without_fraction(unit, unit.number(argument), trunc, costs.FIX)


def _without_fraction(unit: Unit, value: Value, routine: Callable[[float], int], cost: int) -> Value:
    if value.span:
        return replace(value, stored=False)
    unit.charge(cost)
    return Value(unit.hold(f"float({unit.call(routine, value.code)})"), Type.SINGLE)
