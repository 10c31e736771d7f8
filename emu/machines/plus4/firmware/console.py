"""What the Plus/4 adds to CHROUT: ESC sequences, flashing, and colours with luminances."""

from __future__ import annotations

from emu.machines.cbm.kernal.console import ESCAPE, HOME, SHIFTED, Action, Console
from emu.machines.cbm.kernal.edition import FLAG, Edition
from emu.machines.plus4.firmware.screen import WindowScreen
from emu.machines.plus4.firmware.workarea import AREA, COLKEY, COLSW, FLASH, INSFLG, SCRDIS

FLASH_ON, FLASH_OFF = 0x82, 0x84

# Each colour with the luminance that it has until a program changes COLKEY.
_LUMINANCES = 0, 7, 3, 6, 4, 3, 4, 7, 4, 2, 5, 6, 5, 6, 2, 5
INKS = bytes(luminance << 4 | colour for colour, luminance in enumerate(_LUMINANCES))


class Plus4Console(Console):
    screen: WindowScreen

    def __init__(self, screen: WindowScreen, kernal: Edition) -> None:
        super().__init__(screen, screen.hardware, kernal)
        self.controls |= {
            FLASH_ON: self._setter(FLASH, FLAG),
            FLASH_OFF: self._setter(FLASH, 0),
            HOME: self._home,
        }
        self._escapes: dict[str, Action] = {
            "A": self._setter(INSFLG, 0xFF),
            "B": screen.set_bottom_right,
            "C": self._setter(INSFLG, 0),
            "D": screen.delete_line,
            "I": screen.insert_line,
            "J": screen.to_line_start,
            "K": screen.to_line_end,
            "L": self._setter(SCRDIS, 0),
            "M": self._setter(SCRDIS, FLAG),
            "N": screen.normal_screen,
            "O": self._cancel_modes,
            "P": screen.erase_to_start,
            "Q": screen.erase_to_end,
            "R": screen.reduced_screen,
            "T": screen.set_top_left,
            "V": screen.scroll_up,
            "W": screen.scroll_down,
        }

    def escape(self, letter: int) -> None:
        self.clock.now += self.costs.CONTROL_CODE
        if action := self._escapes.get(chr(letter & ~SHIFTED)):
            action()

    def _is_shown(self, code: int) -> bool:
        return self.ram[AREA.lstchr] != ESCAPE != code and super()._is_shown(code)

    def _obey(self, code: int) -> None:
        if self.ram[AREA.lstchr] == ESCAPE:
            self.escape(code)
        else:
            super()._obey(code)

    def _set_ink(self, colour: int) -> None:
        ram = self.ram
        ram[AREA.color] = INKS[colour] if ram[COLSW] & FLAG else ram[COLKEY + colour]

    def _cancel_modes(self) -> None:
        super()._cancel_modes()
        self.ram[FLASH] = 0

    def _home(self) -> None:
        if self.ram[AREA.lstchr] == HOME:
            self.screen.reset_window()
        self.screen.home()
