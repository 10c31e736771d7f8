"""Code for the operators. Every number is a float, but plain ints serve wherever they are exact."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace
from typing import cast

from lark import Token

from basic.cbm.costs import CbmCosts
from basic.cbm.flow import leave_scratch
from basic.cbm.memory import CbmHeap
from basic.cbm.numbers import floats, maths
from basic.cbm.numbers.arithmetic import EXACT_MULTIPLIER, Arithmetic
from basic.cbm.numbers.conversions import Conversions
from basic.cbm.numbers.text import number_and_cost
from basic.cbm.scratch import Scratch
from basic.cbm.tokens import PI
from basic.compiler import strings
from basic.compiler.emitter import Emitter, Value, whole
from basic.compiler.operators import TRUTH, Operators, bitwise, checked, compared, whole_result
from basic.core.words import BYTE, INTEGER, Span, Type

EXACT = Span(1 - EXACT_MULTIPLIER, EXACT_MULTIPLIER - 1)
SIGNS = Span(-1, 1)
USUAL_SHIFTS = 7

# Bytes of the processor's stack
STACK_FOR_OPERATOR = 12
STACK_FOR_JOIN = 4
STACK_FOR_BRACKETS = {1: 5, 2: 8, 3: 14}  # plain ones, a function's, an array's


def _shifts(number: int) -> int:
    """By bytes and then by bits, to turn a float into this whole number."""
    return sum(divmod(32 - number.bit_length(), 8)) if number else 0


class CbmOperators(Operators):
    real = Type.SINGLE

    def __init__(
        self, arithmetic: Arithmetic, costs: CbmCosts, conversions: Conversions, scratch: Scratch
    ) -> None:
        self._costs = costs
        self._conversions = conversions
        self._scratch = scratch
        self._arithmetic = arithmetic
        self._compare = arithmetic.compare
        self._routines = {
            "+": arithmetic.add,
            "-": arithmetic.subtract,
            "*": arithmetic.multiply,
            "/": arithmetic.divide,
        }

    def constant(self, unit: Emitter, token: Token) -> Value:
        """The real machine reads the digits again each time."""
        self.check_stack(unit)
        number = token.value.value
        digits = bytes(unit.basic.ram[token.start_pos : token.end_pos])
        unit.charge(
            self._costs.PI
            if digits[0] == PI
            else self._costs.CONSTANT + number_and_cost(self._arithmetic.costs, digits)[1]
        )
        if type(number) is int:
            return whole(number, Type.SINGLE)
        return Value(unit.bind(number), Type.SINGLE, stored=number == floats.truncated(number))

    def binary(self, unit: Emitter, sign: str, left: Value, right: Value) -> Value:
        if sign in ("AND", "OR"):
            if left.within(TRUTH) and right.within(TRUTH):
                unit.charge(self._costs.LOGIC_OF_TRUTHS)
                left, right = self._truth_operand(unit, left), self._truth_operand(unit, right)
            else:
                unit.charge(self._costs.LOGIC)
            left = self._integer(unit, self._rounded(unit, left))
            return bitwise("&" if sign == "AND" else "|", left, self._integer(unit, right))
        unit.charge(self._costs.OPERATOR)
        if left.within(EXACT) and right.within(EXACT) and (span := whole_result(sign, left, right, EXACT)):
            means = self._arithmetic.costs
            if sign == "*":  # as in (K=1)*40, which is mostly zero and then takes no time
                left, right = unit.held(left), unit.held(right)
                unit.emit(f"if {left.code} and {right.code}: {unit.charging(means.MULTIPLY_WHOLE)}")
            else:
                unit.charge(means.ADD_WHOLE if sign == "+" else means.SUBTRACT_WHOLE)
            return Value(f"({left.code} {sign} {right.code})", Type.SINGLE, span, stored=True)
        if sign == "^":
            code = unit.call(maths.power, unit.bind(self._arithmetic), left.code, right.code)
        else:
            code = unit.call(self._routines[sign], left.code, right.code)
        return Value(unit.hold(code), Type.SINGLE)

    def compare(self, unit: Emitter, relation: str, left: Value, right: Value) -> str:
        unit.charge(self._costs.COMPARE)
        if left.stored and right.stored:
            unit.charge(self._arithmetic.costs.COMPARE)
            return f"({left.code} {relation} {right.code})"
        return f"({unit.hold(unit.call(self._compare, left.code, right.code))} {relation} 0)"

    def compare_strings(self, unit: Emitter, relation: str, left: Value, right: Value) -> str:
        """Strings that differ mostly do so at once, so only equal ones are charged by the character."""
        anywhere = cast(CbmHeap, unit.basic.heap).anywhere
        left, right = (
            Value(unit.hold(each.code if anywhere else compared(each)), Type.STRING) for each in (left, right)
        )
        charging = unit.charging(self._costs.COMPARE_CHARACTER)
        unit.emit(f"if {left.code} == {right.code}: {charging} * len({left.code})")
        return super().compare_strings(unit, relation, left, right)

    def negate(self, unit: Emitter, value: Value) -> Value:
        span = value.span and Span(-value.span.high, -value.span.low)
        return Value(f"(-{value.code})", Type.SINGLE, span, stored=value.stored)

    def narrow(self, unit: Emitter, value: Value, span: Span) -> Value:
        unit.charge(self._costs.TO_BYTE if span is BYTE else self._costs.TO_ADDRESS)
        if value.within(SIGNS) and value.constant is None:
            # As in ON-(A=B)GOTO. Zero needs no shifting, and one needs the most.
            value = unit.held(value)
            unit.charge(self._costs.WHOLE_SHIFT * -USUAL_SHIFTS)
            unit.emit(f"if {value.code}: {unit.charging(self._costs.WHOLE_SHIFT * _shifts(1))}")
        elif span is BYTE and value.constant is None:
            value = unit.held(value)  # as in POKE A,Z, which is quicker than POKE A,0
            unit.emit(f"if not {value.code}: {unit.charging(self._costs.WHOLE_SHIFT * -USUAL_SHIFTS)}")
        if span is INTEGER:
            return self._integer(unit, value)
        self._charge_shifting(unit, value)
        return checked(unit, value, span, self._conversions.byte if span is BYTE else floats.to_address)

    def subscript(self, unit: Emitter, value: Value) -> Value:
        self._charge_shifting(unit, value)
        return checked(unit, value, Span(0, INTEGER.high), self._conversions.subscript)

    def combine_subscripts(self, unit: Emitter, subscripts: list[Value]) -> None:
        """The multiplication is skipped while the later ones are zero."""
        for later in subscripts[1:]:
            unit.emit(f"if {later.code}: {unit.charging(self._costs.SCALE_SUBSCRIPT)}")

    def convert(self, unit: Emitter, value: Value, kind: Type) -> Value:
        if kind is Type.INTEGER:
            return self._integer(unit, value, assigning=True)
        return self._rounded(unit, value)

    def loop_limit(self, unit: Emitter, value: Value, kind: Type) -> Value:
        return value if value.stored else Value(unit.call(self._conversions.loop_limit, value.code), kind)

    def truth(self, unit: Emitter, value: Value) -> str:
        """It tests the accumulator, which looking up a string variable does not change."""
        if value.is_string and not value.descriptor:
            leave_scratch(unit, self._scratch)
            return unit.hold(unit.call(self._scratch.is_true))
        unit.latest = unit.held(Value(value.test or value.code, value.type))
        name = unit.latest.code
        strings.release(unit, [value])
        leave_scratch(unit, self._scratch)
        return name

    def nest(self, unit: Emitter, operator: bool, change: int) -> None:
        size = STACK_FOR_OPERATOR if operator else STACK_FOR_BRACKETS[abs(change)]
        unit.nesting += size if change > 0 else -size
        if change > 0:
            self.check_stack(unit)

    @abstractmethod
    def check_stack(self, unit: Emitter) -> None:
        """Raise, or emit code that may, if the processor's stack has no room for an operand here."""

    def _truth_operand(self, unit: Emitter, truth: Value) -> Value:
        """Of AND or OR. A game's tests are mostly all true or all false, so no mean cost will do."""
        name = unit.hold(truth.test or truth.code)
        unit.emit(f"if {name}: {unit.charging(self._costs.LOGIC_TRUE)}")
        return replace(truth, code=f"(-1 if {name} else 0)", test=name)

    def _charge_shifting(self, unit: Emitter, value: Value) -> None:
        """To make a whole number, the mantissa is shifted down. Only for a constant is it known how far."""
        if (number := value.constant) is not None:
            unit.charge(self._costs.WHOLE_SHIFT * (_shifts(number) - USUAL_SHIFTS))

    def _integer(self, unit: Emitter, value: Value, assigning: bool = False) -> Value:
        self._charge_shifting(unit, value)
        if value.within(self._conversions.unchanged):
            return value
        convert = self._conversions.assigned if assigning else self._conversions.integer
        return replace(checked(unit, value, self._conversions.unchanged, convert), span=INTEGER)

    def _rounded(self, unit: Emitter, value: Value) -> Value:
        if value.stored:
            return value
        name = unit.own(value)
        unit.emit(f"if type({name}) is not int: {name} = {unit.call(floats.rounded, name)}")
        return Value(name, Type.SINGLE, value.span, stored=True)
