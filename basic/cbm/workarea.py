"""BASIC's system variables, under Commodore's names. Most are at the same address on every machine."""

from typing import NamedTuple

from basic.core.pointers import Pointers

VALTYP = 0x0D  # 255 if the accumulator holds a string
INTFLG = 0x0E  # 128 if the variable last looked up is an integer
CHANNL = 0x13  # the file that BASIC is using, or zero
LINNUM = 0x14  # an address or a line number that has been read
TEMPPT = 0x16  # the next free descriptor for a temporary string
TEMPST = 0x19  # those descriptors
INDEX = 0x22  # a pointer for any use
TXTTAB = 0x2B
VARTAB = 0x2D
ARYTAB = 0x2F
STREND = 0x31
FRETOP = 0x33  # the lowest byte of string space in use
MEMSIZ = 0x37
CURLIN = 0x39
DATLIN = 0x3F
DATPTR = 0x41
VARNAM = 0x45  # the variable last looked up: its name
VARPNT = 0x47  # and the address of its value
LOWTR = 0x5F  # the line that has been found, or that LIST is at
FAC = 0x61  # the accumulator: exponent, four bytes of mantissa, sign
FACMO = FAC + 3  # for a string, the address of its descriptor
ARG = 0x69  # the other operand, in the same form
FBUFFR = 0x0100  # the text of a number
BUF = 0x0200  # the line as it was typed, and then tokenised
BUFFER_SIZE = 89


class WorkArea(NamedTuple):
    """The variables whose addresses differ."""

    txtptr: int  # the place in the text
    oldlin: int
    oldtxt: int  # where CONT goes on
    rndx: int  # RND's seed
    usrpok: int  # a jump to the USR routine
    no_usr: int  # where that leads at first: the ROM's ILLEGAL QUANTITY

    def pointers(self, trcflg: int | None = None) -> Pointers:
        return Pointers(
            txttab=TXTTAB,
            vartab=VARTAB,
            arytab=ARYTAB,
            strend=STREND,
            fretop=FRETOP,
            memsiz=MEMSIZ,
            curlin=CURLIN,
            datptr=DATPTR,
            datlin=DATLIN,
            oldtxt=self.oldtxt,
            trcflg=trcflg,
            direct=BUF,
            direct_size=BUFFER_SIZE,
            reply=BUF,
        )
