"""The name table as rows of text: where each cell is, moving the cursor, erasing and scrolling.

Rows and columns count from 1, as CSRY and CSRX do. A *line* is a run of rows that LINTTB joins.
"""

from __future__ import annotations

from emu.machines.machine import Machine
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.video import Video
from emu.machines.msx.firmware.workarea import (
    CNSDFG,
    CRTCNT,
    CSRX,
    CSRY,
    FSTPOS,
    LINLEN,
    LINTTB,
    NAMBAS,
    SCRMOD,
)

ROWS = 24
_LINE_ENDS = 0xAF  # in LINTTB: anything but zero would do


class TextScreen:
    def __init__(self, machine: Machine, video: Video) -> None:
        self.ram = machine.ram
        self.clock = machine.clock
        self.video = video

    # Where things are

    @property
    def width(self) -> int:
        return self.ram[LINLEN]

    @property
    def bottom(self) -> int:
        """The last row above the function keys."""
        return self.ram[CRTCNT] + self.ram[CNSDFG] & 0xFF

    @property
    def stride(self) -> int:
        return 32 if self.ram[SCRMOD] else 40

    @property
    def cursor(self) -> tuple[int, int]:
        return self.ram[CSRY], self.ram[CSRX]

    def move_to(self, row: int, column: int) -> None:
        self.ram[CSRY], self.ram[CSRX] = row & 0xFF, column & 0xFF

    def address(self, row: int, column: int) -> int:
        """The text is centred, with the odd column to its left."""
        ram = self.ram
        stride = 32 if ram[SCRMOD] else 40
        margin = (stride + 1 - ram[LINLEN] & 0xFF) >> 1
        return ram[NAMBAS] + ram[NAMBAS + 1] * 256 + (row - 1 & 0xFF) * stride + margin + column - 1

    def cell(self, row: int, column: int) -> int:
        return self.video.read(self.address(row, column), 1)[0]

    def rest_of_row(self, row: int, column: int) -> bytearray:
        return self.video.read(self.address(row, column), max(self.width - column, 0) + 1)

    def place(self, row: int, column: int, codes: bytes | bytearray) -> None:
        self.video.write(self.address(row, column), codes)

    def continues(self, row: int) -> bool:
        return not self.ram[LINTTB - 1 + row]

    def set_continues(self, row: int, continues: bool) -> None:
        self.ram[LINTTB - 1 + row] = 0 if continues else _LINE_ENDS

    # Moving the cursor. At the edge of the screen it stays where it is.

    def up(self) -> None:
        row, column = self.cursor
        if row != 1:
            self.move_to(row - 1, column)

    def down(self) -> None:
        self._below(*self.cursor)

    def left(self) -> bool:
        row, column = self.cursor
        if column != 1:
            self.move_to(row, column - 1)
        elif row != 1:
            self.move_to(row - 1, self.width)
        return (row, column) != (1, 1)

    def right(self) -> None:
        self.move_after(*self.cursor)

    def move_after(self, row: int, column: int) -> None:
        if column != self.width:
            self.move_to(row, column + 1)
        else:
            self._below(row, 1)

    def _below(self, row: int, column: int) -> None:
        """A cursor that has been left beneath the bottom row climbs back."""
        bottom = self.bottom
        if row != bottom:
            self.move_to(row + 1 if row < bottom else row - 1, column)

    def along_row(self, step: int, edge: int) -> None:
        row, column = self.cursor
        if column != edge:
            self.move_to(row, column + step)

    def carriage_return(self) -> None:
        self.ram[CSRX] = 1

    def line_feed(self) -> None:
        row, bottom = self.ram[CSRY], self.bottom
        if row < bottom:
            self.ram[CSRY] = row + 1
        else:
            self.ram[CSRY] = row - (row > bottom)
            self.delete_row(1)

    # Erasing and scrolling

    def erase_to_end(self, row: int, column: int) -> None:
        width = self.ram[LINLEN]
        count = width - column + 1 if column < width else 1
        self.set_continues(row, False)
        self.video.write(self.address(row, column), b" " * count)
        self.clock.now += costs.ROW_ERASED + costs.CELL_ERASED * count

    def erase_below(self) -> None:
        row, column = self.cursor
        self.erase_to_end(row, column)
        for below in range(row + 1, self.bottom + 1):
            self.erase_to_end(below, 1)

    def rub_out(self) -> None:
        if self.left():
            self.place(*self.cursor, b" ")

    def delete_row(self, row: int) -> None:
        bottom = self.bottom
        if row < bottom:
            self._move_rows(row + 1, row, bottom - row)
            self.ram[FSTPOS] = self.ram[FSTPOS] - 1 & 0xFF
        if row <= bottom:
            self.erase_to_end(bottom, 1)

    def insert_row(self, row: int) -> None:
        bottom = self.bottom
        if row < bottom:
            self._move_rows(row, row + 1, bottom - row)
            self.set_continues(bottom, False)
        if row <= bottom:
            self.erase_to_end(row, 1)

    def _move_rows(self, source: int, target: int, count: int) -> None:
        """In one piece, and then put back the margins, which do not scroll."""
        ram, video, stride, width = self.ram, self.video, self.stride, self.width
        start = self.address(target, 1)
        moved = video.read(start + (source - target) * stride, count * stride)
        before = video.read(start, count * stride)
        for column in range(width, stride):
            moved[column::stride] = before[column::stride]
        video.write(start, moved)
        links = LINTTB - 1
        ram[links + target : links + target + count] = ram[links + source : links + source + count]
        self.clock.now += (costs.ROW_MOVED + costs.CELL_MOVED * width) * count
