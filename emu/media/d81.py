"""A 1581 disk image. Partitions are kept, but not listed."""

from __future__ import annotations

from functools import partial

from emu.media.cbm_disk import LAST_DIRECTORY_LINK, CbmDisk, Geometry, padded_title
from emu.media.volume import Format

DIRECTORY_TRACK = 40
TITLE_AT = 4
BAM = {index + 1: (1 + index // 40, 0x10 + 6 * (index % 40)) for index in range(80)}
VERSION = b"D\xbb"  # a letter and its complement
VERIFY_AND_CHECK = b"\xc0"


def _system(title: bytes, identity: bytes) -> list[bytes]:
    settings = VERSION + identity.ljust(2) + VERIFY_AND_CHECK
    header = bytes([DIRECTORY_TRACK, 3]) + b"D\0" + padded_title(title, identity, b"3D")
    return [header, bytes([DIRECTORY_TRACK, 2]) + settings, bytes(LAST_DIRECTORY_LINK) + settings]


GEOMETRY = Geometry((40,) * 80, DIRECTORY_TRACK, tuple(range(3, 40)), 1, TITLE_AT, BAM, _system)

FORMAT = Format.of_disk(
    ".d81",
    "a 1581 disk",
    recognises=lambda data: len(data) in GEOMETRY.sizes and 0 in data,  # it has no signature
    mount=partial(CbmDisk, GEOMETRY),
)
