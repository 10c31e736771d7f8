"""How a routine becomes an entry of the ROM."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from basic.core.tasks import Progress
from emu.machines.msx.firmware.bios import Bios

CARRY = 0x01
OVERFLOW = 0x04
ZERO = 0x40
SIGN = 0x80


class NoReturnError(Exception):
    """The routine gives up the machine code that called it, and does this instead."""

    def __init__(self, instead: Callable[[], None]) -> None:
        super().__init__()
        self.instead = instead


@dataclass
class Registers:
    """Those that the BIOS takes its arguments in, and leaves its answers in."""

    a: int = 0
    f: int = 0
    bc: int = 0
    de: int = 0
    hl: int = 0
    sp: int = 0  # as it will be after the return
    pc: int = 0  # where it returns to

    def set_flags(self, *, zero: bool = False, carry: bool = False) -> None:
        self.f = ZERO * zero | CARRY * carry

    def answer(self, value: int) -> None:
        """In A, with the flags that testing it would set."""
        self.a = value
        self.f = ZERO * (value == 0) | value & SIGN


Routine = Callable[[Bios, Registers], Progress | None]
AnyRoutine = TypeVar("AnyRoutine", bound=Routine)
Detail = TypeVar("Detail")

ENTRIES: dict[int, Routine] = {}


def entry(address: int) -> Callable[[AnyRoutine], AnyRoutine]:
    """A routine that returns BLOCKED is called again, with the same registers, after the next frame."""

    def register(routine: AnyRoutine) -> AnyRoutine:
        ENTRIES[address] = routine
        return routine

    return register


def entries_for(details: Mapping[int, Detail]) -> Callable[[Callable[[Detail, Bios, Registers], None]], None]:
    """One routine for several addresses. Its first argument is what sets each apart."""
    return lambda routine: ENTRIES.update(
        {address: partial(routine, detail) for address, detail in details.items()}
    )
