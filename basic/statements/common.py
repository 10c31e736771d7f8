"""PEEK and POKE, stopping and going on, and the string functions."""

from __future__ import annotations

from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.interpreter import Halt, Interpreter
from basic.core.program import END_MARK
from basic.core.protocols import Machine
from basic.core.words import Address, Byte, Ordinal, Vocabulary

words = Vocabulary[Costs]()


@words.rule(lambda costs: costs.POKE)
def poke(machine: Machine, /, address: Address, value: Byte) -> None:
    machine.poke(address, value)


@words.function("PEEK", lambda costs: costs.PEEK)
def peek(machine: Machine, /, address: Address) -> Byte:
    return machine.peek(address)


@words.rule(last=True)
def end(basic: Interpreter, /) -> None:
    basic.begin(Halt(broken=False))


@words.rule(last=True)
def stop(basic: Interpreter, /) -> None:
    basic.begin(Halt(broken=True))


@words.rule(last=True)
def cont(basic: Interpreter, /) -> None:
    position = basic.word(basic.pointers.oldtxt)
    if not position:
        raise BasicError(Fault.CANT_CONTINUE)
    basic.jump(position)


@words.rule(last=True)
def new(basic: Interpreter, /) -> None:
    basic.set_tracing(False)
    basic.install(END_MARK)
    basic.ready()


@words.rule(last=True)
def tron(basic: Interpreter, /) -> None:
    basic.set_tracing(True)


@words.rule(last=True)
def troff(basic: Interpreter, /) -> None:
    basic.set_tracing(False)


@words.function("LEN", lambda costs: costs.LEN)
def length(text: bytes) -> Byte:
    return len(text)


@words.function("CHR$", lambda costs: costs.CHR)
def character(code: Byte) -> bytes:
    return code.to_bytes()


@words.function("LEFT$", lambda costs: costs.LEFT)
def left(text: bytes, count: Byte) -> bytes:
    return text[:count]


@words.function("RIGHT$", lambda costs: costs.LEFT)
def right(text: bytes, count: Byte) -> bytes:
    return text[-count:] if count else b""


@words.function("MID$", lambda costs: costs.MID)
def middle(text: bytes, start: Ordinal, count: Byte = 255) -> bytes:
    return text[start - 1 : start - 1 + count]
