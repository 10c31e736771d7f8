"""A VIC-20 or a C64, but for its hardware and its edition of BASIC 2."""

from __future__ import annotations

from emu.chips.mos6502 import Registers
from emu.machines.cbm.classic.firmware import ClassicFirmware


class Classic(ClassicFirmware):
    def serve(self, cpu: Registers) -> bool:
        from emu.machines.cbm.classic import routines  # most listings call none

        return routines.at.serve(self, cpu)
