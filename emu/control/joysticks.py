"""Which of the machine's joysticks the cursor keys and each gamepad play."""

from __future__ import annotations

from basic.core.clock import SECOND
from emu.machines.keys import Keys
from emu.machines.machine import Machine

CURSOR_KEYS = 0  # in place of a port: the program reads the keys themselves
FORGET_AFTER = SECOND // 2  # of looking for input, but not at this port


class Joysticks:
    """Unless the user has chosen, they play the port that the program is reading."""

    def __init__(self, keys: Keys) -> None:
        self._ports = keys.joysticks
        self._choices = [None, *sorted(self._ports), CURSOR_KEYS]
        self.chosen: int | None = None
        self._unread_for: dict[int, int] = {}  # the ports in use, and the time since each was read
        self._time = self._polls = 0

    def choose_next(self) -> None:
        self.chosen = self._choices[(self._choices.index(self.chosen) + 1) % len(self._choices)]

    def observe(self, machine: Machine, waits_for_key: bool) -> None:
        """Once a frame."""
        passed = abs(machine.time - self._time)
        if waits_for_key:
            self._unread_for = {}
        elif machine.polls != self._polls:
            ages = ((port, age + passed) for port, age in self._unread_for.items())
            self._unread_for = {port: age for port, age in ages if age < FORGET_AFTER}
        if not machine.basic.at_prompt:
            read = machine.joysticks_read
            self._unread_for |= {port: 0 for port in (CURSOR_KEYS, *self._ports) if read >> port & 1}
        self._time, self._polls, machine.joysticks_read = machine.time, machine.polls, 0

    @property
    def are_read(self) -> bool:
        """Whether the program has lately read any port, or the cursor keys as one."""
        return bool(self._unread_for)

    @property
    def cursor_port(self) -> int:
        """The port that the cursor keys and Space play, or CURSOR_KEYS."""
        if self.chosen is not None:
            return self.chosen
        return next((port for port in (CURSOR_KEYS, *self._ports) if port in self._unread_for), CURSOR_KEYS)

    def gamepad_port(self, pad: int) -> int:
        """The first gamepad gets the port in use, and the second gets the other.

        While the program reads no joystick, the first plays the cursor keys.
        """
        if not pad and self.chosen is None and self._unread_for.keys().isdisjoint(self._ports):
            return CURSOR_KEYS
        ports = sorted(self._ports, key=lambda port: (port != self.chosen, port not in self._unread_for))
        return ports[pad % len(ports)]
