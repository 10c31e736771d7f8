"""The KERNAL's calls that set the machine up, its clock, and the ways into and out of an interrupt."""

from __future__ import annotations

from basic.core.memory import set_word, word
from emu.chips.mos6502 import BREAK, INTERRUPT_DISABLE, STACK, Registers
from emu.machines.cbm.kernal.edition import CBINV, CINV
from emu.machines.cbm.machine import Commodore
from emu.machines.cbm.routines.table import Routines

at = Routines[Commodore]()

_SAVED_FLAGS = 4  # how far up the stack they are, under A, X and Y

# Setting up


@at("CINT")
def _cint(machine: Commodore, cpu: Registers) -> None:
    machine.reset_editor()


@at("IOINIT")
def _ioinit(machine: Commodore, cpu: Registers) -> None:
    machine.reset_chips()


@at("RESTOR")
def _restor(machine: Commodore, cpu: Registers) -> None:
    machine.restore_vectors(machine.kernal.vectors)


@at("VECTOR")
def _vector(machine: Commodore, cpu: Registers) -> None:
    """Copy the vectors out to a table if the carry is set, or else in from it."""
    vectors = machine.kernal.vectors
    source, target = (min(vectors), cpu.xy) if cpu.carry else (cpu.xy, min(vectors))
    for offset in range(2 * len(vectors)):
        machine.poke(target + offset & 0xFFFF, machine.peek(source + offset & 0xFFFF))


def _read_or_set(ram: bytearray, cpu: Registers, pointer: int) -> None:
    if cpu.carry:
        cpu.x, cpu.y = ram[pointer : pointer + 2]
    else:
        set_word(ram, pointer, cpu.xy)


@at("MEMTOP")
def _memtop(machine: Commodore, cpu: Registers) -> None:
    _read_or_set(machine.ram, cpu, machine.area.msiz)


@at("MEMBOT")
def _membot(machine: Commodore, cpu: Registers) -> None:
    _read_or_set(machine.ram, cpu, machine.area.memstr)


@at("IOBASE")
def _iobase(machine: Commodore, cpu: Registers) -> None:
    cpu.y, cpu.x = divmod(machine.kernal.io_base, 256)


# The clock


@at("UDTIM")
def _udtim(machine: Commodore, cpu: Registers) -> None:
    machine.interrupts.count_jiffies(1)


@at("RDTIM")
def _rdtim(machine: Commodore, cpu: Registers) -> None:
    machine.clock.now += machine.kernal.costs.READ_CLOCK
    cpu.y, cpu.x, cpu.a = machine.read_time().to_bytes(3, "big")
    cpu.flag(INTERRUPT_DISABLE, False)


@at("SETTIM")
def _settim(machine: Commodore, cpu: Registers) -> None:
    machine.set_time(cpu.xy << 8 | cpu.a)
    cpu.flag(INTERRUPT_DISABLE, False)


# The interrupt


@at("IRQ")
def _irq(machine: Commodore, cpu: Registers) -> str:
    machine.clock.now += machine.kernal.costs.INTERRUPT_ENTRY
    cpu.push(machine.ram, cpu.a, cpu.x, cpu.y)
    return "DISPATCH_IRQ"


@at("DISPATCH_IRQ")
def _dispatch_irq(machine: Commodore, cpu: Registers) -> int:
    cpu.x = cpu.sp
    cpu.a = machine.ram[STACK + cpu.sp + _SAVED_FLAGS] & BREAK
    return word(machine.ram, CBINV if cpu.a else CINV)


@at("LEAVE_IRQ", "RESTORE_REGISTERS")
def _leave_irq(machine: Commodore, cpu: Registers) -> int:
    machine.clock.now += machine.kernal.costs.INTERRUPT_EXIT
    cpu.y, cpu.x, cpu.a, cpu.p = (cpu.pull(machine.ram) for _ in range(4))
    return cpu.pull_address(machine.ram)
