"""Sound out. `pygame._sdl2` is not a stable API, so this is the one place that touches it.

The device pulls 1024 samples at a time from a 60 ms buffer. Queueing blocks on a mixer channel, or
pulling fewer, is heard to glitch.
"""

from __future__ import annotations

from contextlib import suppress
from threading import Lock
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from emu.machines.speaker import RATE

SAMPLE_SIZE = 2
CHUNK = 1024
CUSHION = RATE * SAMPLE_SIZE * 60 // 1000
MOST = 3 * CUSHION


class Audio:
    """With no sound device it is simply not `available`."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._lock = Lock()
        self._flowing = False
        self._device: Any = None
        with suppress(pygame.error, RuntimeError):
            self._device = _open(self._fill)

    @property
    def available(self) -> bool:
        return self._device is not None

    def play(self, samples: NDArray[np.int16]) -> None:
        with self._lock:
            self._buffer += samples.tobytes()
            if len(self._buffer) > MOST:  # the host's two clocks have drifted apart
                del self._buffer[:-CUSHION]

    def _fill(self, _device: object, stream: memoryview) -> None:
        size = len(stream)
        with self._lock:
            self._flowing = len(self._buffer) >= (size if self._flowing else CUSHION)
            data = bytes(self._buffer[:size]) if self._flowing else bytes(size)
            del self._buffer[: size * self._flowing]
        stream[:] = data

    def close(self) -> None:
        if self._device:
            # The device's own `close` keeps the GIL while it waits for `_fill`, which needs the GIL.
            # This stops SDL's audio as a whole, and lets go of the GIL meanwhile.
            pygame.mixer.quit()
            self._device.close()
            self._device = None


def _open(callback: Any) -> Any:
    from pygame._sdl2 import audio, sdl2

    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    device = audio.AudioDevice(None, False, RATE, audio.AUDIO_S16, 1, CHUNK, 0, callback)
    device.pause(0)
    return device
