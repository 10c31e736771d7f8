"""The BIOS's access to the VDP: its memory, its registers, and where the sprites are."""

from __future__ import annotations

from basic.core.memory import word
from emu.chips.tms9918 import ADDRESS_MASK, REGISTER_WRITE, SIZE, SPRITE_ATTRIBUTES_SIZE, VRAM_SIZE
from emu.chips.tms9918_sprites import ATTRIBUTE_SIZE
from emu.machines.machine import Machine
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.traps import SPRITE_STATE
from emu.machines.msx.firmware.workarea import ATRBAS, PATBAS, RG0SAV, RG1SAV
from emu.machines.msx.hardware.display import Display


class Video:
    """Memory wraps at its end, and each access leaves the VDP's address where the ports would."""

    def __init__(self, machine: Machine, display: Display) -> None:
        self.machine = machine
        self.ram = machine.ram
        self.clock = machine.clock
        self.display = display
        self.vdp = display.vdp
        self.vram = display.vdp.vram
        self.beam = display.beam

    def read_byte(self, address: int) -> int:
        """RDVRM"""
        vdp, vram = self.vdp, self.vram
        vdp.read_ahead = vram[address + 1 & ADDRESS_MASK]
        vdp.address = address + 2 & ADDRESS_MASK
        self.clock.now += costs.VRAM_ACCESS
        return vram[address & ADDRESS_MASK]

    def write_byte(self, address: int, value: int) -> None:
        """WRTVRM"""
        vdp = self.vdp
        if self.beam.followed and 0 <= address - vdp.sprite_attribute_table < SPRITE_ATTRIBUTES_SIZE:
            self.follow_beam()
        self.vram[address & ADDRESS_MASK] = vdp.read_ahead = value
        vdp.address = address + 1 & ADDRESS_MASK
        self.clock.now += costs.VRAM_ACCESS

    def read(self, address: int, count: int) -> bytearray:
        vram = self.vram
        address &= ADDRESS_MASK
        end = address + count
        data = vram[address:end]
        while len(data) < count:
            data += vram[: count - len(data)]
        self.vdp.read_ahead = vram[end & ADDRESS_MASK]
        self.vdp.address = end + 1 & ADDRESS_MASK
        return data

    def write(self, address: int, data: bytes | bytearray) -> None:
        address &= ADDRESS_MASK
        while (end := address + len(data)) > VRAM_SIZE:
            self.vram[address:] = data[: VRAM_SIZE - address]
            address, data = 0, data[VRAM_SIZE - address :]
        self.vram[address:end] = data
        self.vdp.address = end & ADDRESS_MASK

    def fill(self, address: int, count: int, value: int) -> None:
        """FILVRM"""
        self.write(address, bytes([value]) * count)
        self.clock.now += costs.VRAM_ACCESS + costs.FILL_BYTE * count

    def write_control(self, first: int, second: int) -> None:
        self.machine.catch_up()
        self.vdp.second_byte = False
        self.display.write_control(first)
        self.display.write_control(second)

    def write_register(self, register: int, value: int) -> None:
        """WRTVDP"""
        self.write_control(value, register | REGISTER_WRITE)
        self.ram[RG0SAV + register] = value
        self.clock.now += costs.VDP_REGISTER

    # Sprites

    @property
    def sprite_size(self) -> int:
        """GSPSIZ: the bytes in a pattern."""
        return 32 if self.ram[RG1SAV] & SIZE else 8

    def pattern_address(self, number: int) -> int:
        """CALPAT"""
        return word(self.ram, PATBAS) + number * self.sprite_size

    def attribute_address(self, plane: int) -> int:
        """CALATR"""
        return word(self.ram, ATRBAS) + plane * ATTRIBUTE_SIZE

    def follow_beam(self) -> None:
        """A sprite is about to change. The lines that have been drawn saw it as it was."""
        if not (self.beam.followed or self.beam.watched or self.ram[SPRITE_STATE]):
            return
        self.machine.catch_up()
        if self.beam.followed:
            period = self.display.period
            self.beam.advance(period - self.clock.time % period)
