"""OPEN, CLOSE, INPUT# and GET#."""

from __future__ import annotations

from dataclasses import dataclass

from basic.cbm import errors
from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic
from basic.cbm.numbers.floats import Number
from basic.cbm.protocols import KEYBOARD, NO_SECONDARY, READ_TIMEOUT, SCREEN, TAPE, Channels
from basic.cbm.statements.keyboard import give_character
from basic.cbm.statements.programs import NoTape
from basic.cbm.workarea import BUF, BUFFER_SIZE, CHANNL
from basic.core.errors import BasicError, Fault
from basic.core.tasks import Progress, Task
from basic.core.variables import Reference
from basic.core.words import Byte, Vocabulary
from basic.statements.data import COMMA, take_item

words = Vocabulary[CbmCosts]()

RETURN = 0x0D


@words.rule(lambda costs: costs.OPEN)
def open_(
    channels: Channels, /, number: Byte, device: Byte = TAPE, secondary: Byte | None = None, name: bytes = b""
) -> NoTape | None:
    if channels.asks_for_tape(device, recording=bool(secondary)):
        return NoTape()
    if secondary is None:
        secondary = NO_SECONDARY if device >= SCREEN else 0
    channels.open(number, device, secondary, name)
    return None


@words.rule(lambda costs: costs.OPEN)
def close(channels: Channels, /, number: Byte, *_: Number | bytes) -> None:
    channels.close(number)


@words.rule(lambda costs: costs.CHANNEL)
def input_channel(basic: CbmBasic, /, number: Byte) -> None:
    basic.check_running()
    basic.channels.select_input(number)
    basic.ram[CHANNL] = number


@words.rule()
def input_done(basic: CbmBasic, /) -> None:
    basic.ram[CHANNL] = 0
    basic.channels.restore_defaults()


def _from_keyboard(basic: CbmBasic) -> bool:
    return basic.channels.input_device == KEYBOARD


@words.rule(lambda costs: costs.GET)
def file_byte(basic: CbmBasic, /, target: Reference) -> None:
    give_character(basic, target, basic.machine.get_key() if _from_keyboard(basic) else basic.channels.read())


@dataclass
class TypedRecord(Task[CbmBasic]):
    target: Reference | None
    wants_key = True
    breakable = False

    def step(self, basic: CbmBasic) -> Progress:
        line = basic.read_reply()
        if line is None:
            return Progress.BLOCKED
        _take_record(basic, line, self.target)
        return Progress.DONE


def _next_record(basic: CbmBasic, target: Reference | None) -> TypedRecord | None:
    if _from_keyboard(basic):
        basic.machine.start_line(reply=True)
        return TypedRecord(target)
    line = _read_line(basic)
    # A statement's first record is the next that is not empty.
    while not (line or target or basic.channels.status or basic.channels.input_device == SCREEN):
        line = _read_line(basic)
    if not target and basic.channels.status & READ_TIMEOUT:
        basic.reply = None
    else:
        _take_record(basic, line, target)
    return None


def _read_line(basic: CbmBasic) -> bytes:
    line = bytearray()
    while (code := basic.channels.read()) != RETURN:
        line.append(code)
        if len(line) >= BUFFER_SIZE:
            raise BasicError(Fault.STRING_TOO_LONG)
    return bytes(line)


def _take_record(basic: CbmBasic, line: bytes, target: Reference | None) -> None:
    basic.ram[BUF - 1 : BUF + len(line) + 1] = b"," + line + b"\0"
    basic.reply = BUF - 1
    if target:
        file_item(basic, target)


@words.rule()
def first_record(basic: CbmBasic, /) -> TypedRecord | None:
    return _next_record(basic, None)


@words.rule(lambda costs: costs.READ)
def file_item(basic: CbmBasic, /, target: Reference) -> TypedRecord | None:
    if basic.reply is None:  # the file had ended, and every variable stays as it was
        return None
    if basic.ram[basic.reply] != COMMA:
        return _next_record(basic, target)
    basic.reply = take_item(basic, target, basic.reply + 1)
    if basic.reply is None:
        raise BasicError(errors.FILE_DATA)
    return None
