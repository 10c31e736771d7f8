"""Changes laid over a disk that must not change, so that a download cannot alter what lies beside it."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from basic.core.storage import Disk, Entry, File, StorageError
from emu import loading, models
from emu.drives.folder import Folder
from emu.drives.stores import HostFolder, Store
from emu.host import userdata
from emu.machines.files import Files

DELETED = ".deleted"  # the names that are hidden, in hexadecimal, one to a line


def folder_for(machine: str, key: Path) -> Path:
    """Named for the user to recognise, and so that two programs with one name do not share it."""
    stem = re.sub(r"[^\w-]", "_", key.stem, flags=re.ASCII)[:40]
    digest = sha256(os.fsencode(key.resolve())).hexdigest()[:8]
    return userdata.folder("layers", f"{stem}-{machine}-{digest}")


def changed_copy(choice: loading.Choice, key: Path) -> Path | None:
    """The newest, if it was saved both with the extension and without."""
    files, store = models.named(choice.machine).files(), HostFolder(folder_for(choice.machine, key))
    own = {name.upper() for name in (choice.name, Path(choice.member or choice.path).name)}
    own |= {Path(name).stem for name in own}
    reader, copies = files.notation(), []
    with suppress(StorageError):
        for name, listed in Folder(files, store).listed().items():
            if reader.name(name) in own or any(files.naming.also_answers(each, name) for each in own):
                copies.append(store.path / listed.host_name)
    for copy in sorted(copies, key=lambda path: -path.stat().st_mtime):
        with suppress(loading.LoadError):
            saved = loading.choose(copy, choice.machine).stored
            return copy if reader.lines(saved) != reader.lines(choice.stored) else None
    return None


class Layer:
    def __init__(self, files: Files, base: Disk, store: Store) -> None:
        self._base = base
        self._store = store
        self._top = Folder(files, store, private=True)
        self._deleted = self._recall()
        self._title: bytes | None = None

    def title(self) -> bytes:
        return self._base.title() if self._title is None else self._title

    def identity(self) -> bytes:
        return self._base.identity()

    def directory(self) -> list[Entry]:
        changed = {entry.name: entry for entry in self._top.directory()}
        shown = [entry for entry in self._base.directory() if entry.name not in self._deleted]
        return [changed.pop(entry.name, entry) for entry in shown] + list(changed.values())

    def free(self) -> int:
        return self._top.free()

    def read(self, name: bytes) -> File | None:
        if _holds(self._top, name):
            return self._top.read(name)
        file = None if name in self._deleted else self._base.read(name)
        return self.read(file.name) if file and file.name != name else file or self._top.read(name)

    def write(self, file: File) -> None:
        self._top.write(file)

    def delete(self, name: bytes) -> None:
        if _holds(self._base, name):
            self._hide(name)
        if _holds(self._top, name):
            self._top.delete(name)

    def rename(self, old: bytes, new: bytes) -> None:
        if _holds(self._top, old):
            self._top.rename(old, new)
        elif file := self.read(old):
            self.write(file._replace(name=new))
        self.delete(old)

    def erase(self, title: bytes, identity: bytes = b"") -> None:
        self._hide(*(entry.name for entry in self._base.directory()))
        for entry in self._top.directory():
            self._top.delete(entry.name)
        self._title = title

    def _hide(self, *names: bytes) -> None:
        deleted = self._deleted.union(names)
        self._store.write(DELETED, "".join(f"{name.hex()}\n" for name in sorted(deleted)).encode())
        self._deleted = deleted

    def _recall(self) -> set[bytes]:
        with suppress(StorageError, ValueError):
            if self._store.has(DELETED):
                return set(map(bytes.fromhex, self._store.read(DELETED).decode().split()))
        return set()


def _holds(disk: Disk, name: bytes) -> bool:
    return any(entry.name == name for entry in disk.directory())
