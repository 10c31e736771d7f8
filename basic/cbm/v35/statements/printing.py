"""PRINT USING and PUDEF."""

from __future__ import annotations

from basic.cbm.interpreter import CbmBasic
from basic.cbm.numbers.floats import Number
from basic.cbm.numbers.text import formatting_cost
from basic.cbm.v35 import costs, number_costs, using
from basic.cbm.v35.workarea import PUCHRS
from basic.compiler import printing
from basic.compiler.unit import Unit
from basic.core.costs import Costs
from basic.core.errors import below
from basic.core.syntax import Node
from basic.core.words import Vocabulary

words = Vocabulary[Costs]()

PUDEF_SIZE = 4


@words.replacement
def print_(unit: Unit, *items: Node) -> None:
    """PRINT USING finishes its line before anything stray is an error."""
    fault = unit.statement.fault
    if any(item.data == "template" for item in items):
        unit.statement.fault = None
    printing.print_(unit, *items)
    unit.statement.fault = fault


@words.rule(costs.USING)
def template(basic: CbmBasic, /, text: bytes) -> None:
    using.check(text)
    basic.template, basic.template_at = text, 0


@words.rule(costs.USING_VALUE)
def using_value(basic: CbmBasic, /, value: Number | bytes) -> None:
    if not isinstance(value, bytes):
        basic.clock.now += costs.USING_NUMBER + formatting_cost(number_costs, value)
    symbols = bytes(basic.ram[PUCHRS : PUCHRS + PUDEF_SIZE])
    try:
        text, basic.template_at = using.fill(basic.template, basic.template_at, value, symbols)
    except using.FieldError as error:
        basic.print(error.printed)
        raise
    basic.clock.now += costs.USING_CHARACTER * len(text)
    basic.print(text)


@words.rule()
def using_end(basic: CbmBasic, /) -> None:
    basic.print(using.tail(basic.template, basic.template_at))


@words.rule(costs.PUDEF)
def pudef(ram: bytearray, /, symbols: bytes) -> None:
    below(len(symbols) - 1, PUDEF_SIZE)
    ram[PUCHRS : PUCHRS + len(symbols)] = symbols
