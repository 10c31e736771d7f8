"""What all machines have in common: one loop that runs BASIC from deadline to deadline.

A statement acts at once and then charges its time, so the clock can be ahead of `time`, which is how
far the outside world has asked the machine to go. Interrupts are served late and in bulk unless
something depends on their being on time. Neither can be seen from inside: a run ends in the same
state however it is cut into calls.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from basic.core.clock import Clock
from basic.core.drawing import Drawing
from basic.core.memory import MEMORY_SIZE
from emu.machines.charset import Charset

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from basic.core.interpreter import Interpreter
    from emu.machines.picture import Picture
    from emu.machines.speaker import Speaker, Synthesiser


MOST_IDLE_TURNS = 100  # of the run loop, one after another, in which no time passes


class Setup(NamedTuple):
    """The choices that are made before a machine is switched on."""

    ntsc: bool = False
    ram: int | None = None  # in KB: one of its model's sizes, if it has any
    disk_basic: bool = False  # the smaller memory of a machine with a real drive


class Paused(Exception):  # noqa: N818  (it is no error)
    """The interpreter's watcher raises this to end `run` before a statement."""


class Machine(ABC):
    charset: ClassVar[Charset]

    basic: Interpreter
    frame_time: float  # in microseconds
    joysticks_read = 0  # bit n: the program has read port n. The controller clears it.

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.ram = bytearray(MEMORY_SIZE)
        self.clock = Clock()
        self.time = 0
        self.typed = bytearray()  # keystrokes that have not yet found room in the keyboard buffer
        self.drawing: Drawing | None = None
        self.speaker: Speaker | None = None
        self.blocked = False  # at `time`, it can only wait
        self.polls = 0  # counts the program's looks at the keys, the joysticks and the time
        self.repeats_owed: int | None = None  # unless None, held keys repeat only when the host says
        self.held: list[str] = []

    def run(self, until: int, *, stop_at_prompt: bool = False) -> bool:
        """Advance `time`. True if it stopped early because BASIC waits at its prompt."""
        clock = self.clock
        furthest, turns = clock.now, 0
        while clock.time < until:
            self.catch_up()
            deadline = self.next_deadline()
            clock.due = due = clock.now_at(until if deadline is None else min(deadline, until))
            try:
                self.blocked = self.execute()
            except Paused:
                self.time, self.blocked = max(self.time, clock.time), False
                return False
            if self.blocked:
                if stop_at_prompt and self.basic.at_prompt:
                    self.time = max(self.time, clock.time)
                    return True
                clock.idle()
            furthest, turns = (clock.now, 0) if clock.now > furthest else (furthest, turns + 1)
            if turns > MOST_IDLE_TURNS:  # the machine has hung, which must not hang the host
                clock.now = max(due, furthest + 1)
        self.serve_interrupts(until)
        self.time = until
        return False

    def hold(self, key: str, down: bool) -> None:
        self.held = [each for each in self.held if each != key] + [key] * down
        self.switch(key, down)

    def restored(self) -> None:  # noqa: B027  (it is optional)
        """A snapshot has set the state. Work out again whatever follows from it."""

    def as_seen(self, memory: bytearray) -> bytearray:
        """Video memory, without the part of a drawing whose time has not come."""
        return self.drawing.view(memory, self.clock.now_at(self.time)) if self.drawing else memory

    @abstractmethod
    def execute(self) -> bool:
        """Use the processor until the clock is due. True if it can only wait."""

    @abstractmethod
    def catch_up(self) -> None:
        """Serve the interrupts that are due, and move what fits of `typed` into the keyboard buffer."""

    @abstractmethod
    def serve_interrupts(self, time: int) -> None:
        """Serve every interrupt up to and including `time` that has not been served."""

    @abstractmethod
    def next_deadline(self) -> int | None:
        """The time of the next interrupt that must not be served late, if there is one."""

    @abstractmethod
    def switch(self, key: str, down: bool) -> None:
        """Hold or free a key on the matrix, or a joystick switch."""

    @abstractmethod
    def poke(self, address: int, value: int) -> None: ...

    @abstractmethod
    def inspect(self, address: int, count: int) -> bytes:
        """Memory as PEEK would see it at `time`, read without disturbing anything."""

    @abstractmethod
    def plain_text(self, printed: bytes) -> str:
        """What a program printed, in Unicode, with line ends but no other control codes."""

    @abstractmethod
    def screen_text(self) -> str:
        """The text screen, in Unicode, without trailing blanks."""

    @abstractmethod
    def picture(self) -> Picture:
        """The last complete frame."""

    def video_memory(self) -> bytearray | None:
        """As it is at `time`, if the video chip has memory of its own."""
        return None

    def characters(self) -> NDArray[np.uint8] | None:
        """For the debugger: the character set in use, by character, row and column. A set pixel is 1."""
        return None

    def sprites(self) -> NDArray[np.uint8] | None:
        """Likewise the sprites. A pixel is 0 if it is clear, or else one more than its colour code."""
        return None

    @abstractmethod
    def is_sounding(self) -> bool: ...

    @abstractmethod
    def synthesiser(self, rate: int) -> Synthesiser:
        """Something that turns the sound chip's registers into samples."""
