"""The files of a folder or a zip, and of the folders and zips inside it. Each is read only when wanted."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path, PurePosixPath

from emu.loading import names
from emu.loading.notes import Notes
from emu.media import limits, listing
from emu.media.archive import Member, is_clutter, members
from emu.media.errors import FormatError

_START_SIZE = 8192  # of a file, enough to tell a program by
_MOST_PARTS = 3
_BASIC_PRG = re.compile(rb"\x01|\0.\0", re.DOTALL)  # from the start of BASIC's memory, or the zero before it

Beside = Callable[[str], bytes]  # reads a file from the program's folder. A ValueError says why it cannot.


def contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return limits.read(file, path.stat().st_size)


class Files(Mapping[str, bytes]):
    """By name."""

    def __init__(self, found: Mapping[str, Member]) -> None:
        self.members = found

    def __getitem__(self, name: str) -> bytes:
        return self.members[name].read()

    def __contains__(self, name: object) -> bool:
        return name in self.members

    def __iter__(self) -> Iterator[str]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.members)


def readme_among(files: Mapping[str, bytes], programs: Collection[str]) -> Notes:
    """The notes for the program that has these names."""
    with suppress(FormatError, OSError):
        if name := names.readme_for(programs, files):
            return Notes.of_file(name, files[name])
    return Notes()


class HostFolder(Files):
    """A folder's own plain files: no links, no folders and nothing hidden. It is listed when first asked."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def members(self) -> Mapping[str, Member]:  # type: ignore[override]
        return {name: member for name, member in _scan(self._folder)[0].items() if _is_loose(member)}


def _is_loose(member: Member) -> bool:
    return member.size <= limits.LARGEST_LOOSE_FILE


def _scan(folder: Path) -> tuple[dict[str, Member], list[str]]:
    """Its files and its folders. One that cannot be read has none."""
    files, folders = {}, []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: entry.name):
            if entry.is_dir(follow_symlinks=False) and not is_clutter(entry.name):
                folders.append(entry.name)
            elif entry.is_file(follow_symlinks=False) and not is_clutter(entry.name):
                files[entry.name] = Member(entry.stat().st_size, partial(contents, Path(entry.path)))
    return files, folders


