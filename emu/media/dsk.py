"""A .dsk image: FAT12, sector after sector. Disk BASIC 1.0 has no folders, so those are kept but not listed.

The layout follows chapter 3 of the MSX2 Technical Handbook.
"""

from __future__ import annotations

import struct
from typing import NamedTuple

from basic.core.storage import File, StorageError, Trouble
from emu.media.errors import FormatError
from emu.media.limits import LARGEST_FILE
from emu.media.volume import DiskImage, Format, StoredFile

SECTOR = 512
PARAMETERS_AT = 0x0B
BOOT_CODE_AT = 0x1E
RETURN = 0xC9  # as the whole boot code: the machine goes on to Disk BASIC, which runs AUTOEXEC.BAS

FIRST_CLUSTER = 2
LAST_IN_CHAIN = 0xFFF
MOST_CLUSTERS = 4084
MOST_SHARING = 2  # how many times over the files may fill the disk, before reading them is given up

NEVER_USED, DELETED, STANDS_FOR_DELETED = b"\x00", b"\xe5", b"\x05"
LABEL, FOLDER, LONG_NAME = 0x08, 0x10, 0x0F
FREE = 0
FIRST_OF_1980 = 0x0021
FORBIDDEN = frozenset(b' "*+,./:;<=>?[\\]|\x7f' + bytes(range(0x20)))

_PARAMETERS = struct.Struct("<HBHBHHBHHH")
_ENTRY = struct.Struct("<11sB12sHHI")


class _Slot(NamedTuple):
    """A place in the directory."""

    name: bytes
    attributes: int = 0
    times: bytes = b""
    date: int = FIRST_OF_1980  # always, so that the same files give the same image
    first: int = 0
    size: int = 0


