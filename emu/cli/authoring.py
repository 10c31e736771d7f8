"""What `check`, `pack` and `entry` share."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from basic.authoring import contest
from emu.authoring.review import Review, review, review_ten
from emu.loading import ten
from emu.loading.collection import open_program
from emu.loading.source import contents, in_folder, is_ten
from emu.media.errors import naming


def add_category(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("--category", type=_category, help=f"{purpose}: {', '.join(contest.CATEGORIES)}")


def _category(name: str) -> str:
    try:
        return contest.category_named(name)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def review_file(path: Path, machine: str | None, category: str | None, program: str | None = None) -> Review:
    """A .ten source's mistakes are findings. A file that cannot be used at all is a LoadError."""
    if not is_ten(path):
        return review(open_program(path, machine, program), category)
    with naming(path):
        rows = ten.decoded(contents(path))
    return review_ten(path, rows, in_folder(path), machine, category)


def pretty(path: Path, machine: str | None, program: str | None) -> None:
    print(ten.as_source(open_program(path, machine, program).choice), end="")
