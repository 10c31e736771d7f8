"""Turn readable source, with labels and comments, into a ten-liner."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu import loading
from emu.cli import report
from emu.cli.arguments import add_force, add_machine, find
from emu.cli.authoring import add_category, review_file
from emu.cli.status import Status
from emu.loading.source import is_ten


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", type=Path, metavar="OUT")
    add_machine(parser)
    add_category(parser, "the line length to fill")
    add_force(parser)


def main(options: Namespace) -> int:
    """Nothing is written unless it fits and has no errors."""
    (path, machine), target = find(options.source, options.machine), options.target
    if path.exists() and not is_ten(path):
        raise loading.LoadError(f"{path} cannot be packed: make a .ten source of it with `list --pretty`.")
    review = review_file(path, machine, options.category)
    if not (review.passed and review.source and review.source.packed):
        print(report.as_text(review), f"{target} was not written.", sep="\n", file=sys.stderr)
        return Status.FAILED
    review.source.spare(target)
    choice, how_to_start = review.source.choice, ""
    if target.suffix.lower() in loading.TEXT_EXTENSIONS:
        lines = [line.typed for line in review.source.packed.lines]
        loading.save_typed(choice.machine, lines, choice.stored, target, options.force, source=path)
    else:
        how_to_start = loading.save(
            choice.machine, choice.stored, target, options.force, choice.ram, source=path
        )
    print(report.as_text(review), f"Wrote {target}. {how_to_start}".rstrip(), sep="\n")
    return Status.DONE
