import json
import subprocess
import sys

import pytest

from emu import loading, models
from emu.web.worker import keycaps
from emu.web.worker.player import Calls
from emu.web.worker.service import Service, by_name, named_files
from programs import shelf
from tests.places import ROOT


def launch(text, machine="msx", disk=(), image=None):
    file = text and {"name": "game", "data": text.encode()}
    return {"machine": machine, "ram": None, "ntsc": False, "file": file, "image": image, "disk": list(disk)}


def started(*arguments, **named):
    (player := Calls()).start(launch(*arguments, **named))
    return player


def outputs(player, frames=100):
    return [player.run(1) for _ in range(frames)]


def saved(player, frames=100):
    changes = [output["saved"] for output in outputs(player, frames) if output["saved"]]
    return by_name(file for each in changes for file in each["written"])


@pytest.mark.parametrize("machine", models.NAMES)
def test_a_run_imports_one_machine_and_nothing_that_a_browser_lacks(machine):
    script = f"""
import json, sys
from emu.web.worker.player import Calls
(player := Calls()).start({launch("10 PRINT 1", machine)!r})
[player.run(1) for _ in range(30)]
print(json.dumps(list(sys.modules)))"""
    modules = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))
    assert [name for name in models.NAMES if f"emu.machines.{name}" in modules] == [machine]
    assert not {"PIL", "pygame", "pygls", "emu.cli", "emu.desktop", "emu.window"} & set(modules)


def test_a_picture_is_sent_only_when_it_changes():
    player = started("10 SCREEN 2\n20 GOTO 20")
    first, *_, last = outputs(player)
    assert len(first["picture"]["codes"]) == first["picture"]["width"] * first["picture"]["height"]
    assert last["picture"] is None


def test_a_ten_source_runs_on_its_own_machine_and_a_mistake_names_its_row():
    player = Calls()
    player.start(launch('ten 2 vic20 PUR-80\nPRINT "HI"', "plus4") | {"ram": 64})
    assert player.controller.session.model.name == "vic20"
    answer = Service("player").answer("start", [launch("ten 2 c64 PUR-80\nGOTO nowhere")])
    assert answer == {"refusal": "Row 2: there is no label called nowhere."}


def test_an_error_is_placed_in_the_text_once():
    errors = [output["error"] for output in outputs(started("\n10 A=1:B=A/0:END")) if output["error"]]
    assert [error["span"] for error in errors] == [{"row": 1, "start": 7, "end": 12}]
    assert "Division by zero" in errors[0]["message"]


@pytest.mark.parametrize(
    ("strokes", "typed"),
    [
        ([("KeyQ", "a", False)], "a"),  # a French layout
        ([("ShiftLeft", "Shift", False), ("Digit7", "/", False)], "/"),  # a German one
        ([("KeyW", "ц", False)], "w"),  # a Russian one
        ([("Semicolon", "ö", False)], "ö"),
        ([("ControlLeft", "Control", True), ("KeyB", "и", True)], "\2"),
        ([("AudioVolumeUp", "AudioVolumeUp", False), ("NumpadEnter", "Enter", False)], "\r"),
    ],
)
def test_keys_on_any_layout(strokes, typed):
    player = started("10 A$=INPUT$(1)\n20 GOTO 20")
    outputs(player, 30)
    for stroke in strokes:
        player.key_down(*stroke)
    outputs(player, 10)
    assert player.controller.session.variables["A$"] == typed


def test_what_basic_saves_comes_back_in_the_next_run():
    save = '10 SAVE"A.BAS":CSAVE"T":LPRINT"HI"'
    files = saved(started(save), 1000)
    assert files.pop("Printer output.txt").strip() == b"HI"
    assert set(files) == {"a.bas", "Tape recordings.cas"}
    for load in '10 LOAD"A.BAS"', '10 CLOAD"T"':
        assert not saved(player := started(load, disk=named_files(files)), 1000)
        assert player.controller.session.listing().strip() == save


