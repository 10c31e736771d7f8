import builtins
import io

import numpy as np
import pytest

from emu import models
from emu.control import replay
from emu.control.session import Plan, Session
from emu.media.errors import LoadError
from tests.places import ROOT


def test_pause_and_a_step_of_one_frame(user):
    user = user("msx", "10 GOTO 10")
    user.controller.pause()
    start = user.session.seconds
    user.frames(5)
    user.controller.step_frame()
    assert user.session.seconds - start == pytest.approx(0.02, abs=0.001)


@pytest.mark.parametrize(("frames", "stays_on"), [(2, True), (30, False)], ids=["tapped", "held"])
def test_flat_out_toggles_when_tapped_and_lasts_while_held(user, frames, stays_on):
    user = user("msx")
    user.controller.flat_out()
    user.frames(frames)
    user.controller.flat_out(down=False)
    assert user.controller.pace.flat_out is stays_on


@pytest.mark.parametrize(
    ("listing", "races"),
    [
        ("10 A=A+1:GOTO 10", True),
        ("10 ON INTERVAL=100 GOSUB 30:INTERVAL ON\n20 A=A+1:GOTO 20\n30 PRINT A:RETURN", True),
        ("10 ON INTERVAL=10 GOSUB 30:INTERVAL ON\n20 A=A+1:GOTO 20\n30 PRINT A:RETURN", False),
        ("10 A=STICK(0):GOTO 10", False),
        ("10 A=A+1:PRINT A:GOTO 10", False),
        ("10 FOR I=1 TO 9000:NEXT:GOTO 10", False),
        ("10 IF TIME<9000 THEN 10", False),
        ("10 SOUND 8,9\n20 GOTO 20", False),
    ],
)
def test_auto_speed_races_only_a_program_that_computes(user, listing, races):
    user = user("msx", listing, auto=True)
    user.frames(60)
    assert (user.session.seconds - user.session.started / 1e6 > 1.5) is races


@pytest.mark.parametrize("machine", models.NAMES)
def test_rewind_goes_back_and_the_replay_forgets_what_was_undone(user, machine):
    user = user(machine)
    user.type("a")
    user.frames(20)
    user.type("b")
    user.controller.rewind()
    user.until(lambda: "\nab" not in user.session.text().lower())
    user.controller.rewind(down=False)
    user.type("c")
    again = Session(Plan(machine, replay=replay.read(user.session.log.to_bytes(), "it")))
    again.advance(user.session.machine.time)
    assert ("\nac" in again.text().lower(), again.text()) == (True, user.session.text())


@pytest.mark.parametrize(
    ("listing", "pictures"),
    [
        ("10 WAIT 53265,128:POKE 53280,N:N=N+1 AND 15:WAIT 53265,128,128:GOTO 10", range(25, 51)),
        ("10 INPUT A", range(2, 5)),
    ],
)
def test_idling_loses_no_picture(user, listing, pictures):
    user = user("c64", listing)
    seen = [user.frames(1) or user.controller.picture() for _ in range(100)]
    assert len(set(seen[50:])) in pictures


def test_idling_does_not_cut_a_sound_short(user):
    user = user("msx", "10 SOUND7,55:SOUND8,16:SOUND12,20:SOUND13,0\n20 A$=INPUT$(1):GOTO20")
    user.controller.audible = True
    user.frames(100)
    loud = np.flatnonzero(abs(np.diff(user.controller.take_samples().astype(int))) > 20)
    assert (loud[-1] - loud[0]) / 44100 == pytest.approx(0.7, abs=0.05)
    user.type("x")
    assert abs(user.controller.take_samples()).max() < 5000  # the key's click, and no more


@pytest.mark.parametrize(("machine", "wait"), [("msx", "A$=INPUT$(1)"), ("plus4", "GETKEY A$")])
def test_the_debugger_pauses_a_program_that_waits_for_a_key(user, machine, wait):
    user = user(machine, f"10 {wait}:B=1:GOTO 10")
    user.frames(20)
    user.controller.break_in()
    assert (user.controller.pace.paused, user.session.debugger.place.statement) == (True, 1)
    user.controller.step()
    user.keyboard.type("k")
    user.until(lambda: user.controller.pace.paused)
    assert user.session.debugger.place.text == "B=1"


def test_an_error_is_a_message_with_its_place(user):
    user = user("msx", "10 A=1:B=1/0")
    user.frames(20)
    (message,) = user.controller.take_messages()
    assert (message.kind, "game.bas:1:8" in message.text) == ("error", True)
    assert user.session.failure == ("Division by zero in 10", 10, 4)


def test_it_prints_nothing_and_opens_no_file(user, monkeypatch, capsys):
    user = user("msx", '10 PRINT"A":LPRINT"B":A$=INPUT$(1)')
    user.frames(1)
    monkeypatch.setattr(builtins, "open", None)
    monkeypatch.setattr(io, "open", None)
    user.frames(30)
    monkeypatch.undo()
    assert (user.controller.take_messages(), capsys.readouterr()) == ([("paper", "B\n")], ("", ""))


@pytest.mark.parametrize(
    "model", [model for model in models.everything() if model.ram_sizes], ids=lambda model: model.name
)
def test_a_replay_keeps_the_size_of_memory(model):
    log = Session(Plan(model.name, ram=model.ram_sizes[-1], ntsc=True)).log
    again = Session(Plan(model.name, replay=replay.read(log.to_bytes(), "it")))
    assert again.machine.setup == (True, model.ram_sizes[-1], False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"tenliner", b"other", "not a replay"),
        (b"replay 1", b"replay 9", "later version"),
        (b"msx", b"zx81", "no machine called"),
        (b"seed", b"sead", "damaged"),
        (b"press up", b"press on", "no key 'on'"),
        (b" type", b" tipe", "is not an event"),
    ],
)
def test_a_bad_replay_is_refused(old, new, cause):
    with pytest.raises(LoadError, match=cause):
        replay.read((ROOT / "tests/samples/1.replay").read_bytes().replace(old, new), "it")
