"""The Plus/4's interrupt, which also times sounds and sets the screen's mode.

The raster interrupts twice a frame: at SPLIT_LINE, for the split screen, and at TICK_LINE, for the rest.
While it is ordinary, what happens at SPLIT_LINE is worked out only when the TED is looked at.
"""

from __future__ import annotations

from collections.abc import Callable

from emu.chips import ted
from emu.machines.cbm.kernal.edition import CINV, FLAG, Edition
from emu.machines.cbm.kernal.interrupts import Interrupts
from emu.machines.cbm.kernal.keyboard import Keyboard
from emu.machines.plus4.firmware.workarea import (
    AREA,
    FFRMSK,
    GRAPHM,
    ITIME,
    KEYIDX,
    MTIMHI,
    MTIMLO,
    MULTICOLOUR,
    PALCNT,
    SPLIT,
    STPFLG,
    TEDATR,
    VMBMSK,
)
from emu.machines.plus4.hardware.board import RASTER_REGISTERS, TICK_LINE, TIMER_IRQS, Board
from emu.machines.plus4.hardware.video import MODE_REGISTERS
from emu.machines.raster import Band

SPLIT_LINE = 0xA1
TEXT_LINE = 160  # of the picture: where the text of a split screen starts

_FRAMES_TO_AN_EXTRA_JIFFY = 5  # on a PAL machine, to make sixty a second
_VOICES = (ted.VOICE_1_SQUARE, ted.VOICE_2_SQUARE | ted.VOICE_2_NOISE)
_SILENT = bytes(4)
_IS_TICK = 0x40  # the bit by which the KERNAL tells its two lines apart


