"""The CIA (6526) as the CPU sees it: two ports, two timers, a time-of-day clock and their interrupts.

Nothing ticks. The counters and the interrupt requests are stored as they stood when they were last
wanted, and brought up to date from the time, which is in microseconds since power-on.

Left out: the serial register's shifting, the FLAG and CNT pins (CNT stays high), the timers' one-cycle
pulses on port B, and the cycle or two by which starts, loads and interrupts are late.
"""

from __future__ import annotations

from dataclasses import dataclass

from emu.chips.cia_clock import TimeOfDay
from emu.chips.standard import SECOND, Standard

REGISTER_COUNT = 0x10  # they repeat through the chip's page

# Registers.
PORT_A = 0x00
PORT_B = 0x01
DIRECTION_A = 0x02  # a set bit makes an output
DIRECTION_B = 0x03
TIMER_A = 0x04  # each timer is a low byte and then a high byte
TIMER_B = 0x06
TIME_OF_DAY = 0x08  # tenths, seconds, minutes, hours
SERIAL = 0x0C
INTERRUPT_CONTROL = 0x0D  # reads as the requests; a write changes which are enabled
CONTROL_A = 0x0E
CONTROL_B = 0x0F

# CONTROL_A and CONTROL_B.
START = 0x01
PORT_B_ON = 0x02  # the timer drives line 6 (A) or 7 (B) of port B
TOGGLE = 0x04
ONE_SHOT = 0x08
FORCE_LOAD = 0x10
COUNT_CNT = 0x20
COUNT_TIMER_A = 0x40  # in CONTROL_B only
MAINS_50_HZ = 0x80  # in CONTROL_A only
SET_ALARM = 0x80  # in CONTROL_B only

# INTERRUPT_CONTROL.
IRQ = SET_BITS = 0x80  # when read; when written
SOURCES = 0x1F
ALARM_IRQ = 0x04
TIMER_B_IRQ = 0x02
TIMER_A_IRQ = 0x01

_TIMER_A_LINE, _TIMER_B_LINE = 0x40, 0x80  # of port B


@dataclass
class Timer:
    """Counts down to 0, and underflows on the next step, which loads it from the latch."""

    count: int = 0xFFFF
    latch: int = 0xFFFF
    control: int = 0
    toggle: bool = False
    underflows: int = 0  # since power-on

    def advance(self, steps: int) -> int:
        """Returns how many times it underflowed."""
        if not self.control & START:
            return 0
        if steps <= self.count:
            self.count -= steps
            return 0
        more, steps = divmod(steps - self.count - 1, self.latch + 1)
        if self.control & ONE_SHOT:
            self.control &= ~START
            more = steps = 0
        self.count = self.latch - steps
        self.toggle ^= more % 2 == 0
        self.underflows += 1 + more
        return 1 + more

    def steps_to(self, underflows: int) -> int:
        """The steps until it has underflowed so many more times; 0 for never."""
        if not (self.control & START and underflows) or (underflows > 1 and self.control & ONE_SHOT):
            return 0
        return self.count + 1 + (underflows - 1) * (self.latch + 1)

    def write_latch(self, high: int, value: int) -> None:
        self.latch = value << 8 | self.latch & 0xFF if high else self.latch & 0xFF00 | value
        if high and not self.control & START:
            self.count = self.latch

    def write_control(self, value: int) -> None:
        if value & START and not self.control & START:
            self.toggle = True
        if value & FORCE_LOAD:
            self.count = self.latch
        self.control = value & ~FORCE_LOAD


