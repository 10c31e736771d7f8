"""Measures of sound, taken in the same way from our chips and from VICE.

A script is a list of steps, each the seconds to play and the register writes that come first.
"""

import numpy as np

RATE = 48_000
OCTAVES = [250, 500, 1000, 2000, 4000, 8000]  # the edges, in hertz
QUIETEST = -35  # in decibels: anything below counts as this


def play(script, write, synthesiser):
    """`write` takes a register, a value and the time."""
    samples = np.zeros(0)
    for seconds, *writes in script:
        for register, value in writes:
            write(register, value, len(samples) * 1_000_000 // RATE)
        samples = np.append(samples, synthesiser.render(round(seconds * RATE)))
    return samples


def pitch(samples):
    """The strongest frequency, in hertz."""
    size = 1 << 20
    return round(float(_power(samples, size).argmax()) * RATE / size, 1)


def loudness(samples):
    return sum(_octaves(samples))


def envelope(samples, unit):
    """The amplitude in each twentieth of a second, where a loudness of `unit` is 1."""
    window = RATE // 20
    starts = range(0, len(samples) - window + 1, window)
    return [round((loudness(samples[start : start + window]) / unit) ** 0.5, 2) for start in starts]


def spectrum(samples, unit):
    """The decibels in each octave, above a loudness of `unit`."""
    decibels = 10 * np.log10(np.array(_octaves(samples)) / unit + 1e-12)
    return decibels.clip(QUIETEST).round(1).tolist()


def _octaves(samples):
    power = _power(samples, len(samples)) / len(samples) ** 2
    edges = [hertz * len(samples) // RATE for hertz in OCTAVES]
    return np.add.reduceat(power, edges)[:-1].tolist()


def _power(samples, size):
    return abs(np.fft.rfft((samples - samples.mean()) * np.hanning(len(samples)), size)) ** 2
