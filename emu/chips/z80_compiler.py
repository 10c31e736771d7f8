"""Turns a run of Z80 instructions into one Python function.

The commonest loads, jumps and logic are written out. Any other instruction becomes a call to the library's
own routine for it, which saves fetching and decoding it. Only numbers from the code reach the source text.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from z80_python import Instruction, disassemble
from z80_python._flags import FLAG_C, FLAG_H, FLAG_N, FLAG_PV, FLAG_S, FLAG_XY, FLAG_Z, SZXY, SZXYP

MOST_INSTRUCTIONS = 32
MOST_CYCLES = 25 * MOST_INSTRUCTIONS  # in one pass through a block

_PREFIXES = (0xCB, 0xDD, 0xED, 0xFD)
_STEPPED = ("DI", "EI", "HALT", "RETI", "RETN")  # the machine must look at the processor after these
_REGISTERS = {name: f"z.{name.lower()}" for name in "ABCDEHL"}
_PAIRS = {"BC": ("z.b", "z.c"), "DE": ("z.d", "z.e"), "HL": ("z.h", "z.l")}
_FLAGS = {("NZ", "Z"): FLAG_Z, ("NC", "C"): FLAG_C, ("PO", "PE"): FLAG_PV, ("P", "M"): FLAG_S}
_CONDITIONS = {
    name: f"{test}z._f & {flag}"
    for pair, flag in _FLAGS.items()
    for name, test in zip(pair, ("not ", ""), strict=True)
}
_AT_T = "read(t) if reads[t] else ram[t]"
_STACKED = {**_PAIRS, "AF": ("z.a", "z._f")}
_ARITHMETIC = {
    "ADD": "z.a = z._add(z.a, {}, 0)",
    "ADC": f"z.a = z._add(z.a, {{}}, z._f & {FLAG_C})",
    "SUB": "z.a = z._sub(z.a, {}, 0)",
    "SBC": f"z.a = z._sub(z.a, {{}}, z._f & {FLAG_C})",
    "CP": "z._cp(z.a, {})",
    "AND": f"z.a = t = z.a & {{}}; z._f = LOGIC[t] | {FLAG_H}",
    "XOR": "z.a = t = z.a ^ {}; z._f = LOGIC[t]",
    "OR": "z.a = t = z.a | {}; z._f = LOGIC[t]",
}
_ADD_HL = (
    "z.wz = (z.h << 8 | z.l) + 1 & 0xFFFF; low = z.l + {1}; high = z.h + {0} + (low >> 8); "
    f"z._f = z._f & {FLAG_S | FLAG_Z | FLAG_PV} | high & {FLAG_XY} | high >> 8; "
    f"z._f |= (z.h ^ {{0}} ^ high) & {FLAG_H}; "
    "z.h, z.l = high & 0xFF, low & 0xFF"
)
_TABLES = {  # the flags for each result
    "LOGIC": SZXYP,
    "INC": [SZXY[n] | FLAG_H * (n & 15 == 0) | FLAG_PV * (n == 0x80) for n in range(256)],
    "DEC": [SZXY[n] | FLAG_H * (n & 15 == 15) | FLAG_PV * (n == 0x7F) | FLAG_N for n in range(256)],
}


class Block(NamedTuple):
    code: bytes  # what it was made from
    end: int
    function: Callable[[], None] | None  # None if its first instruction cannot be compiled


def compile_block(z80: Any, start: int) -> Block:
    writer, end = _Writer(z80, start), start
    for _ in range(MOST_INSTRUCTIONS):
        instruction = disassemble(z80.ram.__getitem__, end)
        if not _can_compile(z80, instruction):
            break
        end = instruction.next_address
        if not writer.add(instruction):
            break
    if end == start:
        return Block(bytes(z80.ram[start : start + 1]), start + 1, None)
    return Block(bytes(z80.ram[start:end]), end, writer.finish(end))


def _can_compile(z80: Any, instruction: Instruction) -> bool:
    start, end, data = instruction.address, instruction.next_address, instruction.data
    stray_prefix = data[0] in (0xDD, 0xFD) and data[1] in (0xDD, 0xED, 0xFD)
    if end < start or stray_prefix or instruction.mnemonic in _STEPPED or "R" in instruction.operands:
        return False
    return not any(z80.patched[start:end]) and not any(z80.indirect_reads[start:end])


def _indented(lines: list[str]) -> list[str]:
    return [f" {line}" for line in lines]


class _Writer:
    """Cycles, the refresh register and Q are counted here, and stored only where the block may be left."""

    def __init__(self, z80: Any, start: int) -> None:
        self.start = start
        self.main_page, self.pages = z80._main_page, {0xCB: z80._cb_page, 0xED: z80._ed_page}
        self.names = {"z": z80, "ram": z80.ram, "read": z80.read_byte, "write": z80.write_byte, **_TABLES}
        self.names |= {"reads": z80.indirect_reads, "writes": z80.indirect_writes, "compiled": z80.compiled}
        self.lines: list[str] = []
        self.cycles = self.fetches = 0
        self.q = ""  # code for its value, unless the library has set it

    def finish(self, end: int) -> Callable[[], None]:
        exec("\n  ".join(["def block():\n while True:", *self.lines, *self._leave(end)]), self.names)
        function: Callable[[], None] = self.names["block"]
        return function

    def add(self, instruction: Instruction) -> bool:
        """False if nothing can follow it."""
        self.instruction = instruction
        self.number = int.from_bytes(instruction.data[1:], "little")
        self.fetches += 1
        words = instruction.mnemonic, *instruction.operands
        write_out = {0xDD: self._indexed, 0xFD: self._indexed, 0xCB: None, 0xED: None}.get(
            instruction.data[0], self._plain
        )
        if not (write_out and write_out(*words)):
            self._call_library()
        name, operands = instruction.mnemonic, instruction.operands
        return not (
            name == "RST" or (name in ("JP", "JR", "CALL", "RET") and len(operands) == (name != "RET"))
        )

    def _indexed(self, *words: str) -> bool:
        data = self.instruction.data
        offset = int.from_bytes(data[2:3], signed=True)
        address = f"z.wz = z.{'ix' if data[0] == 0xDD else 'iy'} + {offset} & 0xFFFF"
        match words:
            case "LD", target, source if target in _REGISTERS and source.startswith("(I"):
                self.fetches += 1
                self._emit(f"t = {address}; {_REGISTERS[target]} = {_AT_T}", 19)
            case "LD", target, source if target.startswith("(I") and source in _REGISTERS:
                self.fetches += 1
                self._store(address, _REGISTERS[source], 19)
            case "INC", "IX" | "IY" as index:
                self.fetches += 1
                self._emit(f"z.{index.lower()} = z.{index.lower()} + 1 & 0xFFFF", 10)
            case _:
                return False
        return True

    def _plain(self, *words: str) -> bool:
        match words:
            case "LD", target, source if target in _REGISTERS and (value := self._source(source)):
                self._emit(f"{_REGISTERS[target]} = {value}", self._cycles_with(source))
            case "LD", "(HL)", source if value := self._source(source):
                self._store("z.h << 8 | z.l", value, self._cycles_with(source) + 3)
            case "LD", "A", source if address := self._address(source):
                self._emit(f"t = {address}; z.wz = t + 1 & 0xFFFF", 0)
                self._emit(f"z.a = {_AT_T}", 1 + 3 * self.instruction.size + 3)
            case "LD", target, "A" if address := self._address(target):
                self._emit(f"z.wz = z.a << 8 | ({address}) + 1 & 0xFF", 0)
                self._store(address, "z.a", 1 + 3 * self.instruction.size + 3)
            case "LD", target, source if target in _PAIRS and source.startswith("0x"):
                self._emit("{}, {} = {}, {}".format(*_PAIRS[target], *divmod(self.number, 0x100)), 10)
            case "INC" | "DEC" as name, target if target in _REGISTERS:
                step, register = "+" if name == "INC" else "-", _REGISTERS[target]
                self._emit(
                    f"{register} = t = {register} {step} 1 & 0xFF; z._f = z._f & {FLAG_C} | {name}[t]",
                    4,
                    True,
                )
            case "INC" | "DEC" as name, target if target in _PAIRS:
                (high, low), (step, wrapped) = _PAIRS[target], ("+", 0) if name == "INC" else ("-", 0xFF)
                self._emit(f"{low} = t = {low} {step} 1 & 0xFF", 6)
                self.lines.append(f"if t == {wrapped}: {high} = {high} {step} 1 & 0xFF")
            case [name, source] | [name, "A", source] if name in _ARITHMETIC and (
                value := self._source(source)
            ):
                self._emit(_ARITHMETIC[name].format(value), self._cycles_with(source), True)
            case "LD", "HL", source if source.startswith("(0x"):
                self._emit(f"t = {self.number}; z.l = {_AT_T}; z.wz = t = {self.number + 1 & 0xFFFF}", 0)
                self._emit(f"z.h = {_AT_T}", 16)
            case "LD", target, "HL" if target.startswith("(0x"):
                self._emit(
                    f"z.wz = t = {self.number + 1 & 0xFFFF}; write({self.number}, z.l); write(t, z.h)", 16
                )
                self._leave_if_asked()
            case "ADD", "HL", source if source in _PAIRS:
                self._emit(_ADD_HL.format(*_PAIRS[source]), 11, True)
            case "EX", "DE", "HL":
                self._emit("z.d, z.h = z.h, z.d; z.e, z.l = z.l, z.e", 4)
            case "PUSH", source:
                self._push(*_STACKED[source], 11)
                self._leave_if_asked()
            case "POP", target:
                self._pop(*_STACKED[target])
            case "CALL", _:
                self._push(*divmod(self.instruction.next_address, 0x100), 17)
                self.lines += [f"z.pc = z.wz = {self.number}", *self._counts(0), "return"]
            case ["RET"]:
                self._pop("high", "low")
                self.lines += ["z.pc = z.wz = high << 8 | low", *self._counts(0), "return"]
            case "JP", *condition, target if target.startswith("0x"):
                self._emit(f"z.wz = {self.number}", 10)
                self._jump(_CONDITIONS[condition[0]] if condition else "True", self.number, 0)
            case "JR", *condition, target:
                self._emit("pass", 7)
                self._jump(_CONDITIONS[condition[0]] if condition else "True", int(target, 16), 5)
            case "DJNZ", target:
                self._emit("z.b = z.b - 1 & 0xFF", 8)
                self._jump("z.b", int(target, 16), 5)
            case _:
                return False
        return True

    def _source(self, operand: str) -> str | None:
        """Code for a byte that is in a register, in the instruction, or at HL."""
        if operand == "(HL)":
            return "(read(t) if reads[t := z.h << 8 | z.l] else ram[t])"
        return str(self.number) if operand.startswith("0x") else _REGISTERS.get(operand)

    def _cycles_with(self, source: str) -> int:
        return 4 if source in _REGISTERS else 7

    def _address(self, operand: str) -> str | None:
        if operand in ("(BC)", "(DE)"):
            return "{} << 8 | {}".format(*_PAIRS[operand[1:3]])
        return str(self.number) if operand.startswith("(0x") else None

    def _emit(self, line: str, cycles: int, sets_flags: bool = False) -> None:
        self.lines.append(line)
        self.cycles += cycles
        self.q = "z._f" if sets_flags else "0"

    def _store(self, address: str, value: str, cycles: int) -> None:
        self._emit(f"t = {address}", cycles)
        self.lines += ["if writes[t] or compiled[t]:", f" write(t, {value})"]
        self.lines += _indented(self._leave(self.instruction.next_address))
        self.lines.append(f"ram[t] = {value}")

    def _push(self, high: object, low: object, cycles: int) -> None:
        self._emit(f"z.sp = t = z.sp - 2 & 0xFFFF; write(t + 1 & 0xFFFF, {high}); write(t, {low})", cycles)

    def _pop(self, high: str, low: str) -> None:
        self._emit(
            f"t = z.sp; z.sp = t + 2 & 0xFFFF; {low} = {_AT_T}; t = t + 1 & 0xFFFF; {high} = {_AT_T}", 10
        )

    def _leave_if_asked(self) -> None:
        self.lines += ["if not z.limit:", *_indented(self._leave(self.instruction.next_address))]

    def _jump(self, condition: str, target: int, more_cycles: int) -> None:
        taken = [f"z.wz = {target}", *self._leave(target, more_cycles)]
        self.lines += [f"if {condition}:", *_indented(taken)]

    def _call_library(self) -> None:
        """A device sees the cycles as they were when the instruction began."""
        address, data = self.instruction.address, self.instruction.data
        decoded = 1 + (data[0] in self.pages)  # the routine for IX and IY fetches their opcode itself
        self.names[f"op{address}"], argument = self.pages.get(data[0], self.main_page)[data[decoded - 1]]
        self.fetches += decoded - 1
        self.lines += self._counts(-decoded)
        if self.instruction.mnemonic == "LDIR":
            self.lines.append("z.copy_ahead()")
        self.cycles, self.fetches, self.q = 0, 0, ""
        self.lines += [
            f"z.pc = {address + decoded}",
            f"t = op{address}({'z' if argument is None else f'z, {argument}'})",
            f"z.cycles += t + {1 + (data[0] in _PREFIXES)}",
            f"if z.pc != {self.instruction.next_address} or not z.limit:",
            f" if z.pc == {self.start} and z.cycles + {MOST_CYCLES} < z.limit: continue",
            " return",
        ]

    def _counts(self, more_cycles: int) -> list[str]:
        cycles = self.cycles + self.fetches + more_cycles
        lines = [f"z.cycles += {cycles}"] if cycles else []
        lines += [f"z.r = z.r & 0x80 | z.r + {self.fetches} & 0x7F"] if self.fetches else []
        return lines + ([f"z.q = {self.q}"] if self.q else [])

    def _leave(self, target: int, more_cycles: int = 0) -> list[str]:
        again = [f"if z.cycles + {MOST_CYCLES} < z.limit: continue"] if target == self.start else []
        return [*self._counts(more_cycles), *again, f"z.pc = {target}", "return"]
