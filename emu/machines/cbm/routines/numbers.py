"""BASIC's arithmetic, as USR code calls it: on the accumulator FAC, on ARG, and on numbers in memory.

The same functions serve BASIC itself, so the digits and the time are the same.
"""

from __future__ import annotations

import math
from collections.abc import Callable

from basic.cbm.numbers import floats, maths
from basic.cbm.numbers.arithmetic import Arithmetic
from basic.cbm.numbers.floats import Number
from basic.cbm.scratch import read_accumulator, read_result, set_accumulator
from basic.cbm.statements.machine_code import give
from basic.cbm.statements.maths import rnd
from basic.cbm.workarea import ARG, FAC, FACMO, FBUFFR
from basic.core.errors import BasicError, Fault
from emu.chips.mos6502 import NEGATIVE, ZERO, Registers
from emu.machines.cbm.machine import Commodore
from emu.machines.cbm.routines.table import Routines

at = Routines[Commodore]()

FACHO, FACSGN = FAC + 1, FAC + 5  # the mantissa and the sign

_SIZE = 5


def _stored(machine: Commodore, cpu: Registers) -> Number:
    """The one at the address in A and Y."""
    memory, kinds = machine.memory, machine.hardware.map
    addresses = ((cpu.y << 8 | cpu.a) + offset & 0xFFFF for offset in range(_SIZE))
    return floats.unpack(bytes(memory.read(address, kinds[address]) for address in addresses))


# Moving


@at("MOVFM", "MOVFROM")
def _load(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, _stored(machine, cpu))
    cpu.give(machine.ram[FAC])


@at("CONUPK", "ROMUPK")
def _load_argument(machine: Commodore, cpu: Registers) -> None:
    set_accumulator(machine.ram, _stored(machine, cpu), ARG)
    cpu.give(machine.ram[FAC])


@at("MOVMF")
def _store(machine: Commodore, cpu: Registers) -> None:
    """At the address in X and Y."""
    give(machine.basic, number := floats.rounded(read_result(machine.ram)))
    for address, value in enumerate(floats.pack(number), cpu.xy):
        machine.poke(address & 0xFFFF, value)


@at("MOVEF")
def _copy_to_argument(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, number := floats.truncated(read_result(machine.ram)))
    set_accumulator(machine.ram, number, ARG)
    cpu.give(machine.ram[FAC])


@at("MOVFA")
def _copy_from_argument(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, read_accumulator(machine.ram, ARG))


# Arithmetic


def _operator(name: str, operation: Callable[[Arithmetic, Number, Number], Number]) -> None:
    """The left operand is in memory, or for the entry whose name ends in T, in ARG."""

    @at(name + "T")
    def routine(machine: Commodore, cpu: Registers) -> None:
        ram = machine.ram
        give(machine.basic, operation(machine.basic.arithmetic, read_accumulator(ram, ARG), read_result(ram)))

    at.in_turn(name, "CONUPK", name + "T")


def _function(name: str, function: Callable[[Arithmetic, Number], Number]) -> None:
    @at(name)
    def routine(machine: Commodore, cpu: Registers) -> None:
        give(machine.basic, function(machine.basic.arithmetic, read_result(machine.ram)))


_operator("FADD", Arithmetic.add)
_operator("FSUB", Arithmetic.subtract)
_operator("FMULT", Arithmetic.multiply)
_operator("FDIV", Arithmetic.divide)
_operator("FPWR", maths.power)

for _each in maths.sin, maths.cos, maths.tan, maths.atn, maths.log, maths.exp, maths.sqr:
    _function(_each.__name__.upper(), _each)
_function("ROUND", lambda _, x: floats.rounded(x))
at.in_turn("MOVAF", "ROUND", "MOVEF")
_function("NEGOP", lambda _, x: -x)
_function("ABS", lambda _, x: abs(x))
_function("SGN", lambda _, x: (x > 0) - (x < 0))
_function("INT", lambda _, x: floats.floor(x))
_function("FADDH", lambda arithmetic, x: arithmetic.add(0.5, x))
_function("MUL10", lambda arithmetic, x: arithmetic.multiply(10, floats.rounded(x)))
_function("DIV10", lambda arithmetic, x: arithmetic.divide(abs(floats.rounded(x)), 10))  # it drops the sign


@at("RND")
def _rnd(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, rnd(machine.basic, read_result(machine.ram)))


@at("RND_BY_FLAGS")
def _rnd_by_flags(machine: Commodore, cpu: Registers) -> None:
    """RND, past its look at the argument's sign."""
    if cpu.p & NEGATIVE:
        give(machine.basic, rnd(machine.basic, -abs(read_result(machine.ram))))
    else:
        give(machine.basic, rnd(machine.basic, 0 if cpu.p & ZERO else 1))


@at("NEXT_RND")
def _next_rnd(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, rnd(machine.basic, 1))


@at("SIGN")
def _sign(machine: Commodore, cpu: Registers) -> None:
    number = read_result(machine.ram)
    cpu.give((number > 0) - (number < 0) & 0xFF)


@at("FCOMP")
def _compare(machine: Commodore, cpu: Registers) -> None:
    """A is 1 if the accumulator is greater than the number in memory, and 255 if it is less."""
    cpu.give(-floats.order(_stored(machine, cpu), read_result(machine.ram)) & 0xFF)


# Whole numbers and text


@at("QINT")
def _to_long(machine: Commodore, cpu: Registers) -> None:
    """Four bytes, the highest first, in place of the mantissa."""
    machine.ram[FACHO:FACSGN] = (math.floor(read_result(machine.ram)) & 0xFFFFFFFF).to_bytes(4)


@at("AYINT")
def _to_integer(machine: Commodore, cpu: Registers) -> None:
    if not -0x8000 <= read_result(machine.ram) < 0x8000:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    _to_long(machine, cpu)


@at("FLPINT")
def _to_registers(machine: Commodore, cpu: Registers) -> None:
    _to_integer(machine, cpu)
    cpu.a, cpu.y = machine.ram[FACMO:FACSGN]


@at("GIVAYF")
def _from_integer(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, int.from_bytes((cpu.a, cpu.y), signed=True))


@at("SNGFLT")
def _from_byte(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, cpu.y)


@at("FLOAT")
def _from_signed_byte(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, int.from_bytes((cpu.a,), signed=True))


@at("FLOATC")
def _from_mantissa(machine: Commodore, cpu: Registers) -> None:
    """Two bytes at FACHO, with the exponent in X. They are unsigned if the carry is set."""
    whole = int.from_bytes(machine.ram[FACHO:FACMO]) - 0x10000 * (not cpu.carry)
    give(machine.basic, floats.rounded(math.ldexp(whole, max(cpu.x, 16) - floats.BIAS - 16)))


@at("FOUT")
def _to_text(machine: Commodore, cpu: Registers) -> None:
    machine.basic.format_number(read_result(machine.ram))
    machine.basic.settle()
    cpu.y, cpu.a = divmod(FBUFFR, 256)
