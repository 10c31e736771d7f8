"""Screen memory and colour RAM, as the editor reaches them.

Listings move the screen's page onto the chips, so that PRINT sets their registers.
"""

from __future__ import annotations

from collections.abc import Callable

from basic.core.memory import MEMORY_SIZE
from emu.machines.cbm.classic.hardware import ClassicHardware
from emu.machines.cbm.hardware import RAM
from emu.machines.machine import Machine

CELLS = 0x400  # in colour RAM, which repeats

_COLOURS = [bytes((value & 0x0F,)) for value in range(256)]


class Cells:
    def __init__(self, machine: Machine, hardware: ClassicHardware) -> None:
        self.machine = machine
        self.ram = hardware.ram
        self.map = hardware.map
        self.colour_ram = hardware.colour_ram
        self.is_basics: Callable[[int, int], bool] = lambda address, count: False  # until BASIC is built

    def codes(self, address: int, count: int) -> bytes | bytearray:
        end = address + count
        if self.map.count(RAM, address, end) == count:
            return self.ram[address:end]
        return self.machine.inspect(address, count).ljust(count, b"\0")

    def colours(self, address: int, count: int) -> bytearray:
        start = address % CELLS
        return self.colour_ram[start : start + count] + self.colour_ram[: max(start + count - CELLS, 0)]

    def store(self, address: int, codes: bytes | bytearray, colours: bytes | bytearray) -> None:
        count, start = len(codes), address % CELLS
        if self.map.count(RAM, address, address + count) == count and not self.is_basics(address, count):
            self.ram[address : address + count] = codes
        else:
            for at, code in enumerate(codes, address):
                self.machine.poke(at % MEMORY_SIZE, code)
        if start + count <= CELLS:
            self.colour_ram[start : start + count] = colours
        else:
            fitting = CELLS - start
            self.colour_ram[start:], self.colour_ram[: count - fitting] = colours[:fitting], colours[fitting:]

    def write(self, address: int, codes: bytes, colour: int) -> None:
        self.store(address, codes, _COLOURS[colour] * len(codes))

    def copy(self, source: int, target: int, count: int) -> None:
        if count > 0:
            self.store(target, self.codes(source, count), self.colours(source, count))
