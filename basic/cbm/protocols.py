"""What Commodore's BASICs need of the KERNAL. The names in capitals are its own, for the same routines."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from basic.core.protocols import Machine
from basic.core.tasks import Progress

KEYBOARD, TAPE, RS232, SCREEN, PRINTER = range(5)  # device numbers
DISK = 8
NO_SECONDARY = 0xFF

# The bits of ST
READ_TIMEOUT = 0x02
MISMATCH = 0x10
END_OF_FILE = 0x40
ABSENT = 0x80


class Channels(Protocol):
    """Logical files. A failure is a `BasicError` with the KERNAL's number, 1 to 9, which is BASIC's too."""

    @property
    def status(self) -> int:
        """READST"""

    @property
    def input_device(self) -> int: ...

    def open(self, number: int, device: int, secondary: int, name: bytes) -> None: ...

    def close(self, number: int) -> None: ...

    def close_all(self) -> None:
        """CLALL"""

    def select_input(self, number: int) -> None:
        """CHKIN"""

    def select_output(self, number: int) -> None:
        """CHKOUT"""

    def restore_defaults(self) -> None:
        """CLRCHN"""

    def abandon(self) -> None:
        """CLRCHN after an error or the Stop key, when the drive may have had only half a command."""

    def read(self) -> int:
        """CHRIN, from anything but the keyboard."""

    def write(self, text: bytes, *, own: bool = False) -> None:
        """CHROUT. The firmware's `own` messages are not the program's output."""

    def set_messages(self, direct: bool) -> None:
        """SETMSG"""

    def announce(self, text: bytes) -> None:
        """A message that only direct mode shows."""

    def load(self, name: bytes, device: int, secondary: int, address: int, verify: bool = False) -> int:
        """Gives the address after the last byte. A difference that `verify` finds is left in `status`."""

    def save(self, name: bytes, device: int, start: int, end: int, secondary: int = 0) -> None: ...

    def asks_for_tape(self, device: int, recording: bool) -> bool:
        """If this is the tape, and there is none, ask for its button to be pressed."""

    def note_load(self, device: int | None, end: int) -> None:
        """The host has put a program in memory: set the variables that `load` would."""

    def flush(self) -> None:
        """Give the drive what has been written to files that are still open."""

    # BASIC 3.5's disk commands

    def is_drive(self, device: int) -> bool: ...

    def command(self, device: int, text: bytes) -> None:
        """Send this to the drive's command channel."""

    def directory(self, device: int, request: bytes) -> Iterable[tuple[int, bytes]]:
        """Each line's number and text."""

    def disk_message(self) -> bytes:
        """The drive's status. It is remembered until the drive is used again."""


class Vectors(Protocol):
    """BASIC's own. Each of these does nothing unless a program has pointed its vector elsewhere."""

    @property
    def takes_operands(self) -> bool: ...

    @property
    def extends_statements(self) -> bool:
        """If so, every statement must be reached by way of the run loop."""

    def operand(self, address: int) -> bool:
        """True if the program's code has read the one that starts here, and left it in the accumulator."""

    def error(self, number: int) -> bool:
        """True if the program's code has taken over."""

    def prompt(self) -> bool:
        """Likewise."""

    def tokenise(self, text: bytes) -> bytes | None: ...

    def list_tokens(self, tokens: bytes) -> bool:
        """True if they have been printed."""


class Kernal(Machine, Protocol):
    rom: bytearray  # 64 KB: the font and the few other things that programs read there

    @property
    def channels(self) -> Channels: ...

    @property
    def vectors(self) -> Vectors: ...

    @property
    def column(self) -> int:
        """The cursor's, as PLOT gives it."""

    def plot(self, column: int, row: int) -> None:
        """Move the cursor."""

    def memory_bounds(self) -> tuple[int, int]:
        """MEMBOT and MEMTOP"""

    def read_time(self) -> int:
        """RDTIM: jiffies, with the interrupts served first. It counts as a poll."""

    def set_time(self, jiffies: int) -> None:
        """SETTIM"""

    def read_timers(self) -> bytes:
        """The four bytes of the I/O chip that RND(0) takes, in the order of their addresses."""

    def next_change(self, address: int) -> int:
        """Before `clock.now` reaches this, only the user can change that byte."""

    def stop_pressed(self) -> bool:
        """Whether Run/Stop is down. If so the keyboard buffer is emptied."""

    def start_code(self, address: int) -> None:
        """Call machine code, or a KERNAL entry, with the registers that SYS keeps in memory."""

    def run_code(self) -> Progress:
        """Run that call until it returns or the clock is due."""
