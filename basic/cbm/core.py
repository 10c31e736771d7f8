"""The lower half of a Commodore interpreter: its parts, its view of memory, and its values."""

from __future__ import annotations

from typing import Any, ClassVar

from basic.cbm import workarea
from basic.cbm.costs import CbmCosts
from basic.cbm.flow import CbmFlow
from basic.cbm.memory import CbmHeap, CbmLayout, CbmMirror
from basic.cbm.numbers import floats
from basic.cbm.numbers.arithmetic import Arithmetic
from basic.cbm.numbers.conversions import Conversions
from basic.cbm.numbers.costs import NumberCosts
from basic.cbm.numbers.floats import Number
from basic.cbm.numbers.text import end_of_number, format_number, formatting_cost, number_and_cost
from basic.cbm.on_show import OnShow
from basic.cbm.operators import CbmOperators
from basic.cbm.program import CbmProgram
from basic.cbm.protocols import Kernal
from basic.cbm.scratch import SCRATCH, Scratch
from basic.cbm.stack import CbmStack
from basic.cbm.syntax import CbmSyntax
from basic.cbm.workarea import WorkArea
from basic.compiler.compiler import Compiler
from basic.core.errors import BasicError, Fault
from basic.core.interpreter import Interpreter
from basic.core.memory import set_word
from basic.core.variables import Reference
from basic.core.words import Type, Vocabulary

SUFFIXES = {"%": Type.INTEGER, "$": Type.STRING, "": Type.SINGLE}
TABLE_POINTERS = range(workarea.VARTAB, workarea.STREND + 2)
WORK_AREA_END = 0x300  # of the variables that are worked out when read, or that act when written


