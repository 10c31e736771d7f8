"""Lets a scroll be seen to happen.

The screen moves at once and the time is charged afterwards. The real one moves a row at a time and
blanks the bottom row last, so a program that prints without end mostly shows its last line twice.
No BASIC runs meanwhile, and only a viewer could tell.
"""

from __future__ import annotations

from dataclasses import dataclass

from emu.machines.plus4.firmware.workarea import TEDATR, TEDSCN


@dataclass
class WindowScroll:
    before: bytes  # colour memory and screen memory, as they were
    rows: list[range]  # the cells of each, from the top one down
    start: int  # as `Clock.now` counts
    end: int

    def view(self, memory: bytearray, now: int) -> bytearray:
        """`memory` as it looks at `now`, which is before the end."""
        seen = memory.copy()
        seen[TEDATR : TEDATR + len(self.before)] = self.before
        moved = len(self.rows) * max(now - self.start, 0) // (self.end - self.start)
        for row, below in zip(self.rows[:moved], self.rows[1:], strict=False):
            for base in TEDATR, TEDSCN:
                seen[base + row.start : base + row.stop] = seen[base + below.start : base + below.stop]
        return seen
