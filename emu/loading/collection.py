"""A folder or a zip of entries, as a contest publishes them.

Opening one goes by the files' names. A program is read only when its entry is asked about, so a large
collection opens at once, and a bad file spoils only its own entry.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path, PurePosixPath

from emu.loading import names
from emu.loading.bundle import Bundle, contents
from emu.loading.notes import Notes
from emu.loading.source import Source, open_source, read_source
from emu.media import archive
from emu.media.errors import FormatError, LoadError, naming
from emu.media.volume import Volume

_PLAIN_NAMES = {"autoexec", "main", "game", "program", "prog", "listing", "source", "disk", "tape", "entry"}


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    member: str  # its file's path inside the collection, where a zip stands as a folder
    forms: tuple[str, ...]  # the other files that seem to be the same program
    root: Path
    _bundle: Bundle = field(repr=False)

    @property
    def path(self) -> Path:
        """It names the entry, and is a file on the host unless it leads through a zip."""
        return self.root / self.member

    def read(self) -> bytes:
        with naming(self.path):
            return self._bundle[self.member]

    def neighbours(self) -> Mapping[str, bytes]:
        """The files in its folder, by name. Reading a damaged one raises FormatError or OSError."""
        return self._bundle.beside(self.member)

    def source(self, machine: str | None = None, program: str | None = None) -> Source:
        """From the first of its forms that can be used. If none can, the LoadError is about the first."""
        try:
            return self._source_of(self.member, machine, program)
        except LoadError:
            for form in self.forms:
                with suppress(LoadError):
                    return self._source_of(form, machine, program)
            raise

    def _source_of(self, member: str, machine: str | None, program: str | None) -> Source:
        path, bundle = self.root / member, self._bundle
        with naming(path):
            if member in bundle.problems:
                raise FormatError(bundle.problems[member])
            if path.is_file():
                return open_source(path, machine, program)
            source = read_source(str(path), bundle[member], machine, program, bundle.beside(member))
        choice, loose = source.choice, bundle.inside(PurePosixPath(member).parent)
        return replace(source, choice=replace(choice, volume=choice.volume or Volume(loose=loose)))

    @property
    def machine(self) -> str | None:
        """None if it cannot be used."""
        with suppress(LoadError):
            return self.source().choice.machine
        return None

    @cached_property
    def readme(self) -> Notes:
        return self._bundle.readme([self.member, *self.forms])


def open_collection(path: str | PathLike[str]) -> list[Entry]:
    """One that is past the limits, or is neither a folder nor a zip, is a LoadError."""
    root = Path(path)
    with naming(root):
        bundle = Bundle.of_folder(root) if root.is_dir() else Bundle.of_zip(contents(root))
        groups = bundle.entries()
        if not groups:
            raise FormatError("it holds no BASIC program, and no disk or tape image")
    titles = [_title(forms[0]) for forms in groups]
    counts = Counter(titles)
    return [
        Entry(title if counts[title] == 1 else _longer(title, member), member, tuple(forms), root, bundle)
        for title, (member, *forms) in zip(titles, groups, strict=True)
    ]


def open_program(path: str | PathLike[str], machine: str | None = None, program: str | None = None) -> Source:
    """As `open_source`, but `program` can also pick an entry from a folder."""
    if not Path(path).is_dir():
        return open_source(path, machine, program)
    entries = open_collection(path)
    if program is None and entries[1:]:
        with naming(path):
            choice = names.some([entry.name for entry in entries])
            raise FormatError(f"it is a folder, and --program picks one of {choice}")
    return (entries if program is None else called(program, entries))[0].source(machine)


def called(wanted: str, entries: list[Entry]) -> list[Entry]:
    """Those that `--program` may mean: by name, file or folder. If there are none, it is a LoadError."""

    def names_of(entry: Entry) -> Iterator[str]:
        return map(str.casefold, [entry.name, entry.member, entry.path.name, entry.path.parent.name])

    if found := [entry for entry in entries if wanted.casefold() in names_of(entry)]:
        return found
    others = names.some([entry.name for entry in entries])
    raise LoadError(f"{entries[0].root} has no entry called {wanted!r}, but has {others}.")


def _title(member: str) -> str:
    folder = names.folder_of(member).name.removesuffix(".zip")
    return folder if folder and names.key(member) in _PLAIN_NAMES else PurePosixPath(member).stem


def _longer(title: str, member: str) -> str:
    """For a title that several entries have."""
    folders = [part.removesuffix(".zip") for part in names.folder_of(member).parts]
    return f"{title} ({'/'.join(folders)})" if folders else title


def is_collection(path: str | PathLike[str]) -> bool:
    """A folder, or a zip of more than one entry."""
    path = Path(path)
    with suppress(LoadError, OSError):
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                return archive.recognises(file.read(4)) and len(open_collection(path)) > 1
    return path.is_dir()
