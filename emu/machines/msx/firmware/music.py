"""The three queues through which PLAY hands notes to the interrupt, and the interrupt's playing of them.

A queue holds packets, one for each note or rest, and an end mark after the last of a PLAY statement's.
A packet's first two bytes have the number of bytes that follow, above the note's length in frames.
"""

from __future__ import annotations

from basic.core.memory import MEMORY_SIZE, set_word, word, word_bytes
from emu.chips import ay8910 as ay
from emu.machines.machine import Machine
from emu.machines.msx.firmware.workarea import MUSICF, PLYCNT, QUEUES, VCBA, VOICAQ
from emu.machines.msx.hardware.audio import Audio

_ALL_VOICES = (1 << ay.CHANNELS) - 1
_WRAP = 0x10000  # a count of zero goes all the way round

# In a packet. A byte with neither flag is the high half of a tone period.
_END = 0xFF
_COUNT_SHIFT = 13
_HAS_AMPLITUDE = 0x80
_HAS_ENVELOPE = 0x40

# A voice's block starts with the frames that are left of its note.
_BLOCK_SIZE = 37
_SETTINGS = 15  # its octave, length, tempo, volume and envelope period
_DEFAULTS = bytes([4, 4, 120, _HAS_AMPLITUDE | 8]) + word_bytes(255)

# In a queue's six bytes of QUETAB. Both positions name the byte that was last used.
_PUT, _GET, _PUT_BACK, _MASK, _BYTES = range(5)
_ENTRY_SIZE = 6
_LAST_ENTRY = MEMORY_SIZE - _ENTRY_SIZE  # a POKE can put the table anywhere
_QUEUE_SIZE = 128

# By MUSICF: each voice that is playing, and the address of its block.
_PLAYING = tuple(
    tuple((voice, VCBA + voice * _BLOCK_SIZE) for voice in range(ay.CHANNELS) if flags >> voice & 1)
    for flags in range(_ALL_VOICES + 1)
)


class Music:
    def __init__(self, machine: Machine, audio: Audio) -> None:
        self.machine = machine
        self.ram = machine.ram
        self.audio = audio

    def block(self, voice: int) -> int:
        """GETVCP"""
        return VCBA + voice * _BLOCK_SIZE

    def reset(self) -> None:
        ram, end = self.ram, self.block(ay.CHANNELS)
        ram[MUSICF:end] = bytes(end - MUSICF)
        for voice, block in _PLAYING[_ALL_VOICES]:
            entry = self._entry(voice)
            ram[entry : entry + _BYTES] = 0, 0, 0, _QUEUE_SIZE - 1
            set_word(ram, entry + _BYTES, VOICAQ + voice * _QUEUE_SIZE)
            ram[block + _SETTINGS : block + _SETTINGS + len(_DEFAULTS)] = _DEFAULTS

    def playing(self) -> int:
        """A bit for each voice."""
        self.machine.catch_up()
        return self.ram[MUSICF] & _ALL_VOICES

    def start(self, statements: int = 0) -> None:
        """STRTMS, after so many more PLAY statements have been queued."""
        self.machine.catch_up()
        self.ram[PLYCNT] = self.ram[PLYCNT] + statements & 0xFF
        self._start_next()
        self.machine.clock.end_slice()

    def _start_next(self) -> None:
        """Once every voice has finished one statement, they all begin the next together."""
        ram = self.ram
        if ram[PLYCNT] and not ram[MUSICF]:
            ram[PLYCNT] -= 1
            ram[MUSICF] = _ALL_VOICES
            for _, block in _PLAYING[_ALL_VOICES]:
                set_word(ram, block, 1)

    # The queues

    def room(self, voice: int) -> int:
        """LFTQ"""
        ram, entry = self.ram, self._entry(voice)
        return ram[entry + _GET] - ram[entry + _PUT] - 1 & ram[entry + _MASK]

    def put(self, voice: int, data: bytes) -> None:
        """PUTQ, for each byte that there is room for."""
        ram, entry = self.ram, self._entry(voice)
        at, mask, start = ram[entry + _PUT], ram[entry + _MASK], word(ram, entry + _BYTES)
        for value in data[: ram[entry + _GET] - at - 1 & mask]:
            at = at + 1 & mask
            ram[start + at & 0xFFFF] = value
        ram[entry + _PUT] = at

    def _take(self, entry: int) -> int:
        """An empty queue gives the end mark."""
        ram = self.ram
        if (at := ram[entry + _GET]) == ram[entry + _PUT]:
            return _END
        ram[entry + _GET] = at = at + 1 & ram[entry + _MASK]
        return ram[ram[entry + _BYTES] + ram[entry + _BYTES + 1] * 256 + at & 0xFFFF]

    def _entry(self, voice: int) -> int:
        entry = self.ram[QUEUES] + self.ram[QUEUES + 1] * 256 + voice * _ENTRY_SIZE
        return entry if entry < _LAST_ENTRY else _LAST_ENTRY

    # In the interrupt

    def frames_to_next_note(self) -> int:
        ram, frames = self.ram, _WRAP
        for _, block in _PLAYING[ram[MUSICF] & _ALL_VOICES]:
            if 0 < (left := ram[block] | ram[block + 1] << 8) < frames:
                frames = left
        return frames

    def advance(self, frames: int, time: int) -> None:
        """No note may end before the last of these frames, which comes at `time`."""
        ram = self.ram
        for voice, block in _PLAYING[ram[MUSICF] & _ALL_VOICES]:
            left = ram[block] + ram[block + 1] * 256 - frames & 0xFFFF
            ram[block], ram[block + 1] = left & 0xFF, left >> 8
            if not left:
                self._next_note(voice, time)

    def _next_note(self, voice: int, time: int) -> None:
        entry, take, write = self._entry(voice), self._take, self.audio.write
        if (first := take(entry)) == _END:
            write(time, ay.AMPLITUDE + voice, 0)
            self.ram[MUSICF] &= ~(1 << voice)
            self._start_next()
            return
        count, frames = divmod(first << 8 | take(entry), 1 << _COUNT_SHIFT)
        set_word(self.ram, self.block(voice), frames)
        while count > 0:
            flags = take(entry)
            count -= 1
            if flags & _HAS_AMPLITUDE:
                write(time, ay.AMPLITUDE + voice, flags)
                if flags & ay.USE_ENVELOPE:
                    write(time, ay.ENVELOPE_SHAPE, flags)
            if flags & _HAS_ENVELOPE:
                self._write_period(time, ay.ENVELOPE_PERIOD, take(entry), take(entry))
                count -= 2
            elif not flags & _HAS_AMPLITUDE:
                self._write_period(time, ay.TONE_PERIOD + 2 * voice, flags, take(entry))
                count -= 1

    def _write_period(self, time: int, register: int, coarse: int, fine: int) -> None:
        self.audio.write(time, register, fine)
        self.audio.write(time, register + 1, coarse)
