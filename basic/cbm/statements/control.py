"""NEW, RUN, CLR and RETURN."""

from __future__ import annotations

from lark import Token

from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic, basic_of
from basic.cbm.statements.mistakes import refuse_more
from basic.compiler.unit import Unit
from basic.core.errors import BasicError, Fault
from basic.core.program import END_MARK
from basic.core.stack import Call
from basic.core.words import Vocabulary

words = Vocabulary[CbmCosts]()
_replacing = Vocabulary[CbmCosts]()  # the rules that take the place of shared ones


def _start_of_program(basic: CbmBasic) -> int:
    """BASIC goes on from the byte before it, which listings that move the program must set to zero."""
    position = basic.program.start - 1
    if basic.ram[position] not in b":\0":
        raise BasicError(Fault.SYNTAX)
    return position


@_replacing.rule(last=True)
def new(basic: CbmBasic, /) -> None:
    basic.set_tracing(False)
    basic.install(END_MARK)
    _start_of_program(basic)
    basic.ready()


words.adapt(_replacing, "new", before=refuse_more)


@words.generator
def run(unit: Unit, line: Token | None) -> None:
    unit.charge(basic_of(unit).costs.RUN)
    bare = line is None and not unit.statement.fault  # anything but digits after it reads as line 0
    start = [f"return {unit.bind(_start_of_program)}(basic)"] if bare else unit.flow.jump_code(unit, line)
    unit.leave("basic.clear()", "basic.start_running()", *start)


@words.rule(lambda costs: costs.CLR, last=True, before=refuse_more)
def clr(basic: CbmBasic, /) -> None:
    basic.clear()


@words.generator
def return_(unit: Unit) -> None:
    unit.charge(basic_of(unit).costs.RETURN)
    unit.leave(f"return basic.stack.pop({unit.bind(Call)}, {unit.bind(Fault.RETURN_WITHOUT_GOSUB)}).position")
