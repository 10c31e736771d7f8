"""String space. It fills downwards, and is compacted when it is full.

An expression computes with `bytes`, but each string that it makes also takes its real place here, as a
temporary. So FRE, VARPTR, the pauses for garbage collection and Out of string space are the real ones.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from operator import itemgetter
from struct import Struct
from typing import ClassVar

from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import word
from basic.core.pointers import Pointers
from basic.core.variables import NO_STRING, Variables

LONGEST_STRING = 255

# By length. Assigning bytes to a slice of RAM would copy them twice.
_WRITERS = [Struct(f"{length}s").pack_into for length in range(LONGEST_STRING + 1)]


class Heap(ABC):
    trailer: ClassVar[int]  # bytes that follow each string
    bias: ClassVar[int]  # how far FRETOP and MEMSIZ are below the addresses that they stand for
    most_temporaries: ClassVar[int]
    copies_literals: ClassVar[bool]

    def __init__(
        self, ram: bytearray, clock: Clock, costs: Costs, pointers: Pointers, variables: Variables
    ) -> None:
        self._ram = ram
        self._clock = clock
        self._costs = costs
        self._fretop, self._memsiz = pointers.fretop, pointers.memsiz
        self._variables = variables
        self.temporaries: list[slice] = []

    @abstractmethod
    def floor(self) -> int:
        """FRETOP may not go below this."""

    @abstractmethod
    def collection_cost(self, descriptors: int, strings: int, moved: int, garbage: int) -> int: ...

    def copies_literal(self, address: int) -> bool:
        """Whether a string in the text is copied here as soon as it is read."""
        return self.copies_literals

    @property
    def bottom(self) -> int:
        """The lowest address in use."""
        return (self._ram[self._fretop] | self._ram[self._fretop + 1] << 8) + self.bias

    @bottom.setter
    def bottom(self, address: int) -> None:
        address -= self.bias
        self._ram[self._fretop] = address & 0xFF
        self._ram[self._fretop + 1] = address >> 8

    @property
    def top(self) -> int:
        return word(self._ram, self._memsiz) + self.bias

    def clear(self) -> None:
        self.temporaries.clear()
        self.bottom = self.top

    def store(self, text: bytes | bytearray) -> slice:
        length = len(text)
        if not length:
            return NO_STRING
        if length > LONGEST_STRING:
            raise BasicError(Fault.STRING_TOO_LONG)
        self._clock.now += self._costs.NEW_STRING + self._costs.STRING_CHARACTER * length
        ram, fretop = self._ram, self._fretop  # `bottom`, written out because every string comes this way
        pointer = ram[fretop] + ram[fretop + 1] * 256 - length - self.trailer
        if pointer < self.floor():
            self.collect()
            if (pointer := word(ram, fretop) - length - self.trailer) < self.floor():
                raise BasicError(Fault.OUT_OF_STRING_SPACE)
        ram[fretop] = pointer & 0xFF
        ram[fretop + 1] = pointer >> 8
        pointer += self.bias
        _WRITERS[length](ram, pointer, text)
        return slice(pointer, pointer + length)

    def copy(self, place: slice) -> slice:
        """What a variable gets when it is given a string that lies here."""
        return self.store(self._ram[place])

    def create(self, text: bytes, operands: int = 0) -> None:
        """Make a temporary from the last few, which are then dropped."""
        place = self.store(text)
        if not text:
            self.release(operands)
        elif operands:  # they lie above the new string, so their space is not given back
            del self.temporaries[-operands:]
        self.temporaries.append(place)

    def release(self, count: int) -> None:
        """Drop temporaries. Only the lowest string gives its space back at once."""
        ram, fretop, bias = self._ram, self._fretop, self.bias
        while count:
            count -= 1
            place = self.temporaries.pop()
            if place.start == ram[fretop] + ram[fretop + 1] * 256 + bias:
                pointer = place.stop + self.trailer - bias
                ram[fretop] = pointer & 0xFF
                ram[fretop + 1] = pointer >> 8

    def collect(self) -> None:
        ram, bottom, address = self._ram, self.bottom, self.top
        simple = [each for each in self._variables.variable_table if each.zero is NO_STRING]
        values = [each.value for each in simple]
        arrays = [each.values for each in self._variables.array_table if each.zero is NO_STRING]
        tables = [values, *arrays, self.temporaries]
        live = [
            (place.start, place.stop, table, index)
            for table in tables
            for index, place in enumerate(table)
            if bottom <= place.start < place.stop <= address
        ]
        moved, trailer = 0, self.trailer
        for start, stop, table, index in sorted(live, key=itemgetter(0), reverse=True):
            address -= stop - start + trailer
            if address < bottom:  # POKEd descriptors can overlap
                address = bottom
            if address != start:
                moved += stop - start
                table[index] = new = slice(address, address + stop - start)
                ram[new] = ram[start:stop]
        for variable, value in zip(simple, values, strict=True):
            variable.value = value
        self.bottom, garbage = address, max(address - bottom, 0)  # a POKE can put the top below the bottom
        self._clock.now += self.collection_cost(sum(map(len, tables)), len(live), moved, garbage)
