"""What the commands of PLAY do. All that a voice remembers is in its block in the work area."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, word
from basic.msx.numbers.arithmetic import Arithmetic

SEMITONES = 12
SHORTEST_LENGTH = 64
FEWEST_FRAMES = 5

# In a voice's block
OCTAVE, LENGTH, TEMPO, VOLUME, ENVELOPE = range(15, 20)
FIRST_SETTING, SETTINGS_END = OCTAVE, ENVELOPE + 2

# In VOLUME, and in the packet that takes a note to the interrupt
HAS_AMPLITUDE = 0x80
HAS_ENVELOPE = 0x40
AMPLITUDE = 0x1F
_USE_ENVELOPE = 0x10
_COUNT_SHIFT = 13  # a packet's first two bytes hold the number that follow, above the duration

IDBYT0 = 0x002B
_FIFTY_HERTZ = 0x80

# The PSG's periods for the first octave, from C. They are within one of equal temperament on A = 440 Hz.
_PERIODS = (3421, 3228, 3047, 2876, 2715, 2562, 2419, 2283, 2155, 2034, 1920, 1812)


def checked(value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return value


def tone_period(octave: int, semitone: int) -> int:
    """Each octave halves it, and only the result is rounded."""
    return (2 * _PERIODS[semitone] >> (octave - 1 & 0xFF)) + 1 >> 1


@lru_cache(maxsize=256)
def _divided(dividend: int, divisor: int) -> tuple[int, int]:
    """The whole part, and what BASIC's own division costs."""
    clock = Clock()
    return int(Arithmetic(clock).divide(dividend, divisor)), clock.now


class Voice:
    def __init__(self, ram: bytearray, block: int, put: Callable[[bytes], object]) -> None:
        """`put` adds to its queue."""
        self.ram = ram
        self.block = block
        self.put = put

    @property
    def octave(self) -> int:
        return self.ram[self.block + OCTAVE]

    @property
    def length(self) -> int:
        return self.ram[self.block + LENGTH]

    def set_octave(self, octave: int) -> None:
        self.ram[self.block + OCTAVE] = checked(octave, 1, 8)

    def set_length(self, length: int) -> None:
        self.ram[self.block + LENGTH] = checked(length, 1, SHORTEST_LENGTH)

    def set_tempo(self, tempo: int) -> None:
        self.ram[self.block + TEMPO] = checked(tempo, 32, 255)

    def set_volume(self, volume: int) -> None:
        self._set_amplitude(checked(volume, 0, 15))

    def set_shape(self, shape: int) -> None:
        self._set_amplitude(_USE_ENVELOPE | checked(shape, 0, 15))

    def _set_amplitude(self, amplitude: int) -> None:
        self.ram[self.block + VOLUME] = self.ram[self.block + VOLUME] & HAS_ENVELOPE | amplitude

    def set_envelope(self, period: int) -> None:
        """It goes with the next note, and only if this voice had another."""
        if checked(period, 1, 0xFFFF) != word(self.ram, self.block + ENVELOPE):
            set_word(self.ram, self.block + ENVELOPE, period)
            self.ram[self.block + VOLUME] |= HAS_ENVELOPE

    def frames(self, length: int, clock: Clock) -> int:
        """How long a note lasts, before any dots. The tempo counts quarter notes in a minute."""
        frames_a_minute = 60 * (50 if self.ram[IDBYT0] & _FIFTY_HERTZ else 60)
        frames, cost = _divided(4 * frames_a_minute, length * self.ram[self.block + TEMPO])
        clock.now += cost
        return frames

    def queue(self, period: int, frames: int) -> None:
        """A note, or with no period a rest."""
        ram, frames = self.ram, max(frames, FEWEST_FRAMES)
        volume = ram[self.block + VOLUME]
        if period:
            body = bytes([HAS_AMPLITUDE | volume & (HAS_ENVELOPE | AMPLITUDE)])
            if volume & HAS_ENVELOPE:
                body += word(ram, self.block + ENVELOPE).to_bytes(2)
            body += period.to_bytes(2)
            ram[self.block + VOLUME] = volume & ~HAS_ENVELOPE
        else:
            body = bytes([HAS_AMPLITUDE])
            ram[self.block + VOLUME] = volume | HAS_AMPLITUDE
        self.put((len(body) << _COUNT_SHIFT | frames).to_bytes(2) + body)
