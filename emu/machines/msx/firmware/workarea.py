"""The system variables that the BIOS uses, and what the work area holds at power-on."""

from __future__ import annotations

from basic.core.memory import set_word, word_bytes
from emu.machines.msx.hardware.board import key_place

WORK_AREA = 0xF380  # where they start

# The screen
LINL40 = 0xF3AE  # width of SCREEN 0
LINL32 = 0xF3AF  # width of SCREEN 1
LINLEN = 0xF3B0  # width now
CRTCNT = 0xF3B1  # rows
CLMLST = 0xF3B2  # the last column at which a comma in PRINT can move along
TXTNAM = 0xF3B3  # five table addresses for each mode
GRPCGP = 0xF3CB  # among them, the patterns of SCREEN 2
MLTCGP = 0xF3D5  # and of SCREEN 3
CSRY = 0xF3DC  # cursor row, from 1
CSRX = 0xF3DD  # cursor column, from 1
CNSDFG = 0xF3DE  # the function keys are shown
RG0SAV = 0xF3DF  # copies of the eight VDP registers
RG1SAV = RG0SAV + 1
STATFL = 0xF3E7  # the VDP's status at the last interrupt
FORCLR, BAKCLR, BDRCLR = range(0xF3E9, 0xF3EC)
TTYPOS = 0xF661  # the column that PRINT counts from
CGPNT = 0xF91F  # the font's slot, then its address
NAMBAS = 0xF922  # name table
CGPBAS = 0xF924  # pattern table
PATBAS = 0xF926  # sprite patterns
ATRBAS = 0xF928  # sprite attributes
LINTTB = 0xFBB2  # for each row: zero if its line goes on in the next
FSTPOS = 0xFBCA  # the row and the column where a reply starts
CODSAV = 0xFBCC  # the character under the cursor
FNKSWI = 0xFBCD  # 1 while F1 to F5 are shown, 0 for F6 to F10
GRPHED = 0xFCA6  # the last character was the prefix of a graphic one
ESCCNT = 0xFCA7  # how far an escape sequence has come
INSFLG = 0xFCA8  # insert mode
CSRSW = 0xFCA9  # the cursor shows while a program runs
CSTYLE = 0xFCAA  # the cursor is an underline
SCRMOD = 0xFCAF
OLDSCR = 0xFCB0  # the last text mode

TEXT_40, TEXT_32, GRAPHICS, MULTICOLOUR = range(4)  # in those two

# Drawing
ATRBYT = 0xF3F2  # the ink: the colour that is being drawn in
ASPCT1 = 0xF40B  # CIRCLE's usual width, in 256ths of its height
ASPCT2 = 0xF40D  # its usual height, in 256ths of its width
CLOC = 0xF92A  # the video address of the current pixel
CMASK = 0xF92C  # its bits in that byte
BRDATR = 0xFCB2  # the colour at which PAINT stops
GRPACX, GRPACY = 0xFCB7, 0xFCB9  # where text is drawn

# The keyboard
CLIKSW = 0xF3DB  # key click
TRGFLG = 0xF3E8  # the five triggers at the last scan
SCNCNT = 0xF3F6  # frames until the next scan
REPCNT = 0xF3F7  # scans until held keys repeat
PUTPNT = 0xF3F8
GETPNT = 0xF3FA
FNKSTR = 0xF87F  # ten function-key strings
BASROM = 0xFBB1  # the program is in a cartridge, or claims to be, and cannot be stopped
CLIKFL = 0xFBD9  # this scan has clicked
OLDKEY = 0xFBDA
NEWKEY = 0xFBE5
KEYBUF = 0xFBF0
KEYBUF_END = 0xFC18
INTFLG = 0xFC9B  # Stop or Ctrl-Stop was pressed
CAPST = 0xFCAB
KANAST = 0xFCAC  # the accent that the dead key has chosen

CTRL_STOP, PAUSE = 3, 4  # in INTFLG