def test_a_program_reads_the_image_that_it_came_from():
    image = loading.write("msx", loading.read("", b"10 A=42", "msx").stored, "next.dsk").data
    outputs(player := started('10 RUN"AUTOEXEC.BAS"', image={"name": "next.dsk", "data": image}), 300)
    assert player.controller.session.variables["A"] == 42


def test_a_refusal_is_a_sentence_and_the_old_program_goes_on():
    service = Service("player")
    assert "result" in service.answer("start", [launch("10 GOTO 10")])
    assert "game cannot be used" in service.answer("start", [launch("no listing")])["refusal"]
    assert service.answer("run", [1])["result"]["picture"]


def test_a_program_that_is_changed_at_the_prompt_is_handed_to_the_page():
    outputs(player := started("10 END"))
    player.type("print 1\n20 end\n")
    assert [output["typed"] for output in outputs(player, 200) if output["typed"]] == ["10 END\n20 END\n"]


@pytest.mark.parametrize("machine", models.NAMES)
def test_the_full_keyboard_has_every_key_once(machine):
    keys = models.named(machine).keys()
    rows = keycaps.keyboard(keys)
    plain = [cap["keys"][0] for row in rows for cap in row if len(cap["keys"]) == 1]
    assert sorted(plain) == keycaps.on_the_keyboard(keys)
    assert max(map(len, rows)) <= keycaps.LONGEST_ROW


@pytest.mark.parametrize(
    ("machine", "text", "legends"),
    [
        ("msx", '10 K$=INKEY$:IF K$="a" OR K$="A" THEN X$="q" ELSE IF CHR$(13)=K$ THEN K$="z"', "A ↵"),
        ("msx", '10 K=ASC(INPUT$(1)):X=(K=ASC("o"))-(K=112):K=65', "O P"),
        ("msx", "10 N=VAL(INKEY$)", "1 2 3 4 5 6 7 8 9 0"),
        ("msx", '10 IF A$="x" OR STICK(0) OR PEEK(99999) THEN 10', ""),
        ("msx", "10 IF PEEK(&HFBE8)=254 THEN END", "C"),
        ("msx", shelf()["connect4"].path.read_text(encoding="utf-8"), "1 2 3 4 5 6 7 SPACE ← ↓ → ."),
        ("plus4", shelf()["2048"].path.read_text(encoding="utf-8"), "← ↓ ↑ →"),
        ("plus4", shelf()["bricks"].path.read_text(encoding="utf-8"), "← →"),
        ("plus4", '10 get a$:if a$<>"y" then 10', "Y"),
        ("c64", "10 k=peek(197):x=x+(k=10)-(k=18):if peek(162)=9 then 10", "A D"),
    ],
    ids=lambda value: value[:30],
)
def test_the_keys_that_a_program_reads(machine, text, legends):
    assert [cap["legend"] for cap in started(text, machine).game_keys()] == legends.split()


@pytest.mark.parametrize(
    ("tests", "codes"),
    [
        ('K$="J" OR K$="L"', "74 76"),
        ('K$="A" OR K$="D" OR K$="W"', "65 68"),
        ('K$="J" OR K$="L" OR K$=CHR$(29)', "157 29"),
        ('K$="J"', "157 29"),
    ],
)
def test_a_joystick_presses_the_letters_that_a_game_is_steered_with(tests, codes):
    player = started(f'10 GET K$:IF K$="" THEN 10\n20 PRINT ASC(K$);:IF {tests} THEN 10\n30 GOTO 10', "c64")
    player.use_keys(player.game_keys())
    outputs(player, 30)
    for closed in ["left"], []:
        player.steer("left", bool(closed))
        outputs(player, 5)
    for closed in ["right"], []:
        player.gamepad(0, closed)
        outputs(player, 5)
    assert player.controller.session.text().partition("RUN")[2].split() == codes.split()
