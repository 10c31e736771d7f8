"""What the Plus/4 adds to the scan of the keys: function keys with texts, and Ctrl-S."""

from __future__ import annotations

from emu.machines.cbm.kernal.edition import FLAG
from emu.machines.cbm.kernal.keyboard import Keyboard
from emu.machines.cbm.layout import CONTROL
from emu.machines.plus4.firmware.workarea import AREA, KEYBUF, KEYIDX, KYNDX, PKYBUF, STPDSB, STPFLG

FUNCTION_KEYS = bytes((0x85, 0x89, 0x86, 0x8A, 0x87, 0x8B, 0x88, 0x8C))  # in the order that KEY numbers them
FUNCTION_TEXTS = (
    b"GRAPHIC",
    b'DLOAD"',
    b"DIRECTORY\r",
    b"SCNCLR\r",
    b'DSAVE"',
    b"RUN\r",
    b"LIST\r",
    b"HELP\r",
)

_SET_CHANGE_DELAY = 0x08  # shifted right until it is gone


class Plus4Keyboard(Keyboard):
    def reset(self) -> None:
        super().reset()
        self.ram[AREA.lstshf] = self.ram[STPFLG] = 0
        self.ram[AREA.rptflg] = FLAG
        self.flush()

    def decode(self, number: int, modifiers: int) -> None:
        if modifiers & CONTROL and number == self.layout.numbers["s"] and not self.ram[STPDSB]:
            self.ram[STPFLG] = number
        else:
            super().decode(number, modifiers)

    def _note_modifiers(self, scans: int) -> None:
        self.ram[AREA.lstshf] >>= scans

    def _may_change_set(self) -> bool:
        if self.ram[AREA.lstshf]:
            return False
        self.ram[AREA.lstshf] = _SET_CHANGE_DELAY
        return True

    def _accept(self, code: int) -> None:
        ram = self.ram
        ram[STPFLG] = 0
        if code in FUNCTION_KEYS:
            length = KEYBUF + FUNCTION_KEYS.index(code)
            ram[KYNDX], ram[KEYIDX] = ram[length], sum(ram[KEYBUF:length]) & 0xFF
        else:
            super()._accept(code)

    @property
    def has_key(self) -> bool:
        return bool(self.ram[KYNDX]) or super().has_key

    def take(self) -> int | None:
        """A function key's text goes first."""
        ram = self.ram
        if not ram[KYNDX]:
            return super().take()
        code = ram[PKYBUF + ram[KEYIDX]]
        ram[KYNDX] -= 1
        ram[KEYIDX] = ram[KEYIDX] + 1 & 0xFF
        self.clock.now += self.costs.KEY_TAKEN
        return code
