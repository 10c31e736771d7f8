"""BASIC 3.5's own versions of the interpreter's parts: its string space, its stacks and its tracing."""

from __future__ import annotations

from basic.cbm.flow import CbmFlow
from basic.cbm.memory import CbmHeap, CbmLayout
from basic.cbm.operators import CbmOperators
from basic.cbm.stack import CbmStack
from basic.cbm.v35 import costs
from basic.cbm.v35.workarea import TRCFLG
from basic.compiler.emitter import Emitter
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.program import DIRECT
from basic.core.variables import Array
from basic.core.words import Type

STACK_SIZE = 196
FORMULA_ROOM = 205  # on the processor's stack, for PRINT and IF; other statements have a few bytes less
DEEPEST_FUNCTION = 12


class Layout35(CbmLayout):
    def relinking_cost(self, array: Array) -> int:
        """Each string points back at its descriptor."""
        return costs.RELINK_STRING * len(array.values) if array.name.type is Type.STRING else 0


class Heap35(CbmHeap):
    """Every string is copied here, and is followed by the address of its descriptor."""

    trailer = 2
    copies_literals = True

    def collection_cost(self, descriptors: int, strings: int, moved: int, garbage: int) -> int:
        return costs.COLLECT + costs.COLLECT_STRING * strings + costs.COLLECT_BYTE * (moved + garbage // 8)

    def write_trailers(self) -> None:
        """Only the real garbage collector needs them, so they are written when something looks."""
        variables, bottom, top = self._variables, self.bottom, self.top
        for owner in variables.strings():
            place = variables[owner]
            if bottom <= place.start < place.stop <= top - self.trailer:
                set_word(self._ram, place.stop, variables.address_of(owner))


class Stack35(CbmStack):
    """Loops and calls have a stack of their own. Formulas use the processor's."""

    call_size = 5

    def depth_with(self, size: int) -> int:
        depth = self.frames[-1].depth + size
        if depth > STACK_SIZE:
            raise BasicError(Fault.OUT_OF_MEMORY)
        return depth

    def enter_function(self) -> None:
        if self.function_depth >= DEEPEST_FUNCTION:
            raise BasicError(Fault.FORMULA_TOO_COMPLEX)
        self.function_depth += 1


class Operators35(CbmOperators):
    def check_stack(self, unit: Emitter) -> None:
        if unit.nesting > FORMULA_ROOM:
            raise BasicError(Fault.FORMULA_TOO_COMPLEX)


class Flow35(CbmFlow):
    def begin_statement(self, unit: Emitter, new_line: bool) -> None:
        """TRON shows the line's number before each statement that is not empty."""
        ram, statement = unit.basic.ram, unit.statement
        number = unit.basic.program.line_number_at(statement.start)
        if ram[TRCFLG] and number != DIRECT and ram[statement.start : statement.end].strip():
            unit.emit(f"basic.trace({number})")
