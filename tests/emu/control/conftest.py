import pytest

from emu.control.controller import Controller
from emu.control.pace import Pace
from emu.control.session import Plan, Session
from emu.loading.source import open_source


class User:
    """Drives a controller by a clock of its own, on which each look takes a millisecond."""

    def __init__(self, plan, pace):
        self.now = 0.0
        self.session = Session(plan)
        self.controller = Controller(self.session, pace, self._clock)
        self.keyboard = self.controller.keyboard

    def _clock(self):
        self.now += 0.001
        return self.now

    def frames(self, count):
        for _ in range(count):
            start = self.now
            self.controller.frame()
            self.now = start + self.controller.frame_seconds

    def until(self, condition, frames=1500):
        for _ in range(frames):
            if condition():
                return
            self.frames(1)
        raise AssertionError(f"it never happened:\n{self.session.text()}")

    def type(self, text):
        self.keyboard.type(text)
        self.until(lambda: not self.controller.matrix.holding)
        self.frames(10)

    def values(self, *names):
        return tuple(map(self.session.variables.get, names))

    def said(self):
        return " ".join(message.text for message in self.controller.take_messages())


@pytest.fixture
def user(tmp_path):
    def start(machine, listing=None, **pace):
        (tmp_path / "game.bas").write_text(f"{listing}\n")
        source = open_source(tmp_path / "game.bas", machine) if listing else None
        return User(Plan(machine, source), Pace(**pace))

    return start
