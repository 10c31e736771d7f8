"""MSX-BASIC with X-BASIC plugged in: the CALL statements, and going into compiled code and out again."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from lark import Token

from basic.compiler.unit import Unit
from basic.core.code import Blocks
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.program import STAGE
from basic.core.stack import Call
from basic.core.tasks import Progress, Task
from basic.core.variables import Name, Reference
from basic.core.words import Type, Vocabulary
from basic.msx import vocabulary
from basic.msx import workarea as area
from basic.msx.files import directory
from basic.msx.interpreter import LETTERS, MsxBasic
from basic.msx.operators import to_address
from basic.msx.xbasic import costs
from basic.msx.xbasic.maths import FIRST_SEED, SEED
from basic.msx.xbasic.numbers import Arithmetic
from basic.msx.xbasic.state import Turbo
from basic.msx.xbasic.variables import BlockVariables, Memory
from basic.statements.functions import evaluate_text

if TYPE_CHECKING:
    from basic.msx.xbasic.block import Compiled

words = Vocabulary[Costs]()

CTRL_STOP = 3  # in INTFLG
RETURN_ADDRESS_SIZE = 2
COMPILED_LINE = 65534  # compiled code does not know which line it came from
TYPES = slice(area.DEFTBL, area.DEFTBL + LETTERS)


@dataclass
class InlineCode(Task[MsxBasic]):
    breakable = False
    wants_key = True

    def step(self, basic: MsxBasic) -> Progress:
        return basic.processor.run()


class XBasic(MsxBasic):
    turbo: Turbo | None = None  # while compiled code runs
    _compiled: Compiled | None = None
    _reports_no_line = False

    @cached_property
    def floats(self) -> Arithmetic:
        return Arithmetic(self.clock)

    @cached_property
    def compiled_memory(self) -> Memory:
        return Memory(self.ram, self.clock)

    # Going in and out

    def _compile(self, turbo: Turbo) -> Compiled:
        from basic.msx.xbasic.block import Compiled

        if self._compiled is None or self._compiled.turbo is not turbo:
            self._compiled = Compiled(self, turbo, self.floats, self.compiled_memory)
        return self._compiled

    def start_block(self, start: int, passed: tuple[Reference, ...] = (), resume: int | None = None) -> None:
        turbo = Turbo(start, bytes(self.ram[TYPES]), passed, len(self.stack.frames), resume)
        compiled = self._compile(turbo)
        ram, symbols = self.ram, compiled.scope.symbols
        self.clock.now += compiled.clock.now
        ram[TYPES] = symbols.types
        if formula := compiled.scope.interval:
            self.machine.catch_up()
            for address in area.INTVAL, area.INTCNT:
                set_word(ram, address, to_address(evaluate_text(self.code, formula)))
        ram[symbols.start : symbols.end] = bytes(symbols.end - symbols.start)
        for address, data in symbols.contents.items():
            ram[address : address + len(data)] = data
        ram[SEED : SEED + len(FIRST_SEED)] = FIRST_SEED
        self.mirror.expose(self.variables.start, self.variables.end)
        self.turbo = turbo
        self.jump(start)

    def _leave_block(self) -> None:
        """The interpreter's variables may have changed in RAM."""
        if self.turbo:
            del self.stack.frames[self.turbo.frames :]
            self.turbo = None
            self.mirror.read_tables(self.variables.middle, self.variables.end)

    def blocks(self, single: bool = False) -> Blocks:
        return self._compile(self.turbo).blocks(single) if self.turbo else super().blocks(single)

    def compiled_variables(self) -> BlockVariables | None:
        return BlockVariables(self._compile(self.turbo).scope.symbols, self.ram) if self.turbo else None

    def run_off(self) -> None:
        if not (turbo := self.turbo):
            super().run_off()
            return
        self._leave_block()
        self.jump(self._compile(turbo).end if turbo.resume is None else turbo.resume)

    def fail(self, fault: Fault | int) -> None:
        self._reports_no_line = self.turbo is not None and fault is not Fault.SYNTAX  # DATA names its own
        self._leave_block()
        super().fail(fault)
        self._reports_no_line = False

    @property
    def line_number(self) -> int:
        return COMPILED_LINE if self._reports_no_line else super().line_number

    def prompt(self) -> None:
        self._reports_no_line = False
        self._leave_block()
        super().prompt()

    def clear(self) -> None:
        self.turbo = None
        super().clear()

    # While compiled code runs

    def expose(self, address: int, count: int = 1) -> None:
        if not self.turbo:
            super().expose(address, count)

    def store(self, address: int, value: int) -> None:
        if self.turbo and address >= self.variables.start:
            self.ram[address] = value
        else:
            super().store(address, value)

    def check_events(self) -> bool:
        """Compiled code never looks at the Stop key, unless it has a trap for it."""
        if not self.turbo:
            return super().check_events()
        traps_from = self._compile(self.turbo).scope.traps_from
        if self.task or traps_from is None:
            return False
        if self.ram[area.INTFLG] == CTRL_STOP and self.traps.is_on(self.traps.numbers["STOP"][0]):
            self.keyboard.check_stop()
        if self.ram[area.ONGSBF]:
            if traps_from <= self.position < STAGE and (trap := self.traps.take()) is not None:
                self.clock.now += costs.TRAP
                self.push_return(self.position, trap)
                self.position = self.traps.line(trap) - 1
            if self.ram[area.ONGSBF]:
                self.clock.end_slice()
        return False

    def push_return(self, position: int, trap: int | None = None) -> None:
        self.stack.frames.append(Call(position, self.stack.depth_with(RETURN_ADDRESS_SIZE), trap))

    def pop_return(self, resumes_trap: bool) -> int:
        frames = self.stack.frames
        if not self.turbo or len(frames) <= self.turbo.frames:
            raise BasicError(Fault.RETURN_WITHOUT_GOSUB)
        call = frames.pop()
        if resumes_trap and isinstance(call, Call) and call.trap is not None:
            self.traps.resume(call.trap)
        return call.position

    def start_inline_code(self, address: int) -> InlineCode:
        self.processor.start(address, a=0, de=0, hl=0)
        return InlineCode()


