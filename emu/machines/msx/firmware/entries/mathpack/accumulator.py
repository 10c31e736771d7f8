"""The number in DAC, and the routines that move it or change its type."""

from __future__ import annotations

from struct import Struct

from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, signed
from basic.core.words import Type
from basic.msx.numbers import bcd
from basic.msx.numbers.bcd import DOUBLE, INTEGER, SINGLE, Number
from basic.msx.workarea import ARG, DAC, FACLO, VALTYP
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.table import CARRY, OVERFLOW, SIGN, ZERO, Registers, entries_for, entry

_TYPE_FLAGS = {INTEGER: SIGN | OVERFLOW | CARRY, Type.STRING.value: ZERO | OVERFLOW | CARRY, SINGLE: CARRY}
_PAIRS = Struct("<HH")  # a single in BC and DE


def value(ram: bytearray) -> Number:
    size = ram[VALTYP]
    if size not in (INTEGER, SINGLE, DOUBLE):
        raise BasicError(Fault.TYPE_MISMATCH)
    return number_at(ram, FACLO if size == INTEGER else DAC, size)


def number_at(ram: bytearray, address: int, size: int = DOUBLE) -> Number:
    return bcd.unpack(bytes(ram[address : address + size]))


def single_in(r: Registers) -> Number:
    return bcd.unpack(_PAIRS.pack(r.bc, r.de))


def give(ram: bytearray, r: Registers, number: Number, size: int = DOUBLE) -> None:
    """An integer is left in HL too."""
    if size == INTEGER:
        r.hl = bcd.to_integer(number) & 0xFFFF
        set_word(ram, FACLO, r.hl)
    else:
        ram[DAC : DAC + DOUBLE] = bcd.pack(number, size).ljust(DOUBLE, b"\0")
    r.a = ram[VALTYP] = size


# Types


@entry(0x0028)
def getypr(bios: Bios, r: Registers) -> None:
    r.a, r.f = bios.ram[VALTYP] - Type.STRING.value, _TYPE_FLAGS.get(bios.ram[VALTYP], OVERFLOW)


@entry(0x2F99)
def makint(bios: Bios, r: Registers) -> None:
    give(bios.ram, r, signed(r.hl), INTEGER)


@entries_for({0x2F8A: INTEGER, 0x2FB2: SINGLE, 0x303A: DOUBLE})  # FRCINT, FRCSNG, FRCDBL
def force(size: int, bios: Bios, r: Registers) -> None:
    give(bios.ram, r, value(bios.ram), size)


# Moves. Each has a source and a target, which are addresses or register pairs, and a size, or else VALTYP's.

Move = tuple[int | str, int | str, int | None]


_MOVES: dict[int, Move] = {
    0x2C4D: (DAC, ARG, DOUBLE),  # MAF
    0x2C50: ("hl", ARG, DOUBLE),  # MAM
    0x2C53: ("hl", "de", DOUBLE),  # MOV8DH
    0x2C59: (ARG, DAC, DOUBLE),  # MFA
    0x2C5C: ("hl", DAC, DOUBLE),  # MFM
    0x2C67: (DAC, "hl", DOUBLE),  # MMF
    0x2C6A: ("de", "hl", DOUBLE),  # MOV8HD
    0x2EE8: (DAC, "hl", SINGLE),  # MOVMF
    0x2EEB: ("de", "hl", SINGLE),  # MOVE
    0x2EEF: ("hl", ARG, None),  # VMOVAM
    0x2EF2: ("hl", "de", None),  # MOVVFM
    0x2EF3: ("de", "hl", None),  # VMOVE
    0x2F05: (ARG, DAC, None),  # VMOVFA
    0x2F08: ("hl", DAC, None),  # VMOVFM
    0x2F0D: (DAC, ARG, None),  # VMOVAF
    0x2F10: (DAC, "hl", None),  # VMOVMF
}


@entries_for(_MOVES)
def move(how: Move, bios: Bios, r: Registers) -> None:
    size = how[2] or bios.ram[VALTYP]
    in_dac = FACLO if size == INTEGER else DAC
    source, target = (
        getattr(r, end) if isinstance(end, str) else in_dac if end == DAC else end for end in how[:2]
    )
    bios.slots.write_block(target, bios.slots.read_block(source, size))


@entry(0x2EC1)
def movfr(bios: Bios, r: Registers) -> None:
    _PAIRS.pack_into(bios.ram, DAC, r.bc, r.de)


@entry(0x2ECC)
def movrf(bios: Bios, r: Registers) -> None:
    r.bc, r.de = _PAIRS.unpack_from(bios.ram, DAC)


@entry(0x2ED6)
def movrmi(bios: Bios, r: Registers) -> None:
    r.bc, r.de = _PAIRS.unpack(bios.slots.read_block(r.hl, SINGLE))
    r.hl += SINGLE


@entry(0x2EDF)
def movrm(bios: Bios, r: Registers) -> None:
    movrmi(bios, r)
    r.bc, r.de = r.de, r.bc


@entry(0x2EBE)
def movfm(bios: Bios, r: Registers) -> None:
    """It exchanges the number's halves, as the real one does."""
    movrm(bios, r)
    movfr(bios, r)


# The stack


@entries_for({0x2CC7: (ARG, DOUBLE), 0x2CCC: (DAC, DOUBLE), 0x2EB1: (DAC, SINGLE)})  # PHA, PHF, PUSHF
def push(what: tuple[int, int], bios: Bios, r: Registers) -> None:
    address, size = what
    r.sp -= size
    bios.slots.write_block(r.sp, bios.ram[address : address + size])


@entries_for({0x2CDC: ARG, 0x2CE1: DAC})  # PPA, PPF
def pop(address: int, bios: Bios, r: Registers) -> None:
    bios.ram[address : address + DOUBLE] = bios.slots.read_block(r.sp, DOUBLE)
    r.sp += DOUBLE


@entry(0x2C6F)
def xtf(bios: Bios, r: Registers) -> None:
    stacked = bios.slots.read_block(r.sp, DOUBLE)
    bios.slots.write_block(r.sp, bios.ram[DAC : DAC + DOUBLE])
    bios.ram[DAC : DAC + DOUBLE] = stacked
