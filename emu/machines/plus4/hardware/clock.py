"""The Plus/4's clock. Its processor runs half as fast while the picture is drawn as in the border.

Costs are means over a frame, so they add up to an *even* time, which agrees with the real one at the start
of each frame. Between those, the beam is ahead of it.
"""

from __future__ import annotations

from basic.core.clock import Clock

_ROUNDING = 0.001  # of a microsecond, so that a time comes back unchanged from being made even


class UnevenClock(Clock):
    __slots__ = ("_frame", "_slow_costs", "_slow_time")

    def __init__(self) -> None:
        super().__init__()
        self.set_shares(1, 0.5, 0.5)

    def set_shares(self, frame: float, of_time: float, of_costs: float) -> None:
        """The first part of each frame lasts this share of it, and has this share of its cycles.

        The shares change only together with the speed, just after it, so the present stays where it is.
        """
        self._frame, self._slow_time, self._slow_costs = frame, frame * of_time, frame * of_costs

    @property
    def time(self) -> int:
        even = self._even(self._time_then) + (self.now - self._now_then) / self._cpu_speed
        return int(self._stretched(even, self._slow_costs, self._slow_time) + _ROUNDING)

    def now_at(self, time: int) -> int:
        passed = self._even(time - _ROUNDING) - self._even(self._time_then)
        return self._now_then - int(-passed * self._cpu_speed // 1)

    def _even(self, time: float) -> float:
        return self._stretched(time, self._slow_time, self._slow_costs)

    def _stretched(self, time: float, knee: float, to: float) -> float:
        """Where this time goes when the point `knee` of each frame is moved, and its ends stay."""
        frame = self._frame
        into = time % frame
        return time + (to - knee) * (into / knee if into < knee else (frame - into) / (frame - knee))
