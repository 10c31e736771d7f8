"""What MSX-BASIC sets up when the machine is switched on or reset."""

from __future__ import annotations

from basic.core.memory import set_word, word_bytes
from basic.msx import workarea as area
from basic.msx.channels import Channels

RAM_START = 0x8000
DISK_BASIC_TOP = 0xDE79  # the disk's ROM keeps what lies between here and the work area
STRING_SPACE = 200
USR_VECTORS = 10
UNDEFINED_USR = 0x475A  # where the firmware raises Illegal function call

_BYTES = {area.ENDPRG: ord(":"), area.KBFMIN: ord(":"), area.BUFMIN: ord(","), RAM_START: 0}
_WORDS = {area.BOTTOM: RAM_START, area.TXTTAB: RAM_START + 1, area.VARTAB: RAM_START + 1}


def lay_out(ram: bytearray, channels: Channels, top: int) -> None:
    """The BIOS has cleared the work area. The rest of memory stays as it is."""
    for address, value in _BYTES.items():
        ram[address] = value
    for address, value in _WORDS.items():
        set_word(ram, address, value)
    ram[area.USRTAB : area.USRTAB + 2 * USR_VECTORS] = word_bytes(UNDEFINED_USR) * USR_VECTORS
    channels.lay_out(top, STRING_SPACE, files=1)
