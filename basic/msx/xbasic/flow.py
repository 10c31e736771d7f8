"""Code for X-BASIC's jumps, conditions, loops and traps."""

from __future__ import annotations

from typing import Any

from lark import Token, Tree

from basic.compiler.emitter import Value, going, indented, whole
from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.syntax import END_OF_LINE, Node
from basic.core.words import BYTE, INTEGER, Type, Vocabulary
from basic.msx.xbasic import costs
from basic.msx.xbasic.targets import Target, simple
from basic.msx.xbasic.unit import Loop, Unit, constant_of

words = Vocabulary[None]()


@words.generator
def goto(unit: Unit, line: Token) -> None:
    unit.charge(costs.GOTO)
    unit.leave(*unit.jump_code(line))


def _subroutine(unit: Unit, line: Token) -> list[str]:
    return [f"basic.push_return({unit.statement.end})", *unit.jump_code(line)]


@words.generator
def gosub(unit: Unit, line: Token) -> None:
    unit.charge(costs.GOSUB)
    unit.leave(*_subroutine(unit, line))


@words.generator
def return_(unit: Unit, line: Token | None) -> None:
    unit.charge(costs.GOTO)
    if line is None:
        unit.leave("return basic.pop_return(resumes_trap=True)")
    else:
        unit.leave("basic.pop_return(resumes_trap=False)", *unit.jump_code(line))


@words.generator
def run(unit: Unit, line: Token | None) -> None:
    """It is only a jump: no variable is cleared."""
    unit.charge(costs.GOTO)
    unit.leave(*(["return basic.turbo.start"] if line is None else unit.jump_code(line)))


@words.generator
def end(unit: Unit) -> None:
    """END and STOP end only the block. The interpreter goes on after it."""
    unit.leave("basic.run_off()", "return at")


@words.generator
def turbo_off(unit: Unit, name: Token) -> None:
    if "".join(name.value) != "TURBOOFF" or unit.basic.ram[unit.statement.end] != END_OF_LINE:
        raise BasicError(Fault.SYNTAX)
    unit.scope.ended = True
    end(unit)


@words.generator
def msx2(unit: Unit) -> None:
    raise UnsupportedError("This statement needs an MSX2")


@words.generator
def on_goto(unit: Unit, selector: Node, *lines: Token) -> None:
    _select(unit, selector, [unit.jump_code(line) for line in lines], costs.ON_GOTO_CHOICE)


@words.generator
def on_gosub(unit: Unit, selector: Node, *lines: Token) -> None:
    branches = [[unit.charging(costs.GOSUB + costs.GOTO), *_subroutine(unit, line)] for line in lines]
    _select(unit, selector, branches, costs.ON_GOSUB_CHOICE)


def _select(unit: Unit, selector: Node, branches: list[list[str]], each: int) -> None:
    unit.charge(costs.IF)
    choice = unit.held(unit.integer(selector, BYTE)).code
    for number, branch in enumerate(branches, 1):
        unit.emit(f"if {choice} == {number}:", *indented([unit.charging(each * number), *branch]))
    unit.emit(f"if {choice}: {unit.charging(each * len(branches))}")


@words.generator
def if_(unit: Unit, condition: Node, line: Token | None) -> None:
    syntax, ram, start = unit.basic.syntax, unit.basic.ram, unit.statement.start
    unit.charge(costs.IF)
    value = unit.number(condition)
    truth = value.test or (unit.integer(value) if value.span else value).code
    unit.emit(f"if not {truth}: return {syntax.find_else(ram, start) or syntax.end_of_line(ram, start)}")
    if line is not None:
        unit.start_cost()
        goto(unit, line)


@words.generator
def else_(unit: Unit) -> None:
    """The statements after THEN have run."""
    unit.charge(costs.GOTO)
    unit.following = unit.basic.syntax.end_of_line(unit.basic.ram, unit.statement.start)


@words.generator
def for_(unit: Unit, token: Token, first: Node, limit: Node, step: Node | None) -> None:
    counter, name = simple(unit, token), unit.scope.symbols.name(token.value)
    if counter.type is Type.STRING:
        raise BasicError(Fault.TYPE_MISMATCH)
    counter.assign(unit, first)
    bounds = []
    for mark, tree in ("<", limit), ("+", step or whole(1)):
        value = unit.integer(tree) if counter.type is Type.INTEGER else unit.real(tree)
        if constant_of(value) is None:  # all the loops on one variable keep it in the same place
            place = Target(
                counter.type, unit.scope.symbols.variable(name._replace(letters=name.letters + mark))
            )
            place.assign(unit, value)
            value = _uncharged(unit, place)
        bounds.append(value)
    unit.scope.loops[name] = Loop(unit.statement.end, *bounds)
    unit.scope.kept |= unit.names
    unit.ends_block = True


