"""The VIA (6522) as the CPU sees it: two ports, two timers and their interrupts.

Nothing ticks. The timers and the flags are stored as they stood at the last change, and worked out
from the time when they are read. Time is in microseconds since power-on.

Left out: the shift register (it only stores a byte), latching of the ports' inputs, the control pins CA1
to CB2, and pulses for timer 2 to count. The machine knows what is wired to the pins.
"""

from __future__ import annotations

from emu.chips.standard import Standard

REGISTER_COUNT = 0x10

# Registers.
PORT_B = 0x0
PORT_A = 0x1
DIRECTION_B = 0x2  # a bit that is set makes its pin an output
DIRECTION_A = 0x3
TIMER_1_LOW = 0x4
TIMER_1_HIGH = 0x5
LATCH_1_LOW = 0x6
LATCH_1_HIGH = 0x7
TIMER_2_LOW = 0x8  # a write goes to its latch, which `registers` holds
TIMER_2_HIGH = 0x9
SHIFT_REGISTER = 0xA
AUXILIARY_CONTROL = 0xB
PERIPHERAL_CONTROL = 0xC
INTERRUPT_FLAGS = 0xD
INTERRUPT_ENABLE = 0xE
PORT_A_NO_HANDSHAKE = 0xF  # port A again

# AUXILIARY_CONTROL.
TIMER_1_DRIVES_PB7 = 0x80
TIMER_1_FREE_RUNNING = 0x40
TIMER_2_COUNTS_PULSES = 0x20

# INTERRUPT_FLAGS and INTERRUPT_ENABLE.
IRQ = SET_BITS = 0x80
TIMER_1_IRQ = 0x40
TIMER_2_IRQ = 0x20
CA1_IRQ = 0x02

PB7 = 0x80

_TIMER_MASK = 0xFFFF
_RELOAD_CYCLES = 2  # timer 1 shows 0 and then $FFFF before it starts again from its latch
_CLEARED_BY_READING = {TIMER_1_LOW: TIMER_1_IRQ, TIMER_2_LOW: TIMER_2_IRQ}
_CLEARED_BY_WRITING = {
    TIMER_1_HIGH: TIMER_1_IRQ,
    LATCH_1_HIGH: TIMER_1_IRQ,
    TIMER_2_HIGH: TIMER_2_IRQ,
}
_WRITTEN_TO = {PORT_A_NO_HANDSHAKE: PORT_A, TIMER_1_LOW: LATCH_1_LOW, TIMER_1_HIGH: LATCH_1_HIGH}


