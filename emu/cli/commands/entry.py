"""Make the contest submission: an image, its description, a screenshot, and proof of the line lengths."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from basic.authoring.findings import Rule
from emu.authoring.review import Review
from emu.cli import report
from emu.cli.arguments import add_force, add_machine, add_program, find
from emu.cli.authoring import add_category, review_file
from emu.cli.status import Status
from emu.loading.names import some
from emu.loading.saving import replace_file
from emu.media.archive import zipped
from emu.media.errors import LoadError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("target", type=Path, metavar="OUT.zip")
    add_machine(parser)
    add_program(parser)
    add_category(parser, "otherwise the source's, or the tightest that it fits")
    add_force(parser)


def main(options: Namespace) -> int:
    from emu.entry.archive import DoesNotStartError, make_entry

    (path, machine), target = find(options.file, options.machine), options.target
    if target.suffix.lower() != ".zip":
        raise LoadError(f"{target} cannot be written: an entry's name must end in .zip.")
    review = review_file(path, machine, options.category, options.program)
    if not (review.passed and review.fits and review.source):
        return _refused(review, target)
    if Rule.LOADING in review.rules and review.category != "PLUS":
        others = review.source.choice.programs[1:]
        advice = f" If it only starts the game, give that as --program: {some(others)}." * bool(others)
        return _refused(review, target, f"It loads a file, so it needs --category PLUS.{advice}")
    try:
        entry = make_entry(review, review.source)
    except DoesNotStartError as error:
        return _refused(review, target, f"Started from its image, it stops with {error}.")
    replace_file(target, zipped(entry.files), options.force, review.path)
    print(report.as_text(review), *entry.notices, sep="\n")
    print(f"Started {entry.image}, and it runs.", f"Wrote {target}, for {review.category}:", sep="\n")
    print(*(f"    {name}" for name in entry.files), sep="\n")
    return Status.DONE


def _refused(review: Review, target: Path, *causes: str) -> Status:
    print(report.as_text(review), *causes, f"{target} was not written.", sep="\n", file=sys.stderr)
    return Status.FAILED
