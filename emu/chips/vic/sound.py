"""The VIC's sound: three square waves an octave apart and noise, as samples from 0 to 1.

The low-pass filter between the chip and the television is included, since it shapes every note.

Left out: the other waveforms that machine code gets by switching a voice on and off within one period,
and the distortion when several loud voices play together. The noise taps are those that VICE records.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from emu.chips.lag import Lag
from emu.chips.vic import chip as vic
from emu.chips.waves import SQUARE, Oscillator, Samples, Wave

# A curve through the loudness measured at each volume.
VOLUMES = tuple((level / 15) ** 0.9 for level in range(16))

# A square wave has two steps. A voice's counter runs once in each step, from its value up to 127.
_CYCLES_PER_COUNT = {vic.BASS: 128, vic.ALTO: 64, vic.SOPRANO: 32, vic.NOISE: 2}
_COUNTER_RANGE = 128
_NOISE_TAPS = 0b1101_0000_0000_1000
_EDGES_PER_FLIP = 8
_OFFSET = 0.16  # beside a voice. It makes a change of volume click, which some games use as their sound.
_CUTOFF = 1590.0  # in hertz: 1 kilohm and 100 nanofarads


@cache
def _noise() -> Wave:
    """A 16-bit shift register, whose rising edges drive the same divider that a tone has."""
    state, edges, levels = 1, 0, []
    for _ in range(2**16 - 1):
        state = (state << 1 | (state & _NOISE_TAPS).bit_count() & 1) & 0xFFFF
        edges += state & 0b11 == 0b01
        levels.append(edges // _EDGES_PER_FLIP & 1)
    return Wave(levels)


class VicSound:
    def __init__(self, chip: vic.Vic, rate: int) -> None:
        self.chip = chip
        self.rate = rate
        self._voices = {
            voice: Oscillator(_noise() if voice == vic.NOISE else SQUARE, rate) for voice in vic.VOICES
        }
        self._filter = Lag(rate)

    def render(self, count: int) -> Samples:
        """The next `count` samples, with the registers as they now stand."""
        registers, mix = self.chip.registers, np.full(count, _OFFSET)
        for voice, oscillator in self._voices.items():
            if registers[voice] & vic.VOICE_ON:
                counts = ~registers[voice] & vic.FREQUENCY or _COUNTER_RANGE
                mix += oscillator.run(self.chip.standard.clock / _CYCLES_PER_COUNT[voice] / counts, count)
        mix *= VOLUMES[registers[vic.VOLUME] & vic.LEVEL] / (len(vic.VOICES) + _OFFSET)
        return self._filter.run(mix, _CUTOFF).real.astype(np.float32)
