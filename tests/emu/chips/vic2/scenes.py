"""Random set-ups of the VIC-II, which are the same on every run."""

import random

from emu.chips.vic2 import registers as reg


def scene(seed):
    """A bank, the colour RAM and the registers. Most bits are clear, so that some sprites touch nothing."""
    chance = random.Random(seed)
    bits = chance.getrandbits(8 * reg.BANK_SIZE)
    for _ in range(chance.randrange(7)):
        bits &= chance.getrandbits(8 * reg.BANK_SIZE)
    bank = bytearray(bits.to_bytes(reg.BANK_SIZE, "little"))
    registers = bytearray(chance.randbytes(reg.REGISTER_COUNT))
    registers[reg.SPRITE_ENABLE] |= chance.getrandbits(8)
    registers[reg.SPRITE_X_HIGH] &= chance.getrandbits(8)
    if chance.random() < 0.9:
        registers[reg.CONTROL_1] |= reg.DISPLAY_ENABLE
    if chance.random() < 0.5:
        registers[reg.CONTROL_1] &= ~reg.EXTENDED_COLOUR
    if chance.random() < 0.5:  # a crowd, which may lie across an edge
        x, y = chance.randrange(512), chance.randrange(256)
        xs = [(x + chance.randrange(90)) % 512 for _ in range(8)]
        registers[reg.SPRITE_X : reg.SPRITE_X_HIGH : 2] = bytes(x & 0xFF for x in xs)
        registers[reg.SPRITE_Y : reg.SPRITE_X_HIGH : 2] = bytes(y + chance.randrange(70) & 0xFF for _ in xs)
        registers[reg.SPRITE_X_HIGH] = sum(x >> 8 << number for number, x in enumerate(xs))
    matrix = reg.video_matrix(registers)
    bank[matrix : matrix + 1024] = chance.randbytes(1024)
    if chance.random() < 0.4:  # mostly spaces
        space = reg.pattern_base(registers) + 8 * 32
        bank[matrix : matrix + 1000] = bytes(code if code % 9 == 0 else 32 for code in chance.randbytes(1000))
        bank[space : space + 8] = bytes(8)
    return bank, chance.randbytes(1024), registers