class CbmCore(Interpreter):
    parameters_are_global = True

    # A dialect gives these.
    syntax: ClassVar[CbmSyntax]
    costs: ClassVar[CbmCosts]
    number_costs: ClassVar[NumberCosts]
    conversions: ClassVar[Conversions]
    area: ClassVar[WorkArea]
    words: ClassVar[Vocabulary[Any]]
    layout_class: ClassVar[type[CbmLayout]] = CbmLayout
    heap_class: ClassVar[type[CbmHeap]]
    stack_class: ClassVar[type[CbmStack]]
    operators_class: ClassVar[type[CbmOperators]]
    flow_class: ClassVar[type[CbmFlow]]

    machine: Kernal
    stack: CbmStack
    code: Compiler
    heap: CbmHeap

    def __init__(self, machine: Kernal) -> None:
        costs, ram = self.costs, machine.ram
        super().__init__(machine, CbmProgram(ram, self.syntax, self.pointers, costs), self.layout_class())
        self.mirror = CbmMirror(self.variables, ram)
        self.channels = machine.channels
        self.arithmetic = Arithmetic(self.clock, self.number_costs)
        self.scratch = Scratch(ram, self.variables)
        operators = self.operators_class(self.arithmetic, costs, self.conversions, self.scratch)
        self.code = Compiler(self, self.words, operators, self.flow_class(costs, self.scratch))
        self.stack = self.stack_class(self.arithmetic, costs)
        self.heap = self.heap_class(ram, self.clock, costs, self.pointers, self.variables)
        self.heap.scratch, self.heap.machine = self.scratch, machine
        self.on_show = OnShow(self.variables, self.mirror)

    # Memory

    def clear(self) -> None:
        self.settle()
        super().clear()
        self.ram[workarea.CHANNL] = 0
        self.channels.close_all()

    def settle(self) -> None:
        self.scratch.settle()

    def expose(self, address: int, count: int = 1) -> None:
        if address < WORK_AREA_END or address + count > self.variables.start:  # the screen is mostly neither
            self.expose_own(address, count)

    def keeps(self, address: int, count: int) -> bool:
        """Whether any of this is the program or its variables, which only `store` may change."""
        program, variables, end = self.program, self.variables, address + count
        return (end > program.start and address < program.end) or (
            end > variables.start and address < variables.end
        )

    def store(self, address: int, value: int) -> None:
        program, variables = self.program, self.variables
        if (
            address < WORK_AREA_END
            or program.start <= address < program.end
            or variables.start <= address < variables.end
        ):
            self.store_own(address, value)
        else:
            self.ram[address] = value

    def expose_own(self, address: int, count: int) -> None:
        """`expose`, for memory that may be BASIC's."""
        super().expose(address, count)
        if address < workarea.ARG and address + count > workarea.VARNAM:
            self.settle()

    def store_own(self, address: int, value: int) -> None:
        if address in TABLE_POINTERS:
            self._move_tables(address, value)
            return
        if address in SCRATCH:
            self.settle()
        super().store(address, value)

    def _move_tables(self, address: int, value: int) -> None:
        """Listings drop their arrays by lowering STREND, or put them on a font by raising it and ARYTAB.

        Pointers that are out of order wait for a CLR.
        """
        self.settle()
        self.mirror.expose(self.variables.start, self.variables.end)
        self.ram[address] = value
        start, middle, end = map(self.word, (workarea.VARTAB, workarea.ARYTAB, workarea.STREND))
        if self.program.end <= start <= middle <= end <= self.machine.memory_bounds()[1]:
            self.mirror.read_tables(middle, end)

    def deposit(self, start: int, contents: bytes) -> None:
        """For LOAD. The program and the variables are written over in one go, and then read afresh."""
        variables, end = self.variables, start + len(contents)
        program = range(self.program.start, self.program.end)
        table = range(variables.start, variables.end)
        self.settle()
        self.expose(table.start, len(table))
        for address, value in enumerate(contents, start):
            if address in program or address in table:
                self.ram[address] = value
            else:
                self.machine.poke(address, value)
        if table and start < table.stop and end > table.start:
            self.mirror.read_tables(variables.middle, variables.end)
        if start < program.stop and end > program.start:
            self.program.index()
            self.code.forget()

    def program_limit(self) -> int:
        return self.word(workarea.MEMSIZ) - 1

    def make_room(self, strend: int) -> None:
        if strend >= self.heap.bottom:
            self.heap.collect()
            if strend >= self.heap.bottom:
                raise BasicError(Fault.OUT_OF_MEMORY)

    # Values

    def note_text_pointer(self, address: int) -> None:
        """Something may be about to look at the zero page, with the statement read up to this address."""
        self.settle()
        set_word(self.ram, self.area.txtptr, address)

    def assign(self, target: Reference, value: Any) -> None:
        text = bytes(self.ram[value]) if isinstance(value, slice) else value
        self.scratch.accumulator = text
        if target.element is None and (setter := self.words.assignments.get(target.name)):
            setter.function(*setter.parts(self), text)  # READ and INPUT can set TI$
        else:
            is_string = target.name.type is Type.STRING
            self.clock.now += self.costs.TAKE_STRING if is_string else self.costs.TAKE_NUMBER
            super().assign(target, value)

    def type_of(self, letters: str, suffix: str) -> Type:
        return SUFFIXES[suffix]

    def convert(self, number: Number, kind: Type) -> Number:
        return self.conversions.assigned(number) if kind is Type.INTEGER else floats.rounded(number)

    def read_number(self, text: bytes, at: int) -> tuple[Number, int]:
        end = end_of_number(text, at)
        number, cost = number_and_cost(self.number_costs, text[at:end])
        self.clock.now += cost
        return number, end

    def format_number(self, number: Number, at: int = workarea.FBUFFR) -> bytes:
        """The text is also left in RAM, from where listings POKE a score to the screen."""
        self.clock.now += formatting_cost(self.number_costs, number)
        self.scratch.formatted(number)
        self.scratch.accumulator = text = format_number(number)
        self.ram[at : at + len(text) + 1] = text + b"\0"
        return text
