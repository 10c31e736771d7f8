"""A program's variables by name, as Python values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from math import isfinite, prod
from operator import ge
from typing import TYPE_CHECKING, Any

from basic.core.errors import BasicError
from basic.core.syntax import Spelling
from basic.core.variables import Name, Reference
from basic.core.words import Type
from emu.machines.machine import Machine

if TYPE_CHECKING:
    from basic.core.code import CompiledVariables
    from basic.core.interpreter import Interpreter

SUFFIXES = {Type.INTEGER: "%", Type.STRING: "$", Type.SINGLE: "!", Type.DOUBLE: "#"}

_NAME = re.compile(r"([A-Z][A-Z0-9]*)([%$!#]?)(?:\(([\d,]*)\))?")
_NAME_IN_TEXT = re.compile(r'"[^"]*"?|^DATA.*|\b(FN )?([A-Z][A-Z0-9_]*)(?=(\$?)[%!#]?(\(?))')


class Aliases:
    """The long names of a .ten source, and the short ones that it runs with. Written `N$()` or `FN A`."""

    def __init__(self, shortened: Mapping[str, str]) -> None:
        self._short = shortened
        self._long = {short: long.lower() for long, short in shortened.items()}

    def shorten(self, text: str) -> str:
        return _renamed(text, self._short)

    def lengthen(self, text: str) -> str:
        return _renamed(text, self._long)


def _renamed(text: str, names: Mapping[str, str]) -> str:
    def new_name(found: re.Match[str]) -> str:
        function, letters, dollar, bracket = found.groups("")
        key = function + letters + dollar + "()" * bool(bracket and not function)
        return names[key].rstrip("$()") if key in names else found[0]

    return _NAME_IN_TEXT.sub(new_name, text)


def table_of(machine: Machine) -> CompiledVariables:
    """A compiled block has variables of its own while it runs."""
    compiled = machine.basic.compiled_variables()
    return _Interpreted(machine.basic) if compiled is None else compiled


def spelled(machine: Machine, name: Name) -> str:
    """With a suffix only where the name would mean another variable without."""
    plain = (
        name.letters[:1].isupper() and table_of(machine).name(Spelling(name.letters, "")).type is name.type
    )
    return name.letters if plain and name.type is not Type.STRING else name.letters + SUFFIXES[name.type]


def to_python(machine: Machine, value: Any) -> int | float | str:
    if isinstance(value, slice | bytes):
        return machine.charset.decode(value if isinstance(value, bytes) else bytes(machine.ram[value]))
    return int(value) if value == int(value) else float(value)


class _Interpreted:
    """The interpreter's own variables, in the form in which a compiler offers its."""

    def __init__(self, basic: Interpreter) -> None:
        self._basic = basic

    def name(self, spelling: Spelling) -> Name:
        return Name(spelling.letters[:2], self._basic.type_of(*spelling))

    def simple(self) -> list[Name]:
        return [each.name for each in self._basic.variables.variable_table if not each.name.function]

    def arrays(self) -> dict[Name, tuple[int, ...]]:
        return {each.name: each.sizes for each in self._basic.variables.array_table}

    def __getitem__(self, reference: Reference) -> Any:
        return self._basic.variables[reference]

    def __setitem__(self, reference: Reference, value: float | bytes) -> None:
        """A simple variable is created if need be."""
        basic, now = self._basic, self._basic.clock.now
        try:
            if reference.name not in self.simple() and reference == Reference(reference.name):
                basic.variables.create(basic.variables.variable(reference.name))
            is_string = isinstance(value, bytes)
            basic.assign(
                reference, value if is_string else basic.read_number(repr(value).upper().encode(), 0)[0]
            )
        finally:
            basic.clock.now = now  # the program did not do it


class Variables(Mapping[str, Any]):
    """`["SC"]`, `["N$"]` and `["B(2,3)"]` can be read and set. `["B()"]` reads a whole array."""

    def __init__(self, machine: Machine, short_names: Mapping[str, str]) -> None:
        self._machine = machine
        self.aliases = Aliases(short_names)

    @property
    def _table(self) -> CompiledVariables:
        return table_of(self._machine)

    def __iter__(self) -> Iterator[str]:
        names = [spelled(self._machine, name) for name in self._table.simple()]
        names += [spelled(self._machine, name) + "()" for name in self._table.arrays()]
        return map(self.aliases.lengthen, names)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, key: str) -> Any:
        table, (name, subscripts) = self._table, self._parse(key)
        if subscripts == [] and (sizes := table.arrays().get(name)):
            values = [table[Reference(name, element)] for element in range(prod(sizes))]
            return _nested([to_python(self._machine, value) for value in values], sizes)
        if subscripts is None and name not in table.simple():
            raise KeyError(key)
        return to_python(self._machine, table[self._reference(key, name, subscripts)])

    def __setitem__(self, key: str, value: float | str) -> None:
        if not (isinstance(value, str) or isfinite(value)):
            raise ValueError(f"BASIC has no number for {value}")
        stored = self._machine.charset.encode(value) if isinstance(value, str) else +value
        try:
            self._table[self._reference(key, *self._parse(key))] = stored
        except BasicError as error:
            raise ValueError(f"{key} cannot be set to {value!r}: {error.fault}") from None

    def _parse(self, key: str) -> tuple[Name, list[int] | None]:
        found = _NAME.fullmatch(self.aliases.shorten(key.upper().replace(" ", "")))
        if not found:
            raise KeyError(key)
        letters, suffix, inside = found.groups()
        subscripts = None if inside is None else [int(each) for each in inside.split(",") if each]
        return self._table.name(Spelling(letters, suffix)), subscripts

    def _reference(self, key: str, name: Name, subscripts: list[int] | None) -> Reference:
        if subscripts is None:
            return Reference(name)
        sizes = self._table.arrays().get(name, ())
        if not subscripts or len(subscripts) != len(sizes) or any(map(ge, subscripts, sizes)):
            raise KeyError(key)
        return Reference(name, sum(each * prod(sizes[:place]) for place, each in enumerate(subscripts)))


def _nested(values: list[Any], sizes: tuple[int, ...]) -> list[Any]:
    """In memory the first subscript changes fastest."""
    if len(sizes) == 1:
        return values
    return [_nested(values[first :: sizes[0]], sizes[1:]) for first in range(sizes[0])]
