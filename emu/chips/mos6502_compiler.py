"""Compiles a run of 6502 instructions into one Python function.

A run goes straight on past its branches, and loops if one of them leads back to its start. Left to the
interpreter: decimal mode, and whatever changes the interrupt flag or reads the status as a whole.

In the compiled code the flags are `c`, `v` (not zero if set), `n` (its bit 7) and `z` (set if that is zero).
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from py65.devices.mpu6502 import MPU

LONGEST = 96  # bytes

_DEC_ABSOLUTE = 0xCE  # py65 counts three cycles for it
CYCLES = [6 if opcode == _DEC_ABSOLUTE else cycles for opcode, cycles in enumerate(MPU.cycletime)]

_SIZES = {"imp": 1, "acc": 1, "abs": 3, "abx": 3, "aby": 3, "ind": 3}  # by mode; the others take two bytes
_ADDRESSES = {
    "zpg": "{0}",
    "abs": "{0}",
    "zpx": "{0} + x & 255",
    "zpy": "{0} + y & 255",
    "abx": "{0} + x & 65535",
    "aby": "{0} + y & 65535",
    "inx": "ram[{0} + x & 255] | ram[{0} + x + 1 & 255] << 8",
    "iny": "(ram[{0}] | ram[{0} + 1 & 255] << 8) + y & 65535",
}
_INDEXES = {"abx": "x", "aby": "y", "iny": "y"}
_ADD = "t = a + m + c; v = (a ^ t) & (m ^ t) & 128; c = t >> 8; n = z = a = t & 255"
_PULL = "sp = sp + 1 & 255; {} = ram[256 + sp]"
_PUSH = "ram[256 + sp] = {}; sp = sp - 1 & 255"

# The operand is `m`.
_READS = {
    **{f"LD{name.upper()}": f"n = z = {name} = m" for name in "axy"},
    **{name: f"n = z = a = a {sign} m" for name, sign in (("AND", "&"), ("ORA", "|"), ("EOR", "^"))},
    **{name: f"c = {of} >= m; n = z = {of} - m" for name, of in (("CMP", "a"), ("CPX", "x"), ("CPY", "y"))},
    "ADC": _ADD,
    "SBC": "m ^= 255; " + _ADD,
    "BIT": "n = m; v = m & 64; z = a & m",
}
_CHANGES = {
    "INC": "n = z = m = m + 1 & 255",
    "DEC": "n = z = m = m - 1 & 255",
    "ASL": "c = m >> 7; n = z = m = m << 1 & 255",
    "LSR": "c = m & 1; n = z = m = m >> 1",
    "ROL": "t = m << 1 | c; c = t >> 8; n = z = m = t & 255",
    "ROR": "t = m | c << 8; c = t & 1; n = z = m = t >> 1",
}
_STORES = {"STA": "a", "STX": "x", "STY": "y"}
_IMPLIED = {
    **{f"T{pair.upper()}": f"n = z = {pair[1]} = {pair[0]}" for pair in ("ax", "ay", "xa", "ya")},
    **{f"IN{name.upper()}": f"n = z = {name} = {name} + 1 & 255" for name in "xy"},
    **{f"DE{name.upper()}": f"n = z = {name} = {name} - 1 & 255" for name in "xy"},
    "TSX": "n = z = x = sp",
    "TXS": "sp = x",
    "PHA": _PUSH.format("a"),
    "PLA": _PULL.format("n = z = a"),
    "CLC": "c = 0",
    "SEC": "c = 1",
    "CLV": "v = 0",
    "NOP": "pass",
}
_BRANCHES = {
    "BEQ": "not z",
    "BMI": "n & 128",
    "BCS": "c",
    "BVS": "v",
    "BNE": "z",
    "BPL": "not n & 128",
    "BCC": "not c",
    "BVC": "not v",
}
_JUMPS = "JMP", "JSR", "RTS"
_COMPILED = {*_READS, *_CHANGES, *_STORES, *_IMPLIED, *_BRANCHES, *_JUMPS}

_FUNCTION = """
def run(cpu, ram, special, guarded, cycles, limit):
    a = cpu.a; x = cpu.x; y = cpu.y; sp = cpu.sp; n = cpu.p; c = n & 1; z = ~n & 2; v = n & 64
    while True:
        {}
    cpu.a = a; cpu.x = x; cpu.y = y; cpu.sp = sp; cpu.pc = pc
    cpu.p = cpu.p & 60 | n & 128 | (64 if v else 0) | (0 if z else 2) | c
    return cycles
