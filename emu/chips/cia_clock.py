"""The CIA's time-of-day clock: tenths, seconds, minutes and hours in BCD, counted from the mains.

The time is stored as it stood at one pulse of the mains, and worked out from there when it is wanted.
Left out: an alarm that is not a proper time, or that must first be reached from one that is not.
"""

from __future__ import annotations

TENTHS, SECONDS, MINUTES, HOURS = range(4)
PM = 0x80  # in the hours

_BITS = (0x0F, 0x7F, 0x7F, 0x9F)  # that each register has
_TENTHS_A_DAY = 24 * 60 * 60 * 10

# The digits below the hours, lowest first: register, shift, how many values it counts and can hold.
_DIGITS = (
    (TENTHS, 0, 10, 16),
    (SECONDS, 0, 10, 16),
    (SECONDS, 4, 6, 8),
    (MINUTES, 0, 10, 16),
    (MINUTES, 4, 6, 8),
)


class TimeOfDay:
    def __init__(self) -> None:
        self.time = bytearray([0, 0, 0, 1])
        self.alarm = bytearray(4)
        self.latched: bytes | None = None  # what is read, from a read of the hours until one of the tenths
        self.running = False  # not from a write of the hours until one of the tenths, nor at power-on
        self.pulses = 0  # of the mains since the last tenth

    def read(self, register: int) -> int:
        if register == HOURS and not self.latched:
            self.latched = bytes(self.time)
        value = (self.latched or self.time)[register]
        if register == TENTHS:
            self.latched = None
        return value

    def write(self, register: int, value: int, to_alarm: bool) -> bool:
        """Returns whether that made the time and the alarm meet."""
        value &= _BITS[register]
        target = self.alarm if to_alarm else self.time
        if register == HOURS and not to_alarm:
            self.running = False
            if value & ~PM == 0x12:  # the chip takes this for the step from 11 to 12
                value ^= PM
        elif register == TENTHS and not (to_alarm or self.running):
            self.running, self.pulses = True, 0
        changed = target[register] != value
        target[register] = value
        return changed and self.time == self.alarm

    def advance(self, pulses: int, divider: int) -> bool:
        """Count pulses of the mains, `divider` to a tenth. Returns whether the alarm went off."""
        if not (self.running and pulses):
            return False
        rang = 0 < self.pulses_to_alarm(divider) <= pulses
        tenths, self.pulses = divmod(self.pulses + pulses, divider)
        self.time = _later(self.time, tenths)
        return rang

    def pulses_to_alarm(self, divider: int) -> int:
        """0 for never."""
        tenths = (_since_midnight(self.alarm) - _since_midnight(self.time)) % _TENTHS_A_DAY or _TENTHS_A_DAY
        if not self.running or _later(self.time, tenths) != self.alarm:
            return 0
        return max(tenths * divider - self.pulses, 1)


def _later(time: bytearray, tenths: int) -> bytearray:
    later, steps = bytearray(4), tenths
    for register, shift, count, size in _DIGITS:
        digit = time[register] >> shift & size - 1
        # A digit that was set too high runs on until its bits wrap, and that carries nothing.
        digit += steps - (size if digit >= count else 0)
        steps, digit = divmod(digit, count) if digit >= 0 else (0, digit + size)
        later[register] |= digit << shift
    later[HOURS] = time[HOURS]
    for _ in range(steps):
        later[HOURS] = _next_hour(later[HOURS])
    return later


def _next_hour(hours: int) -> int:
    half, hour = hours & PM, hours & ~PM
    if hour == 0x11:
        return half ^ PM | 0x12
    return half | {0x09: 0x10, 0x12: 0x01}.get(hour, hour & 0x10 | hour + 1 & 0x0F)


def _since_midnight(time: bytearray) -> int:
    tenths, seconds, minutes, hours = ((value >> 4 & 7) * 10 + (value & 0x0F) for value in time)
    hours = hours % 12 + (12 if time[HOURS] & PM else 0)
    return ((hours * 60 + minutes) * 60 + seconds) * 10 + tenths
