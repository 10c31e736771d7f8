"""The interpreter's scratch variables: the variable last looked up, and the accumulator.

Listings read them. With no VARPTR, they mention a variable and PEEK its address at 71; and `IF A$` tests
whatever the accumulator last held. To write those bytes for every statement would be slow, so compiled
code only keeps a reference here, and `settle` writes the bytes when something looks.

Of the accumulator only the exponent is kept. The rest is overwritten by the address of any PEEK or SYS.
"""

from __future__ import annotations

from math import copysign, frexp, ldexp

from basic.cbm.numbers import floats
from basic.cbm.numbers.floats import Number
from basic.cbm.workarea import FAC, VARNAM, VARPNT
from basic.core.stack import Frame, Loop
from basic.core.variables import Array, Cell, Reference, Variable, Variables

FACOV = 0x70  # the rounding byte
SCRATCH = frozenset((*range(VARNAM, VARPNT + 2), FAC))

_SIGN = 0x80
_NAME_SIZE = 2
_AFTER_DIGITS = 36  # formatting a number counts through a table in VARPNT's low byte, and ends here


def read_accumulator(ram: bytearray, address: int = FAC) -> Number:
    """Unlike a variable's, its sign has a byte of its own."""
    exponent, top, *rest, sign = ram[address : address + 6]
    return floats.unpack(bytes([exponent, top & ~_SIGN | sign & _SIGN, *rest]))


def read_result(ram: bytearray) -> Number:
    """The accumulator with its rounding byte."""
    number = read_accumulator(ram)
    if not (number and ram[FACOV]):
        return number
    return number + copysign(ldexp(ram[FACOV], ram[FAC] - floats.BIAS - 40), number)


def set_result(ram: bytearray, number: Number) -> None:
    set_accumulator(ram, floats.truncated(number))
    ram[FACOV] = int(abs(frexp(number)[0]) * floats.ACCUMULATOR) & 0xFF


def set_accumulator(ram: bytearray, number: Number, address: int = FAC) -> None:
    exponent, top, *rest = floats.pack(number)
    ram[address : address + 6] = bytes([exponent, top | _SIGN, *rest, 0xFF if top & _SIGN else 0])


class Scratch:
    """What has not yet been written to RAM."""

    __slots__ = ("_ram", "_variables", "accumulator", "element", "lookups")

    def __init__(self, ram: bytearray, variables: Variables) -> None:
        self._ram = ram
        self._variables = variables
        self.lookups: tuple[Cell, ...] = ()  # the latest first. At least one of them exists.
        self.element = 0  # if that is an array
        # NEXT gives the loop or its variable, which will hold the count.
        self.accumulator: Number | bytes | bytearray | Variable | Frame | None = None

    def settle(self) -> None:
        if self.lookups:
            self.look_up()
        value, self.accumulator = self.accumulator, None
        if value is None:
            return
        value = value.variable if isinstance(value, Loop) else value
        value = value.value if isinstance(value, Variable) else value
        if isinstance(value, bytes | bytearray):
            self._ram[FAC] = len(value) & 0xFF  # a descriptor starts with the length
        elif isinstance(value, int | float):
            self._ram[FAC] = frexp(value)[1] + floats.BIAS if value else 0

    def look_up(self, lookups: tuple[Cell, ...] = ()) -> None:
        """Write these at once. One that does not exist sets only the name."""
        if lookups := lookups + self.lookups:
            self.lookups = ()
            self._ram[VARNAM : VARNAM + 2] = self._variables.layout.pack_name(lookups[0].name)
        for cell in lookups:
            if cell.address:
                address = cell.address + _NAME_SIZE
                if type(cell) is Array:
                    address = self._variables.address_of(Reference(cell.name, self.element))
                self._ram[VARPNT], self._ram[VARPNT + 1] = address & 0xFF, address >> 8 & 0xFF
                return

    def formatted(self, number: Number) -> None:
        """PRINT or STR$ has turned this into text."""
        if number:
            self.look_up()
            self._ram[VARPNT] = _AFTER_DIGITS

    def is_true(self) -> bool:
        """What IF makes of a string variable."""
        self.settle()
        return self._ram[FAC] != 0
