"""The items of PRINT, PRINT# and CMD."""

from __future__ import annotations

from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic, basic_of
from basic.cbm.numbers.floats import Number
from basic.cbm.protocols import Kernal
from basic.cbm.workarea import CHANNL
from basic.compiler.unit import Unit
from basic.core.words import Byte, Vocabulary

words = Vocabulary[CbmCosts]()

LINE_FEED_FILES = 128  # from this number on, a line feed follows each RETURN


@words.rule(lambda costs: costs.CHANNEL)
def output(basic: CbmBasic, /, number: Byte) -> None:
    basic.channels.select_output(number)
    basic.ram[CHANNL] = number


@words.rule(lambda costs: costs.CHANNEL)
def channel(basic: CbmBasic, /, number: Byte) -> None:
    """Unlike CMD's, it lasts only to the end of the statement."""
    output(basic, number)


@words.rule()
def print_end(basic: CbmBasic, /) -> None:
    basic.ram[CHANNL] = 0
    basic.channels.restore_defaults()


def _space(basic: CbmBasic, count: int) -> None:
    basic.clock.now += basic.costs.PRINT_GAP * count
    basic.print(basic.gap(count))


@words.rule(lambda costs: costs.PRINT_ITEM)
def print_value(basic: CbmBasic, /, value: Number | bytes) -> None:
    if not isinstance(value, bytes):
        basic.clock.now += basic.costs.PRINT_NUMBER
        value = basic.format_number(value) + basic.gap()
    basic.clock.now += basic.costs.PRINT_CHARACTER * len(value)
    basic.print(value)


@words.rule(lambda costs: costs.PRINT_ZONE)
def print_zone(basic: CbmBasic, /) -> None:
    _space(basic, basic.zone - basic.machine.column % basic.zone)


@words.rule(lambda costs: costs.PRINT_SPACING)
def print_tab(basic: CbmBasic, /, column: Byte) -> None:
    _space(basic, max(column - basic.machine.column, 0))


@words.rule(lambda costs: costs.PRINT_SPACING)
def print_spaces(basic: CbmBasic, /, count: Byte) -> None:
    _space(basic, count)


@words.generator
def semicolon(unit: Unit) -> None:
    unit.charge(basic_of(unit).costs.SEMICOLON)


@words.rule(lambda costs: costs.PRINT_NEWLINE)
def print_newline(basic: CbmBasic, /) -> None:
    basic.print(b"\r\n" if basic.ram[CHANNL] >= LINE_FEED_FILES else b"\r")


@words.function("POS", lambda costs: costs.POS)
def pos(machine: Kernal, /, _: Number | bytes) -> Byte:
    return machine.column
