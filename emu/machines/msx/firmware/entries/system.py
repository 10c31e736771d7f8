"""The entries for slots, and odds and ends."""

from __future__ import annotations

from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.table import Registers, entries_for, entry
from emu.machines.msx.firmware.hooks import H_FORM, H_ISFL, H_NMI, H_PHYD
from emu.machines.msx.firmware.workarea import PTRFIL
from emu.machines.msx.hardware import board

# Slots


@entry(0x000C)
def rdslt(bios: Bios, r: Registers) -> None:
    r.a = bios.slots.read_slot(r.a, r.hl)


@entry(0x0014)
def wrslt(bios: Bios, r: Registers) -> None:
    bios.slots.write_slot(r.a, r.hl, r.de & 0xFF)


@entry(0x0024)
def enaslt(bios: Bios, r: Registers) -> None:
    bios.slots.select(bios.slots.enabling(r.a, r.hl))


@entry(0x0138)
def rslreg(bios: Bios, r: Registers) -> None:
    r.a = bios.inp(board.PPI_SLOTS)


@entry(0x013B)
def wslreg(bios: Bios, r: Registers) -> None:
    bios.slots.select(r.a)


# Odds and ends


@entry(0x0018)
def outdo(bios: Bios, r: Registers) -> None:
    bios.machine.basic.print(bytes([r.a]))


@entry(0x0020)
def dcompr(bios: Bios, r: Registers) -> None:
    r.set_flags(zero=r.hl == r.de, carry=r.hl < r.de)


@entry(0x014A)
def isflio(bios: Bios, r: Registers) -> None:
    bios.hooks.call(H_ISFL)
    r.answer(bios.ram[PTRFIL] | bios.ram[PTRFIL + 1])


@entries_for({0x0066: H_NMI, 0x0144: H_PHYD, 0x0147: H_FORM})
def only_a_hook(hook: int, bios: Bios, r: Registers) -> None:
    """NMI, PHYDIO and FORMAT"""
    _, r.a, r.bc, r.de, r.hl = bios.hooks.call(hook, r.a, r.bc, r.de, r.hl)
