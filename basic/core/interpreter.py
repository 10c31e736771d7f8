"""The interpreter: a position in the program, a stack, and perhaps a task that must finish first.

A dialect subclasses it, and fills in what `dialect.py` leaves open.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from basic.core.clock import SECOND
from basic.core.code import Blocks, Code, CompiledVariables
from basic.core.dialect import Dialect
from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.heap import Heap
from basic.core.listener import Listener
from basic.core.memory import set_word, word
from basic.core.mirror import Mirror
from basic.core.program import DIRECT, END_MARK, STAGE, Program, stored_line
from basic.core.protocols import Machine
from basic.core.stack import Stack
from basic.core.storage import Disk, Tape
from basic.core.tasks import Progress, Task
from basic.core.variables import Layout, Reference, Variables
from basic.core.words import Type

LONGEST_WAIT = 10 * SECOND  # for a task inside a user function, which cannot be left half done


@dataclass
class Prompt(Task["Interpreter"]):
    """Direct mode, waiting for a line."""

    wants_key = True
    breakable = False

    def step(self, basic: Interpreter) -> Progress:
        line = basic.machine.read_line()
        if line is None:
            return Progress.BLOCKED
        basic.current = basic.pointers.direct - 1
        basic.enter(line)
        return Progress.DONE


@dataclass
class Halt(Task["Interpreter"]):
    """END or STOP. It is a task because only then is the position of the next statement known."""

    broken: bool
    breakable = False

    def step(self, basic: Interpreter) -> Progress:
        basic.halt(self.broken)
        return Progress.DONE


class Interpreter(Dialect):
    # The dialect makes these.
    heap: Heap
    stack: Stack
    code: Code

    def __init__(self, machine: Machine, program: Program, layout: Layout) -> None:
        self.machine = machine
        self.ram = machine.ram
        self.clock = machine.clock
        self.listener = Listener()
        self.watcher: Callable[[int], None] | None = None  # told each statement's position before it runs
        self.disk: Disk | None = None  # these two are the host's, and no part of the machine's state
        self.tape: Tape | None = None
        self.program = program
        self.variables = Variables(self.ram, self.clock, self.costs, self.pointers, layout, self.make_room)
        self.mirror = Mirror(self.variables, self.ram)
        self.position = self.pointers.direct - 1  # of the next statement
        self.current = self.position  # a position in the line that runs; after an error, its statement
        self.error_position: int | None = None  # the position that an error is to name, if not its own
        self.failed_at: int | None = None  # the statement whose error brought the prompt back
        self.task: Task[Any] | None = None
        self.held: tuple[Any, ...] = ()  # what a waiting statement had worked out
        self.result: Any = None  # what its task gave
        self.reply: int | None = None  # how far INPUT has got in its reply
        self.template = b""  # of PRINT USING
        self.template_at = 0
        self._jumped = False

    # Running

    def run(self) -> bool:
        """Run to the end of the slice. True if it can only wait."""
        try:
            if self.check_events():
                return True
            if task := self.task:
                progress = task.step(self)
                if progress is Progress.DONE and self.task is task:
                    self.task = None
                return progress is Progress.BLOCKED
            if self.watcher:
                self._execute_watched()
            else:
                self._execute()
        except BasicError as error:
            self._abandon_statement()
            self.failed_at = self.current
            self.fail(error.fault)
        except UnsupportedError as error:
            self._abandon_statement()
            self.failed_at = self.current
            self.give_up(str(error))
        finally:
            self.settle()
        return False

    def blocks(self, single: bool = False) -> Blocks:
        return self.code.blocks(single)

    def compiled_variables(self) -> CompiledVariables | None:
        """If the program is now using these in place of `variables`."""
        return None

    def _execute(self) -> None:
        blocks, clock, position = self.blocks(), self.clock, self.position
        self._jumped = False
        while True:
            self.current = position
            position = blocks[position]()
            if clock.now >= clock.due:
                break
        if position >= STAGE:
            self.current = position
        if not self._jumped:
            self.position = position

    def _execute_watched(self) -> None:
        """The same code, a statement to a block."""
        blocks, clock = self.blocks(single=True), self.clock
        self._jumped = False
        while not self._jumped:
            if self.watcher:
                self.watcher(self.position)
            self.current = self.position
            position = blocks[self.position]()
            if position >= STAGE:
                self.current = position
            if not self._jumped:
                self.position = position
            if clock.now >= clock.due and position not in blocks.joined:
                break

    def _abandon_statement(self) -> None:
        self.task = None
        self.current = (self.current if self.error_position is None else self.error_position) % STAGE
        self.error_position = None
        self.heap.temporaries.clear()

    def break_in(self) -> None:
        """The Stop key."""
        if self.task:
            self.task.abandon(self)
        self._abandon_statement()
        self.halt(broken=True)

    def run_off(self) -> None:
        """The program has no more lines."""
        self.begin(Halt(broken=False))

    def jump(self, position: int) -> None:
        """Go on from here when this statement is done."""
        self.position = position
        self._jumped = True
        self.clock.end_slice()

    def begin(self, task: Task[Any]) -> None:
        """Do this before the next statement."""
        self.task = task
        self.clock.end_slice()

    def wait(self, task: Task[Any] | None, held: tuple[Any, ...]) -> bool:
        if task is None:
            return False
        self.held = held
        self.begin(task)
        return True

    def finish(self, task: Task[Any] | None) -> None:
        """Run a task to its end, where there is no way to come back to it."""
        clock = self.clock
        limit = clock.now + LONGEST_WAIT
        while task is not None:
            self.machine.catch_up()
            clock.due = clock.now + SECOND // 100
            progress = task.step(self)
            if progress is Progress.DONE:
                break
            if clock.now > limit:
                raise UnsupportedError("waiting inside DEF FN is not supported")
            if progress is Progress.BLOCKED:
                clock.idle()
        clock.end_slice()

    @property
    def line_number(self) -> int:
        return self.program.line_number_at(self.current)

    @property
    def at_prompt(self) -> bool:
        return isinstance(self.task, Prompt)

    def check_running(self) -> None:
        if not self.program.holds(self.current % STAGE):
            raise BasicError(Fault.ILLEGAL_DIRECT)

    def prompt(self) -> None:
        self.flush_files()
        self.current = self.pointers.direct - 1
        self.machine.start_line(reply=False)
        self.begin(Prompt())

    def run_direct(self, tokens: bytes) -> None:
        start = self.pointers.direct
        self.ram[start : start + len(tokens) + 3] = tokens + bytes(3)
        self.code.forget_direct()
        self.task = self.failed_at = None
        self.jump(start - 1)

    def set_tracing(self, on: bool) -> None:
        if self.pointers.trcflg is not None:
            self.ram[self.pointers.trcflg] = 0xFF * on
            self.clock.end_slice()

    def remember_position(self) -> None:
        """For CONT. A statement that was waiting starts again."""
        if self.line_number != DIRECT:
            set_word(self.ram, self.pointers.oldtxt, self.position % STAGE)

    # Memory

    def word(self, address: int) -> int:
        return word(self.ram, address)

    def settle(self) -> None:
        """Write to RAM what compiled code holds back for speed. Nothing is held back between slices."""

    def expose(self, address: int, count: int = 1) -> None:
        """Bring this much of RAM up to date, for PEEK or for machine code."""
        if address < self.variables.end and address + count > self.variables.start:
            self.mirror.expose(address, address + count)
        if address - 2 < self.pointers.curlin < address + count:
            set_word(self.ram, self.pointers.curlin, self.line_number)

    def store(self, address: int, value: int) -> None:
        """Write to RAM, which may hold a variable or the program."""
        if self.variables.start <= address < self.variables.end:
            self.mirror.store(address, value)
        elif self.program.start <= address < self.program.end:
            self._rewrite(address, value)
        else:
            self.ram[address] = value

    def _rewrite(self, address: int, value: int) -> None:
        program, before = self.program, self.ram[address]
        if value == before:
            return
        self.ram[address] = value
        index = program.index_at(address)
        if index is None or address < program.lines[index].text or address >= program.end - len(END_MARK):
            program.index()
            self.code.forget()
            return
        start = program.lines[index].text
        after = bytes(self.ram[start : program.address_of(index + 1)])
        text = after[: address - start] + bytes([before]) + after[address - start + 1 :]
        self.code.rewrite_line(index, text, after)
        self.clock.end_slice()

    def assign(self, target: Reference, value: Any) -> None:
        """Give a variable a number, some bytes, or the string in a slice of RAM."""
        if isinstance(value, slice):
            self.variables[target] = self.heap.copy(value)
            return
        value = self.coerce(value, target.name.type)
        self.variables[target] = self.heap.store(value) if isinstance(value, bytes) else value

    def coerce(self, value: Any, kind: Type) -> Any:
        if isinstance(value, bytes) != (kind is Type.STRING):
            raise BasicError(Fault.TYPE_MISMATCH)
        return value if kind is Type.STRING else self.convert(value, kind)

    def follow_program(self) -> None:
        """A POKE may have said that the program starts somewhere else."""
        if self.word(self.pointers.txttab) != self.program.start:
            self.program.index()
            self.code.forget()

    def clear(self) -> None:
        """Forget the variables, the stack and the place in the DATA."""
        self.follow_program()
        self.variables.clear()
        self.heap.clear()
        self.stack.clear()
        set_word(self.ram, self.pointers.datptr, self.program.start - 1)
        set_word(self.ram, self.pointers.oldtxt, 0)

    # Changing the program

    def splice(self, start: int, end: int, stored: bytes) -> None:
        """Put these bytes in place of part of the program."""
        self.program.splice(start, end, stored, self.program_limit())
        self.code.forget()
        self.clear()

    def install(self, stored: bytes) -> None:
        """Replace the whole program."""
        start = self.word(self.pointers.txttab)
        self.splice(start, max(start, self.word(self.pointers.vartab)), stored)

    def note_load(self, from_tape: bool, from_disk: bool) -> None:
        """The host has installed a program: set the system variables that LOAD would."""

    def edit(self, number: int, tokens: bytes) -> None:
        """Add or replace a line. With no tokens, delete it."""
        program = self.program
        index = program.first_from(number)
        end = program.address_of(index + (program.find(number) is not None))
        self.clock.now += self.costs.EDIT + self.costs.EDIT_BYTE * (program.end - program.start)
        self.splice(program.address_of(index), end, stored_line(number, tokens) if tokens else b"")
