"""The places in BASIC that machine code jumps to: its start, its errors, its prompt and its printing."""

from __future__ import annotations

from functools import partial
from typing import cast

from basic.core.errors import BasicError, Fault
from basic.msx.interpreter import MsxBasic
from basic.msx.startup import UNDEFINED_USR
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries.table import NoReturnError, Registers, entries_for, entry

_LONGEST_MESSAGE = 255


@entries_for(
    {
        0x4055: Fault.SYNTAX,
        0x4058: Fault.DIVISION_BY_ZERO,
        0x4067: Fault.OVERFLOW,
        0x406D: Fault.TYPE_MISMATCH,
        UNDEFINED_USR: Fault.ILLEGAL_QUANTITY,
    }
)
def fail(fault: Fault, bios: Bios, r: Registers) -> None:
    raise BasicError(fault)


@entry(0x406F)
def error(bios: Bios, r: Registers) -> None:
    raise BasicError(r.de & 0xFF)


@entry(0x409B)  # the warm start
@entry(0x411F)
def ready(bios: Bios, r: Registers) -> None:
    raise NoReturnError(bios.machine.basic.ready)


@entry(0x4601)
def newstt(bios: Bios, r: Registers) -> None:
    """BASIC goes on from the end of a statement, which HL points to."""
    raise NoReturnError(partial(_go_on, _basic(bios), r.hl))


@entry(0x73AC)
def run(bios: Bios, r: Registers) -> None:
    def start() -> None:
        _basic(bios).clear()
        _go_on(_basic(bios), _basic(bios).program.start - 1)

    raise NoReturnError(start)


def _go_on(basic: MsxBasic, position: int) -> None:
    basic.task = None
    basic.jump(position)


@entry(0x3412)
def linprt(bios: Bios, r: Registers) -> None:
    bios.machine.basic.print(b"%d" % r.hl)


@entry(0x6678)
def strout(bios: Bios, r: Registers) -> None:
    bios.machine.basic.print(
        bios.slots.read_block(r.hl, _LONGEST_MESSAGE).replace(b'"', b"\0").partition(b"\0")[0]
    )


@entry(0x014D)
def outdlp(bios: Bios, r: Registers) -> None:
    _basic(bios).channels.to_printer(bytes([r.a]))


@entry(0x0000)
def chkram(bios: Bios, r: Registers) -> None:
    """The program is lost, but the memory that held it is not wiped."""

    def reset() -> None:
        _basic(bios).channels.close_all()
        bios.reset()
        _basic(bios).start()

    raise NoReturnError(reset)


def _basic(bios: Bios) -> MsxBasic:
    return cast(MsxBasic, bios.machine.basic)
