"""The 6502's registers, named as py65 names them, and its stack."""

from __future__ import annotations

from dataclasses import dataclass

CARRY = 0x01
ZERO = 0x02
INTERRUPT_DISABLE = 0x04
DECIMAL = 0x08
BREAK = 0x10
ALWAYS_SET = 0x20
NEGATIVE = 0x80

STACK = 0x0100
NMI_VECTOR, RESET_VECTOR, IRQ_VECTOR = 0xFFFA, 0xFFFC, 0xFFFE
JSR, JMP, JMP_INDIRECT = 0x20, 0x4C, 0x6C


@dataclass
class Registers:
    a: int = 0
    x: int = 0
    y: int = 0
    p: int = 0
    sp: int = 0xFF
    pc: int = 0

    @property
    def carry(self) -> bool:
        return bool(self.p & CARRY)

    @property
    def xy(self) -> int:
        """An address, as the KERNAL passes them."""
        return self.x | self.y << 8

    def flag(self, flag: int, on: bool) -> None:
        self.p = self.p | flag if on else self.p & ~flag

    def give(self, value: int) -> None:
        """Return a byte, as the KERNAL does when all is well."""
        self.a = value
        self.p = self.p & ~(NEGATIVE | ZERO | CARRY) | value & NEGATIVE | (0 if value else ZERO)

    def push(self, ram: bytearray, *values: int) -> None:
        for value in values:
            ram[STACK + self.sp] = value
            self.sp = self.sp - 1 & 0xFF

    def pull(self, ram: bytearray) -> int:
        self.sp = self.sp + 1 & 0xFF
        return ram[STACK + self.sp]

    def pull_address(self, ram: bytearray) -> int:
        return self.pull(ram) | self.pull(ram) << 8
