"""The BIOS's routines for the PSG and the key click."""

from __future__ import annotations

from emu.chips import ay8910 as ay
from emu.machines.machine import Machine
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.music import Music
from emu.machines.msx.hardware.audio import Audio

_TONES_ON = 0xB8  # in the mixer: no noise, and port B an output
_BEEP = ((ay.TONE_PERIOD, 0x55), (ay.TONE_PERIOD + 1, 0), (ay.MIXER, 0xBE), (ay.AMPLITUDE, 7))
_IDLE_PORT_B = 0xCF


class Sound:
    def __init__(self, machine: Machine, audio: Audio, music: Music) -> None:
        self.machine = machine
        self.clock = machine.clock
        self.audio = audio
        self.music = music

    def write(self, register: int, value: int) -> None:
        """WRTPSG"""
        self.machine.catch_up()
        self.audio.write(self.clock.time, register, value)
        self.clock.now += costs.PSG_REGISTER

    def initialise(self) -> None:
        """INITIO"""
        self.write(ay.PORT_B, _IDLE_PORT_B)
        self.write(ay.ENVELOPE_PERIOD, ay.ENVELOPE_PERIOD)  # the BIOS writes the register's own number
        self.reset()

    def reset(self) -> None:
        """GICINI"""
        for channel in range(ay.CHANNELS):
            self.write(ay.AMPLITUDE + channel, 0)
        self.write(ay.MIXER, _TONES_ON)
        self.music.reset()
        self.clock.now += costs.SOUND_RESET

    def beep(self) -> None:
        for register, value in _BEEP:
            self.write(register, value)
        self.clock.now += costs.BEEP
        self.reset()

    def click(self, time: int) -> None:
        self.audio.set_click(time, True)
        self.audio.set_click(time + costs.KEY_CLICK, False)
