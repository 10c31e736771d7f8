"""The Z80, for the machine code that a program brings: USR routines and interrupt hooks.

There is no code in the ROM. Whenever the processor arrives there, `entries` does the work in Python and
returns to the caller. The interrupt's two hooks are run here, a slice at a time, and others by `hook_calls`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.memory import word
from basic.core.tasks import Progress, Task
from emu.chips import tms9918 as vdp
from emu.machines.msx.firmware import costs, entries
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.table import ZERO, NoReturnError, Registers
from emu.machines.msx.firmware.rom import entry_for
from emu.machines.msx.firmware.workarea import H_KEYI, H_TIMI, RET
from emu.machines.msx.hardware.slots import FOR_BASIC, ROM_SIZE, ROM_SLOT, Indirect

if TYPE_CHECKING:
    from z80_python import CPUState

    from emu.machines.msx.firmware.core import Core

KEYINT = 0x0038
_STKTOP = 0xF674  # where BASIC's stack starts

# Places in the ROM that code returns to.
_AFTER_USR = 0x3297
_AFTER_KEYI = 0x0C4D
_AFTER_TIMI = 0x0C56
_AFTER_INTERRUPT = 0x0D11
AFTER_HOOK = 0x5231
AFTER_ROUTINE = 0x4600  # to which the routine that called the hook would return

_BASIC_STACK = 32  # about what BASIC has on the stack when it calls
_SAVED_REGISTERS = 20  # bytes that KEYINT has there when it calls a hook

_HOOK_FAILED = "an interrupt hook left for BASIC"


@dataclass
class Complaint(Task[object]):
    """Stops BASIC on behalf of a hook, which runs outside any statement."""

    reason: str | Fault | int  # what is not supported, or one of BASIC's errors

    def step(self, basic: object) -> Progress:
        raise UnsupportedError(self.reason) if isinstance(self.reason, str) else BasicError(self.reason)


class Processor:
    def __init__(self, bios: Bios, indirect: Callable[[], Indirect]) -> None:
        self.bios = bios
        self.indirect = indirect
        self.machine = bios.machine
        self.clock = bios.clock
        self.slots = bios.slots
        self.interrupts = bios.interrupts
        self.vdp = bios.video.vdp
        self.core: Core | None = None
        self.bios_call: tuple[int, Registers] | None = None  # a USR that needs no processor
        self.interrupted: list[tuple[CPUState, bool]] = []  # that and `in_use`, from before each hook

    @property
    def in_use(self) -> bool:
        """BASIC is waiting for it."""
        return self.slots.switchable

    def set_in_use(self, in_use: bool) -> None:
        self.slots.switchable = self.interrupts.left_to_code = in_use

    @property
    def cpu(self) -> Core:
        if self.core is None:
            from emu.machines.msx.firmware.core import Core

            self.core = Core(self.bios, self.indirect)
        return self.core

    @property
    def spare_time(self) -> int:
        return self.core.spare_time if self.core else 0

    @spare_time.setter
    def spare_time(self, spare_time: int) -> None:
        if spare_time:
            self.cpu.spare_time = spare_time

    @property
    def state(self) -> CPUState | None:
        """The registers, if the processor has ever been needed."""
        return self.core.capture_state() if self.core else None

    @state.setter
    def state(self, state: CPUState | None) -> None:
        if state:
            self.cpu.restore_state(state)

    # USR

    def start(self, address: int, a: int, de: int, hl: int) -> None:
        registers = Registers(a=a, f=ZERO, de=de, hl=hl, sp=self.free_stack())
        self.machine.catch_up()
        self.bios_call = (entry_for(address), registers) if address < ROM_SIZE else None
        if not self.bios_call:
            cpu = self.cpu
            self._set_registers(registers)
            cpu.enable_interrupts(True)
            cpu.halted = False
            cpu.call(address, _AFTER_USR)
            self.set_in_use(True)
            self.clock.end_slice()  # from now on every frame is a deadline

    def run(self) -> Progress:
        self.machine.polls += 1
        try:
            return entries.serve(self.bios, *self.bios_call) if self.bios_call else self.run_code()
        except NoReturnError as leaving:
            self.abandon()
            leaving.instead()
            return Progress.BUSY
        except (BasicError, UnsupportedError):
            self.abandon()
            raise

    def free_stack(self) -> int:
        return word(self.machine.ram, _STKTOP) - _BASIC_STACK & 0xFFFF

    # Hooks

    def run_hooks(self) -> Progress:
        """Go on with the interrupt that is under way, or begin one that is owed."""
        if not self.interrupted:
            self.interrupts.owed -= 1
            self.interrupts.beam.end_frame()
            self._begin_interrupt()
        try:
            return self.run_code()
        except (BasicError, UnsupportedError, NoReturnError) as error:
            self.abandon()
            self.machine.basic.begin(
                Complaint(str(error) if type(error) is UnsupportedError else _HOOK_FAILED)
            )
            return Progress.BUSY

    def _begin_interrupt(self) -> None:
        cpu = self.cpu
        self.interrupted.append((cpu.capture_state(), self.in_use))
        if not self.in_use:
            cpu.sp = self.free_stack()
        cpu.iff1 = cpu.iff2 = cpu.halted = False
        cpu.push(_AFTER_INTERRUPT)  # a hook may unstack everything, and so cut the interrupt short
        cpu.sp = cpu.sp - _SAVED_REGISTERS & 0xFFFF
        cpu.call(H_KEYI, _AFTER_KEYI)
        self.clock.now += costs.HOOK

    def _continue_interrupt(self) -> Progress | None:
        """A hook has returned."""
        cpu, interrupts = self.cpu, self.interrupts
        if cpu.pc == _AFTER_KEYI:
            cpu.a = self.vdp.read_status()
            if cpu.a & vdp.FRAME:
                cpu.call(H_TIMI, _AFTER_TIMI)
                return None
        elif cpu.pc == _AFTER_TIMI:
            interrupts.note_status(cpu.a)
            interrupts.count(1)
        state, was_in_use = self.interrupted.pop()
        cpu.restore_state(state)
        if not was_in_use:
            self._return_to_basic()
        return Progress.BUSY

    # Running

    def run_code(self) -> Progress:
        self.set_in_use(True)
        self.cpu.basic_has_run()
        while self.clock.now < self.clock.due:
            if progress := self.cpu.run_to_rom() or self._run_firmware():
                return progress
        return Progress.BUSY

    def abandon(self) -> None:
        """Give up whatever is running, and leave the machine fit for BASIC. A hook that failed is removed."""
        if self.interrupted:
            self.machine.ram[H_KEYI] = self.machine.ram[H_TIMI] = RET
        self.interrupted.clear()
        self.interrupts.owed = 0
        self.slots.selected = FOR_BASIC
        self.set_in_use(False)
        if self.core:
            self.core.im = 1

    def _run_firmware(self) -> Progress | None:
        """Do what the ROM would at the processor's address. None if the processor is to go on."""
        cpu = self.cpu
        if self.interrupted and cpu.pc in (_AFTER_KEYI, _AFTER_TIMI, _AFTER_INTERRUPT):
            return self._continue_interrupt()
        if cpu.pc == _AFTER_USR and not self.interrupted:
            self._return_to_basic()
            return Progress.DONE
        if cpu.pc in (AFTER_HOOK, AFTER_ROUTINE):
            return Progress.DONE
        cpu.pc = entry_for(cpu.pc)
        if cpu.pc == KEYINT:
            self._keyint()
        elif cpu.pc in entries.INTER_SLOT_CALLS:
            self._call_slot()
        else:
            return self._call_bios()
        return None

    def _return_to_basic(self) -> None:
        if self.slots.selected != FOR_BASIC or self.cpu.im != 1:
            raise UnsupportedError("machine code returned with the slots or the interrupt mode changed")
        self.set_in_use(False)
        self.interrupts.accept()

    def _keyint(self) -> None:
        cpu = self.cpu
        cpu.pc = cpu.pop()
        cpu.enable_interrupts(True)
        if self.interrupts.hooked:
            self._begin_interrupt()
        else:
            self.interrupts.accept()

    def _call_slot(self) -> None:
        """With no cartridges, a call to another slot can only be to the ROM or to RAM that is in view."""
        cpu, slots = self.cpu, self.slots
        if cpu.pc == entries.CALLF:
            operands = cpu.pop()
            slot, low, high = slots.read_block(operands, 3)
            cpu.push(operands + 3 & 0xFFFF)
            target = high << 8 | low
        else:
            slot, target = cpu.iy >> 8 if cpu.pc == entries.CALSLT else ROM_SLOT, cpu.ix
        if slot & 3 != slots.slot_at(target):
            raise UnsupportedError(f"machine code called &H{target:04X} in slot {slot & 3}")
        cpu.pc = target
        self.clock.now += costs.BIOS_CALL

    def _call_bios(self) -> Progress | None:
        cpu = self.cpu
        registers = Registers(*cpu.pairs(), sp=cpu.sp + 2)
        registers.pc = cpu.read_byte(cpu.sp) | cpu.read_byte(cpu.sp + 1 & 0xFFFF) << 8
        # The BIOS lets interrupts in, so a long routine loses no frames.
        self.interrupts.left_to_code = bool(self.interrupted) or not cpu.iff1
        progress = entries.serve(self.bios, cpu.pc, registers)
        self.machine.catch_up()
        self.interrupts.left_to_code = True
        if progress is Progress.BLOCKED:
            if not cpu.iff1:
                cpu.enable_interrupts(True)
                return None
            return progress
        self._set_registers(registers)
        cpu.pc = registers.pc & 0xFFFF
        return None

    def _set_registers(self, registers: Registers) -> None:
        self.cpu.set_pairs(registers.a, registers.f, registers.bc, registers.de, registers.hl)
        self.cpu.sp = registers.sp & 0xFFFF
