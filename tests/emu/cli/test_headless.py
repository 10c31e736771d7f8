"""The command, run as a user runs it."""

import os
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from emu import models
from tests.places import ROOT

COMMAND = [sys.executable, "-m", "emu"]


@pytest.fixture
def tenliner(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def run(*arguments, keys="", listing=None):
        if listing:
            Path("game.bas").write_text(listing + "\n")
        done = subprocess.run(
            [*COMMAND, *arguments], input=keys, capture_output=True, encoding="utf-8", timeout=60
        )
        assert "Traceback" not in done.stderr
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["chek", "game.bas"], "did you mean check?"),
        (["landr"], "did you mean lander?"),
        (["VIC-20", "game.bas"], "tenliner game.bas --machine vic20"),
        (["msx", "--machine", "Plus/4"], "two machines"),
    ],
)
def test_a_slip_in_the_command_is_named(tenliner, arguments, said):
    status, _, errors = tenliner(*arguments, listing="10 END")
    assert (status, said in errors) == (2, True)


def test_program_picks_from_a_folder_which_is_never_overwritten(tenliner):
    Path("other.bas").write_text("10 BEEP\n")
    assert tenliner("list", ".", "--program", "game", listing="10 KEY OFF")[:2] == (0, "10 KEY OFF\n")
    assert "--program picks one of 'game', 'other'" in tenliner("list", ".")[2]
    assert "being read" in tenliner("convert", ".", "game.bas", "--program", "game", "--force")[2]


@pytest.mark.parametrize(("machine", "third"), [("msx", " .33333333333333 \n"), ("plus4", " .333333333 \n")])
@pytest.mark.parametrize("ending", ["\n", "\r\n", ""])
def test_output_is_only_what_the_program_prints(tenliner, machine, third, ending):
    assert tenliner(machine, "--headless", keys="PRINT 1/3" + ending) == (0, third, "")


def test_standard_input_answers_input_and_inkey(tenliner):
    listing = '10 CLS:INPUT"NAME";N$\n20 K$=INKEY$:IF K$="" THEN 20\n30 PRINT N$;K$'
    assert tenliner("game.bas", "--headless", keys="Ada\nz\n", listing=listing) == (0, "NAME? \nAdaz\n", "")


def test_an_error_points_into_the_file(tenliner):
    status, printed, message = tenliner(
        "game.bas", "--headless", listing='10 CLS:PRINT"A"\n20 IF 1 THEN B=1/0'
    )
    assert (status, printed) == (1, "A\n")
    assert "game.bas:2:14" in message
    assert "Division by zero in 20" in message


@pytest.mark.parametrize("wait", ["INPUT A", "A$=INPUT$(1)", 'N=N+1:IF INKEY$="" THEN 20'])
def test_a_key_that_never_comes_is_reported(tenliner, wait):
    status, _, message = tenliner("game.bas", "--headless", listing=f"10 CLS\n20 {wait}")
    assert (status, message.startswith("Line 20 waits for a key")) == (3, True)
    assert tenliner("game.bas", "--headless", "--seconds", "1")[0] == 0


def test_named_keys_take_emulated_time(tenliner):
    listing = (
        "10 IF STICK(0)<>5 THEN 10 ELSE TIME=0\n20 IF STICK(0) THEN 20 ELSE PRINT (TIME+2)\\5;ASC(INPUT$(1))"
    )
    assert (
        tenliner("game.bas", "--headless", "--type", "{wait 1}{hold down 0.3}", listing=listing)[1]
        == " 3  31 \n"
    )


def test_the_bundled_game_differs_by_seed_and_repeats_by_seed(tenliner):
    def picture(seed):
        keys = "{wait 3}{left}{wait 4}{up}"
        tenliner(
            "2048", "--headless", "--seconds", "12", "--seed", seed, "--type", keys, "--screenshot", "s.png"
        )
        return Path("s.png").read_bytes()

    assert picture("1") == picture("1") != picture("2")


def test_the_screenshot_is_from_before_the_prompt_returns(tenliner):
    tenliner(
        "game.bas", "--headless", "--screenshot", "s.png", listing="10 SCREEN 2:LINE(0,0)-(255,191),8,BF"
    )
    with Image.open("s.png") as image:
        assert (image.size, image.getpixel((320, 400)), image.getpixel((0, 0))) == ((640, 480), 8, 4)


