"""BASIC 2's own versions of the interpreter's parts: its string space and its one stack."""

from __future__ import annotations

from typing import Protocol, cast

from basic.cbm.flow import CbmFlow
from basic.cbm.memory import CbmHeap
from basic.cbm.operators import STACK_FOR_OPERATOR, CbmOperators
from basic.cbm.stack import LOOP_SIZE, CbmStack
from basic.cbm.workarea import BUF
from basic.compiler.emitter import Emitter
from basic.core.errors import BasicError, Fault

FRESPC = 0x35  # where the copying of the latest string ended

# Loops, calls and formulas share the processor's stack. Each is refused when it would take more than this.
LOOP_ROOM = 186
CALL_ROOM = 185
FORMULA_ROOM = 179
BEFORE_FORMULA = {"print": 0, "if": 0, "let": 2}  # what a statement has pushed by then
USUALLY_BEFORE_FORMULA = 4
FUNCTION_SIZE = 16
# Until loops and calls take this much, ordinary formulas are sure to fit and are compiled without checks.
DEEP = 110


class CollectionCosts(Protocol):
    COLLECT: int  # for each search
    COLLECT_VARIABLE: int  # and in each, for a variable of any type,
    COLLECT_ARRAY: int
    COLLECT_DESCRIPTOR: int  # a string variable or element,
    COLLECT_FILLED: int  # more if it is not empty,
    COLLECT_CANDIDATE: int  # and more again if its string is in string space
    COLLECT_STRING: int  # for moving one
    COLLECT_BYTE: int


class Heap2(CbmHeap):
    """A string that is in the program stays there, and variables share it."""

    trailer = 0

    def copies_literal(self, address: int) -> bool:
        return address >> 8 == BUF >> 8

    def store(self, text: bytes | bytearray) -> slice:
        place = self._poke(text) if self.anywhere else super().store(text)
        if text:
            self._ram[FRESPC], self._ram[FRESPC + 1] = place.stop & 0xFF, place.stop >> 8 & 0xFF
        return place

    def _poke(self, text: bytes | bytearray) -> slice:
        """The RAM under a chip must stay as it was."""
        if self.bottom - len(text) < self.floor():
            self.collect()
        before = self._ram[max(self.bottom - len(text), 0) : self.bottom]
        place = super().store(text)
        self._ram[place] = before
        for address, code in enumerate(text, place.start):
            self.machine.poke(address, code)
        return place

    def copy(self, place: slice) -> slice:
        return (
            super().copy(place) if place.start >= self.bottom or self.copies_literal(place.start) else place
        )

    def collection_cost(self, descriptors: int, strings: int, moved: int, garbage: int) -> int:
        """Nothing leads back from a string to its owner, so finding each takes a search of all variables."""
        costs, variables = cast(CollectionCosts, self._costs), self._variables
        search = costs.COLLECT + costs.COLLECT_DESCRIPTOR * descriptors + costs.COLLECT_CANDIDATE * strings
        search += costs.COLLECT_FILLED * (descriptors - variables.empty_strings())
        search += costs.COLLECT_VARIABLE * len(variables.variable_table)
        search += costs.COLLECT_ARRAY * len(variables.array_table)
        copying = costs.COLLECT_STRING * strings + costs.COLLECT_BYTE * (self.top - self.bottom)
        return search * (strings + 1) + copying


class Stack2(CbmStack):
    call_size = 7
    deep = False

    def depth_with(self, size: int) -> int:
        depth = self.frames[-1].depth + size
        if depth >= DEEP:
            if depth > (LOOP_ROOM if size == LOOP_SIZE else CALL_ROOM):
                raise BasicError(Fault.OUT_OF_MEMORY)
            self._set_deep(True)
        return depth

    def clear(self) -> None:
        super().clear()
        self._set_deep(False)

    def _set_deep(self, deep: bool) -> None:
        if deep != self.deep:
            self.deep = deep
            self.clock.end_slice()

    def enter_function(self) -> None:
        """There must be room for its formula too, which is taken to have an operator."""
        if self.depth + FUNCTION_SIZE * (self.function_depth + 1) + STACK_FOR_OPERATOR > FORMULA_ROOM:
            raise BasicError(Fault.OUT_OF_MEMORY)
        self.function_depth += 1


class Operators2(CbmOperators):
    def check_stack(self, unit: Emitter) -> None:
        room = FORMULA_ROOM - unit.nesting
        if room < DEEP or cast(Stack2, unit.basic.stack).deep:
            unit.emit(f"if frames[-1].depth > {room}: {unit.raising(Fault.OUT_OF_MEMORY)}")


class Flow2(CbmFlow):
    def begin_statement(self, unit: Emitter, new_line: bool) -> None:
        rule = next((getattr(child, "data", "") for child in unit.statement.tree.children), "")
        unit.nesting = BEFORE_FORMULA.get(rule, USUALLY_BEFORE_FORMULA)
