"""Puts an entry's files together."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from basic.authoring import contest
from basic.authoring.findings import Rule
from basic.authoring.shortest import shortest_line
from basic.authoring.ten.header import About
from emu import loading, models
from emu.authoring.review import Review, counted
from emu.entry.proof import proof
from emu.entry.trial import Trial, try_image
from emu.loading.source import Source

WIDTH = 78


class DoesNotStartError(Exception):
    """The program stops on an error when it is started from its image."""


@dataclass(frozen=True)
class Entry:
    files: dict[str, bytes]
    image: str  # the name of one of them
    notices: list[str]


def make_entry(review: Review, source: Source) -> Entry:
    """Of a program that fits its category."""
    model, dialect, choice = models.named(source.choice.machine), source.map.dialect, source.choice
    about = source.about._replace(title=source.about.title or source.path.stem)
    plain = unicodedata.normalize("NFKD", source.path.stem.casefold()).encode("ascii", "ignore").decode()
    stem = re.sub(r"[^a-z0-9]+", "-", plain).strip("-") or "entry"
    name, written, trial, notices = _working_image(stem, review, source)
    notation, lines = model.files().notation(), [shortest_line(line, dialect) for line in source.map.lines]
    heading = f"{about.title}: {model.title}, {review.category}"
    files = {name: written.data, "README.txt": b""}
    files |= {f"screenshot{extension}": picture for extension, picture in trial.pictures.items()}
    files["listing.png"] = proof(heading, lines, review.limit, notation.shown, dialect.silent_prefix)
    files["listing.txt"] = "".join(f"{line.typed}\n" for line in review.lines).encode()
    files |= _source_files(source)
    machine = f"{choice.charset.title()} {model.title} (PAL)".lstrip()
    if choice.ram not in (None, *model.ram_sizes[:1]):
        machine += f", {choice.ram} KB" + " expansion" * (0 in model.ram_sizes)
    rows = _readme(about, review, machine, name, written.how_to_start, bool(source.ten))
    files["README.txt"] = "\r\n".join(rows).encode()
    notices += filter(None, [source.notes.problem])
    lacking = [field for field in ("author", "description", "keys") if not getattr(about, field)]
    if lacking:
        where = "the source's header" if source.ten else f"{source.path.stem}.txt or README.txt beside it"
        notices.append(
            f"README.txt has no {', '.join(lacking)}: put rows such as `{lacking[0]}: ...` in {where}."
        )
    return Entry(files, name, notices)


def _working_image(
    stem: str, review: Review, source: Source
) -> tuple[str, loading.Written, Trial, list[str]]:
    """A disk if the program runs from one, and otherwise a tape, which may leave it more memory."""
    choice = source.choice
    formats = [each for each in models.named(choice.machine).files().images if each.is_written]
    disk, tape = (next(each for each in formats if each.is_tape == wanted) for wanted in (False, True))
    failure = None
    for form in disk, tape:
        name = stem + form.extension
        written = loading.write(choice.machine, choice.stored, name, choice.ram, choice.charset)
        if _needs_its_disk(review, source) and source.path.suffix.lower() == form.extension:
            written = written._replace(data=source.beside(source.path.name))
        trial = try_image(name, written.data, choice, source.about.pose)
        if not trial.failure:
            notices = [f"From a disk it stops with {failure}, so the image is a tape."] * bool(failure)
            return name, written, trial, notices + [written.warning] * bool(written.warning)
        failure = failure or trial.failure
    raise DoesNotStartError(failure)


def _needs_its_disk(review: Review, source: Source) -> bool:
    return Rule.LOADING in review.rules and bool(source.choice.volume) and not source.choice.member


def _source_files(source: Source) -> dict[str, bytes]:
    """The readable source, with all that it includes."""
    names = [source.path.name, *source.included] if source.ten else []
    plain = (name for name in names if ".." not in PurePath(name).parts and not PurePath(name).is_absolute())
    return {f"source/{PurePath(name).as_posix()}": source.beside(name) for name in plain}


def _readme(
    about: About, review: Review, machine: str, image: str, how: str, has_source: bool
) -> Iterator[str]:
    facts = {"Title": about.title, "Author": about.author, "Machine": machine, "Category": review.category}
    yield from (f"{name + ':':10}{value}" for name, value in facts.items() if value)
    start = f"In an emulator of this machine, attach {image}. {how}"
    if Rule.COMPILER in review.rules and (compiler := review.source and review.source.map.dialect.compiler):
        start += f" The {compiler.name} compiler must be installed first."
    lengths = ", ".join(map(str, review.lengths))
    listing = (
        f"It has {counted(len(review.lines), 'line')}, of {lengths} characters with their numbers. "
        f"{review.category} allows {contest.MOST_LINES} of {review.limit}. listing.png and listing.txt "
        "show them as they are typed; LIST spells out any abbreviations."
    ) + " The folder `source` has the program with its long names and comments." * has_source
    sections = {
        "Description": about.description,
        "Keys": about.keys,
        "How to start it": f"{start}\nWith Tenliner: tenliner {image}",
        "The listing": listing,
    }
    for heading, text in sections.items():
        if text:
            yield from ["", heading, "-" * len(heading)]
            yield from (
                row for paragraph in text.split("\n") for row in textwrap.wrap(paragraph, WIDTH) or [""]
            )
    yield ""
