"""The C64's chips, wired together.

Left out: cartridges, the serial bus and the user port. Where nothing drives the data bus, as in the top
half of a byte of colour RAM, it reads as 0, which is what it most often is.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING

from basic.core.clock import SECOND, Clock
from emu.chips import cia
from emu.chips.sid import chip as sid
from emu.chips.standard import Standard
from emu.chips.vic2 import registers as vic2
from emu.machines.c64 import banks, video
from emu.machines.c64.layout import LAYOUT
from emu.machines.cbm.classic.hardware import ClassicHardware
from emu.machines.cbm.classic.matrix import Matrix
from emu.machines.cbm.layout import NO_KEY
from emu.machines.filler import filler
from emu.machines.machine import Setup

if TYPE_CHECKING:
    from emu.chips.pixels import Bytes
    from emu.machines.picture import Picture
    from emu.machines.speaker import Synthesiser

# Where each part of the I/O area starts. A chip's registers repeat up to the next.
VIC_II, SID, COLOUR_RAM, CIA_1, CIA_2, EXPANSION = 0xD000, 0xD400, 0xD800, 0xDC00, 0xDD00, 0xDE00

_STOP_LINE = 0x7F  # what a scan leaves on port A
_CTRL_KEY, _STOP_KEY = 0xFB, 0x80  # on that line
_SHIFT_LINES = 0xBD
_JOYSTICKS = {cia.PORT_A: 1 << 2, cia.PORT_B: 1 << 1}  # on CIA 1, as `joysticks_read` has them
_BANK_LINES = 0x03  # of CIA 2's port A, inverted
_ATTENTION, _CLOCK_OUT, _DATA_OUT = 0x08, 0x10, 0x20  # also there; the last two read back two bits higher
_USUAL_PORT = bytes((0x2F, 0xE7))
_PAL_JIFFY, _NTSC_JIFFY = 16421, 17045  # the KERNAL's values for timer A

_VIDEO_TABLE, _REVISION = 0xECB9, 0xFF80  # in the KERNAL's ROM

_INTERRUPT_CYCLES = 220  # of the KERNAL's handler, with no key down
_LEAST_SHARE = 0.035  # of the cycles, for a program whose timer hardly lets it run

_VIC_II_TIMING = (vic2.CONTROL_1, vic2.RASTER, vic2.INTERRUPT_REQUEST, vic2.INTERRUPT_ENABLE)
_VIC_II_STEALING = (vic2.CONTROL_1, vic2.SPRITE_ENABLE, vic2.SPRITE_Y_EXPAND)
_COLLISION_IRQS = vic2.SPRITE_COLLISION_IRQ | vic2.BACKGROUND_COLLISION_IRQ

# Dynamic RAM wakes up in stripes, which a listing shows if it forgets to clear a sprite or a bitmap.
_POWER_ON_RAM = (b"\0\0\xff\xff\xff\xff\0\0" * 0x800 + b"\xff\xff\0\0\0\0\xff\xff" * 0x800) * 2


def _free_cycles(standard: Standard, stolen: int, jiffy: int | None) -> float:
    """Those in a second that are left for a program. `jiffy` is the cycles between interrupts."""
    share = 1 - stolen / (standard.lines * standard.cycles_per_line)
    return standard.clock * max(share - (_INTERRUPT_CYCLES / jiffy if jiffy else 0), _LEAST_SHARE)


_USUAL_CYCLES = _free_cycles(vic2.PAL, video.stolen_cycles(vic2.ROWS, 0), _PAL_JIFFY + 1)


class C64Hardware(ClassicHardware):
    cycle_nanoseconds = round(1000 * SECOND / _USUAL_CYCLES)
    memory = range(0x0800, banks.BASIC_ROM.start)
    screen = 0x0400
    rom_font = banks.CHARACTER_ROM.start

    def __init__(self, ram: bytearray, clock: Clock, advance_sound: Callable[[int], None], setup: Setup):
        super().__init__(ram, clock, advance_sound)
        self.standard = standard = vic2.NTSC if setup.ntsc else vic2.PAL
        self.frame_time = standard.frame_time
        self.banks = banks.Banks(self.map)
        self.video = video.Video(ram, standard, lambda start, count: self.expose(start, count))
        self.vic2, self.colour_ram = self.video.chip, self.video.colour_ram
        self.sid = sid.Sid(standard)
        self.cia_1, self.cia_2 = (cia.Cia(standard, mains=60 if setup.ntsc else 50) for _ in range(2))
        self.matrix = Matrix(LAYOUT)
        ram[:] = _POWER_ON_RAM
        for area in banks.BASIC_ROM, banks.KERNAL_ROM:
            self.rom[area.start : area.stop] = filler(area)
        self.rom[banks.CHARACTER_ROM.start : banks.CHARACTER_ROM.stop] = self.video.font
        self.rom[_VIDEO_TABLE : _VIDEO_TABLE + len(video.USUAL_REGISTERS)] = video.USUAL_REGISTERS
        self.rom[_REVISION] = 3

    def reset(self) -> None:
        jiffy = _PAL_JIFFY if self.standard == vic2.PAL else _NTSC_JIFFY
        for address, value in (
            *enumerate(_USUAL_PORT),
            (SID + sid.MODE_VOLUME, 0),
            *((chip + cia.INTERRUPT_CONTROL, cia.SOURCES) for chip in (CIA_1, CIA_2)),
            *((chip + cia.CONTROL_B, cia.ONE_SHOT) for chip in (CIA_1, CIA_2)),
            *((chip + cia.DIRECTION_B, 0) for chip in (CIA_1, CIA_2)),
            *((CIA_2 + cia.CONTROL_A, cia.ONE_SHOT), (CIA_2 + cia.PORT_A, 0x17)),
            *((CIA_2 + cia.DIRECTION_A, 0x3F), (CIA_1 + cia.DIRECTION_A, 0xFF)),
            *((CIA_1 + cia.PORT_A, _STOP_LINE), (CIA_1 + cia.TIMER_A, jiffy & 0xFF)),
            (CIA_1 + cia.TIMER_A + 1, jiffy >> 8),
            (CIA_1 + cia.INTERRUPT_CONTROL, cia.SET_BITS | cia.TIMER_A_IRQ),
            (CIA_1 + cia.CONTROL_A, cia.FORCE_LOAD | cia.START),
        ):
            self.write(address, value, self.clock.time)

    def reset_video(self, screen: int) -> None:
        """The chip is always pointed at $0400, wherever the editor has been told that the screen is."""
        self.video.reset(self.clock.time)
        self._set_speed()

    def restored(self) -> None:
        self.banks.select()
        self._select_bank()
        self._set_speed()

    # Addresses that are mapped as CHIP

    def read(self, address: int, time: int) -> int:
        if address < SID:
            if address < VIC_II:
                return self.banks.read(address)
            return self.vic2.read(address % vic2.REGISTER_COUNT, time)
        if address < COLOUR_RAM:
            return self.sid.read(address % sid.REGISTER_COUNT, time)
        if address < CIA_1:
            return self.colour_ram[address - COLOUR_RAM]
        if address >= CIA_2:
            return self._read_cia_2(self.cia_2, address, time) if address < EXPANSION else 0
        # A program that selects other lines is scanning the keys.
        if self.cia_1.output(cia.PORT_A) & _STOP_LINE == _STOP_LINE:
            self.joysticks_read |= _JOYSTICKS.get(address % cia.REGISTER_COUNT, 0)
        return self._read_cia_1(self.cia_1, address, time)

    def inspect(self, address: int, time: int) -> int:
        if VIC_II <= address < SID:
            return self.vic2.inspect(address % vic2.REGISTER_COUNT, time)
        if SID <= address < COLOUR_RAM:
            return self.sid.inspect(address % sid.REGISTER_COUNT, time)
        # Reading a CIA can clear a flag or hold the time of day, so a copy is read.
        if CIA_1 <= address < CIA_2:
            return self._read_cia_1(deepcopy(self.cia_1), address, time)
        if CIA_2 <= address < EXPANSION:
            return self._read_cia_2(deepcopy(self.cia_2), address, time)
        return self.read(address, time)

    def _read_cia_1(self, chip: cia.Cia, address: int, time: int) -> int:
        low = self._low_pins(chip.output(cia.PORT_A))[address & 1]
        return chip.read(address % cia.REGISTER_COUNT, time, low)

    def _read_cia_2(self, chip: cia.Cia, address: int, time: int) -> int:
        """The serial bus reads back low where port A drives it, and a drive answers attention with data."""
        lines = 0 if address & 1 else chip.output(cia.PORT_A)
        low = (lines & (_CLOCK_OUT | _DATA_OUT) | (_DATA_OUT if lines & _ATTENTION else 0)) << 2
        return chip.read(address % cia.REGISTER_COUNT, time, low)

    def next_change(self, address: int, time: int) -> int | None:
        if VIC_II <= address < SID:
            return self.vic2.next_change(address % vic2.REGISTER_COUNT, time)
        counts = CIA_1 <= address < EXPANSION and address % cia.REGISTER_COUNT >= cia.TIMER_A
        return time if counts or SID <= address < COLOUR_RAM else None

    def write(self, address: int, value: int, time: int) -> None:
        if address >= CIA_1:
            self._write_cia(address, value, time)
        elif address >= COLOUR_RAM:
            self.colour_ram[address - COLOUR_RAM] = value & vic2.COLOUR
        elif address >= SID:
            register = address % sid.REGISTER_COUNT
            if value != self.sid.registers[register]:
                self.advance_sound(time)
            self.sid.write(register, value, time)
        elif address >= VIC_II:
            register = address % vic2.REGISTER_COUNT
            self.video.write(register, value, time)
            if register in _VIC_II_STEALING:
                self._set_speed()
        else:
            self.banks.write(address, value)

    def _write_cia(self, address: int, value: int, time: int) -> None:
        register = address % cia.REGISTER_COUNT
        if address < CIA_2:
            self.cia_1.write(register, value, time)
            if register >= cia.TIMER_A:
                self._set_speed()
        elif address < EXPANSION:
            self.vic2.catch_up(time)
            self.cia_2.write(register, value, time)
            self._select_bank()

    def _select_bank(self) -> None:
        self.video.bank = ~self.cia_2.output(cia.PORT_A) & _BANK_LINES

    def _set_speed(self) -> None:
        timer = self.cia_1.timer_a
        ticking = self.cia_1.enabled & cia.TIMER_A_IRQ and timer.control & cia.START
        cycles = _free_cycles(self.standard, self.video.stolen_cycles(), timer.latch + 1 if ticking else None)
        self.clock.set_cpu_speed(cycles / _USUAL_CYCLES)
        self.watches_memory = bool(self.vic2.registers[vic2.SPRITE_ENABLE])

    def before_printing(self) -> None:
        self.vic2.catch_up(self.clock.time)

    # Interrupts. CIA 1 and the VIC-II are wired to IRQ, and CIA 2 to NMI.

    def times_interrupts(self, address: int) -> bool:
        if VIC_II <= address < SID:  # with a collision enabled, so does moving a sprite
            enabled = self.vic2.registers[vic2.INTERRUPT_ENABLE]
            return address % vic2.REGISTER_COUNT in _VIC_II_TIMING if not enabled & _COLLISION_IRQS else True
        return CIA_1 <= address < EXPANSION and address % cia.REGISTER_COUNT >= cia.TIMER_A

    def interrupt_pending(self, time: int) -> bool:
        return self.cia_1.interrupt_pending(time) or self.vic2.interrupt_pending(time)

    def take_nmi(self, time: int) -> bool:
        return self.cia_2.take_edge(time)

    def next_interrupt(self, time: int) -> int | None:
        nmi = self.cia_2.next_interrupt(time) if self.cia_2.enabled else None
        times = self.cia_1.next_interrupt(time), self.vic2.next_interrupt(time), nmi
        return min(filter(None, times), default=None)

    def only_timer_interrupts(self) -> bool:
        from_vic2 = self.vic2.registers[vic2.INTERRUPT_ENABLE] & (vic2.RASTER_IRQ | _COLLISION_IRQS)
        return not (from_vic2 or self.cia_2.enabled or self.cia_1.enabled & ~cia.TIMER_A_IRQ)

    def timer_requests(self, after: int, until: int) -> int:
        chip = self.cia_1
        chip.settle(after)
        before = chip.timer_a.underflows
        chip.settle(until)
        return chip.timer_a.underflows - before if chip.enabled & cia.TIMER_A_IRQ else 0

    def acknowledge_timer(self, time: int) -> None:
        self.cia_1.registers[cia.PORT_A] = _STOP_LINE  # even by a scan that was skipped
        self.cia_1.read(cia.INTERRUPT_CONTROL, time)

    # The keyboard and the joysticks, which share CIA 1's ports

    def switch(self, name: str, down: bool) -> None:
        self.matrix.switch(name, down)

    def _low_pins(self, select: int) -> tuple[int, int]:
        """Of both ports, while port A puts this out."""
        matrix, registers = self.matrix, self.cia_1.registers
        low_a = select ^ 0xFF | matrix.joysticks[1]
        low_b = self.cia_1.output(cia.PORT_B) ^ 0xFF | matrix.joysticks[0]
        return matrix.spread(low_a, low_b, registers[cia.PORT_B] & registers[cia.DIRECTION_B])

    def _keys_on(self, select: int) -> int:
        return self._low_pins(select | self.cia_1.registers[cia.DIRECTION_A] ^ 0xFF)[cia.PORT_B]

    def scan_keys(self) -> int:
        self.cia_1.registers[cia.PORT_A] = _STOP_LINE
        if not self._keys_on(0):
            return 0
        lines = sum(self._keys_on(1 << line ^ 0xFF) << 8 * line for line in range(8))
        return lines | (self._keys_on(0xFF) & 1) << NO_KEY  # the scan goes on to a 65th key

    def stop_line(self) -> int | None:
        keys = self._keys_on(_STOP_LINE)
        return None if keys & _STOP_KEY and self._keys_on(_SHIFT_LINES) else keys ^ 0xFF

    def slows_scrolling(self) -> bool:
        return self._keys_on(_STOP_LINE) ^ 0xFF == _CTRL_KEY

    # The picture and the sound

    @property
    def lower_case(self) -> bool:
        return bool(self.vic2.registers[vic2.MEMORY_POINTERS] & video.LOWER_CASE)

    def select_set(self, lower_case: bool) -> None:
        pointers = self.vic2.registers[vic2.MEMORY_POINTERS] & ~video.LOWER_CASE
        self.video.write(vic2.MEMORY_POINTERS, pointers | video.LOWER_CASE * lower_case, self.clock.time)

    def glyphs(self) -> bytes:
        start = (self.vic2.registers[vic2.MEMORY_POINTERS] & vic2.CHARACTER_ADDRESS) << 10
        return bytes(self.video.seen(self.ram)[start : start + 2048])

    def sprites(self) -> Bytes:
        from emu.chips.vic2.picture import sprite_sheet

        return sprite_sheet(self.video.seen(self.ram), self.vic2.registers)

    def picture(self, memory: bytearray, time: int) -> Picture:
        return self.video.picture(memory, time)

    def is_sounding(self) -> bool:
        return self.sid.is_sounding(self.clock.time)

    def synthesiser(self, rate: int, time: int) -> Synthesiser:
        from emu.chips.sid.sound import SidSound

        return SidSound(self.sid, rate, time)
