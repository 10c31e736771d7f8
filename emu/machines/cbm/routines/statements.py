"""The routines of the BASIC ROM that print, read a line, or carry out a statement for machine code."""

from __future__ import annotations

from basic.cbm import reading
from basic.cbm.interpreter import CURSOR_RIGHT
from basic.cbm.workarea import BUF, FBUFFR, INDEX
from basic.core.memory import set_word, word
from emu.chips.mos6502 import ZERO, Registers
from emu.machines.cbm.machine import Commodore
from emu.machines.cbm.routines import arguments
from emu.machines.cbm.routines.table import WAITING, Routines

at = Routines[Commodore](arguments.at)

# Printing


def _print_string(machine: Commodore, text: bytes) -> None:
    machine.clock.now += machine.basic.costs.PRINT_CHARACTER * len(text)
    machine.basic.print(text)


@at("OUTDO")
def _print_character(machine: Commodore, cpu: Registers) -> None:
    machine.basic.print(bytes((cpu.a,)))


def _printing(name: str, text: bytes) -> None:
    at.by_name[name] = lambda machine, cpu: machine.basic.print(text)


_printing("CRDO", b"\r")
_printing("OUTQST", b"?")
_printing("PRINT_BLANK", b" ")
_printing("PRINT_CURSOR_RIGHT", CURSOR_RIGHT)


@at("OUTSPC")
def _print_gap(machine: Commodore, cpu: Registers) -> None:
    machine.basic.print(machine.basic.gap())


@at("LINPRT")
def _print_whole_number(machine: Commodore, cpu: Registers) -> None:
    machine.clock.now += machine.basic.costs.PRINT_NUMBER
    _print_string(machine, machine.basic.format_number(cpu.a << 8 | cpu.x, FBUFFR - 1).lstrip())


@at("STROUT")
def _print_text(machine: Commodore, cpu: Registers) -> None:
    _print_string(machine, machine.inspect(cpu.y << 8 | cpu.a, 0xFF).partition(b"\0")[0])


@at("PRINT_AT_INDEX")
def _print_at_index(machine: Commodore, cpu: Registers) -> None:
    """As many characters as A says."""
    _print_string(machine, machine.inspect(word(machine.ram, INDEX), cpu.a))


@at("PRINT_REST")
def _print_rest(machine: Commodore, cpu: Registers) -> None:
    """That routine's loop: one character less than X, from the one that Y counts to."""
    count = cpu.x - 1 & 0xFF
    _print_string(machine, machine.inspect(word(machine.ram, INDEX) + cpu.y & 0xFFFF, count))
    cpu.x, cpu.y = 0, cpu.y + count & 0xFF


at.in_turn("STRPRT", "FREFAC", "PRINT_AT_INDEX")

# Reading a line


@at("INLIN")
def _read_line(machine: Commodore, cpu: Registers) -> str | None:
    """Into BASIC's buffer. Listings call it for an INPUT that takes commas and colons."""
    if not machine.editor.waiting:
        machine.editor.start()
    if (line := machine.basic.read_reply()) is None:
        return WAITING
    machine.ram[BUF : BUF + len(line) + 1] = line + b"\0"
    cpu.y, cpu.x = divmod(BUF - 1, 256)
    return None


# Statements, whose arguments are at TXTPTR


def _statement(keyword: str) -> None:
    at.by_name[f"{keyword}_STATEMENT"] = lambda machine, cpu: reading.statement(machine.basic, keyword)


for _keyword in "LET", "DIM", "READ", "GET", "POKE", "OPEN", "CLOSE", "SAVE", "VERIFY":
    _statement(_keyword)


@at("PRINT_ITEMS", "PRINT_FROM_HERE")
def _print_items(machine: Commodore, cpu: Registers) -> None:
    reading.statement(machine.basic, "PRINT")


@at("PRINT_STATEMENT")
def _print(machine: Commodore, cpu: Registers) -> None:
    at.by_name["CRDO" if cpu.p & ZERO else "PRINT_ITEMS"](machine, cpu)


@at("DATA_STATEMENT")
def _skip_statement(machine: Commodore, cpu: Registers) -> None:
    txtptr = machine.basic.area.txtptr
    set_word(
        machine.ram, txtptr, machine.basic.syntax.end_of_statement(machine.ram, word(machine.ram, txtptr))
    )


@at("REM_STATEMENT")
def _skip_line(machine: Commodore, cpu: Registers) -> None:
    txtptr = machine.basic.area.txtptr
    set_word(machine.ram, txtptr, machine.basic.syntax.end_of_line(machine.ram, word(machine.ram, txtptr)))
