"""The two sources of sound: the PSG, and the one-bit key click."""

from __future__ import annotations

from typing import TYPE_CHECKING

from emu.chips import ay8910 as ay
from emu.machines.machine import Machine

if TYPE_CHECKING:
    from emu.chips.waves import Samples

_CLICK_LOUDNESS = 0.25


class Audio:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.psg = ay.Ay8910()
        self.latch = 0  # the register that the PSG's data ports reach
        self.click_is_high = False
        self.changed_at = 0

    def write(self, time: int, register: int, value: int) -> None:
        self.latch = register & 0x0F
        if value == self.psg.registers[self.latch] and self.latch != ay.ENVELOPE_SHAPE:
            return  # a music routine writes every register in every frame
        if speaker := self.machine.speaker:
            speaker.advance(time)
        self.psg.write(self.latch, value, time)
        self.changed_at = time

    def set_click(self, time: int, high: bool) -> None:
        if speaker := self.machine.speaker:
            speaker.advance(time)
        self.click_is_high = high

    def is_sounding(self, time: int) -> bool:
        """A statement that has run ahead of `time` may have begun and ended a sound already."""
        return time < self.changed_at or self.psg.is_sounding(time)


class Mixer:
    """Both sources, as they meet at the audio output."""

    def __init__(self, audio: Audio, rate: int, time: int) -> None:
        from emu.chips.ay8910_sound import Ay8910Sound

        self._audio = audio
        self._psg = Ay8910Sound(audio.psg, rate, time)

    def render(self, count: int) -> Samples:
        samples = self._psg.render(count)
        if self._audio.click_is_high:
            samples += _CLICK_LOUDNESS
        return samples
