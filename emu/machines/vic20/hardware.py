"""The VIC-20's memory and chips, wired together.

Left out: cartridges other than RAM, the serial bus and the user port. Where nothing drives the data bus
it keeps the address's high byte, as it most often does after PEEK's fetch.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING

from basic.core.clock import SECOND, Clock
from emu.chips import via
from emu.chips.vic import chip as vic
from emu.machines.cbm.classic import matrix
from emu.machines.cbm.classic.character_rom import character_rom
from emu.machines.cbm.classic.hardware import ClassicHardware
from emu.machines.cbm.hardware import CHIP, RAM, ROM
from emu.machines.filler import filler
from emu.machines.machine import Setup
from emu.machines.raster import Raster
from emu.machines.vic20.layout import LAYOUT

if TYPE_CHECKING:
    from emu.machines.picture import Picture
    from emu.machines.speaker import Synthesiser

LOW_RAM = range(0x0400)
MAIN_RAM = range(0x1000, 0x2000)
CHARACTER_ROM = range(0x8000, 0x9000)
IO = range(0x9000, 0x9400)
COLOUR_RAM = range(0x9400, 0x9800)
SYSTEM_ROM = range(0xC000, 0x10000)  # BASIC and the KERNAL

# Within IO, the VIC answers in the first page, and each VIA wherever one line of the address is high.
VIA_1, VIA_2 = 0x9110, 0x9120
_VIC_END = 0x9100
_VIA_1_LINE, _VIA_2_LINE = 0x10, 0x20

# RAM wakes up in stripes. But many entries were written on an emulator that cleared it, and never define
# the space in their font, so the usual place of one starts blank.
_STRIPES = b"\xff\0"
_USUAL_FONT = slice(0x1C00, 0x1E00)

_VIDEO_TABLE = slice(0xEDE4, 0xEDF4)  # in the ROM. Listings tell PAL from NTSC by its first byte.

_VIA_TIMING = range(via.TIMER_1_LOW, via.PORT_A_NO_HANDSHAKE)
_SCREEN_SIZE = 0x200
_RAM_SEEN_AT = 0x2000  # by the VIC
_LOWER_CASE = 0x02  # in the VIC's BASES
_STOP_LINE = 0xF7  # what a scan leaves on VIA 2's port B
_CTRL_LINE, _CTRL_KEY = 0xFB, 0x01
# On VIA 1's port A. The serial bus's clock rests low, and a drive answers attention by pulling data low.
_SERIAL_CLOCK, _SERIAL_DATA, _SERIAL_ATTENTION = 0x01, 0x02, 0x80
_JOYSTICK_PINS = {matrix.UP: 0x04, matrix.DOWN: 0x08, matrix.LEFT: 0x10, matrix.FIRE: 0x20}
_PAL_JIFFY, _NTSC_JIFFY = 0x4826, 0x4289  # the KERNAL's values for timer 1

_INTERRUPT_CYCLES = 221  # of the KERNAL's handler, with no key down
_LEAST_SHARE = 0.01  # of the cycles, for a program whose timer hardly lets it run
_USUAL_CYCLES = vic.PAL.standard.clock * (1 - _INTERRUPT_CYCLES / (_PAL_JIFFY + 2))  # in a second


def _usual_registers(television: vic.Television) -> bytes:
    usual = {
        vic.HORIZONTAL_ORIGIN: television.horizontal_origin,
        vic.VERTICAL_ORIGIN: television.vertical_origin,
        vic.COLUMNS: 22,
        vic.ROWS: 23 << 1,
        vic.BASES: 0xC0,  # a screen at $1000
        vic.COLOURS: 0x1B,  # white, in a cyan border
    }
    return bytes(usual.get(register, 0) for register in range(vic.REGISTER_COUNT))


class Vic20Hardware(ClassicHardware):
    cycle_nanoseconds = round(1000 * SECOND / _USUAL_CYCLES)
    rom_font = CHARACTER_ROM.start

    def __init__(self, ram: bytearray, clock: Clock, advance_sound: Callable[[int], None], setup: Setup):
        super().__init__(ram, clock, advance_sound)
        self.vic = vic.Vic(vic.NTSC if setup.ntsc else vic.PAL)
        self.standard = self.vic.standard
        self.frame_time = self.standard.frame_time
        self.raster = Raster()
        self.colour_ram = bytearray(len(COLOUR_RAM))
        self.via_1, self.via_2 = via.Via(self.standard), via.Via(self.standard)
        self.matrix = matrix.Matrix(LAYOUT)
        self.rom[CHARACTER_ROM.start : CHARACTER_ROM.stop] = character_rom("emu.machines.vic20")
        self.rom[SYSTEM_ROM.start :] = filler(SYSTEM_ROM)
        self.rom[_VIDEO_TABLE] = _usual_registers(self.vic.television)
        self._fit_memory(1024 * (setup.ram or 0))

    def _fit_memory(self, expansion: int) -> None:
        """The VIC cannot see an expansion. So with one above the main RAM, the screen goes below BASIC."""
        if expansion > MAIN_RAM.start:
            fitted = range(MAIN_RAM.start, MAIN_RAM.stop + expansion)
            self.screen, self.memory = fitted.start, fitted[_SCREEN_SIZE:]
        else:
            fitted = range(MAIN_RAM.start - expansion, MAIN_RAM.stop)
            self.screen, self.memory = fitted[-_SCREEN_SIZE], fitted[:-_SCREEN_SIZE]
        for area in LOW_RAM, fitted:
            self.ram[area.start : area.stop] = _STRIPES * (len(area) // len(_STRIPES))
        self.ram[_USUAL_FONT] = bytes(_USUAL_FONT.stop - _USUAL_FONT.start)
        self.map[:] = bytes([CHIP]) * len(self.map)
        for area, kind in (LOW_RAM, RAM), (fitted, RAM), (CHARACTER_ROM, ROM), (SYSTEM_ROM, ROM):
            self.map[area.start : area.stop] = bytes([kind]) * len(area)

    def reset(self) -> None:
        jiffy = _PAL_JIFFY if self.vic.television == vic.PAL else _NTSC_JIFFY
        for address, value in (
            *((chip + via.INTERRUPT_ENABLE, ~via.SET_BITS & 0xFF) for chip in (VIA_1, VIA_2)),
            *((chip + via.AUXILIARY_CONTROL, via.TIMER_1_FREE_RUNNING) for chip in (VIA_1, VIA_2)),
            *((VIA_1 + via.PERIPHERAL_CONTROL, 0xFE), (VIA_2 + via.PERIPHERAL_CONTROL, 0xDE)),
            *((VIA_1 + via.DIRECTION_A, 0x80), (VIA_1 + via.DIRECTION_B, 0), (VIA_1 + via.PORT_A, 0)),
            *((VIA_2 + via.DIRECTION_A, 0), (VIA_2 + via.DIRECTION_B, 0xFF)),
            (VIA_2 + via.PORT_B, _STOP_LINE),
            (VIA_1 + via.INTERRUPT_ENABLE, via.SET_BITS | via.CA1_IRQ),
            (VIA_2 + via.INTERRUPT_ENABLE, via.SET_BITS | via.TIMER_1_IRQ),
            *((VIA_2 + via.TIMER_1_LOW, jiffy & 0xFF), (VIA_2 + via.TIMER_1_HIGH, jiffy >> 8)),
        ):
            self.write(address, value, self.clock.time)

    def reset_video(self, screen: int) -> None:
        usual = self.rom[_VIDEO_TABLE]
        usual[vic.COLUMNS] |= screen >> 2 & vic.VIDEO_MATRIX_BIT_9
        usual[vic.BASES] = (screen ^ vic.MEMORY_SIZE // 2) >> 6 & vic.VIDEO_MATRIX_ADDRESS
        for register, value in enumerate(usual):
            self._write_vic(register, value, self.clock.time)

    def restored(self) -> None:
        self._set_speed()

    # Addresses that are mapped as CHIP

    def read(self, address: int, time: int) -> int:
        if address in COLOUR_RAM:
            return address >> 8 & 0xF0 | self.colour_ram[address - COLOUR_RAM.start]
        if address & _VIA_1_LINE and address % via.REGISTER_COUNT in (via.PORT_A, via.PORT_A_NO_HANDSHAKE):
            self.joysticks_read |= 1 << 1
        return self._read_io(address, time, self.via_1, self.via_2)

    def inspect(self, address: int, time: int) -> int:
        """A read can clear a flag, so copies of the chips are read."""
        if address in COLOUR_RAM:
            return self.read(address, time)
        chips = (self.via_1, self.via_2)
        return self._read_io(address, time, *(deepcopy(chips) if address in IO else chips))

    def _read_io(self, address: int, time: int, via_1: via.Via, via_2: via.Via) -> int:
        """Where several chips answer at once, any of them can pull a bit low."""
        if address not in IO or (address >= _VIC_END and not address & (_VIA_1_LINE | _VIA_2_LINE)):
            return address >> 8
        register = address % via.REGISTER_COUNT
        value = self.vic.read(register, time) if address < _VIC_END else 0xFF
        if address & _VIA_1_LINE:
            low = sum(pin for way, pin in _JOYSTICK_PINS.items() if self.matrix.joysticks[0] & way)
            low |= _SERIAL_CLOCK | (_SERIAL_DATA if via_1.port_a & _SERIAL_ATTENTION else 0)
            value &= via_1.read(register, time, 0 if register == via.PORT_B else low)
        if address & _VIA_2_LINE:
            value &= via_2.read(register, time, self._low_pins(via_2.port_b)[register != via.PORT_B])
        return value

    def next_change(self, address: int, time: int) -> int | None:
        register = address % via.REGISTER_COUNT
        if address in IO and address & (_VIA_1_LINE | _VIA_2_LINE):
            return time if register in _VIA_TIMING else None
        if address in IO and register in (vic.ROWS, vic.RASTER):
            return self.standard.time_of_line(self.standard.line_at(time) + 1)
        return None

    def write(self, address: int, value: int, time: int) -> None:
        if address in COLOUR_RAM:
            self.colour_ram[address - COLOUR_RAM.start] = value & 0x0F
        elif address in IO:
            register = address % via.REGISTER_COUNT
            if address < _VIC_END:
                self._write_vic(register, value, time)
            if address & _VIA_1_LINE:
                self.via_1.write(register, value, time)
            if address & _VIA_2_LINE:
                self.via_2.write(register, value, time)
                self._set_speed()

    def _write_vic(self, register: int, value: int, time: int) -> None:
        if value != self.vic.registers[register]:
            if vic.BASS <= register <= vic.VOLUME:
                self.advance_sound(time)
            self.raster.note(time, register, self.vic.registers[register])
            self.vic.write(register, value)

    def _set_speed(self) -> None:
        ticking = self.via_2.registers[via.INTERRUPT_ENABLE] & via.TIMER_1_IRQ
        share = max(1 - _INTERRUPT_CYCLES / self.via_2.timer_1_period, _LEAST_SHARE) if ticking else 1
        self.clock.set_cpu_speed(self.standard.clock * share / _USUAL_CYCLES)

    # Interrupts. VIA 2 is wired to IRQ, and VIA 1 to NMI.

    def times_interrupts(self, address: int) -> bool:
        register = address % via.REGISTER_COUNT
        return address in IO and address & (_VIA_1_LINE | _VIA_2_LINE) != 0 and register in _VIA_TIMING

    def interrupt_pending(self, time: int) -> bool:
        return self.via_2.interrupt_pending(time)

    def take_nmi(self, time: int) -> bool:
        return self.via_1.take_edge(time)

    def next_interrupt(self, time: int) -> int | None:
        times = self.via_1.next_interrupt(time), self.via_2.next_interrupt(time)
        return min(filter(None, times), default=None)

    def only_timer_interrupts(self) -> bool:
        nmi, irq = self.via_1.registers[via.INTERRUPT_ENABLE], self.via_2.registers[via.INTERRUPT_ENABLE]
        return not (nmi & via.TIMER_1_IRQ or (nmi | irq) & via.TIMER_2_IRQ)

    def timer_requests(self, after: int, until: int) -> int:
        chip = self.via_2
        chip.settle(after)
        before = chip.timeouts
        chip.settle(until)
        return chip.timeouts - before if chip.registers[via.INTERRUPT_ENABLE] & via.TIMER_1_IRQ else 0

    def acknowledge_timer(self, time: int) -> None:
        self.via_2.registers[via.PORT_B] = _STOP_LINE  # even by a scan that was skipped
        self.via_2.read(via.TIMER_1_LOW, time)

    # The keyboard, on VIA 2's ports. The joystick's right switch is on the last line of port B.

    def switch(self, name: str, down: bool) -> None:
        self.matrix.switch(name, down)

    def _low_pins(self, select: int) -> tuple[int, int]:
        """Of port B and port A, while port B puts this out."""
        right = via.PB7 if self.matrix.joysticks[0] & matrix.RIGHT else 0
        return self.matrix.spread(select ^ 0xFF | right, self.via_2.port_a ^ 0xFF)

    def _keys_on(self, select: int) -> int:
        return self._low_pins(select | self.via_2.registers[via.DIRECTION_B] ^ 0xFF)[1]

    def scan_keys(self) -> int:
        self.via_2.registers[via.PORT_B] = _STOP_LINE
        if not self._keys_on(0):
            return 0
        return sum(self._keys_on(1 << line ^ 0xFF) << 8 * line for line in range(8))

    def stop_line(self) -> int:
        return self._keys_on(_STOP_LINE) ^ 0xFF

    def slows_scrolling(self) -> bool:
        return self._keys_on(_CTRL_LINE) == _CTRL_KEY

    # The picture and the sound

    @property
    def lower_case(self) -> bool:
        return bool(self.vic.registers[vic.BASES] & _LOWER_CASE)

    def select_set(self, lower_case: bool) -> None:
        bases = self.vic.registers[vic.BASES] & ~_LOWER_CASE | _LOWER_CASE * lower_case
        self._write_vic(vic.BASES, bases, self.clock.time)

    def _seen(self, memory: bytearray) -> bytearray:
        """The 16 KB that the VIC sees. It wraps round from the RAM into the character ROM."""
        registers = self.vic.registers
        self.expose(vic.video_matrix(registers) - _RAM_SEEN_AT, _SCREEN_SIZE)
        self.expose(vic.character_base(registers) - _RAM_SEEN_AT, 256 * vic.character_height(registers))
        return self.rom[CHARACTER_ROM.start : IO.start + len(CHARACTER_ROM)] + memory[: MAIN_RAM.stop]

    def glyphs(self) -> bytes:
        start = vic.character_base(self.vic.registers)
        return bytes((self._seen(self.ram) * 2)[start : start + 2048])

    def picture(self, memory: bytearray, time: int) -> Picture:
        from emu.chips.vic import picture
        from emu.machines.picture import Picture, last_bands

        television = self.vic.television
        lines = range(-television.first_picture_line, self.standard.lines - television.first_picture_line)
        bands = last_bands(self.raster, self.vic.registers, self.standard, time, lines)
        codes = picture.render(self._seen(memory), self.colour_ram, bands, television)
        return Picture(codes, picture.PALETTE, picture.BORDER_WIDTH, picture.BORDER_HEIGHT, pixel_width=2)

    def is_sounding(self) -> bool:
        return self.vic.is_sounding()

    def synthesiser(self, rate: int, time: int) -> Synthesiser:
        from emu.chips.vic.sound import VicSound

        return VicSound(self.vic, rate)
