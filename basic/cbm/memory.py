"""How variables and string space are laid out."""

from __future__ import annotations

from functools import cache
from typing import Any

from basic.cbm.numbers import floats
from basic.cbm.protocols import Kernal
from basic.cbm.scratch import Scratch
from basic.cbm.tokens import SHARED_TOKENS
from basic.cbm.workarea import STREND
from basic.core.errors import BasicError, Fault
from basic.core.heap import Heap
from basic.core.memory import MEMORY_SIZE
from basic.core.mirror import Mirror
from basic.core.variables import Layout, Name
from basic.core.words import Type
from basic.statements.data import after_spaces

FLAG = 0x80  # in a name's first letter, its second or both
VALUE_SIZE = 5
ELEMENT_SIZES = {Type.INTEGER: 2, Type.STRING: 3, Type.SINGLE: VALUE_SIZE}


@cache
def _packed(name: Name) -> bytes:
    first, second = name.letters.encode().ljust(2, b"\0")
    first_flagged = name.function or name.type is Type.INTEGER
    return bytes([first | FLAG * first_flagged, second | FLAG * (name.type is not Type.SINGLE)])


class CbmLayout(Layout):
    """A name is two letters, whose top bits give its type. Every variable takes seven bytes."""

    name_size = 2
    big_endian_sizes = True

    def variable_size(self, kind: Type) -> int:
        return VALUE_SIZE

    def element_size(self, kind: Type) -> int:
        return ELEMENT_SIZES[kind]

    def pack_name(self, name: Name) -> bytes:
        return _packed(name)

    def unpack_name(self, data: bytes) -> Name | None:
        letters = bytes(code & ~FLAG for code in data).rstrip(b"\0").decode()
        if data[1] & FLAG:
            return Name(letters, Type.INTEGER if data[0] & FLAG else Type.STRING)
        return Name(letters, Type.SINGLE, function=bool(data[0] & FLAG))

    def pack_number(self, value: floats.Number, kind: Type) -> bytes:
        return int(value).to_bytes(2, "big", signed=True) if kind is Type.INTEGER else floats.pack(value)

    def unpack_number(self, data: bytes, kind: Type) -> floats.Number:
        return int.from_bytes(data, "big", signed=True) if kind is Type.INTEGER else floats.unpack(data)

    def length_field(self, array_size: int) -> int:
        return array_size

    def check_array(self, size: int) -> None:
        if size >= MEMORY_SIZE:
            raise BasicError(Fault.OUT_OF_MEMORY)


def formula_of(ram: bytearray, definition: int) -> int:
    return after_spaces(ram, ram.find(SHARED_TOKENS["="], definition) + 1) % MEMORY_SIZE


class CbmMirror(Mirror):
    """A function's value is the place after its name, but its entry in RAM points at its formula."""

    def _pack(self, name: Name, value: Any) -> bytes:
        return super()._pack(name, formula_of(self._ram, value) if name.function and value else value)

    def _unpack(self, name: Name, place: slice) -> Any:
        value = super()._unpack(name, place)
        return max(self._ram.rfind(b"(", 0, value), 0) if name.function else value


class CbmHeap(Heap):
    """All the memory above the arrays."""

    bias = 0
    most_temporaries = 3

    # The interpreter sets these.
    scratch: Scratch
    machine: Kernal

    # Listings POKE a descriptor or FRETOP, to copy the font from ROM or to fill colour RAM with one
    # assignment. From then on strings are read and written as PEEK and POKE would, which is slower.
    anywhere = False

    def floor(self) -> int:
        return self._ram[STREND] | self._ram[STREND + 1] << 8

    def clear(self) -> None:
        super().clear()
        self.set_anywhere(False)

    def set_anywhere(self, anywhere: bool) -> None:
        if anywhere != self.anywhere:
            self.anywhere = anywhere
            self._clock.end_slice()

    def read(self, place: slice) -> bytes:
        return bytes(map(self.machine.peek, range(place.start, place.stop)))

    def copy(self, place: slice) -> slice:
        if text := self.read(place) if self.anywhere else self._ram[place]:
            self.scratch.accumulator = text
        return self.store(text)
