"""The ROM's entries as machine code sees them: registers in, the Python routine, registers out.

The modules fill `ENTRIES` as they are imported.
Each function has its entry's name. Registers that the real routine merely spoils are left as they were.
Left out, besides what the modules say: reading and writing tape.
"""

from __future__ import annotations

from basic.core.errors import UnsupportedError
from basic.core.tasks import Progress
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.entries import basic, devices, graphics, reading, screen, system  # noqa: F401
from emu.machines.msx.firmware.entries.mathpack import arithmetic, text  # noqa: F401
from emu.machines.msx.firmware.entries.table import ENTRIES, Registers

# These pass control on, so the processor serves them.
CALSLT = 0x001C
CALLF = 0x0030
CALBAS = 0x0159
INTER_SLOT_CALLS = (CALSLT, CALLF, CALBAS)


def serve(bios: Bios, address: int, registers: Registers) -> Progress:
    if address not in ENTRIES:
        raise UnsupportedError(f"there is no ROM routine at &H{address:04X}")
    if ENTRIES[address](bios, registers) is Progress.BLOCKED:
        return Progress.BLOCKED
    bios.clock.now += costs.BIOS_CALL
    return Progress.DONE
