"""Sixteen-bit values in emulated memory, low byte first on both processors."""

from __future__ import annotations

MEMORY_SIZE = 0x10000


def word(memory: bytes | bytearray, address: int) -> int:
    return memory[address] | memory[address + 1] << 8


def set_word(memory: bytearray, address: int, value: int) -> None:
    memory[address] = value & 0xFF
    memory[address + 1] = value >> 8 & 0xFF


def word_bytes(value: int) -> bytes:
    return (value & 0xFFFF).to_bytes(2, "little")


def signed(value: int) -> int:
    """The low sixteen bits, read as two's complement."""
    return (value + 0x8000 & 0xFFFF) - 0x8000