# The interrupt
QUEUES = 0xF3F3  # the address of QUETAB
QUETAB = 0xF959
VOICAQ = 0xF975  # the first queue's bytes
VOICEN = 0xFB38  # the voice that PLAY is working on
MUSICF = 0xFB3F  # a bit for each voice that is playing
PLYCNT = 0xFB40  # PLAY statements that are queued and have not begun
VCBA = 0xFB41  # the first voice's block
FNKFLG = 0xFBCE  # for each function key: it is trapped
ONGSBF = 0xFBD8  # how many traps are ready to be taken
TRPTBL = 0xFC4C  # for each trap: its state, and the address of its line
JIFFY = 0xFC9E  # followed by INTVAL
INTCNT = 0xFCA2

# The rest
MAXUPD = 0xF3EC  # two jumps, which LINE fills in
MINUPD = 0xF3EF
FRCNEW = 0xF3F5
CS1200 = 0xF3FC  # cassette timings: for 1200 baud, for 2400, and those in use
BUF = 0xF55E  # the line as it was typed
AUTFLG = 0xF6AA  # AUTO is offering line numbers
PTRFIL = 0xF864  # the file that output goes to

# The hooks, which the firmware calls
HOOKS = 0xFD9A
H_KEYI = 0xFD9A
H_TIMI = 0xFD9F
HOOKS_END = 0xFFCA
RET = 0xC9  # the Z80 instruction that an unused hook is filled with
JP = 0xC3

FONT = 0x1BBF
FUNCTION_KEY_SIZE = 16

_SUBSLOTS = 0xFFFF  # a register in an expanded slot, and plain RAM here
_AFTER_SLOT_SEARCH = 0xF0  # what the search for such slots leaves there

_SHIFT_ROW, _SHIFT = key_place("shift")

_FUNCTION_KEYS = (
    *(b"color ", b"auto ", b"goto ", b"list ", b"run\r"),
    *(b"color 15,4,4\r", b'cload"', b"cont\r", b"list.\r\x1e\x1e", b"\x0crun\r"),
)

# For each mode: names, colours, patterns, sprite attributes, sprite patterns.
_TABLES = (
    *(0x0000, 0x0000, 0x0800, 0x0000, 0x0000),
    *(0x1800, 0x2000, 0x0000, 0x1B00, 0x3800),
    *(0x1800, 0x2000, 0x0000, 0x1B00, 0x3800),
    *(0x0800, 0x0000, 0x0000, 0x1B00, 0x3800),
)

_BAUD_1200 = (83, 92, 38, 45, 15)
_BAUD_2400 = (37, 45, 14, 22, 31)

_BYTES = {
    LINL40: (37,),
    LINL32: (29,),
    CRTCNT: (24,),
    CLMLST: (14,),
    CLIKSW: (1,),
    CNSDFG: (0xFF,),
    RG1SAV: (0xE0,),
    TRGFLG: (0xF1,),
    FORCLR: (15, 4, 4),
    MAXUPD: (JP,),
    MINUPD: (JP,),
    ATRBYT: (15,),
    FRCNEW: (0xFF,),
    SCNCNT: (1, 1),
    CS1200: _BAUD_1200 + _BAUD_2400 + _BAUD_1200,
    OLDKEY: (0xFF,) * (KEYBUF - OLDKEY),
    HOOKS: (RET,) * (HOOKS_END - HOOKS),
}

_WORDS = {
    QUEUES: QUETAB,
    PUTPNT: KEYBUF,
    GETPNT: KEYBUF,
    ASPCT1: 0x100,
    ASPCT2: 0x100,
    CGPNT + 1: FONT,
}


def initialise(ram: bytearray) -> None:
    ram[_SUBSLOTS] = _AFTER_SLOT_SEARCH
    ram[WORK_AREA:HOOKS_END] = bytes(HOOKS_END - WORK_AREA)
    for address, values in _BYTES.items():
        ram[address : address + len(values)] = values
    for address, value in _WORDS.items():
        set_word(ram, address, value)
    ram[TXTNAM : TXTNAM + 2 * len(_TABLES)] = b"".join(map(word_bytes, _TABLES))
    restore_function_keys(ram)


def restore_function_keys(ram: bytearray) -> None:
    """INIFNK"""
    strings = b"".join(text.ljust(FUNCTION_KEY_SIZE, b"\0") for text in _FUNCTION_KEYS)
    ram[FNKSTR : FNKSTR + len(strings)] = strings


def is_shifted(ram: bytearray) -> bool:
    """Whether Shift was down at the last scan."""
    return not ram[NEWKEY + _SHIFT_ROW] & _SHIFT
