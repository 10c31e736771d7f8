"""An image file as a disk. Each use starts from the file as it then is, since another run may share it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from basic.core.storage import Disk, Entry, File, StorageError, Trouble
from emu import loading, models
from emu.drives import host
from emu.media.errors import FormatError
from emu.media.volume import DiskImage, Volume


def inserted(machine: str, path: Path) -> Volume:
    """An empty file has only its extension to say what it is to become."""
    blank = models.named(machine).files().format_for(path.suffix.lower())
    with suppress(OSError):
        if blank and path.is_file() and not path.stat().st_size:
            return blank.open(b"")
    return loading.open_volume(path, machine)


class ImageFile:
    """The file that a volume came from. If that was a zip, it cannot be written to."""

    def __init__(self, path: Path, volume: Volume, on_save: Callable[[Path], None] | None) -> None:
        self._path = path.resolve()
        self._format = volume.format
        self._on_save = on_save
        self._keeper = host.Keeper()

    def read(self) -> bytes | None:
        """None unless the file is, now, an image of that format or a blank one."""
        with host.as_drive_errors():
            image = host.read(self._path)
        return image if self._format and (not image or self._format.recognises(image)) else None

    def change(self, changed: Callable[[bytes], bytes]) -> bytes:
        with host.as_drive_errors(), host.exclusively(self._path):
            if (old := self.read()) is None:
                raise StorageError(Trouble.WRITE_PROTECTED)
            with as_drive_errors():
                image = changed(old)
            self._keeper.write(self._path, image)
        if self._on_save:
            self._on_save(self._path)
        return image


@contextmanager
def as_drive_errors() -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise StorageError(Trouble.FAILED) from error


class ImageDisk:
    def __init__(
        self, path: Path, volume: Volume, disk: Disk, on_save: Callable[[Path], None] | None
    ) -> None:
        self._file = ImageFile(path, volume, on_save)
        self._mount = volume.format.mount if volume.format else None
        self._image, self._mounted = volume.image, disk

    @property
    def _disk(self) -> Disk:
        if self._mount and (image := self._file.read()) not in (None, self._image):
            with as_drive_errors():
                disk = self._mount(image or b"")
                disk.files()
            self._image, self._mounted = image or b"", disk
        return self._mounted

    def _change(self, change: Callable[[DiskImage], None]) -> None:
        def changed(image: bytes) -> bytes:
            if not self._mount:
                raise StorageError(Trouble.WRITE_PROTECTED)
            change(disk := self._mount(image))
            return disk.image

        self._file.change(changed)

    def title(self) -> bytes:
        return self._disk.title()

    def identity(self) -> bytes:
        return self._disk.identity()

    def directory(self) -> list[Entry]:
        return self._disk.directory()

    def free(self) -> int:
        return self._disk.free()

    def read(self, name: bytes) -> File | None:
        return self._disk.read(name)

    def write(self, file: File) -> None:
        self._change(lambda disk: disk.write(file))

    def delete(self, name: bytes) -> None:
        self._change(lambda disk: disk.delete(name))

    def rename(self, old: bytes, new: bytes) -> None:
        self._change(lambda disk: disk.rename(old, new))

    def erase(self, title: bytes, identity: bytes = b"") -> None:
        self._change(lambda disk: disk.erase(title, identity))
