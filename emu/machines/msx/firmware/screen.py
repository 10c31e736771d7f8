"""The BIOS's screen modes. Every table's address comes from the work area, where BASE can change it."""

from __future__ import annotations

from basic.core.memory import set_word, word
from emu.chips import tms9918 as vdp
from emu.chips.tms9918_sprites import ATTRIBUTE_SIZE, SPRITE_COUNT
from emu.machines.font import GLYPH_SIZE
from emu.machines.machine import Machine
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.console import Console
from emu.machines.msx.firmware.hooks import H_INIP, H_TOTE, Hooks
from emu.machines.msx.firmware.video import Video
from emu.machines.msx.firmware.workarea import (
    ATRBAS,
    BAKCLR,
    BDRCLR,
    CGPBAS,
    CGPNT,
    FORCLR,
    GRAPHICS,
    LINL32,
    LINL40,
    LINLEN,
    MULTICOLOUR,
    NAMBAS,
    OLDSCR,
    PATBAS,
    RG0SAV,
    RG1SAV,
    SCRMOD,
    TEXT_32,
    TEXT_40,
    TXTNAM,
)
from emu.machines.msx.hardware.board import Board
from emu.machines.msx.hardware.slots import ROM_SIZE, ROM_SLOT

NAMES, COLOURS, PATTERNS, SPRITE_ATTRIBUTES, SPRITE_PATTERNS = range(5)  # a mode's tables, in BASE's order

_FONT_SIZE = 0x800
_COLOUR_GROUPS = 32
_BITMAP_SIZE = 0x1800
_MULTICOLOUR_SIZE = 0x600
_OFF_SCREEN = 209

_MODE_BITS = (vdp.M1, 0, 0, vdp.M2)  # in CONTROL_1
_ADDRESS_SHIFTS = (10, 6, 11, 7, 11)  # from a table's address to its register
_GRAPHICS_MASKS = (0, 0x7F, 0x03, 0, 0)  # these give each third of the screen its own patterns and colours

