"""The real window under Xvfb, driven by xdotool. The machine is looked at through its snapshot key."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from emu import Computer
from emu.host import userdata
from tests.places import ROOT
from tests.programs.test_programs import YOU, discs

TOOLS = "Xvfb", "xdotool", "xclip", "setxkbmap"

pytestmark = pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}")


def eventually(look, seconds=20):
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return seen


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Window:
    def __init__(self, machine, *arguments):
        self._machine = machine
        self.process = subprocess.Popen([sys.executable, "-m", "emu", *arguments], stdout=subprocess.DEVNULL)
        self.id = eventually(
            lambda: self.x("search", "--onlyvisible", "--pid", str(self.process.pid))
        ).split()[-1]
        eventually(lambda: "F8 stops" in self.x("getwindowname", self.id))
        self.x("windowfocus", "--sync", self.id)

    def x(self, *arguments):
        return subprocess.run(["xdotool", *arguments], capture_output=True, text=True, timeout=30).stdout

    def look(self):
        self.x("key", "ctrl+shift+s")
        (path,) = eventually(lambda: [each for each in userdata.newest("snapshots") if each.stat().st_size])
        time.sleep(0.05)
        computer = Computer(self._machine)
        computer.restore(path.read_bytes())
        path.unlink()
        return computer


@pytest.fixture
def window(display, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    for name, value in {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy", "PYTHONPATH": str(ROOT)}.items():
        monkeypatch.setenv(name, value)
    opened = []

    def open_(machine, *arguments, layout="us"):
        subprocess.run(["setxkbmap", layout], check=True, env=os.environ)
        opened.append(Window(machine, *(arguments or [machine])))
        return opened[-1]

    yield open_
    for each in opened:
        each.process.kill()
        each.process.wait()


@pytest.mark.parametrize(
    ("machine", "layout"), [("msx", "us"), ("msx", "fr"), ("plus4", "de"), ("c64", "fr"), ("vic20", "us")]
)
def test_type_and_run_a_program(window, machine, layout):
    shown = window(machine, layout=layout)
    shown.x("type", "--delay", "30", '10 print "az;qy@#"(1+2)*4\rrun\r')
    eventually(lambda: "\naz;qy@# 12" in shown.look().text().lower())


def test_paste_resize_and_quit(window):
    shown = window("msx")
    subprocess.run(["xclip", "-selection", "clipboard"], input="10 PRINT 6*7\nRUN\n", text=True, check=True)
    shown.x("key", "ctrl+shift+v")
    shown.x("windowsize", "--sync", shown.id, "700", "500")
    eventually(lambda: " 42" in shown.look().text())
    assert "700x500" in shown.x("getwindowgeometry", shown.id)
    shown.x("key", "ctrl+shift+q")
    assert shown.process.wait(30) == 0
    assert len(userdata.newest("unsaved")) == 1


def test_shortcuts_work_on_a_russian_layout(window):
    shown = window("c64", layout="ru")
    shown.x("key", "ctrl+shift+Cyrillic_shorti")  # where Q is
    assert shown.process.wait(30) == 0


@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM"])
def test_a_signal_keeps_a_typed_program(window, ending):
    inherited = signal.signal(getattr(signal, ending), signal.SIG_DFL)  # under nohup it would be ignored
    shown = window("vic20")
    signal.signal(getattr(signal, ending), inherited)
    shown.x("type", "--delay", "30", "10 rem mine\r")
    eventually(lambda: shown.look().debugger.statements)
    shown.process.send_signal(getattr(signal, ending))
    assert (shown.process.wait(30), len(userdata.newest("unsaved"))) == (0, 1)


def test_a_move_of_2048_and_rewinding_it(window):
    def tiles():
        return sum(map(bool, sum(shown.look().variables.get("B()", [[0]]), [])))  # noqa: RUF017

    shown = window("plus4", "2048", "--seed", "3")
    eventually(lambda: shown.look()._machine.blocked and tiles() == 1)
    shown.x("key", "Left", "Right")
    eventually(lambda: tiles() > 1 or shown.look().variables.get("S"))
    moved = shown.look().seconds
    shown.x("keydown", "F6")
    eventually(lambda: shown.look().seconds < moved and tiles() <= 1)
    shown.x("keyup", "F6")


def test_a_move_of_the_bundled_connect_4(window):
    shown = window("msx", "connect4", "--speed", "8", "--seed", "0")
    eventually(lambda: shown.look().seconds > 8)
    shown.x("key", "Left", "space")
    eventually(lambda: len(discs(shown.look())) == 2)
    assert discs(shown.look())[2, 0] == YOU


def test_a_move_of_the_contests_connect_4(window, shared):
    shown = window("msx", str(shared / "seeds/connect4-assembled.bas"), "--speed", "auto")
    shown.x("key", "F9", "y")
    eventually(lambda: shown.look().variables.get("UX") == 120)
    shown.x("key", "Left")
    eventually(lambda: shown.look().variables["A"] == 2)
    shown.x("key", "F9", "Down")
    eventually(lambda: sum(shown.look().variables["L()"]) == 2)
    assert shown.look().variables["B(37)"] == 1


def test_it_answers_during_endless_machine_code(window, tmp_path):
    (tmp_path / "hang.bas").write_text("10 POKE &HD000,&H18:POKE &HD001,&HFE:DEFUSR=&HD000:A=USR(0)\n")
    shown = window("msx", "hang.bas", "--speed", "max")
    eventually(lambda: shown.look()._machine.processor.in_use)
    shown.x("key", "ctrl+shift+q")
    assert shown.process.wait(30) == 0
