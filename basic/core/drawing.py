"""Shows a slow drawing as it happens.

A statement draws at once and charges all of its time. No BASIC runs until the clock has caught up, so
only the picture could show the difference. It is made from memory with the later writes left out.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class Drawing:
    before: bytes  # the memory that was drawn on, as it was
    base: int  # the address of its first byte
    strokes: Sequence[int]  # the addresses that were written, in order
    start: int  # as `Clock.now` counts
    end: int

    def view(self, memory: bytearray, now: int) -> bytearray:
        """`memory` as it looks at `now`."""
        if now >= self.end:
            return memory
        done = len(self.strokes) * max(now - self.start, 0) // max(self.end - self.start, 1)
        seen = memory.copy()
        seen[self.base : self.base + len(self.before)] = self.before
        for address in self.strokes[:done]:
            seen[address] = memory[address]
        return seen
