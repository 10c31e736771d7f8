"""The C64's files."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from emu.machines.cbm.formats import shared
from emu.machines.cbm.formats.clues import ANY, C64_CHIPS, C64_SCREEN, CLASSIC_VARIABLES, MEMORY

if TYPE_CHECKING:
    from emu.machines.notation import Notation

START = 0x0801

_CLUES = replace(
    ANY,
    title="C64",
    names=r"c ?64|commodore ?64|(?<=[a-z])(?<!base)64",
    addresses={
        **C64_CHIPS,
        **C64_SCREEN,
        **CLASSIC_VARIABLES,
        range(0xC000, 0xD000): MEMORY,
        range(0xE500, 0xEB00): MEMORY,
    },
)


def _notation() -> Notation:
    from basic.cbm.v2.syntax import SYNTAX
    from emu.machines.cbm.formats.notation import CbmNotation

    return CbmNotation(SYNTAX, (START,), ted_colours=False, disk_load='LOAD"*",8')


FILES = shared.files(_CLUES, shared.CLASSIC_TAPE, _notation)
