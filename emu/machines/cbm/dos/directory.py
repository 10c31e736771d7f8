"""Names and patterns as the drive reads them, and its directory, which it serves as a BASIC program."""

from __future__ import annotations

from collections.abc import Iterator

from basic.core.memory import word_bytes
from basic.core.storage import Disk, Entry, Kind
from emu.machines.cbm.dos.status import DosError, Status

NAME_SIZE = 16
BLOCK_SIZE = 254
TYPES = {Kind.PROGRAM: b"PRG", Kind.SEQUENTIAL: b"SEQ", Kind.USER: b"USR", Kind.RELATIVE: b"REL"}
ANY, REST = b"?*"
PADDING = b"\xa0"
USUAL_IDENTITY = b"10 2A"  # for a folder

LOAD_ADDRESS = 0x0401  # the PET's
DUMMY_LINK = b"\x01\x01"
REVERSE_ON = b"\x12"


def without_drive(text: bytes) -> bytes:
    """The name in "0:NAME". The unit has one drive."""
    drive, colon, name = text.partition(b":")
    if colon and drive.endswith(b"1"):
        raise DosError(Status.DRIVE_NOT_READY)
    return (name if colon else text).partition(PADDING)[0][:NAME_SIZE]


def is_pattern(name: bytes) -> bool:
    return ANY in name or REST in name


def new_name(text: bytes) -> bytes:
    if not (name := without_drive(text)):
        raise DosError(Status.NO_NAME)
    if is_pattern(name):
        raise DosError(Status.INVALID_NAME)
    return name


def matching(disk: Disk, pattern: bytes) -> list[Entry]:
    """Whatever follows a star is ignored."""
    start, star, _ = pattern.partition(b"*")
    return [
        entry
        for entry in disk.directory()
        if (len(entry.name) >= len(start) if star else len(entry.name) == len(start))
        and all(wanted in (ANY, found) for wanted, found in zip(start, entry.name, strict=False))
    ]


def lines(disk: Disk, request: bytes) -> Iterator[tuple[int, bytes]]:
    """The number and the text of each, for a request such as "$0:GAME*=P"."""
    drive, colon, selection = request.partition(b":")
    if not colon and not drive[1:].isdigit():
        drive, selection = b"", request[1:]
    patterns, _, letter = selection.partition(b"=")
    without_drive(drive + b":")
    wanted = {entry for pattern in (patterns or b"*").split(b",") for entry in matching(disk, pattern)}
    title = disk.title()[:NAME_SIZE].ljust(NAME_SIZE)
    yield 0, b'%b"%b" %b' % (REVERSE_ON, title, disk.identity() or USUAL_IDENTITY)
    for entry in disk.directory():
        kind, blocks = TYPES[entry.kind or Kind.PROGRAM], max(-(-entry.size // BLOCK_SIZE), 1)
        if entry in wanted and kind.startswith(letter[:1]):
            indent = b" " * (4 - len(str(blocks)))
            yield (
                blocks,
                (indent + (b'"%b"' % entry.name).ljust(NAME_SIZE + 3) + kind + b"<" * entry.locked).ljust(27),
            )
    yield disk.free() // BLOCK_SIZE, b"BLOCKS FREE.".ljust(25)


def as_program(disk: Disk, request: bytes) -> bytes:
    stored = (DUMMY_LINK + word_bytes(number) + text + b"\0" for number, text in lines(disk, request))
    return word_bytes(LOAD_ADDRESS) + b"".join(stored) + bytes(2)
