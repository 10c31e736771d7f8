"""The VIC-II as the C64 wires it: the bank that it sees, the colour RAM, and the cycles that it takes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from emu.chips.standard import Standard
from emu.chips.vic2 import registers as reg
from emu.chips.vic2 import sprites
from emu.chips.vic2.chip import Vic2
from emu.machines.cbm.classic.character_rom import CHARACTER_ROM_SIZE, character_rom
from emu.machines.raster import Raster

if TYPE_CHECKING:
    from emu.machines.picture import Picture

COLOUR_RAM_SIZE = 0x400
LOWER_CASE = 0x02  # in MEMORY_POINTERS

_FONT_IN_BANK = 0x1000  # in banks 0 and 2, the character ROM hides the RAM there
_SET_SIZE, _BITMAP_SIZE = 2048, 8000
_ROW_CYCLES = 43  # for which the processor stops on the first line of each row of characters
_SPRITE_CYCLES = 4  # on each line of a sprite: from 5 when it is alone down to 2.4 among eight

# As CINT leaves them, from CONTROL_1 on.
_CONTROLS = bytes(reg.CONTROL_1) + bytes.fromhex("9b37 0000 0008 0014 0f00 0000 0000 00")
USUAL_REGISTERS = _CONTROLS + bytes((14, 6, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7, 12))


def stolen_cycles(rows: int, sprite_lines: int) -> int:
    """From the processor, in each frame."""
    return rows * _ROW_CYCLES + sprite_lines * _SPRITE_CYCLES


class Video:
    def __init__(self, ram: bytearray, standard: Standard, expose: Callable[[int, int], None]) -> None:
        self.ram = ram
        self._expose = expose
        self.font = character_rom("emu.machines.cbm")
        self.colour_ram = bytearray(COLOUR_RAM_SIZE)
        self.bank = 0
        self.chip = Vic2(lambda: (self.seen(self.ram), self.colour_ram), standard)
        self.raster = Raster()

    def reset(self, time: int) -> None:
        for register, value in enumerate(USUAL_REGISTERS):
            self.write(register, value, time)

    def write(self, register: int, value: int, time: int) -> None:
        before = self.chip.registers[register]
        if value != before:
            self.raster.note(time, register, before)
        self.chip.write(register, value, time)

    def seen(self, memory: bytearray) -> bytearray:
        """The 16 KB that the chip sees."""
        start, registers = self.bank * reg.BANK_SIZE, self.chip.registers
        matrix = start + reg.video_matrix(registers)
        self._expose(matrix, COLOUR_RAM_SIZE)
        patterns = reg.pattern_base(registers)
        if registers[reg.CONTROL_1] & reg.BITMAP:
            self._expose(start + patterns, _BITMAP_SIZE)
        elif self.bank % 2 or not 0 <= patterns - _FONT_IN_BANK < CHARACTER_ROM_SIZE:
            self._expose(start + patterns, _SET_SIZE)
        for number in sprites.NUMBERS[registers[reg.SPRITE_ENABLE]]:
            self._expose(
                start + memory[matrix + sprites.POINTERS + number] * sprites.BLOCK_SIZE, sprites.BLOCK_SIZE
            )
        bank = memory[start : start + reg.BANK_SIZE]
        if self.bank % 2 == 0:
            bank[_FONT_IN_BANK : _FONT_IN_BANK + CHARACTER_ROM_SIZE] = self.font
        return bank

    def stolen_cycles(self) -> int:
        registers = self.chip.registers
        enabled = registers[reg.SPRITE_ENABLE]
        heights = enabled.bit_count() + (enabled & registers[reg.SPRITE_Y_EXPAND]).bit_count()
        rows = reg.ROWS if registers[reg.CONTROL_1] & reg.DISPLAY_ENABLE else 0
        return stolen_cycles(rows, heights * sprites.HEIGHT)

    def picture(self, memory: bytearray, time: int) -> Picture:
        from emu.chips.vic2 import picture
        from emu.machines.picture import Picture, last_bands

        standard = self.chip.standard
        lines = range(-reg.FIRST_PICTURE_LINE, reg.HEIGHT + picture.TOP_BORDER)
        bands = last_bands(self.raster, self.chip.registers, standard, time, lines)
        codes = picture.render(self.seen(memory), self.colour_ram, bands, standard)
        return Picture(codes, picture.PALETTE, picture.SIDE_BORDER, picture.TOP_BORDER)
