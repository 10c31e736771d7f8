"""The screen editor: PINLIN and INLIN. Keys change the screen, and Return reads a line back from it."""

from __future__ import annotations

from collections.abc import Callable

from emu.machines.machine import Machine
from emu.machines.msx.charset import GRAPHIC_OFFSET, GRAPHIC_PREFIX
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.characters import SPACE
from emu.machines.msx.firmware.console import TAB_WIDTH, Console
from emu.machines.msx.firmware.hooks import H_INLI, H_PINL, Hooks
from emu.machines.msx.firmware.keyboard import Keyboard
from emu.machines.msx.firmware.sound import Sound
from emu.machines.msx.firmware.text_screen import ROWS
from emu.machines.msx.firmware.traps import Traps
from emu.machines.msx.firmware.workarea import (
    AUTFLG,
    BASROM,
    BUF,
    CSRSW,
    CSRX,
    CSRY,
    CSTYLE,
    FSTPOS,
    INSFLG,
    INTFLG,
)

LONGEST_LINE = 254

_CTRL_C = 0x03
_TAB = 0x09
_RETURN = 0x0D
_CURSOR_RIGHT = b"\x1c"
_UNDERLINE = 0xAF  # in CSTYLE: anything but zero would do

_WORD_CHARACTERS = frozenset(
    [code for code in range(0x80) if chr(code).isalnum()] + [*range(0x86, 0xA0), *range(0xA6, 0x100)]
)


