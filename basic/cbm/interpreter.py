"""What the interpreters of Commodore's BASICs share: starting, the prompt, INPUT's questions and errors."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from basic.cbm import errors, operands, workarea
from basic.cbm.core import CbmCore
from basic.cbm.protocols import DISK, TAPE
from basic.compiler.blocks import Blocks
from basic.compiler.emitter import Emitter
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.program import DIRECT, END_MARK, STAGE
from basic.core.syntax import END_OF_LINE
from basic.statements import data

JMP = 0x4C
NO_ERROR = 0x80
CURSOR_RIGHT = b"\x1d"


class CbmBasic(CbmCore):
    reply_item = data.ITEM
    redo_message = b"?REDO FROM START\r"
    extra_message = b"?EXTRA IGNORED\r"

    # A dialect gives these.
    messages: ClassVar[Mapping[int, str]] = errors.MESSAGES
    banner: ClassVar[bytes]  # with a place for the number of free bytes
    ready_text: ClassVar[bytes] = b"\rREADY.\r\n"
    ready_by_vector: ClassVar[bool] = True  # the prompt comes back by way of the error vector
    before_error: ClassVar[bytes] = b" "  # what stands between a message and the word ERROR
    after_question: ClassVar[bytes] = b" "
    zone: ClassVar[int] = 10  # the columns that a comma moves PRINT along
    highest_clock_digit: ClassVar[int] = 9  # in the text that TI$ is given
    first_seed: ClassVar[bytes]

    def cold_start(self) -> None:
        """The KERNAL calls this at power-on, and after a reset."""
        ram, own = self.ram, self.area
        start, end = self.machine.memory_bounds()
        ram[workarea.CHANNL], ram[workarea.TEMPPT] = 0, workarea.TEMPST
        ram[own.usrpok] = JMP
        set_word(ram, own.usrpok + 1, own.no_usr)
        ram[own.rndx : own.rndx + len(self.first_seed)] = self.first_seed
        ram[start] = END_OF_LINE
        set_word(ram, workarea.TXTTAB, start + 1)
        set_word(ram, workarea.VARTAB, start + 1)
        set_word(ram, workarea.MEMSIZ, end)
        self.install(END_MARK)
        self.machine.write(self.banner % (end - start - 1))
        self.ready()

    @abstractmethod
    def reset_after_error(self) -> None:
        """What the dialect puts back in order before it shows an error, and at a warm start."""

    def warm_start(self) -> None:
        """Back to the prompt from machine code, with the program and its variables as they were."""
        self._give_up_program()
        self.ready()

    def blocks(self, single: bool = False) -> Blocks:
        """A statement that has operands from the program's own code is compiled afresh each time."""
        vectors, position = self.machine.vectors, self.position
        if not vectors.extends_statements:
            return self.code.blocks(single)
        if vectors.takes_operands and position < STAGE and not self.program.ends_at(position):
            self.current = position
            statement = operands.parse(self, self.ram, self.program.text_at(position), "statement")
            if any(statement.tree.find_data("given")):
                return Blocks(self, partial(self.code.compile, statement), "given", single=True)
        return self.code.blocks(single=True)

    # Direct mode

    def ready(self) -> None:
        if not (self.ready_by_vector and self.machine.vectors.error(NO_ERROR)):
            self.listener.ending()
            self.channels.write(self.ready_text, own=True)
            self.prompt()

    def prompt(self) -> None:
        self.channels.set_messages(direct=True)
        if not self.machine.vectors.prompt():
            super().prompt()

    def enter(self, typed: bytes) -> None:
        check_length(typed)
        if not self.ram[workarea.CHANNL]:
            self.machine.write(b"\r")
        self.clock.now += self.costs.ENTER + self.costs.TOKENISE_CHARACTER * len(typed)
        number, text = self.syntax.split_number(typed)
        if (tokens := self.machine.vectors.tokenise(text)) is None:
            tokens = self.syntax.tokenise(text)
        self.clock.now += self.costs.TOKENISE_KEYWORD * self.syntax.keywords_tried(tokens)
        self.follow_program()
        if number is None and text:
            self.run_direct(tokens)
            return
        if number is not None:
            self.edit(number, tokens)
        self.prompt()

    def start_running(self) -> None:
        """A direct statement is about to jump into the program."""
        self.channels.set_messages(direct=False)

    # Input and output

    def read_reply(self) -> bytes | None:
        line = self.machine.read_line()
        if line is not None:
            check_length(line)
            if not self.ram[workarea.CHANNL]:
                self.print(b"\r")
        return line

    # Listings POKE a number into CHANNL to be rid of the question mark. INPUT then behaves as INPUT# does.

    def question(self, further: bool) -> bytes:
        return b"" if self.ram[workarea.CHANNL] else b"?" * (1 + further) + self.after_question

    def check_redo(self) -> None:
        if self.ram[workarea.CHANNL]:
            raise BasicError(errors.FILE_DATA)

    def ignore_extra(self) -> None:
        if not self.ram[workarea.CHANNL]:
            super().ignore_extra()

    def print(self, text: bytes) -> None:
        self.channels.write(text)

    def gap(self, count: int = 1) -> bytes:
        """On the screen, the cursor passes over what is there."""
        return (b" " if self.ram[workarea.CHANNL] else CURSOR_RIGHT) * count

    def note_load(self, from_tape: bool, from_disk: bool) -> None:
        self.channels.note_load(
            TAPE if from_tape else DISK if from_disk else None, self.word(workarea.VARTAB)
        )

    def flush_files(self) -> None:
        self.channels.flush()

    def abandon_files(self) -> None:
        self.ram[workarea.CHANNL] = 0
        self.channels.abandon()

    # Stopping

    def check_events(self) -> bool:
        if (self.task is None or self.task.breakable) and self.machine.stop_pressed():
            self.abandon_files()
            self.break_in()
        return False

    def halt(self, broken: bool) -> None:
        self.remember_position()
        if self.line_number != DIRECT:
            set_word(self.ram, self.area.oldlin, self.line_number)
        if broken:
            self.machine.write(b"\rBREAK" + self._where().encode())
        self.ready()

    def fail(self, fault: Fault | int) -> None:
        if not self.machine.vectors.error(errors.number_of(fault)):
            self.handle_error(fault)

    def handle_error(self, fault: Fault | int) -> None:
        message = self.messages[errors.number_of(fault)]
        padding = b" " * (errors.number_of(fault) == errors.BREAK)  # its text in the ROM runs on into a space
        self._report(f"{message} ERROR", message.encode() + padding + self.before_error + b"ERROR")

    def give_up(self, reason: str) -> None:
        self._report(reason, reason.upper().encode("ascii", "replace"))

    def _report(self, reason: str, shown: bytes) -> None:
        self.listener.ending()
        self.listener.failed(f"?{reason}{self._where()}", self.current)
        self._give_up_program()
        self.machine.write(b"\r?" + shown + self._where().encode() + self.ready_text)
        self.prompt()

    def _give_up_program(self) -> None:
        self.reset_after_error()
        self.abandon_files()
        set_word(self.ram, self.area.oldtxt, 0)

    def _where(self) -> str:
        return "" if self.line_number == DIRECT else f" IN {self.line_number}"

    @abstractmethod
    def bad_key(self) -> Fault:
        """The error for a key that GET cannot take as a number."""


def check_length(line: bytes) -> None:
    if len(line) >= workarea.BUFFER_SIZE:
        raise BasicError(Fault.STRING_TOO_LONG)


def basic_of(unit: Emitter) -> CbmBasic:
    """For a generator that needs more than every dialect has."""
    assert isinstance(unit.basic, CbmBasic)
    return unit.basic
