"""Reading the keyboard and the joysticks, and the function keys."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.tasks import Progress, Task
from basic.core.variables import Reference
from basic.core.words import Byte, Integer, Ordinal, Span, Type, Vocabulary
from basic.msx import costs
from basic.msx.channels import Channels
from basic.msx.interpreter import MsxBasic
from basic.msx.protocols import Console, Joysticks, Keyboard
from basic.msx.workarea import FNKSTR
from basic.statements import replies

words = Vocabulary[Costs]()

FUNCTION_KEYS = 10
KEY_SIZE = 16
H_QINL = 0xFDE0

FunctionKey = Annotated[Byte, Span(1, FUNCTION_KEYS)]
Trigger = Annotated[Byte, Span(0, 4)]


@words.rule(costs.PRINT)
def ask(basic: MsxBasic, /, prompt: bytes | None) -> replies.Reply:
    basic.screen.to_text()
    basic.hooks.call(H_QINL)
    return replies.ask(basic, (prompt or b"") + b"? ")


@dataclass
class WholeLine(Task[MsxBasic]):
    target: Reference
    wants_key = True
    breakable = False

    def step(self, basic: MsxBasic) -> Progress:
        line = basic.read_reply()
        if line is not None:
            basic.assign(self.target, line)
        return Progress.BLOCKED if line is None and basic.task is self else Progress.DONE


@words.rule(costs.PRINT)
def line_input(basic: MsxBasic, /, prompt: bytes | None, target: Reference) -> WholeLine:
    basic.print(prompt or b"")
    if target.name.type is not Type.STRING:
        raise BasicError(Fault.TYPE_MISMATCH)
    basic.machine.start_line(reply=True)
    return WholeLine(target)


@dataclass
class Keys(Task[MsxBasic]):
    count: int
    typed: bytes = b""
    gives = bytes
    wants_key = True

    def step(self, basic: MsxBasic) -> Progress:
        while len(self.typed) < self.count and (key := basic.keyboard.wait_for_key()) is not None:
            self.typed += bytes([key])
        basic.result = self.typed
        return Progress.BLOCKED if len(self.typed) < self.count else Progress.DONE

    def abandon(self, basic: MsxBasic) -> None:
        basic.console.show_cursor(False)


@words.rule(costs.CHR)
def input_keys(count: Ordinal) -> Keys:
    return Keys(count)


@words.rule(costs.INKEY)
def inkey(keyboard: Keyboard, /) -> bytes:
    key = keyboard.get_key()
    return b"" if key is None else bytes([key])


@words.function("STICK", costs.STICK)
def stick(joysticks: Joysticks, /, number: Annotated[Byte, Span(0, 2)]) -> Byte:
    return joysticks.stick(number)


@words.function("STRIG", costs.STRIG)
def strig(joysticks: Joysticks, /, number: Trigger) -> Integer:
    return -joysticks.trigger(number)


@words.function("PDL", costs.STICK)
def pdl(joysticks: Joysticks, /, number: Annotated[Byte, Span(1, 12)]) -> Byte:
    return joysticks.paddle(number)


@words.function("PAD", costs.PAD)
def pad(joysticks: Joysticks, /, number: Annotated[Byte, Span(0, 7)]) -> Byte:
    return joysticks.pad(number)


@words.rule(costs.KEY)
def key_on(console: Console, /) -> None:
    console.show_function_keys(True)


@words.rule(costs.KEY)
def key_off(console: Console, /) -> None:
    console.show_function_keys(False)


@words.rule(costs.KEY_DEFINE)
def key_define(ram: bytearray, console: Console, /, number: FunctionKey, text: bytes) -> None:
    address = FNKSTR + KEY_SIZE * (number - 1)
    text = text[: KEY_SIZE - 1]
    if 0 in text:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    ram[address : address + KEY_SIZE] = text.ljust(KEY_SIZE, b"\0")
    console.refresh_function_keys()


@words.rule(costs.KEY_LIST)
def key_list(ram: bytearray, channels: Channels, /) -> None:
    for address in range(FNKSTR, FNKSTR + KEY_SIZE * FUNCTION_KEYS, KEY_SIZE):
        text = ram[address : address + KEY_SIZE].partition(b"\0")[0]
        channels.write(bytes(code if code == 1 or 0x20 <= code != 0x7F else 0x20 for code in text) + b"\r\n")
