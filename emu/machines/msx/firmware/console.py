"""CHPUT with its control codes and escape sequences, the cursor, and the function-key row."""

from __future__ import annotations

import re
from collections.abc import Callable

from basic.core.memory import word
from emu.machines.font import GLYPH_SIZE
from emu.machines.machine import Machine
from emu.machines.msx.charset import GRAPHIC_OFFSET, GRAPHIC_PREFIX
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.characters import LABELS, SPACE, is_graphic, label_row
from emu.machines.msx.firmware.hooks import H_CHPU, H_DSPC, H_DSPF, H_ERAC, H_ERAF, H_ISFL, H_OUTD, Hooks
from emu.machines.msx.firmware.sound import Sound
from emu.machines.msx.firmware.text_screen import ROWS, TextScreen
from emu.machines.msx.firmware.video import Video
from emu.machines.msx.firmware.workarea import (
    CGPBAS,
    CNSDFG,
    CODSAV,
    CRTCNT,
    CSRSW,
    CSRX,
    CSRY,
    CSTYLE,
    ESCCNT,
    FNKSTR,
    FNKSWI,
    FUNCTION_KEY_SIZE,
    GRAPHICS,
    GRPHED,
    LINLEN,
    LINTTB,
    NAMBAS,
    RET,
    SCRMOD,
    TTYPOS,
    is_shifted,
)

TAB_WIDTH = 8
DELETE = 0x7F
CURSOR = 0xFF  # the character whose pattern is redrawn to make the cursor

_UNDERLINE_HEIGHT = 3

# What ESCCNT says is to come next.
_RESET_MODE, _SET_MODE, _COLUMN, _ROW, _COMMAND = 1, 2, 3, 4, 0xFF
_MODES = {ord("4"): CSTYLE, ord("5"): CSRSW}

_PIECES = re.compile(rb"([\x20-\x7e\x80-\xff]+)|(.)", re.DOTALL)
_BLANKING_CONTROLS = bytes(SPACE if code < SPACE or code == DELETE else code for code in range(256))


def _coordinate(code: int, limit: int) -> int:
    """A row or a column, as ESC Y gives it."""
    return code - SPACE + 1 if SPACE <= code < SPACE + limit else limit


