"""The code for one statement, while it is being written."""

from __future__ import annotations

import ast
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from basic.core.errors import BasicError, Fault
from basic.core.interpreter import Interpreter
from basic.core.program import STAGE
from basic.core.syntax import Statement
from basic.core.variables import Cell, Cost, Name
from basic.core.words import Span, Type

LONGEST_INLINE = 160  # Python refuses very deep brackets, so longer code goes through a temporary


@dataclass(slots=True)
class Value:
    """Code for a value, and what is known of it now.

    The code has no side effects and cannot fail. Whatever can do either has already been emitted, in
    BASIC's order, with its result in a temporary.
    """

    code: str
    type: Type | None  # None for what only handlers understand
    span: Span | None = None  # it is a Python int within these bounds
    test: str | None = None  # cheaper code for "is it true?"
    stored: bool = False  # it has no more precision than a variable holds
    place: str | None = None  # a string in a variable or in the program: code for its slice of RAM
    temporary: bool = False  # a string on top of the heap's temporaries
    descriptor: bool = False  # a string that the real machine holds a temporary descriptor for

    @property
    def is_string(self) -> bool:
        return self.type is Type.STRING

    @property
    def constant(self) -> int | None:
        """The whole number that it always is, if it is one."""
        return self.span.low if self.span and self.span.low == self.span.high else None

    def within(self, span: Span) -> bool:
        return self.span is not None and span.low <= self.span.low and self.span.high <= span.high


class Lookup(NamedTuple):
    """The statement has looked for a variable or an array."""

    cell: Cell
    element: str | None  # code for the place in an array
    exists: bool  # for certain


def whole(number: int, kind: Type = Type.INTEGER) -> Value:
    return Value(f"({number:d})" if number < 0 else f"{number:d}", kind, Span(number, number), stored=True)


def going(position: str | int) -> list[str]:
    """Code that goes to a position. A block that goes to its own start loops without leaving."""
    return [f"at = {position}", "if at == entry and clock.now < clock.due: continue", "return at"]


def indented(lines: list[str]) -> list[str]:
    return [f" {line}" for line in lines]


class Emitter:
    def __init__(self, basic: Interpreter, statement: Statement, position: int) -> None:
        self.basic = basic
        self.costs = basic.costs
        self.statement = statement
        self.position = position
        self.following: int | None = statement.end  # where it falls through to, if it can
        self.ends_block = False
        self.joins_next = False  # nothing may come between it and the next statement
        self.names: dict[str, Any] = {}
        self.parameters: dict[Name, Value] = {}  # of the user function being compiled
        self.can_wait = True
        self.descriptors = 0
        self.nesting = 0  # bytes of the real processor's stack that the expression has taken so far
        # What the real interpreter's scratch variables would hold: see `Flow.leave_scratch`.
        self.lookups: list[Lookup] = []
        self.latest: Value | None = None  # the value that was worked out last
        self._costs: list[tuple[Cost, dict[Cell, int]]] = []  # each with the variables that it includes
        self._plain: set[str] = set()  # the names that have been given out
        self._temporaries: list[str] = []
        self._stages: list[list[str]] = [[]]
        self._waits: list[
            tuple[str, list[str]]
        ] = []  # what ends each stage: a task, and the temporaries by then
        self.start_cost()

    def start_cost(self) -> None:
        """Later charges are added to the clock here, so not if the statement has jumped away by now."""
        self._costs.append((Cost(), {}))
        self._cost, self._uses = self._costs[-1]
        self.emit(f"clock.now += {self.bind(self._cost)}.total")

    def emit(self, *lines: str) -> None:
        self._stages[-1] += lines

    def bind(self, thing: object) -> str:
        """A name by which the code can use this object."""
        name = f"k{id(thing):x}"
        self.names[name] = thing
        self._plain.add(name)
        return name

    def call(self, function: object, *arguments: object) -> str:
        return f"{self.bind(function)}({', '.join(map(str, arguments))})"

    def hold(self, code: str) -> str:
        """Evaluate this now. The name of its result."""
        name = f"t{len(self._temporaries)}"
        self._temporaries.append(name)
        self._plain.add(name)
        self.emit(f"{name} = {code}")
        return name

    def own(self, value: Value) -> str:
        """A name for this value that the code may assign to. The value itself must not be used again."""
        return value.code if self._temporaries[-1:] == [value.code] else self.hold(value.code)

    def held(self, value: Value) -> Value:
        """The same value, with code that is cheap to repeat."""
        is_cheap = value.constant is not None or value.code in self._plain
        return value if is_cheap else replace(value, code=self.hold(value.code))

    def shallow(self, value: Value) -> Value:
        """Python refuses code with some 200 nested brackets, and one line of BASIC can need more."""
        if len(value.code) < LONGEST_INLINE:
            return value
        return replace(value, code=self.hold(value.code), test=None)

    def charge(self, cost: int) -> None:
        """Add to what the statement always costs."""
        self._cost.total += cost

    def charging(self, cost: int) -> str:
        """Code that charges this only if it is reached."""
        return f"clock.now += {self.bind(cost)}"

    def search_for(self, cell: Cell, element: str | None = None, exists: bool = False) -> str:
        """Charge for finding this variable, and name it. `exists` says that the code makes sure of that."""
        self._uses[cell] = self._uses.get(cell, 0) + 1
        self.lookups.append(Lookup(cell, element, exists))
        return self.bind(cell)

    def raising(self, fault: Fault | int) -> str:
        return f"raise {self.call(BasicError, self.bind(fault))}"

    def going(self, position: int) -> list[str]:
        """Only a jump back within the line can be to the block's own start."""
        program = self.basic.program
        within = position <= self.position and program.index_at(position) == program.index_at(self.position)
        return going(position) if within else [f"return {position}"]

    def leave(self, *lines: str) -> None:
        """Emit code that never falls through."""
        self.emit(*lines)
        self.following = None

    def wait(self, task: str) -> None:
        """If this code gives a task, leave the statement here and come back when it is done."""
        if not self.can_wait:
            self.emit(f"basic.finish({task})")
            return
        self._stages.append([])
        self._waits.append((task, list(self._temporaries)))

    def link_costs(self, key: Hashable) -> None:
        """Have the variables keep the cost up to date. A later statement with this key replaces this one."""
        for index, (cost, cells) in enumerate(self._costs):
            for cell, uses in cells.items():
                cost.total += cell.search * uses
                cell.costs[key, index] = cost, uses

    def lines(self, stage: int = 0) -> list[str]:
        """The code from this stage on."""
        skip = f"return {self.statement.end}"  # if the statement was rewritten while it waited
        if stage >= len(self._stages):
            return [skip]
        lines = [f"try: {self._held(stage)} = basic.held", f"except ValueError: {skip}"] if stage else []
        for following, (task, _) in enumerate(self._waits[stage:], stage + 1):
            resume_at = self.position + STAGE * following
            lines += self._stages[following - 1]
            lines.append(f"if basic.wait({task}, {self._held(following)}): return {resume_at}")
        return lines + self._stages[-1]

    def _held(self, stage: int) -> str:
        """Code for the temporaries that outlast the wait before this stage.

        A snapshot stores them, so they are only those still to be used, as Python's own parser finds them.
        """
        rest = [line for lines in self._stages[stage:] for line in lines]
        rest += [task for task, _ in self._waits[stage:]]
        used = {node.id for node in ast.walk(ast.parse("\n".join(rest))) if isinstance(node, ast.Name)}
        return "(" + "".join(f"{name}, " for name in self._waits[stage - 1][1] if name in used) + ")"
