"""Code for jumps, conditions and loops."""

from __future__ import annotations

from typing import Any

from lark import Token

from basic.compiler.emitter import Value, going, indented, whole
from basic.compiler.operators import numeric
from basic.compiler.targets import assign, target
from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.words import BYTE, Vocabulary

words = Vocabulary[Costs]()


def _subroutine(unit: Unit, line: Any) -> list[str]:
    return [f"stack.push_call({unit.statement.end})", *unit.flow.jump_code(unit, line)]


def _rescan(unit: Unit, start: int | None) -> int:
    """The cost of finding the end of the statement from here."""
    end = unit.statement.end
    return unit.basic.program.skip_cost(start or end, end, unit.costs.RESCAN_CHARACTER)


def _ignore_the_rest(unit: Unit) -> None:
    """Whatever follows a jump's line number is never looked at."""
    unit.statement.fault = None


@words.generator
def goto(unit: Unit, line: Any) -> None:
    _ignore_the_rest(unit)
    unit.leave(*unit.flow.jump_code(unit, line))


@words.generator
def gosub(unit: Unit, line: Any) -> None:
    _ignore_the_rest(unit)
    unit.charge(unit.costs.GOSUB)
    unit.leave(*_subroutine(unit, line))


@words.generator
def on_goto(unit: Unit, selector: Node, *lines: Any) -> None:
    _select(unit, selector, [unit.flow.jump_code(unit, line) for line in lines], lines)


@words.generator
def on_gosub(unit: Unit, selector: Node, *lines: Any) -> None:
    rests = [_rescan(unit, line.end_pos) if isinstance(line, Token) else 0 for line in lines]
    branches = [
        [unit.charging(unit.costs.GOSUB + rest), *_subroutine(unit, line)]
        for line, rest in zip(lines, rests, strict=True)
    ]
    _select(unit, selector, branches, lines)


def _select(unit: Unit, selector: Node, branches: list[list[str]], lines: tuple[Any, ...]) -> None:
    unit.charge(unit.costs.ON)
    choice = unit.held(unit.operators.narrow(unit, numeric(value_of(unit, selector)), BYTE)).code
    unit.flow.leave_scratch(unit)
    passing = 0
    for number, (branch, line) in enumerate(zip(branches, lines, strict=True), 1):
        unit.emit(f"if {choice} == {number}:", *indented([unit.charging(passing), *branch]))
        width = (line.end_pos or 0) - (line.start_pos or 0) if isinstance(line, Token) else 0
        passing = passing + unit.costs.ON_CHARACTER * (width + 1)
    unit.emit(unit.charging(passing))


@words.generator
def if_(unit: Unit, condition: Node, line: Any) -> None:
    basic = unit.basic
    unit.charge(unit.costs.IF)
    truth = unit.operators.truth(unit, value_of(unit, condition))
    unit.emit(f"if not {truth}:", *indented(_otherwise(unit, line is not None)))
    if line is None and basic.ram[unit.statement.end] > 0x7F:  # it ends at its THEN
        unit.joins_next = True
    elif line is not None:
        goto(unit, line)


def _otherwise(unit: Unit, has_target: bool) -> list[str]:
    """Where a false condition leads: to an ELSE, or to the next line."""
    basic, start = unit.basic, unit.statement.start
    found = basic.syntax.find_else(basic.ram, start)
    end = basic.syntax.end_of_line(basic.ram, start) if found is None else found
    skipping = basic.program.skip_cost(unit.statement.end, end, unit.costs.SKIP_CHARACTER)
    code = [unit.charging(unit.costs.IF_FALSE + unit.costs.SKIP_TARGET * has_target + skipping)]
    if found is not None:
        first = next(basic.syntax.tokens(basic.ram, found + 1, "THEN"), None)
        if first is not None and first.type == "LINE_NUMBER":
            return code + unit.flow.jump_code(unit, first)
    return [*code, f"return {end}"]


@words.generator
def rem(unit: Unit) -> None:
    end = unit.basic.syntax.end_of_line(unit.basic.ram, unit.statement.start)
    unit.charge(
        unit.costs.REM + unit.basic.program.skip_cost(unit.statement.start, end, unit.costs.REM_CHARACTER)
    )
    unit.following = end


@words.generator
def data(unit: Unit) -> None:
    start, end = unit.statement.start, unit.statement.end
    unit.charge(unit.costs.REM + unit.basic.program.skip_cost(start, end, unit.costs.REM_CHARACTER))


@words.generator
def for_(unit: Unit, counter: Any, first: Node, limit: Node, step: Node | None) -> None:
    if counter.data != "variable":
        raise BasicError(Fault.SYNTAX)
    tokens = unit.basic.syntax.tokens(unit.basic.ram, unit.statement.start)
    to = next((each.start_pos for each in tokens if each.type == "TO"), None)
    unit.charge(unit.costs.FOR + _rescan(unit, to))
    variable = target(unit, counter)
    unit.flow.check_counter(variable.type)
    assign(unit, variable, value_of(unit, first))
    operators = unit.operators
    bounds = [operators.loop_limit(unit, numeric(value_of(unit, limit)), variable.type).code]
    if step is not None:
        bounds.append(operators.convert(unit, numeric(value_of(unit, step)), variable.type).code)
    else:
        unit.latest = whole(1)
    unit.emit(f"stack.push_loop({variable.cell}, {unit.statement.end}, {', '.join(bounds)})")
    unit.ends_block = True  # NEXT comes back to the next statement, so that starts a block anyway


@words.generator
def next_loop(unit: Unit, counter: Any = None) -> None:
    unit.charge(unit.costs.NEXT if counter is None else unit.costs.NEXT_NAMED)
    if counter is not None and counter.data != "variable":
        raise BasicError(Fault.NEXT_WITHOUT_FOR)
    cell = "None" if counter is None else target(unit, counter).cell
    unit.latest = Value("frames[-1]" if counter is None else cell, None)  # which will hold the new count
    unit.flow.leave_scratch(unit)
    unit.emit(f"if body := frames[-1].advance(stack, {cell}):", *indented(going("body")))
    if counter is not None:
        unit.start_cost()
