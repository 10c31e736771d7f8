"""What the drive does with a line that is sent to its command channel. Only the first letter counts."""

from __future__ import annotations

from collections.abc import Collection

from basic.core.errors import UnsupportedError
from basic.core.storage import Disk, File, Kind
from emu.machines.cbm.dos.directory import NAME_SIZE, is_pattern, matching, new_name, without_drive
from emu.machines.cbm.dos.status import DosError, Status

LONGEST_COMMAND = 41
RESETS = (b"UI", b"UJ", b"U9", b"U:")


def execute(disk: Disk, command: bytes, being_written: Collection[bytes]) -> bytes:
    """Gives the drive's message."""
    if len(command) > LONGEST_COMMAND:
        raise DosError(Status.LONG_LINE)
    if command.startswith(RESETS):
        return Status.VERSION.message()
    word, colon, arguments = command.partition(b":")
    if word.startswith((b"B", b"M", b"U", b"P", b"&")):
        raise UnsupportedError("the drive's block, memory and record commands are not supported")
    if not word.startswith((b"I", b"V", b"S", b"R", b"C", b"N")):
        raise DosError(Status.INVALID_COMMAND)
    without_drive(word + b":")
    match word[:1]:
        case b"I" | b"V":  # INITIALIZE and VALIDATE find everything in order
            pass
        case _ if not colon:
            raise DosError(Status.NO_NAME)
        case b"S":
            return Status.FILES_SCRATCHED.message(_scratch(disk, arguments, being_written))
        case b"R":
            _rename(disk, arguments, being_written)
        case b"C":
            _copy(disk, arguments, being_written)
        case b"N":
            title, _, identity = arguments.partition(b",")
            disk.erase(title[:NAME_SIZE], identity)
    return Status.OK.message()


def find(disk: Disk, name: bytes, kind: Kind | None = None) -> File:
    """A pattern means the first file that fits it, whatever its type.

    A folder's order is only that of the alphabet, so there it means the first of the right type.
    """
    if is_pattern(name):
        entries = matching(disk, name)
        if kind and not disk.identity():
            entries.sort(key=lambda entry: entry.kind not in (None, kind))
        name = entries[0].name if entries else b""
    if not name or (file := disk.read(name)) is None:
        raise DosError(Status.FILE_NOT_FOUND)
    if kind and file.kind not in (None, kind):
        raise DosError(Status.FILE_TYPE_MISMATCH)
    return file


def _scratch(disk: Disk, patterns: bytes, being_written: Collection[bytes]) -> int:
    entries = [entry for pattern in patterns.split(b",") for entry in matching(disk, without_drive(pattern))]
    names = dict.fromkeys(
        entry.name for entry in entries if not entry.locked and entry.name not in being_written
    )
    for name in names:
        disk.delete(name)
    return len(names)


def _new_and_old(disk: Disk, arguments: bytes, being_written: Collection[bytes]) -> tuple[bytes, list[File]]:
    left, equals, right = arguments.partition(b"=")
    new, old = without_drive(left), [without_drive(name) for name in right.split(b",")]
    if not equals or is_pattern(left + right):
        raise DosError(Status.BAD_SYNTAX)
    if any(name in being_written for name in old):
        raise DosError(Status.WRITE_FILE_OPEN)
    files = [find(disk, name) for name in old]
    if matching(disk, new_name(new)):
        raise DosError(Status.FILE_EXISTS)
    return new, files


def _rename(disk: Disk, arguments: bytes, being_written: Collection[bytes]) -> None:
    new, old = _new_and_old(disk, arguments, being_written)
    disk.rename(old[0].name, new)


def _copy(disk: Disk, arguments: bytes, being_written: Collection[bytes]) -> None:
    """Several files are joined into one."""
    new, files = _new_and_old(disk, arguments, being_written)
    disk.write(File(new, b"".join(file.data for file in files), files[0].kind or Kind.PROGRAM))
