"""The top of a .ten source: its version, machine and category, and what it says about itself."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from basic.authoring.contest import category_named
from basic.authoring.findings import Place
from basic.authoring.outline import SourceError

VERSION = 2
END_OF_FILE = "\x1a"

FIRST_ROW = re.compile(r"\s*ten\s+(\d{1,9})\s+(\w+)(?:\s+([\w-]+))?\s*('.*)?", re.IGNORECASE)
_BLANK = re.compile(r"\s*('.*)?")
_FIELD = re.compile(r"\s*(title|author|description|keys|pose|ram)\s*:\s*(?!')(\S.*?)\s*", re.IGNORECASE)


class About(NamedTuple):
    title: str = ""
    author: str = ""
    description: str = ""
    keys: str = ""
    pose: str = ""  # the `--type` text that leads to its picture
    ram: str = ""  # as for `--ram`


class Header(NamedTuple):
    place: Place
    last_row: int
    version: int
    machine: str
    category: str | None
    about: About


def rows_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.partition(END_OF_FILE)[0])


def first_row(rows: Sequence[str]) -> tuple[int, str]:
    """The number and the text of the first row that is neither blank nor a comment."""
    return next(((row, text) for row, text in enumerate(rows, 1) if not _BLANK.fullmatch(text)), (1, ""))


def read_header(rows: Sequence[str], machines: Sequence[str]) -> Header:
    row, text = first_row(rows)
    place = Place(row, 1, len(text) + 1)
    found = FIRST_ROW.fullmatch(text)
    if not found or found[2].lower() not in machines:
        raise SourceError(
            place, f"a .ten source begins with `ten {VERSION}` and one of {', '.join(machines)}"
        )

    def part(group: int) -> Place:
        return Place(row, found.start(group) + 1, found.end(group) + 1)

    if not 1 <= (version := int(found[1])) <= VERSION:
        raise SourceError(
            part(1), f"this is version {version} of the format, and the newest known is {VERSION}"
        )
    try:
        category = found[3] and category_named(found[3])
    except ValueError as error:
        raise SourceError(part(3), str(error)) from None
    last = row
    while version > 1 and last < len(rows) and (_BLANK.fullmatch(rows[last]) or _FIELD.fullmatch(rows[last])):
        last += 1
    while _BLANK.fullmatch(rows[last - 1]):
        last -= 1
    return Header(place, last, version, found[2].lower(), category, _fields(rows[row:last])[0])


def about_in(text: str) -> About:
    """From a file of notes, which may have a header's rows. The rest is description, unless a listing."""
    about, others = _fields(rows_of(text))
    rows = [row for row in others if row.strip()]
    is_listing = 2 * sum(row.lstrip()[0].isdigit() for row in rows) > len(rows)
    prose = "" if is_listing else "\n".join(others).strip()
    return about._replace(
        title=about.title.strip('"'), description="\n\n".join(filter(None, [about.description, prose]))
    )


def _fields(rows: Iterable[str]) -> tuple[About, list[str]]:
    """What the rows such as `title: Updraft` say, and the other rows. A field that is repeated goes on."""
    fields: dict[str, list[str]] = {}
    others = []
    for text in rows:
        if found := _FIELD.fullmatch(text):
            fields.setdefault(found[1].lower(), []).append(found[2])
        else:
            others.append(text)
    joints = {"keys": "\n", "pose": ""}
    return About(**{name: joints.get(name, " ").join(parts) for name, parts in fields.items()}), others
