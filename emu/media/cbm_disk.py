"""Commodore DOS on a disk image: chains of 256-byte blocks, each naming the track and sector of the next.

The 1541 and the 1581 differ only in their tracks and in where they keep the BAM, which records the free
blocks. The layouts follow the VICE manual's chapter on file formats. Relative files are listed, but cannot
be read or written. Unclosed files, and the DEL entries that decorate a directory, are kept but not listed.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from basic.core.storage import File, Kind, StorageError, Trouble
from emu.media.volume import DiskImage, StoredFile

BLOCK = 256
LINK = 2
BLOCK_DATA = BLOCK - LINK
PADDING = b"\xa0"
NAME_SIZE = 16
IDENTITY_AT, IDENTITY_SIZE = NAME_SIZE + 2, 5  # from the start of the disk's title
USUAL_IDENTITY = b"10"
CLOSED, LOCKED, KIND_BITS = 0x80, 0x40, 0x07
LAST_DIRECTORY_LINK = 0, 0xFF

Place = tuple[int, int]  # track, from 1, and sector, from 0

_KINDS = {1: Kind.SEQUENTIAL, 2: Kind.PROGRAM, 3: Kind.USER, 4: Kind.RELATIVE}
_TYPES = {kind: number for number, kind in _KINDS.items()}
_SLOT_SIZE = 32
_SLOT = struct.Struct("<B2s16s2s7sH")  # all but its first two bytes, which in a block's first are the link


class _Slot(NamedTuple):
    """A place in the directory."""

    flags: int
    first: bytes
    name: bytes
    side_sectors: bytes = b""  # of a relative file
    other: bytes = b""
    blocks: int = 0

    @property
    def kind(self) -> Kind | None:
        return _KINDS.get(self.flags & KIND_BITS) if self.flags & CLOSED else None


@dataclass(frozen=True)
class Geometry:
    sectors: tuple[int, ...]  # on each track
    directory_track: int
    directory_sectors: tuple[int, ...]  # in the order of their use
    interleave: int  # the drive needs this many sectors' time to digest one
    title_at: int  # in the first sector of the directory's track
    bam: dict[int, tuple[int, int]]  # for each track, the sector of that same track and the offset
    system: Callable[[bytes, bytes], list[bytes]]  # its first sectors, with a title and an identity

    @cached_property
    def addresses(self) -> dict[Place, int]:
        places = ((track, sector) for track, count in enumerate(self.sectors, 1) for sector in range(count))
        return {place: index * BLOCK for index, place in enumerate(places)}

    @property
    def sizes(self) -> tuple[int, int]:
        """Of an image, without and with a table of read errors after it."""
        return sum(self.sectors) * BLOCK, sum(self.sectors) * (BLOCK + 1)

    def data_places(self) -> Iterator[Place]:
        """Outwards from the directory, to keep the head's journeys short."""
        middle = self.directory_track
        for track in *range(middle - 1, 0, -1), *range(middle + 1, max(self.bam) + 1):
            for first in range(self.interleave):
                for sector in range(first, self.sectors[track - 1], self.interleave):
                    yield track, sector


