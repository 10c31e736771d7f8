"""How one machine's KERNAL differs from the others', as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Protocol

from emu.machines.cbm.layout import Layout

FLAG, SECOND_FLAG = 0x80, 0x40  # most flags are tested by their top bit


@dataclass(frozen=True, slots=True)
class Area:
    """The addresses of the variables that every edition has, under Commodore's names."""

    # Files
    status: int
    msgflg: int
    dfltn: int  # the device that input comes from
    dflto: int  # and that output goes to
    fnlen: int  # the file last used: the length of its name,
    fnadr: int  # where that is,
    la: int  # its number,
    fa: int  # its device, by which a program learns what it was loaded from,
    sa: int  # and its secondary address
    ldtnd: int  # how many are open
    lat: int  # tables of their numbers,
    fat: int  # their devices,
    sat: int  # and their secondary addresses
    stal: int  # where SAVE starts
    eal: int  # the address after the last byte that was loaded
    memuss: int  # where LOAD is to put a file that may move
    timout: int

    # The system
    memstr: int  # the start of free memory
    msiz: int  # and its end
    time: int  # three bytes of jiffies, the highest first
    sareg: int  # A, X, Y and the flags, before and after SYS
    iopen: int  # the first of the vectors in `Vector`

    # The keyboard
    stkey: int  # the line of the matrix that has Run/Stop
    sfdx: int  # the number of the key that is down
    lstx: int  # and of the one that was, at the scan before
    shflag: int  # the modifiers that are down
    lstshf: int  # keeps Shift with Commodore from acting at every scan
    mode: int  # bit 7: those two cannot change the character set
    rptflg: int  # bit 7: every key repeats, bit 6: none does
    delay: int  # scans until a key first repeats
    kount: int  # and until it does again
    keylog: int  # the vector of the routine that decodes a key
    keytab: int  # points at the table that it has chosen
    keyd: int  # the buffer
    ndx: int  # how many keys it holds
    xmax: int  # and how many it may

    # The screen
    hibase: int  # its page
    pntr: int  # the cursor's column
    tblx: int  # and its row
    color: int
    rvs: int
    qtsw: int  # quote mode
    insrt: int  # how many inserted blanks are still to be filled
    data: int  # the character that is being printed
    lstchr: int  # and the one before it
    lsxp: int  # the row on which typing began; bit 7: the cursor has left that line
    lstp: int  # and the column
    crsw: int  # not zero: a line is being handed over


class Vector(IntEnum):
    """The vectors of the file calls, by their distance from IOPEN, and by the entry that each leads to."""

    OPEN = 0
    CLOSE = 2
    CHKIN = 4
    CHKOUT = 6
    CLRCHN = 8
    CHRIN = 10
    CHROUT = 12
    STOP = 14
    GETIN = 16
    CLALL = 18
    BREAK = 20  # it is spare
    LOAD_FILE = 22
    SAVE_FILE = 24


CINV, CBINV = 0x0314, 0x0316  # the vectors of the interrupt and of BRK, which never moved
IERROR, IMAIN, ICRNCH, IQPLOP, IGONE, IEVAL = range(0x0300, 0x030C, 2)  # nor did BASIC's
BASIC_VECTORS = {
    IERROR: "NERROR",
    IMAIN: "NMAIN",
    ICRNCH: "NCRNCH",
    IQPLOP: "NQPLOP",
    IGONE: "NGONE",
    IEVAL: "NEVAL",
}


class Costs(Protocol):
    """A machine's `costs` module, in microseconds as `Clock.now` counts them."""

    # Printing
    CHARACTER: int
    CONTROL_CODE: int
    CURSOR_STEP: int  # left or right
    COLOUR_CODE: int
    COLOUR_TRIED: int  # for each later colour, since the search starts from the last
    NEW_LINE: int
    DELETE: int
    CELL_CLEARED: int
    ROW_CLEARED: int  # besides its cells
    CELL_SCROLLED: int
    ROW_SCROLLED: int
    CELL_SHIFTED: int  # by insert and delete
    BLANK_SKIPPED: int  # in looking for the end of a line
    SLOW_SCROLL: int

    # The line editor
    KEY_TAKEN: int
    KEY_EDITED: int
    CHARACTER_READ: int

    # Interrupts. An ordinary one with no key down is part of every other cost.
    KEY_SCAN: int
    INTERRUPT_ENTRY: int
    INTERRUPT_EXIT: int

    # Machine code and files
    KERNAL_CALL: int
    JUMP: int
    PLACE_CURSOR: int
    EMPTY_SCAN: int
    READ_CLOCK: int
    DRIVE: int


# Numbers that machine code takes from BASIC's ROM
ONE, HALF, TEN, PI = map(bytes.fromhex, ("8100000000", "8000000000", "8420000000", "82490fdaa1"))

_STANDARD_CALLS = """
    CINT IOINIT RAMTAS RESTOR VECTOR SETMSG SECOND TKSA MEMTOP MEMBOT SCNKEY SETTMO ACPTR CIOUT UNTLK
    UNLSN LISTEN TALK READST SETLFS SETNAM OPEN CLOSE CHKIN CHKOUT CLRCHN CHRIN CHROUT LOAD SAVE
    SETTIM RDTIM STOP GETIN CLALL UDTIM SCREEN PLOT IOBASE
"""
JUMP_TABLE = {0xFF81 + 3 * index: name for index, name in enumerate(_STANDARD_CALLS.split())}


@dataclass(frozen=True)
class Edition:
    area: Area
    costs: Costs
    layout: Layout

    columns: int
    rows: int
    colours: int  # how many have a control code
    load_and_run: bytes  # what Shift with Run/Stop types
    record_prompt: bytes
    stop_down: int  # in STKEY

    # The ROM. An entry is an address in it that programs know, and the other tables name entries.
    entries: Mapping[str, int]
    jump_table: Mapping[int, str]
    interrupt_vectors: Mapping[int, str]
    basic_vectors: Mapping[int, str]
    key_tables: tuple[int, ...]  # for each modifier
    row_table: int  # the low bytes of the rows' addresses
    keyword_table: int
    numbers: Mapping[int, bytes]
    chrget_keeps_y: bool

    has_empty_drive: bool  # with no disk, device 8 still answers
    timeout_byte: int  # what is read when the drive sends nothing
    io_base: int
    timers: tuple[int, ...]  # the registers that RND(0) reads

    @cached_property
    def vectors(self) -> dict[int, str]:
        """Those that RESTOR sets."""
        return {**self.interrupt_vectors, **{self.area.iopen + each: each.name for each in Vector}}

    @cached_property
    def editor_vectors(self) -> dict[int, str]:
        """Those that CINT sets."""
        return {self.area.keylog: "DECODE_KEY"}

    @cached_property
    def all_vectors(self) -> dict[int, str]:
        return {**self.vectors, **self.basic_vectors, **self.editor_vectors}

    @cached_property
    def vector_of(self) -> dict[str, int]:
        """A call that has a vector goes through it."""
        return {name: vector for vector, name in self.vectors.items()}

    @cached_property
    def name_at(self) -> dict[int, str]:
        return {address: name for name, address in self.entries.items()}
