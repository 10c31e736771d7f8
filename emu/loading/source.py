"""A program together with the file that it came from, so that errors can point into that file.

Opening an ordinary file costs no more than loading it: positions are worked out when first asked for,
and only then are the authoring tools imported.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from emu.loading import bundle, names
from emu.loading.bundle import Beside
from emu.loading.choice import Choice
from emu.loading.notes import Notes
from emu.loading.opening import choose, read
from emu.media import archive
from emu.media.errors import Cause, FormatError, LoadError, naming

if TYPE_CHECKING:
    from basic.authoring.outline import SourceError
    from basic.authoring.packing.pack import Packed
    from basic.authoring.ten.header import About
    from emu.loading.sourcemap import SourceMap
    from emu.loading.ten import Ten

EXTENSION = names.SOURCE
OPENING_SIZE = 4096
LARGEST_TEXT = 4 << 20  # of a file that is read beside a program
OWN_NOTES = ("{}.txt", "{}.md")
READMES = ("README.txt", "README.md", "README", "readme.txt", "readme.md")

_OPENING = re.compile(r"(?:\s|'[^\r\n]*)*+ten[^\S\r\n]+\d+[^\S\r\n]+[a-z]\w*\b", re.IGNORECASE)


def in_folder(path: Path) -> Beside:
    """For the program in this host file. No name leads out of its folder, even through a link."""

    def beside(name: str) -> bytes:
        try:
            folder = path.absolute().parent.resolve()
            file = (folder / name).resolve()
            if name != path.name and not file.is_relative_to(folder):
                raise ValueError(f"{name} is outside the source's folder")
            if not file.is_file():
                raise ValueError(f"there is no file called {name} in the source's folder")
            if file.stat().st_size > LARGEST_TEXT:
                raise ValueError(f"{name} is larger than {LARGEST_TEXT >> 20} MB")
            return file.read_bytes()
        except (OSError, RuntimeError):  # the second is for links that run in a circle
            raise ValueError(f"{name} cannot be read") from None

    return beside


def among(files: Mapping[str, bytes]) -> Beside:
    """For a program that is not on the host, such as one in a zip."""

    def beside(name: str) -> bytes:
        if (plain := str(PurePosixPath(name))) not in files:
            raise ValueError(f"there is no file called {name} in the source's folder")
        return files[plain]

    return beside


@dataclass
class Source:
    """An offset counts bytes from the first token of a stored line."""

    path: Path
    choice: Choice
    beside: Beside = among({})  # noqa: RUF009  (a function, which nothing changes)
    ten: Ten | None = None
    readme: Callable[[], Notes] = Notes  # finds notes that have none of the usual names, or are in its zip

    @property
    def packed(self) -> Packed | None:
        """For a .ten: its lines, and what its variables and labels have become."""
        return self.ten.packed if self.ten else None

    @property
    def included(self) -> list[str]:
        """The names of the other files that a .ten is made from."""
        return self.ten.reading.files if self.ten else []

    def spare(self, output: Path) -> None:
        """Raises LoadError if this is one of the included files."""
        included = (self.path.parent / name for name in self.included)
        if output.exists() and any(each.exists() and output.samefile(each) for each in included):
            raise LoadError(f"{output} cannot be written: {self.path.name} is made from it.")

    @cached_property
    def map(self) -> SourceMap:
        from emu.loading.sourcemap import SourceMap

        return SourceMap(self.path, self.choice, self.ten, partial(self.beside, self.path.name))

    @cached_property
    def about(self) -> About:
        """From a .ten's header. What that leaves out comes from a text file beside the program."""
        from basic.authoring.ten.header import About, about_in

        own = self.ten.header.about if self.ten else About()
        return About(*(first or second for first, second in zip(own, about_in(self.notes.text), strict=True)))

    @cached_property
    def notes(self) -> Notes:
        from basic.authoring.ten.header import about_in

        return next((each for each in self._notes() if each.problem or any(about_in(each.text))), Notes())

    def _notes(self) -> Iterator[Notes]:
        """A README beside a zip is about something else."""
        for pattern in OWN_NOTES if self.choice.member else OWN_NOTES + READMES:
            with suppress(ValueError):
                if (name := pattern.format(self.path.stem)) != self.path.name:
                    yield Notes.of_file(name, self.beside(name))
        yield self.readme()

    def explain(self, message: str, line_number: int, offset: int, fault_offset: int | None = None) -> str:
        """An error for the terminal: where it is, the statement with a caret, and perhaps a hint."""
        return self.map.explain(message, line_number, offset, fault_offset)