def blocks_of(size: int) -> int:
    return max(1, -(-size // BLOCK_DATA))


def padded_title(title: bytes, identity: bytes, dos: bytes) -> bytes:
    return title[:NAME_SIZE].ljust(IDENTITY_AT, PADDING) + identity.ljust(3, PADDING) + dos + PADDING * 2


class CbmDisk(DiskImage):
    def __init__(self, geometry: Geometry, image: bytes) -> None:
        self._geometry = geometry
        self._draft = bytearray(image)  # `image` follows it only when a change is complete
        self._commit()
        if not image:
            self.erase(b"", USUAL_IDENTITY)

    def _commit(self) -> None:
        self.image = bytes(self._draft)
        self._files: tuple[StoredFile, ...] | None = None

    # Reading

    def files(self) -> tuple[StoredFile, ...]:
        if self._files is None:
            self._files = tuple(self._file(slot) for slot in self._slots().values() if slot.kind)
        return self._files

    def title(self) -> bytes:
        return self._heading()[:NAME_SIZE].rstrip(PADDING)

    def identity(self) -> bytes:
        return self._heading()[IDENTITY_AT:].replace(PADDING, b" ")

    def free(self) -> int:
        tracks = self._geometry.bam.keys() - {self._geometry.directory_track}
        return sum(self._draft[self._bam_at(track)] for track in tracks) * BLOCK_DATA

    def _heading(self) -> bytes:
        at = self._geometry.addresses[self._geometry.directory_track, 0] + self._geometry.title_at
        return bytes(self._draft[at : at + IDENTITY_AT + IDENTITY_SIZE])

    def _file(self, slot: _Slot) -> StoredFile:
        chain, damage = self._chain(slot.first)
        blocks = (self._draft[at : at + BLOCK] for at in chain.values())
        data = b"".join(block[LINK : BLOCK if block[0] else block[1] + 1] for block in blocks)
        damage = "a relative file's records cannot be read" if slot.kind is Kind.RELATIVE else damage
        return StoredFile(slot.name.partition(PADDING)[0], data, slot.kind, damage, bool(slot.flags & LOCKED))

    def _chain(self, first: bytes) -> tuple[dict[Place, int], str]:
        """The addresses of the blocks from here on, and what is wrong with them."""
        addresses, place = self._geometry.addresses, (first[0], first[1])
        chain: dict[Place, int] = {}
        while place in addresses and place not in chain:
            at = chain[place] = addresses[place]
            place = self._draft[at], self._draft[at + 1]
        if place in chain:
            return chain, f"a file's blocks run in a circle at track {place[0]}, sector {place[1]}"
        return chain, f"a file leads off the disk, to track {place[0]}" if place[0] else ""

    def _directory_blocks(self) -> dict[Place, int]:
        geometry = self._geometry
        chain, _ = self._chain(bytes([geometry.directory_track, geometry.directory_sectors[0]]))
        return dict(list(chain.items())[: max(geometry.sectors)])

    def _slots(self) -> dict[int, _Slot]:
        """By address."""
        starts = self._directory_blocks().values()
        addresses = (at for start in starts for at in range(start + LINK, start + BLOCK, _SLOT_SIZE))
        return {at: _Slot(*_SLOT.unpack_from(self._draft, at)) for at in addresses}

    def _find(self, name: bytes) -> tuple[int, _Slot] | None:
        slots = self._slots().items()
        return next(((at, s) for at, s in slots if s.kind and s.name.partition(PADDING)[0] == name), None)

    # The BAM has, for each track, how many sectors are free and then a bit for each.

    def _bam_at(self, track: int) -> int:
        sector, offset = self._geometry.bam[track]
        return self._geometry.addresses[self._geometry.directory_track, sector] + offset

    def _is_free(self, place: Place) -> bool:
        track, sector = place
        return bool(self._draft[self._bam_at(track) + 1 + sector // 8] >> sector % 8 & 1)

    def _mark(self, place: Place, *, free: bool) -> None:
        track, sector = place
        if track in self._geometry.bam and self._is_free(place) != free:
            at = self._bam_at(track)
            self._draft[at + 1 + sector // 8] ^= 1 << sector % 8
            self._draft[at] = min(max(self._draft[at] + (1 if free else -1), 0), 0xFF)

    def _blocks_of(self, slot: _Slot) -> set[Place]:
        side_sectors = self._chain(slot.side_sectors)[0] if slot.kind is Kind.RELATIVE else {}
        return {*self._chain(slot.first)[0], *side_sectors}

    def _in_use(self) -> set[Place]:
        """Some tools leave the BAM wrong, and a real drive would then write over a file."""
        files = (self._blocks_of(slot) for slot in self._slots().values() if slot.flags)
        return set(self._directory_blocks()).union(*files)

    # Writing

    def write(self, file: File) -> None:
        try:
            self._write(file)
        except StorageError:
            self._draft = bytearray(self.image)
            raise
        self._commit()

    def _write(self, file: File) -> None:
        name = _padded_name(file.name)
        at, old = self._find(file.name) or (self._empty_slot(), _Slot(0, b"", b""))
        if old.flags:
            self._remove(at, old)
        count, in_use = blocks_of(len(file.data)), self._in_use()
        free = (
            place for place in self._geometry.data_places() if self._is_free(place) and place not in in_use
        )
        places = [place for _, place in zip(range(count), free, strict=False)]
        if len(places) < count:
            raise StorageError(Trouble.DISK_FULL)
        pieces = [file.data[index * BLOCK_DATA :][:BLOCK_DATA] for index in range(count)]
        # In place of a link, the last block has a zero and the position of its last byte.
        links = [*places[1:], (0, len(pieces[-1]) + 1)]
        for place, link, piece in zip(places, links, pieces, strict=True):
            self._put(place, bytes(link) + piece)
        flags = CLOSED | _TYPES[file.kind or Kind.PROGRAM]
        _SLOT.pack_into(self._draft, at, *_Slot(flags, bytes(places[0]), name, blocks=count))

    def _put(self, place: Place, block: bytes) -> None:
        at = self._geometry.addresses[place]
        self._draft[at : at + BLOCK] = block.ljust(BLOCK, b"\0")
        self._mark(place, free=False)

    def _empty_slot(self) -> int:
        """The first, as the drive chooses. If there is none, the directory grows by a block."""
        if at := next((at for at, slot in self._slots().items() if not slot.flags), 0):
            return at
        geometry, in_use = self._geometry, self._in_use()
        places = ((geometry.directory_track, sector) for sector in geometry.directory_sectors)
        if not (place := next((each for each in places if self._is_free(each) and each not in in_use), None)):
            raise StorageError(Trouble.DIRECTORY_FULL)
        *_, last = self._directory_blocks().values()
        self._draft[last : last + LINK] = place
        self._put(place, bytes(LAST_DIRECTORY_LINK))
        return geometry.addresses[place] + LINK

    def _remove(self, at: int, slot: _Slot) -> None:
        """Another entry may share its blocks."""
        self._draft[at] = 0
        for place in self._blocks_of(slot) - self._in_use():
            self._mark(place, free=True)

    def delete(self, name: bytes) -> None:
        if found := self._find(name):
            self._remove(*found)
            self._commit()

    def rename(self, old: bytes, new: bytes) -> None:
        if found := self._find(old):
            at, slot = found
            _SLOT.pack_into(self._draft, at, *slot._replace(name=_padded_name(new)))
            self._commit()

    def erase(self, title: bytes, identity: bytes = b"") -> None:
        """Without a new identity, the disk keeps its own."""
        geometry = self._geometry
        system = geometry.system(title, identity[:2] or self.identity()[:2])
        self._draft = bytearray(geometry.sizes[0])
        start = geometry.addresses[geometry.directory_track, 0]
        blocks = [*system, bytes(LAST_DIRECTORY_LINK)]
        for sector, block in enumerate(blocks):
            self._draft[start + sector * BLOCK : start + sector * BLOCK + len(block)] = block
        for track, sector in geometry.addresses:
            self._mark((track, sector), free=track != geometry.directory_track or sector >= len(blocks))
        self._commit()


def _padded_name(name: bytes) -> bytes:
    if not 0 < len(name) <= NAME_SIZE or PADDING in name:
        raise StorageError(Trouble.FAILED)
    return name.ljust(NAME_SIZE, PADDING)
