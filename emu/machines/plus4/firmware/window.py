"""The text screen's geometry: the window, the cursor, and rows linked into logical lines.

All of its state is in RAM, where programs POKE it. A position outside the screen, which only a POKE
can give, sends the real KERNAL through memory at large; here it stays within the screen's own.
"""

from __future__ import annotations

from itertools import pairwise

from emu.machines.cbm.hardware import Hardware
from emu.machines.cbm.kernal.edition import FLAG, SECOND_FLAG
from emu.machines.cbm.kernal.screen import BLANK
from emu.machines.plus4.firmware import costs
from emu.machines.plus4.firmware.scrolling import WindowScroll
from emu.machines.plus4.firmware.workarea import (
    AREA,
    BITABL,
    FLASH,
    INDX,
    LOGSCR,
    PNT,
    SCBOT,
    SCLF,
    SCRDIS,
    SCRT,
    SCTOP,
    TEDATR,
    TEDSCN,
    USER,
)

COLUMNS, ROWS = 40, 25
CELLS = 0x400  # in screen memory, and again in colour memory; the last 24 are not shown
ROW_STARTS = [min(row, ROWS - 1) * COLUMNS for row in range(256)]
NO_SCROLLING, NO_LINKING = FLAG, SECOND_FLAG  # in SCRDIS

PNTR, TBLX, COLOR, LSTP, LSXP = AREA.pntr, AREA.tblx, AREA.color, AREA.lstp, AREA.lsxp

_LINK_BYTES = 4
_TOP_LINK = 1 << 8 * _LINK_BYTES - 1


