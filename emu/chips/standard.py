"""A television standard as one machine meets it: its clock, and the size of a frame."""

from __future__ import annotations

from typing import NamedTuple

SECOND = 1_000_000


class Standard(NamedTuple):
    """Time is in microseconds since power-on, which is the start of cycle 0 and of raster line 0."""

    crystal: int  # in hertz
    divider: int  # from the crystal to the cycles that the timers count
    cycles_per_line: int
    lines: int

    @property
    def clock(self) -> float:
        """In hertz."""
        return self.crystal / self.divider

    @property
    def frame_time(self) -> float:
        return self.cycles_per_line * self.lines * SECOND / self.clock

    def cycle_at(self, time: int) -> int:
        return time * self.crystal // (self.divider * SECOND)

    def time_of(self, cycle: int) -> int:
        """The first microsecond at which this cycle has been reached."""
        return -(-cycle * self.divider * SECOND // self.crystal)

    def line_at(self, time: int) -> int:
        """How many lines the beam has finished since power-on."""
        return time * self.crystal // (self.divider * self.cycles_per_line * SECOND)

    def time_of_line(self, line: int) -> int:
        return self.time_of(line * self.cycles_per_line)
