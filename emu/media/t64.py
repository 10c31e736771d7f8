"""A Commodore "tape" image, which is really an archive: a directory, and then each file's bytes."""

from __future__ import annotations

import struct
from bisect import bisect_right

from basic.core.storage import File, Kind, StorageError, Trouble
from emu.media.errors import FormatError
from emu.media.volume import Format, StoredFile, Volume

SIGNATURES = (b"C64S tape", b"C64 tape")
PADDING = b" \xa0\0"
MOST_ENTRIES = 1000
NORMAL_FILE = 1
CONV64_END = 0xC3C6  # a widespread converter gives every file this end address
CLOSED_PROGRAM = 0x82  # as in a disk's directory
COUNTS_AT = 34  # of the entries, and of those in use

_HEADER = struct.Struct("<34xH4x24s")  # entries, name
_ENTRY = struct.Struct("<BBHH2xI4x16s")  # use, type, start address, end address, place in the image, name
_OFFSET = struct.Struct("<8xI")  # that place alone
_BLANK = struct.pack("<32sHH4x24s32x", b"C64S tape image file", 0x100, 1, b" " * 24)


def _entries(data: bytes) -> int:
    count: int = _HEADER.unpack_from(data)[0]
    return min(count or 1, MOST_ENTRIES, (len(data) - _HEADER.size) // _ENTRY.size)


def read(data: bytes) -> Volume:
    if len(data) < _HEADER.size + _ENTRY.size:
        raise FormatError("it is a tape image that is cut short")
    label = _HEADER.unpack_from(data)[1]
    entries = _ENTRY.iter_unpack(data[_HEADER.size :][: _entries(data) * _ENTRY.size])
    used = [entry[2:] for entry in entries if entry[0] == NORMAL_FILE]
    places = sorted(at for _, _, at, _ in used)
    files = []
    for start, end, at, name in used:
        # Wrong end addresses are common, so the next file's start counts for more.
        following = places[bisect_right(places, at) :]
        contents = data[at : following[0] if following else None][: 0x10000 - start]
        if end > start and end != CONV64_END:
            contents = contents[: end - start]
        damage = "" if contents else "a file lies beyond its end"
        files.append(
            StoredFile(name.rstrip(PADDING), struct.pack("<H", start) + contents, Kind.PROGRAM, damage)
        )
    return Volume(tuple(files), label.rstrip(PADDING))


def record(image: bytes, file: File) -> bytes:
    """In the first free entry. If there is none, the directory grows and the files move up."""
    if file.kind is Kind.SEQUENTIAL:
        raise StorageError(Trouble.WRITE_PROTECTED)
    image = image or _BLANK
    read(image)  # which refuses one that is cut short
    data = bytearray(image)
    places = [_HEADER.size + index * _ENTRY.size for index in range(_entries(image))]
    if not (at := next((at for at in places if not data[at]), 0)):
        at = places[-1] + _ENTRY.size
        data[at:at] = bytes(_ENTRY.size)
        for place in places:
            (offset,) = _OFFSET.unpack_from(data, place)
            struct.pack_into("<I", data, place + _OFFSET.size - 4, (offset + _ENTRY.size) % (1 << 32))
        places.append(at)
    start, contents = int.from_bytes(file.data[:2], "little"), file.data[2:]
    end, name = (start + len(contents)) % 0x10000, file.name.ljust(16)
    _ENTRY.pack_into(data, at, NORMAL_FILE, CLOSED_PROGRAM, start, end, len(data), name)
    struct.pack_into("<HH", data, COUNTS_AT, len(places), sum(bool(data[place]) for place in places))
    return bytes(data) + contents


FORMAT = Format(
    ".t64",
    "an archive of tape files",
    lambda data: data.startswith(SIGNATURES),
    read,
    record=record,
    is_tape=True,
)
