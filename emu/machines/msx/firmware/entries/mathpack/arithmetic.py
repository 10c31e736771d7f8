"""Operators, functions and comparisons."""

from __future__ import annotations

import operator
from collections.abc import Callable

from basic.core.errors import BasicError, Fault
from basic.core.memory import signed
from basic.core.words import INTEGER as INTEGER_SPAN
from basic.msx.numbers import bcd, maths
from basic.msx.numbers.arithmetic import Arithmetic
from basic.msx.numbers.bcd import DOUBLE, INTEGER, SINGLE, Number
from basic.msx.operators import quotient, remainder
from basic.msx.workarea import ARG, DAC, RNDX, VALTYP
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.mathpack.accumulator import give, number_at, single_in, value
from emu.machines.msx.firmware.entries.table import CARRY, Registers, entries_for, entry

Operator = Callable[[Arithmetic, Number, Number], Number]

_OPERATORS = Arithmetic.add, Arithmetic.subtract, Arithmetic.multiply, Arithmetic.divide, maths.power


@entries_for(dict(zip((0x269A, 0x268C, 0x27E6, 0x289F, 0x37D7), _OPERATORS, strict=True)))
def on_doubles(routine: Operator, bios: Bios, r: Registers) -> None:
    """DECADD, DECSUB, DECMUL, DECDIV and DBLEXP."""
    give(bios.ram, r, routine(Arithmetic(bios.clock), number_at(bios.ram, DAC), number_at(bios.ram, ARG)))


@entries_for(dict(zip((0x324E, 0x3257, 0x325C, 0x3267, 0x37C8), _OPERATORS, strict=True)))
def on_singles(routine: Operator, bios: Bios, r: Registers) -> None:
    give(bios.ram, r, routine(Arithmetic(bios.clock), single_in(r), number_at(bios.ram, DAC, SINGLE)))


@entries_for(
    {0x3172: operator.add, 0x3167: operator.sub, 0x3193: operator.mul, 0x31E6: quotient, 0x323A: remainder}
)
def on_integers(routine: Callable[[int, int], int], bios: Bios, r: Registers) -> None:
    """IADD, ISUB, IMULT, IDIV and IMOD."""
    _give_whole(bios, r, routine(signed(r.de), signed(r.hl)))


@entry(0x383F)
def intexp(bios: Bios, r: Registers) -> None:
    _give_whole(bios, r, maths.integer_power(Arithmetic(bios.clock), signed(r.de), signed(r.hl)))


def _give_whole(bios: Bios, r: Registers, number: Number) -> None:
    fits = isinstance(number, int) and INTEGER_SPAN.low <= number <= INTEGER_SPAN.high
    give(bios.ram, r, number, INTEGER if fits else DOUBLE)


@entry(0x314A)
def umult(bios: Bios, r: Registers) -> None:
    r.de *= r.bc
    if r.de > 0xFFFF:
        raise BasicError(Fault.BAD_SUBSCRIPT)


# Functions


@entries_for(
    {
        0x2993: maths.cos,
        0x29AC: maths.sin,
        0x29FB: maths.tan,
        0x2A14: maths.atn,
        0x2A72: maths.log,
        0x2AFF: maths.sqr,
        0x2B4A: maths.exp,
    }
)
def function(routine: Callable[[Arithmetic, Number], Number], bios: Bios, r: Registers) -> None:
    give(bios.ram, r, routine(Arithmetic(bios.clock), number_at(bios.ram, DAC)))


@entry(0x2BDF)
def rnd(bios: Bios, r: Registers) -> None:
    ram, seed = bios.ram, slice(RNDX, RNDX + len(maths.FIRST_SEED))
    number, ram[seed] = maths.rnd(Arithmetic(bios.clock), bytes(ram[seed]), number_at(ram, DAC))
    give(ram, r, number)


@entries_for({0x2E82: bcd.absolute, 0x30BE: bcd.fix, 0x30CF: bcd.floor})  # ABSFN, FIXER, INT
def keeping_type(routine: Callable[[Number], Number], bios: Bios, r: Registers) -> None:
    number = routine(value(bios.ram))
    give(
        bios.ram,
        r,
        number,
        bios.ram[VALTYP] if number != -INTEGER_SPAN.low else max(bios.ram[VALTYP], SINGLE),
    )


@entry(0x2E8D)
def neg(bios: Bios, r: Registers) -> None:
    bios.ram[DAC] ^= bcd.SIGN_BIT if bios.ram[DAC] else 0


@entry(0x2E97)
def sgn(bios: Bios, r: Registers) -> None:
    give(bios.ram, r, _order(value(bios.ram), 0), INTEGER)


# Comparisons, which leave -1, 0 or 1 in A


def _order(first: Number, second: Number) -> int:
    return (first > second) - (first < second)


def _answer(r: Registers, order: int) -> None:
    r.answer(order & 0xFF)
    r.f |= CARRY * (order < 0)


@entry(0x2E71)
def sign(bios: Bios, r: Registers) -> None:
    _answer(r, _order(number_at(bios.ram, DAC), 0))


@entry(0x2F21)
def fcomp(bios: Bios, r: Registers) -> None:
    _answer(r, _order(number_at(bios.ram, DAC, SINGLE), single_in(r)))


@entry(0x2F4D)
def icomp(bios: Bios, r: Registers) -> None:
    _answer(r, _order(signed(r.hl), signed(r.de)))


@entries_for({0x2F5C: 1, 0x2F83: -1})  # XDCOMP, DCOMP
def compare_doubles(direction: int, bios: Bios, r: Registers) -> None:
    _answer(r, direction * _order(number_at(bios.ram, DAC), number_at(bios.ram, ARG)))
