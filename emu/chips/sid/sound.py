"""The SID's sound: three voices through the filter and the volume control, as samples from -1 to 1.

The voices come from the chip's own state, so what is heard is what a program reads back. A sample is
the mean of a few points of the waveform, which keeps most aliases out.

Left out: the filter's distortion, and the uneven steps of the converters. The levels and the filter's
curve are fitted to the sound of VICE's 6581; real chips differ widely in their cutoff.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from emu.chips.lag import Lag
from emu.chips.sid import chip as sid
from emu.chips.sid import noise
from emu.chips.sid.envelope import FINISHED, PEAK
from emu.chips.sid.waveforms import BITS, HIGHEST, NOISE, PULSE, TEST, WAVEFORMS, shape
from emu.chips.standard import SECOND
from emu.chips.waves import Samples, Signal

Cycles = NDArray[np.int64]
Levels = NDArray[np.float64]

_POINTS = 4  # in each sample
_MEAN = np.full(_POINTS, 1 / _POINTS)
_LONGEST_BLOCK = 1024  # in samples
_ENVELOPE_SPACING = 64  # the samples between exact values of an envelope, with straight lines between them

# Levels, where a waveform swings from 0 to 1.
_WAVEFORM_ZERO = 0.28  # what the envelope scales about: not the middle, so a note starts with a thump
_MIXER_OFFSET = 1.0  # makes a change of volume click, which is how programs play samples
_FULL_VOLUME = 0.3

# Values of the 11-bit cutoff, and their frequencies in hertz. The curve steps back at the middle.
_CUTOFFS = {
    0: 280,
    128: 290,
    256: 400,
    384: 610,
    512: 2300,
    640: 3250,
    768: 5600,
    1023: 9200,
    1024: 8700,
    1280: 11000,
    1536: 13500,
    2047: 17000,
}
_LEAST_DAMPING, _MOST_DAMPING = 0.43, 1.44  # 1 / Q, at the most and the least resonance
_LEAST_GAIN, _MOST_GAIN = 0.69, 1.0  # at the least and the most resonance
_BAND_PASS_GAIN, _HIGH_PASS_GAIN = 1.09, 0.65  # beside the low-pass output
_BAND_PASS_LEAK, _HIGH_PASS_LEAK = 0.19, 0.04  # of the low-pass output, since the amplifiers are weak

_NOISE_WEIGHTS = np.zeros(noise.LENGTH)
_NOISE_WEIGHTS[list(noise.OUTPUT_BITS)] = 2.0 ** np.arange(BITS - 8, BITS) / HIGHEST


@cache
def _table(waveforms: int) -> Levels:
    return np.asarray(shape(waveforms, np.arange(HIGHEST + 1)) / HIGHEST)


class SidSound:
    def __init__(self, chip: sid.Sid, rate: int, time: int) -> None:
        """`time` is that of the first sample, as given to the speaker."""
        self.chip = chip
        self.rate = rate
        self._rendered = time * rate // SECOND
        self._offsets = np.arange(_LONGEST_BLOCK * _POINTS) * round(chip.standard.clock) // (rate * _POINTS)
        self._filter = Lag(rate)

    def render(self, count: int) -> Samples:
        """The next `count` samples, with the registers as they now stand."""
        samples = np.zeros(count, np.float32)
        volume = (self.chip.registers[sid.MODE_VOLUME] & sid.VOLUME) / sid.VOLUME * _FULL_VOLUME
        if volume:
            for start in range(0, count, _LONGEST_BLOCK):
                block = samples[start : start + _LONGEST_BLOCK]
                block[:] = self._mix(self._rendered + start, len(block)) * volume
        self._rendered += count
        return samples.clip(-1, 1)

    def _mix(self, first_sample: int, count: int) -> Levels:
        chip = self.chip
        # The first sample may have begun just before the last write.
        start = chip.standard.cycle_at(first_sample * SECOND // self.rate)
        cycles = np.maximum(start + self._offsets[: count * _POINTS], chip.written_at)
        direct, filtered = np.full(count, _MIXER_OFFSET), np.zeros(count)
        for voice in range(sid.VOICES):
            if chip.is_switched_off(voice) or chip.envelope(voice, int(cycles[0])).stage == FINISHED:
                continue
            route = filtered if chip.is_filtered(voice) else direct
            route += (self._waveform(voice, cycles) - _WAVEFORM_ZERO) * self._envelope(voice, cycles)
        if any(map(chip.is_filtered, range(sid.VOICES))):
            direct += self._filtered(filtered)
        return direct

    def _waveform(self, voice: int, cycles: Cycles) -> Signal:
        chip, control = self.chip, self.chip.control(voice)
        waveforms = control & WAVEFORMS
        points: Levels
        if waveforms == NOISE and not control & TEST:
            points = self._noise(voice, cycles)
        elif waveforms == PULSE and not control & TEST:
            points = chip.pulse(voice, cycles)
        elif waveforms and not control & (NOISE | TEST):
            points = _table(waveforms)[chip.phase(voice, cycles)]
            if waveforms & PULSE:
                points *= chip.pulse(voice, cycles)
        else:
            return chip.output(voice, int(cycles[0])) / HIGHEST
        return np.asarray(points.reshape(-1, _POINTS) @ _MEAN)

    def _noise(self, voice: int, cycles: Cycles) -> Levels:
        shifts = self.chip.noise_shifts(voice, cycles)
        count = int(shifts[-1] - shifts[0])
        stream = noise.extended(self.chip.shift_register(voice, int(cycles[0])), count)
        bits = np.frombuffer(f"{stream:0{noise.LENGTH + count}b}".encode(), np.uint8) & 1
        outputs: Levels = np.convolve(bits, _NOISE_WEIGHTS, "valid")
        return np.asarray(outputs.take(shifts - shifts[0], mode="clip"))

    def _envelope(self, voice: int, cycles: Cycles) -> Signal:
        marks = [*cycles[:: _ENVELOPE_SPACING * _POINTS].tolist(), int(cycles[-1])]
        first, last = self.chip.envelope(voice, marks[0]), self.chip.envelope(voice, marks[-1])
        if first.level == last.level and first.stage == last.stage:
            return first.level / PEAK
        between = [self.chip.envelope(voice, cycle).level for cycle in marks[1:-1]]
        return np.interp(cycles[::_POINTS], marks, [first.level, *between, last.level]) / PEAK

    def _filtered(self, samples: Levels) -> Levels:
        """A state-variable filter: its three outputs are all parts of one complex signal."""
        registers = self.chip.registers
        setting = registers[sid.CUTOFF_HIGH] << 3 | registers[sid.CUTOFF_LOW] & 0x07
        resonance = (registers[sid.RESONANCE_ROUTING] >> 4) / 15
        damping = _MOST_DAMPING + (_LEAST_DAMPING - _MOST_DAMPING) * resonance
        pole = complex(-damping / 2, math.sqrt(1 - damping**2 / 4))
        signal = self._filter.run(samples, _cutoff(setting), pole) / pole.imag
        low, band = signal.imag, (signal * pole).imag
        mode, mix = registers[sid.MODE_VOLUME], np.zeros(len(samples))
        if mode & sid.LOW_PASS:
            mix += low
        if mode & sid.BAND_PASS:
            mix -= _BAND_PASS_GAIN * band + _BAND_PASS_LEAK * low
        if mode & sid.HIGH_PASS:
            mix += _HIGH_PASS_GAIN * (samples - low - damping * band) - _HIGH_PASS_LEAK * low
        return mix * -(_LEAST_GAIN + (_MOST_GAIN - _LEAST_GAIN) * resonance)


@cache
def _cutoff(setting: int) -> float:
    return float(np.interp(setting, list(_CUTOFFS), list(_CUTOFFS.values())))
