"""The C64's edition of the KERNAL."""

from emu.machines.c64.firmware import costs
from emu.machines.c64.firmware.entries import BASIC_ROM, ENTRIES
from emu.machines.c64.layout import LAYOUT
from emu.machines.cbm.classic.edition import (
    INTERRUPT_VECTORS,
    LOAD_AND_RUN,
    RECORD_PROMPT,
    ClassicEdition,
    basic_numbers,
)
from emu.machines.cbm.classic.workarea import AREA
from emu.machines.cbm.kernal.edition import BASIC_VECTORS, JUMP_TABLE

KERNAL = ClassicEdition(
    area=AREA,
    costs=costs,
    layout=LAYOUT,
    columns=40,
    rows=25,
    line_rows=2,
    colours=16,
    colour_page=0xD8,
    colour_table=0xE8DA,
    vector_table=0xFD30,
    ink=14,  # light blue
    cleared_ink=None,
    finds_long_prompts=True,
    load_and_run=LOAD_AND_RUN,
    record_prompt=RECORD_PROMPT,
    stop_down=0x7F,
    entries=ENTRIES,
    jump_table=JUMP_TABLE,
    interrupt_vectors=INTERRUPT_VECTORS,
    basic_vectors=BASIC_VECTORS,
    lintmp=0x02A5,
    pal_flag=0x02A6,
    has_empty_drive=True,
    timeout_byte=0xC7,
    basic_rom=BASIC_ROM,
    keyword_table=BASIC_ROM + 0x9E,
    numbers=basic_numbers(BASIC_ROM),
    key_tables=(0xEB81, 0xEBC2, 0xEC03, 0xEC78),
    row_table=0xECF0,
    chrget_keeps_y=True,
    io_base=0xDC00,
    timers=(0xDC04, 0xDC05, 0xDC08, 0xDC09),
)
