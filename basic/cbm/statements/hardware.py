"""TI, TI$, ST, PEEK and WAIT."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import Annotated, Any

from basic.cbm.costs import CbmCosts
from basic.cbm.flow import scratch_code
from basic.cbm.interpreter import CbmBasic, basic_of
from basic.cbm.protocols import Channels, Kernal
from basic.cbm.statements.mistakes import expect_more
from basic.cbm.workarea import FBUFFR, LINNUM
from basic.compiler.calls import Child, argument
from basic.compiler.emitter import Value, indented
from basic.compiler.unit import Unit
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.syntax import Node
from basic.core.tasks import Progress, Task
from basic.core.variables import Name, Reference
from basic.core.words import BYTE, Address, Byte, Handler, Integer, Span, Type, Vocabulary
from basic.statements import data, replies

words = Vocabulary[CbmCosts]()

SCRATCH_END = 0x7C  # the interpreter's scratch variables all lie below this
JIFFIES_A_SECOND = 60
SIGN = 0x80
CLOCK = Name("TI", Type.STRING)
_DIGIT_SECONDS = 36000, 3600, 600, 60, 10, 1

Jiffies = Annotated[int, Span(0, 0xFFFFFF)]


def signed_byte(byte: int) -> int:
    return byte - 0x100 if byte & SIGN else byte


@words.variable(Name("TI", Type.SINGLE), lambda costs: costs.TIME)
def jiffies(machine: Kernal, /) -> Jiffies:
    return machine.read_time()


@words.variable(CLOCK, lambda costs: costs.TIME_TEXT)
def time_text(basic: CbmBasic, /) -> bytes:
    minutes, seconds = divmod(basic.machine.read_time() // JIFFIES_A_SECOND, 60)
    text = b"%02d%02d%02d" % (*divmod(minutes, 60), seconds)
    basic.ram[FBUFFR - 1 : FBUFFR + len(text)] = text + b"\0"
    return text


@words.assignment(CLOCK, lambda costs: costs.SET_TIME)
def set_time(basic: CbmBasic, /, text: bytes) -> None:
    digits = [code - ord("0") for code in text]
    if len(digits) != len(_DIGIT_SECONDS) or not all(
        0 <= digit <= basic.highest_clock_digit for digit in digits
    ):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    basic.machine.set_time(sum(map(mul, digits, _DIGIT_SECONDS)) * JIFFIES_A_SECOND & 0xFFFFFF)


def _accept_clock(unit: Unit, handler: Handler, children: Sequence[Any]) -> Sequence[Child]:
    """TI$ is no variable, and yet READ and INPUT can set it."""
    (target,) = children
    letters, suffix = target.children[0].value
    if target.data == "variable" and (letters[:2], suffix) == (CLOCK.letters, "$"):
        return [Value(unit.bind(Reference(CLOCK)), None)]
    return children


words.adapt(data.words, "read_item", before=_accept_clock)
words.adapt(replies.words, "input_item", before=_accept_clock)


@words.variable(Name("ST", Type.SINGLE), lambda costs: costs.STATUS)
def status(channels: Channels, /) -> Integer:
    return signed_byte(channels.status)


def peek(unit: Unit, tree: Node, end: int) -> Value:
    """Code for a PEEK whose text ends at `end`. The scratch variables are written only if it can see them."""
    basic = basic_of(unit)
    unit.charge(basic.costs.PEEK)
    address = unit.held(argument(unit, Address, tree)).code
    result = unit.hold("0")
    looking = [
        *scratch_code(unit, basic.scratch),
        f"{result} = {unit.call(_peek_scratch, 'basic', address, end)}",
    ]
    unit.emit(f"if {address} < {SCRATCH_END}:", *indented(looking))
    unit.emit(f"else: {result} = {unit.call(basic.machine.peek, address)}")
    return Value(result, Type.INTEGER, BYTE, stored=True)


def _peek_scratch(basic: CbmBasic, address: int, end: int) -> int:
    basic.note_text_pointer(end)
    set_word(basic.ram, LINNUM, address)
    return basic.machine.peek(address)


@dataclass
class MemoryWait(Task[CbmBasic]):
    address: int
    mask: int
    inverted: int
    breakable = False  # the firmware's loop does not look at Run/Stop

    def step(self, basic: CbmBasic) -> Progress:
        machine, clock, poll = basic.machine, basic.clock, basic.costs.WAIT_POLL
        while not (machine.peek(self.address) ^ self.inverted) & self.mask:
            unchanged = min(machine.next_change(self.address), clock.due) - clock.now
            clock.now += poll * max(-(-unchanged // poll), 1)
            if clock.now >= clock.due:
                return Progress.BUSY
        return Progress.DONE


@words.rule(lambda costs: costs.WAIT, before=expect_more)
def wait(machine: Kernal, /, address: Address, mask: Byte, inverted: Byte = 0) -> MemoryWait | None:
    return None if (machine.peek(address) ^ inverted) & mask else MemoryWait(address, mask, inverted)
