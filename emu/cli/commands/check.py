"""Contest category, line lengths, and mistakes found without running."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from time import monotonic

from emu.authoring.review import Review, review_entry
from emu.cli import report, table
from emu.cli.arguments import add_machine, add_program, find
from emu.cli.authoring import add_category, review_file
from emu.cli.status import Status
from emu.loading.collection import Entry, called, is_collection, open_collection
from emu.media.errors import LoadError

QUIET = 0.5  # seconds before progress is shown on a terminal
BETWEEN_NOTES = 5  # and between its rows anywhere else


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a program, an image, a zip or a folder")
    add_machine(parser)
    add_program(parser)
    add_category(parser, "fail unless it fits")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="for tools")
    form.add_argument("--csv", action="store_true", help="for a spreadsheet: a row for each program")


def main(options: Namespace) -> int:
    """A file that cannot be used does not keep the others from being checked."""
    reviews: list[Review] = []
    texts: list[str] = []
    refusals = []
    for name in options.files:
        try:
            path, machine = find(name, options.machine)
            if is_collection(path):
                entries = open_collection(path)
                entries = entries if options.program is None else called(options.program, entries)
                own = [review_entry(entry, machine, options.category) for entry in _with_progress(entries)]
                texts.append(table.as_text(own, [entry.name for entry in entries]))
            else:
                own = list(_programs(path, machine, options))
                texts += map(report.as_text, own)
            reviews += own
        except LoadError as error:
            refusals.append(str(error))
    if options.json:
        print(json.dumps([report.as_json(each) for each in reviews], indent=2))
    elif options.csv:
        table.write_csv(reviews, sys.stdout)
    elif texts:
        print(*texts, sep="\n\n")
    if refusals:
        raise LoadError("\n".join(refusals))
    return Status.DONE if all(each.passed for each in reviews) else Status.FAILED


def _programs(path: Path, machine: str | None, options: Namespace) -> Iterator[Review]:
    """Without --program, every BASIC program on an image: the one that would run first."""
    first = review_file(path, machine, options.category, options.program)
    choice = first.source and first.source.choice
    for notice in choice.notices if choice else ():
        print(notice, file=sys.stderr)
    if not (choice and choice.programs[1:]):
        yield first
        return
    yield replace(first, program=choice.name)
    for name in choice.programs[1:] if options.program is None else ():
        yield replace(review_file(path, machine, options.category, name), program=name)


def _with_progress(entries: list[Entry]) -> Iterator[Entry]:
    is_terminal = sys.stderr.isatty()
    due, shown = monotonic() + (QUIET if is_terminal else BETWEEN_NOTES), ""
    for done, entry in enumerate(entries):
        if monotonic() >= due:
            shown = f"Checked {done} of {len(entries)}."
            print(shown, end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)
            due += 0 if is_terminal else BETWEEN_NOTES
        yield entry
    if is_terminal and shown:
        print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
