"""The undocumented opcodes that act alike on every NMOS 6502, for py65's core.

Most do two documented operations on one operand. Left out: those that halt the processor, and those whose
result varies from chip to chip.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from emu.chips.mos6502 import CARRY

_OVERFLOW = 0x40

Operand = Callable[[], int]  # gives its address
Operation = Callable[[Any, Operand], None]


class Mode(NamedTuple):
    method: str  # py65's, which finds the operand
    size: int
    reading: int  # cycles
    changing: int


class Instruction(NamedTuple):
    operation: Operation
    mode: Mode
    changes: bool = False  # the operand, which takes a fixed time

    def execute(self, core: Any) -> int:
        """The program counter is past the opcode. Gives the cycles."""
        core.excycles, core.addcycles = 0, not self.changes
        address = getattr(core, self.mode.method)()
        self.operation(core, lambda: address)
        core.pc = core.pc + self.mode.size & 0xFFFF
        return self.mode.changing if self.changes else self.mode.reading + int(core.excycles)


_IMPLIED = Mode("ProgramCounter", 0, 2, 0)
_IMMEDIATE = Mode("ProgramCounter", 1, 2, 0)
_ZERO_PAGE_Y = Mode("ZeroPageYAddr", 1, 4, 0)
# By an opcode's lowest five bits
_MODES = {
    0x03: Mode("IndirectXAddr", 1, 6, 8),
    0x07: Mode("ZeroPageAddr", 1, 3, 5),
    0x0F: Mode("AbsoluteAddr", 2, 4, 6),
    0x13: Mode("IndirectYAddr", 1, 5, 8),
    0x17: Mode("ZeroPageXAddr", 1, 4, 6),
    0x1B: Mode("AbsoluteYAddr", 2, 4, 7),
    0x1F: Mode("AbsoluteXAddr", 2, 4, 7),
}


def _both(first: str, second: str) -> Operation:
    def operation(core: Any, operand: Operand) -> None:
        getattr(core, first)(operand)
        getattr(core, second)(operand)

    return operation


def _dcp(core: Any, operand: Operand) -> None:
    core.opDECR(operand)
    core.opCMPR(operand, core.a)


def _sax(core: Any, operand: Operand) -> None:
    core.memory[operand()] = core.a & core.x


def _lax(core: Any, operand: Operand) -> None:
    core.opLDA(operand)
    core.x = core.a


def _anc(core: Any, operand: Operand) -> None:
    core.opAND(operand)
    core.p = core.p & ~CARRY | core.a >> 7


def _alr(core: Any, operand: Operand) -> None:
    core.opAND(operand)
    core.opLSR(None)


def _arr(core: Any, operand: Operand) -> None:
    """As in binary mode, even in decimal."""
    core.opAND(operand)
    core.opROR(None)
    core.p = core.p & ~(CARRY | _OVERFLOW) | core.a >> 6 & CARRY | (core.a ^ core.a << 1) & _OVERFLOW


def _sbx(core: Any, operand: Operand) -> None:
    core.opCMPR(operand, core.a & core.x)
    core.x = (core.a & core.x) - core.ByteAt(operand()) & 0xFF


def _sbc(core: Any, operand: Operand) -> None:
    core.opSBC(operand)


def _nop(core: Any, operand: Operand) -> None:
    core.ByteAt(operand())


# By an opcode's highest three bits
_CHANGES = {
    0x00: _both("opASL", "opORA"),  # SLO
    0x20: _both("opROL", "opAND"),  # RLA
    0x40: _both("opLSR", "opEOR"),  # SRE
    0x60: _both("opROR", "opADC"),  # RRA
    0xC0: _dcp,
    0xE0: _both("opINCR", "opSBC"),  # ISC
}
_ON_CONSTANTS = {0x0B: _anc, 0x2B: _anc, 0x4B: _alr, 0x6B: _arr, 0xCB: _sbx, 0xEB: _sbc}
_NOPS = {
    _IMPLIED: "1A 3A 5A 7A DA FA",
    _IMMEDIATE: "80 82 89 C2 E2",
    _MODES[0x07]: "04 44 64",
    _MODES[0x0F]: "0C",
    _MODES[0x17]: "14 34 54 74 D4 F4",
    _MODES[0x1F]: "1C 3C 5C 7C DC FC",
}

UNDOCUMENTED = {
    **{
        high | low: Instruction(operation, mode, changes=True)
        for high, operation in _CHANGES.items()
        for low, mode in _MODES.items()
    },
    **{0x80 | low: Instruction(_sax, _MODES[low]) for low in (0x03, 0x07, 0x0F)},
    **{0xA0 | low: Instruction(_lax, _MODES[low]) for low in (0x03, 0x07, 0x0F, 0x13)},
    0x97: Instruction(_sax, _ZERO_PAGE_Y),
    0xB7: Instruction(_lax, _ZERO_PAGE_Y),
    0xBF: Instruction(_lax, _MODES[0x1B]),
    **{opcode: Instruction(operation, _IMMEDIATE) for opcode, operation in _ON_CONSTANTS.items()},
    **{opcode: Instruction(_nop, mode) for mode, codes in _NOPS.items() for opcode in bytes.fromhex(codes)},
}