def test_a_gif_holds_the_whole_run(tenliner):
    tenliner(
        "game.bas", "--headless", "--seconds", "2", "--gif", "g.gif", listing="10 CLS\n20 PRINT TIME;:GOTO 20"
    )
    with Image.open("g.gif") as image:
        length = sum(image.seek(frame) or image.info["duration"] for frame in range(image.n_frames))
        assert image.n_frames > 40
    assert length == pytest.approx(2500, abs=60)  # it rests on its last picture


@pytest.mark.parametrize("listing", ['10 PLAY"T120L2O4A"', "10 VOL 8:SOUND 1,770,50"])
def test_a_wav_has_the_note_that_outlasts_its_program(tenliner, listing):
    tenliner("game.bas", "--headless", "--wav", "w.wav", listing=listing)
    with wave.open("w.wav") as recording:
        samples = np.frombuffer(recording.readframes(10**6), np.int16)
    assert np.abs(np.fft.rfft(samples)).argmax() * 44100 / len(samples) == pytest.approx(440, abs=4)
    assert np.count_nonzero(abs(samples) > 200) / 44100 == pytest.approx(1, abs=0.1)


def test_the_printer_is_a_text_file(tenliner):
    tenliner("game.bas", "--headless", "--printer", "paper.txt", listing='10 LPRINT"A",1:LLIST')
    assert Path("paper.txt").read_text() == 'A              1 \n10 LPRINT"A",1:LLIST\n'


def test_a_replay_plays_the_same_game(tenliner):
    listing = "10 CLS:X=RND(-TIME):FOR I=1 TO 2:K$=INPUT$(1):PRINT ASC(K$);TIME;RND(1):NEXT"
    keys = "{wait .5}{up}{wait .3}q"
    first = tenliner(
        "game.bas", "--headless", "--seed", "77", "--type", keys, "--record", "r", listing=listing
    )
    assert tenliner("game.bas", "--headless", "--replay", "r") == first
    assert "another program" in tenliner("2048", "--headless", "--machine", "plus4", "--replay", "r")[2]


@pytest.mark.parametrize(("version", "printed"), [(1, " 30  65 \n"), (2, " 18  145 \n")])
def test_a_replay_of_every_version_still_plays(tenliner, version, printed):
    assert tenliner("--headless", "--replay", ROOT / f"tests/samples/{version}.replay") == (0, printed, "")


def test_a_snapshot_is_a_file_that_runs(tenliner):
    snapshot = ROOT / "tests/samples/1-msx-input.snapshot"
    assert " 12 X" in tenliner(snapshot, "--headless", keys="12,X\n")[1]


def test_of_a_folder_it_runs_one_entry_and_says_which(tenliner):
    for name in "apple", "cherry":
        Path(f"{name}.bas").write_text(f'10 SCREEN 0:PRINT"{name}"\n')
    status, printed, message = tenliner(".", "--headless")
    assert (status, printed, "'apple'" in message, "--program" in message) == (0, "apple\n", True, True)
    assert tenliner(".", "--headless", "--program", "Cherry") == (0, "cherry\n", "")
    assert "no entry called 'plum'" in tenliner(".", "--headless", "--program", "plum")[2]


@pytest.mark.parametrize(
    ("arguments", "free"),
    [
        (["c16"], 12277),
        (["plus4", "--ram", "16"], 12277),
        (["vic20", "--ram", "8"], 11773),
        (["msx", "--disk-basic"], 24456),
    ],
)
def test_the_size_of_memory_is_chosen_and_replayed(tenliner, arguments, free):
    first = tenliner(*arguments, "--headless", "--record", "r", keys="print fre(0)\n")
    assert int(first[1]) == pytest.approx(free, abs=1100)
    assert tenliner("--headless", "--replay", "r") == first


def test_no_control_code_reaches_the_terminal(tenliner):
    Path("game.bas").write_text('10 LOCATE 0:PRINT"\x1b[31m\a":A=1/0\n')
    runs = (
        ["list", "game.bas"],
        ["game.bas", "--headless"],
        ["profile", "game.bas"],
        ["\x1b[2J.bas"],
        ["a", "\x1b"],
    )
    for arguments in runs:
        assert not {"\x1b", "\a"} & set("".join(tenliner(*arguments)[1:]))


