"""A session in real time. It takes host time and input, and gives frames, samples and messages."""

from __future__ import annotations

from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from basic.core.clock import SECOND
from emu.control.joysticks import CURSOR_KEYS
from emu.control.keyboard import Keyboard
from emu.control.matrix import Matrix, Stroke
from emu.control.pace import Activity, HostClock, Pace
from emu.control.rewind import Rewind
from emu.control.session import Session
from emu.control.transcript import Message
from emu.machines.picture import Picture

HOLD_TIME = 0.4  # host seconds: a key that is let go after this was held, not tapped
REWIND_PERIOD = 0.07  # between steps back, which makes it about three times as fast as it happened
EXTRA_FRAMES = 6  # at most, in one of the host's, to keep up with fast typing
IDLE_AFTER = 25  # frames of waiting in silence. After that no sound is made, and few pictures.
IDLE_FRAMES_PER_PICTURE = 5
FADE = 96  # samples at each end of a piece of sound that does not join its neighbours
STEP_TIME = SECOND // 10  # a statement that takes longer is left to finish at the set speed


class Controller:
    def __init__(self, session: Session, pace: Pace | None = None, clock: HostClock = perf_counter) -> None:
        self.session = session
        self.pace = pace or Pace()
        self.pace.paused = self.pace.racing = False
        self.audible = False  # the front end takes samples
        self.matrix = Matrix(session, clock)
        self.keyboard = Keyboard(session, self.matrix)
        self.activity = Activity(session.machine)
        self.edited = False  # the user has typed at the prompt, and so may have changed the program
        self._clock = clock
        self._past = Rewind()
        self._picture = session.machine.picture()
        self._samples: list[NDArray[np.int16]] = []
        self._idle_frames = self._frames_unseen = 0
        self._changed_last_time = False
        self._task: object = None  # that BASIC was in a frame ago
        self._rewind_due: float | None = None
        self._flat_out_since: float | None = None

    # What it gives

    @property
    def frame_seconds(self) -> float:
        """The host time that should pass between calls of `frame`."""
        return self.session.machine.frame_time / SECOND

    def picture(self) -> Picture:
        """The same object for as long as it looks the same."""
        if self._idle_frames <= IDLE_AFTER or self._frames_unseen >= IDLE_FRAMES_PER_PICTURE:
            picture, self._frames_unseen = self.session.machine.picture(), 0
            changed = not picture.looks_like(self._picture)
            if changed and self._changed_last_time:  # more than a cursor: an interrupt is animating it
                self._idle_frames = 0
            self._picture, self._changed_last_time = picture if changed else self._picture, changed
        return self._picture

    def take_samples(self) -> NDArray[np.int16]:
        """The sound since the last call, in host time."""
        samples, self._samples = self._samples, []
        return np.concatenate(samples) if samples else np.zeros(0, np.int16)

    def take_messages(self) -> list[Message]:
        return self.session.transcript.take()

    # A frame

    def frame(self) -> None:
        session, pace, matrix = self.session, self.pace, self.matrix
        self._idle_frames = self._idle_frames + 1 if self._is_idle() else 0
        self._frames_unseen += 1
        if self._rewind_due is not None:
            self._step_back(self._rewind_due)
        elif not pace.paused:
            self.edited |= session.machine.basic.at_prompt and matrix.holding
            self._catch_up_with_keys()
            matrix.update(pace.is_real)
            session.listen(self._hear, self.audible and not pace.racing and self._idle_frames <= IDLE_AFTER)
            pace.run_frame(
                session, self.activity, self._clock, tapping=matrix.tapping, holding=matrix.holding
            )
            self._past.note(session, self._clock())
            if session.debugger.stopped:
                self._set_paused(True)

    def _is_idle(self) -> bool:
        """A game that waits for each frame is blocked as often, but not by one and the same wait."""
        machine = self.session.machine
        task, self._task = self._task, machine.basic.task
        busy = self.matrix.holding or machine.typed or self.session.pending or self._rewind_due is not None
        return machine.blocked and task is self._task and not (busy or machine.is_sounding())

    def _catch_up_with_keys(self) -> None:
        """A machine that only waits for keys can be given extra frames, and nobody sees the time go."""
        machine = self.session.machine
        for _ in range(EXTRA_FRAMES):
            if not (self.matrix.is_behind and self.session.waits_for_key) or machine.is_sounding():
                return
            self.matrix.update(self.pace.is_real)
            self.session.advance(machine.time + round(machine.frame_time))

    def _hear(self, samples: NDArray[np.int16]) -> None:
        """At another speed the pitch is kept: the piece is cut short, or repeated."""
        speed = min(self.pace.speed, 1) if self.matrix.tapping else self.pace.speed
        if self.pace.racing or not len(samples):
            return
        if speed != 1:
            count = round(len(samples) / speed)
            ramp = np.minimum(np.arange(count), np.arange(count)[::-1]).clip(0, FADE) / FADE
            samples = (np.resize(samples, count) * ramp).astype(np.int16)
        self._samples.append(samples)

    def _step_back(self, due: float) -> None:
        if self._clock() >= due:
            self._rewind_due = self._clock() + REWIND_PERIOD
            self._say("Rewinding" if self._past.step_back(self.session) else "That is as far back as it goes")
            self.keyboard.let_go()

    def _set_paused(self, paused: bool) -> None:
        self.pace.paused = paused
        self._idle_frames = 0
        self.keyboard.let_go()

    def _say(self, text: str) -> None:
        self.session.transcript.add("status", text)

    # The user's commands. Those with `down` are told of their key's press and of its release.

    def stop(self, down: bool = True) -> None:
        """The machine's Stop key, ahead of anything that is waiting to be typed."""
        if not down:
            self.matrix.release("stop")
            return
        session, self.pace.paused = self.session, False
        session.pending.clear()
        session.send("forget")
        self.matrix.press("stop", Stroke(session.model.keys().stop))
        task = session.machine.basic.task
        if task and not task.breakable and not session.machine.blocked:
            self._say("The program is not watching the Stop key just now. A reset always ends it.")

    def rewind(self, down: bool = True) -> None:
        self._rewind_due = self._clock() if down else None

    def flat_out(self, down: bool = True) -> None:
        """A tap switches it on or off. Held, it lasts until the release."""
        pace, since = self.pace, self._flat_out_since
        if down or (since is not None and self._clock() - since > HOLD_TIME):
            pace.flat_out = not pace.flat_out
            self._flat_out_since = self._clock() if pace.flat_out else None
            self._say("Flat out" if pace.flat_out else f"Speed {pace}")

    def pause(self) -> None:
        self._set_paused(not self.pace.paused)
        self._say("Paused" if self.pace.paused else "Running")

    def step_frame(self) -> None:
        machine = self.session.machine
        self._set_paused(True)
        self.session.advance(machine.time + round(machine.frame_time))
        self._say(f"Frame {round((machine.time - self.session.started) / machine.frame_time)}")

    def step(self) -> None:
        """Pause before the next statement. If this one waits or is slow, the machine runs on until then."""
        self.session.debugger.stop_at_next()
        self.session.advance(self.session.machine.time + STEP_TIME, stop_at_prompt=True)
        self._set_paused(self.session.debugger.stopped)

    def break_in(self) -> None:
        """Pause a running program: between two statements, or else inside the one that waits."""
        if not self.session.machine.basic.at_prompt:
            if not self.session.debugger.stopped:
                self.step()
            self.session.debugger.stop_at_next(False)
            self._set_paused(not self.session.machine.basic.at_prompt)

    def leave_debugger(self) -> None:
        self.session.debugger.clear()
        self._set_paused(False)

    def auto_speed(self) -> None:
        self.pace.auto = not self.pace.auto
        self._say("Flat out whenever it only computes" if self.pace.auto else f"Speed {self.pace}")

    def faster(self) -> None:
        self.pace.shift(up=True)
        self._say(f"Speed {self.pace}")

    def slower(self) -> None:
        self.pace.shift(up=False)
        self._say(f"Speed {self.pace}")

    def next_joystick(self) -> None:
        """The cursor keys go through being each joystick, being only keys, and following the program."""
        self.matrix.joysticks.choose_next()
        port = self.matrix.joysticks.chosen
        role = {None: "whichever joystick the program reads", CURSOR_KEYS: "only keys"}
        self._say(f"The cursor keys and Space are {role.get(port, f'joystick {port}')}")

    def paste(self, text: str) -> None:
        self.edited = True
        lines = self.session.paste(text)
        self._say(f"Pasted {lines} program line{'s' * (lines != 1)}: try LIST or RUN" if lines else "Pasted")

    def go_back(self, snapshot: bytes) -> None:
        self.session.go_back(snapshot)
        self._set_paused(self.pace.paused)
