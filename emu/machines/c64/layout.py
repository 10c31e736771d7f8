"""Where the C64's keys are. A key's number, as PEEK(197) gives it, is its place here."""

from emu.machines.cbm.classic.keys import in_order
from emu.machines.cbm.layout import Layout

_MATRIX = """
    delete  return      right  f7    f1           f3         f5        down
    3       w           a      4     z            s          e         shift
    5       r           d      6     c            f          t         x
    7       y           g      8     b            h          u         v
    9       i           j      0     m            k          o         n
    +       p           l      -     .            :          @         ,
    pound   *           ;      home  right-shift  =          arrow-up  /
    1       arrow-left  ctrl   2     space        commodore  q         stop
"""

LAYOUT = Layout(*in_order(_MATRIX))
