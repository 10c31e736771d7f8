"""Lets a scroll be seen to happen.

The screen moves at once and the time is charged afterwards. The real one moves from the top down and
blanks the bottom row last, so a program that prints without end mostly shows its last line twice.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Scroll:
    screen: int  # its address
    codes: bytearray  # as they were
    colours: bytearray  # likewise
    width: int
    start: int  # as `Clock.now` counts
    end: int

    def view(self, before: bytearray, now: int) -> bytearray:
        """The codes or the colours as they look at `now`, which is before the end."""
        rows = len(before) // self.width
        moved = rows * max(now - self.start, 0) // (self.end - self.start) * self.width
        return before[self.width : moved + self.width] + before[moved:]
