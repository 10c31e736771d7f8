"""What a snapshot of the VIC-20 holds."""

from emu.machines.cbm.classic.state import CLASSIC_RECORDS, CLASSIC_STATE
from emu.machines.state import State, attributes

_VIA = "registers settled timer_1 timer_2 armed timeouts pb7 edge_taken"

STATE = State(
    {
        **CLASSIC_STATE,
        **attributes("matrix", "hardware.matrix.", "keys lines joysticks"),
        **attributes("via_1", "hardware.via_1.", _VIA),
        **attributes("via_2", "hardware.via_2.", _VIA),
        "vic.registers": "hardware.vic.registers",
        "video.colour_ram": "hardware.colour_ram",
        "video.notes": "hardware.raster.notes",
    },
    CLASSIC_RECORDS,
)
