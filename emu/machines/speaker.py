"""Collects a machine's sound. A machine has a speaker only while someone listens."""

from __future__ import annotations

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from basic.core.clock import SECOND

RATE = 44_100
LOUDNESS = 20_000  # of 32,767: room for the swing when the resting level changes
SETTLING = RATE // 20  # samples for the resting level to be forgotten, as by a coupling capacitor


class Synthesiser(Protocol):
    def render(self, count: int) -> NDArray[np.float32]:
        """The next samples, between -1 and 1, with the chip's registers as they stand."""


class Speaker:
    def __init__(self, synthesiser: Synthesiser, time: int) -> None:
        self._synthesiser = synthesiser
        self._rendered = self._taken = time * RATE // SECOND
        self._samples: list[NDArray[np.float32]] = []
        self._recent = np.zeros(SETTLING)

    def advance(self, time: int) -> None:
        """Render up to `time`. The machine calls this before each change to its sound."""
        count = time * RATE // SECOND - self._rendered
        if count > 0:
            self._samples.append(self._synthesiser.render(count))
            self._rendered += count

    def take(self, time: int) -> NDArray[np.int16]:
        """The sound from the last call up to `time`."""
        self.advance(time)
        count = time * RATE // SECOND - self._taken
        if count <= 0:
            return np.zeros(0, np.int16)
        samples, rest = np.split(np.concatenate(self._samples), [count])
        self._samples = [rest]
        self._taken += count
        history = np.concatenate([self._recent, samples])
        self._recent = history[-SETTLING:]
        total = np.cumsum(history)
        resting = (total[SETTLING:] - total[:-SETTLING]) / SETTLING
        return np.asarray(np.clip((samples - resting) * LOUDNESS, -0x8000, 0x7FFF), np.int16)
