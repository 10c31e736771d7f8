import numpy as np
import pytest

from emu.chips import ay8910 as ay
from emu.chips import ted
from emu.chips.ay8910_sound import Ay8910Sound
from emu.chips.ted_sound import TedSound

RATE = 44100
ALL_OFF = 0x3F


def psg(writes):
    chip = ay.Ay8910()
    for register, value in writes.items():
        chip.write(register, value)
    return Ay8910Sound(chip, RATE)


def ted_sound(control, value=0, ntsc=False, rate=RATE):
    chip = ted.Ted(ntsc)
    for low, high in (ted.VOICE_1_LOW, ted.VOICE_1_HIGH), (ted.VOICE_2_LOW, ted.VOICE_2_HIGH):
        chip.write(low, value & 0xFF, 0)
        chip.write(high, value >> 8, 0)
    chip.write(ted.SOUND_CONTROL, control, 0)
    return TedSound(chip, rate)


def envelope(shape):
    """A ramp takes very nearly a second."""
    writes = {ay.MIXER: ALL_OFF, ay.AMPLITUDE: ay.USE_ENVELOPE, ay.ENVELOPE_SHAPE: shape}
    return psg({**writes, ay.ENVELOPE_PERIOD: 6991 & 0xFF, ay.ENVELOPE_PERIOD + 1: 6991 >> 8})


def spectrum(sound):
    """Indexed by hertz."""
    samples = sound.render(RATE)
    return np.abs(np.fft.rfft(samples - samples.mean()))


def test_unused_bits_are_not_stored():
    chip = psg(dict.fromkeys(range(16), 0xFF)).chip
    assert [chip.read(register) for register in (0, 1, 6, 7, 8, 12, 13)] == [255, 15, 31, 255, 31, 255, 15]


@pytest.mark.parametrize(("channel", "period", "hertz"), [(0, 254, 440), (1, 3421, 33), (2, 14, 7990)])
def test_psg_pitch(channel, period, hertz):
    tone = {2 * channel: period & 0xFF, 2 * channel + 1: period >> 8}
    sound = psg({**tone, ay.MIXER: ALL_OFF ^ ay.TONE_OFF << channel, ay.AMPLITUDE + channel: 15})
    assert spectrum(sound).argmax() == hertz


def test_a_tone_beyond_hearing_is_silent():
    assert np.ptp(psg({ay.MIXER: ALL_OFF ^ ay.TONE_OFF, ay.AMPLITUDE: 15}).render(1000)) == 0


def test_two_volume_steps_halve_the_level():
    levels = [psg({ay.MIXER: ALL_OFF, ay.AMPLITUDE: level}).render(1)[0] for level in (15, 13, 0)]
    assert levels == pytest.approx([1 / 3, 1 / 6, 0])


def test_psg_noise_has_no_pitch():
    power = spectrum(psg({ay.MIXER: ALL_OFF ^ ay.NOISE_OFF, ay.NOISE_PERIOD: 8, ay.AMPLITUDE: 15})) ** 2
    assert 0 < power.max() < power.sum() / 100


@pytest.mark.parametrize(
    ("shape", "drawing"),
    list(
        enumerate(
            ["\\__"] * 4 + ["/__"] * 4 + ["\\\\\\", "\\__", "\\/\\", "\\^^", "///", "/^^", "/\\/", "/__"]
        )
    ),
)
def test_envelope_shapes(shape, drawing):
    ramps = envelope(shape).render(3 * RATE).reshape(3, RATE) * 3
    assert "".join("_/\\^"[2 * round(ramp[100]) + round(ramp[-100])] for ramp in ramps) == drawing


def test_an_envelope_lasts_its_period_and_restarts_on_a_write():
    sound = envelope(0)
    first = sound.render(2 * RATE)
    assert (first > 1e-4).sum() == pytest.approx(RATE * 15 / 16, abs=5)
    assert not sound.render(100).any()
    sound.chip.write(ay.ENVELOPE_SHAPE, 0)
    assert sound.render(2 * RATE) == pytest.approx(first)


@pytest.mark.parametrize(
    "make",
    [
        lambda: psg({0: 99, 2: 150, ay.NOISE_PERIOD: 5, 8: 15, 9: 16, 11: 9, ay.ENVELOPE_SHAPE: 10}),
        lambda: ted_sound(ted.VOICE_1_SQUARE | ted.VOICE_2_NOISE | 8, 900),
    ],
    ids=["psg", "ted"],
)
def test_pieces_join_without_a_seam(make):
    whole, sound = make().render(2000), make()
    pieces = np.concatenate([sound.render(count) for count in (1, 0, 882, 17, 1100)])
    assert pieces.dtype == np.float32
    assert pieces == pytest.approx(whole, abs=1e-5)
    assert 0.2 < np.abs(whole).max() <= 1


@pytest.mark.parametrize(
    ("voice", "value", "ntsc", "hertz"),
    [
        (ted.VOICE_1_SQUARE, 771, False, 440),
        (ted.VOICE_2_SQUARE, 769, True, 440),
        (ted.VOICE_2_SQUARE | ted.VOICE_2_NOISE, 1023, False, 108),
    ],
)
def test_ted_pitch(voice, value, ntsc, hertz):
    assert spectrum(ted_sound(voice | 8, value, ntsc)).argmax() == hertz


def test_ted_noise_repeats_after_255_steps():
    steps = ted_sound(ted.VOICE_2_NOISE | 8, 1023 - 10, rate=round(ted.PAL.clock / 40)).render(510) > 0.25
    assert steps[:255].tolist() == steps[255:].tolist()
    assert steps[:255].sum() == 127


def test_in_da_mode_the_volume_is_the_sample():
    voices = ted.DA_MODE | ted.VOICE_1_SQUARE | ted.VOICE_2_SQUARE
    levels = [set(ted_sound(voices | volume).render(500)) for volume in (0, 8, 15)]
    assert levels == [{0}, {1}, {1}]
