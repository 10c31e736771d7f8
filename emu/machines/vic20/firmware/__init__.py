"""The VIC-20's edition of the KERNAL."""

from emu.machines.cbm.classic.edition import (
    INTERRUPT_VECTORS,
    LOAD_AND_RUN,
    RECORD_PROMPT,
    ClassicEdition,
    basic_numbers,
)
from emu.machines.cbm.classic.workarea import AREA
from emu.machines.cbm.kernal.edition import BASIC_VECTORS, JUMP_TABLE
from emu.machines.vic20.firmware import costs
from emu.machines.vic20.firmware.entries import BASIC_ROM, ENTRIES
from emu.machines.vic20.layout import LAYOUT

KERNAL = ClassicEdition(
    area=AREA,
    costs=costs,
    layout=LAYOUT,
    columns=22,
    rows=23,
    line_rows=4,
    colours=8,
    colour_page=0x94,
    colour_table=0xE921,
    vector_table=0xFD6D,
    ink=6,  # blue
    cleared_ink=1,  # white
    finds_long_prompts=False,
    load_and_run=LOAD_AND_RUN,
    record_prompt=RECORD_PROMPT,
    stop_down=0xFE,
    entries=ENTRIES,
    jump_table={address: name for address, name in JUMP_TABLE.items() if address >= 0xFF8A},
    interrupt_vectors=INTERRUPT_VECTORS,
    basic_vectors=BASIC_VECTORS,
    lintmp=0xF2,
    pal_flag=None,
    has_empty_drive=True,
    timeout_byte=0xDC,
    basic_rom=BASIC_ROM,
    keyword_table=BASIC_ROM + 0x9E,
    numbers=basic_numbers(BASIC_ROM),
    key_tables=(0xEC5E, 0xEC9F, 0xECE0, 0xEDA3),
    row_table=0xEDFD,
    chrget_keeps_y=True,
    io_base=0x9110,
    timers=(0x9114, 0x9115, 0x9118, 0x9119),
)
