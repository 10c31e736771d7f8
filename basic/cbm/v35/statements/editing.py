"""The commands that work on the program: LIST, DELETE, RENUMBER, AUTO and HELP."""

from __future__ import annotations

import re
from dataclasses import dataclass

from basic.cbm.interpreter import CbmBasic
from basic.cbm.statements.listing import NO_LINE, list_line, next_to_list
from basic.cbm.statements.mistakes import ignore_more, refuse_more
from basic.cbm.tokenizer import line_number
from basic.cbm.v35 import costs, errors
from basic.cbm.v35.tokens import TOKENS
from basic.cbm.v35.workarea import AUTINC, ERRLIN, ERRNUM, ERRTXT, NONE
from basic.cbm.workarea import VARTAB
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.program import DIRECT, stored_program
from basic.core.tasks import Progress, Task
from basic.core.words import Vocabulary

words = Vocabulary[Costs]()

DEFAULT_STEP = 10
SPACE = ord(" ")
FLASH_ON = b"\x82"

_JUMPS = bytes(TOKENS[word] for word in ("GOTO", "RUN", "GOSUB", "THEN", "RESTORE", "RESUME", "TRAP", "ELSE"))
_NUMBER = re.compile(rb"\d[ \d]*")
_REFERENCES = re.compile(
    rb'"[^"]*"?|(?P<numbers>(?:[%b]|%c *%c) *%b(?:, *%b)*)'
    % (_JUMPS, TOKENS["GO"], TOKENS["TO"], _NUMBER.pattern, _NUMBER.pattern)
)


def _check_direct(basic: CbmBasic) -> None:
    if basic.line_number != DIRECT:
        raise BasicError(errors.DIRECT_MODE_ONLY)


@dataclass
class Listing(Task[CbmBasic]):
    """A line at a time, so that Run/Stop can end it."""

    index: int
    last: int

    def step(self, basic: CbmBasic) -> Progress:
        if line := next_to_list(basic, self.index, self.last):
            list_line(basic, line.number, basic.program.tokens(line))
            self.index += 1
            return Progress.BUSY
        basic.print(b"\r")
        return Progress.DONE


@words.rule(costs.LIST, before=refuse_more)
def list_(basic: CbmBasic, /, numbers: range | None) -> Listing:
    basic.follow_program()
    numbers = range(NO_LINE + 1) if numbers is None else numbers
    return Listing(basic.program.first_from(numbers.start), numbers.stop - 1)


@words.rule(costs.EDIT, last=True, before=refuse_more)
def delete(basic: CbmBasic, /, numbers: range | None) -> None:
    _check_direct(basic)
    if numbers is None:
        raise BasicError(Fault.SYNTAX)
    program = basic.program
    program.link()  # which is how a POKE and a DELETE bring a program back after NEW
    set_word(basic.ram, VARTAB, program.end)
    start = program.address_of(program.first_from(numbers.start))
    basic.splice(start, max(start, program.address_of(program.first_from(numbers.stop))), b"")
    basic.ready()


@words.rule(costs.EDIT, last=True)
def renumber(basic: CbmBasic, /, new: int | None, step: int | None, old: int | None) -> None:
    _check_direct(basic)
    program = basic.program
    new = DEFAULT_STEP if new is None else new
    step = DEFAULT_STEP if step is None else step
    first = program.first_from(old or 0)
    if not step or program.first_from(new) < first:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    basic.clock.now += costs.EDIT_BYTE * (program.end - program.start)
    numbers = {line.number: line.number for line in program.lines[:first]}
    numbers |= {line.number: new + step * index & 0xFFFF for index, line in enumerate(program.lines[first:])}

    def number(found: re.Match[bytes]) -> bytes:
        basic.clock.now += costs.RENUMBER_REFERENCE + costs.RENUMBER_BYTE * (program.end - program.start)
        return _overwritten(found[0], numbers.get(line_number(found[0]), NO_LINE))

    def reference(found: re.Match[bytes]) -> bytes:
        return _NUMBER.sub(number, found[0]) if found["numbers"] else found[0]

    lines = [
        (numbers[line.number], _REFERENCES.sub(reference, program.tokens(line))) for line in program.lines
    ]
    basic.install(stored_program(lines))
    basic.ready()


def _overwritten(old: bytes, number: int) -> bytes:
    """The new digits take the places of the old. Any more go after the spaces that follow."""
    digits = list(b"%d" % number)
    kept = [code if code == SPACE else digits.pop(0) for code in old if code == SPACE or digits]
    return bytes(kept + digits)


@words.rule(last=True, before=ignore_more)
def auto(basic: CbmBasic, /, step: int | None) -> None:
    _check_direct(basic)
    set_word(basic.ram, AUTINC, step or 0)
    basic.ready()


@words.rule(costs.LIST)
def help_(basic: CbmBasic, /) -> None:
    """List the line of the last error, flashing from the statement on."""
    line = basic.program.find(basic.word(ERRLIN)) if basic.ram[ERRNUM] != NONE else None
    if line:
        tokens = basic.program.tokens(line)
        split = max(basic.word(ERRTXT) + 1 - line.text, 0)
        before, after = (basic.syntax.detokenise(part) for part in (tokens[:split], tokens[split:]))
        basic.print(b"\r%d %b%b%b" % (line.number, before, FLASH_ON, after))
    basic.print(b"\r")
