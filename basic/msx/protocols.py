"""What MSX-BASIC needs of the firmware under it. The names in capitals are those of the BIOS's entries."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol, Self

from basic.core.clock import Clock
from basic.core.tasks import Progress

Point = tuple[int, int]


class Console(Protocol):
    def write(self, text: bytes) -> None:
        """CHPUT"""

    def locate(self, row: int, column: int) -> None:
        """POSIT"""

    def show_function_keys(self, shown: bool) -> None:
        """DSPFNK and ERAFNK"""

    def refresh_function_keys(self) -> None:
        """FNKSB"""

    def show_cursor(self, shown: bool) -> None:
        """The cursor that stands while BASIC waits for a key."""


class Editor(Protocol):
    abandoned: bool  # Ctrl-C or Ctrl-Stop ended the last line, which is empty


class Keyboard(Protocol):
    paused: bool

    def get_key(self) -> int | None: ...

    def wait_for_key(self) -> int | None:
        """CHGET. Unlike `get_key`, it shows the cursor and costs nothing until there is a key."""

    def check_stop(self) -> bool:
        """ISCNTC. True if Ctrl-Stop is to break into the program."""

    def stops_tape(self) -> bool:
        """TAPION with nothing to hear. True if Ctrl-Stop has ended it."""


class Joysticks(Protocol):
    def stick(self, number: int) -> int: ...

    def trigger(self, number: int) -> bool: ...

    def paddle(self, number: int) -> int: ...

    def pad(self, number: int) -> int: ...


class Video(Protocol):
    vram: bytearray

    def read_byte(self, address: int) -> int:
        """RDVRM"""

    def write_byte(self, address: int, value: int) -> None:
        """WRTVRM"""

    def write_register(self, register: int, value: int) -> None:
        """WRTVDP"""

    @property
    def sprite_size(self) -> int:
        """GSPSIZ"""

    def pattern_address(self, number: int) -> int:
        """CALPAT"""

    def attribute_address(self, plane: int) -> int:
        """CALATR"""

    def follow_beam(self) -> None:
        """A sprite is about to change. The lines that have been drawn saw it as it was."""


class Screen(Protocol):
    def change_mode(self, mode: int) -> None:
        """CHGMOD"""

    def set_registers(self, mode: int) -> None:
        """SETTXT, SETT32, SETGRP or SETMLT"""

    def to_text(self) -> None:
        """TOTEXT"""

    def change_colours(self) -> None:
        """CHGCLR"""

    def clear(self) -> None:
        """CLS"""

    def clear_sprites(self) -> None:
        """CLRSPR"""


@dataclass(eq=False)
class Figure:
    """Pixels that can be drawn anywhere: each one's place in a box, in the order of drawing."""

    xs: bytes
    ys: bytes
    width: int
    height: int
    uses: int = 0

    def add(self, other: Figure, left: int, top: int) -> None:
        self.xs += moved(other.xs, left)
        self.ys += moved(other.ys, top)


_COUNTING = bytes(range(256)) * 2


def moved(coordinates: bytes, by: int) -> bytes:
    by %= 256
    return coordinates.translate(_COUNTING[by : by + 256])


class Canvas(Protocol):
    """A graphics screen, in its own pixels. It draws in the colour in ATRBYT, and only within `with`."""

    size: ClassVar[int]  # of a pixel, in BASIC's coordinates
    width: ClassVar[int]
    set_cost: ClassVar[int]  # to change a pixel, which a colour clash less than doubles
    scan_cost: ClassVar[int]  # to step to a pixel and read it
    ram: bytearray
    clock: Clock

    def __enter__(self) -> Self: ...

    def __exit__(self, *error: object) -> None: ...

    def clamp(self, x: int, y: int) -> Point:
        """SCALXY: the pixel nearest to a point in BASIC's coordinates."""

    def set_point(self, x: int, y: int) -> None:
        """In BASIC's coordinates. It is too quick to need `with`."""

    def place(self, figure: Figure, left: int, top: int) -> None:
        """MAPXYC and SETC, for each of its pixels in turn. They must all be on the screen."""

    def fill(self, x: int, y: int, count: int, height: int = 1) -> None:
        """NSETCX, for each row from here down: pixels from here to the right."""

    def paint(self, x: int, y: int, count: int, changing: int) -> None:
        """SCANR and SCANL: the same for one run that has been searched, of which so many pixels change."""

    def read(self, x: int, y: int) -> int:
        """READC"""

    def where(self, y: int, colour: int) -> str:
        """A row as text: 1 for each pixel that has this colour, and 0 for the others."""

    def has_row_above(self, y: int) -> bool: ...

    def has_row_below(self, y: int) -> bool: ...


