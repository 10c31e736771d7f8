"""The memory map: RAM, the ROM above it, and the chips at $FD00-$FF3F.

Left out: the processor's port, which is plain RAM here, the ACIA, and the banks for cartridges and the
built-in programs.
"""

from __future__ import annotations

from collections.abc import Callable
from importlib.resources import files
from typing import TYPE_CHECKING

from basic.core.memory import MEMORY_SIZE
from emu.chips import ted
from emu.machines.cbm.hardware import CHIP, MIRROR, RAM, ROM, Hardware
from emu.machines.filler import filler
from emu.machines.font import read_font
from emu.machines.machine import Setup
from emu.machines.plus4.hardware.clock import UnevenClock
from emu.machines.plus4.hardware.switches import ALL_LINES, NO_LINES, Switches, joysticks_selected
from emu.machines.plus4.hardware.video import CYCLE_NANOSECONDS, PICTURE_REGISTERS, Video

if TYPE_CHECKING:
    from emu.machines.picture import Picture
    from emu.machines.speaker import Synthesiser

PDIR, PORT = 0x00, 0x01  # the processor's port
ROM_START = 0x8000
FONT = 0xD000
IO, IO_END = 0xFD00, 0xFF40
USER_PORT = 0xFD10
KEY_SELECT = 0xFD30
ROM_ON, RAM_ON = 0xFF3E, 0xFF3F
BANK_STATUS = ted.BASE + ted.CHARACTER_BASE

STOP_DOWN, STOP_UP = 0x7F, 0xFF
RASTER_REGISTERS = range(ted.INTERRUPT_REQUEST, ted.RASTER_COMPARE + 1)
TIMER_IRQS = ted.TIMER_1_IRQ | ted.TIMER_2_IRQ | ted.TIMER_3_IRQ
TICK_LINE = 0xCC  # of the raster, at which the KERNAL's interrupt comes

_MATRIX_SIZE, _SETS_SIZE, _BITMAP_SIZE = 0x800, 0x800, 8000
_PORT_MIRRORS = 0x0F
_LOWER_CASE = 0x04  # in the character base
_SOUND = range(ted.VOICE_1_LOW, ted.VOICE_1_HIGH + 1)
_VOICES = ted.VOICE_1_SQUARE | ted.VOICE_2_SQUARE | ted.VOICE_2_NOISE
# How a page of RAM comes up, which shows in a bitmap that was never cleared.
_FRESH_PAGE = b"\xff" + ((b"\x08\xff" * 32 + b"\x00\xf7" * 32) * 2)[1:]
_SIXTIETH = 14_833  # of a second, in the timers' cycles

_TED_REGISTERS = {
    **dict.fromkeys(range(ted.BORDER), 0),
    ted.TIMER_1: _SIXTIETH & 0xFF,
    ted.TIMER_1 + 1: _SIXTIETH >> 8,
    ted.CONTROL_1: ted.DISPLAY_ENABLE | ted.ROWS_25 | 3,
    ted.CONTROL_2: ted.COLUMNS_40,
    ted.KEYBOARD: 0xFF,
    ted.INTERRUPT_ENABLE: ted.RASTER_IRQ,
    ted.RASTER_COMPARE: TICK_LINE,
    ted.BITMAP_BASE: ted.FETCH_FROM_ROM,
    ted.CHARACTER_BASE: FONT >> 8,
    ted.VIDEO_MATRIX_BASE: 0x08,
    ted.BACKGROUND_0: 0x71,  # white
    ted.BACKGROUND_1: 0x5B,  # pink
    ted.BACKGROUND_2: 0x75,  # green
    ted.BACKGROUND_3: 0x77,  # yellow
    ted.BORDER: 0x6E,  # pale blue
}


def _upper_map(kind: int) -> bytes:
    """From ROM_START on."""
    return (
        bytes([kind]) * (IO - ROM_START)
        + bytes([CHIP]) * (IO_END - IO)
        + bytes([kind]) * (MEMORY_SIZE - IO_END)
    )


