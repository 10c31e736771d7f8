"""The KERNAL's interrupt. Each *tick* counts a jiffy and scans the keys.

While nothing has tampered with it, it is *ordinary*: ticks are served late and many at a time, when
something looks at what they change. Otherwise the processor takes every request on time, and comes back
here by way of the vectors.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection

from basic.core.memory import word
from emu.machines.cbm.hardware import Hardware
from emu.machines.cbm.kernal.edition import Edition
from emu.machines.cbm.kernal.keyboard import Keyboard

JIFFIES_IN_A_DAY = 24 * 60 * 60 * 60 + 1  # the clock shows 24:00:00 for one jiffy
NEVER = 1 << 62


class Interrupts(ABC):
    # Addresses in RAM
    variables: Collection[int]  # what a tick reads or writes, so that it must be served before a program does
    deadline_variables: Collection[int]  # those that `next_deadline` depends on
    vectors: Collection[int]

    def __init__(self, hardware: Hardware, keyboard: Keyboard, kernal: Edition) -> None:
        self.hardware = hardware
        self.keyboard = keyboard
        self.kernal = kernal
        self.ram = hardware.ram
        self.clock = hardware.clock
        self.ordinary = True
        self.due = NEVER  # while it is: the time of the next tick
        self.next_request: int | None = None  # while it is not

    # While ordinary

    def catch_up(self) -> None:
        # Scanning a key that is down takes time, in which another tick can fall due.
        while self.ordinary and (time := self.clock.time) >= self.due:
            self.serve(time)

    @abstractmethod
    def serve(self, time: int) -> None:
        """Serve the ticks from `due` up to `time`, of which there is one at least, and set `due`."""

    @abstractmethod
    def next_deadline(self) -> int | None:
        """The time of the next tick that must not be served late."""

    def affects(self, address: int) -> bool:
        """Whether ticks must be served before this register is read or written."""
        return True

    def settle(self, address: int, time: int) -> None:  # noqa: B027  (it is optional)
        """Bring a register up to `time`, if the interrupt changes it between ticks."""

    # Changing over

    def hand_to_processor(self) -> None:
        """Call this before anything that could mask, move or redirect the interrupt."""
        if self.ordinary:
            self.catch_up()
            self._settle_all(self.clock.time)
            self.ordinary = False
            self.look_ahead()
        self.clock.end_slice()

    def _settle_all(self, time: int) -> None:  # noqa: B027  (it is optional)
        """Likewise every such register."""

    def look_ahead(self) -> int | None:
        self.next_request = self.hardware.next_interrupt(self.clock.time)
        return self.next_request

    def take_back(self) -> bool:
        """Become ordinary again, if all is as the KERNAL set it up. No request may be waiting."""
        names, entries = self.kernal.all_vectors, self.kernal.entries
        intact = all(word(self.ram, vector) == entries[names[vector]] for vector in self.vectors)
        self.ordinary = intact and self.resume(self.clock.time)
        return self.ordinary

    @abstractmethod
    def resume(self, time: int) -> bool:
        """Set `due`, if the chips make no requests but the KERNAL's."""

    @abstractmethod
    def restore_source(self) -> None:
        """Make them so. The processor must have the interrupt."""

    # The clock

    def count_jiffies(self, jiffies: int) -> None:
        ram, at = self.ram, self.kernal.area.time
        before = min(ram[at] << 16 | ram[at + 1] << 8 | ram[at + 2], JIFFIES_IN_A_DAY - 1)
        ram[at : at + 3] = ((before + jiffies) % JIFFIES_IN_A_DAY).to_bytes(3, "big")
        self.keyboard.check_stop()
