"""What characters, control codes and ESC sequences do in the Plus/4's window."""

from __future__ import annotations

from emu.machines.cbm.kernal.console import ESCAPE, RETURN
from emu.machines.cbm.kernal.devices import SCREEN
from emu.machines.cbm.kernal.edition import FLAG
from emu.machines.cbm.kernal.screen import BLANK, Screen
from emu.machines.plus4.firmware import costs
from emu.machines.plus4.firmware.window import (
    CELLS,
    COLOR,
    COLUMNS,
    LSTP,
    LSXP,
    PNTR,
    ROW_STARTS,
    ROWS,
    TBLX,
    Window,
)
from emu.machines.plus4.firmware.workarea import (
    AREA,
    FLASH,
    INDX,
    INSFLG,
    LINTMP,
    PNT,
    SCBOT,
    SCLF,
    SCRT,
    SCTOP,
    TEDATR,
    TEDSCN,
)
from emu.machines.plus4.hardware.board import Board

INSRT, CRSW = AREA.insrt, AREA.crsw

_NO_CURSOR = CELLS - 1  # the TED's cursor cannot be turned off, only moved out of sight
_BLACK = 0x10
_BYTES = [bytes((value,)) for value in range(256)]


class WindowScreen(Window, Screen):
    hardware: Board
    covered: tuple[int, int] | None = None  # the cell that the cursor is in, and its own colour

    def reset(self) -> None:
        ram = self.ram
        ram[FLASH], ram[COLOR], ram[AREA.hibase] = 0, _BLACK, TEDSCN >> 8
        self.normal_screen()

    def codes(self) -> bytearray:
        return self.ram[TEDSCN : TEDSCN + ROWS * COLUMNS]

    # Characters

    def room(self) -> int:
        """The last column is left to `put`, since the line grows there."""
        ram = self.ram
        if ram[INSFLG] or ram[AREA.lstchr] == ESCAPE or ram[SCRT] >= COLUMNS:
            return 0
        return ram[SCRT] - ram[PNTR] if ram[PNT] | ram[PNT + 1] << 8 == TEDSCN + ROW_STARTS[ram[TBLX]] else 0

    def put_run(self, codes: bytes) -> None:
        ram, count = self.ram, len(codes)
        cell = ROW_STARTS[ram[TBLX]] + ram[PNTR]
        ram[TEDSCN + cell : TEDSCN + cell + count] = codes
        ram[TEDATR + cell : TEDATR + cell + count] = _BYTES[ram[COLOR] | ram[FLASH]] * count
        ram[PNTR] += count

    def put(self, code: int) -> None:
        if self.ram[INSFLG] & FLAG:
            self.insert()
            self.ram[INSRT] = 0
        self.set_cell(self.cell, code)
        self.advance()

    def skip_columns(self, count: int) -> int:
        ram = self.ram
        count = max(min(count, ram[SCRT] - ram[PNTR]), 0)
        ram[PNTR] += count
        return count

    def skip_rows(self, count: int) -> int:
        ram, row = self.ram, self.ram[TBLX]
        if (count := min(count, ram[SCBOT] - row)) <= 0:
            return 0
        if self.last_row(row) < row + count:
            self.leave_line()
        self.move(ram[PNTR], row + count)
        return count

    # The cursor

    def new_line(self) -> None:
        ram = self.ram
        self.to_line_end()
        self.link(ram[TBLX] + 1, False)
        self.descend(ram[SCLF])

    def right(self) -> None:
        if self.forward():
            self.cross_into(self.ram[TBLX])

    def down(self) -> None:
        self.descend(self.ram[PNTR])
        self.cross_into(self.ram[TBLX])

    def up(self) -> None:
        ram = self.ram
        if ram[TBLX] > ram[SCTOP]:
            self.cross_into(ram[TBLX])
            self.move(ram[PNTR], ram[TBLX] - 1)

    def to_line_start(self) -> None:
        self.move(self.ram[SCLF], self.first_row(self.ram[TBLX]))

    def _to_margin(self, row: int) -> None:
        self.ram[LSTP] = self.ram[SCLF]
        self.move(self.ram[SCLF], row)

    # Editing

    def delete(self) -> None:
        ram = self.ram
        if self.left():
            self.shift(self.cells_between(ram[PNTR], ram[TBLX], ram[SCRT], self.last_row(ram[TBLX])))
        self.move(ram[PNTR], ram[TBLX])

    def insert(self) -> None:
        ram = self.ram
        column, row = ram[PNTR], ram[TBLX]
        self.to_line_end()
        end_column, end_row = ram[PNTR], ram[TBLX]
        if (end_row, end_column) >= (row, column):
            if not self.advance():
                self.move(column, row)
                return
            if end_column >= ram[SCRT]:  # the line grew by a row, for which the window may have scrolled
                row = max(row - (end_row + 1 - ram[TBLX]), ram[SCTOP])
            self.shift(self.cells_between(column, row, ram[PNTR], ram[TBLX])[::-1])
        ram[INSRT] = min(ram[INSRT] + 1, 0xFF)
        self.move(column, row)

    def insert_line(self) -> None:
        row = self.ram[TBLX]
        self.open_row(row)
        self.link(row, self.continues(row + 1))
        self.cross_into(row + 1)
        self._to_margin(row)

    def delete_line(self) -> None:
        row = self.first_row(self.ram[TBLX])
        for _ in range(row, self.last_row(row) + 1):
            self.close_row(row)
        self.leave_line()
        self._to_margin(row)

    def erase_to_end(self) -> None:
        ram = self.ram
        self.erase(ram[TBLX], ram[PNTR])
        for row in range(ram[TBLX], self.last_row(ram[TBLX])):
            self.erase(row + 1, ram[SCLF])

    def erase_to_start(self) -> None:
        ram = self.ram
        for cell in self.cells_between(ram[SCLF], self.first_row(ram[TBLX]), ram[PNTR], ram[TBLX]):
            self.set_cell(cell, BLANK)
            self.clock.now += costs.BLANK_SKIPPED

    def scroll_down(self) -> None:
        self.cross_into(self.ram[TBLX])
        self.open_row(self.ram[SCTOP])

    # Windows

    def set_top_left(self) -> None:
        ram = self.ram
        self.set_window(ram[PNTR], ram[TBLX], ram[SCRT], ram[SCBOT])

    def set_bottom_right(self) -> None:
        ram = self.ram
        self.set_window(ram[SCLF], ram[SCTOP], ram[PNTR], ram[TBLX])

    def normal_screen(self) -> None:
        self.reset_window()
        self.clear()

    def reduced_screen(self) -> None:
        self.normal_screen()
        self.set_window(1, 1, COLUMNS - 2, ROWS - 2)
        self.home()

    # Reading a line

    def show_cursor(self) -> None:
        if not self.covered:
            ram, cell = self.ram, self.cell
            self.covered = cell, ram[TEDATR + cell]
            ram[TEDATR + cell] = ram[COLOR]
            self.hardware.place_cursor(cell)

    def hide_cursor(self) -> None:
        if self.covered:
            cell, colour = self.covered
            self.ram[TEDATR + cell] = colour
            self.covered = None
            self.hardware.place_cursor(_NO_CURSOR)

    def enter_line(self) -> None:
        ram = self.ram
        self.to_line_end()
        ram[LINTMP], ram[CRSW] = ram[TBLX], RETURN
        first = self.first_row(ram[TBLX])
        if not first <= ram[LSXP] < FLAG:
            self.move(ram[SCLF], first)
        elif (ram[LSXP], ram[LSTP]) <= (ram[LINTMP], ram[INDX]):
            self.move(ram[LSTP], ram[LSXP])
        else:  # nothing follows the prompt
            self.move(ram[INDX], first)
            ram[CRSW] = FLAG

    def enter_rest(self) -> None:
        self.ram[CRSW] |= SCREEN
        self.ram[INDX] = self.ram[SCRT]

    def take(self) -> int | None:
        """Bit 7 of CRSW says that only RETURN is left."""
        ram = self.ram
        if ram[CRSW] & FLAG:
            return None
        self.move(ram[PNTR], ram[TBLX])
        code = ram[TEDSCN + self.cell]
        if ram[TBLX] >= ram[LINTMP] and ram[PNTR] >= ram[INDX]:
            ram[CRSW] |= FLAG
        else:
            self.forward()
        return code
