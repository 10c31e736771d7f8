"""A SID voice's noise: a 23-bit shift register that can jump ahead by any number of shifts."""

from __future__ import annotations

from functools import cache

LENGTH = 23
ALL_ONES = PERIOD = (1 << LENGTH) - 1
OUTPUT_BITS = (0, 2, 5, 9, 11, 14, 18, 20)  # the ones that make the output byte, from its lowest bit

_OUTPUT_MASK = sum(1 << bit for bit in OUTPUT_BITS)
_OUTPUTS = {
    sum((byte >> place & 1) << bit for place, bit in enumerate(OUTPUT_BITS)): byte for byte in range(256)
}
_TAP = 18  # a new bit is the exclusive or of the 18th and the 23rd before it


def output(register: int) -> int:
    return _OUTPUTS[register & _OUTPUT_MASK]


def extended(register: int, shifts: int) -> int:
    """The register after these shifts, with all the bits that left it still above it."""
    while shifts > 0:
        count = min(shifts, _TAP)  # this many new bits depend on old ones alone
        new = (register & ALL_ONES) >> LENGTH - count ^ (register & ALL_ONES) >> _TAP - count
        register = register << count | new & (1 << count) - 1
        shifts -= count
    return register


def shifted(register: int, shifts: int) -> int:
    """The register after these shifts. The time taken grows only with the number's length."""
    shifts %= PERIOD
    while shifts:
        jump = shifts & -shifts  # the lowest bit that is set
        low, middle, high = _jump_tables(jump)
        register = low[register & 0xFF] ^ middle[register >> 8 & 0xFF] ^ high[register >> 16]
        shifts -= jump
    return register


def spoilt(register: int, shifts: int) -> int:
    """After shifts with another waveform on. That writes zeros back, and an empty register stays empty."""
    for _ in range(min(shifts, LENGTH)):
        register = shifted(register & ~_OUTPUT_MASK, 1)
    return register


def restarted(register: int) -> int:
    """The end of the test bit makes one shift, with a 1 in place of the oldest bit."""
    return extended(register | 1 << LENGTH - 1, 1) & ALL_ONES


@cache
def _jump_tables(jump: int) -> list[list[int]]:
    """What each of the register's three bytes becomes after `jump` shifts, which is a power of two.

    Feedback is by exclusive or, so each bit can be followed alone and the results combined.
    """
    tables = [[0], [0], [0]]
    for bit in range(LENGTH):
        alone = 1 << bit
        result = shifted(shifted(alone, jump - 1), 1) if jump > 1 else extended(alone, 1) & ALL_ONES
        tables[bit // 8] += [entry ^ result for entry in tables[bit // 8]]
    return tables
