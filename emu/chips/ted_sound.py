"""The TED's sound: two square waves, or one and noise, as samples from 0 to 1.

Left out: the pulse-width modulation that really sets the volume, with its slight distortion, and
the fifth of a second that a stalled voice takes to drift high. The counter lengths, the noise taps
and the volume steps are those that plus4emu records.
"""

from __future__ import annotations

import numpy as np

from emu.chips import ted
from emu.chips.waves import SQUARE, Oscillator, Samples, Wave

# The first step is smaller than the rest, and everything above 8 is as loud as 8.
VOLUMES = (0.0, *((min(volume, 8) - 0.4) / 7.6 for volume in range(1, 16)))

_CYCLES_PER_COUNT = 4
_COUNTER_RANGE = 1024
_STALLED = 1022  # the frequency value at which a counter reloads on every count and never flips its voice
_NOISE_TAPS = 0b1011_0010


def _noise() -> Wave:
    """An 8-bit shift register: it repeats so soon that high noise has a pitch."""
    state, levels = 0xFF, []
    for _ in range(255):
        levels.append(~state & 1)
        state = (state << 1 | (state & _NOISE_TAPS).bit_count() & 1) & 0xFF
    return Wave(levels)


_NOISE = _noise()


class TedSound:
    def __init__(self, chip: ted.Ted, rate: int) -> None:
        self.chip = chip
        self.rate = rate
        self._voice_1 = Oscillator(SQUARE, rate)
        self._voice_2 = Oscillator(SQUARE, rate)
        self._noise = Oscillator(_NOISE, rate)

    def render(self, count: int) -> Samples:
        """The next `count` samples, with the registers as they now stand."""
        control = self.chip.registers[ted.SOUND_CONTROL]
        if control & ted.VOICE_2_SQUARE:  # the square wave wins
            control &= ~ted.VOICE_2_NOISE
        mix = np.zeros(count)
        for oscillator, switch, low, high in (
            (self._voice_1, ted.VOICE_1_SQUARE, ted.VOICE_1_LOW, ted.VOICE_1_HIGH),
            (self._voice_2, ted.VOICE_2_SQUARE, ted.VOICE_2_LOW, ted.VOICE_2_HIGH),
            (self._noise, ted.VOICE_2_NOISE, ted.VOICE_2_LOW, ted.VOICE_2_HIGH),
        ):
            value = (self.chip.registers[high] & ted.FREQUENCY_HIGH) << 8 | self.chip.registers[low]
            heard = bool(control & switch)
            if (
                control & ted.DA_MODE
            ):  # held at the start, squares high and noise low: the volume is the sample
                oscillator.phase = 0.0
                mix += heard and oscillator is not self._noise
            elif value == _STALLED:
                mix += heard
            else:
                mix += heard * oscillator.run(self._steps_per_second(value), count, heard)
        return (mix * (VOLUMES[control & ted.VOLUME] / 2)).astype(np.float32)

    def _steps_per_second(self, value: int) -> float:
        """A counter runs up from the value to 1023, so 1023 itself is the lowest note of all."""
        counts = _COUNTER_RANGE - 1 - value or _COUNTER_RANGE
        return self.chip.standard.clock / _CYCLES_PER_COUNT / counts
