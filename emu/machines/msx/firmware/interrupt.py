"""KEYINT, which runs at the end of every frame: the clock, the traps, music and the keyboard scan.

In most frames it only counts, and any number of those are served in one step. The rest are deadlines.
"""

from __future__ import annotations

from copy import copy
from struct import Struct

from basic.core.memory import word
from emu.chips import ay8910 as ay
from emu.chips import tms9918 as vdp
from emu.machines.machine import Machine
from emu.machines.msx import layout
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.joysticks import TRIGGERS, Joysticks
from emu.machines.msx.firmware.keyboard import Keyboard
from emu.machines.msx.firmware.music import Music
from emu.machines.msx.firmware.traps import (
    INTERVAL_STATE,
    INTERVAL_TRAP,
    SPRITE_STATE,
    SPRITE_TRAP,
    STRIG_TRAP,
    TRAP_ON,
    Traps,
)
from emu.machines.msx.firmware.workarea import (
    H_KEYI,
    H_TIMI,
    INTCNT,
    JIFFY,
    KEYBUF,
    MUSICF,
    OLDKEY,
    RET,
    SCNCNT,
    STATFL,
    TRGFLG,
)
from emu.machines.msx.hardware.board import ALL_UP, KEY_ROW, Board
from emu.machines.msx.hardware.display import PAL_FRAME

_WRAP = 0x10000  # a count of zero goes all the way round
_NEVER = 1 << 62
_SLOWEST_PACE = 0.95  # less than any that `_set_pace` gives
_READ_TIME = 3  # microseconds, for an IN instruction
_COUNTERS = Struct("<3H")  # JIFFY, INTVAL and INTCNT

_TRIGGER_BITS = (0x01, 0x10, 0x40, 0x20, 0x80)  # in TRGFLG, by STRIG's number; set while it is up

SCAN_VARIABLES = range(TRGFLG, TRGFLG + 1), range(SCNCNT, SCNCNT + 1), range(OLDKEY, KEYBUF)
_SCAN_ADDRESSES = frozenset().union(*SCAN_VARIABLES)

# In the PSG's port B.
_KANA_OFF = 0x80
_AFTER_SCAN = 0x4F


