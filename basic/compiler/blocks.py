"""Blocks: runs of statements within a line, each compiled to one function when it is first reached.

A block returns the position to go on from. It can start at any statement, and it leaves at the first
statement that starts after the clock is due, so the machine can stop between any two.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from basic.compiler.emitter import Emitter
from basic.core.code import Block
from basic.core.interpreter import Interpreter
from basic.core.program import STAGE
from basic.core.syntax import END_OF_LINE

BLOCK = """\
def block():
 at, entry = {at}, {entry}
 try:
  while True:
   {body}
 except Exception:
  basic.current = at
  raise
"""


class Blocks(dict[int, Block]):
    """The blocks compiled in one mode, such as one set of DEFtypes, by position."""

    def __init__(
        self, basic: Interpreter, compile_at: Callable[[int], Emitter], mode: Hashable, single: bool
    ) -> None:
        super().__init__()
        self._basic = basic
        self._compile = compile_at
        self.mode = mode
        self._single = single  # each block is one statement, for the debugger and the profiler
        self.joined: set[int] = set()
        self._units: dict[int, Emitter] = {}
        self._by_line: defaultdict[int | None, set[int]] = defaultdict(set)
        self.definitions: dict[int | bytes, Any] = {}  # formulas, by their address or their text
        # A program that POKEs itself mostly alternates between a few texts of a line. Each is compiled once.
        self._texts: dict[int | None, bytes] = {}  # of the lines that have been rewritten
        self.set_aside: dict[tuple[int, bytes], list[dict[Any, Any]]] = {}

    def __missing__(self, entry: int) -> Block:
        basic = self._basic
        stage, position = divmod(entry, STAGE)
        lines: list[str] = []
        names: dict[str, Any] = {}
        while True:
            if basic.program.ends_at(position):
                lines += ["basic.run_off()", f"return {position}"]
                break
            unit = self._unit(position)
            lines += unit.lines(stage)
            names |= unit.names
            if unit.following is None:
                break
            stage, position = 0, unit.following
            if unit.joins_next:
                self.joined.add(position)
            if unit.ends_block or self._single or basic.ram[position] == END_OF_LINE:
                lines.append(f"return {position}")
                break
            lines.append(f"at = {position}")
            if not unit.joins_next:
                lines.append("if clock.now >= clock.due: return at")
        # A jump to `entry` stays inside the function, where a watcher would not see it.
        source = BLOCK.format(at=entry, entry=None if self._single else entry, body="\n   ".join(lines))
        self[entry] = self.build("block", source, names)
        self.note(entry)
        return self[entry]

    def build(self, name: str, source: str, names: dict[str, Any]) -> Any:
        basic = self._basic
        names |= {"basic": basic, "clock": basic.clock, "ram": basic.ram, "heap": basic.heap}
        names |= {"variables": basic.variables, "stack": basic.stack, "frames": basic.stack.frames}
        exec(source, names)
        return names.pop(name)

    def note(self, position: int) -> None:
        """Something was compiled from this position, and must be dropped if its line changes."""
        self._by_line[self._basic.program.index_at(position % STAGE)].add(position)

    def key_for(self, position: int) -> Hashable:
        """What is compiled from this position replaces only what has the same key."""
        return self.mode, position, self._texts.get(self._basic.program.index_at(position))

    def forget_line(self, index: int | None) -> list[dict[Any, Any]]:
        """None stands for the direct statement. Gives what was taken from each table."""
        positions = self._by_line.pop(index, ())
        return [{at: table.pop(at) for at in positions if at in table} for table in self._tables]

    def rewrite_line(self, index: int, before: bytes, after: bytes) -> None:
        if index in self._by_line:
            self.set_aside[index, before] = self.forget_line(index)
        self._texts[index] = after
        for table, entries in zip(self._tables, self.set_aside.pop((index, after), ()), strict=False):
            table.update(entries)
            self._by_line[index].update(entries)

    @property
    def _tables(self) -> tuple[dict[Any, Any], ...]:
        return self, self._units, self.definitions

    def _unit(self, position: int) -> Emitter:
        if position not in self._units:
            self._units[position] = unit = self._compile(position)
            unit.link_costs(self.key_for(position))
            self.note(position)
        return self._units[position]