def _uncharged(unit: Unit, place: Target) -> Value:
    """NEXT pays for reading it."""
    value = place.fetch(unit)
    unit.charge(-(costs.FETCH if value.span else costs.FETCH_FLOAT))
    return value


@words.generator
def next_loop(unit: Unit, token: Token) -> None:
    counter, loop = simple(unit, token), unit.scope.loops.get(unit.scope.symbols.name(token.value))
    if loop is None:
        raise BasicError(Fault.NEXT_WITHOUT_FOR)
    unit.names |= unit.scope.kept
    step = unit.held(loop.step).code
    if counter.type is Type.INTEGER:
        count, guard = _count_in_integers(unit, counter, loop, step)
    else:
        unit.charge(costs.NEXT_FLOAT)
        count, guard = unit.hold(unit.call(unit.scope.floats.add, counter.fetch(unit).code, step)), ""
        counter.assign(unit, Value(count, Type.SINGLE))
    limit, known = loop.limit.code, constant_of(loop.step)
    if known is None:
        test = f"({count} >= {limit} if {step} < 0 else {count} <= {limit})"
    else:
        test = f"{count} {'>=' if known < 0 else '<='} {limit}"
    unit.emit(f"if {guard}{test}:", *indented(going(loop.body)))
    unit.start_cost()


def _count_in_integers(unit: Unit, counter: Target, loop: Loop, step: str) -> tuple[str, str]:
    """The count wraps, so a loop to 32767 never ends, unless '#N+ has asked for a check."""
    known = constant_of(loop.step)
    unit.charge(costs.NEXT + costs.NEXT_LIMIT * (constant_of(loop.limit) is None))
    unit.charge(
        costs.NEXT_STEP if known is None else min(costs.INCREMENT * abs(known), costs.ADD + costs.CONSTANT)
    )
    place = counter.word(unit, unit.scope.memory.integers)
    count = unit.hold(f"{place} + {step}")
    fits = f"{INTEGER.low} <= {count} <= {INTEGER.high}"
    if unit.scope.checks_overflow:
        unit.charge(costs.NEXT_CHECK)
        unit.emit(f"if {fits}: {place} = {count}")
        return count, f"{fits} and "
    unit.emit(f"if not {fits}: {count} = (({count} + 32768) & 65535) - 32768", f"{place} = {count}")
    return count, ""


@words.generator
def on_trap(unit: Unit, device: Any, *lines: Any) -> None:
    traps = unit.scope.basic.traps.numbers[device.children[0].value]
    if len(lines) > len(traps):
        raise BasicError(Fault.SYNTAX)
    if unit.scope.traps_from is None:
        unit.scope.traps_from = unit.statement.end
    for trap, line in zip(traps, lines, strict=False):
        if isinstance(line, Token):
            unit.charge(costs.CONSTANT + costs.ASSIGN)
            unit.emit(f"basic.traps.set_line({trap}, {unit.position_of(line) + 1 if line.value else 0})")


@words.generator
def on_interval(unit: Unit, _: Node, *lines: Any) -> None:
    """The interpreter works out the interval, with its own variables, while the block is being compiled."""
    ram = unit.basic.ram
    tokens = list(unit.basic.syntax.tokens(ram, unit.statement.start))
    start, end = (next(each for each in tokens if each.type == kind) for kind in ("=", "GOSUB"))
    unit.scope.interval = bytes(ram[start.end_pos : end.start_pos])
    on_trap(unit, Tree("device", [Token("", "INTERVAL")]), *lines)


@words.generator
def trap(unit: Unit, device: Token, *bracketed: Any) -> Value:
    traps = unit.scope.basic.traps.numbers[device.value]
    if not bracketed:
        return Value(str(traps.start), None)
    number = unit.integer(bracketed[1]).code
    return Value(f"{traps.start} + ({number} - {int(device.value == 'KEY')}) % {len(traps)}", None)
