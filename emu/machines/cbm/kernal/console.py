"""CHROUT to the screen: characters, control codes, and the quote, insert and reverse modes."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from emu.machines.cbm import petscii
from emu.machines.cbm.hardware import Hardware
from emu.machines.cbm.kernal.edition import FLAG, Edition
from emu.machines.cbm.kernal.screen import Screen

RETURN, SHIFT_RETURN = 0x0D, 0x8D
LOCK_SET, UNLOCK_SET = 0x08, 0x09
LOWER_CASE, UPPER_CASE = 0x0E, 0x8E
DOWN, UP = 0x11, 0x91
REVERSE_ON, REVERSE_OFF = 0x12, 0x92
HOME, CLEAR = 0x13, 0x93
DELETE, INSERT = 0x14, 0x94
RIGHT, LEFT = 0x1D, 0x9D
ESCAPE = 0x1B  # only the Plus/4 gives it a meaning
QUOTE = 0x22
SHIFTED = 0x80
COLOURS = bytes.fromhex("90 05 1c 9f 9c 1e 1f 9e 81 95 96 97 98 99 9a 9b")  # their codes, from black on

_PRINTABLE = re.compile(rb"[\x20-\x7f\xa0-\xff]+")
_MOVES = re.compile(rb"\x11+|\x1d+")
_NOT_CONTROL = 0x60  # a control code has neither of these bits

# Where a control code is shown and not obeyed, it is as the reverse of the character 64 further on.
_SCREEN_CODES = bytes(
    petscii.screen_code(code) if code & _NOT_CONTROL else petscii.screen_code(code + 0x40) | petscii.REVERSE
    for code in range(256)
)
_REVERSED_CODES = bytes(code | petscii.REVERSE for code in _SCREEN_CODES)

Action = Callable[[], object]


class Console:
    def __init__(self, screen: Screen, hardware: Hardware, kernal: Edition) -> None:
        self.screen = screen
        self.ram = hardware.ram
        self.clock = hardware.clock
        self.area, self.costs = kernal.area, kernal.costs
        costs = kernal.costs
        self._own_costs = {LEFT: costs.CURSOR_STEP, RIGHT: costs.CURSOR_STEP, DELETE: costs.DELETE}
        for tried, code in enumerate(reversed(COLOURS[: kernal.colours])):
            self._own_costs[code] = costs.COLOUR_CODE + costs.COLOUR_TRIED * tried
        # The KERNAL gives the other control codes no meaning.
        self.controls: dict[int, Action] = {
            **{code: partial(self._set_ink, number) for number, code in enumerate(COLOURS[: kernal.colours])},
            LOCK_SET: partial(self._lock_set, FLAG),
            UNLOCK_SET: partial(self._lock_set, 0),
            LOWER_CASE: partial(hardware.select_set, True),
            UPPER_CASE: partial(hardware.select_set, False),
            REVERSE_ON: self._setter(self.area.rvs, REVERSE_ON),
            REVERSE_OFF: self._setter(self.area.rvs, 0),
            UP: screen.up,
            DOWN: screen.down,
            LEFT: screen.left,
            RIGHT: screen.right,
            HOME: screen.home,
            CLEAR: screen.clear,
            DELETE: screen.delete,
            INSERT: screen.insert,
        }

    def write(self, text: bytes) -> None:
        self.ram[self.area.crsw] = 0
        at, end = 0, len(text)
        while at < end:
            code = text[at]
            if code & _NOT_CONTROL:
                count = self._show_run(text, at)
            else:
                count = self._skip_run(code, len(run[0])) if (run := _MOVES.match(text, at)) else 0
            if not count:
                self._print(code)
            at += count or 1

    def _show_run(self, text: bytes, at: int) -> int:
        """Show at a stroke the characters that just go side by side, and say how many those were."""
        ram, area = self.ram, self.area
        if ram[area.insrt] or not (match := _PRINTABLE.match(text, at, at + self.screen.room())):
            return 0
        run = match[0]
        self.screen.put_run(run.translate(_REVERSED_CODES if ram[area.rvs] else _SCREEN_CODES))
        if QUOTE in run:
            ram[area.qtsw] ^= run.count(QUOTE) & 1
        ram[area.lstchr] = ram[area.data] = run[-1]
        self.clock.now += len(run) * self.costs.CHARACTER
        return len(run)

    def _skip_run(self, code: int, count: int) -> int:
        """Likewise the moves by which listings place the cursor."""
        ram, area, down = self.ram, self.area, code == DOWN
        if ram[area.qtsw] or ram[area.insrt] or ram[area.lstchr] == ESCAPE:
            return 0
        if count := self.screen.skip_rows(count) if down else self.screen.skip_columns(count):
            ram[area.lstchr] = ram[area.data] = code
            self.clock.now += count * (self.costs.CONTROL_CODE if down else self.costs.CURSOR_STEP)
        return count

    def _print(self, code: int) -> None:
        ram, area = self.ram, self.area
        if code in (RETURN, SHIFT_RETURN):
            self.clock.now += self.costs.NEW_LINE
            self.screen.new_line()
            self._cancel_modes()
        elif self._is_shown(code):
            self._show(code)
        else:
            self._obey(code)
        ram[area.lstchr] = ram[area.data] = code
        if ram[area.insrt]:
            ram[area.qtsw] >>= 1

    def _is_shown(self, code: int) -> bool:
        """Quote and insert mode show control codes, but each lets through the key that mends it."""
        ram, area = self.ram, self.area
        return bool(
            code & _NOT_CONTROL or (ram[area.qtsw] and code != DELETE) or (ram[area.insrt] and code != INSERT)
        )

    def _show(self, code: int) -> None:
        ram, area = self.ram, self.area
        self.clock.now += self.costs.CHARACTER
        if code == QUOTE:
            ram[area.qtsw] ^= 1
        if ram[area.insrt]:
            ram[area.insrt] -= 1
        self.screen.put((_REVERSED_CODES if ram[area.rvs] else _SCREEN_CODES)[code])

    def _obey(self, code: int) -> None:
        self.clock.now += self._own_costs.get(code, self.costs.CONTROL_CODE)
        if action := self.controls.get(code):
            action()

    # Modes

    def _setter(self, address: int, value: int) -> Action:
        return partial(self.ram.__setitem__, address, value)

    def _set_ink(self, colour: int) -> None:
        self.ram[self.area.color] = colour

    def _lock_set(self, flag: int) -> None:
        self.ram[self.area.mode] = self.ram[self.area.mode] & ~FLAG | flag

    def _cancel_modes(self) -> None:
        ram, area = self.ram, self.area
        ram[area.insrt] = ram[area.rvs] = ram[area.qtsw] = 0