class Cia:
    def __init__(self, standard: Standard, mains: int = 50) -> None:
        self.standard = standard
        self.mains = mains  # in hertz
        self.registers = bytearray(REGISTER_COUNT)  # only those of the ports, and SERIAL
        self.timer_a, self.timer_b = Timer(), Timer()
        self.time_of_day = TimeOfDay()
        self.requests = self.enabled = 0
        self.edge_taken = False  # since IRQ was last raised
        self.settled = 0  # the time at which the timers, the time of day and the requests were true

    def read(self, register: int, time: int, pulled_low: int = 0) -> int:
        """`pulled_low` is for a port: the pins that something outside holds at 0."""
        if register == PORT_A:
            return self.output(PORT_A) & ~pulled_low
        if register == PORT_B:
            return self._with_timer_lines(self.output(PORT_B) & ~pulled_low, time)
        if register < TIMER_A or register == SERIAL:
            return self.registers[register]
        self.settle(time)
        if register < TIME_OF_DAY:
            timer = self.timer_a if register < TIMER_B else self.timer_b
            return timer.count >> 8 * (register & 1) & 0xFF
        if register < SERIAL:
            return self.time_of_day.read(register - TIME_OF_DAY)
        if register == INTERRUPT_CONTROL:
            requests, self.requests, self.edge_taken = self.requests, 0, False
            return requests
        return (self.timer_a if register == CONTROL_A else self.timer_b).control

    def write(self, register: int, value: int, time: int) -> None:
        if register < TIMER_A or register == SERIAL:
            self.registers[register] = value
            return
        self.settle(time)
        if register < TIME_OF_DAY:
            (self.timer_a if register < TIMER_B else self.timer_b).write_latch(register & 1, value)
        elif register < SERIAL:
            if self.time_of_day.write(register - TIME_OF_DAY, value, bool(self.timer_b.control & SET_ALARM)):
                self._request(ALARM_IRQ)
        elif register == INTERRUPT_CONTROL:
            self.enabled = self.enabled | value & SOURCES if value & SET_BITS else self.enabled & ~value
            self._request(0)
        else:
            (self.timer_a if register == CONTROL_A else self.timer_b).write_control(value)

    # Ports

    def output(self, port: int) -> int:
        """What the chip puts on a port's lines. An input is pulled high."""
        return self.registers[port] | self.registers[DIRECTION_A + port] ^ 0xFF

    def _with_timer_lines(self, levels: int, time: int) -> int:
        for timer, line in (self.timer_a, _TIMER_A_LINE), (self.timer_b, _TIMER_B_LINE):
            if timer.control & PORT_B_ON:
                self.settle(time)
                levels = levels | line if timer.control & TOGGLE and timer.toggle else levels & ~line
        return levels

    # Interrupts

    def interrupt_pending(self, time: int) -> bool:
        self.settle(time)
        return bool(self.requests & IRQ)

    def take_edge(self, time: int) -> bool:
        """For a chip that is wired to NMI: true once each time that it raises IRQ."""
        taken, self.edge_taken = self.edge_taken, self.interrupt_pending(time)
        return self.edge_taken and not taken

    def next_interrupt(self, time: int) -> int | None:
        """When an enabled source next makes a request after `time`, if any ever will."""
        self.settle(time)
        cycle = self.standard.cycle_at(self.settled)
        if self.enabled == TIMER_A_IRQ:  # as it nearly always is
            wait = self._cycles_of_a(1)
            return self.standard.time_of(cycle + wait) if wait else None
        waits = (TIMER_A_IRQ, self._cycles_of_a(1)), (TIMER_B_IRQ, self._cycles_of_b())
        times = [
            self.standard.time_of(cycle + wait) for source, wait in waits if wait and source & self.enabled
        ]
        if self.enabled & ALARM_IRQ and (pulses := self.time_of_day.pulses_to_alarm(self._divider())):
            times.append(-(-(self._pulse_at(self.settled) + pulses) * SECOND // self.mains))
        return min(times, default=None)

    def _request(self, sources: int) -> None:
        """Once an enabled request has raised IRQ, only a read lowers it again."""
        self.requests |= sources
        if self.requests & self.enabled:
            self.requests |= IRQ

    # Counting

    def settle(self, time: int) -> None:
        """Bring the timers, the time of day and the requests up to date."""
        if time <= self.settled:
            return
        cycles = self.standard.cycle_at(time) - self.standard.cycle_at(self.settled)
        a, b = self.timer_a, self.timer_b
        underflows = a.advance(0 if a.control & COUNT_CNT else cycles)
        if underflows:
            self._request(TIMER_A_IRQ)
        if b.control & START:
            steps = underflows if b.control & COUNT_TIMER_A else 0 if b.control & COUNT_CNT else cycles
            if b.advance(steps):
                self._request(TIMER_B_IRQ)
        if self.time_of_day.running:
            pulses = self._pulse_at(time) - self._pulse_at(self.settled)
            if self.time_of_day.advance(pulses, self._divider()):
                self._request(ALARM_IRQ)
        self.settled = time

    def _cycles_of_a(self, underflows: int) -> int:
        """The cycles until timer A has underflowed so many more times; 0 for never."""
        return 0 if self.timer_a.control & COUNT_CNT else self.timer_a.steps_to(underflows)

    def _cycles_of_b(self) -> int:
        """Likewise, until timer B next does."""
        steps = self.timer_b.steps_to(1)
        if self.timer_b.control & COUNT_TIMER_A:
            return self._cycles_of_a(steps)
        return 0 if self.timer_b.control & COUNT_CNT else steps

    def _pulse_at(self, time: int) -> int:
        return time * self.mains // SECOND

    def _divider(self) -> int:
        """The pulses to a tenth of a second. The program must say what the mains is."""
        return 5 if self.timer_a.control & MAINS_50_HZ else 6
