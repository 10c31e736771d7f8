"""RUN, RETURN, RESTORE and error handling."""

from __future__ import annotations

from typing import cast

from lark import Token

from basic.compiler.emitter import Value, whole
from basic.compiler.unit import Unit
from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, word
from basic.core.stack import Call
from basic.core.words import Address, Byte, Ordinal, Type, Vocabulary
from basic.msx import costs, errors
from basic.msx.interpreter import MsxBasic
from basic.msx.program import MsxProgram
from basic.msx.workarea import DATPTR, ERRFLG, ERRLIN, ERRTXT, ONEFLG, ONELIN

words = Vocabulary[Costs]()


@words.generator
def line_constant(unit: Unit, token: Token) -> Value:
    """After ERL or THEN, the tokenizer takes any digits for a line number."""
    unit.charge(costs.FLOAT_CONSTANT)
    number = whole(token.value)
    return Value(number.code, Type.SINGLE, number.span)


def _line_or_nothing(unit: Unit, line: Token | None) -> None:
    """What follows a line number is never looked at, but nothing else may stand in its place."""
    if line is None and unit.statement.fault:
        raise BasicError(Fault.SYNTAX)


@words.generator
def run(unit: Unit, line: Token | None) -> None:
    unit.charge(costs.RUN)
    _line_or_nothing(unit, line)
    start = ["return basic.program.start - 1"] if line is None else unit.flow.jump_code(unit, line)
    unit.leave("basic.clear()", *start)


@words.generator
def return_(unit: Unit, line: Token | None) -> None:
    unit.charge(costs.RETURN)
    call = unit.hold(f"stack.pop({unit.bind(Call)}, {unit.bind(Fault.RETURN_WITHOUT_GOSUB)})")
    unit.emit(f"if {call}.trap is not None: basic.traps.resume({call}.trap)")
    if line is None and not unit.statement.fault:
        unit.leave(f"return {call}.position")
    else:
        unit.leave(*unit.flow.jump_code(unit, line))


@words.rule(costs.RESTORE)
def restore(program: MsxProgram, clock: Clock, ram: bytearray, /, line: int | None) -> None:
    position = program.start - 1
    if line is not None:
        position = program.position_of(line)
        clock.now += costs.SEARCH_LINE * (program.index_at(position) or 0)
    set_word(ram, DATPTR, position)


@words.rule(costs.ON_ERROR)
def on_error(basic: MsxBasic, /, line: int) -> None:
    set_word(basic.ram, ONELIN, basic.program.position_of(line) + 1 if line else 0)
    if not line and basic.ram[ONEFLG]:
        basic.error_position = basic.word(ERRTXT)
        raise BasicError(basic.ram[ERRFLG])


@words.rule()
def error(number: Ordinal) -> None:
    raise BasicError(number)


@words.generator
def resume(unit: Unit, line: Token | None) -> None:
    unit.charge(costs.RESUME)
    unit.emit(unit.call(_check_handling, "basic"))
    _line_or_nothing(unit, line)
    resuming = unit.call(_leave_handler, "basic")
    program = cast(MsxProgram, unit.basic.program)
    if line is None or not (number := program.target_at(line.start_pos or 0)):
        unit.leave(f"return {resuming}")
    else:
        program.position_of(number)  # a missing line is an error of the handler's own
        unit.leave(resuming, *unit.flow.jump_code(unit, line))


@words.rule(costs.RESUME, last=True)
def resume_next(basic: MsxBasic, /) -> None:
    _check_handling(basic)
    basic.jump(basic.program.after_statement(_leave_handler(basic)))


def _check_handling(basic: MsxBasic) -> None:
    if not basic.ram[ONEFLG]:
        set_word(basic.ram, ONELIN, 0)
        raise BasicError(errors.RESUME_WITHOUT_ERROR)


def _leave_handler(basic: MsxBasic) -> int:
    """The position of the statement that failed."""
    basic.ram[ONEFLG] = basic.ram[ERRFLG] = 0
    basic.clock.end_slice()
    return basic.word(ERRTXT)


@words.rule(costs.SYSTEM_VALUE)
def err(ram: bytearray, /) -> Byte:
    return ram[ERRFLG]


@words.rule(costs.ERL)
def erl(ram: bytearray, /) -> Address:
    return word(ram, ERRLIN)
