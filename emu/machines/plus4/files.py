"""The files of the Plus/4 and the C16."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from emu.machines.cbm.formats import shared
from emu.machines.cbm.formats.clues import BASIC_35, CHIP, MEMORY
from emu.media.tap import HALF_WAVES, Recorder

if TYPE_CHECKING:
    from emu.machines.notation import Notation

START, AFTER_GRAPHIC = 0x1001, 0x4001

_CLUES = replace(
    BASIC_35,
    title="Plus/4",
    names=r"plus ?4|c ?1?16|commodore ?16|264",
    in_strings=BASIC_35.in_strings + r"|\{(?:flon|flof|dblu|blgn)",
    addresses={
        range(0xFF00, 0xFF40): CHIP,
        range(0x0800, 0x1000): MEMORY,
        range(1339, 1352): MEMORY,
        range(239, 240): MEMORY,
    },
)
_TAPE = Recorder(
    b"C16-TAPE-RAW",
    HALF_WAVES,
    platform=2,
    lengths=(54, 106, 212),
    leaders=(16384, 16384, 700),
    block_end=b"M",
)


def _notation() -> Notation:
    from basic.cbm.v35.syntax import SYNTAX
    from emu.machines.cbm.formats.notation import CbmNotation

    return CbmNotation(SYNTAX, (START, AFTER_GRAPHIC), ted_colours=True, disk_load='DLOAD"*"')


FILES = shared.files(_CLUES, _TAPE, _notation)
