"""The TED (7360) as the CPU sees it: 32 registers at $FF00, three timers and the beam's position.

Nothing ticks. The counters and the interrupt requests are stored as they stood at the last write,
and worked out from the time when they are read. Time is in microseconds since power-on, which is
the start of raster line 0.

Left out: writes to the beam's counters ($FF1A-$FF1F), the freeze and test bits, the light pen, and
switching between PAL and NTSC, which is fixed with the crystal. The machine looks after the keyboard
latch, ROM banking and the CPU's speed. `ted_picture` and `ted_sound` make the output.
"""

from __future__ import annotations

from emu.chips.standard import Standard

BASE = 0xFF00
REGISTER_COUNT = 0x20

# Registers.
TIMER_1 = 0x00  # each timer is a low byte and then a high byte
TIMER_2 = 0x02
TIMER_3 = 0x04
CONTROL_1 = 0x06
CONTROL_2 = 0x07
KEYBOARD = 0x08
INTERRUPT_REQUEST = 0x09
INTERRUPT_ENABLE = 0x0A
RASTER_COMPARE = 0x0B
CURSOR_HIGH = 0x0C
CURSOR_LOW = 0x0D
VOICE_1_LOW = 0x0E
VOICE_2_LOW = 0x0F
VOICE_2_HIGH = 0x10
SOUND_CONTROL = 0x11
BITMAP_BASE = VOICE_1_HIGH = 0x12
CHARACTER_BASE = 0x13
VIDEO_MATRIX_BASE = 0x14
BACKGROUND_0 = 0x15
BACKGROUND_1 = 0x16
BACKGROUND_2 = 0x17
BACKGROUND_3 = 0x18
BORDER = 0x19
CHARACTER_POSITION_HIGH = 0x1A
CHARACTER_POSITION_LOW = 0x1B
RASTER_HIGH = 0x1C
RASTER_LOW = 0x1D
HORIZONTAL_POSITION = 0x1E
FLASH_COUNTER = 0x1F  # bits 3-6; below them, the line within the character row

# CONTROL_1.
TEST = 0x80
EXTENDED_COLOUR = 0x40
BITMAP = 0x20
DISPLAY_ENABLE = 0x10
ROWS_25 = 0x08
Y_SCROLL = 0x07

# CONTROL_2.
REVERSE_OFF = 0x80  # 256 characters, instead of 128 and their reverses
NTSC_MODE = 0x40
FREEZE = 0x20
MULTICOLOUR = 0x10
COLUMNS_40 = 0x08
X_SCROLL = 0x07

# INTERRUPT_REQUEST and INTERRUPT_ENABLE.
IRQ = 0x80
TIMER_3_IRQ = 0x40
TIMER_2_IRQ = 0x10
TIMER_1_IRQ = 0x08
RASTER_IRQ = 0x02
RASTER_COMPARE_HIGH = 0x01  # in INTERRUPT_ENABLE only

# SOUND_CONTROL.
DA_MODE = 0x80
VOICE_2_NOISE = 0x40
VOICE_2_SQUARE = 0x20
VOICE_1_SQUARE = 0x10
VOLUME = 0x0F

# BITMAP_BASE, which also holds the top of voice 1's frequency.
BITMAP_ADDRESS = 0x38
FETCH_FROM_ROM = 0x04
FREQUENCY_HIGH = 0x03

# CHARACTER_BASE.
CHARACTER_ADDRESS = 0xFC
SINGLE_CLOCK = 0x02
ROM_VISIBLE = 0x01  # read-only: the machine sets it in `registers`

# VIDEO_MATRIX_BASE.
VIDEO_MATRIX_ADDRESS = 0xF8

CYCLES_PER_LINE = 57
FIRST_PICTURE_LINE = 4  # the raster line at the top of the 25 rows
FLASH_FRAMES = 16  # between one change of the flash and the next

