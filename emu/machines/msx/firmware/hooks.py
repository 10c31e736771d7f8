"""The hooks: five bytes of RAM each, which the firmware calls on its way. One that is not set holds RET.

The interrupt's two are in `workarea`, and BASIC names its own.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from emu.machines.msx.firmware.workarea import RET

H_CHPU = 0xFDA4  # CHPUT
H_DSPC = 0xFDA9  # the cursor is shown
H_ERAC = 0xFDAE  # and erased
H_DSPF = 0xFDB3  # DSPFNK
H_ERAF = 0xFDB8  # ERAFNK
H_TOTE = 0xFDBD  # TOTEXT
H_CHGE = 0xFDC2  # CHGET
H_INIP = 0xFDC7  # the font is loaded
H_KEYC = 0xFDCC  # a key is decoded
H_KYEA = 0xFDD1  # one that gives no ordinary character
H_NMI = 0xFDD6
H_PINL = 0xFDDB  # PINLIN
H_QINL = 0xFDE0  # QINLIN
H_INLI = 0xFDE5  # INLIN
H_ISFL = 0xFEDF  # ISFLIO
H_OUTD = 0xFEE4  # OUTDO
H_PHYD = 0xFFA7  # PHYDIO
H_FORM = 0xFFAC  # FORMAT
H_LPTO = 0xFFB6  # LPTOUT
H_LPTS = 0xFFBB  # LPTSTT

# The register pairs that a routine has pushed by the time that it calls its hook, from the first.
SAVED = {H_CHPU: ("hl", "de", "bc", "af"), H_CHGE: ("hl", "de", "bc"), H_OUTD: ("af",)}


class HookResult(NamedTuple):
    skips: bool  # it took its return address off the stack, and so returned from the routine too
    a: int
    bc: int
    de: int
    hl: int


class Hooks:
    def __init__(self, ram: bytearray) -> None:
        self.ram = ram
        self.run: Callable[[int, HookResult], HookResult]  # the processor gives this

    def call(self, hook: int, a: int = 0, bc: int = 0, de: int = 0, hl: int = 0) -> HookResult:
        unchanged = HookResult(False, a, bc, de, hl)
        return unchanged if self.ram[hook] == RET else self.run(hook, unchanged)

    def skips(self, hook: int, a: int = 0) -> bool:
        """Call it. True if the rest of the routine is to be left out."""
        return self.ram[hook] != RET and self.call(hook, a).skips
