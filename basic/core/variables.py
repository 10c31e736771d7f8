"""Variables and arrays.

Each has its real address and size, but its value is a Python object, which is written to RAM only when
something looks there. A string's value is the `slice` of RAM that holds its characters.

Compiled code holds on to `Variable` and `Array` objects, so they outlive CLEAR: one that does not exist
has no address and reads as zero.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, word
from basic.core.pointers import Pointers
from basic.core.words import Type

NO_STRING = slice(0, 0)
IMPLICIT_SIZE = 11  # of each dimension of an array that is used without DIM


class Name(NamedTuple):
    letters: str  # the two that count
    type: Type
    function: bool = False  # DEF FN keeps the address of a definition in a variable


class Reference(NamedTuple):
    """A variable, or an element of an array by its place in memory order."""

    name: Name
    element: int | None = None


class Cost:
    """What a statement costs. That changes as its variables take their places in the table."""

    __slots__ = ("total",)

    def __init__(self) -> None:
        self.total = 0


class Cell:
    __slots__ = ("address", "costs", "name", "search", "zero")

    def __init__(self, name: Name, search: int) -> None:
        self.name = name
        self.zero: Any = NO_STRING if name.type is Type.STRING and not name.function else 0
        self.address = 0
        self.search = search  # the cost of finding it
        self.costs: dict[Hashable, tuple[Cost, int]] = {}  # of each statement that names it, and how often

    def set_search(self, search: int) -> None:
        if change := search - self.search:
            self.search = search
            for cost, uses in self.costs.values():
                cost.total += change * uses


class Variable(Cell):
    __slots__ = ("value",)

    def __init__(self, name: Name, search: int) -> None:
        super().__init__(name, search)
        self.value = self.zero


class Array(Cell):
    """`length`, or `rows` and `columns`, are zero unless the array has just those dimensions.

    So one comparison in compiled code covers the bounds, the number of subscripts and a missing DIM.
    """

    __slots__ = ("columns", "length", "rows", "sizes", "values")

    def __init__(self, name: Name, search: int) -> None:
        super().__init__(name, search)
        self.shape(())

    def shape(self, sizes: Sequence[int]) -> None:
        self.sizes = tuple(sizes)
        self.values: list[Any] = [self.zero] * prod(sizes) if sizes else []
        self.length = sizes[0] if len(sizes) == 1 else 0
        self.rows, self.columns = sizes if len(sizes) == 2 else (0, 0)


class Layout(ABC):
    """How a dialect lays variables out in memory."""

    name_size: int
    big_endian_sizes: bool

    @abstractmethod
    def variable_size(self, kind: Type) -> int: ...

    @abstractmethod
    def element_size(self, kind: Type) -> int: ...

    @abstractmethod
    def pack_name(self, name: Name) -> bytes: ...

    @abstractmethod
    def unpack_name(self, data: bytes) -> Name | None: ...

    @abstractmethod
    def pack_number(self, value: Any, kind: Type) -> bytes: ...

    @abstractmethod
    def unpack_number(self, data: bytes, kind: Type) -> Any: ...

    @abstractmethod
    def length_field(self, array_size: int) -> int:
        """What follows an array's name, to lead to the next array."""

    @abstractmethod
    def check_array(self, size: int) -> None:
        """Raise the error for an array whose size does not fit in sixteen bits."""

    def relinking_cost(self, array: Array) -> int:
        """The cost of updating the pointers to an array that has moved."""
        return 0


