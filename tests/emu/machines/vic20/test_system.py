"""What the recorded cases cannot show: expansions, NTSC and sound."""

from operator import itemgetter
from pathlib import Path

import numpy as np
import pytest

from emu import Computer
from emu.machines.speaker import RATE, Speaker
from tests.conformance import cases
from tests.typing_at import running, state


@pytest.mark.parametrize(
    ("ram", "free", "start", "screen", "colours", "columns", "bases"),
    [
        (0, 3583, 0x1001, 0x1E00, 0x9600, 0x96, 0xF0),
        (3, 6655, 0x0401, 0x1E00, 0x9600, 0x96, 0xF0),
        (8, 11775, 0x1201, 0x1000, 0x9400, 0x16, 0xC0),
        (16, 19967, 0x1201, 0x1000, 0x9400, 0x16, 0xC0),
        (24, 28159, 0x1201, 0x1000, 0x9400, 0x16, 0xC0),
    ],
)
def test_an_expansion_moves_basic_and_the_screen(ram, free, start, screen, colours, columns, bases):
    assert f"{free} BYTES FREE" in Computer("vic20", ram=ram).text()
    computer = running("vic20", '1 PRINTCHR$(147)CHR$(28)CHR$(18)" ":GOTO2', "2 GOTO2", seconds=0.5, ram=ram)
    assert int.from_bytes(computer.peek(43, 2), "little") == start
    assert (computer.peek(screen)[0], computer.peek(colours)[0] & 15) == (160, 2)
    assert (computer.peek(0x9002)[0], computer.peek(0x9005)[0]) == (columns, bases)
    assert (computer.frame()[:8, :8] == 2).all()


@pytest.mark.parametrize(("ntsc", "frames", "origin"), [(False, 50, b"\x0c\x26"), (True, 60.3, b"\x05\x19")])
def test_frames_in_a_second(ntsc, frames, origin):
    wait = "1 V=36868:M=128:T=TI:FORI=1TO300:WAITV,M:WAITV,M,M:NEXT:T=TI-T"
    computer = running("vic20", wait, seconds=7, ntsc=ntsc)
    assert 300 / computer.variables["T"] * 60 == pytest.approx(frames, abs=0.5)
    assert computer.peek(0x9000, 2) == origin
    assert set(computer.frame()[-1]) == {1}


def test_a_poked_note_is_heard_at_its_pitch():
    computer = running("vic20", "1 POKE36878,15:POKE36876,240", seconds=0.3)
    machine = computer._machine
    machine.speaker = Speaker(machine.synthesiser(RATE), machine.time)
    computer.run(1)
    assert machine.is_sounding()
    assert abs(np.fft.rfft(machine.speaker.take(machine.time))).argmax() == 1155


def test_a_change_of_volume_clicks():
    computer = running("vic20", "1 POKE36878,15:POKE36878,0:GOTO1", seconds=0.3)
    machine = computer._machine
    machine.speaker = Speaker(machine.synthesiser(RATE), machine.time)
    computer.run(0.2)
    assert np.ptp(machine.speaker.take(machine.time)) > 500


@pytest.mark.parametrize(("line", "ports"), [("J=PEEK(37137)", 1 << 1), ("GETA$:A=PEEK(37153)", 0)])
def test_it_says_whether_a_program_reads_the_joystick(line, ports):
    assert running("vic20", f"1 {line}:GOTO1", seconds=0.5)._machine.joysticks_read == ports


def test_a_restored_game_goes_on_exactly_as_the_first():
    game = "1 POKE37159,40+(TIAND31):POKE36879,RND(0)*256:PRINTPEEK(37137);PEEK(197):GOTO1"
    first, second = running("vic20", game, seconds=1.3, ram=8), Computer("vic20")
    first.press("joy1-up")
    second.restore(first.snapshot())
    for computer in first, second:
        computer.run(1)
    assert state(second) == state(first)


@pytest.mark.parametrize("case", [*cases.read([Path(__file__).with_name("8k.json")])], ids=itemgetter("name"))
def test_recorded_with_an_expansion(case):
    assert cases.check(Computer("vic20", ram=8), case) is None
