"""From a byte of a stored program back to the text that its author wrote.

An offset counts bytes from the first token of a stored line.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from basic.authoring.checking import hints
from basic.authoring.findings import Place
from basic.authoring.lines import Clause, Line, lines_of, span
from basic.authoring.variables import Variables
from basic.core.errors import BasicError
from basic.core.program import stored_program
from emu import models
from emu.loading.choice import Choice
from emu.loading.ten import Ten
from emu.machines.notation import Program

INDENT = "    "
CONTEXT = 50  # characters shown on each side of a caret

_ESCAPE = re.compile(r'\{[^{}"]*\}')

Tokeniser = Callable[[str], bytes]  # from any start of a row to its tokens


class _Row(NamedTuple):
    """A line as a row of text."""

    number: int | None  # None when the file has no such row, and the text is the line's listing
    text: str
    indices: list[int]  # for each offset, how much of the text is stored before it


class SourceMap:
    def __init__(self, path: Path, choice: Choice, ten: Ten | None, contents: Callable[[], bytes]) -> None:
        model = models.named(choice.machine)
        self._path, self._choice, self._ten, self._contents = path, choice, ten, contents
        self._notation = model.files().notation()
        self._packed = {line.number: line for line in ten.packed.lines} if ten and ten.packed else {}
        self.dialect = model.dialect()
        self.lines = lines_of(choice.stored, self.dialect.syntax)
        self._numbered = {line.number: line for line in reversed(self.lines)}
        self._rows: dict[Line, _Row] = {}

    @property
    def rows(self) -> Sequence[str]:
        """Of the main file, if it is text."""
        return self._ten.reading.texts[""] if self._ten else self._file[0] if self._file else []

    def text(self, place: Place) -> str:
        """The whole row."""
        return (self._ten.reading.texts[place.file] if self._ten else self.rows)[place.row - 1]

    def place(self, line_number: int, offset: int) -> Place | None:
        """Of the word at this offset. None if there is no such line, or the file has no text for it."""
        line = self._numbered.get(line_number)
        ends = (
            (span(token)[1] for token in line.tokens if span(token)[0] <= offset < span(token)[1])
            if line
            else ()
        )
        return self.between(line_number, offset, next(iter(ends), offset + 1))

    def statement(self, line_number: int, offset: int) -> Place | None:
        """Of the whole statement at this offset."""
        if not (line := self._numbered.get(line_number)):
            return None
        clause = line.clause_at(offset)
        return self.between(line_number, clause.start, _end_of(line, clause))

    def between(self, line_number: int, start: int, end: int) -> Place | None:
        """Of the text that these bytes came from, as far as it is in one row."""
        if line_number in self._packed:
            first, *others = self._packed[line_number].places(start, end)
            same = [first, *(place for place in others if (place.row, place.file) == (first.row, first.file))]
            return first._replace(
                column=min(each.column for each in same), end=max(each.end for each in same)
            )
        line = self._numbered.get(line_number)
        if not line or (row := self._row(line)).number is None:
            return None
        column, last = (_column(row, offset) for offset in (start, end))
        return Place(row.number, column, max(last, column + 1))

    def starts(self, row: int, file: str = "") -> list[tuple[int, int]]:
        """The line number and the offset of each statement that begins in this row."""
        lines = (
            self.lines
            if self._ten
            else [line for line in self.lines if self._choice.places.get(line.number) == row]
        )
        starts = [(line.number, clause.start) for line in lines for clause in line.clauses if clause.tokens]
        return [
            start
            for start in starts
            if (place := self.place(*start)) and (place.row, place.file) == (row, file)
        ]

    def where(self, line_number: int, offset: int) -> str:
        if place := self.place(line_number, offset):
            return place.within(self._path)
        column = _column(self._row(self._numbered[line_number]), offset)
        return f"{self._path}, BASIC line {line_number}, column {column} as listed"

    def column(self, line_number: int, offset: int) -> int:
        """In the file, or else in the program's listing."""
        return self._in_text(self._numbered[line_number], offset)[1]

    def explain(self, message: str, line_number: int, offset: int, fault_offset: int | None) -> str:
        line = self._numbered.get(line_number)
        if line is None:
            return f"{self._path}: {message}"
        clause = line.clause_at(offset)
        fault = clause.start if fault_offset is None else fault_offset
        advice = self.hint(line_number, offset) or hints.collision(line, clause, Variables(self.lines))
        rows = [f"{self.where(line_number, fault)}: {message}", *self.excerpt(line_number, offset, fault)]
        return "\n".join([*rows, f"{INDENT}hint: {advice}"] if advice else rows)

    def hint(self, line_number: int, offset: int) -> str | None:
        line = self._numbered[line_number]
        clause = line.clause_at(offset)
        return hints.hint(line, clause, self.dialect, self._in_text(line, clause.start)[0])

    def excerpt(self, line_number: int, offset: int, fault: int) -> list[str]:
        """The statement at `offset`, with a caret under `fault`."""
        line = self._numbered[line_number]
        clause, (text, column) = line.clause_at(offset), self._in_text(line, fault)
        if self._ten:
            return underlined(text, column)
        start = min(self.column(line_number, clause.start), column) - 1
        return underlined(text[start : self.column(line_number, _end_of(line, clause)) - 1], column - start)

    def _in_text(self, line: Line, offset: int) -> tuple[str, int]:
        """A row, and the column in it."""
        if self._ten and (place := self.between(line.number, offset, offset + 1)):
            return self.text(place), place.column
        row = self._row(line)
        return row.text, _column(row, offset)

    def _row(self, line: Line) -> _Row:
        if line not in self._rows:
            number, text, tokenise = self._written(line) or self._listed(line)
            self._rows[line] = _Row(number, text, _indices(line, text, tokenise))
        return self._rows[line]

    def _written(self, line: Line) -> tuple[int, str, Tokeniser] | None:
        """The line in the file, unless that has changed since it was loaded."""
        row = self._choice.places.get(line.number)
        if row and self._file:
            rows, tokenise = self._file
            with suppress(IndexError, ValueError, BasicError):
                if tokenise(rows[row - 1]) == line.stored:
                    return row, rows[row - 1], tokenise
        return None

    def _listed(self, line: Line) -> tuple[None, str, Tokeniser]:
        text = self._notation.text(Program(stored_program([(line.number, line.stored)]))).removesuffix("\n")
        return None, text, self._notation.rows(text.encode())[1]

    @cached_property
    def _file(self) -> tuple[list[str], Tokeniser] | None:
        with suppress(ValueError):
            if self._choice.places and not self._choice.member:
                return self._notation.rows(self._contents())
        return None


