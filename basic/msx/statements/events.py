"""ON INTERVAL, KEY, SPRITE, STOP and STRIG, and switching them ON, OFF and STOP."""

from __future__ import annotations

from typing import Annotated

from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.words import ADDRESS, Address, Span, Vocabulary
from basic.msx import costs
from basic.msx.interpreter import MsxBasic
from basic.msx.protocols import Traps
from basic.msx.statements.keyboard import FunctionKey, Trigger
from basic.msx.workarea import INTCNT, INTVAL

words = Vocabulary[Costs]()

Interval = Annotated[Address, Span(1, ADDRESS.high)]


@words.rule(costs.ON_TRAP)
def on_trap(basic: MsxBasic, /, device: str, *lines: int | None) -> None:
    for trap, line in zip(basic.traps.numbers[device], lines, strict=False):
        basic.traps.set_line(trap, _find_line(basic, line) + 1 if line else 0)
    if len(lines) > len(basic.traps.numbers[device]):
        raise BasicError(Fault.SYNTAX)


def _find_line(basic: MsxBasic, line: int) -> int:
    position = basic.program.position_of(line)
    basic.clock.now += costs.TRAP_LINE + costs.SEARCH_LINE * (basic.program.index_at(position) or 0)
    return position


@words.rule(costs.ON_INTERVAL)
def on_interval(basic: MsxBasic, /, frames: Interval, *lines: int | None) -> None:
    basic.machine.catch_up()
    set_word(basic.ram, INTVAL, frames)
    set_word(basic.ram, INTCNT, frames)
    basic.clock.end_slice()
    on_trap(basic, "INTERVAL", *lines)


@words.rule(costs.SWITCH_TRAP)
def switch_trap(basic: MsxBasic, /, trap: int, setting: str) -> None:
    basic.machine.catch_up()
    basic.traps.switch(trap, setting)
    basic.traps_wait = True
    basic.clock.end_slice()


@words.rule(costs.INTERVAL)
def interval_trap(traps: Traps, /) -> int:
    return traps.numbers["INTERVAL"][0]


@words.rule()
def sprite_trap(traps: Traps, /) -> int:
    return traps.numbers["SPRITE"][0]


@words.rule()
def stop_trap(traps: Traps, /) -> int:
    return traps.numbers["STOP"][0]


@words.rule(costs.NUMBERED_TRAP)
def strig_trap(traps: Traps, /, number: Trigger) -> int:
    return traps.numbers["STRIG"][number]


@words.rule(costs.NUMBERED_TRAP)
def key_trap(traps: Traps, /, number: FunctionKey) -> int:
    return traps.numbers["KEY"][number - 1]
