"""Reviews of many programs, with a row for each."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from typing import TextIO

from basic.authoring.findings import ERROR, WARNING
from emu.authoring.review import Review, counted

COLUMNS = (
    "file",
    "program",
    "machine",
    "lines",
    "longest",
    "categories",
    "rules",
    "errors",
    "warnings",
    "problem",
    "close call",
)
NOT_TEXT = re.compile(r"\s*(?:[-=+@]|\d[-\d.,/:%Ee ]*$)")  # to a spreadsheet: a formula, a number or a date
WIDEST_NAME = 56
DOUBT = "may be for another machine"


def write_csv(reviews: Sequence[Review], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(COLUMNS)
    for review in reviews:
        sizes = [len(review.lines), max(review.lengths)] if review.lines else ["", ""]
        writer.writerow(
            [
                *map(_as_text, [str(review.path), review.program or "", review.machine or ""]),
                *sizes,
                " ".join(review.fits),
                ", ".join(review.rules),
                review.count(ERROR),
                review.count(WARNING),
                _as_text(_problem(review)),
                "yes" * review.is_close_call,
            ]
        )


def _as_text(cell: str) -> str:
    cell = _printable(cell)
    return "'" * bool(NOT_TEXT.match(cell)) + cell


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in text)


def _problem(review: Review) -> str:
    """Its first error, or else why it misses the category that was asked for."""
    errors = (finding for finding in review.findings if finding.severity == ERROR)
    if error := next(errors, None):
        return error.message if error.line is None else f"line {error.line}: {error.message}"
    return next((note for _, note in review.misses()), "")


def as_text(reviews: Sequence[Review], names: Sequence[str]) -> str:
    rows = [["entry", "machine", "lines", "longest", "categories", "notes"]]
    for review, name in zip(reviews, names, strict=True):
        sizes = [str(len(review.lines)), str(max(review.lengths))] if review.lines else ["", ""]
        fits = f"{review.fits[0]} and up" if review.fits else "none" * bool(review.lines)
        notes = "; ".join(filter(None, [*review.rules, DOUBT * review.is_close_call, _problem(review)]))
        rows.append([_printable(name), review.machine or "", *sizes, fits, _printable(notes)])
    widths = [min(max(map(len, column)), WIDEST_NAME) for column in zip(*rows, strict=True)]
    failed = sum(not review.passed for review in reviews)
    table = (
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>><<", widths, strict=True)
        ).rstrip()
        for row in rows
    )
    return "\n".join([*table, "", f"{counted(len(reviews), 'program')}, of which {failed or 'none'} failed."])
