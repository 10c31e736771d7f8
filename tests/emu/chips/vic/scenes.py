"""Random set-ups of the VIC, which are the same on every run."""

import random

from emu.chips.vic import chip as vic

RAM = 0x3000  # where the chip sees the CPU's $1000-$1FFF


def scene(seed):
    """The memory, the colour RAM and the registers. The screen and its characters stay within RAM."""
    chance = random.Random(seed)
    registers = bytearray(chance.randbytes(vic.REGISTER_COUNT))
    registers[vic.HORIZONTAL_ORIGIN] = chance.randrange(4, 24)
    registers[vic.VERTICAL_ORIGIN] = chance.randrange(16, 70)
    registers[vic.COLUMNS] = registers[vic.COLUMNS] & vic.VIDEO_MATRIX_BIT_9 | chance.randrange(1, 23)
    registers[vic.ROWS] = chance.randrange(2, 48)
    registers[vic.BASES] = registers[vic.BASES] & 0x30 | 0xCC
    return bytes(RAM) + chance.randbytes(0x1000), chance.randbytes(vic.COLOUR_RAM_SIZE), registers
