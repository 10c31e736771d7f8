"""The system variables that only BASIC 3.5 has, and those of the KERNAL that it uses directly."""

from basic.cbm.workarea import WorkArea

AREA = WorkArea(txtptr=0x3B, oldlin=0x0259, oldtxt=0x025B, rndx=0x0503, usrpok=0x0500, no_usr=0x991C)

RAM_START, RAM_END = 0x1000, 0xFD00
STKTOP = 0x07B0  # the stack of loops and calls grows down from here

# The interpreter
AUTINC = 0x73
TOS = 0x7C  # how far the stack of loops and calls has got
RUNMOD = 0x81  # bit 7: a program is running
TRCFLG = 0x02EB
PUCHRS = 0x04E7  # the four characters of PUDEF
ERRNUM = 0x04EF
ERRLIN = 0x04F0
TRAPNO = 0x04F2  # the line of the error handler; none if its high byte is 255
TMPTRP = 0x04F4  # that high byte, while the handler runs
ERRTXT = 0x04F5

NONE = 0xFF  # in ERRNUM, and in the high byte of TRAPNO or ERRLIN
MVDFLG = 0x75  # the program has been moved up to make room for a bitmap

# The KERNAL
RAMROM = 0x07F8  # bit 7: the monitor shows the RAM under the ROM
KEYBUF = 0x055F  # the lengths of the eight function keys' texts
PKYBUF = 0x0567  # the texts, end to end
NDX = 0xEF  # how many keys are in the buffer
KEYD = 0x0527
