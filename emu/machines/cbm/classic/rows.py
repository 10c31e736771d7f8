"""The table that links rows into logical lines, and the scrolling that keeps it in step with the screen.

A row outside the screen, which only a POKE can give, sends the real KERNAL through memory at large. Here
it counts as the one below the last.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from emu.machines.cbm.classic.cells import Cells
from emu.machines.cbm.classic.edition import ClassicEdition
from emu.machines.cbm.classic.hardware import ClassicHardware
from emu.machines.cbm.classic.scrolling import Scroll
from emu.machines.cbm.classic.workarea import AREA, LDTB1, PNT, USER
from emu.machines.cbm.kernal.edition import FLAG

_QUARTER = 0x03  # of a page's number: its place within the screen's kilobyte
_AFTER_ROW_TABLE = 0x09  # the byte in the ROM that is taken for the low byte of a row below the last
_STARTS = bytes(code & FLAG for code in range(256))
_PAGES = bytes(code & ~FLAG for code in range(256))


def _address(entry: int, page: int, row: int, width: int) -> int:
    return (entry & _QUARTER | page) << 8 | row * width & 0xFF


@lru_cache(maxsize=256)
def _in_order(entries: bytes, page: int, first: int, width: int) -> bool:
    addresses = [_address(entry, page, row, width) for row, entry in enumerate(entries, first)]
    return all(below - above == width for above, below in pairwise(addresses))


class Rows:
    def __init__(self, cells: Cells, hardware: ClassicHardware, kernal: ClassicEdition) -> None:
        self.cells = cells
        self.hardware = hardware
        self.kernal = kernal
        self.ram, self.clock = hardware.ram, hardware.clock
        self.width, self.count = kernal.columns, kernal.rows
        self.scrolls: list[Scroll] = []  # those that a viewer may not have seen the end of

    # The table

    def reset(self) -> None:
        first = self.ram[AREA.hibase] | FLAG
        pages = bytes(first + (row * self.width >> 8) & 0xFF for row in range(self.count + 1))
        self.ram[LDTB1 : LDTB1 + self.count + 2] = pages + b"\xff"

    def continues(self, row: int) -> bool:
        """Whether this row belongs to the same logical line as the one above."""
        return 0 < row < self.count and not self.ram[LDTB1 + row] & FLAG

    def start_lines(self, row: int, count: int) -> bool:
        """Whether each of these rows starts one."""
        return min(self.ram[LDTB1 + row : LDTB1 + row + count]) >= FLAG

    def first(self, row: int) -> int:
        while self.continues(row):
            row -= 1
        return row

    def last(self, row: int) -> int:
        while self.continues(row + 1):
            row += 1
        return row

    def join(self, row: int) -> None:
        """Make this row the last of the logical line above it."""
        if row < self.count:
            self.ram[LDTB1 + row] &= ~FLAG
            self.ram[LDTB1 + row + 1] |= FLAG

    def _move_links(self, source: int, target: int, count: int) -> None:
        """Each row keeps its page."""
        ram, source, target = self.ram, LDTB1 + source, LDTB1 + target
        starts = int.from_bytes(ram[source : source + count].translate(_STARTS))
        pages = int.from_bytes(ram[target : target + count].translate(_PAGES))
        ram[target : target + count] = (starts | pages).to_bytes(count)

    def address(self, row: int) -> int:
        if row >= self.count:
            return _address(self.ram[LDTB1 + self.count], self.ram[AREA.hibase], 0, 0) | _AFTER_ROW_TABLE
        return _address(self.ram[LDTB1 + row], self.ram[AREA.hibase], row, self.width)

    def point_at(self, row: int) -> None:
        self.ram[PNT + 1], self.ram[PNT] = divmod(self.address(row), 256)
        self.point_at_colours()

    def point_at_colours(self) -> None:
        ram = self.ram
        ram[USER], ram[USER + 1] = ram[PNT], ram[PNT + 1] & _QUARTER | self.kernal.colour_page

    # Whole rows. Each of these leaves PNT at the row that it cleared.

    def erase(self, row: int, count: int = 1) -> None:
        if self._are_in_order(row, count):
            self.erase_start(row, count * self.width)
            self.clock.now += (count - 1) * self.kernal.costs.ROW_CLEARED
        else:
            for each in range(row, row + count):
                self.erase_start(each, self.width)

    def erase_start(self, row: int, cells: int) -> None:
        costs, ink = self.kernal.costs, self.kernal.cleared_ink
        self.point_at(row)
        self.cells.write(self.address(row), b" " * cells, self.ram[AREA.color] if ink is None else ink)
        self.clock.now += cells * costs.CELL_CLEARED + costs.ROW_CLEARED

    def _are_in_order(self, row: int, count: int) -> bool:
        """Whether these rows follow each other in memory. A POKE to HIBASE or the table can scatter them."""
        table = bytes(self.ram[LDTB1 + row : LDTB1 + row + count])
        return count == 1 or _in_order(table.translate(_PAGES), self.ram[AREA.hibase], row, self.width)

    def _move(self, first: int, count: int, by: int) -> None:
        if count <= 0:
            return
        if self._are_in_order(min(first, first + by), count + 1):
            self.cells.copy(self.address(first), self.address(first + by), count * self.width)
        else:
            for row in range(first, first + count)[::-by]:
                self.cells.copy(self.address(row), self.address(row + by), self.width)
        self._move_links(first, first + by, count)
        costs = self.kernal.costs
        self.clock.now += count * (self.width * costs.CELL_SCROLLED + costs.ROW_SCROLLED)

    def scroll_up(self) -> int:
        """Scroll a whole logical line off the top, and say how many rows that was."""
        ram, clock, bottom = self.ram, self.clock, self.count - 1
        rows = self.last(0) + 1
        for _ in range(rows):
            screen, size, start = ram[AREA.hibase] << 8, self.count * self.width, clock.now
            before = ram[screen : screen + size], self.cells.colours(screen, size)
            self._move(1, bottom, -1)
            self.erase(bottom)
            ram[LDTB1 + bottom] |= FLAG
            if clock.now > clock.due:  # nobody looks before then
                self.scrolls.append(Scroll(screen, *before, self.width, start, clock.now))
        ram[AREA.lsxp] = ram[AREA.lsxp] - rows & 0xFF
        if self.hardware.slows_scrolling():
            self.clock.now += self.kernal.costs.SLOW_SCROLL
            ram[AREA.ndx] = 0
        return rows

    def open(self, row: int) -> None:
        """Make a blank row, pushing down this one and those below it."""
        self._move(row, self.count - 1 - row, 1)
        self.erase(row)
