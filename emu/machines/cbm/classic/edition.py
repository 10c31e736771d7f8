"""How the VIC-20's KERNAL and the C64's differ from each other."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from emu.machines.cbm.classic.workarea import NMINV
from emu.machines.cbm.kernal.edition import CBINV, CINV, HALF, ONE, PI, TEN, Edition

LOAD_AND_RUN = b"LOAD\rRUN\r"
RECORD_PROMPT = b"PRESS RECORD & PLAY ON TAPE"
INTERRUPT_VECTORS = {CINV: "SERVE_IRQ", CBINV: "BREAK", NMINV: "SERVE_NMI"}


@dataclass(frozen=True)
class ClassicEdition(Edition):
    line_rows: int  # the most that a logical line has
    colour_page: int  # of colour RAM
    colour_table: int  # in the ROM: their control codes
    vector_table: int  # there too: what RESTOR copies
    ink: int
    cleared_ink: int | None  # the colour of a cleared cell, if it is not the cursor's
    finds_long_prompts: bool  # INPUT leaves out a prompt that has run onto a second row
    lintmp: int  # the variable that has the row which is being opened
    pal_flag: int | None  # the variable that tells a PAL machine
    basic_rom: int


# BASIC 2's entries, by their distance from the start of its ROM, which is the same on both.
_BASIC_ENTRIES = {
    # Its text and its formulas
    "CHKCLS": 0x0EF7,
    "CHKOPN": 0x0EFA,
    "CHKCOM": 0x0EFD,
    "SYNCHR": 0x0EFF,
    "FRMNUM": 0x0D8A,
    "FRMEVL": 0x0D9E,
    "CHKNUM": 0x0D8D,
    "CHKSTR": 0x0D8F,
    "PARCHK": 0x0EF1,
    "EVAL": 0x0E83,
    "EVAL_HERE": 0x0E8D,
    "PTRGET": 0x108B,
    "ISLETC": 0x1113,
    "FIN": 0x1CF3,
    "LINGET": 0x096B,
    "STRSPA": 0x147D,
    "STRLIT": 0x1487,
    "PUTNEW": 0x14CA,
    "GETSPA": 0x14F4,
    "GARBAG": 0x1526,
    "FRESTR": 0x16A3,
    "FREFAC": 0x16A6,
    "LEN": 0x177C,
    "LEN1": 0x1782,
    "GTBYTC": 0x179B,
    "GETBYT": 0x179E,
    "CONINT": 0x17A1,
    "GETNUM": 0x17EB,
    "COMBYT": 0x17F1,
    "GETADR": 0x17F7,
    "FLPINT": 0x11AA,
    "GIVAYF": 0x1391,
    "SNGFLT": 0x13A2,
    # Arithmetic
    "FADDH": 0x1849,
    "FSUB": 0x1850,
    "FSUBT": 0x1853,
    "FADD": 0x1867,
    "FADDT": 0x186A,
    "LOG": 0x19EA,
    "FMULT": 0x1A28,
    "FMULTT": 0x1A2B,
    "CONUPK": 0x1A8C,
    "MUL10": 0x1AE2,
    "DIV10": 0x1AFE,
    "FDIV": 0x1B0F,
    "FDIVT": 0x1B12,
    "MOVFM": 0x1BA2,
    "MOVMF": 0x1BD4,
    "MOVFA": 0x1BFC,
    "MOVAF": 0x1C0C,
    "MOVEF": 0x1C0F,
    "ROUND": 0x1C1B,
    "SIGN": 0x1C2B,
    "SGN": 0x1C39,
    "FLOAT": 0x1C3C,
    "FLOATC": 0x1C49,
    "ABS": 0x1C58,
    "FCOMP": 0x1C5B,
    "QINT": 0x1C9B,
    "INT": 0x1CCC,
    "FOUT": 0x1DDD,
    "SQR": 0x1F71,
    "FPWRT": 0x1F7B,
    "NEGOP": 0x1FB4,
    "EXP": 0x1FED,
    "AYINT": 0x11BF,
    # Printing
    "CRDO": 0x0AD7,
    "STROUT": 0x0B1E,
    "OUTDO": 0x0B47,
    "INPRT": 0x1DC2,
    "PRINT_LINE_NUMBER": 0x1DC9,
    "LINPRT": 0x1DCD,
    "STRPRT": 0x0B21,
    "PRINT_AT_INDEX": 0x0B24,
    "PRINT_REST": 0x0B28,
    "OUTSPC": 0x0B3B,
    "PRINT_BLANK": 0x0B3F,
    "PRINT_CURSOR_RIGHT": 0x0B42,
    "OUTQST": 0x0B45,
    "INLIN": 0x0560,
    # Statements
    "NEW_STATEMENT": 0x0642,
    "GOTO_STATEMENT": 0x08A0,
    "DATA_STATEMENT": 0x08F8,
    "REM_STATEMENT": 0x093B,
    "LET_STATEMENT": 0x09A5,
    "PRINT_FROM_HERE": 0x0A9D,
    "PRINT_STATEMENT": 0x0AA0,
    "PRINT_ITEMS": 0x0AA4,
    "GET_STATEMENT": 0x0B7B,
    "READ_STATEMENT": 0x0C06,
    "DIM_STATEMENT": 0x1081,
    "POKE_STATEMENT": 0x1824,
    # The program
    "FNDLIN": 0x0613,
    "BLTU": 0x03BF,
    "MOVE_PAGES": 0x03EC,
    "RESTORE": 0x081D,
    "LNKPRG": 0x0533,
    "SCRTCH": 0x0644,
    "RUNC": 0x0659,
    "CLR": 0x0660,
    "STXTPT": 0x068E,
    "GOTO": 0x08A3,
    "NEWSTT": 0x07AE,
    # The ways out
    "ERROR": 0x0437,
    "READY": 0x0474,
    "MAIN": 0x0480,
    "SYNTAX_ERROR": 0x0F08,
    "ILLEGAL_QUANTITY": 0x1248,
    "OUT_OF_MEMORY": 0x0435,
    "UNDEFINED_STATEMENT": 0x08E3,
    "TYPE_MISMATCH": 0x0D99,
    "OVERFLOW": 0x197E,
    "DIVISION_BY_ZERO": 0x1B8A,
    # Where its vectors lead
    "NMAIN": 0x0483,
    "NCRNCH": 0x057C,
    "NQPLOP": 0x071A,
    "NGONE": 0x07E4,
    "EXECUTE": 0x07E7,
    "LIST_CHARACTER": 0x06F3,
    "NEVAL": 0x0E86,
}


def basic_entries(start: int) -> Mapping[str, int]:
    return {name: start + offset for name, offset in _BASIC_ENTRIES.items()}


def basic_numbers(start: int) -> Mapping[int, bytes]:
    return {start + 0x19BC: ONE, start + 0x1F11: HALF, start + 0x1AF9: TEN, start + 0x0EA8: PI}
