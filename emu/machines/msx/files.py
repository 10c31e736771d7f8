"""The MSX's files."""

from importlib import import_module

from emu.machines.files import Capacity, Files
from emu.machines.msx.formats import clues, marks, tape
from emu.machines.msx.formats.naming import MsxNaming
from emu.media import dsk

FILES = Files(
    images=(dsk.FORMAT, tape.CAS, tape.WAV),
    tokenised=".tok",
    is_tokenised=marks.is_tokenised,
    notation=lambda: import_module("emu.machines.msx.formats.notation").NOTATION,
    clues=clues.MSX,
    relatives=(clues.MSX2,),
    naming=MsxNaming(),
    capacity=Capacity(block_size=1024, blocks=713, files=112),  # 720 KB
)
