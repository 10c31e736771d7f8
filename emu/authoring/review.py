"""A program's mistakes and line lengths, with their places in its file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from basic.authoring import contest, findings
from basic.authoring.checking.check import check, statement_errors
from basic.authoring.findings import ERROR, WARNING, Place, Rule
from basic.authoring.outline import SourceError
from basic.authoring.packing.pack import Packed
from basic.authoring.shortest import shortest_line
from emu import models
from emu.loading import opening, ten
from emu.loading.bundle import Beside
from emu.loading.collection import Entry
from emu.loading.source import Source, source_of
from emu.loading.sourcemap import underlined
from emu.media.errors import LoadError

MOST_NOTES = 20

_MAY_HOLD_FOR = re.compile(r"FOR|\bTO\b|INCLUDE|\.\.\.", re.IGNORECASE)  # in the excerpt of a faulty row


class Finding(NamedTuple):
    place: Place | None  # None in a file that is not text
    severity: str
    message: str
    hint: str | None = None
    line: int | None = None  # the BASIC line
    column: int | None = None  # the place's, or else in the program's listing
    where: str = ""  # as a message names it
    excerpt: Sequence[str] = ()  # the text, with a caret under it


class Measure(NamedTuple):
    number: int
    length: int
    room: int  # in the review's category; negative if the line is too long
    row: int | None  # where it starts in the main file
    typed: str  # in its shortest form


@dataclass
class Review:
    path: Path
    source: Source | None = None  # None if there is no program, for the reasons in `findings`
    machine: str | None = None
    wanted: str | None = None  # the category that it must fit
    findings: list[Finding] = field(default_factory=list)
    lines: list[Measure] = field(default_factory=list)
    fits: list[str] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)  # what it does that the contest restricts
    program: str | None = None  # its name, on an image that has several

    @property
    def category(self) -> str:
        """The one that its lines are measured against."""
        return self.wanted or (self.fits or contest.GAMES[-1:])[0]

    @property
    def limit(self) -> int:
        return contest.CATEGORIES[self.category]

    @property
    def lengths(self) -> list[int]:
        return [line.length for line in self.lines]

    @property
    def is_close_call(self) -> bool:
        return bool(self.source and self.source.choice.is_close_call)

    @property
    def passed(self) -> bool:
        return not self.count(ERROR) and self.wanted in (None, *self.fits)

    def count(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def misses(self) -> Iterator[tuple[Place | None, str]]:
        """Why it does not fit the category that it must: the sum of it, and then the places to look at."""
        if not self.source or self.wanted in (None, *self.fits):
            return
        packed = self.source.packed
        if packed and packed.excess:
            excess, needed = counted(packed.excess, "character"), counted(len(packed.lines), "line")
            yield None, f"Not {packed.category}: {excess} too many, and it takes {needed}."
            yield from _unused_room(packed)
        else:
            yield None, self.miss(self.category)
        for line in self.lines[:MOST_NOTES]:
            if line.room < 0:
                excess = counted(-line.room, "character")
                yield self.source.map.statement(line.number, 0), f"line {line.number} is {excess} too long"

    def miss(self, category: str) -> str:
        limit = contest.CATEGORIES[category]
        if len(self.lines) > contest.MOST_LINES:
            return f"Fits no category: the contest allows {contest.MOST_LINES} lines."
        if over := [length - limit for length in self.lengths if length > limit]:
            excess, lines = counted(sum(over), "character"), counted(len(over), "line")
            return f"Not {category}: {excess} too many, in {lines}."
        return f"Not {category}, which allows no compiler."


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


def _unused_room(packed: Packed) -> Iterator[tuple[Place, str]]:
    """What ends lines early, the most wasteful first."""
    width = packed.dialect.width
    for line in sorted(packed.lines, key=lambda line: width(line.typed))[:MOST_NOTES]:
        if line.forced and (unused := packed.limit - width(line.typed)) > 0:
            yield line.forced.place, f"{line.forced.reason}, leaving {unused} unused in line {line.number}"


def review(source: Source, category: str | None = None) -> Review:
    packed = source.packed
    result = Review(
        source.path, source, source.choice.machine, category or (packed.category if packed else None)
    )
    found = check(source.map.lines, source.map.dialect)
    for number, row in source.choice.replaced.items():
        found.append(
            findings.Finding(number, 0, WARNING, f"this replaces row {row}, which is also numbered {number}")
        )
    result.findings = [_placed(finding, source) for finding in sorted(found, key=lambda each: each[:2])]
    if source.ten and packed:
        texts = source.ten.reading.texts
        result.findings += [
            _in_ten(source.path, texts, place, WARNING, text) for place, text in packed.suspects.items()
        ]
        result.findings = _in_order(result.findings)
    result.rules = [rule for rule in Rule if any(finding.rule is rule for finding in found)]
    _measure(result, source)
    return result


def main_program(source: Source) -> Source:
    """Of an image that starts with a loader, the largest program."""
    choice = source.choice
    if not (choice.volume and choice.programs[1:] and Rule.LOADING in review(source).rules):
        return source
    others = (
        opening.read(str(source.path), choice.volume.image, choice.machine, name) for name in choice.programs
    )
    largest = max(others, key=lambda each: len(each.stored))
    return replace(source, choice=replace(largest, is_close_call=choice.is_close_call))


def review_entry(entry: Entry, machine: str | None, category: str | None = None) -> Review:
    """One that cannot be used fails."""
    try:
        source = entry.source(machine)
        main = main_program(source)
        return replace(review(main, category), program=None if main is source else main.choice.name)
    except LoadError as error:
        return Review(entry.path, findings=[Finding(None, ERROR, str(error.causes[0]))])


def review_ten(
    path: Path, rows: Sequence[str], beside: Beside, machine: str | None, category: str | None
) -> Review:
    try:
        return review_read(path, ten.read(rows, beside, machine, category), beside)
    except SourceError as error:
        return Review(path, findings=[_in_ten(path, {"": rows}, error.place, ERROR, str(error))])


def review_read(path: Path, read: ten.Ten, beside: Beside) -> Review:
    """A source with mistakes still has its other statements checked, each by itself."""
    source = source_of(path, read, beside)
    if source and not read.mistakes:
        return review(source)
    found = [_in_ten(path, read.reading.texts, each.place, ERROR, str(each)) for each in read.mistakes]
    faulty = {(each.place.file, each.place.row) for each in read.mistakes}
    has_every_for = not any(_MAY_HOLD_FOR.search("".join(each.excerpt)) for each in found)
    for finding in _others(source, has_every_for) if source else ():
        if finding.place and (finding.place.file, finding.place.row) not in faulty:
            found.append(finding)
    return Review(path, machine=read.model.name, wanted=read.category, findings=_in_order(found))


def _others(source: Source, has_every_for: bool) -> Iterator[Finding]:
    errors = statement_errors(source.map.lines, source.map.dialect, has_every_for)
    return (_placed(finding, source) for finding in errors)


def _measure(result: Review, source: Source) -> None:
    dialect, shown = source.map.dialect, models.named(source.choice.machine).files().notation().shown
    typed = [shortest_line(line, dialect) for line in source.map.lines]
    lengths = [dialect.width(text) for text in typed]
    allowed = (
        name for name in contest.CATEGORIES if name != contest.PLAIN or Rule.COMPILER not in result.rules
    )
    result.fits = [name for name in allowed if contest.fits(lengths, contest.CATEGORIES[name])]
    for line, text, length in zip(source.map.lines, typed, lengths, strict=True):
        if source.ten and (start := source.map.place(line.number, 0)):
            row = None if start.file else start.row
        else:
            row = source.choice.places.get(line.number)
        written = shown(text, source.choice.charset)
        result.lines.append(Measure(line.number, length, result.limit - length, row, written))


def _placed(finding: findings.Finding, source: Source) -> Finding:
    line, offset, severity, message, _ = finding
    known = source.map
    hint = known.hint(line, offset) if severity == ERROR else None
    column, where, excerpt = (
        known.column(line, offset),
        known.where(line, offset),
        known.excerpt(line, offset, offset),
    )
    return Finding(known.place(line, offset), severity, message, hint, line, column, where, excerpt)


def _in_ten(
    path: Path, texts: Mapping[str, Sequence[str]], place: Place, severity: str, message: str
) -> Finding:
    excerpt = underlined("".join(texts[place.file][place.row - 1 : place.row]), place.column)
    return Finding(place, severity, message, None, None, place.column, place.within(path), excerpt)


def _in_order(found: list[Finding]) -> list[Finding]:
    """Packing can repeat a word of the source, and so a finding about it."""
    single = {finding[:3]: finding for finding in found}.values()
    return sorted(single, key=lambda finding: (finding.place.file, finding.place) if finding.place else ())