"""


class Run(NamedTuple):
    code: bytes
    longest: int  # the most cycles that one pass can take
    # It adds its own to `cycles`, and starts no pass when that is over `limit`. Where `special` or `guarded`
    # is set, it calls `cpu.read_at(address, cycles)` or `cpu.write_at(address, value, cycles)`.
    function: Callable[[object, bytearray, bytearray, bytearray, int, int], int]


def extent(memory: bytes | bytearray, start: int) -> bytes:
    """The instructions from here that can be compiled together."""
    at = start
    while at < min(start + LONGEST, len(memory)) - 2:
        name, mode = MPU.disassemble[memory[at]]
        if name not in _COMPILED or mode == "ind":
            break
        at += _SIZES.get(mode, 2)
        if name in _JUMPS:
            break
    return bytes(memory[start:at])


@lru_cache(maxsize=1024)
def compiled(code: bytes, start: int) -> Run:
    writer = _Writer(start, start + len(code))
    while writer.next < writer.end:
        at = writer.next - start
        size = _SIZES.get(MPU.disassemble[code[at]][1], 2)
        writer.next += size
        writer.add(code[at], int.from_bytes(code[at + 1 : at + size], "little"))
    writer.lines.append(writer.leave(writer.end))
    names: dict[str, Callable[..., int]] = {}
    exec(_FUNCTION.format("\n        ".join(writer.lines)), names)
    return Run(code, writer.cycles + writer.extra, names["run"])


class _Writer:
    def __init__(self, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.next = start  # the instruction after the one that is being written
        self.cycles = 0  # that a pass has taken by then, if it has crossed no page
        self.extra = 2  # the most that crossings and a branch can add
        self.lines: list[str] = []

    def leave(self, target: int | str, cycles: int = 0) -> str:
        return f"cycles += {self.cycles + cycles}; pc = {target}; break"

    def add(self, opcode: int, operand: int) -> None:
        name, mode = MPU.disassemble[opcode]
        began, self.cycles = f"cycles + {self.cycles}", self.cycles + CYCLES[opcode]
        if mode in _ADDRESSES and name not in _JUMPS:
            self._access(opcode, operand, began)
        elif name in _READS:
            self.lines.append(f"m = {operand}; {_READS[name]}")
        elif name in _CHANGES:
            self.lines.append(f"m = a; {_CHANGES[name]}; a = m")
        elif name in _IMPLIED:
            self.lines.append(_IMPLIED[name])
        elif name in _BRANCHES:
            target = self.next + (operand ^ 0x80) - 0x80 & 0xFFFF
            self._jump(_BRANCHES[name], target, 1 + (target >> 8 != self.next >> 8))
        elif name == "RTS":
            self.lines += _PULL.format("t"), _PULL.format("m"), self.leave("(t | m << 8) + 1 & 65535")
        else:
            self.lines += (_PUSH.format(byte) for byte in divmod(self.next - 1, 256) if name == "JSR")
            self._jump("True", operand, 0)

    def _jump(self, condition: str, target: int, cycles: int) -> None:
        self.lines.append(f"if {condition}:")
        if target == self.start:
            self.lines.append(f"    if cycles + {self.cycles + cycles} <= limit:")
            self.lines.append(f"        cycles += {self.cycles + cycles}; continue")
        self.lines.append("    " + self.leave(target, cycles))

    def _access(self, opcode: int, operand: int, began: str) -> None:
        (name, mode), lines = MPU.disassemble[opcode], self.lines
        lines.append(f"at = {_ADDRESSES[mode].format(operand)}")
        if name not in _STORES:
            lines.append(f"m = cpu.read_at(at, {began}) if special[at] or guarded[at] else ram[at]")
            lines.append(_READS.get(name) or _CHANGES[name])
        if name in _READS:
            if MPU.extracycles[opcode]:
                lines.insert(-1, f"if at & 255 < {_INDEXES[mode]}: cycles += 1")
                self.extra += 1
            return
        value = _STORES.get(name, "m")
        code_changed = f"{self.start} <= at < {self.end} or special[{self.start}]"
        stops = f"cpu.write_at(at, {value}, {began}) or {code_changed}"
        lines += (
            f"if not (special[at] or guarded[at]): ram[at] = {value}",
            f"elif {stops}: {self.leave(self.next)}",
        )