def underlined(text: str, column: int) -> list[str]:
    """The text, and a caret under this column of it."""
    start = max(min(len(text) - len(text.lstrip()), column - 1), column - 1 - CONTEXT)
    before, after = text[start : column - 1], text[column - 1 : column - 1 + CONTEXT]
    lead = "..." * bool(text[:start].strip())
    shown = "".join(each if each.isprintable() else " " for each in before + after).rstrip()
    tail = "..." * (len(text) >= column + CONTEXT)
    return [INDENT + lead + shown + tail, INDENT + " " * len(lead + before) + "^"]


def _end_of(line: Line, clause: Clause) -> int:
    """With its THEN, which the parser leaves for the next statement."""
    return clause.end + (clause.keyword == "IF" and line.stored[clause.end : clause.end + 1] > b":")


def _column(row: _Row, offset: int) -> int:
    return row.indices[min(offset, len(row.indices) - 1)] + 1


def _indices(line: Line, text: str, tokenise: Tokeniser) -> list[int]:
    """The tokenizer itself is asked, so escapes and abbreviations need no rules of their own here.

    It is given each start of each statement. Those of the whole row would take quadratic time.
    """
    stored, indices = line.stored, [0] * (len(line.stored) + 1)
    colons = {clause.end + 1 for clause in line.clauses if stored[clause.end : clause.end + 1] == b":"}
    lead, first, done = "", 0, 0
    in_escapes = {at for found in _ESCAPE.finditer(text) for at in range(found.start() + 1, found.end())}
    for end in sorted({*range(len(text) + 1)} - in_escapes):
        with suppress(ValueError, BasicError):  # half a number
            tokens = tokenise(lead + text[first:end])[bool(lead) :]
            if stored.startswith(tokens, done):
                offset = done + len(tokens)
                indices[offset] = end
                if offset in colons and text[end - 1] == ":":
                    lead, first, done = "1:", end, offset
    for offset in range(1, len(indices)):
        indices[offset] = max(indices[offset], indices[offset - 1])
    return indices
