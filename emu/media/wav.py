"""A tape as a sound recording: the RIFF container. `fsk` turns its samples into bytes and back."""

from __future__ import annotations

import io
import struct
import wave
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from emu.media import fsk
from emu.media.cas import Block
from emu.media.errors import FormatError
from emu.media.limits import LONGEST_MINUTES

RATES = range(8000, 384_001)
WRITTEN_RATE = 48_000  # a whole number of samples in every half cycle, at either baud rate
SILENCE = 0x80  # 8-bit samples have no sign

RIFF_HEADER = 12
PCM, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE
SUBFORMAT_AT = 24

_CHUNK = struct.Struct("<4sI")
_FORMAT = struct.Struct("<HHI4xH2x")  # encoding, channels, rate, bytes in a frame
# Of a wide whole number, the top two bytes are plenty.
_SAMPLES = {(PCM, 1): "u1", (PCM, 2): "<i2", (PCM, 3): "<i2", (PCM, 4): "<i2"}
_SAMPLES |= {(FLOAT, 4): "<f4", (FLOAT, 8): "<f8"}
_LEVELS = {"u1": (1, SILENCE), "<i2": (0x100, 0)}  # a factor and an offset, from signed bytes


class _Sound(NamedTuple):
    start: int  # of the samples, in the file
    frames: int
    channels: int
    rate: int
    width: int  # of a sample
    kind: str  # as NumPy names it

    @property
    def end(self) -> int:
        return self.start + self.frames * self.channels * self.width

    def samples(self, data: bytes | bytearray) -> fsk.Samples:
        """A view of each channel."""
        first, strides = (
            self.start + self.width - np.dtype(self.kind).itemsize,
            (self.width, self.width * self.channels),
        )
        return np.ndarray((self.channels, self.frames), self.kind, data, first, strides)


def read(data: bytes) -> list[bytes]:
    """The blocks in the loudest channel. A mix of two could cancel out."""
    sound = _sound(data)
    if not sound.frames:
        raise FormatError("it is a sound file with no sound in it")
    if sound.frames > LONGEST_MINUTES * 60 * sound.rate:
        raise FormatError(f"it plays for longer than {LONGEST_MINUTES} minutes")
    channels = sound.samples(data)
    with np.errstate(all="ignore"):
        loudness = channels[:, :: sound.frames // 10_000 + 1].std(axis=1)
    return fsk.demodulate(channels[loudness.argmax()], sound.rate)


def _chunks(data: bytes) -> dict[bytes, range]:
    """Read here because `wave` refuses floating-point samples, which is how sound editors save."""
    chunks: dict[bytes, range] = {}
    at = RIFF_HEADER
    while at + _CHUNK.size <= len(data) and b"data" not in chunks:
        name, size = _CHUNK.unpack_from(data, at)
        if not name.isascii() or not name.decode().isprintable():
            break
        at += _CHUNK.size
        # A recorder that was interrupted never went back to fill in the size.
        chunks[name] = range(len(data))[at : at + size if size or name != b"data" else None]
        at += size + size % 2
    return chunks


def _sound(data: bytes) -> _Sound:
    chunks = _chunks(data)
    if b"data" not in chunks or len(form := chunks.get(b"fmt ", range(0))) < _FORMAT.size:
        raise FormatError("it is a damaged sound file")
    encoding, channels, rate, frame = _FORMAT.unpack_from(data, form.start)
    if encoding == EXTENSIBLE:
        encoding = int.from_bytes(data[form.start : form.stop][SUBFORMAT_AT : SUBFORMAT_AT + 2], "little")
    width = frame // max(channels, 1)
    if not channels or (encoding, width) not in _SAMPLES or rate not in RATES:
        raise FormatError("its sound is compressed or of an unusual kind, so save it again as 16-bit PCM")
    samples = chunks[b"data"]
    return _Sound(samples.start, len(samples) // frame, channels, rate, width, _SAMPLES[encoding, width])


def record(image: bytes, blocks: Iterable[Block], baud: int = 1200) -> bytes:
    """The recording with these blocks after it, in its own encoding. No bytes at all are a blank tape."""
    image = image or _blank()
    old = _sound(image)
    signal = fsk.modulate(blocks, old.rate, baud)
    signal = signal[: len(signal) // 2 * 2]  # so that the chunk's size stays as odd or even as it was
    sound = old._replace(frames=old.frames + len(signal))
    data = bytearray(image[: old.end] + bytes(sound.end - old.end) + image[old.end :])
    scale, silence = _LEVELS.get(sound.kind, (1 / SILENCE, 0))
    sound.samples(data)[:, old.frames :] = signal.astype(np.int16) * scale + silence
    _CHUNK.pack_into(data, sound.start - _CHUNK.size, b"data", sound.end - sound.start)
    _CHUNK.pack_into(data, 0, b"RIFF", len(data) - _CHUNK.size)
    return bytes(data)


def _blank() -> bytes:
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, WRITTEN_RATE, 0, "NONE", ""))
    return file.getvalue()
