"""Statements and functions about variables and the memory that they take."""

from __future__ import annotations

from typing import Annotated, Any

from lark import Token, Tree

from basic.compiler import calls, strings
from basic.compiler.emitter import Value, whole
from basic.compiler.targets import assign, name_of, target
from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import signed, word
from basic.core.syntax import Node
from basic.core.variables import Array, Reference, Variable
from basic.core.words import INTEGER, Address, Handler, Integer, Operand, Span, Type, Vocabulary
from basic.msx import costs
from basic.msx.interpreter import MsxBasic
from basic.msx.operators import BRACKET_SIZES, FUNCTION_CALL
from basic.msx.startup import RAM_START
from basic.msx.workarea import DEFTBL, HIMEM, MAXFIL, MEMSIZ, STKTOP, WORK_AREA

words = Vocabulary[Costs]()

ASSIGNMENT_SIZE = 4  # on the real stack, beyond what PRINT takes
TYPE_WORDS = {"DEFINT": Type.INTEGER, "DEFSTR": Type.STRING, "DEFSNG": Type.SINGLE, "DEFDBL": Type.DOUBLE}

Size = Annotated[Integer, Span(0, INTEGER.high)]
Top = Annotated[Address, Span(RAM_START, WORK_AREA)]


def string_space(ram: bytearray) -> int:
    return word(ram, MEMSIZ) - word(ram, STKTOP)


@words.rule(costs.RUN, last=True)
def clear(basic: MsxBasic, /, space: Size | None = None, top: Top | None = None) -> None:
    if space is not None:
        basic.channels.close_all()
        basic.channels.lay_out(top or basic.word(HIMEM), space, basic.ram[MAXFIL])
    basic.clear()


@words.generator
def define_types(unit: Unit, word: Any, *ranges: Any) -> None:
    """Each letter, or range of letters, takes effect before the next character is looked at."""
    unit.charge(costs.DEFINE_TYPES)
    unit.ends_block = True
    kind = TYPE_WORDS[word.children[0].value]
    for tree in ranges:
        first, last = ("" if token is None else "".join(token.value) for token in tree.children)
        low, high = ord(first[0]), ord((last if last and len(first) == 1 else first)[0])
        if low <= high:
            unit.emit(unit.call(_define_type, "basic", low, high, kind.value))
        if low > high or len(first) > 1 or len(last) > 1:
            raise BasicError(Fault.SYNTAX)


def _define_type(basic: MsxBasic, first: int, last: int, size: int) -> None:
    for letter in range(first, last + 1):
        basic.ram[DEFTBL + letter - ord("A")] = size
    basic.clock.end_slice()


@words.generator
def swap(unit: Unit, first_tree: Any, second_tree: Any) -> None:
    first = target(unit, first_tree)
    unit.charge(costs.SWAP + costs.SWAP_BYTE * first.type.value)
    arrays = unit.hold("variables.middle")
    second = target(unit, second_tree)
    if first.type is not second.type:
        raise BasicError(Fault.TYPE_MISMATCH)
    # A new variable would have moved the arrays, and the first may be in one.
    unit.emit(f"if {arrays} != variables.middle: {unit.raising(Fault.ILLEGAL_QUANTITY)}")
    unit.emit(f"{first.code}, {second.code} = {second.code}, {first.code}")


@words.generator
def erase_array(unit: Unit, token: Token) -> None:
    unit.charge(costs.ARRAY)
    unit.emit(unit.call(_erase, "basic", unit.search_for(unit.basic.variables.array(name_of(unit, token)))))


def _erase(basic: MsxBasic, array: Array) -> None:
    if not (address := array.address):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    basic.variables.erase(array)
    basic.clock.now += costs.ERASE_BYTE * (basic.variables.end - address)  # the later arrays move down


@words.generator
def varptr(unit: Unit, tree: Any) -> Value:
    unit.charge(costs.VARPTR)
    if tree.data == "variable":
        variable = unit.basic.variables.variable(name_of(unit, tree.children[0]))
        unit.emit(unit.call(_must_exist, unit.bind(variable)))
    return Value(unit.hold(unit.call(_address, "basic", target(unit, tree).reference)), Type.INTEGER, INTEGER)


def _must_exist(variable: Variable) -> None:
    if not variable.address:
        raise BasicError(Fault.ILLEGAL_QUANTITY)


def _address(basic: MsxBasic, reference: Reference) -> int:
    return signed(basic.variables.address_of(reference))


@words.generator
def broken(unit: Unit, *pieces: Node) -> None:
    """What the parser made of a statement before its fault. An assignment has created its variable."""
    tokens = list(unit.basic.syntax.tokens(unit.basic.ram, unit.statement.start))
    kinds = [token.type for token in tokens] + ["", ""]
    name = int(kinds[0] in ("FOR", "LET"))
    if kinds[name] == "IDENTIFIER" and kinds[name + 1] != "(":
        variable = target(unit, Tree("variable", [tokens[name]]))
        if kinds[0] == "FOR" and pieces[1:] and "TO" in kinds:
            assign(unit, variable, value_of(unit, pieces[1]))
            pieces = pieces[2:]
    for piece in pieces:
        strings.release(unit, [value_of(unit, piece)])


@words.generator
def fre(unit: Unit, *arguments: Node) -> Value:
    """The free memory ends at the stack, which holds the unfinished part of the statement."""
    assigning = any(unit.statement.tree.find_data("let"))
    stacked = unit.nesting - BRACKET_SIZES[FUNCTION_CALL] + ASSIGNMENT_SIZE * assigning
    return calls.invoke(unit, Handler(_free, costs.FRE), [whole(stacked), *arguments])


def _free(basic: MsxBasic, /, stacked: Integer, kind: Operand) -> Address:
    if kind.type is not Type.STRING:
        return max(basic.free_memory() - stacked, 0)
    basic.heap.collect()
    return max(basic.heap.bottom - basic.heap.bias - basic.heap.floor(), 0)