# Names that give every cell its own pattern, and so make a bitmap.
_GRAPHICS_NAMES = bytes(range(256)) * 3
_MULTICOLOUR_NAMES = bytes(row // 4 * 32 + column for row in range(24) for column in range(32))


class Screen:
    def __init__(self, machine: Machine, board: Board, video: Video, console: Console, hooks: Hooks) -> None:
        self.ram = machine.ram
        self.clock = machine.clock
        self.board = board
        self.video = video
        self.console = console
        self.hooks = hooks

    def table(self, mode: int, which: int) -> int:
        return word(self.ram, TXTNAM + 2 * (5 * mode + which))

    def enable_display(self, enabled: bool) -> None:
        """ENASCR and DISSCR"""
        others = self.ram[RG1SAV] & ~vdp.DISPLAY_ENABLE
        self.video.write_register(vdp.CONTROL_1, others | vdp.DISPLAY_ENABLE * enabled)

    def set_registers(self, mode: int) -> None:
        """SETTXT, SETT32, SETGRP and SETMLT"""
        control = self.ram[RG0SAV]
        graphics = mode == GRAPHICS
        self.video.write_register(
            vdp.CONTROL_0, control | vdp.M3 if graphics else control & vdp.EXTERNAL_VIDEO
        )
        self.video.write_register(vdp.CONTROL_1, self.ram[RG1SAV] & ~(vdp.M1 | vdp.M2) | _MODE_BITS[mode])
        for which, shift in enumerate(_ADDRESS_SHIFTS):
            mask = _GRAPHICS_MASKS[which] if graphics else 0
            self.video.write_register(vdp.NAME_TABLE + which, self.table(mode, which) >> shift & 0xFF | mask)
        self.clock.now += costs.SET_REGISTERS

    # Modes

    def change_mode(self, mode: int) -> None:
        """CHGMOD"""
        mode = min(mode, MULTICOLOUR)
        self.console.show_cursor(False)
        self.enable_display(False)
        beam = self.board.display.beam
        beam.watched = beam.followed = False
        self.ram[SCRMOD] = mode
        if mode < GRAPHICS:
            self._prepare_text(mode)
        else:
            self._prepare_bitmap(mode)
        if mode != TEXT_40:
            set_word(self.ram, PATBAS, self.table(mode, SPRITE_PATTERNS))
            set_word(self.ram, ATRBAS, self.table(mode, SPRITE_ATTRIBUTES))
            self._park_sprites()
        self.set_registers(mode)
        self.enable_display(True)

    def to_text(self) -> None:
        """TOTEXT"""
        if self.ram[SCRMOD] >= GRAPHICS:
            result = self.hooks.call(H_TOTE, self.ram[OLDSCR])
            if not result.skips:
                self.change_mode(result.a)

    def _prepare_text(self, mode: int) -> None:
        ram = self.ram
        ram[OLDSCR] = mode
        ram[LINLEN] = ram[LINL40 if mode == TEXT_40 else LINL32]
        set_word(ram, NAMBAS, self.table(mode, NAMES))
        set_word(ram, CGPBAS, self.table(mode, PATTERNS))
        self.change_colours()
        self.console.clear()
        if not self.hooks.skips(H_INIP):
            self.load_font()
            self.clock.now += costs.FONT_LOAD

    def load_font(self, glyphs: int = 256) -> None:
        self.video.write(word(self.ram, CGPBAS), self._font()[: glyphs * GLYPH_SIZE])

    def _font(self) -> bytes | bytearray:
        slot, start = self.ram[CGPNT], word(self.ram, CGPNT + 1)
        if slot == ROM_SLOT and start + _FONT_SIZE <= ROM_SIZE:
            return self.ram[start : start + _FONT_SIZE]
        return bytes(
            self.board.slots.read_slot(slot, start + offset & 0xFFFF) for offset in range(_FONT_SIZE)
        )

    def _prepare_bitmap(self, mode: int) -> None:
        names = _GRAPHICS_NAMES if mode == GRAPHICS else _MULTICOLOUR_NAMES
        self.video.write(self.table(mode, NAMES), names)
        self.clock.now += costs.NAME_BYTE * len(names)
        self.clear()

    def clear(self) -> None:
        """CLS"""
        mode, background = self.ram[SCRMOD], self.ram[BAKCLR]
        if mode < GRAPHICS:
            self.console.clear()
            return
        self.video.write_register(vdp.COLOURS, self.ram[BDRCLR])
        if mode == GRAPHICS:
            self.video.fill(self.table(GRAPHICS, COLOURS), _BITMAP_SIZE, background)
            self.video.fill(self.table(GRAPHICS, PATTERNS), _BITMAP_SIZE, 0)
        else:
            self.video.fill(
                self.table(MULTICOLOUR, PATTERNS), _MULTICOLOUR_SIZE, _pair(background, background)
            )

    def change_colours(self) -> None:
        """CHGCLR"""
        ram = self.ram
        colours = _pair(ram[FORCLR], ram[BAKCLR])
        self.video.write_register(vdp.COLOURS, colours if ram[SCRMOD] == TEXT_40 else ram[BDRCLR])
        if ram[SCRMOD] == TEXT_32:
            self.video.fill(self.table(TEXT_32, COLOURS), _COLOUR_GROUPS, colours)

    # Sprites

    def clear_sprites(self) -> None:
        """CLRSPR"""
        self.video.write_register(vdp.CONTROL_1, self.ram[RG1SAV])
        self.video.fill(word(self.ram, PATBAS), vdp.SPRITE_PATTERNS_SIZE, 0)
        self._park_sprites()

    def _park_sprites(self) -> None:
        """Each goes below the picture, with its own pattern and the foreground colour. Its X is left."""
        start, step = word(self.ram, ATRBAS), self.video.sprite_size // 8
        attributes = self.video.read(start, vdp.SPRITE_ATTRIBUTES_SIZE)
        attributes[0::ATTRIBUTE_SIZE] = [_OFF_SCREEN] * SPRITE_COUNT
        attributes[2::ATTRIBUTE_SIZE] = range(0, SPRITE_COUNT * step, step)
        attributes[3::ATTRIBUTE_SIZE] = [self.ram[FORCLR]] * SPRITE_COUNT
        self.video.write(start, attributes)
        self.clock.now += costs.SPRITE_RESET


def _pair(high: int, low: int) -> int:
    return (high << 4 | low) & 0xFF
