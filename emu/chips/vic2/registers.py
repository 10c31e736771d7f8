"""The VIC-II's registers and timing, and where the registers place things in memory and on the screen.

The chip sees a bank of 16 KB, and the colour RAM beside it. Addresses here are within the bank.
"""

from __future__ import annotations

from emu.chips.standard import Standard

Buffer = bytes | bytearray

PAL = Standard(crystal=17_734_475, divider=18, cycles_per_line=63, lines=312)
NTSC = Standard(crystal=14_318_180, divider=14, cycles_per_line=65, lines=263)

BASE = 0xD000
REGISTER_COUNT = 0x40  # they repeat up to $D3FF
BANK_SIZE = 0x4000

# Registers. Those named SPRITE_ have a bit for each sprite, unless they say otherwise.
SPRITE_X = 0x00  # X and then Y, for each sprite
SPRITE_Y = 0x01
SPRITE_X_HIGH = 0x10
CONTROL_1 = 0x11
RASTER = 0x12  # reads as the beam's line; a write sets the line that interrupts
LIGHT_PEN_X = 0x13
LIGHT_PEN_Y = 0x14
SPRITE_ENABLE = 0x15
CONTROL_2 = 0x16
SPRITE_Y_EXPAND = 0x17
MEMORY_POINTERS = 0x18
INTERRUPT_REQUEST = 0x19
INTERRUPT_ENABLE = 0x1A
SPRITE_BEHIND = 0x1B
SPRITE_MULTICOLOUR = 0x1C
SPRITE_X_EXPAND = 0x1D
SPRITE_COLLISION = 0x1E
BACKGROUND_COLLISION = 0x1F
BORDER = 0x20
BACKGROUND_0 = 0x21
BACKGROUND_3 = 0x24
SPRITE_SHARED_COLOUR_0 = 0x25  # the two colours that all multicolour sprites have
SPRITE_SHARED_COLOUR_1 = 0x26
SPRITE_COLOUR = 0x27  # a register for each sprite
FIRST_UNUSED = 0x2F

# CONTROL_1.
RASTER_HIGH = 0x80
EXTENDED_COLOUR = 0x40
BITMAP = 0x20
DISPLAY_ENABLE = 0x10
ROWS_25 = 0x08
Y_SCROLL = 0x07

# CONTROL_2.
MULTICOLOUR = 0x10
COLUMNS_40 = 0x08
X_SCROLL = 0x07

# MEMORY_POINTERS.
VIDEO_MATRIX_ADDRESS = 0xF0
CHARACTER_ADDRESS = 0x0E
BITMAP_ADDRESS = 0x08

# INTERRUPT_REQUEST and INTERRUPT_ENABLE.
IRQ = 0x80
SPRITE_COLLISION_IRQ = 0x04
BACKGROUND_COLLISION_IRQ = 0x02
RASTER_IRQ = 0x01

# A colour register, or a cell of colour RAM.
COLOUR = 0x0F
MULTICOLOUR_CELL = 0x08  # in multicolour text, which has only the first eight colours

WIDTH, HEIGHT = 320, 200
COLUMNS, ROWS = 40, 25
FIRST_PICTURE_LINE = 51  # the raster line at the top of the 25 rows
FIRST_PICTURE_X = 24  # the sprite X at the left of the 40 columns
IDLE_ADDRESS = BANK_SIZE - 1  # the pattern shown where there is no character row

_CENTRED = 3  # the Y_SCROLL at which the first row starts on the first line
_EXTENDED_COLOUR_LINES = 0x0600  # the address lines that this mode holds low


def video_matrix(registers: Buffer) -> int:
    return (registers[MEMORY_POINTERS] & VIDEO_MATRIX_ADDRESS) << 6


def pattern_base(registers: Buffer) -> int:
    """Where the bitmap starts, or else the character set."""
    bits = BITMAP_ADDRESS if registers[CONTROL_1] & BITMAP else CHARACTER_ADDRESS
    return (registers[MEMORY_POINTERS] & bits) << 10


def pattern_mask(registers: Buffer) -> int:
    """The bits of a pattern's address that reach memory."""
    return IDLE_ADDRESS ^ (_EXTENDED_COLOUR_LINES if registers[CONTROL_1] & EXTENDED_COLOUR else 0)


def first_row_line(registers: Buffer) -> int:
    """The picture line at which the first character row starts."""
    return (registers[CONTROL_1] & Y_SCROLL) - _CENTRED


def window_lines(registers: Buffer) -> tuple[int, int]:
    """The picture lines at which the top border ends and the bottom border starts."""
    return (0, HEIGHT) if registers[CONTROL_1] & ROWS_25 else (4, HEIGHT - 4)


def window_columns(registers: Buffer) -> tuple[int, int]:
    """The pixels at which the left border ends and the right border starts."""
    return (0, WIDTH) if registers[CONTROL_2] & COLUMNS_40 else (7, WIDTH - 9)