class Via:
    def __init__(self, standard: Standard) -> None:
        self.standard = standard
        self.registers = bytearray(REGISTER_COUNT)
        self.registers[LATCH_1_LOW] = self.registers[LATCH_1_HIGH] = 0xFF
        self.settled = 0  # the cycle at which the flags and the next five values were true
        self.timer_1 = self.timer_2 = _TIMER_MASK  # timer 1 is -1 in the cycle before it reloads
        self.armed = 0  # the timers, by their interrupt bits, that will set a flag when they run out
        self.timeouts = 0  # how often timer 1 has set its flag since power-on
        self.pb7 = PB7
        self.edge_taken = False  # since IRQ was last raised

    def read(self, register: int, time: int, pulled_low: int = 0) -> int:
        """`pulled_low` is for a port: the pins that something outside holds at 0."""
        if register in (PORT_A, PORT_A_NO_HANDSHAKE):
            value = self.port_a & ~pulled_low
        elif register == PORT_B:  # unlike port A's, its outputs read back as they were written
            value = self.port_b & ~(pulled_low & ~self.registers[DIRECTION_B])
            if self.registers[AUXILIARY_CONTROL] & TIMER_1_DRIVES_PB7:
                self.settle(time)
                value = value & ~PB7 | self.pb7
        elif register in (TIMER_1_LOW, TIMER_1_HIGH, TIMER_2_LOW, TIMER_2_HIGH):
            self.settle(time)
            value = (self.timer_1 if register < TIMER_2_LOW else self.timer_2) >> 8 * (register & 1) & 0xFF
        elif register == INTERRUPT_FLAGS:
            value = IRQ * self.interrupt_pending(time) | self.registers[register]
        elif register == INTERRUPT_ENABLE:
            value = self.registers[register] | SET_BITS
        else:
            value = self.registers[register]
        self.registers[INTERRUPT_FLAGS] &= ~_CLEARED_BY_READING.get(register, 0)
        self.edge_taken &= self._requesting
        return value

    def write(self, register: int, value: int, time: int) -> None:
        self.settle(time)
        self.registers[INTERRUPT_FLAGS] &= ~_CLEARED_BY_WRITING.get(register, 0)
        if register == INTERRUPT_ENABLE and value & SET_BITS:
            self.registers[register] |= value & ~SET_BITS
        elif register in (INTERRUPT_FLAGS, INTERRUPT_ENABLE):
            self.registers[register] &= ~value
        else:
            self.registers[_WRITTEN_TO.get(register, register)] = value
        self.edge_taken &= self._requesting
        # A timer starts in the cycle after the write, which is the same as starting now from one more.
        if register == TIMER_1_HIGH:
            self.timer_1, self.pb7 = self._latch_1 + 1, 0
            self.armed |= TIMER_1_IRQ
        elif register == TIMER_2_HIGH:
            self.timer_2 = (value << 8 | self.registers[TIMER_2_LOW]) + self._timer_2_runs
            self.armed |= TIMER_2_IRQ

    # Pins

    @property
    def port_a(self) -> int:
        """The pins with nothing pulling on them: an input floats high."""
        return self.registers[PORT_A] | self.registers[DIRECTION_A] ^ 0xFF

    @property
    def port_b(self) -> int:
        return self.registers[PORT_B] | self.registers[DIRECTION_B] ^ 0xFF

    # Interrupts

    @property
    def _requesting(self) -> bool:
        return bool(self.registers[INTERRUPT_FLAGS] & self.registers[INTERRUPT_ENABLE])

    def interrupt_pending(self, time: int) -> bool:
        self.settle(time)
        return self._requesting

    def take_edge(self, time: int) -> bool:
        """For a chip that is wired to NMI: true once each time that it raises IRQ."""
        taken, self.edge_taken = self.edge_taken, self.interrupt_pending(time)
        return self.edge_taken and not taken

    def next_interrupt(self, time: int) -> int | None:
        """When an enabled timer next sets its flag after `time`, if one ever will."""
        self.settle(time)
        sources = self.armed & self.registers[INTERRUPT_ENABLE]
        waits = []
        if sources & TIMER_1_IRQ:
            waits.append(self.timer_1 + 1 or self.timer_1_period)
        if sources & TIMER_2_IRQ and self._timer_2_runs:
            waits.append(self.timer_2 + 1)
        return self.standard.time_of(self.settled + min(waits)) if waits else None

    # Timers

    @property
    def timer_1_period(self) -> int:
        """In cycles."""
        return self._latch_1 + _RELOAD_CYCLES

    @property
    def _latch_1(self) -> int:
        return self.registers[LATCH_1_HIGH] << 8 | self.registers[LATCH_1_LOW]

    @property
    def _timer_2_runs(self) -> bool:
        return not self.registers[AUXILIARY_CONTROL] & TIMER_2_COUNTS_PULSES

    def settle(self, time: int) -> None:
        """Bring the timers and the flags up to date."""
        cycles = self.standard.cycle_at(time) - self.settled
        if cycles > 0:
            self.settled += cycles
            self._run_timer_1(cycles)
            if self._timer_2_runs:
                self._run_timer_2(cycles)

    def _run_timer_1(self, cycles: int) -> None:
        """It reloads in both modes, but a one-shot sets the flag only the first time."""
        period = self.timer_1_period
        after_timeout = cycles - (self.timer_1 + 1 or period)
        if after_timeout < 0:
            self.timer_1 = -1 - after_timeout
            return
        self.timer_1 = -after_timeout % period - 1
        if self.armed & TIMER_1_IRQ:
            self.registers[INTERRUPT_FLAGS] |= TIMER_1_IRQ
            if self.registers[AUXILIARY_CONTROL] & TIMER_1_FREE_RUNNING:
                timeouts = 1 + after_timeout // period
                self.pb7 ^= PB7 * (timeouts % 2)
            else:
                timeouts, self.pb7 = 1, PB7
                self.armed &= ~TIMER_1_IRQ
            self.timeouts += timeouts

    def _run_timer_2(self, cycles: int) -> None:
        if cycles > self.timer_2:
            self.registers[INTERRUPT_FLAGS] |= self.armed & TIMER_2_IRQ
            self.armed &= ~TIMER_2_IRQ
        self.timer_2 = self.timer_2 - cycles & _TIMER_MASK
