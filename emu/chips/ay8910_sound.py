"""The AY-3-8910's sound: three tones, a noise source and an envelope, as samples from 0 to 1.

Left out: the way real channels load one another, and the measured levels of a real converter (these
are the data sheet's even steps of 3 dB). A new period takes effect at the same fraction of a step,
where the chip keeps the same count; nobody can hear the difference.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from emu.chips import ay8910 as ay
from emu.chips.waves import SQUARE, Oscillator, Samples, Signal, Wave

VOLUMES = (0.0, *(2 ** ((level - 15) / 2) for level in range(1, 16)))

_TONE_CLOCK = ay.CLOCK / 8  # a tone flips at each step, so its pitch is CLOCK / 16 / period
_NOISE_CLOCK = ay.CLOCK / 16


@cache
def _noise() -> Wave:
    """Everything that a 17-bit shift register puts out, with bits 0 and 3 fed back."""
    bits = [1] + [0] * 16
    for oldest in range(2**17 - 1 - 17):
        bits.append(bits[oldest] ^ bits[oldest + 3])
    return Wave(bits)


@cache
def _envelope(shape: int) -> Wave:
    """A first ramp, then what follows it for ever."""
    ramp = VOLUMES if shape & ay.ATTACK else VOLUMES[::-1]
    second = ramp[::-1] if shape & ay.ALTERNATE else ramp
    if not shape & ay.CONTINUE:
        return Wave([*ramp, 0.0], loop_start=len(ramp))
    if shape & ay.HOLD:
        return Wave([*ramp, second[-1]], loop_start=len(ramp))
    return Wave(ramp + second if shape & ay.ALTERNATE else ramp)


class Ay8910Sound:
    def __init__(self, chip: ay.Ay8910, rate: int, time: int = 0) -> None:
        """It starts at `time`, which may be part of the way through the envelope."""
        self.chip = chip
        self.rate = rate
        self._tones = [Oscillator(SQUARE, rate) for _ in range(ay.CHANNELS)]
        self._noise = Oscillator(_noise(), rate)
        self._restart_envelope()
        self._envelope.phase = self._envelope.wave.wrap(chip.envelope_at(time))

    def render(self, count: int) -> Samples:
        """The next `count` samples, with the registers as they now stand."""
        registers = self.chip.registers
        if self._envelope_starts != self.chip.envelope_starts:
            self._restart_envelope()
        amplitudes = registers[ay.AMPLITUDE : ay.AMPLITUDE + ay.CHANNELS]
        switches = [registers[ay.MIXER] >> channel for channel in range(ay.CHANNELS)]
        noisy = any(not switch & ay.NOISE_OFF for switch in switches)
        shaped = any(amplitude & ay.USE_ENVELOPE for amplitude in amplitudes)
        noise = self._noise.run(_NOISE_CLOCK / (registers[ay.NOISE_PERIOD] or 1), count, noisy)
        envelope = self._envelope.run(self.chip.envelope_rate, count, shaped)

        mix = np.zeros(count)
        for channel, (amplitude, switch) in enumerate(zip(amplitudes, switches, strict=True)):
            # The mixer is a gate: a source that is off counts as high, so the bare level comes through.
            tone = self._tone(channel, count, heard=amplitude != 0 and not switch & ay.TONE_OFF)
            gate = tone if switch & ay.NOISE_OFF else tone * noise
            mix += gate * (envelope if amplitude & ay.USE_ENVELOPE else VOLUMES[amplitude])
        return (mix / ay.CHANNELS).astype(np.float32)

    def _tone(self, channel: int, count: int, heard: bool) -> Signal:
        return self._tones[channel].run(
            _TONE_CLOCK / self._period(ay.TONE_PERIOD + 2 * channel), count, heard
        )

    def _period(self, register: int) -> int:
        return self.chip.registers[register] | self.chip.registers[register + 1] << 8 or 1

    def _restart_envelope(self) -> None:
        self._envelope = Oscillator(_envelope(self.chip.registers[ay.ENVELOPE_SHAPE]), self.rate)
        self._envelope_starts = self.chip.envelope_starts
