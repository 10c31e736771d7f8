"""Ports, the clock, and calls to machine code."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from lark import Token

from basic.compiler import strings
from basic.compiler.emitter import Value
from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import MEMORY_SIZE, set_word
from basic.core.protocols import Machine
from basic.core.syntax import Constant, Node
from basic.core.tasks import Progress, Task
from basic.core.words import ADDRESS, INTEGER, Address, Byte, Type, Vocabulary
from basic.msx import costs, value_costs
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers import bcd
from basic.msx.protocols import Ports
from basic.msx.workarea import DAC, DSCTMP, FACLO, JIFFY, USRTAB, VALTYP

words = Vocabulary[Costs]()

PPI_C = 0xAA
PPI_CONTROL = 0xAB
MOTOR_OFF = 0x10  # in port C
SET_MOTOR_BIT = 0x08  # to the control port, plus the bit's new value


@words.generator
def time(unit: Unit) -> Value:
    """The rest of the statement is charged afterwards, or a loop would see the next frame too soon."""
    unit.charge(costs.TIME)
    frames = unit.hold(unit.call(_read_time, "basic"))
    unit.start_cost()
    unit.charge(costs.TIME_RESULT)
    return Value(frames, Type.SINGLE, ADDRESS, stored=True)


def _read_time(basic: MsxBasic) -> int:
    basic.machine.polls += 1
    basic.machine.catch_up()
    frames = basic.word(JIFFY)
    basic.clock.now += value_costs.UNSIGNED_TO_FLOAT[frames]
    return frames


@words.rule(costs.SET_TIME)
def set_time(machine: Machine, ram: bytearray, /, frames: Address) -> None:
    machine.catch_up()
    set_word(ram, JIFFY, frames)


@words.function("INP", costs.PEEK)
def inp(ports: Ports, /, port: Address) -> Byte:
    return ports.inp(port)


@words.rule(costs.POKE)
def out(ports: Ports, /, port: Address, value: Byte) -> None:
    ports.out(port, value)


@dataclass
class PortWait(Task[MsxBasic]):
    port: int
    mask: int
    inverted: int

    def step(self, basic: MsxBasic) -> Progress:
        basic.clock.now += costs.WAIT_POLL
        return Progress.DONE if (basic.ports.inp(self.port) ^ self.inverted) & self.mask else Progress.BUSY


@words.rule(costs.POKE)
def wait(port: Address, mask: Byte, inverted: Byte = 0) -> PortWait:
    return PortWait(port & 0xFF, mask, inverted)


@words.rule(costs.MOTOR)
def motor(ports: Ports, /, setting: str | None) -> None:
    if setting == "STOP":
        raise BasicError(Fault.SYNTAX)
    off = not ports.inp(PPI_C) & MOTOR_OFF if setting is None else setting == "OFF"
    ports.out(PPI_CONTROL, SET_MOTOR_BIT + off)


def _usr_vector(digit: Constant | None) -> int:
    if digit and (digit.type is not Type.INTEGER or not 0 <= digit.value <= 9):
        raise BasicError(Fault.SYNTAX)
    return USRTAB + 2 * (int(digit.value) if digit else 0)


@words.rule(costs.POKE)
def def_usr(ram: bytearray, /, digit: Constant | None, address: Address) -> None:
    set_word(ram, _usr_vector(digit), address)


@dataclass
class MachineCode(Task[MsxBasic]):
    string: bool
    breakable = False
    wants_key = True

    def step(self, basic: MsxBasic) -> Progress:
        progress = basic.processor.run()
        if progress is Progress.DONE:
            basic.result = _accumulator(basic)
            if isinstance(basic.result, bytes) != self.string:
                raise BasicError(Fault.TYPE_MISMATCH)
        return progress


@words.generator
def usr(unit: Unit, digit: Token | None, tree: Node) -> Value:
    """The result is compiled as a string if the argument is one, and otherwise as any number."""
    unit.charge(costs.USR)
    vector = _usr_vector(digit.value if digit is not None else None)
    value = value_of(unit, tree)
    argument = unit.hold(strings.place_of(value) if value.is_string else value.code)
    strings.release(unit, [value])
    unit.wait(unit.call(_call, "basic", vector, argument, unit.bind(value.type)))
    if value.is_string:
        return strings.created(unit, "basic.result", [])
    return Value(unit.hold("basic.result"), Type.INTEGER)


def _call(basic: MsxBasic, vector: int, argument: Any, kind: Type) -> MachineCode:
    ram, address = basic.ram, basic.word(vector)
    if kind is Type.INTEGER and not (type(argument) is int and INTEGER.low <= argument <= INTEGER.high):
        kind = Type.DOUBLE
    ram[VALTYP] = kind.value
    if kind is Type.STRING:
        ram[DSCTMP] = argument.stop - argument.start
        set_word(ram, DSCTMP + 1, argument.start)
        set_word(ram, FACLO, DSCTMP)
    else:
        start = FACLO if kind is Type.INTEGER else DAC
        ram[start : start + kind.value] = bcd.pack(argument, kind.value)
    basic.processor.start(address, a=kind.value, de=DSCTMP, hl=DAC)
    return MachineCode(kind is Type.STRING)


def _accumulator(basic: MsxBasic) -> bcd.Number | bytes:
    ram, size = basic.ram, basic.ram[VALTYP]
    if size == Type.STRING.value:
        descriptor = min(basic.word(FACLO), MEMORY_SIZE - size)
        basic.expose(descriptor, size)
        start = basic.word(descriptor + 1)
        return bytes(ram[start : start + ram[descriptor]])
    if size == bcd.INTEGER:
        return bcd.unpack(bytes(ram[FACLO : FACLO + size]))
    return bcd.unpack(bytes(ram[DAC : DAC + (size if size == bcd.SINGLE else bcd.DOUBLE)]))
