"""Shares the processor between BASIC, the machine code that it calls, and interrupt handlers.

A statement acts at once and then charges its time, but a raster handler must find the beam where it
expects it. So when a statement runs past a request, the clock is put back to the request, and the
rest of the statement's time is *owed*: it passes after the handler has run.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from basic.core.clock import SECOND
from basic.core.errors import BasicError, UnsupportedError
from basic.core.memory import word
from basic.core.tasks import Progress
from emu.chips.mos6502 import ALWAYS_SET, BREAK, INTERRUPT_DISABLE, IRQ_VECTOR, NMI_VECTOR, Registers
from emu.machines.cbm.hardware import ROM
from emu.machines.cbm.memory import Memory

if TYPE_CHECKING:
    from emu.machines.cbm.bus import Bus

_BASIC_STACK = 0xF8  # the stack pointer between two statements
_LONGEST_CALL = 2 * SECOND
_DEEPEST_CALL = 8


class Job(Enum):
    BASIC = auto()
    CALL = auto()  # SYS or USR, and any interrupts of it
    HANDLER = auto()  # an interrupt of BASIC


class Processor:
    def __init__(
        self, memory: Memory, serve: Callable[[Registers], bool], recover: Callable[[], None]
    ) -> None:
        """`serve` does what the ROM does at the program counter, and gives False if that waits for a key.

        `recover` makes the machine fit for BASIC after code that could not be run.
        """
        self.memory = memory
        self.hardware = memory.hardware
        self.interrupts = memory.interrupts
        self.kernal = memory.interrupts.kernal
        self.ram = memory.ram
        self.clock = memory.clock
        self._serve = serve
        self._recover = recover
        entries = self.kernal.entries
        self._returns = {Job.CALL: entries["AFTER_SYS"], Job.HANDLER: entries["NEWSTT"]}
        self.registers = Registers()
        self.job = Job.BASIC
        self.owed = 0
        self.nanoseconds = 0  # the part of a microsecond that has been used but not charged
        self.nmi = False  # one is waiting
        self._depth = 0  # of `call` within `call`

    @cached_property
    def _bus(self) -> Bus:
        from emu.machines.cbm.bus import Bus  # few listings have machine code

        return Bus(self.memory, self._entries)

    @cached_property
    def _entries(self) -> frozenset[int]:
        return frozenset((*self.kernal.entries.values(), *self.kernal.jump_table))

    @property
    def masked(self) -> bool:
        return self.job is not Job.BASIC and bool(self.registers.p & INTERRUPT_DISABLE)

    # Calls

    def start_call(self, address: int) -> None:
        sareg = self.kernal.area.sareg
        a, x, y, p = self.ram[sareg : sareg + 4]
        self.registers = Registers(a, x, y, p, _BASIC_STACK, address)
        self.registers.push(self.ram, *divmod(self._returns[Job.CALL] - 1, 256))
        self.job = Job.CALL

    def run_call(self) -> Progress:
        progress, cpu, sareg = self._run(), self.registers, self.kernal.area.sareg
        if progress is Progress.DONE and cpu.pc == self._returns[Job.CALL]:
            self.ram[sareg : sareg + 4] = cpu.a, cpu.x, cpu.y, cpu.p | BREAK | ALWAYS_SET
        return progress

    def call(self, cpu: Registers) -> bool:
        """Run a subroutine to its end, in the middle of a statement. False if it has to wait for a key.

        Interrupts wait for it, as they do for the rest of the statement.
        """
        clock, outer, job, returned = self.clock, self.registers, self.job, self._returns[Job.CALL]
        cpu.sp = _BASIC_STACK if job is Job.BASIC else outer.sp
        cpu.push(self.ram, *divmod(returned - 1, 256))
        self.registers, self.job, self._depth = cpu, Job.CALL, self._depth + 1
        limit, progress = clock.now + _LONGEST_CALL, Progress.BUSY
        try:
            while progress is Progress.BUSY:
                if clock.now >= limit or self._depth > _DEEPEST_CALL:
                    self.abandon()
                    raise UnsupportedError("the code at a vector does not return")
                clock.due = limit
                progress = self._run()
        finally:
            self._depth -= 1
            clock.end_slice()
        if progress is Progress.BLOCKED or cpu.pc == returned:  # or else it has left for BASIC
            self.registers, self.job = outer, job
        return progress is Progress.DONE

    @property
    def is_outermost(self) -> bool:
        """Whether the next return ends the call, so that the code has jumped here and not called."""
        cpu = replace(self.registers)
        return cpu.pull_address(self.ram) + 1 == self._returns[Job.CALL]

    # While the interrupt is not ordinary

    def execute(self, run_basic: Callable[[], bool]) -> bool:
        """Use the processor until the clock is due or it changes hands. True if it can only wait."""
        clock = self.clock
        if self.nmi or self.hardware.take_nmi(clock.time):
            self.nmi = False
            self._take_interrupt(NMI_VECTOR)
        elif not self.masked:
            if self.hardware.interrupt_pending(clock.time):
                self._take_interrupt(IRQ_VECTOR)
            elif self.owed:
                paid = min(self.owed, clock.due - clock.now)
                self.owed -= paid
                clock.now += paid
                return False
            elif self.job is Job.BASIC and self.interrupts.take_back():
                return False
        waiting = self._run_handler() if self.job is Job.HANDLER else run_basic()
        return not self.go_back_for_request() and waiting

    def go_back_for_request(self) -> bool:
        clock, request = self.clock, self.interrupts.next_request
        if request is None or clock.time < request or self.masked:
            return False
        late = max(clock.now - clock.now_at(request), 0)
        self.owed += late
        clock.now -= late
        return True

    def _run_handler(self) -> bool:
        try:
            return self._run() is Progress.BLOCKED
        except UnsupportedError as error:
            self.memory.machine.basic.give_up(f"in an interrupt, {error}")
            return False

    def _take_interrupt(self, vector: int) -> None:
        if self.job is Job.BASIC:
            self.registers = Registers(sp=_BASIC_STACK, pc=int(self._returns[Job.HANDLER]))
            self.job = Job.HANDLER
        cpu, hardware = self.registers, self.hardware
        cpu.push(self.ram, *divmod(cpu.pc, 256), cpu.p & ~BREAK | ALWAYS_SET)
        cpu.flag(INTERRUPT_DISABLE, True)
        in_rom = hardware.map[vector] == ROM
        cpu.pc = word(hardware.rom, vector) if in_rom else word(self.ram, vector & hardware.ram_mask)
        self.clock.now += self.kernal.costs.JUMP

    # Running

    def _run(self) -> Progress:
        try:
            return self._continue()
        except UnsupportedError:
            self.abandon()
            raise
        except BasicError:
            self.leave()
            raise

    def _continue(self) -> Progress:
        clock, cpu = self.clock, self.registers
        while True:
            in_rom = self.hardware.is_firmware(cpu.pc, self._entries)
            if in_rom and cpu.pc == self._returns[self.job]:
                self.job = Job.BASIC
                if not self.interrupts.ordinary:
                    clock.end_slice()
                return Progress.DONE
            if clock.now >= clock.due:
                return Progress.BUSY
            masked = self.masked
            if not in_rom:
                self._run_instructions()
            elif not self._serve(cpu):
                return Progress.BLOCKED
            elif self.job is Job.BASIC or self.registers is not cpu:
                return Progress.DONE
            if masked and not self.masked:
                clock.end_slice()  # a request may be waiting, or time may be owed

    def _run_instructions(self) -> None:
        if self.interrupts.ordinary:
            self.interrupts.hand_to_processor()
            return
        waits = self.masked and (bool(self.owed) or self.hardware.interrupt_pending(self.clock.time))
        self.nanoseconds = self._bus.run(self.registers, self.nanoseconds, waits)

    def leave(self) -> None:
        """The code has gone into BASIC by a way that does not return."""
        if self.job is Job.HANDLER:
            self.abandon()
            raise UnsupportedError("a handler cannot leave for BASIC's prompt or its errors")
        self.job = Job.BASIC
        self.clock.end_slice()

    def abandon(self) -> None:
        self.job = Job.BASIC
        self._recover()
