"""The numeric functions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic, basic_of
from basic.cbm.numbers import floats, maths
from basic.cbm.numbers.arithmetic import Arithmetic
from basic.cbm.numbers.floats import Number
from basic.compiler.emitter import Value
from basic.compiler.expressions import only_argument
from basic.compiler.unit import Unit
from basic.core.syntax import Node
from basic.core.words import Span, Type, Vocabulary

words = Vocabulary[CbmCosts]()

SEED_SIZE = 5


def _declare(keyword: str, routine: Callable[[Arithmetic, Number], Number]) -> None:
    @words.function(keyword, lambda costs: costs.FUNCTION)
    def function(arithmetic: Arithmetic, /, x: Number) -> Number:
        return routine(arithmetic, x)


for _routine in maths.sin, maths.cos, maths.tan, maths.atn, maths.log, maths.exp, maths.sqr:
    _declare(_routine.__name__.upper(), _routine)


@words.function("RND", lambda costs: costs.RND)
def rnd(basic: CbmBasic, /, x: Number) -> Number:
    ram, place = basic.ram, slice(start := basic.area.rndx, start + SEED_SIZE)
    value, ram[place] = maths.rnd(basic.arithmetic, ram[place], x, basic.machine.read_timers)
    return value


# These are written inline, because what is known of the argument tells something of the result.


@words.generator
def abs_(unit: Unit, *arguments: Node) -> Value:
    unit.charge(basic_of(unit).costs.ABS)
    x = only_argument(unit, arguments)
    return replace(x, code=f"abs({x.code})", span=x.span and Span(0, max(-x.span.low, x.span.high)))


@words.generator
def sgn(unit: Unit, *arguments: Node) -> Value:
    unit.charge(basic_of(unit).costs.SGN)
    x = unit.held(only_argument(unit, arguments)).code
    return Value(f"(({x} > 0) - ({x} < 0))", Type.SINGLE, Span(-1, 1), stored=True)


@words.generator
def int_(unit: Unit, *arguments: Node) -> Value:
    unit.charge(basic_of(unit).costs.INT)
    x = only_argument(unit, arguments)
    return x if x.span else Value(unit.call(floats.floor, x.code), Type.SINGLE)
