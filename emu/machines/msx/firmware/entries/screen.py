"""The entries for the VDP, the screen modes and the console."""

from __future__ import annotations

from emu.chips.tms9918 import ADDRESS_MASK, VRAM_WRITE
from emu.machines.msx.charset import GRAPHIC_OFFSET, GRAPHIC_PREFIX
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.characters import is_graphic
from emu.machines.msx.firmware.entries.table import ZERO, Registers, entries_for, entry
from emu.machines.msx.firmware.workarea import GRAPHICS, GRPHED, MULTICOLOUR, TEXT_32, TEXT_40
from emu.machines.msx.hardware import board


def _count(r: Registers) -> int:
    return r.bc or 0x10000


def _set_address(bios: Bios, address: int, direction: int) -> None:
    bios.video.write_control(address & 0xFF, (address & ADDRESS_MASK) >> 8 | direction)


# The VDP


@entry(0x0041)
def disscr(bios: Bios, r: Registers) -> None:
    bios.screen.enable_display(False)


@entry(0x0044)
def enascr(bios: Bios, r: Registers) -> None:
    bios.screen.enable_display(True)


@entry(0x0047)
def wrtvdp(bios: Bios, r: Registers) -> None:
    bios.video.write_register(r.bc & 0xFF, r.bc >> 8)


@entry(0x013E)
def rdvdp(bios: Bios, r: Registers) -> None:
    r.a = bios.inp(board.VDP_CONTROL)


@entry(0x004A)
def rdvrm(bios: Bios, r: Registers) -> None:
    r.a = bios.video.read_byte(r.hl)


@entry(0x004D)
def wrtvrm(bios: Bios, r: Registers) -> None:
    bios.video.write_byte(r.hl, r.a)


@entry(0x0050)
def setrd(bios: Bios, r: Registers) -> None:
    _set_address(bios, r.hl, 0)


@entry(0x0053)
def setwrt(bios: Bios, r: Registers) -> None:
    _set_address(bios, r.hl, VRAM_WRITE)


@entry(0x0056)
def filvrm(bios: Bios, r: Registers) -> None:
    bios.video.fill(r.hl, _count(r), r.a)
    r.bc = 0


@entry(0x0059)
def ldirmv(bios: Bios, r: Registers) -> None:
    bios.slots.write_block(r.de, bios.video.read(r.hl, _count(r)))
    bios.clock.now += costs.VRAM_ACCESS + costs.COPY_BYTE * _count(r)
    r.a, r.bc, r.de = 0, 0, r.de + r.bc


@entry(0x005C)
def ldirvm(bios: Bios, r: Registers) -> None:
    bios.video.write(r.de, bios.slots.read_block(r.hl, _count(r)))
    bios.clock.now += costs.VRAM_ACCESS + costs.COPY_BYTE * _count(r)
    r.a, r.bc, r.de, r.hl = 0, 0, r.hl + r.bc, r.de


# Modes


@entry(0x005F)
def chgmod(bios: Bios, r: Registers) -> None:
    bios.screen.change_mode(r.a)


@entry(0x0062)
def chgclr(bios: Bios, r: Registers) -> None:
    bios.screen.change_colours()


@entries_for({0x006C: TEXT_40, 0x006F: TEXT_32, 0x0072: GRAPHICS, 0x0075: MULTICOLOUR})
def start_mode(mode: int, bios: Bios, r: Registers) -> None:
    """INITXT, INIT32, INIGRP and INIMLT"""
    bios.screen.change_mode(mode)


@entries_for({0x0078: TEXT_40, 0x007B: TEXT_32, 0x007E: GRAPHICS, 0x0081: MULTICOLOUR})
def set_registers(mode: int, bios: Bios, r: Registers) -> None:
    """SETTXT, SETT32, SETGRP and SETMLT"""
    bios.screen.set_registers(mode)


@entry(0x00D2)
def totext(bios: Bios, r: Registers) -> None:
    bios.screen.to_text()


@entry(0x00C3)
def cls(bios: Bios, r: Registers) -> None:
    """It is also the handler of the CLS statement, and so wants the flag that says "end of statement"."""
    if r.f & ZERO:
        bios.screen.clear()


# Sprites


@entry(0x0069)
def clrspr(bios: Bios, r: Registers) -> None:
    bios.screen.clear_sprites()


@entry(0x0084)
def calpat(bios: Bios, r: Registers) -> None:
    r.hl = bios.video.pattern_address(r.a)


@entry(0x0087)
def calatr(bios: Bios, r: Registers) -> None:
    r.hl = bios.video.attribute_address(r.a)


@entry(0x008A)
def gspsiz(bios: Bios, r: Registers) -> None:
    r.a = bios.video.sprite_size
    r.set_flags(carry=r.a > 8)


# The console


@entry(0x00A2)
def chput(bios: Bios, r: Registers) -> None:
    bios.machine.basic.listener.printed(bytes([r.a]))
    bios.console.put(r.a)


@entry(0x00AB)
def cnvchr(bios: Bios, r: Registers) -> None:
    headed = bios.ram[GRPHED]
    is_header = r.a == GRAPHIC_PREFIX and not headed
    graphic = bool(headed) and is_graphic(r.a)
    bios.ram[GRPHED] = is_header
    r.a -= GRAPHIC_OFFSET * graphic
    r.set_flags(zero=not graphic, carry=not is_header)


@entry(0x00C6)
def posit(bios: Bios, r: Registers) -> None:
    bios.console.locate(r.hl & 0xFF, r.hl >> 8)


@entry(0x00C9)
def fnksb(bios: Bios, r: Registers) -> None:
    bios.console.refresh_function_keys()


@entry(0x00CC)
def erafnk(bios: Bios, r: Registers) -> None:
    bios.console.show_function_keys(False)


@entry(0x00CF)
def dspfnk(bios: Bios, r: Registers) -> None:
    bios.console.show_function_keys(True)
