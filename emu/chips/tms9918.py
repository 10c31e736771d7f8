"""The TMS9918A video display processor as the CPU sees it: two ports, eight registers and 16 KB.

Left out: the time a memory access takes (no write is ever lost), the 4K addressing that a clear
`RAM_16K` selects, and external video. The sprite flags are set at the end of a frame rather than
as the beam passes. `tms9918_picture` draws the picture.
"""

from __future__ import annotations

from emu.chips import tms9918_sprites as sprites

VRAM_SIZE = 0x4000
ADDRESS_MASK = VRAM_SIZE - 1

# Registers.
CONTROL_0 = 0
CONTROL_1 = 1
NAME_TABLE = 2
COLOUR_TABLE = 3
PATTERN_TABLE = 4
SPRITE_ATTRIBUTE_TABLE = 5
SPRITE_PATTERN_TABLE = 6
COLOURS = 7  # text colour in the high half, backdrop in the low

# CONTROL_0.
M3 = 0x02  # Graphics II
EXTERNAL_VIDEO = 0x01

# CONTROL_1.
RAM_16K = 0x80
DISPLAY_ENABLE = 0x40  # the data book's BLANK, which is active low
INTERRUPT_ENABLE = 0x20
M1 = 0x10  # Text
M2 = 0x08  # Multicolor
SIZE = 0x02
MAG = 0x01

# The status register.
FRAME = 0x80
FIFTH_SPRITE = 0x40
COINCIDENCE = 0x20
SPRITE_NUMBER = 0x1F

# The second byte written to the control port.
REGISTER_WRITE = 0x80
VRAM_WRITE = 0x40

SPRITE_ATTRIBUTES_SIZE = sprites.SPRITE_COUNT * sprites.ATTRIBUTE_SIZE
SPRITE_PATTERNS_SIZE = 0x800
_SPRITE_SIZES = 8, 16, 16, 32  # in pixels, by SIZE and MAG


class Tms9918:
    def __init__(self) -> None:
        self.vram = bytearray(VRAM_SIZE)
        self.registers = bytearray(8)
        self.status = 0
        self.address = 0
        self.read_ahead = 0
        self.second_byte = False  # the control port has had the first byte of a pair
        self._checked: object = None  # everything that `_collisions` was worked out from
        self._collisions = 0

    # The ports

    def write_data(self, value: int) -> None:
        self.vram[self.address] = self.read_ahead = value
        self.address = self.address + 1 & ADDRESS_MASK
        self.second_byte = False

    def read_data(self) -> int:
        """The byte fetched earlier; the next one is fetched in its place."""
        value, self.read_ahead = self.read_ahead, self.vram[self.address]
        self.address = self.address + 1 & ADDRESS_MASK
        self.second_byte = False
        return value

    def write_control(self, value: int) -> None:
        """Both bytes go straight into the address, so writing to a register spoils it."""
        if not self.second_byte:
            self.address = self.address & 0xFF00 | value
            self.second_byte = True
            return
        low = self.address & 0xFF
        self.address = (value << 8 | low) & ADDRESS_MASK
        self.second_byte = False
        if value & REGISTER_WRITE:
            self.registers[value & 7] = low
        elif not value & VRAM_WRITE:
            self.read_data()

    def read_status(self) -> int:
        status = self.status
        self.status &= SPRITE_NUMBER
        self.second_byte = False
        return status

    # The frame

    def end_frame(self) -> None:
        """Raise the flags that a whole frame of the present picture would."""
        if self.shows_sprites:
            found, _ = self.check_sprites()
            if self.status & FIFTH_SPRITE:  # its number stays until it has been read
                found &= COINCIDENCE
            else:
                self.status &= ~SPRITE_NUMBER
                if self.status & FRAME:  # the data book: a fifth sprite is flagged only while F is clear
                    found &= ~FIFTH_SPRITE
            self.status |= found
        self.status |= FRAME

    @property
    def interrupt_pending(self) -> bool:
        return bool(self.status & FRAME and self.registers[CONTROL_1] & INTERRUPT_ENABLE)

    def shown_sprites(self) -> list[sprites.Sprite]:
        scan, attributes, _ = self._scan_sprites()
        return sprites.shown(scan, attributes, self.large_sprites)

    def check_sprites(self) -> tuple[int, int]:
        """The status that the present sprites give, and a bit for each line on which two collide."""
        scan, attributes, size = self._scan_sprites()
        status = scan.number | FIFTH_SPRITE if scan.overflowed else scan.number
        if not scan.level:
            return status, 0
        start = self.sprite_pattern_table
        patterns = self.vram[start : start + SPRITE_PATTERNS_SIZE]
        if (attributes, patterns, control := self.registers[CONTROL_1]) != self._checked:
            self._checked = attributes, patterns, control
            self._collisions = sprites.collisions(scan, attributes, patterns, self.large_sprites, size)
        return status | COINCIDENCE if self._collisions else status, self._collisions

    def _scan_sprites(self) -> tuple[sprites.Scan, bytearray, int]:
        table, size = self.sprite_attribute_table, _SPRITE_SIZES[self.registers[CONTROL_1] & (SIZE | MAG)]
        attributes = self.vram[table : table + SPRITE_ATTRIBUTES_SIZE]
        return sprites.scan(bytes(attributes[:: sprites.ATTRIBUTE_SIZE]), size), attributes, size

    # What the registers say

    @property
    def m1(self) -> bool:
        return bool(self.registers[CONTROL_1] & M1)

    @property
    def m2(self) -> bool:
        return bool(self.registers[CONTROL_1] & M2)

    @property
    def m3(self) -> bool:
        return bool(self.registers[CONTROL_0] & M3)

    @property
    def display_enabled(self) -> bool:
        return bool(self.registers[CONTROL_1] & DISPLAY_ENABLE)

    @property
    def shows_sprites(self) -> bool:
        return self.registers[CONTROL_1] & (DISPLAY_ENABLE | M1) == DISPLAY_ENABLE

    @property
    def large_sprites(self) -> bool:
        return bool(self.registers[CONTROL_1] & SIZE)

    @property
    def magnified_sprites(self) -> bool:
        return bool(self.registers[CONTROL_1] & MAG)

    @property
    def name_table(self) -> int:
        return (self.registers[NAME_TABLE] & 0x0F) << 10

    @property
    def colour_table(self) -> int:
        """With M3 only the register's top bit is an address; the rest are a mask."""
        return (self.registers[COLOUR_TABLE] & (0x80 if self.m3 else 0xFF)) << 6

    @property
    def pattern_table(self) -> int:
        """With M3 only the register's top bit is an address; the rest are a mask."""
        return (self.registers[PATTERN_TABLE] & (0x04 if self.m3 else 0x07)) << 11

    @property
    def sprite_attribute_table(self) -> int:
        return (self.registers[SPRITE_ATTRIBUTE_TABLE] & 0x7F) << 7

    @property
    def sprite_pattern_table(self) -> int:
        return (self.registers[SPRITE_PATTERN_TABLE] & 0x07) << 11
