"""The shapes that a SID voice makes from its 12-bit phase, and the bits that choose them.

Left out: the exact values of combined waveforms, which differ from one chip to the next.
"""

from __future__ import annotations

from typing import Any

# An int for the CPU's reads, or an array of them for sound. What takes one uses only arithmetic.
Numbers = Any

# A voice's control register.
NOISE = 0x80
PULSE = 0x40
SAWTOOTH = 0x20
TRIANGLE = 0x10
WAVEFORMS = NOISE | PULSE | SAWTOOTH | TRIANGLE
TEST = 0x08
RING_MODULATION = 0x04
SYNC = 0x02
GATE = 0x01

BITS = 12
HIGHEST = (1 << BITS) - 1
TOP_BIT = 1 << BITS - 1

# When waveforms are combined, each 0 bit pulls on the others. For each combination: how much of the pull
# is left one bit further away, and how much turns a 1 into a 0. Fitted to a 6581's output.
_PULLS = {
    SAWTOOTH | TRIANGLE: (0.3, 0.121),
    PULSE | TRIANGLE: (0.85, 2.261),
    PULSE | SAWTOOTH: (0.95, 3.131),
    PULSE | SAWTOOTH | TRIANGLE: (0.9, 2.261),
}


def shape(waveforms: int, phase: Numbers) -> Numbers:
    """The output of any waveforms but noise, while the pulse is high."""
    if waveforms == PULSE:
        return phase | HIGHEST
    if waveforms == SAWTOOTH:
        return phase
    if waveforms & SAWTOOTH:  # the phase's own top bit is pulled to 0, so the pitch goes up an octave
        phase = phase & ~TOP_BIT
    triangle = (phase ^ (phase >> BITS - 1) * HIGHEST) << 1 & HIGHEST
    if waveforms == TRIANGLE:
        return triangle
    value = (phase if waveforms & SAWTOOTH else HIGHEST) & (triangle if waveforms & TRIANGLE else HIGHEST)
    reach, limit = _PULLS[waveforms]
    zeros = [~value >> bit & 1 for bit in range(BITS)]
    pulls = (sum(zero * reach ** abs(bit - other) for other, zero in enumerate(zeros)) for bit in range(BITS))
    return value & sum((pull < limit) << bit for bit, pull in enumerate(pulls))


def pulse_is_high(control: int, phase: Numbers, width: int) -> Numbers:
    if control & TEST:
        return True
    return (phase & ~TOP_BIT if control & SAWTOOTH else phase) >= width
