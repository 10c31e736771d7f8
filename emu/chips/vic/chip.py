"""The VIC as the CPU sees it: 16 registers and the beam's line.

Time is in microseconds since power-on, which is the start of raster line 0.

Left out: the light pen, the paddles (they read as unplugged), interlace, and the half line that the
6560 has at each end of its frame.
"""

from __future__ import annotations

from typing import NamedTuple

from emu.chips.standard import Standard

BASE = 0x9000
REGISTER_COUNT = 0x10
MEMORY_SIZE = 0x4000  # the CPU's $8000-$9FFF, and then its $0000-$1FFF
COLOUR_RAM_SIZE = 0x400

# Registers.
HORIZONTAL_ORIGIN = 0x0  # in steps of four pixels
VERTICAL_ORIGIN = 0x1  # in steps of two lines
COLUMNS = 0x2
ROWS = 0x3
RASTER = 0x4  # the line without its lowest bit, which is in ROWS
BASES = 0x5
LIGHT_PEN_X = 0x6
LIGHT_PEN_Y = 0x7
PADDLE_X = 0x8
PADDLE_Y = 0x9
BASS = 0xA
ALTO = 0xB
SOPRANO = 0xC
NOISE = 0xD
VOLUME = AUXILIARY_COLOUR = 0xE  # the colour is the upper four bits
COLOURS = 0xF  # the background is the upper four bits

# HORIZONTAL_ORIGIN.
ORIGIN = 0x7F

# COLUMNS.
VIDEO_MATRIX_BIT_9 = 0x80
COLUMN_COUNT = 0x7F

# ROWS.
RASTER_BIT_0 = 0x80
ROW_COUNT = 0x7E
TALL_CHARACTERS = 0x01

# BASES, each in kilobytes.
VIDEO_MATRIX_ADDRESS = 0xF0
CHARACTER_ADDRESS = 0x0F

# BASS, ALTO, SOPRANO and NOISE.
VOICE_ON = 0x80
FREQUENCY = 0x7F

# VOLUME.
LEVEL = 0x0F

# COLOURS.
REVERSE_OFF = 0x08
BORDER = 0x07

VOICES = (BASS, ALTO, SOPRANO, NOISE)

# With no pen, the position is whatever was latched at power-on. These are the values that VICE gives.
_INPUTS = {LIGHT_PEN_X: 0x57, LIGHT_PEN_Y: 0xEA, PADDLE_X: 0xFF, PADDLE_Y: 0xFF}


def video_matrix(registers: bytes | bytearray) -> int:
    return (registers[BASES] & VIDEO_MATRIX_ADDRESS) << 6 | (registers[COLUMNS] & VIDEO_MATRIX_BIT_9) << 2


def character_base(registers: bytes | bytearray) -> int:
    return (registers[BASES] & CHARACTER_ADDRESS) << 10


def character_height(registers: bytes | bytearray) -> int:
    return 16 if registers[ROWS] & TALL_CHARACTERS else 8


class Television(NamedTuple):
    """What differs between the two chips. A cycle is one of the CPU's, and four pixels long."""

    standard: Standard
    most_columns: int
    horizontal_origin: int  # the two origins of the usual screen, in the middle of the television
    vertical_origin: int

    @property
    def first_picture_line(self) -> int:
        """The raster line at the top of the usual screen."""
        return 2 * self.vertical_origin


PAL = Television(Standard(4_433_618, 4, 71, 312), most_columns=32, horizontal_origin=12, vertical_origin=38)
NTSC = Television(Standard(14_318_181, 14, 65, 261), most_columns=31, horizontal_origin=5, vertical_origin=25)


class Vic:
    def __init__(self, television: Television) -> None:
        self.television = television
        self.standard = television.standard
        self.registers = bytearray(REGISTER_COUNT)

    def read(self, register: int, time: int) -> int:
        if register == RASTER:
            return self.raster_line(time) >> 1
        if register == ROWS:
            return self.registers[ROWS] & ~RASTER_BIT_0 | RASTER_BIT_0 * (self.raster_line(time) & 1)
        return _INPUTS.get(register, self.registers[register])

    def write(self, register: int, value: int) -> None:
        self.registers[register] = value

    def raster_line(self, time: int) -> int:
        return self.standard.line_at(time) % self.standard.lines

    def is_sounding(self) -> bool:
        voice_on = any(self.registers[voice] & VOICE_ON for voice in VOICES)
        return voice_on and bool(self.registers[VOLUME] & LEVEL)
