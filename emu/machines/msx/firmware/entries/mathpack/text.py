"""Numbers from text, and to text in FBUFFR."""

from __future__ import annotations

from basic.msx.numbers.text import format_number, read_number
from basic.msx.numbers.using import NumberField
from basic.msx.operators import to_address
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.mathpack.accumulator import give, value
from emu.machines.msx.firmware.entries.table import Registers, entries_for, entry

_FBUFFR = 0xF7C5
_LONGEST_TEXT = 255

# In A, for PUFOUT
_FORMATTED, _COMMAS, _STARS, _DOLLAR, _PLUS, _SIGN_TRAILS, _SCIENTIFIC = (
    0x80,
    0x40,
    0x20,
    0x10,
    0x08,
    0x04,
    0x01,
)


@entry(0x3299)
def fin(bios: Bios, r: Registers) -> None:
    start = r.hl
    number, size, length = read_number(bios.slots.read_block(start, _LONGEST_TEXT), 0)
    give(bios.ram, r, number, size)
    r.hl = start + length


@entry(0x3425)
def fout(bios: Bios, r: Registers) -> None:
    _leave(bios, r, format_number(value(bios.ram)))


@entry(0x3426)
def pufout(bios: Bios, r: Registers) -> None:
    """B has the positions before the point, and C those from it on."""
    before, rest = divmod(r.bc, 0x100)
    field = NumberField(
        width=before,
        point="." if rest else "",
        decimals=max(rest - 1, 0),
        padding="*" if r.a & _STARS else " ",
        dollar="$" if r.a & _DOLLAR else "",
        commas=bool(r.a & _COMMAS),
        scientific=bool(r.a & _SCIENTIFIC),
        positive_sign="+" if r.a & _PLUS else "",
        sign_trails=bool(r.a & _SIGN_TRAILS),
    )
    _leave(bios, r, (field.show if r.a & _FORMATTED else format_number)(value(bios.ram)))


@entries_for({0x371A: "b", 0x371E: "o", 0x3722: "X"})  # FOUTB, FOUTO, FOUTH
def in_radix(radix: str, bios: Bios, r: Registers) -> None:
    _leave(bios, r, format(to_address(value(bios.ram)), radix).encode())


def _leave(bios: Bios, r: Registers, text: bytes) -> None:
    r.hl = _FBUFFR + 1
    bios.slots.write_block(r.hl, text + b"\0")
