"""What a disk or a tape holds, and the formats of their images."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from basic.core.storage import Entry, File, Kind, StorageError, Trouble
from emu.media.errors import FormatError


class StoredFile(NamedTuple):
    name: bytes  # in the machine's own characters, unpadded: b"GAME.BAS"
    data: bytes  # as it would lie on a disk: with its first byte's mark, or its load address
    kind: Kind | None = None
    damage: str = ""  # why `data` is not all there. One bad file does not spoil the others.
    locked: bool = False

    def whole(self) -> File:
        """For a drive, which must not pass off part of a file as all of it."""
        if self.damage:
            raise StorageError(Trouble.FAILED)
        return File(self.name, self.data, self.kind)


@dataclass(frozen=True)
class Volume:
    """The files of an image, or with no format, the loose files that lay beside a program in a zip."""

    files: tuple[StoredFile, ...] = ()
    label: bytes = b""
    format: Format | None = None
    image: bytes = field(default=b"", repr=False)
    loose: Mapping[str, bytes] = field(default_factory=dict, repr=False)  # by their names on the host

    @property
    def is_tape(self) -> bool:
        return self.format is not None and self.format.is_tape


class DiskImage(ABC):
    """A disk's bytes as a `basic.core.storage.Disk`. A change touches only the sectors that it must."""

    image: bytes

    @abstractmethod
    def files(self) -> tuple[StoredFile, ...]: ...

    @abstractmethod
    def title(self) -> bytes: ...

    def identity(self) -> bytes:
        return b""

    @abstractmethod
    def free(self) -> int: ...

    @abstractmethod
    def write(self, file: File) -> None: ...

    @abstractmethod
    def delete(self, name: bytes) -> None: ...

    @abstractmethod
    def rename(self, old: bytes, new: bytes) -> None: ...

    @abstractmethod
    def erase(self, title: bytes, identity: bytes = b"") -> None: ...

    def directory(self) -> list[Entry]:
        return [Entry(file.name, len(file.data), file.kind, file.locked) for file in self.files()]

    def read(self, name: bytes) -> File | None:
        return next((file.whole() for file in self.files() if file.name == name), None)


@dataclass(frozen=True)
class Format:
    """A kind of image. To `mount` and `record`, no bytes at all are a blank one."""

    extension: str
    description: str
    recognises: Callable[[bytes], bool]  # by content alone
    read: Callable[[bytes], Volume]
    mount: Callable[[bytes], DiskImage] | None = None  # for a disk
    record: Callable[[bytes, File], bytes] | None = None  # otherwise: the image with one more file
    is_tape: bool = False

    @staticmethod
    def of_disk(
        extension: str,
        description: str,
        recognises: Callable[[bytes], bool],
        mount: Callable[[bytes], DiskImage],
    ) -> Format:
        def read(image: bytes) -> Volume:
            disk = mount(image)
            return Volume(disk.files(), disk.title())

        return Format(extension, description, recognises, read, mount)

    def open(self, image: bytes) -> Volume:
        volume = self.read(image) if image else Volume()
        if volume.files and all(file.damage for file in volume.files):
            raise FormatError(f"it is damaged: {volume.files[0].damage}")
        return replace(volume, format=self, image=image)

    @property
    def is_medium(self) -> bool:
        """Whether it is a disk or a tape, and not a wrapper around one file."""
        return self.is_tape or self.mount is not None

    @property
    def is_written(self) -> bool:
        return bool(self.mount or self.record)

    def holding(self, *files: File, title: bytes = b"") -> bytes:
        """A new image with these files. The same files always give the same bytes."""
        if self.mount:
            disk = self.mount(b"")
            disk.erase(title)
            for file in files:
                disk.write(file)
            return disk.image
        if not self.record:
            raise StorageError(Trouble.WRITE_PROTECTED)
        image = b""
        for file in files:
            image = self.record(image, file)
        return image
