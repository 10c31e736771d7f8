"""The items of PRINT, LPRINT and PRINT USING."""

from __future__ import annotations

from collections.abc import Sequence

from basic.compiler.calls import Child
from basic.compiler.unit import Unit, value_of
from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError
from basic.core.words import Byte, Handler, Type, Vocabulary
from basic.msx import costs, errors, value_costs
from basic.msx.channels import INPUT, PRINTER, Channels
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers import using
from basic.msx.numbers.bcd import Number
from basic.msx.statements.strings import number_text
from basic.msx.workarea import CLMLST, LINLEN, LPTPOS, TTYPOS

words = Vocabulary[Costs]()

NEWLINE = b"\r\n"
ZONE = 14
PRINTER_WIDTH = 255
LAST_PRINTER_ZONE = 238


@words.rule(costs.PRINT_CHANNEL)
def channel(channels: Channels, /, number: Byte) -> None:
    if channels.mode(number) == INPUT:
        raise BasicError(errors.BAD_FILE_NUMBER)
    channels.select(number)


@words.rule()
def printer(channels: Channels, /) -> None:
    channels.select(PRINTER)


@words.rule()
def print_end(channels: Channels, /) -> None:
    channels.select(None)


def _as_double(unit: Unit, handler: Handler, children: Sequence[Child]) -> Sequence[Child]:
    """An integer is turned into a float first, which takes time."""
    value = value_of(unit, children[0])
    if value.type is Type.INTEGER:
        value = unit.held(value)
        unit.emit(f"{unit.charging(costs.TO_DOUBLE)} + {unit.bind(value_costs.TO_FLOAT)}[{value.code}]")
    return [value]


@words.rule(costs.PRINT_ITEM, before=_as_double)
def print_value(clock: Clock, channels: Channels, ram: bytearray, /, value: Number | bytes) -> None:
    if not isinstance(value, bytes):
        value = number_text(clock, value) + b" "
        column = channels.column
        if column and _beyond(channels, column + len(value) - 2, ram[LINLEN], PRINTER_WIDTH):
            channels.write(NEWLINE)
    channels.write(value)


@words.rule(costs.PRINT_SPACING)
def print_zone(channels: Channels, ram: bytearray, /) -> None:
    column = channels.column
    full = _beyond(channels, column, ram[CLMLST], LAST_PRINTER_ZONE)
    channels.write(NEWLINE if full else b" " * (ZONE - column % ZONE))


def _beyond(channels: Channels, column: int, on_screen: int, on_printer: int) -> bool:
    """A file has no margin."""
    selected = channels.selected
    return column >= on_screen if selected is None else selected == PRINTER and column >= on_printer


@words.rule(costs.PRINT_SPACING)
def print_tab(channels: Channels, /, column: Byte) -> None:
    channels.write(b" " * (column - channels.column))


@words.rule(costs.PRINT_SPACING)
def print_spaces(channels: Channels, /, count: Byte) -> None:
    channels.write(b" " * count)


@words.rule()
def print_newline(channels: Channels, /) -> None:
    channels.write(NEWLINE)


@words.rule(costs.USING)
def template(basic: MsxBasic, /, text: bytes) -> None:
    basic.template, basic.template_at = text, 0
    next_field(basic)


@words.rule()
def next_field(basic: MsxBasic, /) -> None:
    text, basic.template_at = using.seek(basic.template, basic.template_at)
    basic.print(text)


@words.rule()
def using_value(basic: MsxBasic, /, _: None, value: Number | bytes) -> None:
    basic.clock.now += costs.USING_STRING if isinstance(value, bytes) else costs.USING_VALUE
    text, basic.template_at = using.fill(basic.template, basic.template_at, value)
    basic.print(text)


@words.rule()
def using_end(basic: MsxBasic, /) -> None:
    basic.print(using.tail(basic.template, basic.template_at))


@words.function("POS", costs.POS)
def pos(ram: bytearray, /, _: Number | bytes) -> Byte:
    return ram[TTYPOS]


@words.function("LPOS", costs.POS)
def lpos(ram: bytearray, /, _: Number | bytes) -> Byte:
    return ram[LPTPOS]
