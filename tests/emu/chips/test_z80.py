"""Compiled Z80 code must leave every register, byte and cycle as the library's own stepping does."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emu.chips import z80

START = 0x8000
NO_STOPS = [False] * 4
DEVICE = slice(0x9000, 0x9010)  # reached only through the machine


def processor(code, seed):
    """With every pair pointing near the code, the device or plain memory."""
    choices, log = random.Random(seed), []
    ram = bytearray(choices.randbytes(0x100) * 0x100)
    ram[START : START + len(code)] = code

    def read(address):
        log.append(address)
        return address & 0xFF

    def write_port(port, value):
        log.append((port, value, cpu.cycles))

    cpu = z80.Z80(ram, read, lambda *write: log.append(write), read, write_port)
    cpu.indirect_reads[DEVICE] = cpu.indirect_writes[DEVICE] = b"\1" * 0x10
    pointers = [choices.choice([START, 0x8FF8, 0xA000, 0xA000]) + choices.randrange(16) for _ in range(5)]
    cpu.set_pairs(choices.randrange(256), choices.randrange(256), *pointers[:3])
    cpu.ix, cpu.iy, cpu.sp, cpu.pc = *pointers[3:], 0xF000, START
    return cpu, log


def compare(code, seed, cycles):
    (fast, fast_log), (slow, slow_log) = processor(code, seed), processor(code, seed)
    while fast.cycles < cycles:
        fast.advance() if fast.halted else fast.run(cycles, NO_STOPS)
    while slow.cycles < cycles:
        slow.advance()
    assert (fast.capture_state(), fast.cycles, fast_log) == (slow.capture_state(), slow.cycles, slow_log)
    assert fast.ram == slow.ram
    return fast


@pytest.fixture(autouse=True, scope="module")
def compile_at_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(z80, "HOT", 1)
        yield


def looped(code):
    return code + bytes(3) + b"\xc3" + START.to_bytes(2, "little")


@pytest.mark.parametrize("prefix", ["", "cb", "ed", "dd", "fdcb01"])
def test_each_instruction(prefix):
    for opcode in range(256):
        code = bytes.fromhex(prefix) + bytes([opcode, 0x02, 0x80])
        compare(looped(b"\x3c" + code + b"\x37"), opcode, 1100)  # after INC A, and before SCF, which shows Q


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.binary(min_size=4, max_size=24), st.integers(0, 99), st.integers(900, 3000))
def test_any_code(code, seed, cycles):
    compare(looped(code), seed, cycles)


@pytest.mark.parametrize(
    "code",
    [
        pytest.param("3e003c320180", id="patches-its-own-operand"),
        pytest.param("2100a01100b0010003edb0", id="copy"),
        pytest.param("2100a01103a0010003edb0", id="fill"),
        pytest.param("2103a01100a0010003edb0", id="overlapping-copy"),
        pytest.param("2100a011008f010003edb0", id="copy-to-a-device"),
        pytest.param("21008f1100a0010003edb0", id="copy-from-a-device"),
        pytest.param("2100a011007f010003edb0", id="copy-over-itself"),
    ],
)
def test_memory_that_changes(code):
    assert any(compare(looped(bytes.fromhex(code)), 0, 40_000).compiled)
