"""A Commodore 64: BASIC 2 on the firmware on the hardware."""

from __future__ import annotations

from basic.cbm.v2.interpreter import C64Basic
from emu.machines.c64.firmware import KERNAL
from emu.machines.c64.hardware import C64Hardware
from emu.machines.cbm.classic.machine import Classic


class C64(Classic):
    kernal = KERNAL

    def build_hardware(self) -> C64Hardware:
        return C64Hardware(self.ram, self.clock, self.advance_sound, self.setup)

    def build_basic(self) -> C64Basic:
        return C64Basic(self)

    def peek_mapped(self, address: int, kind: int) -> int:
        if address == self.area.stkey:  # the KERNAL's copy of a port, from which some games read joystick 1
            self.joysticks_read |= 1 << 1
        return super().peek_mapped(address, kind)
