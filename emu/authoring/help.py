"""Help on a keyword, as Markdown."""

from __future__ import annotations

from collections.abc import Iterable

from basic.authoring.dialect import Dialect
from basic.authoring.keywords import Entry, format_manual, manual


def entries_for(keyword: str, dialect: Dialect, in_ten: bool = False) -> list[Entry]:
    return (in_ten and format_manual().about(keyword)) or manual(dialect).about(keyword)


def markdown(entries: Iterable[Entry]) -> str:
    return "\n\n".join(f"{entry.heading}\n\n{entry.meaning}" for entry in entries)
