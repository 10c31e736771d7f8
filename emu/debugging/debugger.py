"""Stopping a program between statements, and seeing where it is."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, NamedTuple

from basic.core.clock import SECOND
from basic.core.memory import MEMORY_SIZE
from basic.core.program import STAGE, Line
from basic.core.stack import Call, Loop
from basic.core.syntax import END_OF_LINE
from emu.debugging.variables import Variables, spelled, to_python
from emu.machines.machine import Machine, Paused

if TYPE_CHECKING:
    from emu.debugging.expression import Expression, Value

_WORDS_MEET = re.compile(r'[A-Z0-9")$%!][\w".&]', re.IGNORECASE)


class Place(NamedTuple):
    """A statement of the program."""

    line: int
    statement: int  # from 1, within the line
    text: str


def places(machine: Machine) -> dict[int, Place]:
    """Every statement, by its position, in the order of the listing."""
    return {
        position: Place(line.number, count, text)
        for line in machine.basic.program.lines
        for count, (position, text) in enumerate(_statements(machine, line), 1)
    }


def _statements(machine: Machine, line: Line) -> Iterator[tuple[int, str]]:
    basic, ram = machine.basic, machine.ram
    position, start = line.position, line.text
    while True:
        shown = start
        first = next(basic.syntax.tokens(ram, start), None)
        if first is not None and first.value == "ELSE":  # what it governs is the statement that runs
            position = first.start_pos or 0
            start = position + 1
        end = basic.syntax.parse(ram, start).end
        if end >= len(ram):
            return
        with_then = end + (ram[end] not in b":\0")
        if text := _spaced(machine, shown, start, with_then):
            yield position, text
        if ram[end] == END_OF_LINE:
            return
        position, start = end, end + 1


def _spaced(machine: Machine, shown: int, start: int, end: int) -> str:
    """As LIST shows it from `shown`, but with a space wherever two words would run together."""
    basic, ram = machine.basic, machine.ram
    starts = (token.start_pos or 0 for token in basic.syntax.tokens(ram, start))
    text = ""
    for left, right in pairwise([shown, *takewhile(lambda at: at < end, starts), end]):
        piece = machine.charset.decode(basic.program.text_of(bytes(ram[left:right])))
        text += " " * bool(_WORDS_MEET.match(text[-1:] + piece[:1])) + piece
    return text.strip()


class Debugger:
    """While it has a breakpoint or is stepping, the program runs a statement at a time. Otherwise it is free.

    `Computer.run` returns early at a breakpoint, and goes on from there when it is called again.
    """

    def __init__(self, machine: Machine, variables: Callable[[], Variables]) -> None:
        self._variables = variables
        self.conditions: dict[tuple[int, int], Expression | None] = {}  # of every breakpoint
        self.changes: dict[str, tuple[Expression, Value | None]] = {}  # and the value that each last had
        self.attach(machine)

    def attach(self, machine: Machine) -> None:
        self._machine = machine
        self._lines: list[Line] | None = None
        self._places: dict[int, Place] = {}
        self._stepping = False
        self._stopped_at: int | None = None
        self._changed()
        self._follow()

    # Breakpoints

    @property
    def breakpoints(self) -> frozenset[tuple[int, int]]:
        return frozenset(self.conditions)

    def break_at(self, line: int, statement: int = 1, condition: str | None = None) -> None:
        """With a condition, it stops only when that is true."""
        if all(place[:2] != (line, statement) for place in self.statements):
            raise ValueError(f"the program has no statement {statement} in line {line}")
        self.conditions[line, statement] = _parse(condition) if condition else None
        self._follow()

    def remove(self, line: int, statement: int = 1) -> None:
        self.conditions.pop((line, statement), None)
        self._follow()

    def break_on_change(self, expression: str, wanted: bool = True) -> None:
        """Stop after each statement that changes its value, or no longer."""
        if wanted:
            parsed = _parse(expression)
            self.changes[expression] = parsed, self._value_or_none(parsed)
        else:
            self.changes.pop(expression, None)
        self._follow()

    def step(self, limit: float = 60) -> bool:
        """Run to the start of the next statement. False if the program ends or `limit` seconds pass."""
        self.stop_at_next()
        self._machine.run(self._machine.time + round(limit * SECOND), stop_at_prompt=True)
        self.stop_at_next(False)
        return self.stopped

    # Looking at the program

    @property
    def statements(self) -> list[Place]:
        return list(self._known().values())

    @property
    def stopped(self) -> bool:
        """At a breakpoint, or after a step."""
        return self._stopped_at is not None

    @property
    def place(self) -> Place | None:
        """The statement that runs next, or is waiting. At the prompt, the one that failed, if one did."""
        basic = self._machine.basic
        return self._known().get(basic.failed_at or 0 if basic.at_prompt else basic.position % STAGE)

    @property
    def stack(self) -> list[str]:
        """The open loops and subroutines, the innermost last."""
        return [
            f"{words} in {self._machine.basic.program.line_number_at(at)}" for words, at in self.open_frames()
        ]

    def evaluate(self, expression: str) -> Value:
        """Its value now. ValueError if it has none."""
        return self._value(_parse(expression))

    # Not part of the public API, which is what docs/api.md lists

    def open_frames(self) -> Iterator[tuple[str, int]]:
        """What opened each, and a position in the statement that did."""
        for frame in self._machine.basic.stack.frames[1:]:
            if isinstance(frame, Loop):
                limit, step = (to_python(self._machine, number) for number in (frame.limit, frame.step))
                words = f"FOR {spelled(self._machine, frame.variable.name)} TO {limit}"
                words += f" STEP {step}" if step != 1 else ""
            else:
                words = "GOSUB" if isinstance(frame, Call) else "DO"
            yield words, frame.position - isinstance(frame, Loop | Call)

    def _value(self, expression: Expression) -> Value:
        machine = self._machine
        functions = {
            "PEEK": lambda address: machine.inspect(int(address) % MEMORY_SIZE, 1)[0],
            "VPEEK": lambda address: (vram := machine.video_memory() or b"")[int(address) % len(vram)],
        }
        return expression.value(self._variables(), functions)

    def _value_or_none(self, expression: Expression) -> Value | None:
        try:
            return self._value(expression)
        except ValueError:
            return None

    def _changed(self) -> list[str]:
        """The watched expressions that have changed since the last look."""
        before = self.changes
        self.changes = {text: (each, self._value_or_none(each)) for text, (each, _) in before.items()}
        return [text for text, (_, value) in self.changes.items() if value not in (None, before[text][1])]

    def stop_at_next(self, stepping: bool = True) -> None:
        self._stepping = stepping
        self._follow()

    def clear(self) -> None:
        self.conditions, self.changes = {}, {}
        self.stop_at_next(False)

    def _follow(self) -> None:
        wanted = self._stepping or self.conditions or self.changes or self.stopped
        self._machine.basic.watcher = self._before if wanted else None

    def _known(self) -> dict[int, Place]:
        if self._lines is not (lines := self._machine.basic.program.lines):
            self._lines, self._places = lines, places(self._machine)
        return self._places

    def _before(self, position: int) -> None:
        if self._stopped_at is not None:
            stopped_at, self._stopped_at = self._stopped_at, None
            self._changed()  # what the user changed does not count
            self._follow()
            if position == stopped_at:
                return
        if not (place := self._known().get(position)):
            return
        changed = self._changed() if self.changes else []
        if self._stepping or changed or self._breaks_at(place):
            self._stopped_at = position
            self.stop_at_next(False)
            raise Paused

    def _breaks_at(self, place: Place) -> bool:
        if place[:2] not in self.conditions:
            return False
        condition = self.conditions[place[:2]]
        return condition is None or bool(self._value_or_none(condition))


def _parse(text: str) -> Expression:
    from emu.debugging.expression import Expression

    return Expression(text)
