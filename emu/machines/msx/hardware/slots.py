"""What the processor finds at each address: the ROM in slot 0, and 64 KB of RAM in slot 3.

Slots 1 and 2 are empty, and no slot is expanded.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from basic.core.errors import UnsupportedError

ROM_SIZE = 0x8000
ROM_SLOT, RAM_SLOT = 0, 3
FOR_BASIC = 0xF0  # two bits a page: ROM in the lower two, RAM in the upper two
NOTHING = 0xFF  # what is read where nothing answers

_SLOT = 0x03
_PAGE_SHIFT = 14


class Indirect(NamedTuple):
    """The addresses that are more than plain memory."""

    variables: range  # BASIC's `expose` makes these plain to read, until BASIC next runs
    reads: tuple[range, ...]
    writes: tuple[range, ...]


class Slots:
    def __init__(self, peek: Callable[[int], int], poke: Callable[[int, int], None]) -> None:
        """`peek` and `poke` reach the memory that BASIC sees."""
        self.peek, self.poke = peek, poke
        self.selected = FOR_BASIC
        self.hidden_ram = bytearray(ROM_SIZE)  # what lies behind the ROM
        self.switchable = False  # only machine code can do without BASIC and its memory

    def select(self, value: int) -> None:
        if value != FOR_BASIC and not self.switchable:
            raise UnsupportedError(f"writing &H{value:02X} to port &HA8 takes BASIC or its memory away")
        self.selected = value

    def slot_at(self, address: int) -> int:
        return self.selected >> 2 * (address >> _PAGE_SHIFT) & _SLOT

    def enabling(self, slot: int, address: int) -> int:
        """The selection that would put this slot at this address."""
        shift = 2 * (address >> _PAGE_SHIFT)
        return self.selected & ~(_SLOT << shift) | (slot & _SLOT) << shift

    def read(self, address: int) -> int:
        if self.selected == FOR_BASIC:
            return self.peek(address)
        return self.read_slot(self.slot_at(address), address)

    def write(self, address: int, value: int) -> None:
        if self.selected == FOR_BASIC:
            self.poke(address, value)
        else:
            self.write_slot(self.slot_at(address), address, value)

    def read_slot(self, slot: int, address: int) -> int:
        """RDSLT"""
        slot &= _SLOT
        if slot == (ROM_SLOT if address < ROM_SIZE else RAM_SLOT):
            return self.peek(address)
        return self.hidden_ram[address] if slot == RAM_SLOT else NOTHING

    def write_slot(self, slot: int, address: int, value: int) -> None:
        """WRSLT"""
        if slot & _SLOT != RAM_SLOT:
            return
        if address < ROM_SIZE:
            self.hidden_ram[address] = value
        else:
            self.poke(address, value)

    def read_block(self, address: int, count: int) -> bytes:
        return bytes(self.read(address + offset & 0xFFFF) for offset in range(count))

    def write_block(self, address: int, data: bytes | bytearray) -> None:
        for offset, value in enumerate(data):
            self.write(address + offset & 0xFFFF, value)