class Interrupts:
    def __init__(
        self,
        machine: Machine,
        board: Board,
        keyboard: Keyboard,
        joysticks: Joysticks,
        music: Music,
        traps: Traps,
    ) -> None:
        self.ram = machine.ram
        self.clock = machine.clock
        self.board = board
        self.vdp = board.display.vdp
        self.beam = board.display.beam
        self.keyboard = keyboard
        self.joysticks = joysticks
        self.music = music
        self.traps = traps
        self.period = self.next_frame = board.display.period
        self.quiet_until = 0  # as `Clock.now` counts, which is quicker to ask than the time
        self.enabled = True  # at the VDP
        self.owed = 0  # frames that wait for the processor, because a hook must see them
        self.must_scan = False  # a key is down, or the work area is behind the switches
        self.left_to_code = False  # machine code is running, and takes interrupts itself or refuses them
        self.pace = 1.0
        self._set_pace()
        board.display.control_changed = self._follow_vdp

    @property
    def last_frame(self) -> int:
        return self.next_frame - self.period

    @property
    def hooked(self) -> bool:
        return self.ram[H_TIMI] != RET or self.ram[H_KEYI] != RET

    def restart(self) -> None:
        self.next_frame, self.quiet_until = self.period, 0
        _COUNTERS.pack_into(self.ram, JIFFY, 0, 0, 0)

    # When

    def catch_up(self) -> None:
        clock = self.clock
        time = clock.time
        self.serve(time)
        self.quiet_until = clock.now + int((self.next_frame - time) * _SLOWEST_PACE)

    def serve(self, time: int) -> None:
        while self.next_frame <= time:
            frames = min((time - self.next_frame) // self.period + 1, self._frames_to_event())
            self.next_frame += frames * self.period
            if not self.enabled or self.left_to_code:
                self.beam.end_frame()
            elif self.hooked:
                self.owed += 1
                self.clock.end_slice()
            else:
                wanted = self.beam.watched or self.ram[SPRITE_STATE] & TRAP_ON
                if wanted:
                    self.beam.followed = True
                if wanted or self.beam.line or self.vdp.status & vdp.FRAME:
                    self.beam.end_frame()
                    self.note_status(self.vdp.read_status())
                self.count(frames)

    def next_deadline(self) -> int | None:
        frames = self._frames_to_event()
        return None if frames == _NEVER else self.last_frame + frames * self.period

    def _frames_to_event(self) -> int:
        """How many frames until one that does more than count, including that one."""
        ram = self.ram
        if (
            self.must_scan
            or self.beam.watched
            or ram[SPRITE_STATE] & TRAP_ON
            or ram[H_TIMI] != RET
            or ram[H_KEYI] != RET
            or not self.enabled
            or self.left_to_code
        ):
            return 1
        frames = self.music.frames_to_next_note() if ram[MUSICF] else _NEVER
        if ram[INTERVAL_STATE] & TRAP_ON:
            return min(frames, word(ram, INTCNT) or _WRAP)
        return frames

    def variable_changed(self, address: int) -> None:
        """A program has written to the work area."""
        self.must_scan |= address in _SCAN_ADDRESSES
        if self._frames_to_event() != _NEVER:
            self.clock.end_slice()

    def _follow_vdp(self) -> None:
        enabled = bool(self.vdp.registers[vdp.CONTROL_1] & vdp.INTERRUPT_ENABLE)
        if enabled != self.enabled:
            self.enabled = enabled
            self._set_pace()
            if not self.left_to_code:
                self.accept()

    def _set_pace(self) -> None:
        """Costs are for a machine that loses fifty interrupts a second."""
        load = costs.INTERRUPT / self.period if self.enabled else 0
        self.pace = (1 - load) / (1 - costs.INTERRUPT / PAL_FRAME)
        self.clock.set_cpu_speed(self.pace)

    def accept(self) -> None:
        """Serve the interrupt that the VDP has been holding, if there is one."""
        if not self.vdp.interrupt_pending:
            return
        if self.hooked:
            self.owed += 1
        else:
            self.note_status(self.vdp.read_status())
            self.count(1)
        self.clock.end_slice()

    # What

    def note_status(self, status: int) -> None:
        self.ram[STATFL] = status
        if status & vdp.COINCIDENCE:
            self.traps.signal(SPRITE_TRAP)

    def count(self, frames: int) -> None:
        ram = self.ram
        jiffy, interval, left = _COUNTERS.unpack_from(ram, JIFFY)
        left = (left or _WRAP) - frames
        if left <= 0:
            self.traps.signal(INTERVAL_TRAP)
            left = (left - 1) % (interval or _WRAP) + 1
        _COUNTERS.pack_into(ram, JIFFY, (jiffy + frames) % _WRAP, interval, left % _WRAP)
        if ram[MUSICF]:
            self.music.advance(frames, self.last_frame)
        self.vdp.second_byte = False
        if self.must_scan:
            self._scan()
        else:
            self._leave_as_scanned()

    def _scan(self) -> None:
        ram = self.ram
        if ram[SCNCNT] != 1:  # a program can put the scan off
            ram[SCNCNT] = ram[SCNCNT] - 1 & 0xFF
            return
        released = 0
        for number, (joystick, switch) in enumerate(TRIGGERS):
            if not self.joysticks.closed(joystick) & switch:
                released |= _TRIGGER_BITS[number]
            elif ram[TRGFLG] & _TRIGGER_BITS[number]:
                self.traps.signal(STRIG_TRAP + number)
        ram[TRGFLG] = released
        self.keyboard.scan(self.last_frame)
        self._leave_as_scanned()
        self.must_scan = self.board.matrix != ALL_UP

    def _leave_as_scanned(self) -> None:
        """The interrupt reads the joysticks and the keyboard, and puts nothing back."""
        board, audio = self.board, self.board.audio
        audio.latch = ay.PORT_A
        audio.psg.registers[ay.PORT_B] = audio.psg.registers[ay.PORT_B] & _KANA_OFF | _AFTER_SCAN
        board.outputs = board.outputs & ~KEY_ROW | layout.ROWS - 1

    # The sprite flags are slow to work out, so that waits until a program shows that it wants them

    def latest_status(self) -> int:
        """What STATFL would hold if they were always worked out."""
        if self.beam.watched or self._is_kept_up():
            return self.ram[STATFL]
        chip = copy(self.vdp)
        chip.end_frame()
        return chip.status

    def _is_kept_up(self) -> bool:
        return bool(self.ram[SPRITE_STATE] & TRAP_ON or self.hooked or not self.enabled)

    def watch_status(self) -> None:
        if not self.beam.watched:
            self.ram[STATFL] = self.latest_status()
            self.beam.watched = True
            self.clock.end_slice()

    def read_status(self) -> int:
        """The status port.

        Between interrupts it shows the sprite flags, which the beam sets again. The frame flag is seen
        only by a read that was under way as it rose, which is enough to end a WAIT sooner or later.
        """
        status = self.vdp.read_status()
        if self.enabled and not self.left_to_code:
            self.watch_status()
            just_risen = self.clock.time - self.last_frame < _READ_TIME
            return self.ram[STATFL] & ~vdp.FRAME | vdp.FRAME * just_risen
        return status
