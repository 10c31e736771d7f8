"""A Commodore Plus/4, or with 16 KB a C16: BASIC 3.5 on the firmware on the board."""

from __future__ import annotations

from basic.cbm.v35.interpreter import Basic35
from emu.chips.mos6502 import Registers
from emu.machines.plus4.firmware.graphics import Graphics
from emu.machines.plus4.firmware.kernal import Plus4Firmware
from emu.machines.plus4.firmware.sound import Voices
from emu.machines.plus4.hardware.board import Board
from emu.machines.plus4.hardware.clock import UnevenClock


class Plus4(Plus4Firmware):
    def build_hardware(self) -> Board:
        self.clock = UnevenClock()
        return Board(self.ram, self.clock, self.advance_sound, self.setup)

    def build_basic(self) -> Basic35:
        return Basic35(self, Graphics(self, self.hardware.ted), Voices(self, self.hardware))

    def serve(self, cpu: Registers) -> bool:
        from emu.machines.plus4.firmware import routines  # most listings call none

        return routines.at.serve(self, cpu)
