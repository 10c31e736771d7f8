"""What BASIC's disk and tape are on the host: a folder, an image, or a layer of changes over either.

The modules are imported when a drive is asked for, so that a run without one starts sooner.
"""

from __future__ import annotations

from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import TYPE_CHECKING

from emu import loading, models
from emu.media.volume import Volume

if TYPE_CHECKING:
    from basic.core.storage import Disk
    from emu.drives.cassette import Cassette

__all__ = ["changed_copy", "disk", "in_memory", "layered", "tape"]

OnSave = Callable[[Path], None] | None  # is given the host's file after each write to it


def disk(machine: str, path: Path, on_save: OnSave = None) -> Disk:
    """A folder or a disk image that is really written to. An empty image file is a blank disk."""
    from emu.drives.folder import Folder
    from emu.drives.image import ImageDisk, inserted
    from emu.drives.stores import HostFolder

    if path.is_dir():
        return Folder(models.named(machine).files(), HostFolder(path, on_save))
    volume = inserted(machine, path)
    if volume.is_tape:
        raise loading.LoadError(f"{path} cannot be used: it is a tape, not a disk.")
    return ImageDisk(path, volume, _mounted(machine, volume), on_save)


def layered(machine: str, source: Path | Volume, key: Path | None, on_save: OnSave = None) -> Disk:
    """A disk that leaves its source alone. The changes are remembered for `key`, or with None, forgotten."""
    from emu.drives.layer import Layer, folder_for
    from emu.drives.stores import HostFolder, MemoryFolder

    model = models.named(machine)
    if isinstance(source, Path) and source.is_dir():
        base = disk(machine, source)
    else:
        base = _mounted(machine, loading.open_volume(source, machine) if isinstance(source, Path) else source)
        if not key:
            return base  # it is a copy already
    store = HostFolder(folder_for(model.name, key), on_save) if key else MemoryFolder({})
    return Layer(model.files(), base, store)


def in_memory(machine: str, files: MutableMapping[str, bytes], volume: Volume | None = None) -> Disk:
    """A disk that keeps its files in this mapping, by their names on the host. `volume` lies under them."""
    from emu.drives.layer import Layer
    from emu.drives.stores import MemoryFolder

    return Layer(models.named(machine).files(), _mounted(machine, volume or Volume()), MemoryFolder(files))


def _mounted(machine: str, volume: Volume) -> Disk:
    from emu.drives.folder import Folder
    from emu.drives.stores import MemoryFolder

    if volume.format and volume.format.mount:
        return volume.format.mount(volume.image)
    files = models.named(machine).files()
    named = {files.naming.host_name(file.name, file.kind): file.data for file in volume.files}
    return Folder(files, MemoryFolder.reading(named or volume.loose))


def tape(machine: str, source: Path | Volume | None = None, on_save: OnSave = None) -> Cassette:
    """Recordings are added to a file, which may start empty. With no file, they stay in memory."""
    from emu.drives.cassette import Cassette
    from emu.drives.image import inserted

    files = models.named(machine).files()
    if not isinstance(source, Path):
        return Cassette(files, source or Volume())
    if not (volume := inserted(machine, source)).is_tape:
        raise loading.LoadError(f"{source} cannot be used: it is not a tape.")
    return Cassette(files, volume, source, on_save)


def changed_copy(choice: loading.Choice, key: Path) -> Path | None:
    """The file in the layer for `key` that an earlier run saved under this program's name, if it differs."""
    from emu.drives import layer

    return layer.changed_copy(choice, key)
