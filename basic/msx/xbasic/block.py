"""A block is compiled whole before any of it runs, so a fault anywhere in it is reported first."""

from __future__ import annotations

from collections.abc import Iterator

from lark import Tree

from basic.compiler.blocks import Blocks
from basic.compiler.emitter import Emitter
from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.syntax import Statement
from basic.core.variables import Reference
from basic.core.words import Vocabulary
from basic.msx.interpreter import MsxBasic
from basic.msx.xbasic import costs, directives, expressions, flow, hardware, maths, printing, strings, targets
from basic.msx.xbasic.numbers import Arithmetic
from basic.msx.xbasic.state import Turbo
from basic.msx.xbasic.syntax import SYNTAX
from basic.msx.xbasic.unit import Scope, Unit
from basic.msx.xbasic.variables import Array, Memory, Symbols

_MODULES = directives, expressions, flow, hardware, maths, printing, strings, targets
WORDS = Vocabulary.join(*(module.words for module in _MODULES))
CODE_GAP = 256
DECLARATIONS = frozenset(["omitted", "rem", "data", "dim", "define_types"])  # they give no code


class Compiled:
    """Making one changes nothing in the machine, so it can be made again after a snapshot is restored."""

    def __init__(self, basic: MsxBasic, turbo: Turbo, floats: Arithmetic, memory: Memory) -> None:
        self.turbo = turbo
        self.clock = Clock()  # what the real compiler takes
        symbols = Symbols(turbo.types, basic.variables.end, basic.program_limit())
        self.scope = Scope(basic, WORDS, symbols, memory, floats, Arithmetic(self.clock))
        self.units: dict[int, Emitter] = {}
        self.end = turbo.start
        self._basic = basic
        self._blocks: dict[bool, Blocks] = {}
        for reference in turbo.passed:
            self._share(reference)
        self._compile()

    def blocks(self, single: bool) -> Blocks:
        if single not in self._blocks:
            self._blocks[single] = Blocks(self._basic, self._unit_at, self.turbo, single)
        return self._blocks[single]

    def _unit_at(self, position: int) -> Emitter:
        if position not in self.units:
            raise UnsupportedError("Compiled code cannot go on from here")
        return self.units[position]

    def _share(self, reference: Reference) -> None:
        variables, symbols = self._basic.variables, self.scope.symbols
        address = variables.address_of(reference)
        if reference.element is None:
            symbols.variables[reference.name] = address
        else:
            symbols.arrays[reference.name] = Array(address, variables.arrays[reference.name].sizes)

    def _compile(self) -> None:
        program, scope = self._basic.program, self.scope
        numbers: set[int] = set()
        position = self.turbo.start
        for position in self._positions():
            if program.starts_line(position):
                numbers.add(program.line_number_at(position))
                self.clock.now += costs.COMPILE_LINE_SEARCH * len(numbers)
        if not scope.targets <= numbers:
            self._basic.error_position = position
            raise BasicError(Fault.UNDEFINED_LINE)
        self.clock.now += costs.COMPILE + costs.COMPILE_JUMP_SEARCH * len(scope.targets) * len(numbers)

    def _positions(self) -> Iterator[int]:
        """Compiles each statement in the order of the text."""
        basic = self._basic
        while not self.scope.ended and not basic.program.ends_at(position := self.end):
            try:
                self.units[position] = unit = self._statement(position)
            except (BasicError, UnsupportedError):
                basic.error_position = position
                raise
            except RecursionError:
                basic.error_position = position
                raise BasicError(Fault.OUT_OF_MEMORY) from None
            yield position
            statement = unit.statement
            self.end = statement.start if _kind(statement) == "else" else statement.end

    def _statement(self, position: int) -> Unit:
        scope, ram = self.scope, self._basic.ram
        statement = SYNTAX.parse(ram, self._basic.program.text_at(position))
        kind = _kind(statement)
        if statement.fault and kind != "msx2":
            raise BasicError(statement.fault)
        unit = Unit(scope, statement, position)
        if scope.traps_from is not None and kind != "omitted":
            unit.charge(costs.POLL_TRAPS)
        if kind not in DECLARATIONS:
            if not scope.has_code:
                self.clock.now += costs.CLEAR_BYTE * (scope.symbols.end - scope.symbols.start)
                # The real code lies between the arrays and the variables, so a small overrun does no harm.
                scope.symbols.reserve(CODE_GAP)
            scope.has_code = True
            self._charge_for_text(statement)
        self.clock.now += costs.COMPILE_STATEMENT
        unit.value(statement.tree)
        return unit

    def _charge_for_text(self, statement: Statement) -> None:
        kinds = [token.type for token in SYNTAX.tokens(self._basic.ram, statement.start)]
        name = costs.COMPILE_NAME + costs.COMPILE_SEARCH * len(self.scope.symbols.variables)
        self.clock.now += name * kinds.count("IDENTIFIER") + costs.COMPILE_TOKEN * len(kinds)
        self.clock.now += costs.COMPILE_BYTE * (statement.end - statement.start)


def _kind(statement: Statement) -> str | None:
    return next((str(child.data) for child in statement.tree.children if isinstance(child, Tree)), None)
