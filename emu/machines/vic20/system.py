"""A Commodore VIC-20: BASIC 2 on the firmware on the hardware."""

from __future__ import annotations

from basic.cbm.v2.interpreter import Vic20Basic
from emu.machines.cbm.classic.machine import Classic
from emu.machines.vic20.firmware import KERNAL
from emu.machines.vic20.hardware import Vic20Hardware


class Vic20(Classic):
    kernal = KERNAL

    def build_hardware(self) -> Vic20Hardware:
        return Vic20Hardware(self.ram, self.clock, self.advance_sound, self.setup)

    def build_basic(self) -> Vic20Basic:
        return Vic20Basic(self)
