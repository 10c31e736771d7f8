"""A 1541 or 1551 disk image, of 35 tracks or more. Only the first 35 are written to."""

from __future__ import annotations

from emu.media.cbm_disk import PADDING, CbmDisk, Geometry, padded_title
from emu.media.volume import Format

DIRECTORY_TRACK = 18
TITLE_AT = 0x90
BAM = {track: (0, 4 * track) for track in range(1, 36)}


def _system(title: bytes, identity: bytes) -> list[bytes]:
    start = bytes([DIRECTORY_TRACK, 1]) + b"A"
    return [start.ljust(TITLE_AT, b"\0") + padded_title(title, identity, b"2A") + PADDING * 2]


def _geometry(tracks: int) -> Geometry:
    sectors = (21,) * 17 + (19,) * 7 + (18,) * 6 + (17,) * (tracks - 30)
    directory = (*range(1, 19, 3), *range(2, 19, 3), *range(3, 19, 3))
    return Geometry(sectors, DIRECTORY_TRACK, directory, 10, TITLE_AT, BAM, _system)


_BY_SIZE = {size: geometry for geometry in map(_geometry, (35, 40, 42)) for size in geometry.sizes}

FORMAT = Format.of_disk(
    ".d64",
    "a 1541 disk",
    recognises=lambda data: len(data) in _BY_SIZE and 0 in data,  # it has no signature
    mount=lambda image: CbmDisk(_BY_SIZE[len(image) or min(_BY_SIZE)], image),
)
