"""X-BASIC's variables. They live in RAM and nowhere else, as they do for the real compiled code.

So a subscript that is too large reaches the next array, and machine code can use a variable's address.
"""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.core.memory import MEMORY_SIZE, signed, word, word_bytes
from basic.core.syntax import Spelling
from basic.core.variables import Name, Reference
from basic.core.words import Type
from basic.msx.xbasic import costs
from basic.msx.xbasic.numbers import FLOAT_SIZE, limited, nearest, pack, unpack

STRING_SIZE = 256  # a length, and room for the longest string
SIZES = {Type.INTEGER: 2, Type.SINGLE: FLOAT_SIZE, Type.STRING: STRING_SIZE}
SUFFIXES = {"%": Type.INTEGER.value, "$": Type.STRING.value}


class Array(NamedTuple):
    address: int
    sizes: tuple[int, ...]


class Symbols:
    """The address of each variable of one block. Those that it does not share start at STREND."""

    def __init__(self, types: bytes, start: int, limit: int) -> None:
        self.types = bytearray(types)  # DEFTBL, as it is at the statement that is being compiled
        self.start = self.end = start
        self.variables: dict[Name, int] = {}
        self.arrays: dict[Name, Array] = {}
        self.contents: dict[int, bytes] = {}  # by address: all that does not start as zero
        self._limit = limit

    def name(self, spelling: Spelling) -> Name:
        """Single and double precision are one type."""
        letters, suffix = spelling
        size = SUFFIXES.get(suffix) if suffix else self.types[ord(letters[0]) - ord("A")]
        return Name(letters[:2], Type(size) if size in SUFFIXES.values() else Type.SINGLE)

    def reserve(self, size: int) -> int:
        address = self.end
        if address + size > self._limit:
            raise BasicError(Fault.OUT_OF_MEMORY)
        self.end = address + size
        return address

    def place(self, data: bytes) -> int:
        address = self.reserve(len(data))
        self.contents[address] = data
        return address

    def variable(self, name: Name) -> int:
        if name not in self.variables:
            self.variables[name] = self.reserve(SIZES[name.type])
        return self.variables[name]

    def dimension(self, name: Name, sizes: tuple[int, ...]) -> None:
        if name in self.arrays:
            raise BasicError(Fault.REDIMENSIONED)
        self.place(bytes([len(sizes)]) + b"".join(map(word_bytes, reversed(sizes))))
        self.arrays[name] = Array(self.reserve(prod(sizes) * SIZES[name.type]), sizes)

    def array(self, name: Name) -> Array:
        if name not in self.arrays:
            raise BasicError(Fault.BAD_SUBSCRIPT)
        return self.arrays[name]


class Memory:
    """RAM, read and written as X-BASIC's values. Any address will do: a subscript is never checked."""

    def __init__(self, ram: bytearray, clock: Clock) -> None:
        self._ram = ram
        self._clock = clock
        even, odd = memoryview(ram), memoryview(ram)[1:-1]
        # Every host that Python runs on today keeps the low byte first, as the Z80 does.
        self.integers = even.cast("h"), odd.cast("h")
        self.words = even.cast("H"), odd.cast("H")

    def float_at(self, address: int) -> float:
        ram = self._ram
        address = address % MEMORY_SIZE - MEMORY_SIZE  # counted from the end, so that it wraps
        return unpack(ram[address], ram[address + 1], ram[address + 2])

    def set_float(self, address: int, number: float) -> None:
        ram = self._ram
        address = address % MEMORY_SIZE - MEMORY_SIZE
        ram[address], ram[address + 1], ram[address + 2] = pack(number)

    def string_at(self, address: int) -> bytes:
        address %= MEMORY_SIZE
        return bytes(self._ram[address + 1 : address + 1 + self._ram[address]])

    def set_string(self, address: int, text: bytes) -> None:
        self._clock.now += costs.COPY_CHARACTER * len(text)
        self.set_bytes(address, bytes([len(text)]) + text)

    def set_bytes(self, address: int, data: bytes) -> None:
        address %= MEMORY_SIZE
        self._ram[address : address + len(data)] = data[: MEMORY_SIZE - address]

    def swap(self, first: int, second: int, size: int) -> None:
        ones, others = (
            bytes(self._ram[at : at + size]) for at in (first % MEMORY_SIZE, second % MEMORY_SIZE)
        )
        self.set_bytes(first, others)
        self.set_bytes(second, ones)


class BlockVariables:
    """It implements `core.code.CompiledVariables`."""

    def __init__(self, symbols: Symbols, ram: bytearray) -> None:
        self._symbols = symbols
        self._ram = ram
        self._memory = Memory(ram, Clock())

    def name(self, spelling: Spelling) -> Name:
        return self._symbols.name(spelling)

    def simple(self) -> list[Name]:
        return [name for name in self._symbols.variables if name.letters.isalnum()]  # not a loop's limit

    def arrays(self) -> dict[Name, tuple[int, ...]]:
        return {name: array.sizes for name, array in self._symbols.arrays.items()}

    def _address(self, name: Name, element: int | None) -> int:
        if element is None:
            return self._symbols.variables[name]
        return self._symbols.arrays[name].address + SIZES[name.type] * element

    def __getitem__(self, reference: Reference) -> float | bytes:
        address, kind = self._address(*reference), reference.name.type
        if kind is Type.INTEGER:
            return signed(word(self._ram, address))
        return self._memory.string_at(address) if kind is Type.STRING else self._memory.float_at(address)

    def __setitem__(self, reference: Reference, value: float | bytes) -> None:
        address, kind = self._address(*reference), reference.name.type
        if isinstance(value, bytes) != (kind is Type.STRING):
            raise BasicError(Fault.TYPE_MISMATCH)
        if isinstance(value, bytes):
            self._memory.set_string(address, value[: STRING_SIZE - 1])
        elif kind is Type.INTEGER:
            self._memory.set_bytes(address, word_bytes(int(value)))
        else:
            self._memory.set_float(address, limited(nearest(value)))