class Window:
    """A *cell* is an offset into screen or colour memory."""

    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.ram = hardware.ram
        self.clock = hardware.clock
        self.scrolls: list[WindowScroll] = []  # those that may not have been seen to their end

    # The window

    def set_window(self, left: int, top: int, right: int, bottom: int) -> None:
        ram = self.ram
        ram[SCLF], ram[SCTOP], ram[SCRT], ram[SCBOT] = left, top, right, bottom
        ram[BITABL : BITABL + _LINK_BYTES] = bytes(_LINK_BYTES)

    def reset_window(self) -> None:
        self.set_window(0, 0, COLUMNS - 1, ROWS - 1)

    def _span(self, row: int, column: int) -> range:
        """The cells from this column to the window's right edge."""
        start = ROW_STARTS[row & 0xFF]
        return range(start + column, start + min(self.ram[SCRT] + 1, COLUMNS))

    def _is_full_width(self) -> bool:
        return self.ram[SCLF] == 0 and self.ram[SCRT] == COLUMNS - 1 and self.ram[SCBOT] < ROWS

    # Logical lines

    def continues(self, row: int) -> bool:
        """Whether this row belongs to the same logical line as the one above."""
        return row < ROWS and bool(self.ram[BITABL + (row >> 3)] & 0x80 >> (row & 7))

    def link(self, row: int, continues: bool) -> None:
        if row >= ROWS:
            return
        if not continues:
            self.ram[BITABL + (row >> 3)] &= ~(0x80 >> (row & 7))
        elif not self.ram[SCRDIS] & NO_LINKING:
            self.ram[BITABL + (row >> 3)] |= 0x80 >> (row & 7)

    def last_row(self, row: int) -> int:
        while self.continues(row + 1):
            row += 1
        return row

    def first_row(self, row: int) -> int:
        while row and self.continues(row):
            row -= 1
        return row

    def leave_line(self) -> None:
        """Note that what is entered next is a whole line, and not the rest of the one with the prompt."""
        self.ram[LSXP] |= FLAG

    def cross_into(self, row: int) -> None:
        """The cursor passes between this row and the one above."""
        if not self.continues(row):
            self.leave_line()

    # The cursor

    @property
    def cell(self) -> int:
        """Where the next character goes. PNT decides, so a POKE to TBLX acts one character late."""
        ram = self.ram
        return ((ram[PNT] | ram[PNT + 1] << 8) + ram[PNTR]) % CELLS

    def move(self, column: int, row: int) -> None:
        self.ram[PNTR], self.ram[TBLX] = column, row
        self.point_at(row)

    def point_at(self, row: int) -> None:
        ram, start = self.ram, ROW_STARTS[row]
        ram[PNT] = ram[USER] = start & 0xFF
        ram[PNT + 1], ram[USER + 1] = TEDSCN + start >> 8, TEDATR + start >> 8

    def plot(self, column: int, row: int) -> None:
        self.reset_window()
        self.ram[LSTP], self.ram[LSXP] = column, row
        self.move(column, row)

    def home(self) -> None:
        ram = self.ram
        ram[LSTP], ram[LSXP] = ram[SCLF], ram[SCTOP]
        self.move(ram[SCLF], ram[SCTOP])

    def descend(self, column: int) -> None:
        ram = self.ram
        if ram[TBLX] < ram[SCBOT]:
            self.move(column, ram[TBLX] + 1)
        elif ram[SCRDIS] & NO_SCROLLING:
            self.move(column, ram[SCTOP])
        else:
            self.move(column, max(ram[TBLX] + 1 - self.scroll_up(), 0))

    def forward(self) -> bool:
        """True if that took the cursor to a new row."""
        ram = self.ram
        if ram[PNTR] < ram[SCRT]:
            ram[PNTR] += 1
            return False
        self.descend(ram[SCLF])
        return True

    def left(self) -> bool:
        """False if the cursor is in the window's first cell already."""
        ram = self.ram
        if ram[PNTR] > ram[SCLF]:
            ram[PNTR] -= 1
        elif ram[TBLX] > ram[SCTOP]:
            self.cross_into(ram[TBLX])
            self.move(ram[SCRT], ram[TBLX] - 1)
        else:
            return False
        return True

    def advance(self) -> bool:
        """Step past a character, opening a row for a line that grows. False if that is forbidden."""
        ram = self.ram
        if ram[PNTR] >= ram[SCRT] and ram[TBLX] >= ram[SCBOT] and ram[SCRDIS] & NO_SCROLLING:
            return False
        self.move(ram[PNTR], ram[TBLX])
        if self.forward() and not self.continues(ram[TBLX]):
            if ram[SCRDIS] & NO_LINKING:
                return False
            self.open_row(ram[TBLX])
            self.link(ram[TBLX], True)
        return True

    def to_line_end(self) -> None:
        """Go to the last character of the logical line, or to its start if it is blank."""
        ram = self.ram
        row, left = self.last_row(ram[TBLX]), ram[SCLF]
        while True:
            span = self._span(row, left)
            used = len(ram[TEDSCN + span.start : TEDSCN + span.stop].rstrip(b" "))
            self.clock.now += (len(span) - used) * costs.BLANK_SKIPPED
            if used or row <= ram[SCTOP] or not self.continues(row):
                break
            row -= 1
        ram[INDX] = left + max(used - 1, 0)
        self.move(ram[INDX], row)

    # Changing cells

    def set_cell(self, cell: int, code: int) -> None:
        ram = self.ram
        ram[TEDSCN + cell] = code
        ram[TEDATR + cell] = ram[COLOR] | ram[FLASH]

    def cells_between(self, column: int, row: int, end_column: int, end_row: int) -> list[int]:
        """The window's cells from one position to another, both included."""
        cells: list[int] = []
        for each in range(row, end_row + 1):
            span = self._span(each, column if each == row else self.ram[SCLF])
            last = ROW_STARTS[each] + end_column
            cells += range(span.start, min(span.stop, last + 1)) if each == end_row else span
        return cells

    def shift(self, cells: list[int]) -> None:
        """Give each cell the contents of the next, and blank the last."""
        ram = self.ram
        for cell, source in pairwise(cells):
            ram[TEDSCN + cell], ram[TEDATR + cell] = ram[TEDSCN + source], ram[TEDATR + source]
        if cells:
            self.set_cell(cells[-1], BLANK)
        self.clock.now += len(cells) * costs.CELL_SHIFTED

    def erase(self, row: int, column: int) -> None:
        """Blank a row from this column on."""
        self._fill(self._span(row, column))

    def clear(self) -> None:
        ram = self.ram
        top, bottom = ram[SCTOP], max(ram[SCTOP], ram[SCBOT])
        if self._is_full_width() and bottom < ROWS:
            self._fill(range(top * COLUMNS, (bottom + 1) * COLUMNS))
        else:
            for row in range(top, bottom + 1):
                self.erase(row, ram[SCLF])
        self._set_links(top, bottom, 0)
        self.home()

    def _fill(self, cells: range) -> None:
        ram, count = self.ram, len(cells)
        ram[TEDSCN + cells.start : TEDSCN + cells.start + count] = b" " * count
        ram[TEDATR + cells.start : TEDATR + cells.start + count] = ram[COLOR : COLOR + 1] * count
        self.clock.now += count * costs.CELL_CLEARED + max(count // COLUMNS, 1) * costs.ROW_CLEARED

    # Scrolling. None of this moves the cursor.

    def scroll_up(self) -> int:
        """Scroll the window, and say by how many rows."""
        ram = self.ram
        top = ram[SCTOP]
        rows = 1
        if ram[LOGSCR] & FLAG and (last := self.last_row(top)) < ram[SCBOT]:
            rows += last - top
        for _ in range(rows):
            self.close_row(top)
        return rows

    def close_row(self, row: int) -> None:
        """Remove a row, pulling up those below it."""
        ram, clock = self.ram, self.clock
        bottom, start, before = ram[SCBOT], clock.now, ram[TEDATR : TEDSCN + CELLS]
        if not ram[LSXP] & FLAG:
            ram[LSXP] = ram[LSXP] - 1 & 0xFF
        self._move_rows(row + 1, bottom, -1)
        self.erase(max(row, bottom), ram[SCLF])
        self.link(bottom, False)
        self.link(row, False)
        if clock.now > max(start, clock.due):  # nobody looks before the clock is due
            rows = [self._span(each, ram[SCLF]) for each in range(row, min(bottom + 1, ROWS))]
            self.scrolls.append(WindowScroll(bytes(before), rows, start, clock.now))
        if self.hardware.slows_scrolling():
            clock.now += costs.SLOW_SCROLL

    def forget_scrolls(self, now: int) -> None:
        """Drop those that have ended by `now`."""
        while self.scrolls and self.scrolls[0].end <= now:
            del self.scrolls[0]

    def open_row(self, row: int) -> None:
        """Make a blank row, pushing down this one and those below it."""
        ram = self.ram
        if row <= ram[LSXP] < FLAG:
            ram[LSXP] += 1
        self._move_rows(row, ram[SCBOT] - 1, 1)
        self.erase(row, ram[SCLF])
        self.link(row, False)

    def _move_rows(self, first: int, last: int, by: int) -> None:
        ram = self.ram
        last = min(last, ROWS - 1, ROWS - 1 - by)
        if first > last:
            return
        if self._is_full_width():
            spans = [range(first * COLUMNS, (last + 1) * COLUMNS)]
        else:
            spans = [self._span(row, ram[SCLF]) for row in range(first, last + 1)[::-by]]
        for span in spans:
            for source in (TEDSCN + span.start, TEDATR + span.start):
                target = source + by * COLUMNS
                ram[target : target + len(span)] = ram[source : source + len(span)]
            self.clock.now += len(span) * costs.CELL_SCROLLED
        self.clock.now += (last + 1 - first) * costs.ROW_SCROLLED
        if links := self._links():
            moved = links >> 1 if by > 0 else links << 1
            self._set_links(first + by, last + by, moved & links if ram[SCRDIS] & NO_LINKING else moved)

    def _links(self) -> int:
        return int.from_bytes(self.ram[BITABL : BITABL + _LINK_BYTES], "big")

    def _set_links(self, first: int, last: int, links: int) -> None:
        """Take these rows' bits from `links`."""
        mask = (2 * _TOP_LINK - 1 >> first) & ~(_TOP_LINK - 1 >> last)
        merged = self._links() & ~mask | links & mask
        self.ram[BITABL : BITABL + _LINK_BYTES] = merged.to_bytes(_LINK_BYTES, "big")
