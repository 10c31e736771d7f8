"""What every BASIC needs of the computer under it. Each dialect asks for more in its own `protocols`."""

from __future__ import annotations

from typing import Protocol

from basic.core.clock import Clock
from basic.core.drawing import Drawing


class Machine(Protocol):
    ram: bytearray  # the 64 KB that BASIC sees
    clock: Clock
    drawing: Drawing | None
    polls: int  # add one for each look at the time, which tells the host that pace matters

    def catch_up(self) -> None:
        """Serve the interrupts that are due. Call it before using anything that they change."""

    def peek(self, address: int) -> int: ...

    def poke(self, address: int, value: int) -> None: ...

    def write(self, text: bytes) -> None:
        """Show characters at the cursor, and obey control codes."""

    def get_key(self) -> int | None:
        """Take a character from the keyboard buffer, if there is one."""

    def start_line(self, reply: bool) -> None:
        """Hand the screen to the editor. A `reply` to INPUT leaves out what stands before the cursor."""

    def read_line(self) -> bytes | None:
        """Let the editor use the keys that have come. None until the line is entered."""
