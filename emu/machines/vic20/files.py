"""The VIC-20's files."""

from dataclasses import replace
from importlib import import_module

from emu.machines.cbm.formats import shared
from emu.machines.cbm.formats.clues import ANY, CHIP, CLASSIC_VARIABLES, MEMORY

_CLUES = replace(
    ANY,
    title="VIC-20",
    names=r"vic ?20|vc ?20|vic(?! ?(?:ii|2))|(?<=[a-z])20",
    addresses={
        range(0x9000, 0x9010): CHIP,
        range(0x9110, 0x9130): CHIP,
        range(0x9400, 0x9800): CHIP,  # colour memory
        range(0x1C00, 0x2000): MEMORY,  # the screen, and the usual place for characters
        **CLASSIC_VARIABLES,
    },
)

FILES = shared.files(
    _CLUES,
    replace(shared.CLASSIC_TAPE, platform=1, also_reads=(0,)),
    lambda: import_module("emu.machines.vic20.formats.notation").NOTATION,
)
