"""What PLAY, SOUND, BEEP and the key click sound like, measured on the samples."""

import numpy as np
import pytest

from basic.core.clock import SECOND
from emu.machines.machine import Setup
from emu.machines.msx.system import Msx
from emu.machines.speaker import RATE, Speaker

WINDOW = RATE // 100


def listening(ntsc=False):
    msx = Msx(Setup(ntsc))
    msx.run(SECOND)
    msx.speaker = Speaker(msx.synthesiser(RATE), msx.time)
    return msx


def record(line, seconds, ntsc=False):
    msx = listening(ntsc)
    msx.typed += line.encode() + b"\r"
    msx.run(msx.time + int(seconds * SECOND))
    return msx.speaker.take(msx.time).astype(float)


def loudness(samples):
    """For each hundredth of a second."""
    return samples[: len(samples) // WINDOW * WINDOW].reshape(-1, WINDOW).std(axis=1)


def sounding(samples):
    """From where the sound starts to where it ends. The resting level settling does not count."""
    (edges,) = np.nonzero(np.abs(np.diff(samples)) > 50)
    return samples[edges[0] : edges[-1]]


def pitch(samples):
    spectrum = np.abs(np.fft.rfft(samples - samples.mean(), RATE * 4))
    return spectrum.argmax() / 4


@pytest.mark.parametrize(
    ("line", "hertz"),
    [
        ('PLAY"A"', 440),
        ('PLAY"O5A"', 880),
        ('PLAY"","","O3C#"', 138.6),
        ('PLAY"N36"', 261.6),
        ("SOUND 0,112:SOUND 8,12", 1000),
        ("BEEP", 1316),
    ],
)
def test_pitch(line, hertz):
    assert pitch(sounding(record(line, 0.7))) == pytest.approx(hertz, rel=0.005)


@pytest.mark.parametrize("ntsc", [False, True], ids=["pal", "ntsc"])
@pytest.mark.parametrize(("tune", "seconds"), [("A", 0.5), ("A2.", 1.5), ("T240L2AAA", 1.5), ("T60A8", 0.5)])
def test_length(tune, seconds, ntsc):
    assert len(sounding(record(f'PLAY"{tune}"', 2, ntsc))) / RATE == pytest.approx(seconds, rel=0.01)


def test_a_rest_is_silent():
    levels = loudness(sounding(record('PLAY"ARA"', 2)))
    assert levels[60:95].max() < 1 < levels[105:145].min()


def test_an_envelope_starts_again_with_each_note():
    levels = loudness(sounding(record('PLAY"S0M3000AA"', 1.5)))
    assert levels[2] > 2 * levels[15] > 4 * levels[30]
    assert levels[52] == pytest.approx(levels[2], rel=0.2)


@pytest.mark.parametrize(("setting", "clicks"), [(1, True), (0, False)])
def test_key_click(setting, clicks):
    msx = listening()
    msx.typed += b"SCREEN,,%d\r" % setting
    msx.run(2 * SECOND)
    msx.switch("a", True)
    msx.run(msx.time + SECOND // 10)
    assert msx.speaker.take(msx.time).any() == clicks


ONE_SHOT = "SOUND7,55:SOUND8,16:SOUND12,20:SOUND13,"  # noise, with a ramp of 0.73 s


def after(line, seconds):
    msx = Msx(Setup())
    msx.typed += line.encode() + b"\r"
    assert msx.run(SECOND, stop_at_prompt=True)
    msx.run(msx.time + int(seconds * SECOND))
    return msx


@pytest.mark.parametrize("shape", range(16))
def test_an_envelope_counts_as_sound_until_it_rests_at_zero(shape):
    assert after(f"{ONE_SHOT}{shape}", 0.7).is_sounding()
    assert after(f"{ONE_SHOT}{shape}", 0.75).is_sounding() == (shape in (8, 10, 11, 12, 13, 14))


@pytest.mark.parametrize(("shape", "sounds"), [(8, True), (13, False)])
def test_with_no_tone_or_noise_only_a_moving_envelope_sounds(shape, sounds):
    assert after(f"{ONE_SHOT}{shape}:SOUND7,63", 1).is_sounding() == sounds


@pytest.mark.parametrize(("shape", "heard"), [(0, False), (11, True), (13, True)])
def test_a_speaker_that_comes_late_does_not_start_the_envelope_again(shape, heard):
    msx = after(f"{ONE_SHOT}{shape}", 1)
    msx.speaker = Speaker(msx.synthesiser(RATE), msx.time)
    msx.run(msx.time + SECOND // 2)
    levels = loudness(msx.speaker.take(msx.time).astype(float))
    assert levels.min() > 1000 if heard else levels.max() == 0


def test_envelope_period_0_is_twice_as_fast_as_1():
    zero, one = (after(f"SOUND11,{period}", 0).board.audio.psg.envelope_rate for period in (0, 1))
    assert zero == 2 * one
