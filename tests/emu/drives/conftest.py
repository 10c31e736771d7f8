import pytest

from basic.core.listener import Listener
from emu import Computer, drives


class Desk(Listener):
    """A computer with its drives, and all that it has said."""

    def __init__(self, machine, disk=None, tape=None):
        self.computer = Computer(machine)
        self.basic = self.computer._machine.basic
        self.basic.disk, self.basic.tape, self.basic.listener = disk, tape, self
        self.said = self.paper = ""

    def printed(self, text):
        self.said += text.decode("latin-1")

    def line_printed(self, text):
        self.paper += text.decode("latin-1")

    def notice(self, text):
        self.said += f" ({text}) "

    def failed(self, message, *_):
        self.said += f" [{message}] "

    def enter(self, *lines):
        """What these lines print, with single spaces. An error is in brackets."""
        self.said = ""
        self.computer.type("".join(f"{line}\n" for line in lines))
        assert self.computer.run_until_idle(600)
        return " ".join(self.said.replace("\x1d", " ").split())

    def run(self, *statements):
        return self.enter("NEW", *(f"{number} {line}" for number, line in enumerate(statements, 1)), "RUN")

    def screen(self):
        return " ".join(self.computer.text().split())


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The user's data folder."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "tenliner"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "disk").mkdir()
    return tmp_path / "disk"


@pytest.fixture
def desk():
    return Desk


@pytest.fixture
def msx(folder):
    return Desk("msx", drives.disk("msx", folder))


@pytest.fixture
def plus4(folder):
    return Desk("plus4", drives.disk("plus4", folder))
