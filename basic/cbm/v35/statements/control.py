"""RESTORE with a line, DO loops and error handling."""

from __future__ import annotations

import re
from typing import Any

from basic.cbm.interpreter import CbmBasic
from basic.cbm.statements.hardware import signed_byte
from basic.cbm.statements.mistakes import ignore_more
from basic.cbm.v35 import costs, errors
from basic.cbm.v35.tokens import TOKENS
from basic.cbm.v35.workarea import ERRLIN, ERRNUM, ERRTXT, NONE, TMPTRP, TRAPNO
from basic.cbm.workarea import DATPTR
from basic.compiler import calls
from basic.compiler.emitter import going, indented
from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.program import DIRECT
from basic.core.stack import Do
from basic.core.syntax import LINE_HEADER
from basic.core.variables import Name
from basic.core.words import Address, Integer, Type, Vocabulary

words = Vocabulary[Costs]()

_LOOP_WORDS = re.compile(rb'"[^":\0]*"?|[%c%c\0]' % (TOKENS["DO"], TOKENS["LOOP"]))


@words.rule(costs.RESTORE)
def restore(basic: CbmBasic, /, line: Address | None) -> None:
    set_word(basic.ram, DATPTR, basic.program.start - 1 if line is None else _find_line(basic, line))


def _find_line(basic: CbmBasic, number: int) -> int:
    position = basic.program.position_of(number)
    basic.clock.now += costs.FIND_LINE + costs.SEARCH_LINE * (basic.program.index_at(position) or 0)
    return position


def _ends_loop(unit: Unit, condition: Any) -> str:
    """Code for whether a WHILE or an UNTIL says to stop."""
    word, formula = condition.children
    unit.charge(costs.CONDITION)
    truth = unit.operators.truth(unit, value_of(unit, formula))
    return truth if word.value == "UNTIL" else f"not {truth}"


@words.generator
def do(unit: Unit, condition: Any) -> None:
    """LOOP comes back to the DO itself, which tests its condition again."""
    unit.charge(costs.DO)
    if condition is None and unit.statement.fault:
        raise BasicError(unit.statement.fault)
    if condition is not None:
        unit.emit(f"if {_ends_loop(unit, condition)}: return {_after_loop_code(unit)}")
    unit.emit(f"frames.append({unit.call(Do, unit.position, 'stack.depth_with(stack.call_size)')})")


@words.generator
def loop(unit: Unit, condition: Any) -> None:
    unit.charge(costs.LOOP)
    if condition is None and unit.statement.fault:
        raise BasicError(unit.statement.fault)
    ends = "False" if condition is None else unit.hold(_ends_loop(unit, condition))
    start = unit.hold(f"{_leaving(unit)}.position")
    unit.emit(f"if not {ends}:", *indented([unit.charging(costs.LOOP_BACK), *going(start)]))


@words.generator
def exit_(unit: Unit) -> None:
    unit.charge(costs.EXIT)
    unit.emit(_leaving(unit))
    if not unit.statement.fault:
        unit.leave(f"return {_after_loop_code(unit)}")


def _leaving(unit: Unit) -> str:
    return f"basic.stack.pop({unit.bind(Do)}, {errors.LOOP_WITHOUT_DO})"


def _after_loop_code(unit: Unit) -> str:
    return unit.call(_after_loop, "basic", unit.statement.end)


def _after_loop(basic: CbmBasic, start: int) -> int:
    """The position after the matching LOOP. The search reads the text, and runs none of it."""
    ram, at, depth = basic.ram, start, 1
    while depth:
        found = _LOOP_WORDS.search(ram, at)
        if not found or basic.program.ends_at(found.start()):
            if basic.line_number != DIRECT:
                basic.error_position = basic.program.lines[-1].position
            raise BasicError(errors.LOOP_NOT_FOUND)
        at = found.end() + LINE_HEADER * basic.program.starts_line(found.start())
        depth += {TOKENS["DO"]: 1, TOKENS["LOOP"]: -1}.get(found[0][0], 0)
    basic.clock.now += costs.SEARCH_CHARACTER * (at - start)
    return basic.syntax.end_of_statement(ram, at)


@words.rule()
def running(basic: CbmBasic, /) -> None:
    basic.check_running()


@words.rule(costs.TRAP)
def trap(ram: bytearray, /, _: None, line: Address | None) -> None:
    if line is None:
        ram[TRAPNO + 1] = NONE
    else:
        set_word(ram, TRAPNO, line)


@words.generator
def resume(unit: Unit, line: Any) -> None:
    """The line number can be any formula that starts with a digit."""
    unit.charge(costs.RESUME)
    unit.emit(unit.call(_check_resumable, "basic"))
    _, *rest = unit.basic.syntax.tokens(unit.basic.ram, unit.statement.start)
    if rest and not chr(unit.basic.ram[rest[0].start_pos or 0]).isdigit():
        raise BasicError(Fault.SYNTAX)
    number = calls.argument(unit, Address, line).code
    unit.flow.leave_scratch(unit)
    failed = unit.hold(unit.call(_leave_handler, "basic"))
    unit.leave(f"return {failed if line is None else unit.call(_find_line, 'basic', number)}")


@words.rule(costs.RESUME, last=True, before=ignore_more)
def resume_next(basic: CbmBasic, /) -> None:
    _check_resumable(basic)
    failed = _leave_handler(basic)
    following = basic.program.after_statement(failed)
    basic.clock.now += costs.REM_CHARACTER * (following - failed)
    basic.jump(following)


def _check_resumable(basic: CbmBasic) -> None:
    basic.check_running()
    if basic.ram[ERRLIN + 1] == NONE:
        raise BasicError(errors.CANT_RESUME)


def _leave_handler(basic: CbmBasic) -> int:
    """The position of the statement that failed."""
    ram = basic.ram
    ram[ERRNUM], ram[TRAPNO + 1] = NONE, ram[TMPTRP]
    set_word(ram, ERRLIN, DIRECT)
    return basic.word(ERRTXT)


@words.variable(Name("ER", Type.SINGLE), costs.STATUS)
def error_number(ram: bytearray, /) -> Integer:
    return signed_byte(ram[ERRNUM])


@words.variable(Name("EL", Type.SINGLE), costs.STATUS)
def error_line(basic: CbmBasic, /) -> Address:
    return basic.word(ERRLIN)
