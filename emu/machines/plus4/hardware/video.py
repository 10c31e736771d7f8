"""The TED's display as the machine meets it: the time that it takes from the processor, and its frames."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from basic.core.clock import SECOND
from emu.chips import ted
from emu.chips.standard import Standard
from emu.machines.plus4.hardware.clock import UnevenClock
from emu.machines.raster import Band, Raster

if TYPE_CHECKING:
    from emu.machines.picture import Picture

MODE_REGISTERS = frozenset((ted.CONTROL_1, ted.CONTROL_2, ted.BITMAP_BASE, ted.VIDEO_MATRIX_BASE))
PICTURE_REGISTERS = MODE_REGISTERS | {ted.CHARACTER_BASE, *range(ted.BACKGROUND_0, ted.BORDER + 1)}

# The processor runs at twice the single clock, except while the TED needs the bus.
_DOUBLE_LINE = 109  # its cycles in a line of the border, after refreshing memory
_DISPLAY_LINE = 65
_DISPLAY_LINES = 204
_FETCH_LINES = 2  # it is stopped twice in each row, for colours and for characters
_FETCH_CYCLES = _FETCH_LINES * 25 * 43
_SPLIT_CYCLES, _TICK_CYCLES = 100, 400  # the KERNAL's two interrupts, in the picture and below it

_PICTURE_LINES = 200
_MID_PICTURE = 27  # cycles into a line; a change later than this is shown from the next


def _cycles(standard: Standard, display: bool, single_clock: bool) -> tuple[int, int]:
    """Those that are left for a program in a frame's display lines, and in its other lines."""
    line = ted.CYCLES_PER_LINE if single_clock else _DOUBLE_LINE
    shown = _DISPLAY_LINES * min(line, _DISPLAY_LINE) - _FETCH_CYCLES if display else _DISPLAY_LINES * line
    return shown - _SPLIT_CYCLES, (standard.lines - _DISPLAY_LINES) * line - _TICK_CYCLES


_USUAL_SPEED = sum(_cycles(ted.PAL, display=True, single_clock=False)) * SECOND / ted.PAL.frame_time
CYCLE_NANOSECONDS = round(1000 * SECOND / _USUAL_SPEED)  # on average, as `Clock.now` counts


class Video:
    def __init__(self, chip: ted.Ted) -> None:
        self.ted = chip
        self.raster = Raster()
        # The firmware sets this, to add the changes of mode that it has not yet made.
        self.complete: Callable[[list[Band]], list[Band]] = list

    def write(self, register: int, value: int, time: int) -> None:
        """To one of the PICTURE_REGISTERS."""
        if value != (replaced := self.ted.registers[register]):
            self.raster.note(time, register, replaced)
            self.ted.write(register, value, time)

    def set_speed(self, clock: UnevenClock) -> None:
        registers, standard = self.ted.registers, self.ted.standard
        display = bool(registers[ted.CONTROL_1] & ted.DISPLAY_ENABLE)
        single_clock = bool(registers[ted.CHARACTER_BASE] & ted.SINGLE_CLOCK)
        shown, rest = _cycles(standard, display, single_clock)
        clock.set_cpu_speed((shown + rest) * SECOND / standard.frame_time / _USUAL_SPEED)
        clock.set_shares(standard.frame_time, _DISPLAY_LINES / standard.lines, shown / (shown + rest))

    def picture(self, memory: bytearray, rom: bytearray, time: int) -> Picture:
        import numpy as np

        from emu.chips import ted_picture
        from emu.machines.picture import BORDER_HEIGHT, BORDER_WIDTH, Picture

        standard, lines = self.ted.standard, range(-BORDER_HEIGHT, _PICTURE_LINES + BORDER_HEIGHT)
        latest_top = standard.line_at(time) - lines.stop
        top = latest_top - (latest_top - ted.FIRST_PICTURE_LINE) % standard.lines
        bands = self.complete(
            self.raster.bands(self.ted.registers, lambda at: self._line_of(at) - top, lines)
        )
        codes = np.empty((len(lines), ted_picture.WIDTH + 2 * BORDER_WIDTH), np.uint8)
        for (line, registers), (end, _) in zip(bands, [*bands[1:], (lines.stop, b"")], strict=True):
            codes[line - lines.start : end - lines.start] = ted_picture.border(registers)
        first = max(index for index, (line, _) in enumerate(bands) if line <= 0)
        inner = ted_picture.render(memory, rom, bands[first:], self.ted.flash_on(time))
        codes[BORDER_HEIGHT:-BORDER_HEIGHT, BORDER_WIDTH:-BORDER_WIDTH] = inner
        return Picture(codes, np.array(ted_picture.PALETTE, np.uint8))

    def _line_of(self, time: int) -> int:
        """The first line since power-on that shows a write made at this time."""
        standard = self.ted.standard
        line, cycle = divmod(standard.cycle_at(time), ted.CYCLES_PER_LINE)
        fetching = (line % standard.lines - self.ted.registers[ted.CONTROL_1]) & ted.Y_SCROLL < _FETCH_LINES
        return line + (fetching or cycle >= _MID_PICTURE)  # a fetch holds the processor until the line's end
