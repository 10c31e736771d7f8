"""Code for variables and arrays: finding them, assigning to them and declaring them."""

from __future__ import annotations

from typing import Any, NamedTuple

from lark import Token, Tree

from basic.compiler.emitter import Value, whole
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.words import ADDRESS, INTEGER, Type, Vocabulary
from basic.msx.xbasic import costs
from basic.msx.xbasic.unit import Unit, constant_of
from basic.msx.xbasic.variables import SIZES

words = Vocabulary[None]()

TYPE_WORDS = {"DEFINT": Type.INTEGER, "DEFSTR": Type.STRING, "DEFSNG": Type.SINGLE, "DEFDBL": Type.DOUBLE}
TIGHTER_THAN_A_SUM = ("+", "-", "MOD", "\\", "*", "/", "^")
WORD_COUNT = 0x8000


class Target(NamedTuple):
    type: Type
    base: int
    element: str | None = None  # code for the element, if that is not known now

    @property
    def address(self) -> str:
        return (
            str(self.base) if self.element is None else f"({self.base} + {SIZES[self.type]} * {self.element})"
        )

    def word(self, unit: Unit, views: tuple[memoryview, memoryview]) -> str:
        place, odd = divmod(self.base, 2)
        if self.element is None:
            return f"{unit.bind(views[odd])}[{place % len(views[odd])}]"
        # The view of the words at odd addresses is one short.
        return f"{unit.bind(views[odd])}[({place} + {self.element} & {WORD_COUNT - 1}){' % 32767' * odd}]"

    def fetch(self, unit: Unit) -> Value:
        memory = unit.scope.memory
        if self.type is Type.INTEGER:
            unit.charge(costs.FETCH if self.element is None else costs.FETCH_ELEMENT)
            return Value(self.word(unit, memory.integers), self.type, INTEGER)
        if self.type is Type.SINGLE:
            unit.charge(costs.FETCH_FLOAT if self.element is None else costs.FETCH_FLOAT_ELEMENT)
            return Value(unit.call(memory.float_at, self.address), self.type)
        unit.charge(costs.CONSTANT if self.element is None else costs.FETCH_ELEMENT)
        return Value(unit.call(memory.string_at, self.address), self.type, place=self.address)

    def assign(self, unit: Unit, tree: Any) -> None:
        memory, value = unit.scope.memory, unit.converted(tree, self.type)
        unit.charge(0 if self.element is None else costs.ASSIGN_ELEMENT)
        if self.type is Type.INTEGER:
            unit.charge(costs.ASSIGN)
            if value.within(INTEGER):
                unit.emit(f"{self.word(unit, memory.integers)} = {value.code}")
            else:
                unit.emit(f"{self.word(unit, memory.words)} = {unit.integer(value, ADDRESS).code}")
        elif self.type is Type.SINGLE:
            unit.charge(costs.ASSIGN_FLOAT)
            unit.emit(unit.call(memory.set_float, self.address, value.code))
        else:
            unit.charge(costs.ASSIGN_STRING)
            unit.emit(unit.call(memory.set_string, self.address, value.code))


def simple(unit: Unit, token: Token) -> Target:
    name = unit.scope.symbols.name(token.value)
    return Target(name.type, unit.scope.symbols.variable(name))


def target(unit: Unit, tree: Any) -> Target:
    token, *subscripts = tree.children
    if not subscripts:
        return simple(unit, token)
    name = unit.scope.symbols.name(token.value)
    array = unit.scope.symbols.array(name)
    if len(subscripts) != len(array.sizes):
        raise BasicError(Fault.BAD_SUBSCRIPT)
    formula = subscripts[-1]
    for subscript, size in zip(subscripts[-2::-1], array.sizes[-2::-1], strict=True):
        formula = _followed_by(subscript, Tree("binary", [whole(size), Token("", "*"), formula]))
    index = unit.integer(formula, None)
    if (number := constant_of(index)) is not None:
        unit.charge(-costs.CONSTANT)
        return Target(name.type, array.address + SIZES[name.type] * number & ADDRESS.high)
    return Target(name.type, array.address, unit.hold(index.code))


def _followed_by(tree: Node, term: Any) -> Node:
    """The real compiler writes `+size*(next)` after a subscript's text, so `A(X AND 1,Y)` goes wrong."""
    match tree:
        case Tree("binary" | "relation", [left, Token() as sign, Tree() as right]):
            if sign.value not in TIGHTER_THAN_A_SUM:
                return Tree(tree.data, [left, sign, _followed_by(right, term)])
    return Tree("binary", [tree, Token("", "+"), term])


@words.generator
def variable(unit: Unit, token: Token) -> Value:
    value = simple(unit, token).fetch(unit)
    return Value(value.code, value.type, value.span, stored=value.type is Type.INTEGER, place=value.place)


@words.generator
def element(unit: Unit, *children: Any) -> Value:
    return target(unit, Tree("element", list(children))).fetch(unit)


@words.generator
def varptr(unit: Unit, tree: Node) -> Value:
    found = target(unit, tree)
    unit.charge(costs.CONSTANT if found.element is None else costs.VARPTR_ELEMENT)
    return Value(f"({found.address} & {ADDRESS.high})", Type.INTEGER, ADDRESS)


@words.generator
def let(unit: Unit, left: Node, right: Node) -> None:
    target(unit, left).assign(unit, right)


@words.generator
def swap(unit: Unit, *trees: Node) -> None:
    first, second = (target(unit, tree) for tree in trees)
    if first.type is not second.type:
        raise BasicError(Fault.TYPE_MISMATCH)
    size = SIZES[first.type]
    unit.charge(costs.SWAP + costs.SWAP_BYTE * size)
    unit.emit(unit.call(unit.scope.memory.swap, first.address, second.address, size))


@words.generator
def dim_item(unit: Unit, token: Token, *bounds: Node) -> None:
    """The real arrays come before the code, so none can be made once there is any."""
    if unit.scope.has_code:
        raise BasicError(Fault.REDIMENSIONED)
    highest = [constant_of(unit.integer(bound, ADDRESS)) for bound in bounds]
    if None in highest:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    unit.scope.symbols.dimension(unit.scope.symbols.name(token.value), tuple((n or 0) + 1 for n in highest))


@words.generator
def define_types(unit: Unit, word: Any, *ranges: Any) -> None:
    """It acts on the text that follows it, whether or not it is ever run."""
    for tree in ranges:
        letters = ["".join(token.value) for token in tree.children if token is not None]
        first, last = letters[0], letters[-1]
        if len(first + last) > 2 or first > last:
            raise BasicError(Fault.SYNTAX)
        for letter in range(ord(first), ord(last) + 1):
            unit.scope.symbols.types[letter - ord("A")] = TYPE_WORDS[word.children[0].value].value
