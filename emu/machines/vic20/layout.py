"""Where the VIC-20's keys are. A key's number, as PEEK(197) gives it, is its place here."""

from emu.machines.cbm.classic.keys import in_order
from emu.machines.cbm.layout import NOTHING, Key, Layout

_MATRIX = """
    1           3      5  7  9  +  pound        delete
    arrow-left  w      r  y  i  p  *            return
    ctrl        a      d  g  j  l  ;            right
    stop        shift  x  v  n  ,  /            down
    space       z      c  b  m  .  right-shift  f1
    commodore   s      f  h  k  :  =            f3
    q           e      t  u  o  @  arrow-up     f5
    2           4      6  8  0  -  home         f7
"""


def _simpler(key: Key) -> Key:
    """There are eight colours for text, not sixteen, and Ctrl does little else."""
    if key.name.isdigit():
        return key._replace(commodore=key.shifted)
    return key if key.name in ("arrow-left", "r") else key._replace(control=NOTHING)


LAYOUT = Layout(*map(_simpler, in_order(_MATRIX)))
