"""What the tools have to say about a program, and where."""

from __future__ import annotations

from collections.abc import Collection
from difflib import get_close_matches
from enum import StrEnum
from pathlib import PurePath
from typing import NamedTuple

ERROR, WARNING = "error", "warning"
MOST_COMPARED = 250  # names among which the nearest is looked for
LEAST_LIKENESS = 0.7  # of a misspelt name and the one that is suggested for it


class Rule(StrEnum):
    """The things that the contest's rules restrict."""

    MACHINE_CODE = "machine code"
    LOADING = "loading"
    COMPILER = "compiler"


class Finding(NamedTuple):
    """In a stored program. The offset counts from the first token of the line."""

    line: int
    offset: int
    severity: str
    message: str
    rule: Rule | None = None


class Place(NamedTuple):
    """Part of a row of text. All count from 1, and `end` is the column after it."""

    row: int
    column: int
    end: int
    file: str = ""  # as INCLUDE names it; empty for the main one

    def within(self, main: PurePath) -> str:
        """As compilers write it, for a source whose main file is this."""
        return f"{main.parent / self.file if self.file else main}:{self.row}:{self.column}"


def did_you_mean(misspelt: str, names: Collection[str]) -> str:
    """The end of a message, which suggests the nearest of the names if any is near."""
    others = sorted(set(names) - {misspelt}) if len(names) <= MOST_COMPARED else []
    swapped = [name for name in others if len(name) > 2 and sorted(name) == sorted(misspelt)]
    near = get_close_matches(misspelt, swapped, 1, 0.6) or get_close_matches(
        misspelt, others, 1, LEAST_LIKENESS
    )
    return f": did you mean {near[0]}?" if near else ""