class Layout(NamedTuple):
    """The parameters in a boot sector, in their order."""

    sector_size: int
    cluster_sectors: int
    reserved_sectors: int
    fats: int
    entries: int
    sectors: int
    media: int
    fat_sectors: int
    track_sectors: int
    sides: int

    def fat(self, copy: int) -> int:
        return (self.reserved_sectors + copy * self.fat_sectors) * SECTOR

    @property
    def directory(self) -> int:
        return self.fat(self.fats)

    @property
    def cluster_size(self) -> int:
        return self.cluster_sectors * SECTOR

    @property
    def clusters(self) -> range:
        count = (self.sectors * SECTOR - self.address(FIRST_CLUSTER)) // self.cluster_size
        return range(FIRST_CLUSTER, FIRST_CLUSTER + min(count, MOST_CLUSTERS))

    def address(self, cluster: int) -> int:
        directory_size = -(-self.entries * _ENTRY.size // SECTOR) * SECTOR
        return self.directory + directory_size + (cluster - FIRST_CLUSTER) * self.cluster_size


DOUBLE_SIDED = Layout(SECTOR, 2, 1, 2, 112, 1440, 0xF9, 3, 9, 2)
_BY_MEDIA = {
    layout.media: layout
    for layout in (
        Layout(SECTOR, 2, 1, 2, 112, 720, 0xF8, 2, 9, 1),
        DOUBLE_SIDED,
        Layout(SECTOR, 2, 1, 2, 112, 640, 0xFA, 1, 8, 1),
        Layout(SECTOR, 2, 1, 2, 112, 1280, 0xFB, 2, 8, 2),
        Layout(SECTOR, 1, 1, 2, 64, 360, 0xFC, 2, 9, 1),
        Layout(SECTOR, 2, 1, 2, 112, 720, 0xFD, 2, 9, 2),
    )
}


def _layout(data: bytes) -> Layout | None:
    """Early disks have no parameters. The machine goes by the first byte of their FAT."""
    if len(data) < SECTOR:
        return None
    layout = Layout(*_PARAMETERS.unpack_from(data, PARAMETERS_AT))
    if layout.sector_size == SECTOR and layout.media >= 0xF0 and all(layout[:-2]):
        return layout
    if len(data) % SECTOR == 0 and data.startswith(b"\xff\xff", SECTOR + 1):
        early = _BY_MEDIA.get(data[SECTOR])
        return early if early and early.sectors * SECTOR == len(data) else None
    return None


class FatDisk(DiskImage):
    """Some tools leave off the unused sectors at the end, so an image may be short if its files are whole."""

    def __init__(self, image: bytes) -> None:
        self._load(image or _blank(DOUBLE_SIDED))

    def _load(self, image: bytes) -> None:
        layout = _layout(image)
        if layout is None or len(image) < layout.address(FIRST_CLUSTER):
            raise FormatError("it is a disk image that is cut short")
        self.image, self._layout = image, layout
        self._fat = {cluster: _link(image, layout.fat(0), cluster) for cluster in layout.clusters}
        self._slots: dict[int, _Slot] = {}  # by address, up to the first that was never used
        for at in range(layout.directory, layout.directory + layout.entries * _ENTRY.size, _ENTRY.size):
            if image.startswith(NEVER_USED, at):
                break
            self._slots[at] = _Slot(*_ENTRY.unpack_from(image, at))
        self._listed = {at: slot for at, slot in self._present() if not slot.attributes & (LABEL | FOLDER)}
        self._files: tuple[StoredFile, ...] | None = None

    def _present(self) -> list[tuple[int, _Slot]]:
        slots = self._slots.items()
        return [(at, s) for at, s in slots if not s.name.startswith(DELETED) and s.attributes != LONG_NAME]

    def _chain(self, slot: _Slot) -> list[int]:
        chain: dict[int, None] = {}
        cluster = slot.first
        while (
            cluster in self._fat
            and cluster not in chain
            and len(chain) * self._layout.cluster_size < slot.size
        ):
            chain[cluster], cluster = None, self._fat[cluster]
        return list(chain)

    def files(self) -> tuple[StoredFile, ...]:
        if self._files is None:
            files, layout, room = [], self._layout, MOST_SHARING * len(self.image)
            for slot in self._listed.values():
                starts = map(layout.address, self._chain(slot))
                data = b"".join(self.image[at : at + layout.cluster_size] for at in starts)[: slot.size]
                if (room := room - len(data)) < 0:
                    raise FormatError("it is damaged: its files share their clusters")
                damage = "" if len(data) == slot.size else "a file's clusters end before it does"
                files.append(StoredFile(_dotted(slot.name), data, damage=damage))
            self._files = tuple(files)
        return self._files

    def title(self) -> bytes:
        return next((slot.name.rstrip() for _, slot in self._present() if slot.attributes & LABEL), b"")

    def free(self) -> int:
        return list(self._fat.values()).count(FREE) * self._layout.cluster_size

    def write(self, file: File) -> None:
        layout, name = self._layout, self._unused(file.name)
        at = self._find(file.name) or self._empty_slot()
        links = self._released(at)
        count = -(-len(file.data) // layout.cluster_size)
        chain = [cluster for cluster, link in (self._fat | links).items() if link == FREE][:count]
        if len(chain) < count:
            raise StorageError(Trouble.DISK_FULL)
        links |= dict(zip(chain, [*chain[1:], LAST_IN_CHAIN], strict=False))
        size = layout.cluster_size
        changes = {layout.address(each): file.data[index * size :][:size] for index, each in enumerate(chain)}
        slot = self._listed.get(at, _Slot(name))._replace(first=chain[0] if chain else 0, size=len(file.data))
        self._change(changes | {at: _ENTRY.pack(*slot)}, links)

    def delete(self, name: bytes) -> None:
        if at := self._find(name):
            self._change({at: DELETED}, self._released(at))

    def rename(self, old: bytes, new: bytes) -> None:
        if at := self._find(old):
            self._change({at: self._unused(new)}, {})

    def erase(self, title: bytes, identity: bytes = b"") -> None:
        self._load(_blank(self._layout))

    def _find(self, name: bytes) -> int | None:
        return next((at for at, slot in self._listed.items() if _dotted(slot.name) == name), None)

    def _unused(self, name: bytes) -> bytes:
        """The name as the directory holds it, unless a folder has it."""
        padded = _padded(name)
        if any(slot.name == padded and slot.attributes & FOLDER for _, slot in self._present()):
            raise StorageError(Trouble.WRITE_PROTECTED)
        return padded

    def _empty_slot(self) -> int:
        """The first, as Disk BASIC chooses."""
        if at := next((at for at, slot in self._slots.items() if slot.name.startswith(DELETED)), 0):
            return at
        if len(self._slots) == self._layout.entries:
            raise StorageError(Trouble.DIRECTORY_FULL)
        return self._layout.directory + len(self._slots) * _ENTRY.size

    def _released(self, at: int) -> dict[int, int]:
        """The links that free this slot's clusters, but for any that another file shares."""
        if at not in self._listed:
            return {}
        shared = {each for other, slot in self._listed.items() if other != at for each in self._chain(slot)}
        return dict.fromkeys(set(self._chain(self._listed[at])) - shared, FREE)

    def _change(self, changes: dict[int, bytes], links: dict[int, int]) -> None:
        layout = self._layout
        if (
            layout.sectors * SECTOR > LARGEST_FILE
            or layout.clusters.stop * 3 > layout.fat_sectors * SECTOR * 2
        ):
            raise StorageError(Trouble.WRITE_PROTECTED)  # its parameters are no floppy disk's
        image = bytearray(self.image.ljust(layout.sectors * SECTOR, b"\0"))
        for at, data in changes.items():
            image[at : at + len(data)] = data
        for copy in range(layout.fats):
            for cluster, link in links.items():
                _set_link(image, layout.fat(copy), cluster, link)
        self._load(bytes(image))


def _link(image: bytes, fat: int, cluster: int) -> int:
    """Two links of twelve bits share three bytes."""
    at = fat + cluster * 3 // 2
    return int.from_bytes(image[at : at + 2], "little") >> 4 * (cluster % 2) & LAST_IN_CHAIN


def _set_link(image: bytearray, fat: int, cluster: int, link: int) -> None:
    at, shift = fat + cluster * 3 // 2, 4 * (cluster % 2)
    other = int.from_bytes(image[at : at + 2], "little") & ~(LAST_IN_CHAIN << shift)
    image[at : at + 2] = (other | link << shift).to_bytes(2, "little")


def _dotted(name: bytes) -> bytes:
    if name.startswith(STANDS_FOR_DELETED):
        name = DELETED + name[1:]
    return (name[:8].rstrip(b" ") + b"." + name[8:].rstrip(b" ")).removesuffix(b".")


def _padded(name: bytes) -> bytes:
    stem, _, extension = name.partition(b".")
    if not 0 < len(stem) <= 8 or len(extension) > 3 or FORBIDDEN.intersection(stem + extension):
        raise StorageError(Trouble.FAILED)
    if stem.startswith(DELETED):
        stem = STANDS_FOR_DELETED + stem[1:]
    return stem.ljust(8) + extension.ljust(3)


def _blank(layout: Layout) -> bytes:
    start = b"\xeb\xfe\x90TENLINER" + _PARAMETERS.pack(*layout)
    boot = (start.ljust(BOOT_CODE_AT, b"\0") + bytes([RETURN])).ljust(layout.fat(0), b"\0")
    fat = bytes([layout.media, 0xFF, 0xFF]).ljust(layout.fat_sectors * SECTOR, b"\0")
    return (boot + fat * layout.fats).ljust(layout.sectors * SECTOR, b"\0")


FORMAT = Format.of_disk(".dsk", "a 720 KB disk", lambda data: _layout(data) is not None, FatDisk)
