"""The recent past of a run, as snapshots."""

from __future__ import annotations

from collections import deque

from basic.core.clock import SECOND
from emu.control.session import Session

INTERVAL = 0.2  # seconds, of both the host's time and the machine's
DEPTH = 450  # so at least a minute and a half, in about 5 MB


class Rewind:
    def __init__(self) -> None:
        self._snapshots: deque[bytes] = deque(maxlen=DEPTH)
        self._host_due = 0.0
        self._due = 0

    def note(self, session: Session, now: float) -> None:
        time = session.machine.time
        if now >= self._host_due and time >= self._due:
            self._snapshots.append(session.snapshot())
            self._host_due, self._due = now + INTERVAL, time + round(INTERVAL * SECOND)

    def step_back(self, session: Session) -> bool:
        """False at the oldest moment that is kept."""
        if not self._snapshots:
            return False
        more = len(self._snapshots) > 1
        session.go_back(self._snapshots.pop() if more else self._snapshots[0])
        self._due = session.machine.time + round(INTERVAL * SECOND)
        return more
