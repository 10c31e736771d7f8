"""The addresses that the core must be told."""

from __future__ import annotations

from typing import NamedTuple


class Pointers(NamedTuple):
    """Where a dialect keeps the system variables that the core uses."""

    txttab: int
    vartab: int
    arytab: int
    strend: int
    fretop: int
    memsiz: int
    curlin: int
    datptr: int
    datlin: int
    oldtxt: int
    trcflg: int | None  # None if it has no TRON
    direct: int  # the tokenised direct statement itself
    direct_size: int
    reply: int  # where a reply to INPUT goes