_TIMER_IRQS = {TIMER_1: TIMER_1_IRQ, TIMER_2: TIMER_2_IRQ, TIMER_3: TIMER_3_IRQ}
_SOURCES = (RASTER_IRQ, *_TIMER_IRQS.values())
_TIMER_OF = {source: timer for timer, source in _TIMER_IRQS.items()}
_TIMER_RANGE = 0x10000
_FLASH_LINE = 206  # the flash counter has stepped when this line starts
_LAST_FETCH_LINE = 204
_POSITION_AT_NEW_LINE = 198  # the line number changes in the right border, before the position wraps
_READ_AS_ONE = {
    INTERRUPT_REQUEST: 0x25,  # with the light pen's request, which is stuck on
    INTERRUPT_ENABLE: 0xA0,
    CURSOR_HIGH: 0xFC,
    VOICE_2_HIGH: 0x7C,
    BITMAP_BASE: 0xC0,
    VIDEO_MATRIX_BASE: 0x07,
    **dict.fromkeys(range(BACKGROUND_0, BORDER + 1), 0x80),
    CHARACTER_POSITION_HIGH: 0xFC,
    RASTER_HIGH: 0xFE,
    FLASH_COUNTER: 0x80,
}


# A cycle is one of the single clock, which the timers count.
PAL = Standard(crystal=17_734_475, divider=20, cycles_per_line=CYCLES_PER_LINE, lines=312)
NTSC = Standard(crystal=14_318_180, divider=16, cycles_per_line=CYCLES_PER_LINE, lines=262)


