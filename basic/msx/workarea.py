"""The system variables that MSX-BASIC uses, under their own names. The firmware lists those that it uses."""

WORK_AREA = 0xF380  # where they start

# The screen
LINL40 = 0xF3AE  # width of SCREEN 0
LINL32 = 0xF3AF  # width of SCREEN 1
LINLEN = 0xF3B0  # width now
CLMLST = 0xF3B2  # a comma in PRINT starts a new row from this column on
TXTNAM = 0xF3B3  # the first of the twenty table addresses that BASE gives
CSRY = 0xF3DC  # cursor row, from 1
CSRX = 0xF3DD  # cursor column, from 1
RG0SAV = 0xF3DF  # copies of the eight VDP registers
FORCLR = 0xF3E9
BAKCLR = 0xF3EA
BDRCLR = 0xF3EB
TTYPOS = 0xF661  # the column that PRINT counts from
SCRMOD = 0xFCAF
OLDSCR = 0xFCB0  # the last text mode

# Drawing
ATRBYT = 0xF3F2  # the ink: the colour that is being drawn in
ASPCT1 = 0xF40B  # CIRCLE's usual width, in 256ths of its height
ASPCT2 = 0xF40D  # its usual height, in 256ths of its width
BRDATR = 0xFCB2  # the colour at which PAINT stops
GXPOS = 0xFCB3  # with GYPOS: the far end of a line
GRPACX = 0xFCB7  # with GRPACY: the last position, from which STEP counts
DRWFLG = 0xFCBB  # the prefixes of DRAW's next move
DRWSCL = 0xFCBC  # DRAW's scale, in quarters
DRWANG = 0xFCBD  # DRAW's angle, in quarter turns

# The keyboard, the clock and the traps
CLIKSW = 0xF3DB  # key click
FNKSTR = 0xF87F  # ten function-key strings of sixteen bytes
ONGSBF = 0xFBD8  # how many traps are ready to fire
INTFLG = 0xFC9B  # Stop or Ctrl-Stop was pressed
JIFFY = 0xFC9E
INTVAL = 0xFCA0
INTCNT = 0xFCA2

# The memory map
ENDPRG = 0xF40F  # an empty program
KBFMIN = 0xF41E  # the colon before KBUF
KBUF = 0xF41F  # the direct statement, tokenised
KBUF_SIZE = 318
BUFMIN = 0xF55D  # the comma before BUF
BUF = 0xF55E  # the line as it was typed
MEMSIZ = 0xF672  # the top of string space
STKTOP = 0xF674  # the top of the stack, and the bottom of string space
TXTTAB = 0xF676
FRETOP = 0xF69B  # the highest free byte of string space
VARTAB = 0xF6C2
ARYTAB = 0xF6C4
STREND = 0xF6C6
BOTTOM = 0xFC48
HIMEM = 0xFC4A

# The interpreter
USRTAB = 0xF39A
ERRFLG = 0xF414
CURLIN = 0xF41C
VALTYP = 0xF663  # the type of the value in DAC
DSCTMP = 0xF698  # a string descriptor
DATLIN = 0xF6A3
PTRFLG = 0xF6A9  # some line numbers in the program have become pointers
AUTFLG = 0xF6AA
AUTLIN = 0xF6AB
AUTINC = 0xF6AD
ERRLIN = 0xF6B3
DOT = 0xF6B5
ERRTXT = 0xF6B7
ONELIN = 0xF6B9
ONEFLG = 0xF6BB  # an error handler is running
OLDLIN = 0xF6BE
OLDTXT = 0xF6C0  # where CONT goes on
DATPTR = 0xF6C8
DEFTBL = 0xF6CA
TRCFLG = 0xF7C4
DAC = 0xF7F6  # the accumulator
FACLO = DAC + 2  # an integer in it, or the address of a string's descriptor
ARG = 0xF847  # Math-Pack's second operand
RNDX = 0xF857

# Files and the printer
LPTPOS = 0xF415
NTMSXP = 0xF417  # the printer lacks the MSX character set
MAXFIL = 0xF85F
FILTAB = 0xF860
NULBUF = 0xF862
