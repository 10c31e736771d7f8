"""Runs a hook's machine code from the middle of a Python routine, to its end.

The routine cannot be left half done, so a hook that waits for a key stops the program after ten seconds.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from basic.core.errors import BasicError, UnsupportedError
from basic.core.interpreter import LONGEST_WAIT
from basic.core.tasks import Progress
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.table import NoReturnError
from emu.machines.msx.firmware.hooks import H_KEYC, H_KYEA, SAVED, HookResult
from emu.machines.msx.firmware.processor import AFTER_HOOK, AFTER_ROUTINE, Complaint, Processor
from emu.machines.msx.firmware.workarea import RET

_DEEPEST = 8  # hooks that call the firmware, which calls hooks
_ENDLESS = "hooks call one another without end"
_IN_THE_INTERRUPT = H_KEYC, H_KYEA


class HookLeftError(Exception):
    """A hook has gone to BASIC for good. The routines under way are given up, and `instead` is done."""

    def __init__(self, hook: int, instead: Callable[[], None]) -> None:
        super().__init__()
        self.hook, self.instead = hook, instead


class HookCalls:
    def __init__(self, bios: Bios, processor: Processor) -> None:
        self.bios = bios
        self.processor = processor
        self.depth = 0
        self.can_leave = False  # something above will catch HookLeftError
        bios.hooks.run = self.run

    def run(self, hook: int, given: HookResult) -> HookResult:
        self.depth += 1
        try:
            return self._run(hook, given)
        except NoReturnError as leaving:
            instead = leaving.instead
        except BasicError as error:
            instead = partial(self.bios.machine.basic.begin, Complaint(error.fault))
        except UnsupportedError as error:
            self.bios.ram[hook] = RET
            instead = partial(self.bios.machine.basic.begin, Complaint(f"{error} (hook &H{hook:04X})"))
        finally:
            self.depth -= 1
            self.bios.clock.end_slice()
        self.processor.abandon()
        if self.can_leave or self.depth:
            raise HookLeftError(hook, instead)
        self.leave(HookLeftError(hook, instead))
        return given

    def leave(self, leaving: HookLeftError) -> None:
        """Where the hook has gone may lead to a hook again."""
        basic, could_leave, self.can_leave = self.bios.machine.basic, self.can_leave, True
        basic.heap.temporaries.clear()
        for _ in range(_DEEPEST):
            try:
                leaving.instead()
                break
            except HookLeftError as again:
                leaving = again
        else:
            self.bios.ram[leaving.hook] = RET
            basic.begin(Complaint(f"{_ENDLESS} (hook &H{leaving.hook:04X})"))
        self.can_leave = could_leave

    def _run(self, hook: int, given: HookResult) -> HookResult:
        processor, cpu, interrupts = self.processor, self.processor.cpu, self.bios.interrupts
        if self.depth > _DEEPEST:
            raise UnsupportedError(_ENDLESS)
        before, was_in_use, was_left_to_code = cpu.capture_state(), processor.in_use, interrupts.left_to_code
        if not was_in_use:
            cpu.sp, cpu.halted = processor.free_stack(), False
            cpu.enable_interrupts(True)
        if hook in _IN_THE_INTERRUPT:
            cpu.halted = False
            cpu.enable_interrupts(False)
        cpu.set_pairs(given.a, 0, given.bc, given.de, given.hl)
        cpu.push(AFTER_ROUTINE)
        saved = SAVED.get(hook, ())
        for pair in saved:
            cpu.push(given.a << 8 if pair == "af" else getattr(given, pair))
        cpu.call(hook, AFTER_HOOK)
        self._finish()
        skips, (a, _, bc, de, hl) = cpu.pc == AFTER_ROUTINE, cpu.pairs()
        if "af" in saved and not skips:
            a = cpu.pop() >> 8
        cpu.restore_state(before)
        processor.set_in_use(was_in_use)
        interrupts.left_to_code = was_left_to_code
        if not was_left_to_code:
            interrupts.accept()
        return HookResult(skips, a, bc, de, hl)

    def _finish(self) -> None:
        clock, interrupts = self.bios.clock, self.bios.interrupts
        limit = clock.now + LONGEST_WAIT
        while clock.now < limit:
            self.bios.machine.catch_up()
            clock.due = clock.now_at(interrupts.next_frame)
            progress = self.processor.run_code()
            if progress is Progress.DONE:
                return
            if progress is Progress.BLOCKED:
                clock.idle()
        raise UnsupportedError("machine code did not return within ten seconds")