@pytest.mark.parametrize("ending", ["", "\n20 A$=INPUT$(1):GOTO20"])
def test_a_wav_has_the_whole_of_an_envelope(tenliner, ending):
    tenliner(
        "game.bas",
        "--headless",
        "--wav",
        "w.wav",
        listing="10 SOUND7,55:SOUND8,16:SOUND12,20:SOUND13,0" + ending,
    )
    with wave.open("w.wav") as recording:
        loud = np.flatnonzero(
            abs(np.diff(np.frombuffer(recording.readframes(10**6), np.int16).astype(int))) > 20
        )
    assert (loud[-1] - loud[0]) / 44100 == pytest.approx(0.7, abs=0.05)


@pytest.mark.parametrize("machine", models.NAMES)
@pytest.mark.parametrize("file", [False, True], ids=["prompt", "file"])
def test_a_run_imports_only_its_own_machine(tenliner, machine, file):
    Path("game.bas").write_text("10 PRINT 1\n")
    arguments = ["game.bas", "--machine", machine] if file else [machine]
    script = f"import sys, emu.cli; emu.cli.main({[*arguments, '--headless']}); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], input="", text=True).split()
    others = [f"emu.machines.{name}." for name in models.NAMES if name != machine]
    unwanted = (*others, "pygame", "PIL", "pygls", "basic.authoring", "emu.window")
    assert [name for name in imported if name.startswith(unwanted) and not name.endswith(".model")] == []


def test_profile_finds_the_slow_statement(tenliner):
    status, table, _ = tenliner("profile", "game.bas", listing="10 CLS:FOR I=1 TO 20:A=I:B=SIN(I):NEXT")
    (row,) = [row.split() for row in table.splitlines() if row.endswith("B=SIN(I)")]
    assert (status, row[0], row[4]) == (0, ":4", "20")
    assert float(row[2].rstrip("%")) > 85


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.bas"], "missing.bas"),
        (["nothing"], "neither a file nor a bundled program"),
        ([".", "--headless"], "holds no BASIC program"),
        (["--headless"], "needs a FILE"),
        (["msx", "--headless", "--type", "{nokey}"], "no key called"),
        (["msx", "--headless", "--type", "{wait soon}"], "not a number"),
        (["msx", "--headless", "--type", "語"], "--type"),
        (["msx", "--headless", "--seconds", "nan"], "--seconds"),
        (["msx", "--headless", "--screenshot", "no/s.png"], "no such folder"),
        (["msx", "--headless", "--replay", "none"], "none"),
        (["msx", "--headless", "--disk", "none"], "none"),
        (["c64", "--headless", "--ram", "8"], "has one size"),
        (["c16", "--headless", "--ram", "64"], "it can be 16"),
        (["vic20", "--headless", "--disk-basic"], "no Disk BASIC"),
        (["msx", "--speed", "0"], "--speed"),
    ],
)
def test_a_refusal_is_one_line(tenliner, arguments, words):
    status, printed, message = tenliner(*arguments)
    assert (status, printed, message.count("\n")) == (2, "", 1)
    assert words in message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize("option", ["--screenshot", "--gif", "--wav", "--record"])
def test_a_recording_replaces_only_its_own_kind(tenliner, option):
    assert tenliner("game.bas", "--headless", option, "out", listing="10 CLS")[0] == 0
    assert tenliner("game.bas", "--headless", option, "out")[0] == 0
    assert tenliner("msx", "--headless", option, "game.bas")[0] == 2
    assert tenliner("game.bas", "--headless")[0] == 0


def test_without_a_display_it_shows_the_headless_form(tenliner, monkeypatch):
    for variable in "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER":
        monkeypatch.delenv(variable, raising=False)
    status, _, message = tenliner("2048")
    assert (status, "tenliner 2048 --headless" in message) == (2, True)


def test_a_closed_pipe_ends_it_silently(tenliner):
    Path("game.bas").write_text("10 CLS\n20 PRINT 1:GOTO 20\n")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "game.bas", "--headless"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_a_silent_pipe_does_not_hold_up_a_timed_run(tenliner):
    read, write = os.pipe()
    done = subprocess.run(
        [*COMMAND, "2048", "--headless", "--seconds", "5"], stdin=read, capture_output=True, timeout=30
    )
    os.close(read)
    os.close(write)
    assert done.returncode == 0
