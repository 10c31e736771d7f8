"""Tape recordings, clean and worn."""

import struct
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.core.storage import Kind
from emu.machines.msx.formats import tape
from emu.media import fsk, wav
from emu.media.errors import FormatError
from emu.media.volume import StoredFile

RATE = 48_000
TEXT = StoredFile(b"TEST", bytes(range(32, 256)) * 3 + b"\x1a", Kind.SEQUENTIAL)


@pytest.fixture(autouse=True, scope="module")
def short_leaders():
    with pytest.MonkeyPatch.context() as patch:
        for name in "HEADER_LEADER", "DATA_LEADER", "GAP":
            patch.setattr(fsk, name, 0.2)
        yield


def sound(baud=1200):
    return fsk.modulate(tape.blocks_of(TEXT.whole()), RATE, baud) / 200


def riff(samples, rate=RATE, encoding=1, channels=1, width=2):
    form = struct.pack("<HHIIHH", encoding, channels, round(rate), 0, channels * width, 8 * width)
    chunks = b"fmt \x10\0\0\0" + form + b"LIST\3\0\0\0odd\0" + b"data" + struct.pack("<I", len(samples))
    return b"RIFF\0\0\0\0WAVE" + chunks + samples


def pcm(signal):
    return (signal * 30_000).astype("<i2").tobytes()


@settings(max_examples=20)
@given(st.binary(min_size=1, max_size=300), st.sampled_from([1200, 2400]))
def test_any_bytes_read_back(data, baud):
    file = StoredFile(b"CODE", struct.pack("<B3H", 0xFE, 1, len(data), 0) + data, Kind.BINARY)
    assert tape.WAV.open(
        wav.record(b"", [*tape.blocks_of(file.whole()), *tape.blocks_of(TEXT.whole())], baud)
    ).files == (file, TEXT)


@settings(max_examples=30)
@given(
    baud=st.sampled_from([1200, 2400]),
    speed=st.floats(0.85, 1.15),
    volume=st.floats(0.05, 1) | st.floats(-1, -0.05),
    wow=st.floats(0, 0.05),
    hiss=st.floats(0, 0.04),
    hum=st.floats(0, 0.3),
    dullness=st.integers(1, 6),
)
def test_a_worn_tape_reads(baud, speed, volume, wow, hiss, hum, dullness):
    signal = np.convolve(sound(baud), np.ones(dullness) / dullness)
    time = np.arange(len(signal))
    signal = np.interp(time + wow * 3000 * np.sin(time / 3000), time, signal)
    signal += np.random.default_rng(1).normal(0, hiss, len(time)) + hum * np.sin(time / 150) + 0.05
    assert tape.WAV.open(riff(pcm(signal * volume), RATE * speed)).files == (TEXT,)


def as_24_bits(signal):
    return (signal * 2**31).astype("<i4").view("u1").reshape(-1, 4)[:, 1:].tobytes()


@pytest.mark.parametrize(
    "recording",
    [
        pytest.param(lambda s: riff(s.astype("<f4").tobytes(), encoding=3, width=4), id="float"),
        pytest.param(lambda s: riff(as_24_bits(s), width=3), id="24-bit"),
        pytest.param(lambda s: riff(pcm(np.column_stack([s * 0, s])), channels=2), id="right channel"),
        pytest.param(lambda s: riff(pcm(np.column_stack([s, -s])), channels=2), id="opposed channels"),
        pytest.param(lambda s: riff(pcm(s.repeat(4)), RATE * 4), id="192 kHz"),
        pytest.param(lambda s: riff(b"") + pcm(s), id="size never filled in"),
        pytest.param(lambda s: riff(pcm(np.trim_zeros(s))), id="no silence"),
    ],
)
def test_ways_of_saving_sound(recording):
    assert tape.WAV.open(recording(sound())).files == (TEXT,)


@settings(max_examples=60)
@given(st.floats(0, 1), st.integers(200, 5000))
def test_a_dropout_is_never_a_silent_misreading(where, length):
    signal = sound()
    signal[int(where * len(signal)) :][:length] = 0
    with suppress(FormatError):
        assert tape.WAV.open(riff(pcm(signal))).files == (TEXT,)


@given(st.lists(st.tuples(st.integers(12, 55), st.integers(0, 255))), st.binary(max_size=200))
def test_a_damaged_header_is_a_format_error(changes, samples):
    data = bytearray(riff(samples))
    for at, value in changes:
        data[at] = value
    with pytest.raises(FormatError):
        tape.WAV.open(bytes(data))


@pytest.mark.parametrize("rate", [22_050, 44_100])
def test_a_recording_is_added_in_the_files_own_encoding(rate):
    old = riff(pcm(np.sin(np.arange(999))), rate)
    new = tape.WAV.record(old, TEXT.whole())
    assert new[: len(old)].endswith(old[-1998:])
    assert tape.WAV.open(new).files == (TEXT,)
