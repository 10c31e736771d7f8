"""INPUT's question, and GET."""

from __future__ import annotations

from basic.cbm import errors
from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic, basic_of
from basic.cbm.workarea import CHANNL
from basic.compiler.unit import Unit, value_of
from basic.core.errors import BasicError
from basic.core.syntax import Node
from basic.core.variables import NO_STRING, Reference
from basic.core.words import Type, Vocabulary
from basic.statements import replies

words = Vocabulary[CbmCosts]()


@words.rule(lambda costs: costs.PRINT)
def ask(basic: CbmBasic, /, prompt: bytes | None) -> replies.Reply:
    basic.print(prompt or b"")
    basic.check_running()
    return replies.ask(basic, basic.question(further=False))


def give_character(basic: CbmBasic, target: Reference, code: int | None) -> None:
    """GET's result. Into a number, it must read as one."""
    if not code and target.name.type is Type.STRING:  # a game's usual case
        basic.variables[target], basic.scratch.accumulator = NO_STRING, b""
        basic.clock.now += basic.costs.TAKE_STRING
        return
    text = bytes([code]) if code else b""
    if target.name.type is Type.STRING:
        basic.assign(target, text)
        return
    number, end = basic.read_number(text, 0)
    basic.assign(target, number)
    if text[end:].strip(b" ,:"):
        raise BasicError(errors.FILE_DATA if basic.ram[CHANNL] else basic.bad_key())
    if text in (b",", b":"):
        basic.ignore_extra()


@words.generator
def get(unit: Unit, *items: Node) -> None:
    unit.charge(basic_of(unit).costs.GET_START)
    for item in items:
        value_of(unit, item)


@words.rule(lambda costs: costs.GET)
def get_item(basic: CbmBasic, /, target: Reference) -> None:
    basic.check_running()
    give_character(basic, target, basic.machine.get_key())
