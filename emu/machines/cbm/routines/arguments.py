"""The routines of the BASIC ROM by which machine code reads the rest of its statement."""

from __future__ import annotations

from basic.cbm import reading, tokenizer
from basic.cbm.numbers import floats
from basic.cbm.scratch import read_result
from basic.cbm.statements.machine_code import STATEMENT_ENDS, STRING, give, give_string
from basic.cbm.workarea import FAC, FACMO, INDEX, INTFLG, LINNUM, VALTYP
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, word
from basic.core.words import Type
from emu.chips.mos6502 import CARRY, ZERO, Registers
from emu.machines.cbm.kernal.devices import TAPE
from emu.machines.cbm.machine import Commodore
from emu.machines.cbm.routines.table import Routines

at = Routines[Commodore]()

_SPACE = ord(" ")
_DIGITS = b"0123456789"
_INTEGER = 0x80  # in INTFLG

# The text of the statement


@at("CHRGET")
def _next_character(machine: Commodore, cpu: Registers) -> None:
    txtptr = machine.basic.area.txtptr
    set_word(machine.ram, txtptr, word(machine.ram, txtptr) + 1)
    _this_character(machine, cpu)


@at("CHRGOT")
def _this_character(machine: Commodore, cpu: Registers) -> None:
    """Spaces are passed over. The flags tell a digit, and the statement's end."""
    ram, txtptr = machine.ram, machine.basic.area.txtptr
    address = word(ram, txtptr)
    while ram[address] == _SPACE and address < 0xFFFF:
        address += 1
    set_word(ram, txtptr, address)
    cpu.give(ram[address])
    cpu.y = cpu.y if machine.kernal.chrget_keeps_y else 0
    cpu.flag(ZERO, cpu.a in STATEMENT_ENDS)
    cpu.flag(CARRY, cpu.a not in _DIGITS)


@at("SYNCHR")
def _pass_character(machine: Commodore, cpu: Registers) -> None:
    """The one in A."""
    if machine.ram[word(machine.ram, machine.basic.area.txtptr)] != cpu.a:
        raise BasicError(Fault.SYNTAX)
    cpu.y = 0
    _next_character(machine, cpu)


def _passing(name: str, character: str) -> None:
    @at(name)
    def routine(machine: Commodore, cpu: Registers) -> None:
        cpu.a = ord(character)
        _pass_character(machine, cpu)


_passing("CHKCOM", ",")
_passing("CHKOPN", "(")
_passing("CHKCLS", ")")

# Formulas


@at("FRMEVL")
def _read_formula(machine: Commodore, cpu: Registers) -> None:
    give(machine.basic, reading.formula(machine.basic))


@at("EVAL")
def _go_to_operand_vector(machine: Commodore, cpu: Registers) -> int:
    return machine.hooks.target("NEVAL")


@at("NEVAL", "EVAL_HERE")
def _read_operand(machine: Commodore, cpu: Registers) -> None:
    """Code at the vector that jumps here, and has read nothing, leaves the operand to the statement."""
    if cpu.pc == machine.kernal.entries["NEVAL"]:
        _next_character(machine, cpu)
    offered = machine.vectors.offered
    if machine.processor.is_outermost and offered[-1:] == [word(machine.ram, machine.basic.area.txtptr)]:
        offered.pop()
    else:
        give(machine.basic, reading.operand(machine.basic))


@at("PTRGET")
def _find_variable(machine: Commodore, cpu: Registers) -> None:
    """The address of its value is left in VARPNT, and in A and Y."""
    ram, reference = machine.ram, reading.variable(machine.basic)
    ram[VALTYP] = STRING * (reference.name.type is Type.STRING)
    ram[INTFLG] = _INTEGER * (reference.name.type is Type.INTEGER)
    cpu.y, cpu.a = divmod(machine.basic.variables.address_of(reference), 256)


@at("FIN")
def _read_number(machine: Commodore, cpu: Registers) -> None:
    txtptr = machine.basic.area.txtptr
    start = word(machine.ram, txtptr)
    number, length = machine.basic.read_number(machine.inspect(start, 0xFF), 0)
    give(machine.basic, number)
    set_word(machine.ram, txtptr, start + length & 0xFFFF)
    _this_character(machine, cpu)


@at("LINGET")
def _read_line_number(machine: Commodore, cpu: Registers) -> None:
    ram, txtptr = machine.ram, machine.basic.area.txtptr
    digits = tokenizer.LINE_NUMBER.match(ram, word(ram, txtptr))
    set_word(ram, LINNUM, tokenizer.line_number(digits[0]) if digits else 0)
    set_word(ram, txtptr, digits.end() & 0xFFFF if digits else word(ram, txtptr))
    _this_character(machine, cpu)


