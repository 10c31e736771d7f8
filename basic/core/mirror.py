"""Copies the values of variables to RAM when something reads there, and back when something writes there."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import Any

from basic.core.memory import MEMORY_SIZE, word, word_bytes
from basic.core.variables import Array, Name, Reference, Variables
from basic.core.words import Type

LONGEST_VALUE = 8


class Mirror:
    def __init__(self, variables: Variables, ram: bytearray) -> None:
        self._variables = variables
        self._layout = variables.layout
        self._ram = ram

    def expose(self, start: int, end: int) -> None:
        """Write the values that lie between these addresses to RAM."""
        for reference in self._references(start, end):
            place, value = self._place(reference), self._variables[reference]
            # Bytes that already mean this value are left alone: a POKE may have half built a number.
            if self._unpack(reference.name, place) != value:
                self._ram[place] = self._pack(reference.name, value)

    def _references(self, start: int, end: int) -> Iterator[Reference]:
        variables, layout = self._variables, self._layout
        for variable in variables.variable_table:
            if start - layout.name_size - LONGEST_VALUE < variable.address < end:
                yield Reference(variable.name)
        for array in variables.array_table:
            first, size = variables.address_of(Reference(array.name, 0)), layout.element_size(array.name.type)
            lowest, beyond = max((start - first) // size, 0), (end - 1 - first) // size + 1
            yield from (Reference(array.name, at) for at in range(lowest, min(beyond, len(array.values))))

    def store(self, address: int, value: int) -> None:
        """Write a byte among the variables, and update the value that it belongs to."""
        variables = self._variables
        if reference := self._reference_at(address):
            self.expose(address, address + 1)
            self._ram[address] = value
            variables[reference] = self._unpack(reference.name, self._place(reference))
        elif self._ram[address] != value:
            self.expose(variables.start, variables.end)
            self._ram[address] = value
            self.read_tables(variables.middle, variables.end)

    def read_tables(self, middle: int, end: int) -> None:
        """Read the tables from RAM, from VARTAB on. An entry that is not valid ends its table."""
        variables, layout = self._variables, self._layout
        variables.clear()
        address = variables.start
        while address < middle and (name := self._name_at(address)):
            variable = variables.variable(name)
            size = layout.name_size + layout.variable_size(name.type)
            if variable.address or address + size > middle:
                break
            variable.address = address
            variable.value = self._unpack(name, self._place(Reference(name)))
            variables.variable_table.append(variable)
            address += size
        address = middle
        while address < end and (array := self._read_array(address, end)):
            address += variables.array_size(array)
        variables.middle, variables.end = middle, end
        variables.moved()

    def _read_array(self, address: int, end: int) -> Array | None:
        variables, layout, ram = self._variables, self._layout, self._ram
        if not (name := self._name_at(address)) or (array := variables.array(name)).address:
            return None
        count_at = address + layout.name_size + 2
        fields = [ram[at : at + 2] for at in range(count_at + 2 * ram[count_at] - 1, count_at, -2)]
        sizes = [int.from_bytes(field, "big" if layout.big_endian_sizes else "little") for field in fields]
        size = variables.header_size(sizes) + prod(sizes) * layout.element_size(name.type)
        if not sizes or address + size > end:
            return None
        array.address = address
        array.shape(sizes)
        array.values = [self._unpack(name, self._place(Reference(name, at))) for at in range(prod(sizes))]
        variables.array_table.append(array)
        return array

    def _name_at(self, address: int) -> Name | None:
        return self._layout.unpack_name(bytes(self._ram[address : address + self._layout.name_size]))

    def _reference_at(self, address: int) -> Reference | None:
        """None for a byte of a name, or of an array's header."""
        variables = self._variables
        if not (variables.variable_table if address < variables.middle else variables.array_table):
            return None
        cell = variables.at(address)
        if not isinstance(cell, Array):
            place = self._place(Reference(cell.name))
            return Reference(cell.name) if place.start <= address < place.stop else None
        first = variables.address_of(Reference(cell.name, 0))
        element = (address - first) // self._layout.element_size(cell.name.type)
        return Reference(cell.name, element) if 0 <= element < len(cell.values) else None

    def _place(self, reference: Reference) -> slice:
        address = self._variables.address_of(reference)
        size = 2 if reference.name.function else self._layout.element_size(reference.name.type)
        return slice(address, address + size)

    def _pack(self, name: Name, value: Any) -> bytes:
        if name.function:
            return word_bytes(value)
        if name.type is Type.STRING:
            return bytes([value.stop - value.start]) + word_bytes(value.start)
        return self._layout.pack_number(value, name.type)

    def _unpack(self, name: Name, place: slice) -> Any:
        if name.function:
            return word(self._ram, place.start)
        if name.type is Type.STRING:
            address = word(self._ram, place.start + 1)
            return slice(address, min(address + self._ram[place.start], MEMORY_SIZE))
        return self._layout.unpack_number(bytes(self._ram[place]), name.type)
