"""A review of one program, for people and for tools."""

from __future__ import annotations

from collections.abc import Iterator

from basic.authoring import contest
from basic.authoring.findings import ERROR, WARNING
from emu import models
from emu.authoring.review import Finding, Review, counted
from emu.loading.sourcemap import INDENT

BAR = 32  # characters for a full line
LONGEST_TABLE = 2 * contest.MOST_LINES  # a longer program is no entry, and its table would hide its errors


def as_json(review: Review) -> dict[str, object]:
    return {
        "file": str(review.path),
        "program": review.program,
        "machine": review.machine,
        "close_call": review.is_close_call,
        "passed": review.passed,
        "lines": [{"number": line.number, "length": line.length} for line in review.lines],
        "room": {name: contest.room(review.lengths, contest.CATEGORIES[name]) for name in review.fits},
        "categories": review.fits,
        "rules": review.rules,
        "findings": [
            {
                "severity": finding.severity,
                "message": finding.message,
                "file": str(review.path.parent / finding.place.file)
                if finding.place and finding.place.file
                else None,
                "line": finding.place and finding.place.row,
                "column": finding.column,
                "basic_line": finding.line,
                "hint": finding.hint,
            }
            for finding in review.findings
        ],
    }


def as_text(review: Review) -> str:
    tally = f"{counted(review.count(ERROR), 'error')}, {counted(review.count(WARNING), 'warning')}."
    parts = [
        _title(review),
        _table(review),
        *map(_explained, review.findings),
        [*_verdict(review), tally.capitalize()],
    ]
    return "\n\n".join("\n".join(rows) for part in parts if (rows := list(part)))


def _title(review: Review) -> Iterator[str]:
    if review.source and review.machine:
        name = f"{review.path}, program {review.program}" if review.program else review.path
        yield f"{name}: {models.named(review.machine).short_title}, {counted(len(review.lines), 'line')}"


def _table(review: Review) -> Iterator[str]:
    limit = review.limit
    if 0 < len(review.lines) <= LONGEST_TABLE:
        yield f"{'line':>7} {'length':>7} {'free':>5}  of {limit}, for {review.category}"
        for number, length, room, *_ in review.lines:
            bar = ("#" * -(-BAR * min(length, limit) // limit)).ljust(BAR, ".")
            yield f"{number:>7} {length:>7} {room:>5}  {bar}{' too long' * (room < 0)}"


def _explained(finding: Finding) -> Iterator[str]:
    yield f"{finding.where}: {finding.severity}: {finding.message}"
    yield from finding.excerpt
    if finding.hint:
        yield f"{INDENT}hint: {finding.hint}"


def _verdict(review: Review) -> Iterator[str]:
    if review.fits:
        spare = contest.room(review.lengths, contest.CATEGORIES[review.fits[0]])
        yield f"Fits {', '.join(review.fits)}, with {counted(spare, 'character')} free in {review.fits[0]}."
    if review.source and review.source.packed and review.source.packed.excess:
        yield from (
            f"{place.within(review.path)}: note: {note}" if place else note for place, note in review.misses()
        )
    elif review.source:
        missed = (name for name in contest.CATEGORIES if name not in review.fits)
        yield from dict.fromkeys(
            review.miss(name) for name in missed if name in (review.wanted, *contest.GAMES)
        )
