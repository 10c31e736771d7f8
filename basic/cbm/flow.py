"""Code for jumps and for the scratch variables, and the rules for loops."""

from __future__ import annotations

from typing import Any

from lark import Token

from basic.cbm.costs import CbmCosts
from basic.cbm.scratch import Scratch
from basic.compiler.emitter import Emitter, going
from basic.compiler.language import Flow
from basic.core.errors import BasicError, Fault
from basic.core.variables import Array, Cell
from basic.core.words import Type


def scratch_code(unit: Emitter, scratch: Scratch) -> list[str]:
    """Code that records what the statement has looked up and worked out since it last did so."""
    name, lines = unit.bind(scratch), []
    if unit.lookups:
        # Those before the last that is sure to exist cannot matter.
        cells: list[Cell] = []
        for lookup in reversed(unit.lookups):
            cells.append(lookup.cell)
            if lookup.exists:
                break
        keeping = f"{name}.lookups = {(code := unit.bind(tuple(cells)))}"
        if lookup.element:
            lines.append(f"{name}.element = {lookup.element}")
        if isinstance(cells[0], Array) and not unit.lookups[-1].exists:  # DIM, which is about to create it
            lines.append(f"{name}.look_up({code})")
        elif lookup.exists:
            lines.append(keeping)
        else:
            lines += [f"if {unit.bind(cells[0])}.address: {keeping}", f"else: {name}.look_up({code})"]
    if unit.latest:
        lines.append(f"{name}.accumulator = {unit.latest.code}")
    return lines


def leave_scratch(unit: Emitter, scratch: Scratch) -> None:
    unit.emit(*scratch_code(unit, scratch))
    unit.lookups, unit.latest = [], None


class CbmFlow(Flow):
    def __init__(self, costs: CbmCosts, scratch: Scratch) -> None:
        self._costs = costs
        self._scratch = scratch

    def leave_scratch(self, unit: Emitter) -> None:
        leave_scratch(unit, self._scratch)

    def jump_code(self, unit: Emitter, line: Any) -> list[str]:
        """The search starts at the next line for a higher number, and otherwise at the first."""
        number, digits = (line.value, len(str(line.value))) if isinstance(line, Token) else (0, 0)
        here = unit.basic.program.index_at(unit.position)
        start = here + 1 if here is not None and number > unit.basic.program.lines[here].number else 0
        costs = self._costs
        found = unit.basic.program.find(number, start)
        if found is None:
            return [unit.raising(Fault.UNDEFINED_LINE)]
        searched = unit.basic.program.lines[start : unit.basic.program.first_from(number, start)]
        near = sum(each.number >> 8 == number >> 8 for each in searched)
        end = (isinstance(line, Token) and line.end_pos) or unit.statement.end
        rest = unit.basic.syntax.end_of_line(unit.basic.ram, end) - end
        cost = costs.GOTO + costs.GOTO_DIGIT * digits + costs.REM_CHARACTER * rest
        cost += costs.SEARCH_LINE * len(searched) + costs.SEARCH_NEAR * near
        starting = ["basic.start_running()"] if here is None else []
        return [*starting, unit.charging(cost), *going(found.position)]

    def check_counter(self, kind: Type) -> None:
        if kind is not Type.SINGLE:
            raise BasicError(Fault.SYNTAX if kind is Type.INTEGER else Fault.TYPE_MISMATCH)

    def check_function(self, kind: Type) -> None:
        self.check_counter(kind)
