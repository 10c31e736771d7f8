"""BASIC 2's interpreter, as the C64 and the VIC-20 have it."""

from __future__ import annotations

from collections.abc import Hashable
from typing import ClassVar

from basic.cbm.costs import CbmCosts, scaled
from basic.cbm.interpreter import CURSOR_RIGHT, JMP, CbmBasic
from basic.cbm.numbers.costs import NumberCosts
from basic.cbm.v2 import costs, number_costs, parts
from basic.cbm.v2.conversions import CONVERSIONS
from basic.cbm.v2.syntax import SYNTAX
from basic.cbm.v2.vocabulary import WORDS
from basic.cbm.workarea import FRETOP, WorkArea
from basic.core.errors import Fault
from basic.core.memory import set_word
from basic.core.words import Type

FOUR6 = 0x53  # the size of a descriptor, for the garbage collector
JMPER = 0x54  # a jump to the function in hand
VIC20_TIME = 0.84  # of the C64's, for the same code: its clock is faster, and its video chip takes no cycles


class Basic2(CbmBasic):
    syntax = SYNTAX
    conversions = CONVERSIONS
    words = WORDS
    after_question = CURSOR_RIGHT
    ready_text = b"\r\nREADY.\r\n"
    highest_clock_digit = 127  # any character after the digits passes for one
    first_seed = bytes.fromhex("804FC75258")

    heap_class = parts.Heap2
    stack_class = parts.Stack2
    operators_class = parts.Operators2
    flow_class = parts.Flow2

    stack: parts.Stack2

    def cold_start(self) -> None:
        self.ram[FOUR6], self.ram[JMPER] = 3, JMP
        super().cold_start()

    def mode(self) -> Hashable:
        """Whether formulas must check that the stack has room for them, and where strings can lie."""
        self.stack.deep |= self.stack.depth >= parts.DEEP  # as it may be after a snapshot
        return self.stack.deep, self.heap.anywhere

    def store_own(self, address: int, value: int) -> None:
        super().store_own(address, value)
        variables = self.variables
        if address in (FRETOP, FRETOP + 1):
            if not variables.end <= self.heap.bottom <= self.machine.memory_bounds()[1]:
                self.heap.set_anywhere(True)
        elif variables.start <= address < variables.end and self._is_of_string(address):
            self.heap.set_anywhere(True)

    def _is_of_string(self, address: int) -> bool:
        variables = self.variables
        table = variables.variable_table if address < variables.middle else variables.array_table
        return bool(table) and variables.at(address).name.type is Type.STRING

    def reset_after_error(self) -> None:
        self.stack.clear()

    def bad_data(self, position: int) -> Fault:
        self.error_position = position
        return Fault.SYNTAX

    def bad_key(self) -> Fault:
        self.error_position = self.pointers.direct  # so the message names no line
        return Fault.SYNTAX

    def note_text_pointer(self, address: int) -> None:
        """OLDTXT holds the start of the statement that is running. Listings copy it to DATPTR."""
        super().note_text_pointer(address)
        if line := self.program.line_at(address - 2):
            position = line.position
            while (following := self.program.after_statement(position)) < address:
                position = following
            set_word(self.ram, self.area.oldtxt, position)


class C64Basic(Basic2):
    costs: ClassVar[CbmCosts] = costs
    number_costs: ClassVar[NumberCosts] = number_costs
    area = WorkArea(txtptr=0x7A, oldlin=0x3B, oldtxt=0x3D, rndx=0x8B, usrpok=0x0310, no_usr=0xB248)
    pointers = area.pointers()
    banner = b"\x93\r    **** TENLINER 64 BASIC V2 ****\r\r 64K RAM SYSTEM  %d BASIC BYTES FREE\r"
    before_error = b"  "


class Vic20Basic(Basic2):
    costs = scaled(C64Basic.costs, VIC20_TIME)
    number_costs = scaled(C64Basic.number_costs, VIC20_TIME)
    area = C64Basic.area._replace(usrpok=0x00, no_usr=0xD248)
    pointers = area.pointers()
    banner = b"\x93** TENLINER BASIC 2 **\r%d BYTES FREE\r"
    before_error = b"\r "
    ready_by_vector = False
    zone = 11
