"""The raster: a write to a video register takes effect at the beam's place.

Each write is noted with its time and the value that it replaced. That is all that happens until a frame is
wanted. Then the notes are undone, the latest first, which gives the registers for each line of that frame.

Left out: changes within a line, and changes to video memory, which a frame shows as it now is.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

Band = tuple[int, bytes]  # a line of the picture, and the registers from there down
MOST_NOTES = 4096  # more than a processor can make in two frames


class Raster:
    def __init__(self) -> None:
        self.notes: deque[tuple[int, int, int]] = deque(maxlen=MOST_NOTES)

    def note(self, time: int, register: int, replaced: int) -> None:
        """Call this for each write that changes a register of the picture."""
        self.notes.append((time, register, replaced))

    def bands(self, registers: bytes | bytearray, line_at: Callable[[int], int], lines: range) -> list[Band]:
        """One frame's bands, from the top down. The first starts at the first of `lines`.

        `registers` are the present ones. `line_at` gives the first line that shows a write made at a
        given time, counted as `lines` are. So it is below them for a later frame, and above for an earlier.
        """
        values = bytearray(registers)
        bands: list[Band] = []
        below = lines.stop
        for time, register, replaced in reversed(self.notes):
            line = line_at(time)
            if line <= lines.start:
                break
            if line < below:
                bands.append((line, bytes(values)))
                below = line
            values[register] = replaced
        return [(lines.start, bytes(values)), *reversed(bands)]
