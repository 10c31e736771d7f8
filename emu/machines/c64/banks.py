"""The C64's memory map, which three lines of the processor's port choose. There is no cartridge."""

from __future__ import annotations

from emu.machines.cbm.hardware import CHIP, RAM, ROM

BASIC_ROM = range(0xA000, 0xC000)
IO = CHARACTER_ROM = range(0xD000, 0xE000)
KERNAL_ROM = range(0xE000, 0x10000)

DIRECTION, PORT = 0, 1  # the port's two addresses

_LORAM, _HIRAM, _CHAREN = 0x01, 0x02, 0x04
_PULLED_UP = 0x17  # those three, and the switch that says no button of the recorder is down


class Banks:
    def __init__(self, memory_map: bytearray) -> None:
        self.map = memory_map
        self.map[DIRECTION] = self.map[PORT] = CHIP
        self.registers = bytearray(2)
        self.select()

    def read(self, address: int) -> int:
        direction, data = self.registers
        return direction if address == DIRECTION else data & direction | _PULLED_UP & ~direction

    def write(self, address: int, value: int) -> None:
        self.registers[address] = value
        self.select()

    def select(self) -> None:
        lines = self.read(PORT)
        for area, kind in (
            (BASIC_ROM, ROM if lines & _LORAM and lines & _HIRAM else RAM),
            (IO, (CHIP if lines & _CHAREN else ROM) if lines & (_LORAM | _HIRAM) else RAM),
            (KERNAL_ROM, ROM if lines & _HIRAM else RAM),
        ):
            if self.map[area.start] != kind:
                self.map[area.start : area.stop] = bytes([kind]) * len(area)
