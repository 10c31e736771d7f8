"""Runs 6502 code: py65 takes it a step at a time, until a run has come round often enough to be compiled.

Left out: the unstable opcodes, and the spare reads and writes within an instruction. An instruction
reaches memory at the time when it starts. Interrupts are the machine's to take, between two runs.
"""

from __future__ import annotations

from collections import Counter
from typing import Protocol

from py65.devices.mpu6502 import MPU

from emu.chips.mos6502 import DECIMAL, INTERRUPT_DISABLE, Registers
from emu.chips.mos6502_compiler import CYCLES, Run, compiled, extent
from emu.chips.mos6502_undocumented import UNDOCUMENTED

HOT = 30  # visits to an address before it is compiled, which takes as long as some hundreds of steps
BRK = 0x00

_REFUSABLE = bytes(opcode == BRK or name == "???" for opcode, (name, _) in enumerate(MPU.disassemble))
_CODE = b"\1"  # in `guarded`
_STACK_END = 0x200


class Bus(Protocol):
    ram: bytearray
    # By address. Where both are zero, `ram` is all there is to it.
    special: bytearray  # it may change at any write
    guarded: bytearray  # the core adds its compiled code, so as to see a write to that

    def read(self, address: int) -> int: ...

    def write(self, address: int, value: int) -> None: ...

    def spend(self, cycles: int) -> int:
        """Let them pass, and say how many may still begin."""

    def steady_for(self, address: int) -> int:
        """For how many cycles the byte that has just been read here will surely read the same."""

    def stops_at(self, address: int) -> bool: ...

    def may_compile(self, start: int, end: int) -> bool:
        """Whether `ram` always holds the code that is here."""

    def refuse(self, opcode: int, address: int) -> None:
        """Called before an opcode that is left out, for which it must raise, and before BRK."""


class Core(MPU):  # type: ignore[misc]
    """It is its own memory, which saves a call on every access."""

    def __init__(self, bus: Bus) -> None:
        super().__init__(self)
        self.bus = bus
        self.ram, self.special, self.guarded = bus.ram, bus.special, bus.guarded
        self.runs: dict[int, Run] = {}
        self._visits = Counter[int]()
        self._left = 0  # cycles, when compiled code was entered
        self._spent = 0  # how many have been passed to the bus since
        self._polled: int | None = None  # the address that it read last, unless it has written since
        self._value = self._steady_until = 0

    def __getitem__(self, address: int) -> int:
        address &= 0xFFFF
        return self.bus.read(address) if self.special[address] or self.guarded[address] else self.ram[address]

    ByteAt = __getitem__

    def __setitem__(self, address: int, value: int) -> None:
        if self.special[address] or self.guarded[address]:
            self.bus.write(address, value)
        else:
            self.ram[address] = value

    def execute(self, cpu: Registers, until_unmasked: bool = False) -> None:
        """Until the bus has no time left or stops it."""
        bus = self.bus
        self.a, self.x, self.y, self.p, self.sp, self.pc = cpu.a, cpu.x, cpu.y, cpu.p, cpu.sp, cpu.pc
        try:
            left = bus.spend(0)
            while left > 0 and not bus.stops_at(pc := self.pc):
                if pc in self.runs and not self.p & DECIMAL and (cycles := self._run_compiled(left)):
                    left = bus.spend(cycles - self._spent)
                    continue
                self._visit(pc)
                left = bus.spend(self._step(pc))
                if until_unmasked and not self.p & INTERRUPT_DISABLE:
                    break
        finally:
            cpu.a, cpu.x, cpu.y, cpu.p, cpu.sp, cpu.pc = self.a, self.x, self.y, self.p, self.sp, self.pc

    def _run_compiled(self, left: int) -> int:
        """One run after another, while they surely fit in the time. Gives the cycles that they took."""
        runs, ram, special, guarded = self.runs, self.ram, self.special, self.guarded
        self._left, self._spent, self._polled = left, 0, None
        cycles = 0
        while (run := runs.get(pc := self.pc)) and cycles <= (limit := self._left - run.longest):
            if special[pc] or not ram.startswith(run.code, pc):
                del runs[pc]
                break
            cycles = run.function(self, ram, special, guarded, cycles, limit)
        return cycles

    def _step(self, pc: int) -> int:
        """This is `MPU.step`, opened up to see the opcode without fetching it twice."""
        opcode = self[pc]
        if _REFUSABLE[opcode]:
            if opcode in UNDOCUMENTED:
                self.pc = pc + 1 & 0xFFFF
                return UNDOCUMENTED[opcode].execute(self)
            self.bus.refuse(opcode, pc)
        self.pc, self.excycles, self.addcycles = pc + 1 & 0xFFFF, 0, self.extracycles[opcode]
        self.instruct[opcode](self)
        self.pc &= 0xFFFF
        cycles: int = CYCLES[opcode] + self.excycles
        return cycles

    def _visit(self, pc: int) -> None:
        self._visits[pc] += 1
        if self._visits[pc] < HOT or pc in self.runs:
            return
        del self._visits[pc]
        code = extent(self.ram, pc)
        end = pc + len(code)
        if code and pc >= _STACK_END and not any(self.special[pc:end]) and self.bus.may_compile(pc, end):
            self.runs[pc] = compiled(code, pc)
            self.guarded[pc:end] = _CODE * len(code)

    # For compiled code, whose `cycles` count from the start of `_run_compiled`

    def read_at(self, address: int, cycles: int) -> int:
        """A loop that waits for a register reads it again only when it may have changed."""
        polled = address == self._polled
        if polled and cycles < self._steady_until:
            return self._value
        self.bus.spend(cycles - self._spent)
        self._spent, self._polled, self._value = cycles, address, self.bus.read(address)
        self._steady_until = cycles + self.bus.steady_for(address) if polled else 0
        return self._value

    def write_at(self, address: int, value: int, cycles: int) -> bool:
        """True if that has changed how much time is left."""
        self.bus.spend(cycles - self._spent)
        self._spent, self._polled = cycles, None
        self.bus.write(address, value)
        if self.bus.spend(0) != self._left - cycles:
            self._left = 0
        return not self._left