class Console(TextScreen):
    def __init__(self, machine: Machine, video: Video, sound: Sound, hooks: Hooks) -> None:
        super().__init__(machine, video)
        self.sound = sound
        self.hooks = hooks
        self.waiting = False  # the cursor stands there only until a key comes

    # CHPUT

    def write(self, text: bytes) -> None:
        """OUTDO, for each character."""
        if self._is_ordinary():
            ram, column, count = self.ram, self.ram[CSRX], len(text)
            if column < column + count <= ram[LINLEN] and text.translate(_BLANKING_CONTROLS) == text:
                self.video.write(self.address(ram[CSRY], column), text)
                self.clock.now += costs.CHARACTER * count
                ram[CSRX] = column + count
                ram[TTYPOS] = column + count - 1
                return
            if text == b"\r\n":
                self.clock.now += 2 * costs.CONTROL_CODE
                ram[CSRX], ram[TTYPOS] = 1, 0
                self.line_feed()
                return
        if self.ram[H_CHPU] == self.ram[H_OUTD] == self.ram[H_ISFL] == RET:
            self._show(text)
            return
        for code in text:
            result = self.hooks.call(H_OUTD, code)
            if not result.skips:
                self.hooks.call(H_ISFL, result.a)
                self.put(result.a)

    def _is_ordinary(self) -> bool:
        """A text mode, with no cursor showing, no sequence begun and no hook set."""
        ram = self.ram
        if ram[SCRMOD] >= GRAPHICS or self.waiting or ram[CSRSW] or ram[ESCCNT] or ram[GRPHED]:
            return False
        return ram[H_CHPU] == ram[H_OUTD] == ram[H_ISFL] == RET

    def put(self, code: int) -> None:
        """CHPUT"""
        result = self.hooks.call(H_CHPU, code)
        if not result.skips:
            self._show(bytes([result.a]))

    def _show(self, text: bytes) -> None:
        ram = self.ram
        if ram[SCRMOD] >= GRAPHICS:
            self.clock.now += costs.UNSEEN_CHARACTER * len(text)
            return
        if self.waiting:
            self.show_cursor(False)
        if ram[CSRSW]:
            self._erase_cursor()
        for plain, other in _PIECES.findall(text):
            if other or ram[ESCCNT] or ram[GRPHED]:
                for code in plain or other:
                    self._put(code)
            else:
                self._print(plain)
        if ram[CSRSW]:
            self._draw_cursor()
            self.clock.now += costs.CURSOR * (len(text) - 1)  # the BIOS redraws it after each character
        if text:
            ram[TTYPOS] = ram[CSRX] - 1 & 0xFF

    def _put(self, code: int) -> None:
        ram = self.ram
        headed, ram[GRPHED] = ram[GRPHED], 0
        if headed and is_graphic(code):
            self._print(bytes([code - GRAPHIC_OFFSET]))
        elif code == GRAPHIC_PREFIX and not headed:
            ram[GRPHED] = code
            self.clock.now += costs.GRAPHIC_PREFIX
        elif ram[ESCCNT]:
            self._escape(code)
            self.clock.now += costs.CONTROL_CODE
        elif code < SPACE or code == DELETE:
            self.clock.now += costs.CONTROL_CODE
            if action := _CONTROL_CODES.get(code):
                action(self)
        else:
            self._print(bytes([code]))

    def _print(self, codes: bytes) -> None:
        ram = self.ram
        self.clock.now += costs.CHARACTER * len(codes)
        while codes:
            row, column = ram[CSRY], ram[CSRX]
            room = (ram[LINLEN] - column & 0xFF) + 1
            self.video.write(self.address(row, column), codes[:room])
            if len(codes) < room:
                ram[CSRX] = column + len(codes) & 0xFF
                return
            codes = codes[room:]
            self.set_continues(row, True)
            ram[CSRX] = 1
            self.line_feed()

    def _escape(self, code: int) -> None:
        ram = self.ram
        expected, ram[ESCCNT] = ram[ESCCNT], 0
        if expected in (_RESET_MODE, _SET_MODE):
            if code in _MODES:
                ram[_MODES[code]] = expected == _SET_MODE
        elif expected == _ROW:
            ram[CSRY] = _coordinate(code, self.bottom)
            ram[ESCCNT] = _COLUMN
        elif expected == _COLUMN:
            ram[CSRX] = _coordinate(code, self.width)
        elif action := _ESCAPES.get(code):
            action(self)

    def locate(self, row: int, column: int) -> None:
        """POSIT"""
        row, column, ram = row + SPACE - 1 & 0xFF, column + SPACE - 1 & 0xFF, self.ram
        if row >= SPACE and column >= SPACE and self._is_ordinary():
            ram[CSRY], ram[CSRX] = _coordinate(row, self.bottom), _coordinate(column, ram[LINLEN])
            ram[TTYPOS] = ram[CSRX] - 1 & 0xFF
            self.clock.now += 4 * costs.CONTROL_CODE
        else:
            self.write(b"\x1bY" + bytes([row, column]))

    def _expect(self, what: int) -> None:
        self.ram[ESCCNT] = what

    def _tab(self) -> None:
        self._print(b" ")
        while (self.ram[CSRX] - 1) % TAB_WIDTH:
            self._print(b" ")

    def clear(self) -> None:
        self.video.fill(word(self.ram, NAMBAS), ROWS * self.stride, SPACE)
        self.move_to(1, 1)
        self.ram[LINTTB : LINTTB + ROWS] = range(ROWS, 0, -1)
        self.refresh_function_keys()

    def _at_row_start(self, action: Callable[[int], None]) -> None:
        self.carriage_return()
        action(self.ram[CSRY])

    # The cursor is a character, drawn as the inverse of the one that it covers

    def show_cursor(self, shown: bool) -> None:
        """While waiting for a key. With CSRSW set it is there all the time."""
        if shown != self.waiting:
            self.waiting = shown
            if not self.ram[CSRSW]:
                (self._draw_cursor if shown else self._erase_cursor)()

    def lift_cursor(self) -> None:
        """Take the cursor of CSRSW off the screen, so that the text can be worked on."""
        if self.ram[CSRSW]:
            self._erase_cursor()

    def drop_cursor(self) -> None:
        if self.ram[CSRSW]:
            self._draw_cursor()

    def _draw_cursor(self) -> None:
        ram = self.ram
        if self.hooks.skips(H_DSPC) or ram[SCRMOD] >= GRAPHICS:
            return
        patterns = word(ram, CGPBAS)
        ram[CODSAV] = self.cell(*self.cursor)
        glyph = self.video.read(patterns + ram[CODSAV] * GLYPH_SIZE, GLYPH_SIZE)
        height = _UNDERLINE_HEIGHT if ram[CSTYLE] else GLYPH_SIZE
        glyph[-height:] = [pixels ^ 0xFF for pixels in glyph[-height:]]
        self.video.write(patterns + CURSOR * GLYPH_SIZE, glyph)
        self.place(*self.cursor, bytes([CURSOR]))
        self.clock.now += costs.CURSOR

    def _erase_cursor(self) -> None:
        if not self.hooks.skips(H_ERAC) and self.ram[SCRMOD] < GRAPHICS:
            self.place(*self.cursor, self.ram[CODSAV : CODSAV + 1])

    # The function keys

    def show_function_keys(self, shown: bool) -> None:
        """DSPFNK and ERAFNK"""
        ram = self.ram
        if self.hooks.skips(H_DSPF if shown else H_ERAF):
            return
        ram[CNSDFG] = 0xFF if shown else 0
        if ram[SCRMOD] >= GRAPHICS:
            return
        if not shown:
            self.erase_to_end(ram[CRTCNT], 1)
            return
        if ram[CSRY] == ram[CRTCNT]:
            self.write(b"\n")
        ram[FNKSWI] = not is_shifted(self.ram)
        size = LABELS * FUNCTION_KEY_SIZE
        start = FNKSTR if ram[FNKSWI] else FNKSTR + size
        self.place(ram[CRTCNT], 1, label_row(bytes(ram[start : start + size]), self.width))
        self.clock.now += costs.FUNCTION_KEYS

    def refresh_function_keys(self) -> None:
        """FNKSB"""
        if self.ram[CNSDFG]:
            self.show_function_keys(True)

    def follow_shift(self) -> None:
        """Holding Shift shows the second five."""
        if self.ram[SCRMOD] < GRAPHICS and self.ram[FNKSWI] == is_shifted(self.ram):
            self.show_function_keys(True)


