"""Records a run as an animated GIF."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import pairwise

import numpy as np

from emu.machines.machine import Machine
from emu.machines.picture import Picture

SAVED_SCALE = 2

GIF_INTERVAL = 40_000  # microseconds between looks; a GIF counts in hundredths of a second
GIF_TICK = 10_000
SHORTEST_DELAY, LAST_DELAY, LONGEST_DELAY = 2, 50, 0xFFFF
MOST_GIF_FRAMES = 1500


class Film:
    """An animated GIF being recorded. A long one keeps its length and loses frames, to bound its memory."""

    def __init__(self, machine: Machine) -> None:
        self.interval = GIF_INTERVAL
        self.due = machine.time
        self._last: Picture | None = None
        self._frames: list[tuple[int, bytes]] = []  # when it appeared, and its codes

    def look(self, machine: Machine) -> None:
        self.due = machine.time + self.interval
        picture = machine.picture()
        if picture.looks_like(self._last):
            return
        self._last = picture
        self._frames.append((machine.time, zlib.compress(picture.codes.tobytes(), 1)))
        if len(self._frames) > MOST_GIF_FRAMES:
            self._frames = self._frames[::2]
            self.interval *= 2

    def splice(self, left: int, resumed: int) -> None:
        """The machine's time has jumped, and the film's goes straight on."""
        self._frames = [(time + resumed - left, codes) for time, codes in self._frames]
        self.due = resumed

    def frames(self, machine: Machine) -> Iterator[tuple[Picture, int]]:
        """Each picture up to now, and the milliseconds that it lasts."""
        self.look(machine)
        like = machine.picture()
        times = [time // GIF_TICK for time, _ in self._frames] + [machine.time // GIF_TICK + LAST_DELAY]
        for (_, packed), (start, end) in zip(self._frames, pairwise(times), strict=True):
            codes = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(like.codes.shape)
            delay = min(max(end - start, SHORTEST_DELAY), LONGEST_DELAY)
            yield replace(like, codes=codes), delay * GIF_TICK // 1000

    def gif(self, machine: Machine) -> bytes:
        # Pillow holds every frame until it has the last, so a long film is saved small.
        scale = SAVED_SCALE if len(self._frames) <= MOST_GIF_FRAMES // SAVED_SCALE**2 else 1
        delays = [delay for _, delay in self.frames(machine)]
        images = (picture.image(scale) for picture, _ in self.frames(machine))
        next(images).save(
            file := BytesIO(), "GIF", save_all=True, append_images=images, duration=delays, loop=0
        )
        return file.getvalue()
