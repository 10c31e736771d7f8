"""The variables of the Plus/4's KERNAL, under Commodore's names."""

from emu.machines.cbm.kernal.edition import Area

AREA = Area(
    status=0x90,
    stkey=0x91,
    ldtnd=0x97,
    dfltn=0x98,
    dflto=0x99,
    msgflg=0x9A,
    eal=0x9D,
    time=0xA3,
    fnlen=0xAB,
    la=0xAC,
    sa=0xAD,
    fa=0xAE,
    fnadr=0xAF,
    stal=0xB2,
    memuss=0xB4,
    rvs=0xC2,
    lsxp=0xC4,
    lstp=0xC5,
    sfdx=0xC6,
    crsw=0xC7,
    pntr=0xCA,
    qtsw=0xCB,
    tblx=0xCD,
    data=0xCE,
    insrt=0xCF,
    keytab=0xEC,
    ndx=0xEF,
    iopen=0x0318,
    lat=0x0509,
    fat=0x0513,
    sat=0x051D,
    keyd=0x0527,
    memstr=0x0531,
    msiz=0x0533,
    timout=0x0535,
    color=0x053B,
    hibase=0x053E,
    xmax=0x053F,
    rptflg=0x0540,
    kount=0x0541,
    delay=0x0542,
    shflag=0x0543,
    lstshf=0x0544,
    keylog=0x0545,
    mode=0x0547,
    lstchr=0x07EB,
    sareg=0x07F2,
    lstx=0x07F6,
)

# The system
SAVEA = 0x0110  # A, Y and X, for whoever calls SAVE_REGISTERS
DEJAVU = 0x0508  # says that a reset is a warm one

# The interrupt
GRAPHM = 0x83  # the mode that it gives the screen
SPLIT, MULTICOLOUR = 0x40, 0x80  # in GRAPHM
ITIME = 0x0312  # a vector: once a frame, before the clock, sound and keyboard
MTIMLO = 0x04FC  # for each voice, the frames until it stops, negated: two low bytes
MTIMHI = 0x04FE  # and two high bytes
FFRMSK = 0x07FA  # for the text of a split screen: whether its font is in ROM
VMBMSK = 0x07FB  # where a bitmap's colours are
PALCNT = 0x07FD  # frames until the next extra jiffy

# BASIC's routines in RAM, and what it keeps for them
FETCHED_THROUGH = 0x3B, 0x22, 0x24, 0x6F, 0x5F, 0x64  # pointers: TXTPTR, INDEX, INDEX2, STRNG1, LOWTR, FACMO
ADRAY1 = 0x02F2  # the address of a routine that makes an integer of the accumulator
ADRAY2 = 0x02F4  # and of one that does the opposite
CHRGET = 0x0473
CHRGOT = 0x0479
INDSUB = 0x0494  # fetches a byte from under the ROM, for PEEK among others
FETCH_BANK = 0x0498  # within it: the instruction that switches the ROM out
INDTXT = 0x04A5  # the first of six such routines, one for each of those pointers

# The screen
TEDATR = 0x0800
TEDSCN = 0x0C00
PNT = 0xC8  # the cursor's row, in screen memory
USER = 0xEA  # and in colour memory
COLKEY = 0x0113  # the attributes that the sixteen colour codes select
FLASH = 0x053C
SCBOT = 0x07E5  # the window
SCTOP = 0x07E6
SCLF = 0x07E7
SCRT = 0x07E8
SCRDIS = 0x07E9  # bit 7: do not scroll, bit 6: do not link lines
INSFLG = 0x07EA  # bit 7: every character is inserted
LOGSCR = 0x07EC  # bit 7: scroll by logical lines
BITABL = 0x07EE  # a bit for each row that continues the one above, the top row first
COLSW = 0x07F9  # bit 7: ignore COLKEY

# Reading a line
INDX = 0xC3  # the column at which it ends
LINTMP = 0x0549  # and the row

# The keyboard
STPFLG = 0xF0  # Ctrl-S has paused printing
KYNDX = 0x055D  # how much of a function key's text is still to come
KEYIDX = 0x055E  # and where it is
KEYBUF = 0x055F  # the lengths of the eight function keys' texts
PKYBUF = 0x0567  # the texts, end to end
STPDSB = 0x07F7  # Ctrl-S does not pause
