"""File specifications: a device or a drive, then eight characters and three."""

from __future__ import annotations

from typing import NamedTuple

from basic.core.errors import BasicError
from basic.msx import errors

# Device codes, as a file control block holds them. For the disk it has the drive's number.
DISK = 1
LAST_DRIVE = 8
GRP, CRT, LPT, CAS = range(0xFC, 0x100)

DEVICES = {b"GRP": GRP, b"CRT": CRT, b"LPT": LPT, b"CAS": CAS}
DRIVES = (b"A", b"B")  # one drive answers to both, as on an MSX that has only one

STEM_SIZE = 8
EXTENSION_SIZE = 3
TAPE_NAME_SIZE = 6
DOT = ord(".")


class FileSpec(NamedTuple):
    device: int
    padded: bytes  # eleven characters, without the dot
    drive: int = 0  # from 1, if the name gave one

    @property
    def on_tape(self) -> bytes:
        return self.padded[:TAPE_NAME_SIZE].rstrip()

    def or_all(self) -> FileSpec:
        """Where a name may be left out, that means every file."""
        return self if self.padded.strip() else EVERY_FILE


EVERY_FILE = FileSpec(DISK, b"?" * (STEM_SIZE + EXTENSION_SIZE))


def parse(text: bytes, has_disk: bool) -> FileSpec:
    """A name without a device means the disk if there is one, and otherwise the tape."""
    if not text or (not has_disk and text[:1] <= b":"):  # BASIC leaves such a start to the disk ROM
        raise BasicError(errors.BAD_FILE_NAME)
    prefix, colon, name = text.partition(b":")
    if not colon:
        device, name = DISK if has_disk else CAS, text
    else:
        device = _device(prefix.upper(), has_disk)
    stem, extension = _split(name)
    if device == DISK:
        stem, extension = _starred(stem, STEM_SIZE), _starred(extension, EXTENSION_SIZE)
    drive = DRIVES.index(prefix.upper()) + 1 if colon and device == DISK else 0
    return FileSpec(device, stem.ljust(STEM_SIZE) + extension.ljust(EXTENSION_SIZE), drive)


def _split(name: bytes) -> tuple[bytes, bytes]:
    """A long stem runs on into the extension, and nothing is looked at once that is full."""
    taken = b""
    for code in name:
        if len(taken) == STEM_SIZE + EXTENSION_SIZE:
            break
        if code < ord(" ") or (code == DOT and not 0 < len(taken) <= STEM_SIZE):
            raise BasicError(errors.BAD_FILE_NAME)
        taken = taken.ljust(STEM_SIZE) if code == DOT else taken + bytes([code])
    return taken[:STEM_SIZE], taken[STEM_SIZE:]


def _device(prefix: bytes, has_disk: bool) -> int:
    if has_disk and len(prefix) == 1:
        if prefix not in DRIVES:
            raise BasicError(errors.BAD_DRIVE_NAME)
        return DISK
    if prefix not in DEVICES:
        raise BasicError(errors.BAD_FILE_NAME)
    return DEVICES[prefix]


def _starred(part: bytes, size: int) -> bytes:
    before, star, _ = part.upper().partition(b"*")
    return before.ljust(size, b"?") if star else before