class Variables:
    def __init__(
        self,
        ram: bytearray,
        clock: Clock,
        costs: Costs,
        pointers: Pointers,
        layout: Layout,
        make_room: Callable[[int], None],
    ) -> None:
        """`make_room` raises Out of memory unless the tables can grow to an address."""
        self._ram = ram
        self._clock = clock
        self._costs = costs
        self._pointers = pointers
        self._make_room = make_room
        self.layout = layout
        self.variables: dict[Name, Variable] = {}
        self.arrays: dict[Name, Array] = {}
        self.variable_table: list[Variable] = []  # those that exist, in memory order
        self.array_table: list[Array] = []
        self.start = self.middle = self.end = 0  # VARTAB, ARYTAB and STREND, as they were last laid out

    def variable(self, name: Name) -> Variable:
        if name not in self.variables:
            self.variables[name] = Variable(name, self._costs.VARIABLE_SEARCH * len(self.variable_table))
        return self.variables[name]

    def array(self, name: Name) -> Array:
        if name not in self.arrays:
            self.arrays[name] = Array(name, self._costs.ARRAY_SEARCH * len(self.array_table))
        return self.arrays[name]

    def __getitem__(self, reference: Reference) -> Any:
        name, element = reference
        return self.variables[name].value if element is None else self.arrays[name].values[element]

    def __setitem__(self, reference: Reference, value: Any) -> None:
        name, element = reference
        if element is None:
            self.variables[name].value = value
        else:
            self.arrays[name].values[element] = value

    def address_of(self, reference: Reference) -> int:
        """Where the value is."""
        name, element = reference
        if element is None:
            return self.variables[name].address + self.layout.name_size
        array = self.arrays[name]
        return array.address + self.header_size(array.sizes) + element * self.layout.element_size(name.type)

    def strings(self) -> Iterator[Reference]:
        for variable in self.variable_table:
            if variable.zero is NO_STRING:
                yield Reference(variable.name)
        for array in self.array_table:
            if array.zero is NO_STRING:
                yield from (Reference(array.name, at) for at in range(len(array.values)))

    def empty_strings(self) -> int:
        simple = [each.value for each in self.variable_table if each.zero is NO_STRING]
        arrays = (each.values for each in self.array_table if each.zero is NO_STRING)
        return sum(values.count(NO_STRING) for values in (simple, *arrays))

    def clear(self) -> None:
        for variable in self.variable_table:
            variable.address, variable.value = 0, variable.zero
        for array in self.array_table:
            array.address = 0
            array.shape(())
        self.variable_table, self.array_table = [], []
        self.start = self.middle = self.end = word(self._ram, self._pointers.vartab)
        self.moved()

    def create(self, variable: Variable) -> None:
        size = self.layout.name_size + self.layout.variable_size(variable.name.type)
        arrays = self.end - self.middle
        self._insert(self.middle, self.layout.pack_name(variable.name).ljust(size, b"\0"))
        self._clock.now += self._costs.NEW_VARIABLE + self._costs.MOVE_BYTE * arrays
        self._clock.now += sum(map(self.layout.relinking_cost, self.array_table))
        variable.address = self.middle
        self.variable_table.append(variable)
        self.middle += size
        for array in self.array_table:
            array.address += size
        self.moved()

    def dimension(self, array: Array, sizes: Sequence[int]) -> None:
        if array.address:
            raise BasicError(Fault.REDIMENSIONED)
        layout = self.layout
        size = self.header_size(sizes) + prod(sizes) * layout.element_size(array.name.type)
        layout.check_array(size)
        header = layout.pack_name(array.name) + layout.length_field(size).to_bytes(2, "little")
        header += bytes([len(sizes)])
        for count in reversed(sizes):
            header += count.to_bytes(2, "big" if layout.big_endian_sizes else "little")
        address = self.end
        self._insert(address, header.ljust(size, b"\0"))
        self._clock.now += self._costs.NEW_ARRAY + self._costs.CLEAR_BYTE * size
        array.address = address
        array.shape(sizes)
        self.array_table.append(array)
        self.moved()

    def erase(self, array: Array) -> None:
        size = self.array_size(array)
        ram = self._ram
        ram[array.address : self.end - size] = ram[array.address + size : self.end]
        self.array_table.remove(array)
        for later in self.array_table:
            if later.address > array.address:
                later.address -= size
        array.address = 0
        array.shape(())
        self.end -= size
        self.moved()

    def locate(self, array: Array, *subscripts: int) -> int:
        """An element's place. The first use of an array creates it."""
        if not array.address:
            self.dimension(array, [IMPLICIT_SIZE] * len(subscripts))
        if len(subscripts) != len(array.sizes):
            raise BasicError(Fault.BAD_SUBSCRIPT)
        place = 0
        for subscript, size in zip(reversed(subscripts), reversed(array.sizes), strict=True):
            if not 0 <= subscript < size:
                raise BasicError(Fault.BAD_SUBSCRIPT)
            place = place * size + subscript
        return place

    def at(self, address: int) -> Variable | Array:
        """Whose memory this is."""
        table = self.variable_table if address < self.middle else self.array_table
        return table[bisect_right(table, address, key=lambda cell: cell.address) - 1]

    def header_size(self, sizes: Sequence[int]) -> int:
        return self.layout.name_size + 3 + 2 * len(sizes)

    def array_size(self, array: Array) -> int:
        return self.header_size(array.sizes) + len(array.values) * self.layout.element_size(array.name.type)

    def moved(self) -> None:
        """Bring the system variables and the search costs up to date with the tables."""
        set_word(self._ram, self._pointers.arytab, self.middle)
        set_word(self._ram, self._pointers.strend, self.end)
        for cells, table, step in (
            (self.variables, self.variable_table, self._costs.VARIABLE_SEARCH),
            (self.arrays, self.array_table, self._costs.ARRAY_SEARCH),
        ):
            places = {cell.name: place for place, cell in enumerate(table)}
            for cell in cells.values():
                cell.set_search(step * places.get(cell.name, len(table)))

    def _insert(self, address: int, data: bytes) -> None:
        self._make_room(self.end + len(data))
        ram = self._ram
        ram[address : self.end + len(data)] = data + ram[address : self.end]
        self.end += len(data)
