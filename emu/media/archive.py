"""A zip."""

from __future__ import annotations

import io
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from emu.media import limits
from emu.media.errors import FormatError

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError)
_READABLE_FILE = 0o100644 << 16  # as a zip holds a file's mode


class Member(NamedTuple):
    """A file that is read only when it is wanted."""

    size: int
    read: Callable[[], bytes]


def recognises(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def members(data: bytes) -> dict[str, Member]:
    """By path, in the zip's own order. Folders and hidden files are left out."""
    try:
        archive = ZipFile(io.BytesIO(data))
    except (*_DAMAGE, NotImplementedError):
        raise FormatError("it is a zip that is cut short or damaged") from None
    found = {}
    for member in archive.infolist():
        parts = [
            part for part in member.filename.replace("\\", "/").split("/") if part not in ("", ".", "..")
        ]
        if parts and not (
            member.filename.endswith(("/", "\\")) or is_clutter(parts[-1]) or "__MACOSX" in parts
        ):
            found["/".join(parts)] = Member(member.file_size, partial(_read, archive, member))
    if sum(member.size for member in found.values()) > limits.LARGEST_RECORDING:
        raise FormatError(f"it unpacks to more than {limits.LARGEST_RECORDING >> 20} MB")
    return found


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without a bound
        raise FormatError("it is packed in an unusual way, so unpack it first")
    try:
        with archive.open(member) as file:
            return limits.read(file, member.file_size)
    except RuntimeError:
        raise FormatError("it is encrypted, so unpack it first") from None
    except _DAMAGE:
        raise FormatError("it is damaged") from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Without dates, so that the same files always give the same bytes."""
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            member = ZipInfo(name)
            member.external_attr = _READABLE_FILE
            archive.writestr(member, data, ZIP_DEFLATED)
    return file.getvalue()
