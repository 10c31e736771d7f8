"""Help on keywords: the one source for `tenliner help`, editors and the manual's keyword pages.

A help file is TOML. Each table is a section, whose `note` introduces it. Any other key is an entry's forms,
with ` | ` between them, and its value is their meaning, in Markdown. A dialect can have several files: a
later one replaces an earlier one's notes, and its entries for the same keywords.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from basic.authoring.dialect import Dialect

NOTE = "note"

_KEYWORD = re.compile(r"(?<![\w\"])[A-Z]{2,}(?:\$|#)?|^[?'_]")


class Entry(NamedTuple):
    section: str
    forms: tuple[str, ...]
    meaning: str

    @property
    def subjects(self) -> set[str]:
        """The first keyword of each form."""
        return {found[0] for form in self.forms if (found := _KEYWORD.search(form))}

    @property
    def keywords(self) -> set[str]:
        return {keyword for form in self.forms for keyword in _KEYWORD.findall(form)}

    @property
    def heading(self) -> str:
        return ", ".join(f"`{form}`" for form in self.forms)


class Manual(NamedTuple):
    notes: dict[str, str]  # for every section, in order
    entries: list[Entry]

    def about(self, keyword: str) -> list[Entry]:
        """The entries that begin with it, or else those that have it anywhere."""
        keyword = " ".join(keyword.upper().split()).removesuffix("(")
        if " " in keyword:
            return [entry for entry in self.entries if any(keyword in form for form in entry.forms)]
        if keyword not in self.keywords:
            keyword += "$"
        own = [entry for entry in self.entries if keyword in entry.subjects]
        return own or [entry for entry in self.entries if keyword in entry.keywords]

    @property
    def subjects(self) -> set[str]:
        return {keyword for entry in self.entries for keyword in entry.subjects}

    @property
    def keywords(self) -> set[str]:
        return {keyword for entry in self.entries for keyword in entry.keywords}

    def tables(self) -> Iterator[str]:
        """As Markdown, a paragraph at a time."""
        for section, note in self.notes.items():
            yield from filter(None, [f"## {section}", note])
            if rows := [
                f"| {each.heading} | {each.meaning} |" for each in self.entries if each.section == section
            ]:
                yield "\n".join(["| keyword | meaning |", "| --- | --- |", *rows])


def manual(dialect: Dialect) -> Manual:
    return _read(*dialect.help_files)


def format_manual() -> Manual:
    """Of the words that only a .ten source has."""
    return _read("authoring/ten/keywords.toml")


@cache
def _read(*names: str) -> Manual:
    notes: dict[str, str] = {}
    entries: dict[tuple[object, ...], Entry] = {}
    for name in names:
        sections = tomllib.loads(files("basic").joinpath(name).read_text(encoding="utf-8"))
        for section, table in sections.items():
            notes[section] = table.pop(NOTE, notes.get(section, ""))
            for forms, meaning in table.items():
                key = section, "=" in forms, *_KEYWORD.findall(forms)
                entries[key] = Entry(section, tuple(forms.split(" | ")), meaning)
    return Manual(notes, list(entries.values()))
