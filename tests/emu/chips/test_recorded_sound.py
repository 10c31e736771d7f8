"""The SID and the VIC, played the same register writes as VICE and measured in the same way."""

import pytest

from emu.chips.sid.chip import Sid
from emu.chips.sid.sound import SidSound
from emu.chips.vic import chip as vic
from emu.chips.vic.sound import VicSound
from emu.chips.vic2.registers import PAL
from tests.emu.chips import listening
from tests.emu.chips.recordings import recorded

RECORDED = {name: recorded(f"{name}-sound") for name in ("sid", "vic")}


def play(name, script):
    if name == "sid":
        chip = Sid(PAL)
        return listening.play(script, chip.write, SidSound(chip, listening.RATE, 0))
    chip = vic.Vic(vic.PAL)
    return listening.play(
        script, lambda register, value, _: chip.write(register, value), VicSound(chip, listening.RATE)
    )


def settled(samples):
    return samples[listening.RATE // 10 :]


def unit(name):
    return listening.loudness(settled(play(name, RECORDED[name]["unit"])))


def recordings(measure):
    return pytest.mark.parametrize(
        ("name", "script", "heard"),
        [
            pytest.param(name, case["script"], case["heard"], id=f"{name} {title}")
            for name, measures in RECORDED.items()
            for title, case in measures[measure].items()
        ],
    )


@recordings("pitch")
def test_pitch(name, script, heard):
    assert listening.pitch(settled(play(name, script))) == pytest.approx(heard, rel=0.001, abs=0.2)


@recordings("spectrum")
def test_decibels_in_each_octave(name, script, heard):
    assert listening.spectrum(settled(play(name, script)), unit(name)) == pytest.approx(heard, abs=3)


@recordings("envelope")
def test_envelope(name, script, heard):
    assert listening.envelope(play(name, script), unit(name)) == pytest.approx(heard, abs=0.06)
