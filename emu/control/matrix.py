"""Carries the host's presses to the machine's matrix, no faster than the machine can see them."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from basic.core.clock import SECOND
from emu.control.joysticks import CURSOR_KEYS, Joysticks
from emu.control.pace import HostClock
from emu.control.session import Session

SHORTEST_TAP = SECOND // 20  # emulated, for a program that is running
LONGEST_WAIT = SECOND // 4  # for it to look at the keys
BACKLOG = 2  # changes: a tap's press and release

TAP_TIME = 0.2  # host seconds, after which a press is a hold
REPEAT_DELAY, REPEAT_PERIOD = 0.6, 0.06


class Stroke(NamedTuple):
    """What one of the host's keys or buttons holds on the machine."""

    keys: tuple[str, ...] = ()
    exact: bool = False  # it is a character, so it sets the modifiers, whichever the host holds
    switch: str = ""  # of a joystick, such as "up". The port is chosen afresh in each frame.
    pad: int | None = None  # the gamepad that it is on, if it is not a key


class Matrix:
    def __init__(self, session: Session, clock: HostClock) -> None:
        self._session = session
        self._clock = clock
        self._keys = session.model.keys()
        self.joysticks = Joysticks(self._keys)
        self._queue: deque[tuple[Hashable, Stroke | bytes | None]] = deque()
        self._held: dict[Hashable, Stroke] = {}
        self._down: set[str] = set()
        self._changed = self._pressed = -SECOND  # emulated times
        self._polls = 0
        self._touched = self._repeated = 0.0  # host times

    def press(self, control: Hashable, stroke: Stroke) -> None:
        self._queue.append((control, stroke))

    def release(self, control: Hashable) -> None:
        if control in self._held or any(control == queued for queued, _ in self._queue):
            self._queue.append((control, None))

    def type(self, keystrokes: bytes) -> None:
        """Characters that skip the matrix but keep their turn."""
        self._queue.append((None, keystrokes))

    def let_go(self) -> None:
        """Of everything that the machine has down, which may have come from a snapshot."""
        self._queue.clear()
        self._held.clear()
        self._down.clear()
        for key in self._session.machine.held:
            self._session.send("release", key)

    @property
    def holding(self) -> bool:
        return bool(self._down - self._keys.modifiers or self._queue)

    @property
    def is_behind(self) -> bool:
        """Whether keys have come faster than the machine scans them."""
        return len(self._queue) > BACKLOG

    @property
    def tapping(self) -> bool:
        return bool(self._queue) or (self.holding and self._clock() - self._touched < TAP_TIME)

    def update(self, real_speed: bool) -> None:
        """Once a frame. One change is made at a time, so that the scan sees each."""
        machine = self._session.machine
        self.joysticks.observe(machine, self._session.waits_for_key)
        just_changed = 0 <= machine.time - self._changed < machine.frame_time - 1
        if self._queue and not just_changed and self._may_go_on():
            control, stroke = self._queue.popleft()
            self._held.pop(control, None)
            if isinstance(stroke, bytes):
                self._session.send("type", stroke.hex())
            elif stroke:
                self._held[control] = stroke
                self._pressed, self._polls, self._touched = machine.time, machine.polls, self._clock()
        if self._held or self._down:
            self._settle()
        self._repeat(real_speed)

    def _may_go_on(self) -> bool:
        """A tap lasts until a running program has had a look."""
        machine = self._session.machine
        control, stroke = self._queue[0]
        held = self._held.get(control)
        if stroke is not None or not held or self._is_modifier(held) or self._session.waits_for_key:
            return True
        waited = machine.time - self._pressed
        return not 0 <= waited < (SHORTEST_TAP if machine.polls != self._polls else LONGEST_WAIT)

    def _is_modifier(self, stroke: Stroke) -> bool:
        return not stroke.switch and self._keys.modifiers.issuperset(stroke.keys)

    def _settle(self) -> None:
        strokes, modifiers = self._held.values(), self._keys.modifiers
        wanted = {key for stroke in strokes for key in self._keys_of(stroke)}
        latest = next((stroke for stroke in reversed(strokes) if not self._is_modifier(stroke)), None)
        if latest and latest.exact:
            wanted = wanted - modifiers | set(latest.keys)
        wanted &= self._keys.names
        for key in sorted(self._down ^ wanted):
            self._session.send("press" if key in wanted else "release", key)
            self._changed = self._session.machine.time
        self._down = wanted

    def _keys_of(self, stroke: Stroke) -> tuple[str, ...]:
        joysticks = self.joysticks
        port = joysticks.cursor_port if stroke.pad is None else joysticks.gamepad_port(stroke.pad)
        if not stroke.switch or port == CURSOR_KEYS:
            return stroke.keys
        switch = f"joy{port}-{stroke.switch}"
        if stroke.pad is not None:
            return (switch,)
        if not self._keys.joysticks_type:
            return *stroke.keys, switch
        # Both at once would garble each other, and a chosen joystick must not type letters at the prompt.
        chosen = joysticks.chosen is not None
        return stroke.keys if chosen and self._session.machine.basic.at_prompt else (switch,)

    def _repeat(self, real_speed: bool) -> None:
        """The machine's own repeat is right at its own speed. At any other, the host's clock times it."""
        session, now = self._session, self._clock()
        if real_speed != (session.machine.repeats_owed is None) and not session.pending:
            session.send("repeat", "own" if real_speed else "off")
        due = max(self._touched + REPEAT_DELAY, self._repeated + REPEAT_PERIOD)
        if not real_speed and self._down - self._keys.modifiers and now >= due:
            self._repeated = now
            session.send("repeat", "once")