class Ted:
    def __init__(self, ntsc: bool = False) -> None:
        self.ntsc = ntsc
        self.standard = NTSC if ntsc else PAL
        self.registers = bytearray(REGISTER_COUNT)
        self.registers[CONTROL_2] = NTSC_MODE if ntsc else 0
        self.registers[KEYBOARD] = 0xFF
        self.settled = 0  # the cycle at which the timers and requests in `registers` were true
        self.stopped = 0  # the timers, by their interrupt bits, that wait for a high byte
        self.timer_1_reload = 0

    def read(self, register: int, time: int) -> int:
        if register < CONTROL_1:
            value = self._timer(register & ~1, self._cycle(time)) >> 8 * (register & 1) & 0xFF
        elif register == INTERRUPT_REQUEST:
            value = self._requests(self._cycle(time))
            if value & self.registers[INTERRUPT_ENABLE]:
                value |= IRQ
        elif register == RASTER_LOW:
            value = self.raster_line(time) & 0xFF
        elif register >= CHARACTER_POSITION_HIGH:
            value = self._beam(time)[register - CHARACTER_POSITION_HIGH]
        elif register == VOICE_2_HIGH:
            value = self.registers[register] & FREQUENCY_HIGH  # bit 7 reads as 0, unlike the rest
        else:
            value = self.registers[register]
        return value | _READ_AS_ONE.get(register, 0)

    def write(self, register: int, value: int, time: int) -> None:
        if register < CONTROL_1:
            self._settle(time)
            self._write_timer(register, value)
        elif register == INTERRUPT_REQUEST:
            self._settle(time)
            self.registers[register] &= ~value
        elif register in (INTERRUPT_ENABLE, RASTER_COMPARE):
            self._settle(time)
            before = self.compare_line
            self.registers[register] = value
            if before != self.compare_line == self.raster_line(time):
                self.registers[INTERRUPT_REQUEST] |= RASTER_IRQ
        elif register == CHARACTER_BASE:
            self.registers[register] = value & ~ROM_VISIBLE | self.registers[register] & ROM_VISIBLE
        else:
            self.registers[register] = value

    # Interrupts

    @property
    def compare_line(self) -> int:
        return (self.registers[INTERRUPT_ENABLE] & RASTER_COMPARE_HIGH) << 8 | self.registers[RASTER_COMPARE]

    def interrupt_pending(self, time: int) -> bool:
        return bool(self._requests(self._cycle(time)) & self.registers[INTERRUPT_ENABLE])

    def next_interrupt(self, time: int) -> int | None:
        """When an enabled source next makes a request after `time`, if any ever will."""
        cycle, enabled = self._cycle(time), self.registers[INTERRUPT_ENABLE]
        waits = [wait for source in _SOURCES if source & enabled and (wait := self._wait(source, cycle))]
        return self.standard.time_of(cycle + min(waits)) if waits else None

    def _requests(self, cycle: int) -> int:
        requests = self.registers[INTERRUPT_REQUEST]
        for source in _SOURCES:
            if not requests & source and 0 < self._wait(source, self.settled) <= cycle - self.settled:
                requests |= source
        return requests

    def _wait(self, source: int, cycle: int) -> int:
        """The cycles from this one to the source's next request; 0 for never."""
        if source != RASTER_IRQ:
            timer = _TIMER_OF[source]
            return 0 if self.stopped & source else self._timer(timer, cycle) or self._period(timer)
        if self.compare_line >= self.standard.lines:
            return 0
        frame = self.standard.lines * CYCLES_PER_LINE
        return (self.compare_line * CYCLES_PER_LINE - cycle) % frame or frame

    # Timers

    def _cycle(self, time: int) -> int:
        return max(self.standard.cycle_at(time), self.settled)

    def _settle(self, time: int) -> None:
        """Store what has happened so far, before a write changes the rules."""
        cycle = self._cycle(time)
        self.registers[INTERRUPT_REQUEST] = self._requests(cycle)
        for timer in _TIMER_IRQS:
            self.registers[timer : timer + 2] = self._timer(timer, cycle).to_bytes(2, "little")
        self.settled = cycle

    def _period(self, timer: int) -> int:
        """Timer 1 starts again from the value written to it; the other two just wrap."""
        return (self.timer_1_reload if timer == TIMER_1 else 0) or _TIMER_RANGE

    def _timer(self, timer: int, cycle: int) -> int:
        count = self.registers[timer] | self.registers[timer + 1] << 8
        if not self.stopped & _TIMER_IRQS[timer]:
            count -= cycle - self.settled
        return count if count >= 0 else count % self._period(timer)

    def _write_timer(self, register: int, value: int) -> None:
        """The low byte stops a timer and the high byte starts it."""
        timer, high = register & ~1, register & 1
        self.registers[register] = value
        self.stopped = self.stopped & ~_TIMER_IRQS[timer] if high else self.stopped | _TIMER_IRQS[timer]
        if timer == TIMER_1:
            shift = 8 * high
            self.timer_1_reload = self.timer_1_reload & ~(0xFF << shift) | value << shift

    # The beam

    def raster_line(self, time: int) -> int:
        return self.standard.line_at(time) % self.standard.lines

    def flash_on(self, time: int) -> bool:
        """Whether the cursor and flashing characters are showing."""
        return bool(self._flash_count(time) // FLASH_FRAMES & 1)

    def _flash_count(self, time: int) -> int:
        lines = self.standard.line_at(time)
        return (lines - _FLASH_LINE) // self.standard.lines + 1

    def _beam(self, time: int) -> tuple[int, ...]:
        """The six registers from CHARACTER_POSITION_HIGH on."""
        line = self.raster_line(time)
        half_cycles = self.standard.cycle_at(2 * time)
        position = (2 * half_cycles + _POSITION_AT_NEW_LINE) % (4 * CYCLES_PER_LINE)
        # The first character row starts on the line after the one that Y_SCROLL names.
        drawn = min(line, _LAST_FETCH_LINE) - (self.registers[CONTROL_1] & Y_SCROLL) - 1
        if drawn < 0 or not self.registers[CONTROL_1] & DISPLAY_ENABLE:
            character, row_line = 0, 7
        else:
            character, row_line = drawn // 8 * 40, drawn & 7
        flash = self._flash_count(time) % FLASH_FRAMES
        return *divmod(character, 256), *divmod(line, 256), position, flash << 3 | row_line
