"""CHRIN: the user edits anywhere on the screen, and RETURN hands over the line under the cursor."""

from __future__ import annotations

from itertools import islice

from emu.machines.cbm import petscii
from emu.machines.cbm.kernal.console import QUOTE, RETURN, Console
from emu.machines.cbm.kernal.devices import SCREEN
from emu.machines.cbm.kernal.edition import Edition
from emu.machines.cbm.kernal.keyboard import Keyboard

_RUN_KEY = 0x83  # Shift with Run/Stop
_SYMBOLS = 0x20  # in a screen code: not one of those whose reverse stands for a control code
_LONGEST = 0x400  # for a window POKEd inside out, in which the cursor never gets to the end of the line


class Editor:
    def __init__(self, console: Console, keyboard: Keyboard, kernal: Edition) -> None:
        self.console = console
        self.screen = console.screen
        self.keyboard = keyboard
        self.kernal = kernal
        self.ram, self.area = console.ram, kernal.area
        self.waiting = False  # for a key, with the cursor on show

    def start(self) -> None:
        """Note where the prompt ends, so that it is not taken for part of the reply."""
        ram, area = self.ram, self.area
        ram[area.lstp], ram[area.lsxp] = ram[area.pntr], ram[area.tblx]

    def stop_waiting(self) -> None:
        if self.waiting:
            self.waiting = False
            self.screen.hide_cursor()

    def read_line(self) -> bytes | None:
        """The line without its RETURN, which is not printed. None until it has been entered."""
        if not (self.ram[self.area.crsw] or self._edit()):
            return None
        return bytes(islice(iter(self._hand_over, RETURN), _LONGEST))

    def read_keyboard(self) -> int | None:
        """The next character of the line. None until it has been entered."""
        if not self.waiting:
            self.start()
        return self._hand_over() if self.ram[self.area.crsw] or self._edit() else None

    def read_screen(self) -> int:
        """The character under the cursor, as if a line that fills its row had been entered."""
        self.screen.enter_rest()
        return self._hand_over()

    def _edit(self) -> bool:
        """Use the keys that have come. True if one was RETURN."""
        while (key := self.keyboard.take()) is not None:
            self.waiting = False
            self.screen.hide_cursor()
            self.console.clock.now += self.kernal.costs.KEY_EDITED
            if key == RETURN:
                self.ram[self.area.qtsw] = 0
                self.screen.enter_line()
                return True
            if key == _RUN_KEY:
                self.keyboard.stuff(self.kernal.load_and_run)
            else:
                self.console.write(bytes((key,)))
        self.waiting = True
        self.screen.show_cursor()
        return False

    def _hand_over(self) -> int:
        ram, area = self.ram, self.area
        self.console.clock.now += self.kernal.costs.CHARACTER_READ
        if (screen_code := self.screen.take()) is not None:
            return self._character(screen_code)
        ram[area.crsw] = 0
        # When the screen is the output, whoever asked for the line ends it there.
        if ram[area.dfltn] == SCREEN or ram[area.dflto] != SCREEN:
            self.console.write(b"\r")
        return RETURN

    def _character(self, screen_code: int) -> int:
        code = petscii.petscii(screen_code)
        if self.ram[self.area.qtsw] and screen_code & (petscii.REVERSE | _SYMBOLS) == petscii.REVERSE:
            code -= 0x40
        if code == QUOTE:
            self.ram[self.area.qtsw] ^= 1
        return petscii.PI_TOKEN if code == petscii.PI else code