class Editor:
    def __init__(
        self, machine: Machine, console: Console, keyboard: Keyboard, traps: Traps, sound: Sound, hooks: Hooks
    ) -> None:
        self.machine = machine
        self.ram = machine.ram
        self.clock = machine.clock
        self.keyboard = keyboard
        self.console = console
        self.traps = traps
        self.sound = sound
        self.hooks = hooks
        self.abandoned = False  # Ctrl-C or Ctrl-Stop ended the last line
        self.editing = False

    def start(self, reply: bool) -> None:
        self.hooks.call(H_INLI if reply else H_PINL)
        row, column = self.console.cursor
        if reply or self.ram[AUTFLG]:
            if row != 1:
                self.console.set_continues(row - 1, False)
        else:
            row, column = 0, 1
        self.ram[FSTPOS], self.ram[FSTPOS + 1] = row, column
        self.machine.catch_up()
        self.ram[INTFLG] = 0
        self.editing = True

    def read_line(self) -> bytes | None:
        """Use the keys that have come. The line is also left in BUF."""
        while (key := self.keyboard.wait_for_key()) is not None:
            self.clock.now += costs.EDITOR_KEY
            if key in (_RETURN, _CTRL_C):
                self.abandoned = key == _CTRL_C and not self._is_unstoppable()
                line = self._enter() if key == _RETURN else self._abandon()
                self.ram[BUF : BUF + len(line) + 1] = line + b"\0"
                self.editing = False
                return line
            if command := _COMMANDS.get(key):
                self.console.lift_cursor()
                command(self)
                self.console.drop_cursor()
            else:
                self._type(key)
        return None

    def _is_unstoppable(self) -> bool:
        return self.traps.stop_is_trapped() or bool(self.ram[BASROM])

    # Typing

    def _type(self, key: int) -> None:
        if key == _TAB:
            self._tab()
            return
        if key < SPACE and key != GRAPHIC_PREFIX:
            self._set_inserting(False)
        elif key >= SPACE and self.ram[INSFLG]:
            self.console.lift_cursor()
            self._open_gap()
            self.console.drop_cursor()
        self.console.write(bytes([key]))

    def _tab(self) -> None:
        for _ in range(TAB_WIDTH):  # in a graphics mode the cursor never arrives
            self._type(SPACE)
            if not (self.ram[CSRX] - 1) % TAB_WIDTH:
                return

    def _set_inserting(self, inserting: bool) -> None:
        self.ram[INSFLG] = 0xFF if inserting else 0
        self.ram[CSTYLE] = _UNDERLINE if inserting else 0

    def _toggle_inserting(self) -> None:
        self._set_inserting(not self.ram[INSFLG])

    def _open_gap(self) -> None:
        """Push the rest of the line one place along, into a new row if need be."""
        console = self.console
        row, column = console.cursor
        carried = SPACE
        while True:
            cells = bytes([carried]) + console.rest_of_row(row, column)
            self._rewrite(row, column, cells[:-1])
            carried = cells[-1]
            if console.continues(row):
                row += 1
            elif carried == SPACE and column != console.width:
                return
            else:
                row = self._add_row(row)
                if carried == SPACE:
                    return
            column = 1

    def _add_row(self, last: int) -> int:
        """Lengthen the line that ends in row `last`. Gives the new row, after any scrolling."""
        console = self.console
        console.set_continues(last, True)
        if last < console.bottom:
            console.insert_row(last + 1)
            return last + 1
        console.up()
        console.delete_row(1)
        return last

    def _rewrite(self, row: int, column: int, cells: bytes | bytearray) -> None:
        self.console.place(row, column, cells)
        self.clock.now += costs.CELL_SHIFTED * len(cells)

    # Deleting

    def _backspace(self) -> None:
        row, column = self.console.cursor
        if column != 1 or self.console.continues(row - 1):
            self.console.left()
        self._close_gap()

    def _delete(self) -> None:
        row, column = self.console.cursor
        if column == self.console.width and not self.console.continues(row):
            self._close_gap()
        else:
            self.console.drop_cursor()
            self.console.write(_CURSOR_RIGHT)
            self.console.lift_cursor()
            self._backspace()

    def _close_gap(self) -> None:
        """Pull the rest of the line back over the character at the cursor."""
        console = self.console
        row, column = console.cursor
        while True:
            continues = console.continues(row)
            cells = console.rest_of_row(row, column)[1:]
            cells.append(console.cell(row + 1, 1) if continues else SPACE)
            self._rewrite(row, column, cells)
            if not continues:
                return
            row, column = row + 1, 1

    def _erase_rest(self) -> None:
        row, column = self.console.cursor
        for each in range(row, self._last_row() + 1):
            self.console.erase_to_end(each, column if each == row else 1)
        self._set_inserting(False)

    def _erase_line(self) -> None:
        self.console.move_to(*self._line_start())
        self._erase_rest()

    # Moving

    def _to_line_end(self) -> None:
        row = self._last_row()
        self.console.move_after(row, len(self.console.rest_of_row(row, 1).rstrip(b" ")))
        self._set_inserting(False)

    def _to_next_word(self) -> None:
        console = self.console
        console.left()
        corner = console.bottom, console.width
        if self._find(console.right, corner, in_word=False):
            self._find(console.right, corner, in_word=True)
        self._set_inserting(False)

    def _to_previous_word(self) -> None:
        console, home = self.console, (1, 1)
        if self._find(console.left, home, in_word=True) and self._find(console.left, home, in_word=False):
            console.right()
        self._set_inserting(False)

    def _find(self, step: Callable[[], object], limit: tuple[int, int], in_word: bool) -> bool:
        """Move at least once, until in a word or out of one. False if the cursor reached `limit` first."""
        while True:
            step()
            self.clock.now += costs.CELL_READ
            if self.console.cursor == limit:
                return False
            if (self.console.cell(*self.console.cursor) in _WORD_CHARACTERS) == in_word:
                return True

    # Lines

    def _line_start(self) -> tuple[int, int]:
        """A reply starts after its prompt."""
        row, _ = self.console.cursor
        while row > 1 and self.console.continues(row - 1):
            row -= 1
        return row, self.ram[FSTPOS + 1] if row == self.ram[FSTPOS] else 1

    def _last_row(self) -> int:
        row, _ = self.console.cursor
        while row < ROWS and self.console.continues(row):
            row += 1
        return row

    def _enter(self) -> bytes:
        row, column = self._line_start()
        self.console.lift_cursor()
        line, row, column = self._read(row, 1 if self.ram[AUTFLG] else column)
        self.console.drop_cursor()
        self._leave(row, column)
        return line.rstrip(b" ")

    def _read(self, row: int, first: int) -> tuple[bytes, int, int]:
        """The line from this place on, and the place to go down from: where it was cut, if too long."""
        line = bytearray()
        while True:
            for column, code in enumerate(self.console.rest_of_row(row, first), first):
                self.clock.now += costs.CELL_READ
                codes = _character(code)
                if len(line) + len(codes) >= LONGEST_LINE:
                    fits = len(line) + len(codes) == LONGEST_LINE
                    return bytes(line + codes if fits else line), row, column
                line += codes
            if row >= ROWS or not self.console.continues(row):
                return bytes(line), row, 1
            row, first = row + 1, 1

    def _abandon(self) -> bytes:
        self.sound.reset()
        # Redrawing the cursor of CSRSW makes the BIOS forget that it had found the last row.
        self._leave(self.ram[CSRY] if self.ram[CSRSW] else self._last_row(), 1)
        return b""

    def _leave(self, row: int, column: int) -> None:
        self.console.set_continues(row, False)
        self.console.locate(row, column)
        self._set_inserting(False)
        self.console.write(b"\n" if self.abandoned else b"\n\r")


def _character(video_code: int) -> bytes:
    if video_code >= SPACE:
        return bytes([video_code])
    return bytes([GRAPHIC_PREFIX, video_code + GRAPHIC_OFFSET]) if video_code else b""


_COMMANDS: dict[int, Callable[[Editor], None]] = {
    0x02: Editor._to_previous_word,  # Ctrl-B
    0x05: Editor._erase_rest,  # Ctrl-E
    0x06: Editor._to_next_word,  # Ctrl-F
    0x08: Editor._backspace,
    0x0E: Editor._to_line_end,  # Ctrl-N
    0x12: Editor._toggle_inserting,
    0x15: Editor._erase_line,  # Ctrl-U
    0x1B: lambda editor: None,  # Esc must not reach the console
    0x7F: Editor._delete,
}
