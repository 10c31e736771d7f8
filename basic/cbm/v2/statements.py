"""The statements and functions that BASIC 2 has in its own way."""

from __future__ import annotations

import re
from dataclasses import dataclass

from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic
from basic.cbm.numbers.floats import Number
from basic.cbm.statements.listing import NO_LINE, list_line, next_to_list
from basic.cbm.statements.mistakes import refuse_more
from basic.cbm.statements.strings import free_bytes
from basic.cbm.tokens import FIRST_TOKEN
from basic.cbm.v2.tokens import KEYWORDS
from basic.cbm.workarea import DATPTR
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, signed
from basic.core.tasks import Progress, Task
from basic.core.words import Byte, Integer, Vocabulary

words = Vocabulary[CbmCosts]()

# LIST runs off the end of the keyword table for the first byte that is no token, a shifted L. For the others
# it comes round to the start again.
UNLISTABLE = max(KEYWORDS) + 1
_BEYOND_TABLE = re.compile(rb'"[^"]*"?|([%c-\xfe])' % (UNLISTABLE + 1))
_LISTABLE = re.compile(rb'(?:"[^"]*"?|[^%c])*+' % UNLISTABLE)


@words.rule(lambda costs: costs.RESTORE)
def restore(basic: CbmBasic, /) -> None:
    set_word(basic.ram, DATPTR, basic.program.start - 1)


@words.function("ASC", lambda costs: costs.ASC)
def asc(text: bytes) -> Byte:
    if not text:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return text[0]


@words.function("FRE", lambda costs: costs.FRE)
def fre(basic: CbmBasic, /, _: Number | bytes) -> Integer:
    """More than 32767 comes out negative."""
    return signed(free_bytes(basic))


@dataclass
class Listing(Task[CbmBasic]):
    """A line at a time, so that Run/Stop can end it. It ends at the prompt, even in a program."""

    index: int
    last: int

    def step(self, basic: CbmBasic) -> Progress:
        line = next_to_list(basic, self.index, self.last)
        if not line:
            basic.ready()
            return Progress.DONE
        tokens = basic.program.tokens(line)
        listable = _LISTABLE.findall(tokens)[0]
        list_line(basic, line.number, _BEYOND_TABLE.sub(_come_round, listable))
        if listable != tokens:
            raise BasicError(Fault.SYNTAX)
        self.index += 1
        return Progress.BUSY


def _come_round(found: re.Match[bytes]) -> bytes:
    return bytes([found[1][0] - UNLISTABLE + FIRST_TOKEN]) if found[1] else found[0]


@words.rule(lambda costs: costs.LIST, before=refuse_more)
def list_(basic: CbmBasic, /, numbers: range | None) -> Listing:
    """A last line of 0 is the same as none."""
    basic.follow_program()
    numbers = range(NO_LINE + 1) if numbers is None else numbers
    return Listing(basic.program.first_from(numbers.start), numbers.stop - 1 or NO_LINE)
