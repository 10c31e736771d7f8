"""LOAD, VERIFY and SAVE."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from basic.cbm import errors
from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic
from basic.cbm.protocols import MISMATCH, TAPE, Channels
from basic.cbm.workarea import DATPTR, TXTTAB, VARTAB
from basic.core.errors import BasicError
from basic.core.memory import set_word
from basic.core.program import DIRECT
from basic.core.tasks import Progress, Task
from basic.core.words import Byte, Vocabulary

words = Vocabulary[CbmCosts]()


class Request(NamedTuple):
    name: bytes
    device: int
    secondary: int = 0  # not zero: load at the file's own address


@dataclass
class Load(Task[CbmBasic]):
    """A task, because the statement that asked for it may go with the old program."""

    request: Request
    breakable = False

    def step(self, basic: CbmBasic) -> Progress:
        typed = basic.line_number == DIRECT
        end = basic.channels.load(*self.request, basic.word(TXTTAB))
        basic.program.link()
        basic.code.forget()
        if typed:
            set_word(basic.ram, VARTAB, end)
            basic.clear()
            basic.ready()
        else:
            _chain(basic)
        return Progress.DONE


@dataclass
class NoTape(Task[CbmBasic]):
    """The KERNAL looks at Run/Stop itself, and gives up with an error."""

    wants_key = True
    breakable = False

    def step(self, basic: CbmBasic) -> Progress:
        if basic.machine.stop_pressed():
            raise BasicError(errors.BREAK)
        return Progress.BLOCKED


def _chain(basic: CbmBasic) -> None:
    """Whatever was loaded, the program starts again. The variables and the open files stay."""
    start = basic.program.start - 1
    basic.stack.clear()
    set_word(basic.ram, DATPTR, start)
    set_word(basic.ram, basic.area.oldtxt, 0)
    basic.current = start
    basic.jump(start)


@words.rule(lambda costs: costs.OPEN, last=True)
def load(channels: Channels, /, name: bytes = b"", device: Byte = TAPE, secondary: Byte = 0) -> Load | NoTape:
    return (
        NoTape()
        if channels.asks_for_tape(device, recording=False)
        else Load(Request(name, device, secondary))
    )


@words.rule(lambda costs: costs.OPEN)
def verify(basic: CbmBasic, /, name: bytes = b"", device: Byte = TAPE, secondary: Byte = 0) -> NoTape | None:
    if basic.channels.asks_for_tape(device, recording=False):
        return NoTape()
    basic.channels.load(name, device, secondary, basic.word(TXTTAB), verify=True)
    if basic.channels.status & MISMATCH:
        raise BasicError(errors.VERIFY)
    basic.channels.announce(b"\rOK\r")
    return None


@words.rule(lambda costs: costs.OPEN)
def save(basic: CbmBasic, /, name: bytes = b"", device: Byte = TAPE, secondary: Byte = 0) -> NoTape | None:
    if basic.channels.asks_for_tape(device, recording=True):
        return NoTape()
    basic.channels.save(name, device, basic.word(TXTTAB), basic.word(VARTAB), secondary)
    return None
