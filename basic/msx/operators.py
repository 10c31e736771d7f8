"""Code for MSX-BASIC's operators.

Every type is known when compiling. An integer sum that overflows becomes a float on the real machine, with
the same value, so here it stays an int of type INTEGER whose span is wider than sixteen bits.
A power, VAL and USR give an integer when they can. Their type is INTEGER with no span: it may be any number.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lark import Token

from basic.compiler.emitter import Emitter, Value, whole
from basic.compiler.operators import TRUTH, Operators, bitwise, checked, compared, numeric, whole_result
from basic.core.errors import BasicError, Fault
from basic.core.words import ADDRESS, BYTE, INTEGER, Span, Type
from basic.msx import costs, value_costs
from basic.msx.numbers import bcd, maths
from basic.msx.numbers.arithmetic import Arithmetic
from basic.msx.numbers.bcd import Number

FOURTEEN_DIGITS = Span(1 - 10**14, 10**14 - 1)
SIX_DIGITS = Span(1 - 10**6, 10**6 - 1)
SUBSCRIPT = Span(0, INTEGER.high)
BITWISE = {"AND": "&", "OR": "|", "XOR": "^"}

# What an unfinished expression holds on the real stack, which FRE sees
OPERATOR_SIZE = 8  # besides its left operand
BRACKETS, FUNCTION_CALL, SUBSCRIPTS = 1, 2, 3
BRACKET_SIZES = {BRACKETS: 6, FUNCTION_CALL: 10, SUBSCRIPTS: 16}


def to_byte(number: Number) -> int:
    if not 0 <= (value := bcd.to_integer(number)) <= BYTE.high:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return value


def to_address(number: Number) -> int:
    """From -32768 to 65535. Above 32767 a fraction rounds up, as 65536 is taken off before it is dropped."""
    if number >= 0 and INTEGER.high < (number := bcd.to_single(number)) <= ADDRESS.high + 1:
        if number == ADDRESS.high + 1:
            raise BasicError(Fault.OVERFLOW)
        if number >= INTEGER.high + 1:
            return -int(bcd.floor(bcd.negate(number))) & ADDRESS.high
    return bcd.to_integer(number) & ADDRESS.high


def to_subscript(number: Number) -> int:
    if (value := bcd.to_integer(number)) < 0:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return value


def quotient(dividend: int, divisor: int) -> int:
    if not divisor:
        raise BasicError(Fault.DIVISION_BY_ZERO)
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)


def remainder(dividend: int, divisor: int) -> int:
    return dividend - divisor * quotient(dividend, divisor)


NARROWERS = {BYTE: to_byte, INTEGER: bcd.to_integer, ADDRESS: to_address, SUBSCRIPT: to_subscript}


class MsxOperators(Operators):
    real = Type.DOUBLE

    def __init__(self, arithmetic: Arithmetic) -> None:
        self._arithmetic = arithmetic
        self._routines: dict[str, Callable[[Number, Number], Number]] = {
            "+": arithmetic.add,
            "-": arithmetic.subtract,
            "*": arithmetic.multiply,
            "/": arithmetic.divide,
            "^": partial(maths.power, arithmetic),
        }

    def constant(self, unit: Emitter, token: Token) -> Value:
        number, kind = token.value
        start, end = token.start_pos or 0, token.end_pos or 0
        each = costs.BINARY_DIGIT if unit.basic.ram[start] == ord("&") else costs.CONSTANT_BYTE
        unit.charge((costs.CONSTANT if kind is Type.INTEGER else costs.FLOAT_CONSTANT) + each * (end - start))
        if isinstance(number, int):
            return whole(number, kind)
        return Value(unit.bind(number), kind, stored=True)

    def set_aside(self, unit: Emitter, sign: str, left: Value) -> Value:
        if sign not in ("+", "="):
            numeric(left)
        if sign not in self._routines and sign != "=":
            left = self.narrow(unit, left, INTEGER)
        unit.nesting += OPERATOR_SIZE + (left.type or Type.DOUBLE).value // 2 * 2
        return left

    def nest(self, unit: Emitter, operator: bool, change: int) -> None:
        if not operator:
            unit.nesting += BRACKET_SIZES[abs(change)] * (1 if change > 0 else -1)

    def binary(self, unit: Emitter, sign: str, left: Value, right: Value) -> Value:
        if sign in ("+", "-", "*", "/", "^"):
            return self._arithmetical(unit, sign, left, right)
        left, right = self.narrow(unit, left, INTEGER), self.narrow(unit, right, INTEGER)
        if sign in ("\\", "MOD"):
            return _division(unit, sign, left, right)
        unit.charge(costs.LOGIC)
        if sign in BITWISE:
            return bitwise(BITWISE[sign], left, right)
        code = f"(~{left.code} {'^' if sign == 'EQV' else '|'} {right.code})"
        return Value(code, Type.INTEGER, TRUTH if left.within(TRUTH) and right.within(TRUTH) else INTEGER)

    def _arithmetical(self, unit: Emitter, sign: str, left: Value, right: Value) -> Value:
        if left.type is right.type is Type.INTEGER and sign != "/":
            return self._integer_arithmetic(unit, sign, left, right)
        kind = _common_float(left, right)
        unit.charge(costs.FLOAT_OPERATOR if kind is Type.DOUBLE else costs.SINGLE_OPERATOR)
        left, right = _widened(unit, left, kind), _widened(unit, right, kind)
        if kind is Type.SINGLE and sign in ("+", "*"):  # these take singles the other way round
            left, right = right, left
        code = unit.hold(unit.call(self._routines[sign], left.code, right.code))
        return Value(code, Type.INTEGER if sign == "^" else Type.DOUBLE)

    def _integer_arithmetic(self, unit: Emitter, sign: str, left: Value, right: Value) -> Value:
        if sign == "^":
            unit.charge(costs.INTEGER_POWER)
            return Value(unit.hold(unit.call(self._integer_power, left.code, right.code)), Type.INTEGER)
        unit.charge(costs.INTEGER_MULTIPLY if sign == "*" else costs.INTEGER_ADD)
        if sign == "*":
            right = _multiplier(unit, right)
        if span := whole_result(sign, left, right, FOURTEEN_DIGITS):
            return Value(f"({left.code} {sign} {right.code})", Type.INTEGER, span)
        a, b = unit.held(left).code, unit.held(right).code
        small = " and ".join(f"type({x}) is int and {INTEGER.low} <= {x} <= {INTEGER.high}" for x in (a, b))
        code = f"{a} {sign} {b} if {small} else {unit.call(self._routines[sign], a, b)}"
        return Value(unit.hold(code), Type.INTEGER)

    def _integer_power(self, a: Number, b: Number) -> Number:
        if type(a) is int and type(b) is int and INTEGER.low <= b <= INTEGER.high:
            return maths.integer_power(self._arithmetic, a, b)
        return maths.power(self._arithmetic, a, b)

    def compare(self, unit: Emitter, relation: str, left: Value, right: Value) -> str:
        unit.charge(costs.SECOND_SIGN * (relation in ("<=", ">=", "!=")))
        if left.type is right.type is Type.INTEGER:
            unit.charge(costs.INTEGER_COMPARE)
        else:
            kind = _common_float(left, right)
            unit.charge(costs.FLOAT_COMPARE if kind is Type.DOUBLE else costs.SINGLE_COMPARE)
            left, right = _widened(unit, left, kind), _widened(unit, right, kind)
        return f"({left.code} {relation} {right.code})"

    def compare_strings(self, unit: Emitter, relation: str, left: Value, right: Value) -> str:
        """Strings that differ mostly do so at once, so only equal ones are charged by the character."""
        result = super().compare_strings(unit, relation, left, right)
        if relation in ("==", "!="):
            equal = result if relation == "==" else f"not {result}"
            unit.emit(f"if {equal}: {unit.charging(costs.COMPARE_CHARACTER)} * len({compared(left)})")
        return result

    def negate(self, unit: Emitter, value: Value) -> Value:
        if value.span:
            return Value(f"(-{value.code})", value.type, Span(-value.span.high, -value.span.low))
        return Value(unit.hold(unit.call(bcd.negate, value.code)), value.type)

    def narrow(self, unit: Emitter, value: Value, span: Span) -> Value:
        if value.type is Type.INTEGER:
            return checked(unit, value, span, NARROWERS[span])
        if span is ADDRESS:  # charged first: a negative address costs less than the high one that it means
            narrowed = checked(unit, _charged(unit, value, value_costs.TO_ADDRESS), span, NARROWERS[span])
        else:
            narrowed = _charged(unit, checked(unit, value, span, NARROWERS[span]), value_costs.TO_INTEGER)
        return replace(narrowed, type=Type.INTEGER)

    def subscript(self, unit: Emitter, value: Value) -> Value:
        return self.narrow(unit, value, SUBSCRIPT)

    def convert(self, unit: Emitter, value: Value, kind: Type) -> Value:
        if kind is Type.INTEGER:
            return self.narrow(unit, value, INTEGER)
        value = _widened(unit, value, kind)
        if kind is Type.SINGLE and value.type is Type.DOUBLE:
            unit.charge(costs.TO_SINGLE)
        if kind is Type.SINGLE and value.type is not kind and not value.within(SIX_DIGITS):
            return Value(unit.hold(unit.call(bcd.to_single, value.code)), kind)
        return value if value.type is kind else replace(value, type=kind)

    def loop_limit(self, unit: Emitter, value: Value, kind: Type) -> Value:
        unit.charge({Type.SINGLE: costs.FOR_SINGLE, Type.DOUBLE: costs.FOR_DOUBLE}.get(kind, 0))
        return self.convert(unit, value, kind)

    def argument(self, unit: Emitter, value: Value) -> Value:
        return _widened(unit, value, Type.DOUBLE)


def _common_float(left: Value, right: Value) -> Type:
    return Type.DOUBLE if Type.DOUBLE in (left.type, right.type) else Type.SINGLE


def _charged(unit: Emitter, value: Value, table: value_costs.CostTable) -> Value:
    """The same value, once its own cost has been charged."""
    if (number := value.constant) is not None:
        unit.charge(table[number])
        return value
    value = unit.held(value)
    unit.emit(f"clock.now += {unit.bind(table)}[{value.code}]")
    return value


def _widened(unit: Emitter, value: Value, kind: Type) -> Value:
    """Turning a number into a longer one changes nothing here, but it takes time."""
    if kind is Type.DOUBLE and value.type is not kind:
        unit.charge(costs.TO_DOUBLE)
    if value.type is not Type.INTEGER:
        return value
    return _charged(unit, value, value_costs.RESULT_TO_FLOAT if value.span else value_costs.TO_FLOAT)


def _multiplier(unit: Emitter, value: Value) -> Value:
    """A product with zero on the right is known at once, which is common when conditions are multiplied."""
    if (number := value.constant) is not None:
        unit.charge(costs.INTEGER_MULTIPLY_LOOP * bool(number))
        return value
    value = unit.held(value)
    unit.emit(f"if {value.code}: {unit.charging(costs.INTEGER_MULTIPLY_LOOP)}")
    return value


def _division(unit: Emitter, sign: str, left: Value, right: Value) -> Value:
    modulo = sign == "MOD"
    unit.charge(costs.MODULO if modulo else costs.INTEGER_DIVIDE)
    if not (right.span and right.span.low > 0):
        code = unit.hold(unit.call(remainder if modulo else quotient, left.code, right.code))
        return Value(code, Type.INTEGER, INTEGER if modulo else Span(INTEGER.low, -INTEGER.low))
    # Python rounds down and the MSX towards zero. With a positive divisor, only the dividend's sign matters.
    a, b, operator = unit.held(left).code, unit.held(right).code, "%" if modulo else "//"
    largest = right.span.high - 1 if modulo else INTEGER.high
    if left.span and left.span.low >= 0:
        return Value(f"({a} {operator} {b})", Type.INTEGER, Span(0, largest))
    code = f"({a} {operator} {b} if {a} >= 0 else -(-{a} {operator} {b}))"
    return Value(code, Type.INTEGER, Span(-largest - 1, largest))
