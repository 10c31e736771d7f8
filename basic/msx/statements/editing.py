"""The commands that work on the program: LIST, LLIST, DELETE, RENUM and AUTO."""

from __future__ import annotations

from dataclasses import dataclass

from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, word
from basic.core.program import Line
from basic.core.tasks import Progress, Task
from basic.core.words import Vocabulary
from basic.msx import channels, costs, tokenizer
from basic.msx.interpreter import MsxBasic
from basic.msx.program import MsxProgram
from basic.msx.tokens import LAST_LINE_NUMBER
from basic.msx.workarea import AUTFLG, AUTINC, AUTLIN, DOT

words = Vocabulary[Costs]()

DEFAULT_STEP = 10


@words.rule()
def line_mark(number: int) -> int:
    return number


@words.rule()
def current_line(ram: bytearray, /) -> int:
    return word(ram, DOT)


@words.rule()
def range_(first: int | None, dash: str | None, last: int | None) -> range:
    if not dash and first is not None:
        last = first
    return range(first or 0, (LAST_LINE_NUMBER if last is None else last) + 1)


def listed(program: MsxProgram, line: Line) -> bytes:
    text = program.text_of(program.tokens(line))
    return b"%d %b\r\n" % (line.number, text)


@dataclass
class Listing(Task[MsxBasic]):
    """A line at a time, so that Stop can pause it."""

    index: int
    last: int

    def step(self, basic: MsxBasic) -> Progress:
        lines = basic.program.lines
        if self.index >= len(lines) or lines[self.index].number > self.last:
            basic.ready()
            return Progress.DONE
        set_word(basic.ram, DOT, lines[self.index].number)
        text = listed(basic.program, lines[self.index])
        basic.clock.now += costs.LIST_CHARACTER * len(text)
        basic.print(text)
        self.index += 1
        return Progress.BUSY


@words.rule(costs.RUN, last=True)
def list_(basic: MsxBasic, /, numbers: range) -> None:
    basic.begin(Listing(basic.program.first_from(numbers.start), numbers.stop - 1))


@words.rule(costs.RUN, last=True)
def llist(basic: MsxBasic, /, numbers: range) -> None:
    basic.channels.select(channels.PRINTER)
    list_(basic, numbers)


@words.rule(costs.EDIT, last=True)
def delete(basic: MsxBasic, /, numbers: range) -> None:
    program = basic.program
    first, end = program.first_from(numbers.start), program.first_from(numbers.stop)
    if first >= end or not program.find(numbers.stop - 1):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    basic.splice(program.address_of(first), program.address_of(end), b"")
    basic.ready()


@words.rule(costs.EDIT, last=True)
def renum(basic: MsxBasic, /, new: int | None, old: int | None, step: int | None) -> None:
    program = basic.program
    new = DEFAULT_STEP if new is None else new
    step = DEFAULT_STEP if step is None else step
    first = program.first_from(old or 0)
    renumbered = program.lines[first:]
    if not step or program.first_from(new) < first or new + step * (len(renumbered) - 1) > LAST_LINE_NUMBER:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    basic.program.restore_line_numbers()
    numbers = {line.number: line.number for line in program.lines[:first]}
    numbers |= {line.number: new + step * index for index, line in enumerate(renumbered)}
    for line, address in basic.program.references():
        number = basic.word(address + 1)
        if _switches_errors_off(basic, line, address):
            continue
        if number not in numbers:
            basic.print(b"Undefined line %d in %d\r\n" % (number, line.number))
        set_word(basic.ram, address + 1, numbers.get(number, number))
    for index, line in enumerate(renumbered):
        set_word(basic.ram, line.address + 2, new + step * index)
    program.index()
    basic.code.forget()
    basic.ready()


def _switches_errors_off(basic: MsxBasic, line: Line, address: int) -> bool:
    before = basic.ram[line.text : address].replace(b" ", b"")
    return not basic.word(address + 1) and before.endswith(tokenizer.tokenise(b"ERRORGOTO"))


@words.rule(last=True)
def auto(basic: MsxBasic, /, first: int | None, comma: str | None, step: int | None) -> None:
    if step is None:
        step = basic.word(AUTINC) if comma else DEFAULT_STEP
    if not step:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    set_word(basic.ram, AUTLIN, (0 if comma else DEFAULT_STEP) if first is None else first)
    set_word(basic.ram, AUTINC, step)
    basic.ram[AUTFLG] = 0xFF
    basic.prompt()
