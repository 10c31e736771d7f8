"""BASIC's own vectors, from $0300 on, once a program has pointed one elsewhere.

Left out: the operands within a function's definition. A program that patches CHRGET gets a notice.
"""

from __future__ import annotations

import re

from basic.cbm.interpreter import CbmBasic
from basic.cbm.statements.machine_code import STATEMENT_ENDS, MachineCode
from basic.cbm.tokens import ESCAPE, SHIFTED
from basic.cbm.workarea import BUF, BUFFER_SIZE, INDEX, LOWTR
from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.memory import set_word, word
from basic.core.program import STAGE
from basic.statements.data import after_spaces
from emu.chips.mos6502 import CARRY, JMP, JSR, ZERO, Registers
from emu.machines.cbm.hardware import ROM
from emu.machines.cbm.hooks import Hooks
from emu.machines.cbm.kernal.console import QUOTE
from emu.machines.cbm.processor import Processor

DORES = 0x0F  # bit 7: LIST is within quotes

_EXTENSIONS = frozenset(("NEVAL", "NESCEX"))
_KEYWORD = re.compile(rb"[^\x80-\xff]*.?", re.DOTALL)  # in a table, where the top bit marks its last letter
_ADDED = re.compile(rb'"[^"]*"?|%c(.)|.' % ESCAPE, re.DOTALL)
_JUMPS = JMP, JSR
_LINE_HEADER = 4


