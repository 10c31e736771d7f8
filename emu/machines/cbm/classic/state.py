"""What a snapshot holds of the VIC-20's and the C64's firmware."""

from basic.cbm.v2.records import RECORDS
from emu.machines.cbm.state import COMMODORE_RECORDS, COMMODORE_STATE
from emu.machines.state import classes

CLASSIC_STATE = {
    **COMMODORE_STATE,
    "screen.scrolls": "screen.rows.scrolls",
    "basic.strings_anywhere": "basic.heap.anywhere",
}
CLASSIC_RECORDS = {**COMMODORE_RECORDS, **RECORDS, **classes("emu.machines.cbm.classic.scrolling", "Scroll")}
