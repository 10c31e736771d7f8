"""The KERNAL's file calls, served by the routines behind BASIC's own OPEN and LOAD.

Left out: the serial bus itself (TALK, CIOUT and the rest).
"""

from __future__ import annotations

from collections.abc import Callable

from basic.core.errors import BasicError
from basic.core.memory import set_word, word
from emu.chips.mos6502 import CARRY, Registers
from emu.machines.cbm.kernal.edition import SECOND_FLAG, Vector
from emu.machines.cbm.machine import Commodore
from emu.machines.cbm.routines.table import Routine, Routines

at = Routines[Commodore]()


def _reporting_at(name: str) -> Callable[[Routine[Commodore]], Routine[Commodore]]:
    """A call that fails sets the carry, and gives the error's number in A."""

    def register(call: Routine[Commodore]) -> Routine[Commodore]:
        @at(name)
        def reporting(machine: Commodore, cpu: Registers) -> str | int | None:
            cpu.flag(CARRY, False)
            try:
                return call(machine, cpu)
            except BasicError as error:
                if not isinstance(error.fault, int):
                    raise
                machine.channels.restore_defaults()
                cpu.a = int(error.fault)
                if machine.ram[machine.area.msgflg] & SECOND_FLAG:
                    machine.channels.write(b"\rI/O ERROR #%d" % cpu.a, own=True)
                cpu.flag(CARRY, True)
                return None

        return call

    return register


def file_name(machine: Commodore) -> bytes:
    """The one that SETNAM has left."""
    return machine.inspect(word(machine.ram, machine.area.fnadr), machine.ram[machine.area.fnlen])


@_reporting_at("OPEN")
def _open(machine: Commodore, cpu: Registers) -> None:
    ram, area = machine.ram, machine.area
    machine.channels.open(ram[area.la], ram[area.fa], ram[area.sa], file_name(machine))


@_reporting_at("CLOSE")
def _close(machine: Commodore, cpu: Registers) -> None:
    machine.channels.close(cpu.a)


@_reporting_at("CLALL")
def _clall(machine: Commodore, cpu: Registers) -> None:
    machine.channels.close_all()


@_reporting_at("CHKIN")
def _chkin(machine: Commodore, cpu: Registers) -> None:
    machine.channels.select_input(cpu.x)


@_reporting_at("CHKOUT")
def _chkout(machine: Commodore, cpu: Registers) -> None:
    machine.channels.select_output(cpu.x)


@_reporting_at("LOAD")
def _load(machine: Commodore, cpu: Registers) -> int:
    set_word(machine.ram, machine.area.memuss, cpu.xy)
    return word(machine.ram, machine.area.iopen + Vector.LOAD_FILE)


@_reporting_at("LOAD_FILE")
def _load_file(machine: Commodore, cpu: Registers) -> None:
    ram, area = machine.ram, machine.area
    start, verify = word(ram, area.memuss), bool(cpu.a)
    end = machine.channels.load(file_name(machine), ram[area.fa], ram[area.sa], start, verify)
    cpu.y, cpu.x = divmod(end, 256)


@_reporting_at("SAVE")
def _save(machine: Commodore, cpu: Registers) -> str:
    """A names the zero-page pointer to the start."""
    set_word(machine.ram, machine.area.eal, cpu.xy)
    set_word(machine.ram, machine.area.stal, word(machine.ram, cpu.a))
    return "SAVE_AS_SET"


@at("SAVE_AS_SET")
def _save_as_set(machine: Commodore, cpu: Registers) -> int:
    return word(machine.ram, machine.area.iopen + Vector.SAVE_FILE)


@_reporting_at("SAVE_FILE")
def _save_file(machine: Commodore, cpu: Registers) -> None:
    ram, area = machine.ram, machine.area
    start, end = word(ram, area.stal), word(ram, area.eal)
    machine.channels.save(file_name(machine), ram[area.fa], start, end, ram[area.sa])


# Those that cannot fail


@at("SETLFS")
def _setlfs(machine: Commodore, cpu: Registers) -> None:
    ram, area = machine.ram, machine.area
    ram[area.la], ram[area.fa], ram[area.sa] = cpu.a, cpu.x, cpu.y


@at("SETNAM")
def _setnam(machine: Commodore, cpu: Registers) -> None:
    machine.ram[machine.area.fnlen] = cpu.a
    set_word(machine.ram, machine.area.fnadr, cpu.xy)


@at("SETMSG")
def _setmsg(machine: Commodore, cpu: Registers) -> str:
    machine.ram[machine.area.msgflg] = cpu.a
    return "READST"


@at("READST")
def _readst(machine: Commodore, cpu: Registers) -> None:
    carry = cpu.carry
    cpu.give(machine.channels.status)
    cpu.flag(CARRY, carry)


@at("SETTMO")
def _settmo(machine: Commodore, cpu: Registers) -> None:
    machine.ram[machine.area.timout] = cpu.a


@at("CLRCHN")
def _clrchn(machine: Commodore, cpu: Registers) -> None:
    machine.channels.restore_defaults()