class Bundle(Files):
    """By path, in which a zip stands as a folder. Only a zip that cannot be opened remains a file."""

    members: dict[str, Member]

    def __init__(self) -> None:
        super().__init__({})
        self._room = limits.LARGEST_COLLECTION
        self._opened = lru_cache(maxsize=limits.DEEPEST_ZIP)(lambda zip_file: members(zip_file.read()))
        self.problems: dict[str, str] = {}  # with those zips

    @staticmethod
    def of_zip(data: bytes) -> Bundle:
        bundle = Bundle()
        bundle._add("", members(data), depth=1)
        return bundle

    @staticmethod
    def of_folder(root: Path) -> Bundle:
        bundle, waiting = Bundle(), [""]
        for visited, folder in enumerate(waiting):
            files, folders = _scan(root / folder)
            waiting += [f"{folder}{name}/" for name in folders]
            bundle._check_count(visited)
            bundle._add(folder, files, depth=0, unpacked=folders)
        return bundle

    def _add(
        self, prefix: str, found: dict[str, Member], depth: int, unpacked: list[str] | None = None
    ) -> None:
        """A zip that lies beside a folder of its own name is taken to be unpacked there."""
        self._check_count(len(self.members) + len(found))
        folders = set(unpacked or (name.rpartition("/")[0] for name in found))
        for name, member in found.items():
            if names.extension(name) != ".zip":
                self.members[prefix + name] = member
            elif name[: -len(".zip")] not in folders:
                try:
                    inner = self._inner(member, depth)
                except (FormatError, OSError) as error:
                    self.members[prefix + name], self.problems[prefix + name] = member, str(error)
                else:
                    self._add(f"{prefix}{name}/", inner, depth + 1)

    def _inner(self, zip_file: Member, depth: int) -> dict[str, Member]:
        """Only the zips that were last used stay in memory."""

        def read(name: str) -> bytes:
            if name not in (found := self._opened(zip_file)):
                raise FormatError("it has gone from its zip")
            return found[name].read()

        if depth == limits.DEEPEST_ZIP:
            raise FormatError(f"it lies inside {depth} other zips")
        self._spend(zip_file.size)
        return {name: Member(each.size, partial(read, name)) for name, each in self._opened(zip_file).items()}

    def _spend(self, size: int) -> None:
        if size > self._room:
            raise FormatError(
                f"it lies beyond the first {limits.LARGEST_COLLECTION >> 20} MB of the collection"
            )
        self._room -= size

    def _check_count(self, count: int) -> None:
        if count > limits.MOST_MEMBERS:
            raise FormatError(f"it holds more than {limits.MOST_MEMBERS:,} files")

    @cached_property
    def _folders(self) -> dict[PurePosixPath, dict[str, Member]]:
        folders: dict[PurePosixPath, dict[str, Member]] = defaultdict(dict)
        for name, member in self.members.items():
            if _is_loose(member):
                path = PurePosixPath(name)
                folders[path.parent][path.name] = member
        return folders

    def inside(self, folder: PurePosixPath) -> Files:
        return Files(self._folders.get(folder, {}))

    def beside(self, member: str) -> Files:
        """The files in its folder. A source may also include those in the folders below, by their paths."""
        folder = PurePosixPath(member).parent
        if not names.is_source(member):
            return self.inside(folder)
        prefix = f"{folder}/" if folder.parts else ""
        found = ((name, each) for name, each in self.members.items() if name.startswith(prefix))
        return Files({name.removeprefix(prefix): each for name, each in found if _is_loose(each)})

    def readme(self, forms: Sequence[str]) -> Notes:
        folder, programs = names.folder_of(forms[0]), {PurePosixPath(each).name for each in forms}
        places = PurePosixPath(forms[0]).parent, folder, folder / "docs"
        return next(filter(any, (readme_among(self.inside(each), programs) for each in places)), Notes())

    def entries(self) -> list[list[str]]:
        """The forms of each."""
        programs = [name for name in self.members if name in self.problems or self._is_program(name)]
        included = {part for name in filter(names.is_source, programs) for part in self._included_by(name)}
        programs = [name for name in programs if name not in included]
        folders: dict[PurePosixPath, list[list[str]]] = defaultdict(list)
        for forms in names.grouped(programs):
            folders[names.folder_of(forms[0])].append(forms)
        entries = (forms for groups in folders.values() for forms in self._without_parts(groups))
        return sorted(entries, key=lambda forms: names.in_order(forms[0]))

    def _included_by(self, source: str) -> set[str]:
        with suppress(FormatError, OSError):
            if _is_loose(self.members[source]):
                self._spend(self.members[source].size)
                return names.included_by(source, self[source])
        return set()

    def _without_parts(self, groups: list[list[str]]) -> list[list[str]]:
        """A program that another loads is a part of that entry. Among many, that may be a menu."""
        kept = list(groups)
        for forms in groups if 1 < len(groups) <= _MOST_PARTS else ():
            with suppress(FormatError, OSError):
                if forms in kept and self.members[forms[0]].size <= limits.LONGEST_LISTING:
                    loaded = names.loaded_by(self._start_of(forms[0]))
                    kept = [other for other in kept if other is forms or names.key(other[0]) not in loaded]
        return kept

    def _start_of(self, name: str) -> bytes:
        self._spend(self.members[name].size)
        return self[name][:_START_SIZE]

    def _is_program(self, name: str) -> bool:
        """A .txt may be notes, and a .prg may be a program's data, so those are looked into."""
        extension, size = names.extension(name), self.members[name].size
        with suppress(FormatError, OSError):
            if extension in (".txt", "") and not names.is_readme(name):
                return size <= limits.LONGEST_LISTING and listing.seems_a_listing(self._start_of(name))
            if extension == ".prg" and len(self._folders.get(PurePosixPath(name).parent, ())) > 1:
                return _BASIC_PRG.match(self._start_of(name)) is not None
        return names.may_be_program(name)
