"""A folder as a disk. Only its own plain files are on it: no links, no folders and nothing hidden."""

from __future__ import annotations

from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from basic.core.storage import Entry, File, StorageError, Trouble
from emu.drives.stores import Store
from emu.machines.files import Capacity, Files


class Listed(NamedTuple):
    host_name: str
    entry: Entry


def room(capacity: Capacity, sizes: Collection[int]) -> int:
    """The bytes that files of these sizes leave. Negative if they do not fit."""
    return (capacity.blocks - sum(-(-size // capacity.block_size) for size in sizes)) * capacity.block_size


def check_room(capacity: Capacity, sizes: Collection[int]) -> None:
    if len(sizes) > capacity.files:
        raise StorageError(Trouble.DIRECTORY_FULL)
    if room(capacity, sizes) < 0:
        raise StorageError(Trouble.DISK_FULL)


class Folder:
    """What is there already takes no room, so each run can add one disk's worth and no more.

    A `private` folder is a layer's, and all that it holds counts.
    """

    def __init__(self, files: Files, store: Store, *, private: bool = False) -> None:
        self._files = files
        self._store = store
        self._private = private
        self._naming = files.naming
        self._written: set[str] = set()
        self._names: dict[str, bytes] = {}  # once given, an alias lasts as long as its file

    def title(self) -> bytes:
        return self._naming.seen_as(self._store.title)[0]

    def identity(self) -> bytes:
        return b""

    def directory(self) -> list[Entry]:
        return [file.entry for file in self.listed().values()]

    def free(self) -> int:
        return max(room(self._files.capacity, self._counted(self.listed()).values()), 0)

    def read(self, name: bytes) -> File | None:
        files = self.listed()
        others = (file for file in files.values() if self._naming.also_answers(file.host_name, name))
        if (file := files.get(name) or next(others, None)) is None:
            return None
        data = self._files.notation().as_saved(file.host_name, self._store.read(file.host_name))
        return File(file.entry.name, data, file.entry.kind)

    def write(self, file: File) -> None:
        files = self.listed()
        check_room(self._files.capacity, (self._counted(files) | {file.name: len(file.data)}).values())
        old = files.get(file.name)
        in_place = old is not None and old.entry.kind in (None, file.kind)
        name = (
            old.host_name if old and in_place else self._unused(self._naming.host_name(file.name, file.kind))
        )
        self._store.write(name, file.data)
        self._written.add(name)
        if old and not in_place:
            self._store.delete(old.host_name)

    def delete(self, name: bytes) -> None:
        self._store.delete(self._host_name(name))

    def rename(self, old: bytes, new: bytes) -> None:
        source = self._host_name(old)
        target = self._unused(self._naming.renamed(source, new))
        self._store.rename(source, target)
        if source in self._written:
            self._written.remove(source)
            self._written.add(target)

    def erase(self, title: bytes, identity: bytes = b"") -> None:
        """Nobody who formats a disk means the folder that they happen to be in."""
        raise StorageError(Trouble.WRITE_PROTECTED)

    def _counted(self, files: dict[bytes, Listed]) -> dict[bytes, int]:
        return {
            name: file.entry.size
            for name, file in files.items()
            if self._private or file.host_name in self._written
        }

    def _host_name(self, name: bytes) -> str:
        if file := self.listed().get(name):
            return file.host_name
        raise StorageError(Trouble.FAILED)

    def _unused(self, host_name: str) -> str:
        """Something that is not on the disk may have the name: a link, say."""
        if self._store.has(host_name):
            raise StorageError(Trouble.WRITE_PROTECTED)
        return host_name

    def listed(self) -> dict[bytes, Listed]:
        """Afresh each time, since the user may be editing the files too."""
        sizes = {name: size for name, size in self._store.sizes().items() if not name.startswith(".")}
        self._written &= sizes.keys()
        self._give_names(sorted(sizes))
        return {
            name: Listed(host_name, Entry(name, sizes[host_name], self._naming.seen_as(host_name)[1]))
            for host_name, name in sorted(self._names.items(), key=lambda pair: pair[1])
        }

    def _give_names(self, host_names: list[str]) -> None:
        naming = self._naming
        names = self._names = {each: self._names[each] for each in host_names if each in self._names}
        taken = set(names.values())
        wishes = {each: naming.seen_as(each)[0] for each in host_names if each not in names}
        # Those that fit choose first, so that an alias cannot take a real name.
        for host_name, wish in sorted(wishes.items(), key=lambda pair: not naming.fits(pair[1])):
            name, numbers = wish, count(1)
            while name in taken or not naming.fits(name):
                name = naming.alias(wish, next(numbers))
            names[host_name] = name
            taken.add(name)