class RasterInterrupts(Interrupts):
    variables = (
        *(GRAPHM, AREA.stkey, AREA.sfdx, STPFLG),
        *range(AREA.time, AREA.time + 3),
        *range(AREA.keyd, KEYIDX + 1),
        *range(AREA.lstx, PALCNT + 1),
    )
    deadline_variables = range(MTIMLO, MTIMHI + 2)
    vectors = (ITIME, CINV, AREA.keylog)

    hardware: Board

    def __init__(self, hardware: Board, keyboard: Keyboard, kernal: Edition) -> None:
        super().__init__(hardware, keyboard, kernal)
        self.ted = hardware.ted
        self.frame = 0  # while ordinary: the number of the next tick
        hardware.video.complete = self._with_modes

    def _time_of(self, frame: int, line: int) -> int:
        standard = self.ted.standard
        return standard.time_of_line(frame * standard.lines + line)

    def _ticks_by(self, time: int) -> int:
        standard = self.ted.standard
        return (standard.line_at(time) - TICK_LINE) // standard.lines + 1

    # While ordinary

    def serve(self, time: int) -> None:
        ticks = self._ticks_by(time) - self.frame
        self._start_bitmap(self.ted.registers)
        self._tick(ticks, self.due)
        self.frame += ticks
        self.due = self._time_of(self.frame, TICK_LINE)

    def next_deadline(self) -> int | None:
        if self.keyboard.active:
            return self.due
        if not (sounding := self._sounding()):
            return None
        return self._time_of(self.frame + sounding[0][0] - 1, TICK_LINE)

    def settle(self, address: int, time: int) -> None:
        register = address - ted.BASE
        if register in MODE_REGISTERS:
            if self.ordinary and self.ram[GRAPHM] & SPLIT and self._is_past_split(time):
                self._start_text(self.ted.registers)
        elif register in RASTER_REGISTERS and self.ordinary:
            self.ted.write(ted.RASTER_COMPARE, TICK_LINE if self._is_past_split(time) else SPLIT_LINE, time)
            self.ted.write(ted.INTERRUPT_REQUEST, ted.RASTER_IRQ, time)

    def _settle_all(self, time: int) -> None:
        self.settle(ted.BASE + ted.CONTROL_1, time)
        self.settle(ted.BASE + ted.RASTER_COMPARE, time)

    def _is_past_split(self, time: int) -> bool:
        return time >= self._time_of(self.frame, SPLIT_LINE)

    def _with_modes(self, bands: list[Band]) -> list[Band]:
        """Ticks that are served late leave no notes for the raster, so their changes are added to a frame."""
        if not (self.ordinary and self.ram[GRAPHM]):
            return bands
        above = [band for band in bands if band[0] < TEXT_LINE]
        changed = []
        for line, values in (*above, (TEXT_LINE, above[-1][1]), *bands[len(above) :]):
            self._start_bitmap(registers := bytearray(values))
            if line >= TEXT_LINE:
                self._start_text(registers)
            changed.append((line, bytes(registers)))
        return changed

    # Changing over

    def resume(self, time: int) -> bool:
        enabled = self.ted.registers[ted.INTERRUPT_ENABLE] & (ted.RASTER_IRQ | TIMER_IRQS)
        if enabled != ted.RASTER_IRQ or self.ted.compare_line not in (SPLIT_LINE, TICK_LINE):
            return False
        self.frame = self._ticks_by(time)
        self.due = self._time_of(self.frame, TICK_LINE)
        return True

    def restore_source(self) -> None:
        self.ted.write(ted.INTERRUPT_ENABLE, ted.RASTER_IRQ, self.clock.time)
        self.ted.write(ted.RASTER_COMPARE, TICK_LINE, self.clock.time)

    # The two changes of mode

    def _start_bitmap(self, registers: bytearray) -> None:
        """Below the picture: get ready for a bitmap, if GRAPHM asks for one."""
        if mode := self.ram[GRAPHM]:
            registers[ted.CONTROL_1] |= ted.BITMAP
            registers[ted.CONTROL_2] |= ted.MULTICOLOUR if mode & MULTICOLOUR else 0
            registers[ted.BITMAP_BASE] &= ~ted.FETCH_FROM_ROM
            registers[ted.VIDEO_MATRIX_BASE] = self.ram[VMBMSK]

    def _start_text(self, registers: bytearray) -> None:
        """Five rows from the bottom: go over to text, if the screen is split."""
        if self.ram[GRAPHM] & SPLIT:
            registers[ted.CONTROL_1] &= ~ted.BITMAP
            registers[ted.CONTROL_2] &= ~ted.MULTICOLOUR
            registers[ted.BITMAP_BASE] |= self.ram[FFRMSK]
            registers[ted.VIDEO_MATRIX_BASE] = TEDATR >> 8

    # The handler, in the parts that machine code enters

    def acknowledge(self) -> bool:
        """Answer a request of the raster. True if it is the one that ticks."""
        clock = self.clock
        if not self.ted.read(ted.INTERRUPT_REQUEST, clock.time) & ted.RASTER_IRQ:
            return False
        self.switch_mode()
        self.ted.write(ted.INTERRUPT_REQUEST, ted.RASTER_IRQ, clock.time)
        if self.ted.registers[ted.RASTER_COMPARE] & _IS_TICK:
            return True
        self.ted.write(ted.RASTER_COMPARE, TICK_LINE, clock.time)
        return False

    def switch_mode(self) -> None:
        clock = self.clock
        line = self.ted.raster_line(clock.time)
        if line >= TICK_LINE and self.ram[GRAPHM]:
            self._write_mode(self._start_bitmap)
        elif line <= SPLIT_LINE + 1 and self.ram[GRAPHM] & SPLIT:
            text_line = ted.FIRST_PICTURE_LINE + TEXT_LINE
            clock.now = clock.now_at(self._time_of(self._ticks_by(clock.time), text_line))
            self._write_mode(self._start_text)

    def _write_mode(self, change: Callable[[bytearray], None]) -> None:
        change(registers := self.ted.registers.copy())
        for register in MODE_REGISTERS:
            self.hardware.video.write(register, registers[register], self.clock.time)

    def tick(self) -> None:
        time = self.clock.time
        self._tick(1, time)
        self.ted.write(ted.RASTER_COMPARE, SPLIT_LINE, time)

    def _tick(self, ticks: int, time: int) -> None:
        """Serve this many ticks, of which the first is at `time`."""
        self.count_frames(ticks)
        if self.ram[MTIMLO : MTIMHI + 2] != _SILENT:
            self.time_sounds(ticks, time)
        self.keyboard.scan(ticks)

    def count_frames(self, frames: int) -> None:
        ram, extra = self.ram, 0
        if not self.ted.ntsc:
            left = (ram[PALCNT] if ram[PALCNT] <= FLAG else 0) - frames
            if left < 0:
                extra, left = -(left // _FRAMES_TO_AN_EXTRA_JIFFY), left % _FRAMES_TO_AN_EXTRA_JIFFY
            ram[PALCNT] = left
        self.count_jiffies(frames + extra)

    def time_sounds(self, ticks: int, time: int) -> None:
        for left, voice in self._sounding():
            counter = -max(left - ticks, 0) & 0xFFFF
            self.ram[MTIMHI + voice], self.ram[MTIMLO + voice] = divmod(counter, 256)
            if not counter:
                end = self._time_of(self.frame + left - 1, TICK_LINE) if left > 1 else time
                self.hardware.advance_sound(end)
                self.ted.registers[ted.SOUND_CONTROL] &= ~_VOICES[voice]

    def _sounding(self) -> list[tuple[int, int]]:
        """The ticks that each timed voice has left, with its number, the shortest first."""
        ram = self.ram
        sounding = []
        for voice in 0, 1:
            if left := -(ram[MTIMHI + voice] << 8 | ram[MTIMLO + voice]) & 0xFFFF:
                sounding.append((left, voice))
        sounding.sort()
        return sounding
