"""A filter with one pole, worked out for many samples at once."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.complex128]

_RUN = 256  # samples at a time: few enough that a pole's powers stay within the range of a float


@lru_cache(maxsize=16)
def _powers(pole: complex) -> tuple[Values, Values]:
    powers = np.full(_RUN, pole, np.complex128).cumprod()
    return powers, 1 / powers


class Lag:
    """Follows its input, with the response 1 / (s - pole), where s is 1j at the cutoff frequency.

    A pole of -1 gives a plain low-pass filter, and a complex one gives half of a resonant filter.
    """

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._input = 0.0
        self._output = 0j

    def run(self, samples: NDArray[np.float64], cutoff: float, pole: complex = -1) -> Values:
        # The bilinear transform gives: output[n] = decay * output[n - 1] + gain * (input[n] + input[n - 1]).
        step = math.tan(math.pi * min(cutoff / self.rate, 0.45))
        decay, gain = (1 + step * pole) / (1 - step * pole), step / (1 - step * pole)
        outputs = np.asarray((samples + np.concatenate(([self._input], samples[:-1]))) * gain, np.complex128)
        powers, inverses = _powers(decay)
        for start in range(0, len(samples), _RUN):
            run = outputs[start : start + _RUN]
            # Dividing by the decay so far turns the recurrence into a running total.
            run[:] = ((run * inverses[: len(run)]).cumsum() + self._output) * powers[: len(run)]
            self._input, self._output = samples[-1], run[-1]
        return outputs
