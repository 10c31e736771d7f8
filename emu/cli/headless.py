"""A run without a window: flat out, with the terminal for a keyboard and a screen."""

from __future__ import annotations

import os
import sys
from contextlib import closing, suppress
from queue import Empty, Queue
from threading import Thread

from basic.core.clock import SECOND
from basic.core.program import DIRECT
from emu.cli.status import Status
from emu.control.session import Session
from emu.desktop.launch import Launch, changed_copy, plan_for
from emu.desktop.outputs import Outputs
from emu.media.errors import LoadError

SLICE = SECOND // 10  # between offers of input to a program that polls for it
LONG_SLICE = 2 * SECOND
FOREVER = 1 << 62
PATIENCE = 1800 * SECOND  # of polling the keys with nothing new to show, before that counts as waiting
RING_OUT = 60 * SECOND  # for music that outlasts its program
LONGEST_REST = SECOND // 2  # between its notes
GRACE = 0.5  # host seconds for a silent pipe, where the run can go on without it
LONGEST_READ = 4096


class Keys:
    """Standard input, a line at a time. It is read only when the machine wants a key."""

    def __init__(self) -> None:
        self.used_up = sys.stdin is None
        self.line_is_open = False  # the last line had no end
        self._lines: Queue[str] | None = None
        self._grace = 0 if self.used_up or sys.stdin.isatty() else GRACE

    def take(self, wait: bool) -> str:
        if self.used_up:
            return ""
        if self._lines is None:
            self._lines = Queue(maxsize=100)
            Thread(target=_read_lines, args=(self._lines,), daemon=True).start()
        try:
            line = self._lines.get(timeout=None if wait else self._grace)
        except Empty:
            self._grace = 0
            return ""
        self.used_up = not line
        self.line_is_open = not line.endswith("\n") if line else self.line_is_open
        return line


def _read_lines(lines: Queue[str]) -> None:
    # A stream of its own, since Python cannot shut down while a thread holds the lock of `sys.stdin`.
    with (
        suppress(OSError),
        os.fdopen(os.dup(0), encoding="utf-8-sig", errors="replace") as stream,
    ):
        while line := stream.readline(LONGEST_READ):
            lines.put(line)
    lines.put("")


class Run:
    def __init__(self, launch: Launch, seconds: float | None, echo: bool = True) -> None:
        self.session = session = Session(plan_for(launch, echo))
        self._launch = launch
        self._outputs = Outputs(session, launch)
        if copy := changed_copy(launch, session.source):
            session.transcript.notice(f"This is the original. The changed copy that you saved is {copy}")
        self._timed = seconds is not None
        self._end = FOREVER if seconds is None else session.started + round(seconds * SECOND)
        self._keys = Keys()
        self._polls = 0
        self._scenes: set[int] = set()  # that it has shown while polling
        self._novel = session.started

    def to_the_end(self) -> Status:
        with closing(self._outputs):
            return self._run()

    def _run(self) -> Status:
        session = self.session
        machine = session.machine
        while machine.time < self._end:
            size = LONG_SLICE if self._keys.used_up else SLICE
            start = max(machine.time, machine.clock.time)  # storing a line of a long program takes seconds
            idle = session.advance(min(start + size, self._end), stop_at_prompt=True)
            self._outputs.deliver()
            polled, self._polls = machine.polls != self._polls, machine.polls
            idle = idle or (session.waits_for_key and machine.basic.at_prompt)  # the events have just ended
            waiting = idle or session.waits_for_key
            if session.pending or machine.typed or not (waiting or polled) or self._feed(idle, waiting):
                self._novel = machine.time
            elif idle:
                self._ring_out()
                break
            elif not self._timed and self._keys.used_up and (waiting or self._only_polls()):
                return self._starve(waiting)
        return Status.FAILED if session.failure else Status.DONE

    def _feed(self, idle: bool, waiting: bool) -> bool:
        session, keys = self.session, self._keys
        conversing = not (self._launch.path or self._launch.script or self._launch.replay)
        line = keys.take(wait=conversing if idle else waiting and not self._timed)
        task = session.machine.basic.task
        if keys.used_up and keys.line_is_open and waiting and task and not task.breakable:
            line, keys.line_is_open = "\n", False  # a last line counts, as it does in a listing
        try:
            typed = session.machine.charset.encode(line)
        except ValueError as error:
            raise LoadError(f"Standard input cannot be typed: {error}.") from None
        if typed:
            session.send("type", typed.hex())
        return bool(typed)

    def _only_polls(self) -> bool:
        machine = self.session.machine
        scene = hash(machine.picture().codes.tobytes())
        if scene not in self._scenes:
            self._scenes = {scene} if len(self._scenes) > 1000 else self._scenes | {scene}
            self._novel = machine.time
        return machine.time - self._novel > PATIENCE

    def _ring_out(self) -> None:
        """Go on until the sound has ended, if it is being recorded."""
        session = self.session
        end = self._end if self._timed else session.machine.time + RING_OUT
        machine = session.machine
        silent_from = machine.time
        while self._launch.wav and machine.time < end:
            if machine.is_sounding():
                silent_from = machine.time + LONGEST_REST
            if machine.time >= silent_from:
                return
            session.advance(min(machine.time + SLICE, end))

    def _starve(self, waiting: bool) -> Status:
        if waiting:
            self._ring_out()
        line = self.session.machine.basic.line_number
        who = "The direct statement" if line == DIRECT else f"Line {line}"
        print(f"{who} waits for a key that will never come: give --type or --seconds.", file=sys.stderr)
        return Status.STARVED