_Actions = dict[int, Callable[[Console], object]]

_CONTROL_CODES: _Actions = {
    0x07: lambda console: console.sound.beep(),
    0x08: Console.left,
    0x09: Console._tab,
    0x0A: Console.line_feed,
    0x0B: lambda console: console.move_to(1, 1),
    0x0C: Console.clear,
    0x0D: Console.carriage_return,
    0x1B: lambda console: console._expect(_COMMAND),
    0x1C: Console.right,
    0x1D: Console.left,
    0x1E: Console.up,
    0x1F: Console.down,
    DELETE: Console.rub_out,
}

_ESCAPES: _Actions = {
    ord("A"): Console.up,
    ord("B"): Console.down,
    ord("C"): lambda console: console.along_row(+1, console.width),
    ord("D"): lambda console: console.along_row(-1, 1),
    ord("E"): Console.clear,
    ord("H"): lambda console: console.move_to(1, 1),
    ord("J"): Console.erase_below,
    ord("K"): lambda console: console.erase_to_end(*console.cursor),
    ord("L"): lambda console: console._at_row_start(console.insert_row),
    ord("M"): lambda console: console._at_row_start(console.delete_row),
    ord("Y"): lambda console: console._expect(_ROW),
    ord("j"): Console.clear,
    ord("l"): lambda console: console.erase_to_end(console.ram[CSRY], 1),
    ord("x"): lambda console: console._expect(_RESET_MODE),
    ord("y"): lambda console: console._expect(_SET_MODE),
}