class Board(Hardware):
    cycle_nanoseconds = CYCLE_NANOSECONDS
    rom_font = FONT
    rom_set_size = 0x400

    clock: UnevenClock

    def __init__(
        self, ram: bytearray, clock: UnevenClock, advance_sound: Callable[[int], None], setup: Setup
    ) -> None:
        super().__init__(ram, clock, advance_sound)
        self.ted = ted.Ted(setup.ntsc)
        self.frame_time = self.ted.standard.frame_time
        self.video = Video(self.ted)
        self.switches = Switches()
        self.user_port = 0xFF

        size = (setup.ram or 64) * 1024
        self.ram_mask = size - 1
        ram[:IO] = _FRESH_PAGE * (IO // len(_FRESH_PAGE))
        self.rom[ROM_START:] = filler(range(ROM_START, MEMORY_SIZE))
        font = read_font(files("emu.machines.cbm") / "font.txt")
        self.rom[FONT : FONT + len(font)] = font
        self.map[size:ROM_START] = bytes([MIRROR]) * (ROM_START - size)
        self._upper_maps = _upper_map(RAM if size == MEMORY_SIZE else MIRROR), _upper_map(ROM)
        self.rom_visible = True
        self.basic_map = self.map.copy()  # the firmware decides when PEEK sees the RAM under the ROM

    def reset(self) -> None:
        self.ram[PDIR], self.ram[PORT] = 0x0F, 0xC8  # tape motor off, serial bus idle
        for register, value in _TED_REGISTERS.items():
            self.ted.write(register, value, self.clock.time)
        if self.ted.ntsc:
            self.ted.registers[ted.CONTROL_2] |= ted.NTSC_MODE
        self.video.set_speed(self.clock)

    def restored(self) -> None:
        self.video.set_speed(self.clock)

    @property
    def rom_visible(self) -> bool:
        """To the processor."""
        return self.map[ROM_START] == ROM

    @rom_visible.setter
    def rom_visible(self, visible: bool) -> None:
        self.map[ROM_START:] = self._upper_maps[visible]

    # The chips

    def inspect(self, address: int, time: int) -> int:
        if (register := address - ted.BASE) >= 0:
            return self.ted.read(register, time) if register < ted.REGISTER_COUNT else 0
        return {USER_PORT: self.user_port, KEY_SELECT: self.switches.select}.get(
            address & ~_PORT_MIRRORS, 0xFF
        )

    def read(self, address: int, time: int) -> int:
        return self.inspect(address, time) | (address == BANK_STATUS and self.rom_visible)

    def next_change(self, address: int, time: int) -> int | None:
        if address - ted.BASE in (ted.RASTER_HIGH, ted.RASTER_LOW):
            return self.ted.standard.time_of_line(self.ted.standard.line_at(time) + 1)
        return time

    def write(self, address: int, value: int, time: int) -> None:
        if 0 <= address - ted.BASE < ted.REGISTER_COUNT:
            self._write_ted(address - ted.BASE, value, time)
        elif address in (ROM_ON, RAM_ON):
            self.rom_visible = address == ROM_ON
        elif address & ~_PORT_MIRRORS == KEY_SELECT:
            self.switches.select = value
        elif address & ~_PORT_MIRRORS == USER_PORT:
            self.user_port = value

    def _write_ted(self, register: int, value: int, time: int) -> None:
        if register in _SOUND:
            self.advance_sound(time)
        if register in PICTURE_REGISTERS:
            self.video.write(register, value, time)
            if register in (ted.CONTROL_1, ted.CHARACTER_BASE):
                self.video.set_speed(self.clock)
        elif register == ted.KEYBOARD:
            self.joysticks_read |= joysticks_selected(value)
            self.ted.write(register, self.switches.latch(value), time)
        else:
            self.ted.write(register, value, time)

    # The IRQ line

    def times_interrupts(self, address: int) -> bool:
        register, timed = address - ted.BASE, self.ted.registers[ted.INTERRUPT_ENABLE] & TIMER_IRQS
        return register in RASTER_REGISTERS or bool(timed and 0 <= register < ted.CONTROL_1)

    def interrupt_pending(self, time: int) -> bool:
        return self.ted.interrupt_pending(time)

    def next_interrupt(self, time: int) -> int | None:
        return self.ted.next_interrupt(time)

    # The keyboard

    def switch(self, name: str, down: bool) -> None:
        self.switches.switch(name, down)

    def scan_keys(self) -> int:
        down = self.switches.keys | self.switches.sticks
        self.switches.select = NO_LINES if down else ALL_LINES
        self.ted.registers[ted.KEYBOARD] = 0xFF
        return down

    def stop_line(self) -> int:
        return STOP_DOWN if self.switches.is_down("stop") else STOP_UP

    def slows_scrolling(self) -> bool:
        return self.switches.is_alone_on_last_line("commodore")

    # The picture and the sound

    @property
    def lower_case(self) -> bool:
        return bool(self.ted.registers[ted.CHARACTER_BASE] & _LOWER_CASE)

    def select_set(self, lower_case: bool) -> None:
        value = self.ted.registers[ted.CHARACTER_BASE] & ~_LOWER_CASE | _LOWER_CASE * lower_case
        self.video.write(ted.CHARACTER_BASE, value, self.clock.time)

    def place_cursor(self, cell: int) -> None:
        self.ted.registers[ted.CURSOR_HIGH], self.ted.registers[ted.CURSOR_LOW] = divmod(cell, 256)

    def glyphs(self) -> bytearray:
        """All of them. A bitmap hides the text, which is then taken to be in the ROM's."""
        registers = self.ted.registers
        start, size = (registers[ted.CHARACTER_BASE] & ted.CHARACTER_ADDRESS) << 8, self.rom_set_size
        if registers[ted.CONTROL_2] & ted.REVERSE_OFF:
            start, size = start & ~size, 2 * size
        if registers[ted.BITMAP_BASE] & ted.FETCH_FROM_ROM or registers[ted.CONTROL_1] & ted.BITMAP:
            return self.rom[start : start + size]
        return self.ram[start & self.ram_mask :][:size]

    def expose_video(self) -> None:
        """Variables can lie where the TED reads."""
        registers, mask = self.ted.registers, self.ram_mask
        self.expose((registers[ted.VIDEO_MATRIX_BASE] & ted.VIDEO_MATRIX_ADDRESS) << 8 & mask, _MATRIX_SIZE)
        if registers[ted.CONTROL_1] & ted.BITMAP:
            self.expose((registers[ted.BITMAP_BASE] & ted.BITMAP_ADDRESS) << 10 & mask, _BITMAP_SIZE)
        elif not registers[ted.BITMAP_BASE] & ted.FETCH_FROM_ROM:
            self.expose(registers[ted.CHARACTER_BASE] << 8 & -_SETS_SIZE & mask, _SETS_SIZE)

    def picture(self, memory: bytearray, time: int) -> Picture:
        if (size := self.ram_mask + 1) < MEMORY_SIZE:
            memory = memory[:size] * (MEMORY_SIZE // size)
        return self.video.picture(memory, self.rom, time)

    def is_sounding(self) -> bool:
        control = self.ted.registers[ted.SOUND_CONTROL]
        return bool(control & ted.VOLUME and control & _VOICES)

    def synthesiser(self, rate: int, time: int) -> Synthesiser:
        from emu.chips import ted_sound

        return ted_sound.TedSound(self.ted, rate)
