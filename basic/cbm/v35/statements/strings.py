"""The string functions that are BASIC 3.5's own, and MID$ as a target."""

from __future__ import annotations

import re
from typing import Annotated, Any, NewType

from basic.cbm.interpreter import CbmBasic
from basic.cbm.numbers.floats import Number
from basic.cbm.statements.formulas import is_string
from basic.cbm.statements.strings import free_bytes
from basic.cbm.v35 import costs, errors
from basic.cbm.v35.tokens import TOKENS
from basic.compiler import strings
from basic.compiler.emitter import Value
from basic.compiler.unit import Unit, value_of
from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault, below
from basic.core.heap import LONGEST_STRING
from basic.core.memory import MEMORY_SIZE
from basic.core.variables import Name, Reference
from basic.core.words import Address, Byte, Span, Type, Vocabulary

words = Vocabulary[Costs]()

_HEXADECIMAL = re.compile(rb"[0-9A-F]{0,4}")

ErrorNumber = Annotated[Byte, Span(1, len(errors.MESSAGES))]
StringTarget = NewType("StringTarget", Reference)


@words.function("ASC", costs.ASC)
def asc(text: bytes) -> Byte:
    return text[0] if text else 0


@words.function("HEX$", costs.HEX)
def hexadecimal(number: Address) -> bytes:
    return b"%04X" % number


@words.function("DEC", costs.DEC)
def dec(clock: Clock, /, text: bytes) -> Address:
    digits = text.replace(b" ", b"")
    if not _HEXADECIMAL.fullmatch(digits):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    clock.now += costs.DEC_DIGIT * len(digits)
    return int(digits or b"0", 16)


@words.function("ERR$", costs.ERR)
def error_text(clock: Clock, /, number: ErrorNumber) -> bytes:
    clock.now += costs.ERR_MESSAGE * (number - 1)
    return errors.MESSAGES[number].encode()


@words.function("INSTR", costs.INSTR)
def instr(clock: Clock, /, text: bytes, sought: bytes, start: Byte = 1) -> Byte:
    offset = below(start - 1, 0xFF)
    found = text.find(sought, offset) + 1 if sought else 0
    tried = found - start + len(sought) if found else max(len(text) - len(sought) - offset + 1, 0)
    clock.now += costs.INSTR_CHARACTER * tried * bool(sought)
    return found


@words.rule()
def string_target(variable: Reference) -> StringTarget:
    if variable.name.type is not Type.STRING:
        raise BasicError(Fault.TYPE_MISMATCH)
    return StringTarget(variable)


@words.generator
def replacement(unit: Unit, tree: Any) -> Value:
    """The firmware keeps the count in a scratch byte, so what counts is whatever the formula leaves there.

    After a + that is the length of the left side: `MID$(A$,1)="X"+"YZ"` changes one character.
    """
    if tree.data == "binary" and is_string(tree) and is_string(tree.children[2]):
        left = value_of(unit, tree.children[0])
        unit.charge(costs.JOIN + costs.NEW_STRING)
        strings.release(unit, [value_of(unit, tree.children[2])])
        return left
    value = value_of(unit, tree)
    if not value.is_string:
        raise BasicError(Fault.TYPE_MISMATCH)
    return strings.with_code(value, f"{value.code}[:{_left_in_scratch(unit, tree)}]")


def _left_in_scratch(unit: Unit, tree: Any) -> int | str:
    """The last sign that was checked for, a name's second byte, or an array's first size."""
    if tree.data not in ("variable", "element"):
        return {"text": TOKENS["="], "brackets": ord(")")}.get(tree.data, LONGEST_STRING)
    variables, name = unit.basic.variables, Name(tree.children[0].value.letters[:2], Type.STRING)
    if tree.data == "variable":
        return variables.layout.pack_name(name)[1]
    return f"{unit.bind(variables.array(name))}.sizes[0]"


@words.rule(costs.MID_STATEMENT)
def replace_middle(
    basic: CbmBasic, /, variable: StringTarget, start: Byte, _count: Byte | None, text: bytes
) -> None:
    place = basic.variables[variable]
    offset = start - 1 & 0xFF
    if text and place.start + offset + len(text) > min(place.stop, MEMORY_SIZE):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    basic.ram[place.start + offset : place.start + offset + len(text)] = text
    basic.clock.now += costs.MID_CHARACTER * len(text)


@words.function("FRE", costs.FRE)
def fre(basic: CbmBasic, /, _: Number | bytes) -> Address:
    return free_bytes(basic)
