"""BASIC's file calls, each of which goes through its vector if a program has moved that."""

from __future__ import annotations

from basic.core.errors import BasicError, UnsupportedError
from basic.core.memory import set_word
from emu.chips.mos6502 import Registers
from emu.machines.cbm.hooks import Hooks
from emu.machines.cbm.kernal.channels import Channels
from emu.machines.cbm.kernal.console import RETURN
from emu.machines.cbm.kernal.devices import SCREEN, Error
from emu.machines.cbm.kernal.edition import Edition
from emu.machines.cbm.kernal.editor import Editor
from emu.machines.cbm.kernal.logical_files import Owner

_NAME = 0x0140  # where a file's name is put for the call: a part of the stack that BASIC here does not use
_LONGEST_NAME = 0x40


class HookedChannels(Channels):
    def __init__(self, machine: Owner, editor: Editor, kernal: Edition, hooks: Hooks) -> None:
        super().__init__(machine, editor, kernal)
        self._hooks = hooks

    def _call(self, name: str, a: int = 0, x: int = 0) -> Registers:
        """For a call that reports an error by the carry."""
        cpu = self._hooks.call(name, a, x)
        if not cpu.carry:
            return cpu
        if cpu.a not in tuple(Error):
            raise UnsupportedError(f"the KERNAL has no error number {cpu.a}")
        raise BasicError(cpu.a)

    def _describe(self, name: bytes, device: int, secondary: int) -> None:
        ram, area, name = self._ram, self._area, name[:_LONGEST_NAME]
        ram[area.fa], ram[area.sa], ram[area.fnlen] = device, secondary, len(name)
        ram[_NAME : _NAME + len(name)] = name
        set_word(ram, area.fnadr, _NAME)

    def open(self, number: int, device: int, secondary: int, name: bytes) -> None:
        if "OPEN" in self._hooks.live:
            self._ram[self._area.la] = number
            self._describe(name, device, secondary)
            self._call("OPEN")
        else:
            super().open(number, device, secondary, name)

    def close(self, number: int) -> None:
        if "CLOSE" in self._hooks.live:
            self._call("CLOSE", a=number)
        else:
            super().close(number)

    def close_all(self) -> None:
        if "CLALL" in self._hooks.live:
            self._hooks.call("CLALL")
        else:
            super().close_all()

    def select_input(self, number: int) -> None:
        if "CHKIN" in self._hooks.live:
            self._call("CHKIN", x=number)
        else:
            super().select_input(number)

    def select_output(self, number: int) -> None:
        if "CHKOUT" in self._hooks.live:
            self._call("CHKOUT", x=number)
        else:
            super().select_output(number)

    def restore_defaults(self) -> None:
        if "CLRCHN" in self._hooks.live:
            self._hooks.call("CLRCHN")
        else:
            super().restore_defaults()

    def read(self) -> int:
        return self._hooks.call("CHRIN").a if "CHRIN" in self._hooks.live else super().read()

    def read_line(self) -> bytes | None:
        """From the keyboard, through a moved vector. None until it has been entered."""
        if self._editor.waiting and not self._editor.keyboard.has_key:
            return None
        line = bytearray()
        while self._hooks.try_call("CHRIN", cpu := Registers()):
            if cpu.a == RETURN or len(line) > 0xFF:
                return bytes(line)
            line.append(cpu.a)
        return None

    def write(self, text: bytes, *, own: bool = False) -> None:
        if "CHROUT" in self._hooks.live:
            if not own and self._ram[self._area.dflto] == SCREEN:
                self._machine.basic.listener.printed(text)
            for code in text:
                self._hooks.call("CHROUT", code)
        else:
            super().write(text, own=own)

    def load(self, name: bytes, device: int, secondary: int, address: int, verify: bool = False) -> int:
        if "LOAD_FILE" not in self._hooks.live:
            return super().load(name, device, secondary, address, verify)
        self._describe(name, device, secondary)
        set_word(self._ram, self._area.memuss, address)
        return self._call("LOAD_FILE", a=verify).xy

    def save(self, name: bytes, device: int, start: int, end: int, secondary: int = 0) -> None:
        if "SAVE_FILE" in self._hooks.live:
            self._describe(name, device, secondary)
            set_word(self._ram, self._area.stal, start)
            set_word(self._ram, self._area.eal, end)
            self._call("SAVE_FILE")
        else:
            super().save(name, device, start, end, secondary)
