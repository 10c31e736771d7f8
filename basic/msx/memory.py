"""How MSX-BASIC lays out its variables and its string space."""

from __future__ import annotations

from basic.core.errors import BasicError, Fault
from basic.core.heap import Heap
from basic.core.memory import MEMORY_SIZE
from basic.core.pointers import Pointers
from basic.core.variables import Layout, Name
from basic.core.words import Type
from basic.msx import costs
from basic.msx import workarea as area
from basic.msx.numbers import bcd

FUNCTION_BIT = 0x80  # of a name's first letter

POINTERS = Pointers(
    txttab=area.TXTTAB,
    vartab=area.VARTAB,
    arytab=area.ARYTAB,
    strend=area.STREND,
    fretop=area.FRETOP,
    memsiz=area.MEMSIZ,
    curlin=area.CURLIN,
    datptr=area.DATPTR,
    datlin=area.DATLIN,
    oldtxt=area.OLDTXT,
    trcflg=area.TRCFLG,
    direct=area.KBUF,
    direct_size=area.KBUF_SIZE,
    reply=area.BUF,
)


def convert(number: bcd.Number, kind: Type) -> bcd.Number:
    if kind is Type.INTEGER:
        return bcd.to_integer(number)
    return bcd.to_single(number) if kind is Type.SINGLE else number


class MsxLayout(Layout):
    """A name is its type and two letters. A type's number is also its size."""

    name_size = 3
    big_endian_sizes = False

    def variable_size(self, kind: Type) -> int:
        return kind.value

    def element_size(self, kind: Type) -> int:
        return kind.value

    def pack_name(self, name: Name) -> bytes:
        first, second = name.letters.encode().ljust(2, b"\0")
        return bytes([name.type.value, first | FUNCTION_BIT * name.function, second])

    def unpack_name(self, data: bytes) -> Name | None:
        if data[0] not in (kind.value for kind in Type):
            return None
        letters = bytes(code & ~FUNCTION_BIT for code in data[1:]).rstrip(b"\0").decode()
        return Name(letters, Type(data[0]), bool(data[1] & FUNCTION_BIT))

    def pack_number(self, value: bcd.Number, kind: Type) -> bytes:
        return bcd.pack(value, kind.value)

    def unpack_number(self, data: bytes, kind: Type) -> bcd.Number:
        return bcd.unpack(data)

    def length_field(self, array_size: int) -> int:
        return array_size - self.name_size - 2

    def check_array(self, size: int) -> None:
        if size >= MEMORY_SIZE:
            raise BasicError(Fault.BAD_SUBSCRIPT)


class MsxHeap(Heap):
    """A fixed area above the stack, whose size CLEAR sets."""

    trailer = 0
    bias = 1
    most_temporaries = 10
    copies_literals = False

    def floor(self) -> int:
        return self._ram[area.STKTOP] + self._ram[area.STKTOP + 1] * 256

    def copy(self, place: slice) -> slice:
        """A string in the program stays there."""
        return place if place.start < self._variables.end else self.store(self._ram[place])

    def collection_cost(self, descriptors: int, strings: int, moved: int, garbage: int) -> int:
        """The firmware looks through every variable to find each string in turn."""
        variables = self._variables
        names = len(variables.variable_table) + len(variables.array_table)
        search = costs.COLLECT_VARIABLE * names + costs.COLLECT_DESCRIPTOR * descriptors
        search += costs.COLLECT_CANDIDATE * (descriptors - variables.empty_strings())
        copying = costs.COLLECT_STRING * strings + costs.COLLECT_BYTE * (self.top - self.bottom)
        return costs.COLLECT + search * (strings + 1) + copying
