"""What the recorded cases cannot show: NTSC, the border, sound, and our own ROMs."""

import numpy as np
import pytest

from emu import Computer
from emu.machines.speaker import RATE, Speaker
from tests.typing_at import running, state

SPRITES = "1 V=53248:FORI=0TO62:POKE832+I,255:NEXT:POKE2040,13:POKE2041,13:POKEV+21,3"
GAME = (
    SPRITES,
    "2 S=54272:POKES+24,15:POKES+15,99:POKES+18,129:POKE56328,0:POKEV+2,90:POKEV+3,60",
    "3 POKEV,PEEK(S+27):POKEV+1,60:POKE56325,40+(TIAND31):POKE55296,TIAND15",
    "4 PRINTPEEK(V+30);PEEK(V+31);PEEK(56328);PEEK(197);PEEK(56320):GOTO3",
)


@pytest.mark.parametrize(("ntsc", "frames"), [(False, 50), (True, 60)])
def test_frames_in_a_second(ntsc, frames):
    computer = running(
        "c64", "1 V=53265:M=128:T=TI:FORI=1TO300:WAITV,M:WAITV,M,M:NEXT:T=TI-T", seconds=7, ntsc=ntsc
    )
    assert 300 / computer.variables["T"] * 60 == pytest.approx(frames, abs=0.5)


def test_a_colour_changes_where_the_beam_is():
    computer = running("c64", "1 POKE53280,0:POKE53280,1:GOTO1", seconds=0.5)
    border = computer._machine.picture().codes[:, 0]
    assert set(border) == {0, 1}
    assert 1 <= np.count_nonzero(np.diff(border)) <= 4


def test_a_font_copied_from_the_rom_looks_the_same():
    copy = "2 FORI=0TO511:POKE12288+I,PEEK(53248+I):NEXT:POKE1,55:POKE56334,1:POKE53272,28"
    lines = '1 PRINT"ABC 123":POKE56334,0:POKE1,51', copy, "3 GOTO3"
    before, after = (running("c64", *lines, seconds=seconds) for seconds in (1, 11))
    assert (before.peek(1), after.peek(53272)) == (b"\x33", b"\x1d")
    assert np.array_equal(before.frame(), after.frame())


@pytest.mark.parametrize("address", [0xA500, 0xB800, 0xE100, 0xF400])
def test_the_roms_serve_as_random_bytes(address):
    assert len(set(Computer("c64").peek(address, 256))) > 128


@pytest.mark.parametrize("then", ["2 END", "2 POKES+4,17:GOTO2"], ids=["left alone", "poked again"])
def test_a_poked_note_is_heard_at_its_pitch(then):
    note = "1 S=54272:POKES+24,15:POKES,69:POKES+1,29:POKES+6,240:POKES+4,17"
    computer = running("c64", note, then, seconds=0.3)
    machine = computer._machine
    machine.speaker = Speaker(machine.synthesiser(RATE), machine.time)
    computer.run(1)
    assert machine.is_sounding()
    assert abs(np.fft.rfft(machine.speaker.take(machine.time))).argmax() == 440


@pytest.mark.parametrize(
    ("line", "ports"),
    [
        ("J=PEEK(56320)", 1 << 2),
        ("WAIT56321,16,16", 1 << 1),
        ("J=PEEK(145)", 1 << 1),
        ("GETA$:A=PEEK(197)", 0),
    ],
)
def test_it_says_which_joystick_a_program_reads(line, ports):
    assert running("c64", f"1 {line}:GOTO1", seconds=0.5)._machine.joysticks_read == ports


def test_looking_at_the_chips_from_outside_changes_nothing():
    watched, alone = running("c64", *GAME), running("c64", *GAME)
    for _ in range(20):
        watched.run(0.1)
        for page in 0xD000, 0xD400, 0xDC00:
            watched.peek(page, 0x30)
    alone.run(2)
    assert state(watched) == state(alone)


def test_a_restored_game_goes_on_exactly_as_the_first():
    first, second = running("c64", *GAME, seconds=1.3), Computer("c64")
    first.press("left")
    second.restore(first.snapshot())
    for computer in first, second:
        computer.run(1)
    assert state(second) == state(first)
