"""The VDP, with the time of each frame and of each write to its registers."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from basic.core.clock import Clock
from emu.chips.tms9918 import CONTROL_1, REGISTER_WRITE, Tms9918
from emu.chips.tms9918_sprites import HEIGHT
from emu.machines.msx.hardware.beam import LINE_TIME, Beam
from emu.machines.raster import Raster

if TYPE_CHECKING:
    from emu.machines.picture import Picture

# In microseconds: 313 and 262 lines of 228 cycles.
PAL_FRAME = 19_937
NTSC_FRAME = 16_688


class Display:
    """The VDP's interrupt comes at each multiple of `period`, as the beam leaves the picture's last line."""

    def __init__(self, clock: Clock, ntsc: bool) -> None:
        self.clock = clock
        self.period = NTSC_FRAME if ntsc else PAL_FRAME
        self.vdp = Tms9918()
        self.beam = Beam(self.vdp)
        self.raster = Raster()
        self.control_changed: Callable[[], None] = lambda: None  # the interrupt may be on or off

    def write_control(self, value: int) -> None:
        vdp = self.vdp
        if not (vdp.second_byte and value & REGISTER_WRITE):
            vdp.write_control(value)
            return
        register = value & 7
        replaced = vdp.registers[register]
        vdp.write_control(value)
        if vdp.registers[register] != replaced:
            self.raster.note(self.clock.time, register, replaced)
            if register == CONTROL_1:
                self.control_changed()

    def picture(self, vram: bytearray, time: int | None) -> Picture:
        """The last frame that was complete at `time`. With no time, a frame of the registers as they are."""
        from emu.chips.tms9918_picture import COLOUR_MAP, render_bands
        from emu.machines.picture import BORDER_HEIGHT, BORDER_WIDTH, Picture

        lines = range(-BORDER_HEIGHT, HEIGHT + BORDER_HEIGHT)
        bands = [(lines.start, bytes(self.vdp.registers))]
        if time is not None:
            interrupt = int(time - BORDER_HEIGHT * LINE_TIME) // self.period * self.period
            bands = self.raster.bands(
                self.vdp.registers, lambda at: HEIGHT - int((interrupt - at) // LINE_TIME), lines
            )
        return Picture(render_bands(vram, bands, BORDER_WIDTH, BORDER_HEIGHT), COLOUR_MAP)
