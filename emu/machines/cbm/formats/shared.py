"""What the three Commodores' descriptions of their files have in common."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from emu.machines.cbm.formats import clues
from emu.machines.cbm.formats.naming import CbmNaming
from emu.machines.files import Capacity, Clues, Files
from emu.media import d64, d81, p00, t64
from emu.media.tap import Recorder

if TYPE_CHECKING:
    from emu.machines.notation import Notation

# The C64 and the VIC-20 record alike, and early tools marked every tape as a C64's.
CLASSIC_TAPE = Recorder(
    b"C64-TAPE-RAW", version=1, platform=0, lengths=(47, 66, 86), leaders=(27136, 5376, 79), block_end=b"LS"
)


def files(own: Clues, recorder: Recorder, notation: Callable[[], Notation]) -> Files:
    return Files(
        images=(d64.FORMAT, d81.FORMAT, recorder.format(), t64.FORMAT, p00.FORMAT),
        tokenised=".prg",
        is_tokenised=lambda data: data.startswith((b"\0", b"\1")),  # BASIC starts just after a page does
        notation=cache(notation),
        clues=own,
        relatives=(clues.C128, clues.PET),
        naming=CbmNaming(),
        capacity=Capacity(block_size=254, blocks=664, files=144),
    )
