"""What a program reads back. The jumps in time are checked against single steps."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emu.chips.sid import chip as sid
from emu.chips.sid import noise
from emu.chips.sid.envelope import PERIODS, Envelope
from emu.chips.sid.waveforms import GATE, PULSE, SAWTOOTH, SYNC, TEST, TRIANGLE
from emu.chips.standard import SECOND, Standard

VOICE_2, VOICE_3 = sid.VOICE_SIZE, 2 * sid.VOICE_SIZE


def chip_with(*writes):
    chip = sid.Sid(Standard(SECOND, 1, 63, 312))
    for register, value in (VOICE_2 + sid.CONTROL, TEST), (VOICE_3 + sid.CONTROL, TEST), *writes:
        chip.write(register, value, 0)
    return chip


@pytest.mark.parametrize(
    ("control", "outputs"),
    [
        pytest.param(SAWTOOTH, [0, 32, 64, 96, 128, 160, 192, 224], id="sawtooth"),
        pytest.param(TRIANGLE, [0, 64, 128, 192, 255, 191, 127, 63], id="triangle"),
        pytest.param(PULSE, [0, 0, 255, 255, 255, 255, 255, 255], id="pulse"),
        pytest.param(SAWTOOTH | SYNC, [0, 32, 0, 32, 64, 96, 0, 32], id="restarted by voice 2"),
    ],
)
def test_one_period_of_voice_3(control, outputs):
    chip = chip_with(
        *((VOICE_2 + sid.FREQUENCY + 1, 0x20), (VOICE_2 + sid.CONTROL, 0)),
        *((VOICE_3 + sid.FREQUENCY + 1, 0x10), (VOICE_3 + sid.PULSE_WIDTH + 1, 4)),
        (VOICE_3 + sid.CONTROL, control),
    )
    assert [chip.read(sid.OSCILLATOR_3, time) for time in range(0, 4096, 512)] == outputs


def test_the_envelope_rises_falls_to_its_sustain_and_dies_away():
    chip = chip_with(
        (VOICE_3 + sid.ATTACK_DECAY, 0x90),
        (VOICE_3 + sid.SUSTAIN_RELEASE, 0x80),
        (VOICE_3 + sid.CONTROL, GATE),
    )
    times = (100 * PERIODS[9], 255 * PERIODS[9], SECOND)
    assert [chip.read(sid.ENVELOPE_3, time) for time in times] == [100, 255, 0x88]
    chip.write(VOICE_3 + sid.CONTROL, 0, SECOND)
    assert chip.read(sid.ENVELOPE_3, SECOND + 10_000) == 0


def test_a_write_only_register_reads_as_the_last_byte_for_a_while():
    chip = chip_with((sid.MODE_VOLUME, 15))
    assert [chip.read(sid.CONTROL, time) for time in (1000, 20_000)] == [15, 0]


@given(st.integers(0, 0x33), st.integers(0, 255), st.lists(st.integers(0, 40_000), max_size=6))
def test_an_envelope_does_not_depend_on_when_it_is_looked_at(attack_decay, sustain_release, waits):
    start = looked_at = Envelope().gated(True)
    for wait in waits:
        looked_at = looked_at.after(wait, attack_decay, sustain_release, True)
    assert looked_at.level == start.after(sum(waits), attack_decay, sustain_release, True).level


@given(st.integers(1, noise.ALL_ONES), st.integers(0, 600))
def test_noise_jumps_to_where_single_shifts_take_it(start, shifts):
    register = start
    for _ in range(shifts):
        register = (register << 1 | (register >> 22 ^ register >> 17) & 1) & noise.ALL_ONES
    assert noise.shifted(start, shifts) == register