@words.replacement
def extension(unit: Unit, name: Token, *passed: Any) -> None:
    statement, end = "".join(name.value), unit.statement.end
    if statement not in ("TURBOON", "TURBOOFF", "RUN"):
        directory.extension(unit, name)
        return
    if unit.statement.fault or (passed and statement != "TURBOON"):
        raise BasicError(Fault.SYNTAX)
    unit.charge(costs.CALL)
    unit.ends_block = True
    if statement == "RUN":
        unit.emit(unit.call(_run, "basic", end))
    elif statement == "TURBOON":
        shared = []
        for token, brackets in (tree.children for tree in passed):
            letters, suffix = token.value
            shared.append(
                Reference(
                    Name(letters[:2], unit.basic.type_of(letters, suffix)), None if brackets is None else 0
                )
            )
        unit.emit(unit.call(_turbo_on, "basic", end, unit.bind(tuple(shared))))


def _run(basic: XBasic, resume: int) -> None:
    start = basic.program.start - 1
    basic.ram[TYPES] = bytes([Type.DOUBLE.value]) * LETTERS
    set_word(basic.ram, area.DATPTR, start)
    basic.start_block(start, resume=resume)


def _turbo_on(basic: XBasic, start: int, passed: tuple[Reference, ...]) -> None:
    basic.check_running()
    for name, element in passed:
        cell = basic.variables.variable(name) if element is None else basic.variables.array(name)
        if name.type is not Type.INTEGER or not cell.address:
            raise BasicError(Fault.ILLEGAL_QUANTITY)
    basic.start_block(start, passed)


WORDS = Vocabulary.join(vocabulary.WORDS, words)
