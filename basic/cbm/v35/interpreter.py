"""BASIC 3.5's interpreter. It adds TRAP, AUTO and TRON, and a stack that a program can reach."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import ClassVar

from basic.cbm.costs import CbmCosts
from basic.cbm.errors import BREAK, number_of
from basic.cbm.interpreter import CURSOR_RIGHT, CbmBasic
from basic.cbm.numbers.costs import NumberCosts
from basic.cbm.numbers.text import formatting_cost
from basic.cbm.v35 import costs, errors, number_costs, parts, workarea
from basic.cbm.v35.conversions import CONVERSIONS
from basic.cbm.v35.graphics.workarea import FILFLG, SCALEM, WIDTH
from basic.cbm.v35.protocols import TEXT, Graphics, TedBasic, TedMachine, Voices
from basic.cbm.v35.syntax import SYNTAX
from basic.cbm.v35.using import DEFAULT_PUDEF
from basic.cbm.v35.vocabulary import WORDS
from basic.cbm.v35.workarea import NONE
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.program import DIRECT
from basic.core.tasks import Progress, Task

RUNNING = 0x80  # in RUNMOD


@dataclass
class TrappedStop(Task[CbmBasic]):
    """With a TRAP set, Run/Stop is an error, raised once the key is let go."""

    breakable = False

    def step(self, basic: CbmBasic) -> Progress:
        if basic.machine.stop_pressed():
            return Progress.BLOCKED
        raise BasicError(BREAK)


class Basic35(TedBasic):
    syntax = SYNTAX
    costs: ClassVar[CbmCosts] = costs
    number_costs: ClassVar[NumberCosts] = number_costs
    conversions = CONVERSIONS
    area = workarea.AREA
    pointers = area.pointers(workarea.TRCFLG)
    words = WORDS
    messages = errors.MESSAGES
    banner = b"\r TENLINER BASIC V3.5 %d BYTES FREE\r"
    first_seed = b"\0"  # only the exponent is cleared, which makes the seed zero

    layout_class = parts.Layout35
    heap_class = parts.Heap35
    stack_class = parts.Stack35
    operators_class = parts.Operators35
    flow_class = parts.Flow35

    heap: parts.Heap35

    def __init__(self, machine: TedMachine, graphics: Graphics, voices: Voices) -> None:
        super().__init__(machine)
        self.graphics = graphics
        self.voices = voices

    def cold_start(self) -> None:
        for flag in workarea.TRCFLG, workarea.MVDFLG, SCALEM, WIDTH, FILFLG:
            self.ram[flag] = 0
        set_word(self.ram, workarea.AUTINC, 0)
        self.graphics.reset()
        super().cold_start()

    def mode(self) -> Hashable:
        return self.ram[workarea.TRCFLG]

    def trace(self, number: int) -> None:
        self.clock.now += costs.PRINT_NUMBER + formatting_cost(number_costs, number)
        super().trace(number)

    # Direct mode

    def prompt(self) -> None:
        self.ram[workarea.RUNMOD] = 0
        super().prompt()

    def check_running(self) -> None:
        if not self.ram[workarea.RUNMOD] & RUNNING:  # a direct line can POKE it, to be allowed GET
            super().check_running()

    def edit(self, number: int, tokens: bytes) -> None:
        """After AUTO, the next line's number is put in the keyboard buffer."""
        super().edit(number, tokens)
        if tokens and (step := self.word(workarea.AUTINC)):
            keys = b"%d" % (number + step & 0xFFFF) + CURSOR_RIGHT
            self.ram[workarea.KEYD : workarea.KEYD + len(keys)], self.ram[workarea.NDX] = keys, len(keys)

    def start_running(self) -> None:
        super().start_running()
        set_word(self.ram, workarea.AUTINC, 0)

    # Errors

    @property
    def trapping(self) -> bool:
        return self.ram[workarea.TRAPNO + 1] != NONE

    def break_in(self) -> None:
        if self.trapping:
            self.task = TrappedStop()
        else:
            super().break_in()

    def handle_error(self, fault: Fault | int) -> None:
        ram = self.ram
        ram[workarea.ERRNUM] = number_of(fault)
        self.clock.now += costs.ERROR
        if self.line_number != DIRECT:
            set_word(ram, workarea.ERRLIN, self.line_number)
            set_word(ram, workarea.ERRTXT, self.program.restart_of(self.current))
            if self.trapping and fault is not Fault.UNDEFINED_LINE:
                self._enter_handler()
                return
        super().handle_error(fault)

    def _enter_handler(self) -> None:
        ram, handler = self.ram, self.program.find(self.word(workarea.TRAPNO))
        ram[workarea.TMPTRP], ram[workarea.TRAPNO + 1] = ram[workarea.TRAPNO + 1], NONE
        if handler:
            self.jump(handler.position)
        else:
            self.fail(Fault.UNDEFINED_LINE)

    def reset_after_error(self) -> None:
        self.graphics.show(TEXT)

    def bad_data(self, position: int) -> Fault:
        return Fault.TYPE_MISMATCH

    def bad_key(self) -> Fault:
        return Fault.TYPE_MISMATCH

    # Memory

    def clear(self) -> None:
        super().clear()
        ram = self.ram
        ram[workarea.ERRNUM] = ram[workarea.TRAPNO + 1] = NONE
        set_word(ram, workarea.ERRLIN, DIRECT)
        ram[workarea.PUCHRS : workarea.PUCHRS + len(DEFAULT_PUDEF)] = DEFAULT_PUDEF

    def expose_own(self, address: int, count: int) -> None:
        super().expose_own(address, count)
        if address + count > self.variables.end and self.heap.bottom - count < address < self.heap.top:
            self.heap.write_trailers()
        if address <= workarea.RUNMOD < address + count and self.line_number != DIRECT:
            self.ram[workarea.RUNMOD] = RUNNING
        if address - 2 < workarea.TOS < address + count:
            set_word(self.ram, workarea.TOS, workarea.STKTOP - self.stack.depth)

    def store_own(self, address: int, value: int) -> None:
        super().store_own(address, value)
        if address == workarea.TOS:  # listings leave their loops and subroutines by raising it
            while self.stack.depth > (workarea.STKTOP - value) % 256:
                self.stack.frames.pop()
        elif address == workarea.TRCFLG:
            self.clock.end_slice()
