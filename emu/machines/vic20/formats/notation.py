"""A VIC-20 keeps its program at one of three addresses, according to its memory."""

from __future__ import annotations

import re

from basic.cbm.v2.syntax import SYNTAX
from emu.machines.cbm.formats.notation import CbmNotation
from emu.machines.notation import Program
from emu.media.volume import StoredFile

# By the expansion, in KB: where BASIC's memory starts and ends. From 8 KB up, the screen moves too.
MEMORY = {
    0: (0x1001, 0x1E00),
    3: (0x0401, 0x1E00),
    8: (0x1201, 0x4000),
    16: (0x1201, 0x6000),
    24: (0x1201, 0x8000),
}
MOVES_THE_SCREEN = 8
VARIABLES = 512  # the least that a program for an expanded machine is taken to need

_NAMED_SIZE = re.compile(r"(?<![0-9])(3|8|16|24) ?kb?(?![a-z])", re.IGNORECASE)
_USUAL_SCREEN, _MOVED_COLOURS = re.compile(rb"\b(?:7680|38400)\b"), re.compile(rb"\b37888\b")


class Vic20Notation(CbmNotation):
    def start(self, ram: int | None) -> int:
        return MEMORY[ram or 0][0]

    def read_file(self, file: StoredFile) -> Program:
        address = self.split(file.data)[0]
        ram = next((ram for ram, (start, _) in MEMORY.items() if start == address), None)
        return super().read_file(file)._replace(ram=ram)

    def ram_for(self, program: Program, name: str) -> int:
        """The least that holds it, but no less than its load address, its name or its POKEs ask for."""
        named = _NAMED_SIZE.search(name)
        least = max(program.ram or 0, int(named[1]) if named else 0)
        if (
            program.ram is None
            and _MOVED_COLOURS.search(program.stored)
            and not _USUAL_SCREEN.search(program.stored)
        ):
            least = max(least, MOVES_THE_SCREEN)
        for ram, (start, end) in MEMORY.items():
            if ram >= least and len(program.stored) + VARIABLES * (ram >= MOVES_THE_SCREEN) <= end - start:
                return ram
        return max(MEMORY)


NOTATION = Vic20Notation(
    SYNTAX, [start for start, _ in MEMORY.values()], ted_colours=False, disk_load='LOAD"*",8'
)
