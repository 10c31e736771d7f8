"""SYS and USR."""

from __future__ import annotations

from dataclasses import dataclass

from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic
from basic.cbm.numbers.floats import Number
from basic.cbm.scratch import read_result, set_result
from basic.cbm.workarea import FACMO, LINNUM, TEMPST, VALTYP
from basic.compiler import calls
from basic.compiler.emitter import Value
from basic.compiler.unit import Unit
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.syntax import Node
from basic.core.tasks import Progress, Task
from basic.core.words import Address, Vocabulary

words = Vocabulary[CbmCosts]()

STATEMENT_ENDS = b":\0"
STRING = 0xFF  # in VALTYP


def give(basic: CbmBasic, value: Number | bytes) -> None:
    """Put it in the accumulator, for machine code."""
    basic.settle()
    if isinstance(value, bytes):
        give_string(basic.ram, len(value), basic.heap.store(value).start)
    else:
        set_result(basic.ram, value)
        basic.ram[VALTYP] = 0


def give_string(ram: bytearray, length: int, address: int) -> None:
    ram[VALTYP], ram[TEMPST] = STRING, length
    set_word(ram, TEMPST + 1, address)
    set_word(ram, FACMO, TEMPST)


@dataclass
class MachineCode(Task[CbmBasic]):
    """BASIC goes on from wherever the code leaves TXTPTR, so it can read arguments of its own, or jump."""

    formulas: object = None  # unused; version 1 snapshots have it
    breakable = False
    wants_key = True

    def step(self, basic: CbmBasic) -> Progress:
        progress = basic.machine.run_code()
        if progress is Progress.DONE and basic.task is self:
            position = basic.word(basic.area.txtptr)
            if basic.ram[position] not in STATEMENT_ENDS:
                raise BasicError(Fault.SYNTAX)
            basic.jump(position)
        return progress


@dataclass
class UserFunction(MachineCode):
    """The argument and the result are in the accumulator."""

    gives = Number

    def step(self, basic: CbmBasic) -> Progress:
        progress = basic.machine.run_code()
        if progress is Progress.DONE and basic.task is self and basic.ram[VALTYP]:
            raise BasicError(Fault.TYPE_MISMATCH)
        basic.result = read_result(basic.ram)
        return progress


@words.generator
def sys(unit: Unit, address: Node, *unread: Node) -> None:
    statement, syntax = unit.statement, unit.basic.syntax
    end = statement.fault_at
    if unread:
        keyword = next(syntax.tokens(unit.basic.ram, statement.start))
        end = syntax.parse(unit.basic.ram, keyword.end_pos or 0, "formula").fault_at
    calls.invoke(unit, unit.words.rules["call_code"], [address, Value(str(end), None)])
    statement.fault = None


@words.rule(lambda costs: costs.SYS)
def call_code(basic: CbmBasic, /, address: Address, end: int) -> MachineCode:
    basic.note_text_pointer(end)
    set_word(basic.ram, LINNUM, address)
    basic.machine.start_code(address)
    return MachineCode()


@words.function("USR", lambda costs: costs.USR)
def usr(basic: CbmBasic, /, argument: Number | bytes) -> UserFunction:
    if basic.word(basic.area.usrpok + 1) == basic.area.no_usr:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    give(basic, argument)
    basic.machine.start_code(basic.area.usrpok)
    return UserFunction()
