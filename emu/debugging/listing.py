"""A program as the debugger and the profiler show it: its .ten source, or else a statement to a row."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

from emu.debugging.debugger import Place, places
from emu.machines.machine import Machine

if TYPE_CHECKING:
    from emu.loading.source import Source


class Row(NamedTuple):
    number: int | None  # of the BASIC line that it starts, or of the row in its source
    text: str
    statements: dict[Place, slice]  # those that it gave rise to, each with its part of the text


class Listing:
    def __init__(self, machine: Machine, source: Source | None) -> None:
        """`source` is the file that the program in memory came from, unless it has changed since."""
        self.is_source = bool(source and source.packed)
        self._places = places(machine)
        self.rows = (
            self._source_rows(machine, source) if source and self.is_source else self._statement_rows()
        )
        self._labels = {*map(str.upper, source.packed.labels)} if source and source.packed else set()
        self._indices = {place: index for index, row in enumerate(self.rows) for place in row.statements}

    def index_of(self, place: Place | None) -> int | None:
        return self._indices.get(place) if place else None

    def text_of(self, place: Place) -> str:
        """The statement as its author wrote it."""
        if (index := self.index_of(place)) is None:
            return place.text
        return self.rows[index].text[self.rows[index].statements[place]]

    def number_of(self, place: Place) -> str:
        """Its row in the source, or else its count within its line."""
        index = self.index_of(place) if self.is_source else None
        return f":{place.statement}" if index is None else f"row {self.rows[index].number}"

    def part_of(self, place: Place) -> str:
        """The label that it comes under, or else its line's number."""
        if not self.is_source:
            return str(place.line)
        above = reversed(self.rows[: (self.index_of(place) or 0) + 1])
        names = (row.text.partition(":")[0].strip() for row in above)
        return next((name for name in names if name.upper() in self._labels), "(start)")

    def order(self, place: Place) -> tuple[int, Place]:
        """For sorting statements as they are written."""
        return self.index_of(place) or 0, place

    def where(self, position: int) -> str:
        """In words, the row or the line that holds this position of the program."""
        if not (before := bisect_right(list(self._places), position)):
            return "the direct statement"
        place = list(self._places.values())[before - 1]
        return f"{self.part_of(place)}, {self.number_of(place)}" if self.is_source else str(place.line)

    def _statement_rows(self) -> list[Row]:
        return [
            Row(place.line if place.statement == 1 else None, place.text, {place: slice(0, len(place.text))})
            for place in self._places.values()
        ]

    def _source_rows(self, machine: Machine, source: Source) -> list[Row]:
        """What comes from included files follows the main one."""
        rows = {("", number): Row(number, text, {}) for number, text in enumerate(source.map.rows, 1)}
        starts = {line.number: line.text for line in machine.basic.program.lines}
        for position, place in self._places.items():
            if found := source.map.statement(place.line, max(position + 1 - starts[place.line], 0)):
                if found.file:
                    rows.setdefault((found.file, 0), Row(None, f"' In {found.file}", {}))
                row = rows.setdefault((found.file, found.row), Row(found.row, source.map.text(found), {}))
                row.statements[place] = slice(found.column - 1, found.end - 1)
        return [rows[key] for key in sorted(rows)]
