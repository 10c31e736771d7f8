"""A Commodore's memory and clock, as the 6502 sees them. Every cycle has the average cost."""

from __future__ import annotations

from collections.abc import Container

from basic.core.errors import UnsupportedError
from basic.core.memory import MEMORY_SIZE, word
from emu.chips.mos6502 import IRQ_VECTOR, Registers
from emu.chips.mos6502_core import BRK, Core
from emu.machines.cbm.hardware import CHIP, ROM
from emu.machines.cbm.kernal.edition import CBINV
from emu.machines.cbm.memory import Memory

_BASICS_OWN = range(0x2B, 0x90)  # its part of the zero page, some of which it keeps in Python


class Bus:
    def __init__(self, memory: Memory, entries: Container[int]) -> None:
        self._memory, self._hardware, self._clock = memory, memory.hardware, memory.clock
        self._basic = memory.machine.basic
        self._entries = entries
        self._cycle = memory.hardware.cycle_nanoseconds
        self._nanoseconds = 0
        self._kept: tuple[range, ...] = ()  # what BASIC must be told of: its program and its variables
        self.ram, self.special, self.guarded = memory.ram, memory.hardware.map, bytearray(MEMORY_SIZE)
        self._core = Core(self)

    def run(self, cpu: Registers, nanoseconds: int, request_waits: bool) -> int:
        """Execute until the clock is due, the code enters the ROM, or it lets a waiting request in.

        `nanoseconds` is the part of a microsecond that has been used but not charged, and so is the result.
        """
        program, variables = self._basic.program, self._basic.variables
        kept = _BASICS_OWN, range(program.start, program.end), range(variables.start, variables.end)
        if kept != self._kept:
            self._guard(kept)
        self._basic.expose(_BASICS_OWN.start, len(_BASICS_OWN))
        self._nanoseconds = nanoseconds
        self._core.execute(cpu, until_unmasked=request_waits)
        return self._nanoseconds

    def _guard(self, kept: tuple[range, ...]) -> None:
        self._kept = kept
        self._core.runs.clear()
        self.guarded[:] = bytes(MEMORY_SIZE)
        for part in kept:
            self.guarded[part.start : part.stop] = b"\1" * len(self.guarded[part.start : part.stop])

    def read(self, address: int) -> int:
        return self._memory.read(address, self.special[address])

    def write(self, address: int, value: int) -> None:
        self._memory.write(address, value, self.special[address])

    def spend(self, cycles: int) -> int:
        clock, nanoseconds = self._clock, self._nanoseconds + cycles * self._cycle
        clock.now += nanoseconds // 1000
        self._nanoseconds = nanoseconds = nanoseconds % 1000
        return -((nanoseconds + (clock.now - clock.due) * 1000) // self._cycle)

    def steady_for(self, address: int) -> int:
        if self.special[address] != CHIP:
            return 0
        clock = self._clock
        change = self._hardware.next_change(address, clock.time)
        now = clock.due if change is None else clock.now_at(change)
        return ((now - clock.now) * 1000 - self._nanoseconds) // self._cycle

    def stops_at(self, address: int) -> bool:
        return self._hardware.is_firmware(address, self._entries)

    def may_compile(self, start: int, end: int) -> bool:
        variables = self._kept[-1]
        return end <= variables.start or start >= variables.stop

    def refuse(self, opcode: int, address: int) -> None:
        if opcode != BRK:
            raise UnsupportedError(f"the undocumented opcode ${opcode:02X} at ${address:04X} is not provided")
        entries = self._memory.interrupts.kernal.entries
        breaks = self.special[IRQ_VECTOR] == ROM and word(self.ram, CBINV) == entries["BREAK"]
        if breaks and "MONITOR" in entries:
            raise UnsupportedError(f"BRK at ${address:04X} cannot enter the monitor")
