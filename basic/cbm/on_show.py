"""Variables that lie where the video chip reads. Listings fill an array to make a sprite or a picture."""

from __future__ import annotations

from typing import Any

from basic.core.mirror import Mirror
from basic.core.variables import Array, Name, Reference, Variables

_PART = 32  # elements that are compared at once


class OnShow:
    """A bitmap can hold thousands of elements, so only those that have changed are written each frame."""

    def __init__(self, variables: Variables, mirror: Mirror) -> None:
        self._variables = variables
        self._mirror = mirror
        self._written: dict[Name, tuple[int, list[Any], list[Any]]] = {}  # an address, its values, and a copy

    def expose(self, start: int, count: int) -> None:
        variables, end = self._variables, start + count
        if start >= variables.end or end <= variables.start:
            return
        if start < variables.middle:
            self._mirror.expose(start, min(end, variables.middle))
        for array in variables.array_table:
            if array.address < end and start < array.address + variables.array_size(array):
                self._expose_array(array)

    def _expose_array(self, array: Array) -> None:
        address, values, written = self._written.get(array.name, (0, [], []))
        if address != array.address or values is not array.values:
            values, written = array.values, []
        if written == values:
            return
        for at in range(0, len(values), _PART):
            if written[at : at + _PART] != values[at : at + _PART]:
                ends = (Reference(array.name, element) for element in (at, at + _PART))
                self._mirror.expose(*map(self._variables.address_of, ends))
        self._written[array.name] = array.address, values, values[:]
