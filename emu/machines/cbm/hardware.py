"""What the firmware needs of a Commodore's hardware. Times are in microseconds since power-on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from typing import TYPE_CHECKING

from basic.core.clock import Clock
from basic.core.memory import MEMORY_SIZE

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from emu.machines.picture import Picture
    from emu.machines.speaker import Synthesiser

# What a memory map says of each address.
RAM = 0
ROM = 1  # it reads from `rom`, and a write goes to the RAM under it
CHIP = 2  # `read` and `write` decide: a register, a port, or nothing at all
WATCHED = 3  # RAM that the KERNAL's interrupt uses, or a vector. The firmware marks these, all below $0800.
MIRROR = 4  # the RAM at `address & ram_mask`


class Hardware(ABC):
    frame_time: float
    cycle_nanoseconds: int  # the average cost of one of the processor's cycles
    rom_font: int  # the address of the upper-case set
    rom_set_size = 0x800  # the lower-case set follows it
    ram_mask = 0xFFFF
    expose: Callable[[int, int], None]  # brings this much of the RAM up to date, for the video chip to read

    def __init__(self, ram: bytearray, clock: Clock, advance_sound: Callable[[int], None]) -> None:
        self.ram = ram
        self.clock = clock
        self.advance_sound = advance_sound  # call it with the time before each change to the sound
        self.rom = bytearray(MEMORY_SIZE)  # each at its own address. The firmware adds its tables.
        self.map = bytearray(MEMORY_SIZE)  # as the processor sees memory. Banking changes it in place.
        self.basic_map = self.map  # as PEEK and POKE see it
        self.joysticks_read = 0  # bit n: the program has read port n

    @abstractmethod
    def reset(self) -> None:
        """Set up the ports, the timers, the interrupt and the sound, as IOINIT leaves them."""

    def restored(self) -> None:  # noqa: B027  (it is optional)
        """A snapshot has set the registers. Work out again what follows from them, such as `map`."""

    def is_firmware(self, address: int, entries: Container[int]) -> bool:
        """Whether code here is the ROM's. An entry still counts when the ROM has been copied to RAM."""
        if self.map[address] == ROM:
            return True
        return address in entries and self.ram[address : address + 3] == self.rom[address : address + 3]

    # Addresses that are mapped as CHIP

    @abstractmethod
    def inspect(self, address: int, time: int) -> int:
        """What `read` would give, with none of its effects."""

    def read(self, address: int, time: int) -> int:
        return self.inspect(address, time)

    def next_change(self, address: int, time: int) -> int | None:
        """When it could next read differently, but for the host and the interrupt. None for never."""
        return time

    @abstractmethod
    def write(self, address: int, value: int, time: int) -> None: ...

    # Interrupts

    @abstractmethod
    def times_interrupts(self, address: int) -> bool:
        """Whether a write here could raise, clear, mask or move a request."""

    @abstractmethod
    def interrupt_pending(self, time: int) -> bool: ...

    def take_nmi(self, time: int) -> bool:
        """True once for each NMI that a chip has made by `time`."""
        return False

    @abstractmethod
    def next_interrupt(self, time: int) -> int | None:
        """When an enabled source next makes a request after `time`, if any ever will."""

    # The keyboard

    @abstractmethod
    def switch(self, name: str, down: bool) -> None:
        """Hold or free a key or a joystick switch."""

    @abstractmethod
    def scan_keys(self) -> int:
        """A bit for each key that a scan finds down, by its number. This leaves the ports as a scan does.

        NO_KEY can be among them. The KERNAL stops scanning while it gets zero, until the next `switch`.
        """

    @abstractmethod
    def stop_line(self) -> int | None:
        """The line of the matrix that has Run/Stop, for STKEY. None if the KERNAL passes it over."""

    @abstractmethod
    def slows_scrolling(self) -> bool:
        """Whether the key for that is down, alone on its line."""

    # The picture and the sound

    @property
    @abstractmethod
    def lower_case(self) -> bool:
        """The bit of the character base that chooses between the ROM's two sets."""

    @abstractmethod
    def select_set(self, lower_case: bool) -> None:
        """Change that bit."""

    @abstractmethod
    def glyphs(self) -> bytes | bytearray:
        """The character set that text is shown in, be it in ROM or in RAM: its first 256 bytes at least."""

    def characters(self) -> NDArray[np.uint8]:
        """As `Machine.characters`."""
        import numpy as np

        return np.unpackbits(np.frombuffer(self.glyphs(), np.uint8)).reshape(-1, 8, 8)

    def sprites(self) -> NDArray[np.uint8] | None:
        """As `Machine.sprites`."""
        return None

    @abstractmethod
    def picture(self, memory: bytearray, time: int) -> Picture:
        """The last frame that was complete at `time`. `memory` stands for the RAM."""

    @abstractmethod
    def is_sounding(self) -> bool: ...

    @abstractmethod
    def synthesiser(self, rate: int, time: int) -> Synthesiser:
        """`time` is that of its first sample."""
