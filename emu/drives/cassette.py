"""A tape: files in a row, read in turn and recorded at the end."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from basic.core.storage import File, StorageError, Trouble
from emu.drives.folder import check_room
from emu.drives.image import ImageFile
from emu.machines.files import Capacity, Files
from emu.media.volume import StoredFile, Volume

# A .wav of this much, with the leaders between its files, is still short enough to be read again.
ONE_SIDE = Capacity(block_size=256, blocks=320, files=32)


class Cassette:
    def __init__(
        self,
        files: Files,
        volume: Volume,
        path: Path | None = None,
        on_save: Callable[[Path], None] | None = None,
    ) -> None:
        self._usual_format = next(each for each in files.images if each.record)
        self._record = volume.format.record if volume.format else None
        self._files = list(volume.files)
        self._file = ImageFile(path, volume, on_save) if path else None
        self._position = 0

    def __len__(self) -> int:
        return len(self._files)

    def read(self) -> File:
        index = self._position % len(self._files)
        self._position = index + 1
        return self._files[index].whole()

    def write(self, file: File) -> None:
        check_room(ONE_SIDE, [*(len(each.data) for each in self._files), len(file.data)])
        if self._file:
            if not (record := self._record):
                raise StorageError(Trouble.WRITE_PROTECTED)
            self._file.change(lambda image: record(image, file))
        self._files.append(StoredFile(*file))

    def image(self) -> tuple[str, bytes]:
        """An extension, and an image of the files that are whole."""
        whole = (file.whole() for file in self._files if not file.damage)
        return self._usual_format.extension, self._usual_format.holding(*whole)