class Graphics(Protocol):
    def canvas(self) -> Canvas: ...

    def print(self, text: bytes) -> None:
        """GRPPRT"""


class Sound(Protocol):
    def write(self, register: int, value: int) -> None:
        """WRTPSG"""

    def beep(self) -> None: ...


class Music(Protocol):
    def block(self, voice: int) -> int:
        """GETVCP: the address of what a voice remembers."""

    def room(self, voice: int) -> int:
        """LFTQ"""

    def put(self, voice: int, data: bytes) -> None:
        """PUTQ"""

    def start(self, statements: int) -> None:
        """STRTMS, after so many more PLAY statements have been queued."""

    def playing(self) -> int:
        """A bit for each voice."""


class Traps(Protocol):
    numbers: Mapping[str, range]  # by the keyword of their event

    def clear(self) -> None: ...

    def line(self, trap: int) -> int:
        """The address of its subroutine, or zero."""

    def set_line(self, trap: int, address: int) -> None: ...

    def switch(self, trap: int, setting: str) -> None:
        """ON, OFF or STOP."""

    def is_on(self, trap: int) -> bool: ...

    def take(self) -> int | None:
        """The first trap that is ready. It is stopped until `resume`."""

    def resume(self, trap: int) -> None: ...


class Drive(Protocol):
    """Names are eleven characters, and "?" in a pattern is any one. Each call may raise BASIC's errors."""

    def matches(self, pattern: bytes, name: bytes) -> bool: ...

    def directory(self, pattern: bytes) -> list[bytes]: ...

    def free_clusters(self) -> int: ...

    def read(self, name: bytes) -> bytes: ...

    def write(self, name: bytes, data: bytes) -> None: ...

    def open_for_writing(self, name: bytes, create: bool) -> tuple[bytes, int]:
        """What the file holds, and the size to which it can grow."""

    def kill(self, pattern: bytes) -> None: ...

    def rename(self, pattern: bytes, new: bytes) -> None: ...

    def copy(self, pattern: bytes, new: bytes, check_closed: Callable[[bytes], None]) -> None: ...


class Printer(Protocol):
    def write(self, text: bytes) -> None:
        """LPTOUT"""


class Hooks(Protocol):
    def call(
        self, hook: int, a: int = 0, bc: int = 0, de: int = 0, hl: int = 0
    ) -> tuple[bool, int, int, int, int]:
        """Run it, if it is set. Gives whether it skips the rest of its routine, and these four registers."""


class Ports(Protocol):
    def inp(self, port: int) -> int: ...

    def out(self, port: int, value: int) -> None: ...


class Processor(Protocol):
    def start(self, address: int, a: int, de: int, hl: int) -> None:
        """Call machine code, or a BIOS entry, with these registers."""

    def run(self) -> Progress:
        """Run that call until it returns or the clock is due."""


class Firmware(NamedTuple):
    """A handler asks for each part by its name here."""

    console: Console
    editor: Editor
    keyboard: Keyboard
    joysticks: Joysticks
    video: Video
    screen: Screen
    graphics: Graphics
    sound: Sound
    music: Music
    traps: Traps
    drive: Drive
    printer: Printer
    hooks: Hooks
    ports: Ports
    processor: Processor