class Vectors:
    basic: CbmBasic

    def __init__(self, hooks: Hooks, processor: Processor) -> None:
        self._hooks = hooks
        self._processor = processor
        self._ram = processor.ram
        self.offered: list[int] = []  # the addresses of the operands that the code is deciding on

    def watch_jump(self, address: int) -> None:
        """One in CHRGET, which BASIC here never calls."""

        def check() -> None:
            if (
                self._processor.hardware.map[word(self._ram, address + 1)] != ROM
                and self._ram[address] in _JUMPS
            ):
                self.basic.listener.notice("The program has patched CHRGET, but BASIC here does not call it.")

        self._processor.memory.watch((address + 2,), check)

    def run_basic(self) -> bool:
        """As the interpreter's `run`, with the moved vectors in force."""
        hooks = self._hooks
        hooks.live = hooks.moved
        try:
            return self._run()
        except (BasicError, UnsupportedError) as error:  # from outside a statement, or from its error message
            self._processor.abandon()
            reason = error if isinstance(error, UnsupportedError) else "the code at a vector raised an error"
            self.basic.give_up(str(reason))
            return False
        finally:
            hooks.live = frozenset()

    def _run(self) -> bool:
        basic, hooks = self.basic, self._hooks
        if task := basic.task:
            if task.breakable and self._processor.interrupts.keyboard.stop_is_down and self._stops():
                return False
            waiting = basic.run()
            if basic.task or "NGONE" not in hooks.moved - hooks.live:
                return waiting
            if self._dispatch_added():
                return False
        elif basic.position < STAGE and (self._stops() or self._dispatch()):
            return False
        if "NGONE" in hooks.moved or self.extends_statements or self._leads_to_ram("STOP"):
            basic.clock.end_slice()  # one statement at a time
        return basic.run()

    def _leads_to_ram(self, name: str) -> bool:
        hooks = self._hooks
        return name in hooks.moved and self._processor.hardware.map[hooks.target(name)] != ROM

    def _stops(self) -> bool:
        """Listings point this vector at all sorts of places in the ROM, only to disable the key."""
        if stopped := self._leads_to_ram("STOP") and bool(self._hooks.call("STOP").p & ZERO):
            self.basic.abandon_files()
            self.basic.break_in()
        return stopped

    def _jump(self, name: str, x: int = 0) -> bool:
        if name not in self._hooks.live:
            return False
        self._processor.start_call(self._hooks.target(name))
        self._processor.registers.x = x
        self.basic.begin(MachineCode())
        return True

    # Before each statement

    def _before_statement(self) -> int:
        return self.basic.program.text_at(self.basic.position) - 1

    def _dispatch(self) -> bool:
        if self.basic.program.ends_at(self.basic.position):
            return False
        if jumped := self._jump("NGONE"):
            self.basic.current = self.basic.position
            set_word(self._ram, self.basic.area.txtptr, self._before_statement())
        return jumped or self._dispatch_added()

    def _dispatch_added(self) -> bool:
        """A statement of BASIC 3.5 that starts with a keyword of the program's."""
        basic = self.basic
        if "NESCEX" not in self._hooks.live or basic.position >= STAGE:
            return False
        start = after_spaces(self._ram, self._before_statement() + 1)
        if self._ram[start] != ESCAPE or self._ram[start + 1] in STATEMENT_ENDS:
            return False
        basic.current = basic.position
        set_word(self._ram, basic.area.txtptr, start + 1)
        self._jump("NESCEX")
        self._processor.registers.give(self._ram[start + 1])
        self._processor.registers.flag(CARRY, True)
        return True

    def execute_statement(self, before_it: bool) -> None:
        """The code has come back for BASIC to do so, with TXTPTR `before_it` or at its first character."""
        basic = self.basic
        self._hooks.pass_on("NGONE")
        basic.task, pointer = None, basic.word(basic.area.txtptr)
        dispatched = basic.position < STAGE  # or else the code was called by SYS
        if dispatched and not (before_it and pointer != self._before_statement()):
            return
        if self._ram[pointer] not in STATEMENT_ENDS:
            raise BasicError(Fault.SYNTAX)
        basic.jump(pointer)

    # For the interpreter

    @property
    def takes_operands(self) -> bool:
        return "NEVAL" in self._hooks.live

    @property
    def extends_statements(self) -> bool:
        return not _EXTENSIONS.isdisjoint(self._hooks.live)

    def operand(self, address: int) -> bool:
        """Code that leaves the operand to BASIC takes it off `offered`."""
        depth = len(self.offered)
        self.offered.append(address)
        self.basic.note_text_pointer(address - 1)
        try:
            self._hooks.call("NEVAL")
            return len(self.offered) > depth
        finally:
            del self.offered[depth:]

    def error(self, number: int) -> bool:
        return self._jump("NERROR", x=number)

    def prompt(self) -> bool:
        return self._jump("NMAIN")

    def tokenise(self, text: bytes) -> bytes | None:
        if self._hooks.live.isdisjoint(("NCRNCH", "NESCLK")):
            return None
        self._ram[BUF : BUF + len(text) + 1] = text + b"\0"
        set_word(self._ram, self.basic.area.txtptr, BUF)
        self._hooks.call("NCRNCH")
        return bytes(self._ram[BUF : BUF + BUFFER_SIZE - 1]).partition(b"\0")[0]

    def crunch(self, start: int) -> bytes:
        """What BASIC's own tokenizer makes of the text here, with the keywords that a program has added."""
        text = bytes(self._ram[start : start + BUFFER_SIZE - 1])

        def added(at: int) -> tuple[int, int] | None:
            set_word(self._ram, self.basic.area.txtptr, start + at)
            cpu = self._ask("NESCLK", text[at])
            set_word(self._ram, self.basic.area.txtptr, start)
            return None if cpu.carry else (cpu.a, max(cpu.y, 1))

        return self.basic.syntax.tokenise(text, added if "NESCLK" in self._hooks.live else None)

    def list_tokens(self, tokens: bytes) -> bool:
        """The code is called for each byte, and ends by having BASIC print something."""
        if "NQPLOP" not in self._hooks.live:
            return self._list_added(tokens)
        self._ram[DORES] = 0
        set_word(self._ram, LOWTR, self._ram.find(tokens + b"\0", self.basic.program.start) - _LINE_HEADER)
        for index, code in enumerate(tokens, _LINE_HEADER):
            self._hooks.call("NQPLOP", a=code, y=index & 0xFF)
            self._ram[DORES] ^= 0xFF * (code == QUOTE)
        return True

    def _list_added(self, tokens: bytes) -> bool:
        if "NESCPR" not in self._hooks.live:
            return False
        for piece in _ADDED.finditer(tokens):
            if not piece[1]:
                self.basic.print(self.basic.syntax.detokenise(piece[0]))
            elif (cpu := self._ask("NESCPR", piece[1][0])).carry:
                self.basic.print(bytes((cpu.a,)))
            else:
                keyword = _KEYWORD.findall(self._ram[word(self._ram, INDEX) :][:0x100])[0]
                self.basic.print(bytes(code & ~SHIFTED for code in keyword))
        return True

    def _ask(self, name: str, a: int) -> Registers:
        """The code clears the carry if the keyword is one of its own."""
        return self._hooks.call(name, a, carry=True)