def open_source(path: str | PathLike[str], machine: str | None = None, program: str | None = None) -> Source:
    """Any file that `loading.choose` takes, or a .ten source. One that cannot be used is a LoadError."""
    path = Path(path)
    if is_ten(path):
        return _sound_source(path, contents(path), in_folder(path), machine)
    try:
        choice = choose(path, machine, program)
        readme = partial(_readme, choice, partial(bundle.contents, path), bundle.HostFolder(path.parent))
        return Source(path, choice, in_folder(path), readme=readme)
    except LoadError:
        with naming(path):
            data = bundle.contents(path) if path.is_file() else b""
        if source := _ten_in_zip(path, data, machine, program):
            return source
        raise


def read_source(
    name: str,
    data: bytes,
    machine: str | None = None,
    program: str | None = None,
    neighbours: Mapping[str, bytes] | None = None,
) -> Source:
    """As `open_source`, without the host's files."""
    path, neighbours = Path(name), neighbours or {}
    others = among(neighbours)

    def beside(wanted: str) -> bytes:
        return data if wanted == path.name else others(wanted)

    if looks_like_ten(name, data):
        return _sound_source(path, data, beside, machine)
    try:
        choice = read(name, data, machine, program, neighbours)
        return Source(path, choice, beside, readme=partial(_readme, choice, lambda: data, neighbours))
    except LoadError:
        if source := _ten_in_zip(path, data, machine, program):
            return source
        raise


def _readme(choice: Choice, data: Callable[[], bytes], neighbours: Mapping[str, bytes]) -> Notes:
    if not choice.member:
        return bundle.readme_among(neighbours, [choice.path.name])
    with suppress(FormatError, OSError):
        if choice.path.is_file() or not choice.path.exists():  # a pipe can be read only once
            files = bundle.Bundle.of_zip(data())
            forms = (each for each in files.entries() if choice.member in each)
            return files.readme(next(forms, [choice.member]))
    return Notes()


def _ten_in_zip(path: Path, data: bytes, machine: str | None, program: str | None) -> Source | None:
    """For a zip that has no other program, or none of that name."""
    if not archive.recognises(data):
        return None
    with naming(path):
        files = bundle.Bundle.of_zip(data)
        sources = (name for forms in files.entries() for name in forms if names.is_source(name))
        name = next((each for each in sources if program is None or names.answers_to(each, program)), None)
        if name is None:
            return None
        text = files[name]
    return read_source(str(path / name), text, machine, neighbours=files.beside(name))


def detect(path: str | PathLike[str]) -> str:
    """The name of the machine that a file is for."""
    return open_source(path).choice.machine


def looks_like_ten(name: str, data: bytes) -> bool:
    """By its name, or by its first row, since some editors add .txt to every name."""
    opening = data[:OPENING_SIZE].decode("utf-8-sig", "replace")
    return name.lower().endswith(EXTENSION) or bool(_OPENING.match(opening))


def is_ten(path: Path) -> bool:
    opening = b""
    with suppress(OSError):
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                opening = file.read(OPENING_SIZE)
    return looks_like_ten(path.name, opening)


def contents(path: Path) -> bytes:
    """Of a .ten file, as far as any could be used."""
    with naming(path), path.open("rb") as file:
        return file.read(LARGEST_TEXT)


def source_of(path: Path, ten: Ten, beside: Beside) -> Source | None:
    """None if no statement could be packed."""
    if not ten.packed:
        return None
    return Source(path, Choice(path, ten.model.name, path.stem, ten.packed.stored, ram=ten.ram), beside, ten)


def _sound_source(path: Path, data: bytes, beside: Beside, machine: str | None) -> Source:
    from basic.authoring.outline import SourceError
    from emu.loading.ten import decoded
    from emu.loading.ten import read as read_ten

    with naming(path):
        rows = decoded(data)
    try:
        ten = read_ten(rows, beside, machine)
    except SourceError as error:
        raise _refusal(path, [error]) from None
    if ten.mistakes or not (source := source_of(path, ten, beside)):
        raise _refusal(path, ten.mistakes)
    return source


def _refusal(path: Path, mistakes: list[SourceError]) -> LoadError:
    causes = [Cause(str(each), each.place.row, each.place.column, each.place.file) for each in mistakes]
    rows = (
        f"{each.place.within(path)}: {cause.sentence}" for each, cause in zip(mistakes, causes, strict=True)
    )
    return LoadError("\n".join(rows), *causes)
