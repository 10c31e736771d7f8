"""The cycle table against the data sheet's rules, and compiled code against py65."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py65.devices.mpu6502 import MPU

from emu.chips import mos6502_core
from emu.chips.mos6502 import Registers
from emu.chips.mos6502_compiler import CYCLES
from emu.chips.mos6502_core import Core

DOCUMENTED = [opcode for opcode, (name, _) in enumerate(MPU.disassemble) if name != "???"]
READ_CYCLES = {"imm": 2, "zpg": 3, "zpx": 4, "zpy": 4, "abs": 4, "abx": 4, "aby": 4, "inx": 6, "iny": 5}
OWN_CYCLES = {"BRK": 7, "JSR": 6, "RTI": 6, "RTS": 6, "PHA": 3, "PHP": 3, "PLA": 4, "PLP": 4}
SIZES = {"imp": 1, "acc": 1, "abs": 3, "abx": 3, "aby": 3, "ind": 3}
START, PORT = 0x10F0, 0x1234  # the code crosses a page


@pytest.mark.parametrize("opcode", DOCUMENTED, ids=lambda opcode: "-".join(MPU.disassemble[opcode]))
def test_cycles_follow_the_data_sheet(opcode):
    name, mode = MPU.disassemble[opcode]
    changes, indexed = name in ("ASL", "LSR", "ROL", "ROR", "INC", "DEC"), mode in ("abx", "aby", "iny")
    writes = changes or name in ("STA", "STX", "STY")
    if name == "JMP":
        expected = 3 if mode == "abs" else 5
    elif name in OWN_CYCLES or mode not in READ_CYCLES:
        expected = OWN_CYCLES.get(name, 2)
    else:
        expected = READ_CYCLES[mode] + 2 * changes + (writes and indexed)
    assert CYCLES[opcode] == expected
    assert mode == "rel" or bool(MPU.extracycles[opcode]) == (indexed and not writes)


class Bus:
    """RAM, and a page of ports that count time in eights of cycles. Writing 7 to one ends the slice."""

    def __init__(self, memory, cycles):
        self.ram, self.special, self.guarded = bytearray(memory), bytearray(0x10000), bytearray(0x10000)
        self.special[PORT & 0xFF00 : (PORT | 0xFF) + 1] = b"\1" * 256
        self.now, self.due, self.writes = 0, cycles, []

    def read(self, address):
        return self.now >> 3 & 0xFF if self.special[address] else self.ram[address]

    def write(self, address, value):
        if not self.special[address]:
            self.ram[address] = value
            return
        self.writes.append((self.now, address, value))
        if value == 7:
            self.due = 0

    def spend(self, cycles):
        self.now += cycles
        return self.due - self.now

    def steady_for(self, address):
        return 8 - self.now % 8 if self.special[address] else 0

    def stops_at(self, address):
        return self.special[address] or self.ram[address] not in DOCUMENTED[1:]

    def may_compile(self, start, end):
        return True


@st.composite
def instructions(draw):
    opcode = draw(st.sampled_from(DOCUMENTED[1:]))
    name, mode = MPU.disassemble[opcode]
    if mode == "rel":
        return bytes([opcode, draw(st.integers(-12, 6)) & 0xFF])
    near = st.integers(START, START + 24)
    operand = draw(near if name in ("JMP", "JSR") else near | st.just(PORT) | st.integers(0, 0xFFFF))
    return (bytes([opcode]) + operand.to_bytes(2, "little"))[: SIZES.get(mode, 2)]


def outcome(memory, registers, cycles, hot):
    bus, cpu = Bus(memory, cycles), Registers(*registers, pc=START)
    core = Core(bus)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mos6502_core, "HOT", hot)
        core.execute(cpu)
    return (cpu, bus.now, bus.writes, bus.ram), core.runs


@settings(max_examples=400, deadline=None, derandomize=True)
@given(
    st.lists(instructions(), min_size=1, max_size=10),
    st.binary(min_size=5, max_size=5),
    st.randoms(use_true_random=True),
    st.integers(1, 600),
)
def test_compiled_code_does_what_py65_does(code, registers, chance, cycles):
    memory = bytearray(chance.randbytes(0x10000))
    loop = b"".join(code) + b"\x4c" + START.to_bytes(2, "little")
    memory[START : START + len(loop)] = loop
    assert outcome(memory, registers, cycles, 1)[0] == outcome(memory, registers, cycles, 10**9)[0]


def test_a_hot_loop_is_compiled_and_follows_a_change_to_itself():
    memory = bytearray(0x10000)
    loop = bytes.fromhex("8a 9d0020 e8 d0f9 eef310 4cf010")  # fill a page, and go on to the next
    memory[START : START + len(loop)] = loop
    (_, _, _, ram), runs = outcome(memory, bytes(5), 12_000, mos6502_core.HOT)
    assert START in runs
    assert ram[0x2000:0x2300] == bytes(range(256)) * 3
