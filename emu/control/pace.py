"""How much emulated time passes in a frame of the host's. Nothing else depends on the speed."""

from __future__ import annotations

from collections.abc import Callable

from basic.core.clock import SECOND
from basic.core.stack import Loop
from emu.control.session import Session
from emu.machines.machine import Machine
from emu.machines.picture import Picture

HostClock = Callable[[], float]  # in seconds

STEPS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
BUSY_SHARE = 0.85  # of a host frame; the rest is for the front end
LONGEST_SLICE = SECOND

LOOK = SECOND // 10  # between looks at what the program is doing
HOLD_OFF = SECOND // 2  # at real speed, after the program last did something that a person would notice
SLOW_INTERVAL = SECOND * 8 // 10  # an interval handler that draws less often than this is not animating
LONGEST_REDRAW = SECOND // 4  # by such a handler


class Activity:
    """Tells a program that only computes from one that someone is watching, hearing or steering."""

    def __init__(self, machine: Machine) -> None:
        self._looked = self._interactive = self._drew = machine.time
        self._redraw_ends = 0
        self._polls = machine.polls
        self._picture: Picture | None = None

    def computing_for(self, machine: Machine) -> int:
        """Emulated microseconds, not counting HOLD_OFF."""
        return max(machine.time - self._interactive - HOLD_OFF, 0)

    def look(self, machine: Machine) -> None:
        if 0 <= machine.time - self._looked < LOOK:
            return
        polled, self._polls = machine.polls != self._polls, machine.polls
        rewound, self._looked = machine.time < self._looked, machine.time
        interactive = polled or rewound or machine.is_sounding() or _delays(machine)
        if machine.blocked or self._animates(machine) or interactive:
            self._interactive = machine.time

    def _animates(self, machine: Machine) -> bool:
        before, self._picture = self._picture, machine.picture()
        if self._picture.looks_like(before):
            return False
        if machine.basic.has_slow_interval() and machine.time - self._drew >= SLOW_INTERVAL:
            self._redraw_ends, self._drew = machine.time + LONGEST_REDRAW, machine.time
        if machine.time <= self._redraw_ends:
            return False
        self._drew = machine.time
        return True


def _delays(machine: Machine) -> bool:
    """Whether it is in a FOR loop with nothing inside."""
    basic = machine.basic
    loop = basic.stack.frames[-1]
    return (
        isinstance(loop, Loop)
        and loop.position == basic.position
        and basic.program.first_word(loop.position) == "NEXT"
    )


class Pace:
    def __init__(self, speed: float = 1, *, flat_out: bool = False, auto: bool = False) -> None:
        self.speed = speed
        self.flat_out = flat_out
        self.auto = auto
        self.paused = False
        self.skips_waits = False  # for a key too: the run is to end at a set time
        self.racing = False  # the last frame ran as fast as the host could

    def __str__(self) -> str:
        if self.paused:
            return "paused"
        return "flat out" if self.flat_out else f"{self.speed:g}x" + ", auto" * self.auto

    @property
    def is_real(self) -> bool:
        return self.speed == 1 and not self.flat_out

    def shift(self, up: bool) -> None:
        choices = [step for step in STEPS if (step > self.speed if up else step < self.speed)]
        self.speed = (min if up else max)(choices, default=self.speed)
        self.flat_out = False

    def run_frame(
        self, session: Session, activity: Activity, clock: HostClock, *, tapping: bool, holding: bool
    ) -> None:
        """A tap is never sped up, or it would be a long hold. Nor does anything race while a key is held."""
        frame = session.machine.frame_time
        deadline = clock() + BUSY_SHARE * frame / SECOND
        goal = session.machine.time + round(frame * (min(self.speed, 1) if tapping else self.speed))
        size = round(frame)
        while (now := clock()) < deadline:
            machine = session.machine
            self.racing = not (tapping or holding) and self._may_race(session, activity)
            if machine.time >= goal and not self.racing:
                return
            until = machine.time + size if self.racing else min(goal, machine.time + size)
            session.advance(until)
            if machine.time < until:  # a breakpoint
                return
            if not self.flat_out:
                activity.look(machine)
            quick = clock() - now < (deadline - now) / 4
            size = min(size * 2, LONGEST_SLICE if self.flat_out else LOOK) if quick else round(frame)

    def _may_race(self, session: Session, activity: Activity) -> bool:
        """A machine that waits for a key runs at real speed, to spare the host."""
        machine, task = session.machine, session.machine.basic.task
        if not self.flat_out:
            return self.auto and not machine.blocked and activity.computing_for(machine) > 0
        waits = machine.blocked and (task is None or task.wants_key)
        return not waits or self.skips_waits or bool(session.pending)
