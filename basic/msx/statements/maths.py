"""The numeric functions."""

from __future__ import annotations

from collections.abc import Callable

from basic.compiler.emitter import Value
from basic.compiler.expressions import only_argument
from basic.compiler.unit import Unit
from basic.core.costs import Costs
from basic.core.syntax import Node
from basic.core.words import Span, Type, Vocabulary
from basic.msx import costs
from basic.msx.numbers import bcd, maths
from basic.msx.numbers.arithmetic import Arithmetic
from basic.msx.numbers.bcd import Number
from basic.msx.workarea import RNDX

words = Vocabulary[Costs]()

SEED = slice(RNDX, RNDX + len(maths.FIRST_SEED))


def _declare(keyword: str, routine: Callable[[Arithmetic, Number], Number]) -> None:
    @words.function(keyword, costs.FUNCTION)
    def function(arithmetic: Arithmetic, /, x: Number) -> Number:
        return routine(arithmetic, x)


for _routine in maths.sin, maths.cos, maths.tan, maths.atn, maths.log, maths.exp, maths.sqr:
    _declare(_routine.__name__.upper(), _routine)


@words.function("RND", costs.FUNCTION)
def rnd(arithmetic: Arithmetic, ram: bytearray, /, x: Number) -> Number:
    value, ram[SEED] = maths.rnd(arithmetic, bytes(ram[SEED]), x)
    return value


# These keep or set their argument's type, which a handler's signature cannot say.


@words.generator
def abs_(unit: Unit, *arguments: Node) -> Value:
    unit.charge(costs.ABS)
    x = only_argument(unit, arguments)
    if x.span:
        return Value(f"abs({x.code})", x.type, Span(0, max(-x.span.low, x.span.high)))
    return Value(unit.call(bcd.absolute, x.code), x.type)


@words.generator
def sgn(unit: Unit, *arguments: Node) -> Value:
    value = unit.held(only_argument(unit, arguments))
    unit.charge(costs.SGN if value.type is Type.INTEGER else costs.SGN_FLOAT)
    x = value.code
    return Value(f"(({x} > 0) - ({x} < 0))", Type.INTEGER, Span(-1, 1))


@words.generator
def int_(unit: Unit, *arguments: Node) -> Value:
    return _without_fraction(unit, only_argument(unit, arguments), bcd.floor)


@words.generator
def fix(unit: Unit, *arguments: Node) -> Value:
    return _without_fraction(unit, only_argument(unit, arguments), bcd.fix)


def _without_fraction(unit: Unit, x: Value, routine: Callable[[Number], Number]) -> Value:
    unit.charge(costs.CONVERT if x.type is Type.INTEGER else costs.INT)
    return x if x.span else Value(unit.call(routine, x.code), x.type)


@words.generator
def cint(unit: Unit, *arguments: Node) -> Value:
    return _converted(unit, arguments, Type.INTEGER)


@words.generator
def csng(unit: Unit, *arguments: Node) -> Value:
    return _converted(unit, arguments, Type.SINGLE)


@words.generator
def cdbl(unit: Unit, *arguments: Node) -> Value:
    return _converted(unit, arguments, Type.DOUBLE)


def _converted(unit: Unit, arguments: tuple[Node, ...], kind: Type) -> Value:
    unit.charge(costs.CONVERT)
    return unit.operators.convert(unit, only_argument(unit, arguments), kind)
