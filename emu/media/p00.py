"""The PC64 emulator's wrapper, which keeps a Commodore file's real name on a disk that cannot."""

from __future__ import annotations

import struct

from basic.core.storage import File, Kind
from emu.media.errors import FormatError
from emu.media.volume import Format, StoredFile, Volume

SIGNATURE = b"C64File\0"

_HEADER = struct.Struct("8s16s2x")


def read(data: bytes) -> Volume:
    if len(data) < _HEADER.size:
        raise FormatError("it is a .p00 file that is cut short")
    _, name = _HEADER.unpack_from(data)
    return Volume((StoredFile(name.rstrip(b"\0\xa0"), data[_HEADER.size :], Kind.PROGRAM),))


def _wrap(_: bytes, file: File) -> bytes:
    return _HEADER.pack(SIGNATURE, file.name) + file.data


FORMAT = Format(
    ".p00", "a file in a PC64 wrapper", lambda data: data.startswith(SIGNATURE), read, record=_wrap
)
