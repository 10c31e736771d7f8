"""The Plus/4's edition of the KERNAL."""

from emu.chips import ted
from emu.machines.cbm.kernal.edition import (
    BASIC_VECTORS,
    CBINV,
    CINV,
    HALF,
    JUMP_TABLE,
    ONE,
    PI,
    TEN,
    Edition,
)
from emu.machines.plus4.firmware import costs
from emu.machines.plus4.firmware.entries import ENTRIES
from emu.machines.plus4.firmware.window import COLUMNS, ROWS
from emu.machines.plus4.firmware.workarea import AREA, ITIME
from emu.machines.plus4.hardware.board import IO, STOP_DOWN
from emu.machines.plus4.layout import LAYOUT

KERNAL = Edition(
    area=AREA,
    costs=costs,
    layout=LAYOUT,
    columns=COLUMNS,
    rows=ROWS,
    colours=16,
    load_and_run=b'D\xcc"*\rRUN\r',
    record_prompt=b"\rPRESS PLAY & RECORD ON TAPE",
    stop_down=STOP_DOWN,
    entries=ENTRIES,
    jump_table={**JUMP_TABLE, 0xFF4C: "PRINT", 0xFF4F: "PRIMM", 0xFF52: "MONITOR", 0xFFF9: "START"},
    interrupt_vectors={ITIME: "TICK", CINV: "SERVE_IRQ", CBINV: "BREAK"},
    basic_vectors={**BASIC_VECTORS, 0x030C: "NESCLK", 0x030E: "NESCPR", 0x0310: "NESCEX"},
    key_tables=(0xE026, 0xE067, 0xE0A8, 0xE0E9),
    row_table=0xD802,
    keyword_table=0x818E,
    numbers={0x9FF0: ONE, 0xA5A3: HALF, 0xA179: TEN, 0x9439: PI},
    chrget_keeps_y=False,
    has_empty_drive=False,
    timeout_byte=0x0D,
    io_base=IO,
    timers=tuple(range(ted.BASE + ted.TIMER_1, ted.BASE + ted.TIMER_3)),
)
