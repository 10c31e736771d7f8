"""X-BASIC's string functions. No argument is checked, and no string is ever collected."""

from __future__ import annotations

from lark import Token

from basic.compiler.emitter import Value, whole
from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.words import BYTE, Address, Byte, Handler, Type, Vocabulary
from basic.msx.workarea import BUF
from basic.msx.xbasic import costs
from basic.msx.xbasic.numbers import Arithmetic
from basic.msx.xbasic.targets import target
from basic.msx.xbasic.text import format_float, format_integer, read_number
from basic.msx.xbasic.unit import Unit
from basic.msx.xbasic.variables import Memory

words = Vocabulary[None]()


@words.generator
def text(unit: Unit, token: Token) -> Value:
    unit.charge(costs.GOTO + costs.CONSTANT)
    return Value(unit.bind(token.value), Type.STRING)


def _copied(clock: Clock, characters: bytes) -> bytes:
    clock.now += costs.COPY_CHARACTER * len(characters)
    return characters


@words.function("LEFT$", costs.LEFT)
def left(clock: Clock, /, whole: bytes, count: Byte) -> bytes:
    return _copied(clock, whole[:count])


@words.function("RIGHT$", costs.MID)
def right(clock: Clock, /, whole: bytes, count: Byte) -> bytes:
    return _copied(clock, whole[max(len(whole) - count, 0) :])


@words.function("MID$", costs.MID)
def middle(clock: Clock, /, whole: bytes, start: Byte, count: Byte = 255) -> bytes:
    """Character 0 is the length."""
    return _copied(clock, (bytes([len(whole)]) + whole)[start : start + count])


@words.function("LEN", costs.LEN)
def length(characters: bytes) -> Byte:
    return len(characters)


@words.function("CHR$", costs.CHR)
def character(code: Byte) -> bytes:
    return bytes([code])


@words.function("SPACE$", costs.REPEAT)
def spaces(clock: Clock, /, count: Byte) -> bytes:
    return _copied(clock, b" " * count)


@words.function("VAL", costs.LEFT)
def val(floats: Arithmetic, /, characters: bytes) -> float:
    return read_number(floats, _copied(floats.clock, characters))[0]


def _digits(clock: Clock, digits: str) -> bytes:
    clock.now += costs.RADIX_DIGIT * len(digits)
    return digits.encode()


@words.function("HEX$", costs.CHR)
def hexadecimal(clock: Clock, /, number: Address) -> bytes:
    return _digits(clock, f"{number:X}")


@words.function("OCT$", costs.CHR)
def octal(clock: Clock, /, number: Address) -> bytes:
    return _digits(clock, f"{number:o}")


@words.function("BIN$", costs.CHR)
def binary_digits(clock: Clock, /, number: Address) -> bytes:
    clock.now += costs.BIN_DIGIT * (number.bit_length() or 1)
    return f"{number:b}".encode()


@words.generator
def asc(unit: Unit, argument: Node | Value) -> Value:
    """Of an empty string, it is what was there before: so ASC(INKEY$) repeats the last key."""
    value = unit.held(unit.string(argument))
    unit.charge(costs.LEN + costs.INCREMENT)
    stale = f"ram[{value.place or BUF} + 1 & 0xFFFF]"
    return Value(unit.hold(f"{value.code}[0] if {value.code} else {stale}"), Type.INTEGER, BYTE)


@words.generator
def str_text(unit: Unit, argument: Node | Value) -> Value:
    value, floats = unit.number(argument), unit.bind(unit.scope.floats)
    if value.span:
        return Value(unit.hold(unit.call(format_integer, floats, unit.integer(value).code)), Type.STRING)
    return Value(unit.hold(unit.call(format_float, floats, value.code)), Type.STRING)


def _repeated(clock: Clock, /, count: Byte, code: Byte) -> bytes:
    return _copied(clock, bytes([code]) * count)


@words.generator
def string_text(unit: Unit, *arguments: Node) -> Value:
    values = [unit.value(argument) for argument in arguments]
    if values[-1].is_string:
        values[-1] = asc(unit, values[-1])
    return unit.invoke(Handler(_repeated, costs.REPEAT), values)


def _search(clock: Clock, /, start: Byte, whole: bytes, sought: bytes) -> Byte:
    found = whole.find(sought, max(start - 1, 0)) + 1 if sought else 0
    clock.now += costs.INSTR_CHARACTER * max((found or len(whole)) - start, 0)
    return found


@words.generator
def instr(unit: Unit, first_tree: Node, *rest: Node) -> Value:
    first = unit.value(first_tree)
    return unit.invoke(Handler(_search, costs.INSTR), [*[whole(1)] * first.is_string, first, *rest])


@words.generator
def replace_middle(unit: Unit, variable: Node, start: Node, count: Node | None, source: Node) -> None:
    destination = target(unit, variable)
    if destination.type is not Type.STRING:
        raise BasicError(Fault.TYPE_MISMATCH)
    numbers = [each and unit.held(unit.number(each)) for each in (start, count)]
    new = unit.string(source)
    places = Value(destination.address, None), Value(str(new.place), None)
    unit.invoke(Handler(_overwrite, costs.MID_STATEMENT), [*places, *numbers, new])


def _overwrite(
    compiled_memory: Memory, /, address: int, origin: int | None, start: Byte, count: Byte | None, new: bytes
) -> None:
    room = len(compiled_memory.string_at(address)) - start + 1
    if origin == address and start > 1:  # a copy onto itself goes on to read what it has just written
        new = new[: start - 1] * room
    compiled_memory.set_bytes(address + start, new[: max(room, 0)][:count])
