"""The cursor on the VIC-20's and the C64's screen. Its column counts from the start of its logical line."""

from __future__ import annotations

from emu.machines.cbm.classic.cells import Cells
from emu.machines.cbm.classic.edition import ClassicEdition
from emu.machines.cbm.classic.hardware import ClassicHardware
from emu.machines.cbm.classic.rows import Rows
from emu.machines.cbm.classic.workarea import AREA, AUTODN, BLNCT, BLNON, BLNSW, GDBLN, GDCOL, INDX, LNMX, PNT
from emu.machines.cbm.kernal.devices import SCREEN
from emu.machines.cbm.kernal.edition import FLAG
from emu.machines.cbm.kernal.screen import BLANK, Screen
from emu.machines.cbm.petscii import REVERSE
from emu.machines.machine import Machine

PNTR, TBLX, COLOR, LSXP = AREA.pntr, AREA.tblx, AREA.color, AREA.lsxp

_BLINK, _FIRST_BLINK, _BLINK_AFTER_KEY = 20, 12, 2  # in ticks


class LinkedScreen(Screen):
    def __init__(self, machine: Machine, hardware: ClassicHardware, kernal: ClassicEdition) -> None:
        self.ram, self.clock, self.costs = hardware.ram, hardware.clock, kernal.costs
        self.hardware = hardware
        self.kernal = kernal
        self.cells = Cells(machine, hardware)
        self.rows = Rows(self.cells, hardware, kernal)
        self.width = kernal.columns
        self.longest = kernal.columns * kernal.line_rows

    def reset(self) -> None:
        ram = self.ram
        self.hardware.reset_video(ram[AREA.hibase] << 8)
        ram[COLOR], ram[BLNON] = self.kernal.ink, 0
        ram[BLNCT] = ram[BLNSW] = _FIRST_BLINK
        self.clear()

    def codes(self) -> bytes | bytearray:
        return self.cells.codes(self.ram[AREA.hibase] << 8, self.rows.count * self.width)

    @property
    def line(self) -> int:
        """The address of the cursor's logical line. PNT decides, so a POKE to TBLX acts only later."""
        return self.ram[PNT] | self.ram[PNT + 1] << 8

    @property
    def cell(self) -> int:
        return self.line + self.ram[PNTR] & 0xFFFF

    # Characters

    def room(self) -> int:
        """The last column of a row is left to `put`."""
        column = self.ram[PNTR]
        return min(self.ram[LNMX] - column, self.width - 1 - column % self.width)

    def put_run(self, codes: bytes) -> None:
        ram = self.ram
        self.cells.write(self.cell, codes, ram[COLOR])
        ram[BLNCT] = _BLINK_AFTER_KEY
        ram[PNTR] = ram[PNTR] + len(codes) & 0xFF

    def put(self, code: int) -> None:
        self.cells.write(self.cell, bytes((code,)), self.ram[COLOR])
        self.ram[BLNCT] = _BLINK_AFTER_KEY
        self.advance()

    def advance(self) -> None:
        """Move past a character that has been printed. The logical line grows if it must."""
        ram, row = self.ram, self.ram[TBLX]
        self._leave_column()
        ram[PNTR] = ram[PNTR] + 1 & 0xFF
        if ram[PNTR] <= ram[LNMX]:
            return
        if ram[LNMX] == self.longest - 1:
            self._change_row(-1)
            self._next_line(0)
        elif ram[AUTODN]:
            self.open_row(row)
        else:
            self._grow(ram[TBLX])

    def skip_columns(self, count: int) -> int:
        count = max(min(count, self.room()), 0)
        self.ram[PNTR] += count
        return count

    def skip_rows(self, count: int) -> int:
        ram, row = self.ram, self.ram[TBLX]
        count = min(count, self.rows.count - 1 - row)
        if count <= 0 or ram[LNMX] >= self.width or not self.rows.start_lines(row + 1, count):
            return 0
        ram[LSXP] >>= count
        self.plot(ram[PNTR] % self.width, row + count)
        return count

    def _leave_column(self) -> None:
        """To the right. Past the end of a row, TBLX follows."""
        column = self.ram[PNTR]
        if (
            column % self.width == self.width - 1
            and column < self.longest
            and self.ram[TBLX] != self.rows.count
        ):
            self._change_row(1)

    def _change_row(self, by: int) -> None:
        self.ram[TBLX] = self.ram[TBLX] + by & 0xFF

    def _grow(self, row: int) -> None:
        """Add this row to the cursor's line. If it is below the screen, scroll first."""
        ram, rows = self.ram, self.rows
        if row >= rows.count:
            scrolled = rows.scroll_up()
            row = max(rows.count - scrolled, 0)
            ram[TBLX] = max(min(ram[TBLX], rows.count) - scrolled, 0)
        rows.join(row)
        ram[LNMX] = ram[LNMX] + self.width & 0xFF
        rows.point_at(rows.first(row))

    def open_row(self, row: int) -> None:
        """Add a blank row to the line that has this one."""
        self.insert_row(self.rows.last(row) + 1)

    def insert_row(self, row: int) -> None:
        if row < self.rows.count:
            self.rows.open(row)
        self._grow(row)

    # The cursor

    def settle(self) -> None:
        """Make the other variables agree with TBLX, given a column that counts from the start of that row."""
        ram, rows = self.ram, self.rows
        first = rows.first(ram[TBLX])
        ram[PNTR] = ram[PNTR] + (ram[TBLX] - first) * self.width & 0xFF
        ram[LNMX] = (rows.last(first) + 1 - first) * self.width - 1 & 0xFF
        rows.point_at(first)

    def plot(self, column: int, row: int) -> None:
        self.ram[PNTR], self.ram[TBLX] = column, row
        self.settle()

    def home(self) -> None:
        self.plot(0, 0)

    def clear(self) -> None:
        self.rows.reset()
        self.rows.erase(0, self.rows.count)
        self.home()

    def _next_line(self, column: int) -> None:
        ram, rows = self.ram, self.rows
        ram[LSXP] >>= 1  # this is how the KERNAL forgets where a prompt ended
        row = rows.last(ram[TBLX]) + 1 & 0xFF
        self.plot(column, row if row < rows.count else rows.count - rows.scroll_up())

    def new_line(self) -> None:
        self._next_line(0)

    def down(self) -> None:
        ram = self.ram
        if (column := ram[PNTR] + self.width) <= ram[LNMX]:
            ram[PNTR] = column
            self._change_row(1)
        else:
            self._next_line(column % self.width)

    def up(self) -> None:
        ram = self.ram
        if ram[TBLX]:
            ram[TBLX] -= 1
            if ram[PNTR] >= self.width:
                ram[PNTR] -= self.width
            else:
                self.settle()

    def right(self) -> None:
        ram = self.ram
        self._leave_column()
        if ram[PNTR] < ram[LNMX]:
            ram[PNTR] += 1
        else:
            self._change_row(-1)
            self._next_line(0)

    def left(self) -> bool:
        """False if the cursor is in the screen's first cell already."""
        ram = self.ram
        if ram[PNTR]:
            if not ram[PNTR] % self.width and ram[PNTR] < self.longest:
                self._change_row(-1)
            ram[PNTR] -= 1
            return True
        return self.previous_line()

    def previous_line(self) -> bool:
        """To the end of the line that has the row above. False if there is none."""
        ram = self.ram
        if row := ram[TBLX]:
            self.plot(0, row - 1)
        ram[PNTR] = ram[LNMX] if row else 0
        return bool(row)

    # Editing

    def delete(self) -> None:
        if self.left():
            self._shift(self.cell + 1, self.cell)
            self.cells.write(self.line + self.ram[LNMX], b" ", self.ram[COLOR])

    def insert(self) -> None:
        ram = self.ram
        if ram[PNTR] == ram[LNMX] or self.cells.codes(self.line + ram[LNMX], 1)[0] != BLANK:
            if ram[LNMX] == self.longest - 1:
                return
            self.open_row(ram[TBLX])
        self._shift(self.cell, self.cell + 1)
        self.cells.write(self.cell, b" ", ram[COLOR])
        ram[AREA.insrt] = ram[AREA.insrt] + 1 & 0xFF

    def _shift(self, source: int, target: int) -> None:
        count = max(self.ram[LNMX] - self.ram[PNTR], 0)
        self.cells.copy(source, target, count)
        self.clock.now += count * self.costs.CELL_SHIFTED

    # Blinking

    def show_cursor(self) -> None:
        ram = self.ram
        ram[BLNSW] = ram[AUTODN] = 0

    def hide_cursor(self) -> None:
        ram = self.ram
        ram[BLNSW] = ram[AUTODN] = 1
        if ram[BLNON]:
            ram[BLNON], ram[BLNCT] = 0, _BLINK_AFTER_KEY
            self.cells.write(self.cell, bytes((ram[GDBLN],)), ram[GDCOL])

    def blink(self, ticks: int) -> None:
        ram = self.ram
        if ram[BLNSW]:
            return
        over = ticks - (ram[BLNCT] or 256)
        if over < 0:
            ram[BLNCT] = -over
            return
        ram[BLNCT] = _BLINK - over % _BLINK
        for _ in range(1 + over // _BLINK % 2):  # any more would undo each other
            self._reverse_cursor()

    def _reverse_cursor(self) -> None:
        ram, cell = self.ram, self.cell
        (code,) = self.cells.codes(cell, 1)
        if ram[BLNON] & 1:
            ram[BLNON], colour = 0, ram[GDCOL]
        else:
            ram[BLNON], ram[GDBLN], colour = 1, code, ram[COLOR]
            (ram[GDCOL],) = self.cells.colours(cell, 1)
        self.cells.write(cell, bytes((code ^ REVERSE,)), colour)

    # Reading a line

    def enter_line(self) -> None:
        ram, size = self.ram, self.ram[LNMX] + 1
        length = max(len(self.cells.codes(self.line, size).rstrip(b" ")), 1)
        self.clock.now += (size - length) * self.costs.BLANK_SKIPPED
        ram[AREA.crsw], ram[INDX], ram[AUTODN], ram[PNTR] = ram[LNMX] or 1, length & 0xFF, 0, 0
        if not ram[LSXP] & FLAG and ram[LSXP] in self._prompt_rows():
            ram[PNTR] = ram[AREA.lstp]

    def _prompt_rows(self) -> tuple[int, ...]:
        """Those that count as the prompt's own. The VIC-20 misses a prompt that has run onto a second row."""
        row = self.ram[TBLX]
        return (self.rows.first(row), row) if self.kernal.finds_long_prompts else (self.rows.first(row),)

    def enter_rest(self) -> None:
        self.ram[AREA.crsw], self.ram[INDX] = SCREEN, self.ram[LNMX]

    def take(self) -> int | None:
        ram, column = self.ram, self.ram[PNTR]
        ram[PNTR] = column + (column <= ram[INDX]) & 0xFF
        return self.cells.codes(self.line + column, 1)[0] if column < ram[INDX] else None
