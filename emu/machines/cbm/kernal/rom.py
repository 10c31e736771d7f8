"""The tables that programs look things up in, laid over whatever the hardware has in place of a ROM."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from basic.core.memory import word_bytes
from emu.chips.mos6502 import IRQ_VECTOR, JMP, JMP_INDIRECT, NMI_VECTOR, RESET_VECTOR
from emu.machines.cbm.kernal.edition import Edition


def jump(address: int, opcode: int = JMP) -> bytes:
    return bytes([opcode]) + word_bytes(address)


def place(memory: bytearray, contents: Mapping[int, bytes]) -> None:
    for address, data in contents.items():
        memory[address : address + len(data)] = data


def keywords(words: Iterable[str]) -> bytes:
    """The top bit marks the last letter of each."""
    return b"".join(each[:-1].encode() + bytes([ord(each[-1]) | 0x80]) for each in words) + b"\0"


def tables(kernal: Edition) -> dict[int, bytes]:
    entries, vectors = kernal.entries, kernal.vector_of
    processor_vectors = {NMI_VECTOR: "NMI", RESET_VECTOR: "RESET", IRQ_VECTOR: "IRQ"}
    return {
        **dict(zip(kernal.key_tables, kernal.layout.tables, strict=True)),
        **kernal.numbers,
        kernal.row_table: bytes(row * kernal.columns & 0xFF for row in range(kernal.rows)),
        **{
            address: jump(vectors[name], JMP_INDIRECT) if name in vectors else jump(entries[name])
            for address, name in kernal.jump_table.items()
        },
        **{at: word_bytes(entries[name]) for at, name in processor_vectors.items() if name in entries},
    }
