"""The string functions that are MSX-BASIC's own, and MID$ as a target."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from basic.compiler import calls, strings
from basic.compiler.emitter import Value, whole
from basic.compiler.targets import target
from basic.compiler.unit import Unit, value_of
from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.variables import Reference
from basic.core.words import Address, Byte, Handler, Operand, Ordinal, Type, Vocabulary
from basic.msx import costs
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers.bcd import Number
from basic.msx.numbers.text import format_number
from basic.msx.operators import to_byte

words = Vocabulary[Costs]()


@words.function("ASC", costs.ASC)
def asc(text: bytes) -> Byte:
    if not text:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return text[0]


@words.function("STR$", costs.STR)
def number_text(clock: Clock, /, number: Number) -> bytes:
    text = format_number(number)
    clock.now += costs.FORMAT + costs.FORMAT_DIGIT * len(text) if number else costs.FORMAT_ZERO
    return text


def _value(basic: MsxBasic, /, text: bytes) -> Number:
    return basic.read_number(text.partition(b"\0")[0], 0)[0]


_VALUE = Handler(_value, costs.VAL)


@words.generator
def val(unit: Unit, *arguments: Node) -> Value:
    return replace(calls.invoke(unit, _VALUE, arguments), type=Type.INTEGER)


def _spelt_out(clock: Clock, digits: bytes, each: int) -> bytes:
    clock.now += each * len(digits)
    return digits


@words.function("HEX$", costs.RADIX)
def hexadecimal(clock: Clock, /, number: Address) -> bytes:
    return _spelt_out(clock, b"%X" % number, costs.RADIX_DIGIT)


@words.function("OCT$", costs.RADIX)
def octal(clock: Clock, /, number: Address) -> bytes:
    return _spelt_out(clock, b"%o" % number, costs.RADIX_DIGIT)


@words.function("BIN$", costs.RADIX)
def binary_digits(clock: Clock, /, number: Address) -> bytes:
    return _spelt_out(clock, f"{number:b}".encode(), costs.BIN_DIGIT)


@words.function("SPACE$", costs.SPACES)
def spaces(clock: Clock, /, count: Byte) -> bytes:
    return _filled(clock, b" ", count)


@words.function("STRING$", costs.REPEAT)
def repeated(clock: Clock, /, count: Byte, what: Operand) -> bytes:
    code = asc(what.value) if what.type is Type.STRING else to_byte(what.value)
    return _filled(clock, bytes([code]), count)


def _filled(clock: Clock, character: bytes, count: int) -> bytes:
    """The heap charges for copying each character, and filling is quicker."""
    clock.now += (costs.FILL_CHARACTER - costs.STRING_CHARACTER) * count
    return character * count


def _search(clock: Clock, /, start: Ordinal, text: bytes, sought: bytes) -> Byte:
    found = text.find(sought, start - 1) + 1 if start <= len(text) else 0
    clock.now += costs.INSTR_CHARACTER * max((found or len(text)) - start, 0)
    return found


_SEARCH = Handler(_search, costs.INSTR)


@words.generator
def instr(unit: Unit, first_tree: Node, *rest: Node) -> Value:
    """Whether there is a start position depends on the first argument's type."""
    first = value_of(unit, first_tree)
    start = [whole(1)] if first.is_string else []
    return calls.invoke(unit, _SEARCH, [*start, first, *rest])


@words.generator
def replace_middle(unit: Unit, variable: Any, start: Node, count: Node | None, source_tree: Node) -> None:
    unit.charge(costs.MID_STATEMENT)
    destination = target(unit, variable)
    if destination.type is not Type.STRING:
        raise BasicError(Fault.TYPE_MISMATCH)
    bounds = [calls.argument(unit, Ordinal, start), calls.argument(unit, Byte, count)]
    source = calls.argument(unit, bytes, source_tree)
    itself = f"{source.place} == {destination.code}" if source.place else "False"
    arguments = [destination.reference, *(unit.held(bound).code for bound in bounds), source.code, itself]
    unit.emit(unit.call(_overwrite, "basic", *arguments))
    strings.release(unit, [source])


def _overwrite(
    basic: MsxBasic, variable: Reference, start: int, count: int | None, source: bytes, itself: bool
) -> None:
    place = basic.variables[variable]
    if start > place.stop - place.start:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    if place.start < basic.variables.end:  # it must not change the program
        basic.variables[variable] = place = basic.heap.store(basic.ram[place])
    length = min(len(source), place.stop - place.start - start + 1, 255 if count is None else count)
    if itself and start > 1:  # the copy runs forwards, over what it has just written
        source = source[: start - 1] * length
    basic.ram[place.start + start - 1 : place.start + start - 1 + length] = source[:length]
    basic.clock.now += costs.STRING_CHARACTER * length
