"""The printer, which is always ready."""

from __future__ import annotations

from emu.machines.machine import Machine
from emu.machines.msx.firmware.hooks import H_LPTO, H_LPTS, Hooks


class Printer:
    def __init__(self, machine: Machine, hooks: Hooks) -> None:
        self.machine = machine
        self.hooks = hooks

    def write(self, text: bytes) -> None:
        """LPTOUT, for each character."""
        printed = bytearray()
        for code in text:
            result = self.hooks.call(H_LPTO, code)
            if not result.skips:
                self.hooks.call(H_LPTS)
                printed.append(result.a)
        self.machine.basic.listener.line_printed(bytes(printed))