@at("ISLETC")
def _is_letter(machine: Commodore, cpu: Registers) -> None:
    cpu.flag(CARRY, bytes((cpu.a,)).isupper())


@at("CHKNUM")
def _check_number(machine: Commodore, cpu: Registers) -> None:
    if machine.ram[VALTYP]:
        raise BasicError(Fault.TYPE_MISMATCH)


@at("CHKSTR")
def _check_string(machine: Commodore, cpu: Registers) -> None:
    if not machine.ram[VALTYP]:
        raise BasicError(Fault.TYPE_MISMATCH)


@at("FREFAC")
def _take_string(machine: Commodore, cpu: Registers) -> None:
    """Its length is left in A, and its address in INDEX, X and Y."""
    length, cpu.x, cpu.y = machine.inspect(word(machine.ram, FACMO), 3).ljust(3, b"\0")
    set_word(machine.ram, INDEX, cpu.xy)
    cpu.give(length)


@at("LEN1")
def _take_length(machine: Commodore, cpu: Registers) -> None:
    """FRESTR, with the length in Y too. What follows is a number."""
    at.by_name["FRESTR"](machine, cpu)
    cpu.x, cpu.y, machine.ram[VALTYP] = 0, cpu.a, 0


@at("LEN")
def _give_length(machine: Commodore, cpu: Registers) -> None:
    _take_length(machine, cpu)
    give(machine.basic, cpu.y)


@at("GETSPA")
def _reserve_string(machine: Commodore, cpu: Registers) -> None:
    """Room for as many characters as A says. Its address is left in X and Y."""
    heap = machine.basic.heap
    heap.store(bytes(cpu.a))
    cpu.y, cpu.x = divmod(heap.bottom, 256)


@at("STRSPA")
def _new_string(machine: Commodore, cpu: Registers) -> None:
    """Likewise, with a descriptor in the accumulator."""
    _reserve_string(machine, cpu)
    machine.basic.settle()
    machine.ram[FAC : FAC + 3] = cpu.a, cpu.x, cpu.y


@at("PUTNEW")
def _give_new_string(machine: Commodore, cpu: Registers) -> None:
    give_string(machine.ram, machine.ram[FAC], word(machine.ram, FAC + 1))


@at("STRLIT")
def _give_text(machine: Commodore, cpu: Registers) -> None:
    """From the address in A and Y, up to a quote or a zero."""
    give(machine.basic, machine.inspect(cpu.y << 8 | cpu.a, 0xFF).partition(b"\0")[0].partition(b'"')[0])


@at("CONINT")
def _to_byte(machine: Commodore, cpu: Registers) -> None:
    machine.clock.now += machine.basic.costs.TO_BYTE
    cpu.x = machine.basic.conversions.byte(read_result(machine.ram))
    _this_character(machine, cpu)


@at("GETADR")
def _to_address(machine: Commodore, cpu: Registers) -> None:
    machine.clock.now += machine.basic.costs.TO_ADDRESS
    address = floats.to_address(read_result(machine.ram))
    set_word(machine.ram, LINNUM, address)
    cpu.a, cpu.y = divmod(address, 256)


at.in_turn("FRMNUM", "FRMEVL", "CHKNUM")
at.in_turn("FRESTR", "CHKSTR", "FREFAC")
at.in_turn("FRMSTR", "FRMEVL", "FRESTR")
at.in_turn("PARCHK", "CHKOPN", "FRMEVL", "CHKCLS")
at.in_turn("GETBYT", "FRMNUM", "CONINT")
at.in_turn("GTBYTC", "CHRGET", "GETBYT")
at.in_turn("COMBYT", "CHKCOM", "GETBYT")
at.in_turn("GETWRD", "FRMNUM", "GETADR")
at.in_turn("COMWRD", "CHKCOM", "GETWRD")
at.in_turn("GETNUM", "GETWRD", "COMBYT")


@at("SLPARA")
def _read_file_description(machine: Commodore, cpu: Registers) -> None:
    """A name, a device and a secondary address, as LOAD takes them."""
    ram, area = machine.ram, machine.area
    ram[area.fnlen], ram[area.fa], ram[area.sa] = 0, TAPE, 0
    _this_character(machine, cpu)
    if cpu.a not in STATEMENT_ENDS:
        at.by_name["FRMSTR"](machine, cpu)
        ram[area.fnlen] = cpu.a
        set_word(ram, area.fnadr, cpu.xy)
    for variable in area.fa, area.sa:
        _this_character(machine, cpu)
        if cpu.a not in STATEMENT_ENDS:
            at.by_name["COMBYT"](machine, cpu)
            ram[variable] = cpu.x
