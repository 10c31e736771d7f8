"""The one emulated clock. Whatever takes time adds its cost to it."""

from __future__ import annotations

SECOND = 1_000_000


class Clock:
    """`now` is the sum of all costs so far, and `time` is the emulated time that they have taken.

    A cost is in microseconds on a PAL machine with its picture on, interrupts included. So the two
    advance together, unless `set_cpu_speed` says otherwise.
    """

    __slots__ = ("_cpu_speed", "_now_then", "_time_then", "due", "now")

    def __init__(self) -> None:
        self.now = 0
        self.due = 0  # the end of the slice: BASIC stops at the first statement that starts at or after it
        self._cpu_speed = 1.0
        self._now_then = self._time_then = 0  # when the speed last changed

    def end_slice(self) -> None:
        """Return to the machine's run loop after the statement that is running."""
        self.due = 0

    def idle(self) -> None:
        """Let the rest of the slice pass."""
        self.now = max(self.now, self.due)

    @property
    def time(self) -> int:
        """Microseconds since power-on."""
        return self._time_then + int((self.now - self._now_then) / self._cpu_speed)

    def now_at(self, time: int) -> int:
        """The first value of `now` at which it is `time`."""
        if self._cpu_speed == 1.0:
            return self._now_then + time - self._time_then
        now = self._now_then + int((time - self._time_then) * self._cpu_speed)
        while int((now - self._now_then) / self._cpu_speed) < time - self._time_then:
            now += 1
        return now

    def set_cpu_speed(self, speed: float) -> None:
        """From now on the processor is this many times faster than usual."""
        if speed != self._cpu_speed:
            self._now_then, self._time_then, self._cpu_speed = self.now, self.time, speed
            self.end_slice()
