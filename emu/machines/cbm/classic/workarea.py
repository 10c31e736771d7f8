"""The variables of the VIC-20's and the C64's KERNAL, under Commodore's names."""

from emu.machines.cbm.kernal.edition import Area

AREA = Area(
    status=0x90,
    stkey=0x91,
    ldtnd=0x98,
    dfltn=0x99,
    dflto=0x9A,
    msgflg=0x9D,
    time=0xA0,
    eal=0xAE,
    fnlen=0xB7,
    la=0xB8,
    sa=0xB9,
    fa=0xBA,
    fnadr=0xBB,
    stal=0xC1,
    memuss=0xC3,
    lstx=0xC5,
    ndx=0xC6,
    rvs=0xC7,
    lsxp=0xC9,
    lstp=0xCA,
    sfdx=0xCB,
    crsw=0xD0,
    pntr=0xD3,  # counted from the start of the logical line
    qtsw=0xD4,
    tblx=0xD6,
    data=0xD7,
    lstchr=0xD7,  # it has no place of its own
    insrt=0xD8,
    keytab=0xF5,
    lat=0x0259,
    fat=0x0263,
    sat=0x026D,
    keyd=0x0277,
    memstr=0x0281,
    msiz=0x0283,
    timout=0x0285,
    color=0x0286,
    hibase=0x0288,
    xmax=0x0289,
    rptflg=0x028A,
    kount=0x028B,
    delay=0x028C,
    shflag=0x028D,
    lstshf=0x028E,
    keylog=0x028F,
    mode=0x0291,
    sareg=0x030C,
    iopen=0x031A,
)

# The screen
SAL = 0xAC  # the row that is being copied
INDX = 0xC8  # the length of the line that is being handed over
PNT = 0xD1  # the cursor's logical line, in screen memory
LNMX = 0xD5  # its last column
LDTB1 = 0xD9  # for each row, its page; bit 7: it starts a logical line
USER = 0xF3  # the cursor's logical line, in colour memory
AUTODN = 0x0292  # not zero: a line that grows pushes the next ones down

# The cursor
BLNSW = 0xCC  # zero: it blinks
BLNCT = 0xCD  # ticks until it next does
GDBLN = 0xCE  # the character under it
BLNON = 0xCF  # not zero: that character is reversed
GDCOL = 0x0287  # and that character's colour

TAPE1 = 0xB2  # points at the tape's buffer
TBUFFR = 0x033C
NMINV = 0x0318

# BASIC's routine in RAM, and what it keeps for machine code
ADRAY1 = 0x03  # the address of a routine that makes an integer of the accumulator
ADRAY2 = 0x05  # and of one that does the opposite
CHRGET = 0x73
CHRGOT = 0x79
