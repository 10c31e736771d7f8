"""What SOUND and VOL ask of the Plus/4. They set the TED going; the interrupt times each note and ends it."""

from __future__ import annotations

from typing import NamedTuple

from basic.cbm.protocols import Kernal
from emu.chips import ted
from emu.machines.plus4.firmware.graphics import set_bits
from emu.machines.plus4.firmware.workarea import MTIMHI, MTIMLO
from emu.machines.plus4.hardware.board import Board


class _Voice(NamedTuple):
    generator: int
    low: int  # the registers of its frequency
    high: int
    switch: int  # in SOUND_CONTROL


_VOICES = {
    1: _Voice(0, ted.VOICE_1_LOW, ted.BITMAP_BASE, ted.VOICE_1_SQUARE),
    2: _Voice(1, ted.VOICE_2_LOW, ted.VOICE_2_HIGH, ted.VOICE_2_SQUARE),
    3: _Voice(1, ted.VOICE_2_LOW, ted.VOICE_2_HIGH, ted.VOICE_2_NOISE),
}


class Voices:
    """It implements `basic.cbm.v35.protocols.Voices`."""

    def __init__(self, machine: Kernal, board: Board) -> None:
        self._board = board
        self._machine = machine

    def start(self, voice: int, frequency: int, frames: int) -> bool:
        machine, (generator, low, high, switch) = self._machine, _VOICES[voice]
        machine.catch_up()
        ram = machine.ram
        if frames and (ram[MTIMLO + generator] or ram[MTIMHI + generator]):
            return False
        ram[MTIMHI + generator], ram[MTIMLO + generator] = divmod(-max(frames, 1) & 0xFFFF, 256)
        board, time = self._board, machine.clock.time
        registers = board.ted.registers
        board.write(ted.BASE + low, frequency & 0xFF, time)
        board.write(ted.BASE + high, registers[high] & ~ted.FREQUENCY_HIGH | frequency >> 8, time)
        board.write(ted.BASE + ted.SOUND_CONTROL, registers[ted.SOUND_CONTROL] | switch, time)
        return True

    def set_volume(self, level: int) -> None:
        set_bits(self._machine, ted.SOUND_CONTROL, ted.VOLUME, level)
