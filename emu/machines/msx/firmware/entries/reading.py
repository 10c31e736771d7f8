"""BASIC's routines for reading a program's text, which a hook or a USR uses to take arguments from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, word
from basic.core.words import INTEGER, Type
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers import bcd
from basic.msx.operators import to_address, to_byte
from basic.msx.tokens import NUMBER_SIZES, TOKENS
from basic.msx.workarea import DSCTMP, FACLO, VALTYP
from basic.statements.functions import evaluate_text
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.mathpack.accumulator import give, value
from emu.machines.msx.firmware.entries.table import Registers, entries_for, entry

_CONTXT = 0xF666  # the address after the last number that was come to
_CONSAV = 0xF668  # its token


@entry(0x0010)
@entry(0x4666)
def chrgtr(bios: Bios, r: Registers) -> None:
    """The next character. At a number HL stays on its token, where the real one points into the ROM."""
    ram, read = bios.ram, bios.slots.read
    size = NUMBER_SIZES.get(read(r.hl), 0)
    if read(r.hl) == ram[_CONSAV] and word(ram, _CONTXT) == r.hl + 1 + size:
        r.hl += size
    r.a = ord(" ")
    while r.a in b" \t\n":
        r.hl = r.hl + 1 & 0xFFFF
        r.a = read(r.hl)
    if r.a in NUMBER_SIZES:
        ram[_CONSAV] = r.a
        set_word(ram, _CONTXT, r.hl + 1 + NUMBER_SIZES[r.a])
    r.set_flags(zero=r.a in b":\0", carry=r.a in b"0123456789")


@entry(0x0008)
def synchr(bios: Bios, r: Registers) -> None:
    """The character that must come next follows the call."""
    if bios.slots.read(r.hl) != bios.slots.read(r.pc):
        raise BasicError(Fault.SYNTAX)
    r.pc += 1
    chrgtr(bios, r)


@entry(0x4C64)
def frmevl(bios: Bios, r: Registers) -> None:
    """A number is given as an integer if it can be one, and otherwise as a double."""
    basic, ram = cast(MsxBasic, bios.machine.basic), bios.ram
    text = bytes(ram[r.hl : basic.syntax.end_of_statement(ram, r.hl)])
    statement = basic.syntax.parse(TOKENS["="] + text + b"\0", 0, "definition")
    if statement.tree.data == "broken":
        raise BasicError(statement.fault or Fault.SYNTAX)
    end = r.hl + statement.fault_at - len(TOKENS["="])
    result = evaluate_text(basic.code, text[: end - r.hl])
    if isinstance(result, bytes):
        basic.heap.create(result)
        place = basic.heap.temporaries[-1]
        basic.heap.release(1)
        ram[VALTYP], ram[DSCTMP] = Type.STRING.value, len(result)
        set_word(ram, DSCTMP + 1, place.start)
        set_word(ram, FACLO, DSCTMP)
    else:
        result = bcd.simplest(result)
        is_integer = isinstance(result, int) and INTEGER.low <= result <= INTEGER.high
        give(ram, r, result, bcd.INTEGER if is_integer else bcd.DOUBLE)
    r.hl = end


@entries_for({0x521C: to_byte, 0x520F: bcd.to_integer, 0x542F: to_address})  # GETBYT, GETIN2, FRMQNT
def whole_number(convert: Callable[[bcd.Number], int], bios: Bios, r: Registers) -> None:
    """In DE, and a byte in A too."""
    frmevl(bios, r)
    r.de = convert(value(bios.ram)) & 0xFFFF
    r.set_flags(zero=bios.slots.read(r.hl) in b":\0")
    r.a = r.de & 0xFF


@entry(0x67D0)
def frestr(bios: Bios, r: Registers) -> None:
    """The descriptor of the string in DAC."""
    if bios.ram[VALTYP] != Type.STRING.value:
        raise BasicError(Fault.TYPE_MISMATCH)
    r.hl = word(bios.ram, FACLO)
