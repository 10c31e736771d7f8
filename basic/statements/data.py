"""READ, and the items that it shares with INPUT."""

from __future__ import annotations

import re

from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.interpreter import Interpreter
from basic.core.memory import set_word, word
from basic.core.syntax import END_OF_LINE, LINE_HEADER
from basic.core.variables import Reference
from basic.core.words import Type, Vocabulary

words = Vocabulary[Costs]()

COMMA = ord(",")
SEPARATORS = b",:\0"
LONGEST_ITEM = 256

_QUOTED = rb' *(?:"([^"\0]*)"?|'
ITEM = re.compile(_QUOTED + rb"([^,:\0]*))")
ITEM_WITH_COLONS = re.compile(_QUOTED + rb"([^,\0]*))")
SPACES = re.compile(rb" *")


def take_item(
    basic: Interpreter, target: Reference, at: int, strings: re.Pattern[bytes] = ITEM
) -> int | None:
    """Assign the item that starts at this address. The address of what ends it, or None if it is bad."""
    ram = basic.ram
    if target.name.type is Type.STRING:
        item = strings.match(ram, at)
        assert item, "the pattern matches nothing at worst"
        basic.assign(target, slice(*item.span(item.lastindex or 0)))
        end = item.end()
    else:
        number, length = basic.read_number(bytes(ram[at : at + LONGEST_ITEM]), 0)
        basic.assign(target, number)
        end = at + length
    basic.clock.now += basic.costs.ITEM_CHARACTER * (end - at)
    if ram[end] == COMMA:
        return end
    end = after_spaces(ram, end)
    return end if ram[end] in SEPARATORS else None


@words.rule(lambda costs: costs.READ)
def read_item(basic: Interpreter, /, target: Reference) -> None:
    pointer = word(basic.ram, basic.pointers.datptr)
    if basic.ram[pointer] != COMMA:
        pointer = next_data(basic, pointer)
    end = take_item(basic, target, pointer + 1)
    if end is None:
        raise BasicError(basic.bad_data(pointer))
    set_word(basic.ram, basic.pointers.datptr, end)


def next_data(basic: Interpreter, position: int) -> int:
    """The address of the next DATA token that begins a statement."""
    ram, start = basic.ram, position
    while not basic.program.ends_at(position):
        if ram[position] == END_OF_LINE:
            set_word(ram, basic.pointers.datlin, word(ram, position + 3))
            position += LINE_HEADER
        first = after_spaces(ram, position + 1)
        if ram[first] == basic.syntax.data_token:
            basic.clock.now += basic.program.data_search_cost(start, first, basic.costs.SKIP_CHARACTER)
            return first
        position = basic.syntax.end_of_statement(ram, first)
    raise BasicError(Fault.OUT_OF_DATA)


def after_spaces(ram: bytearray, at: int) -> int:
    spaces = SPACES.match(ram, at)
    return spaces.end() if spaces else at
