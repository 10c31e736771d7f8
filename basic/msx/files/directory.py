"""FILES, LFILES, KILL, NAME, COPY and DSKF, and the disk words that do nothing here."""

from __future__ import annotations

from collections.abc import Sequence

from lark import Token

from basic.compiler.calls import Child
from basic.compiler.unit import Unit
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.words import Byte, Handler, Integer, Vocabulary
from basic.msx import costs, errors
from basic.msx.channels import PRINTER, Channels
from basic.msx.files.devices import Devices
from basic.msx.files.names import DISK, DRIVES, EVERY_FILE, STEM_SIZE, FileSpec
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers.bcd import Number
from basic.msx.protocols import Drive
from basic.msx.workarea import LINLEN

words = Vocabulary[Costs]()

COLUMN_WIDTH = 13
PRINTER_WIDTH = 80
NEWLINE = b"\r\n"
DISK_EXTENSIONS = ("SYSTEM", "FORMAT")


def _with_disk(unit: Unit, handler: Handler, children: Sequence[Child]) -> Sequence[Child]:
    """Without a disk the word is refused before its operands are looked at."""
    unit.emit("basic.devices.need_disk()")
    return children


def _file_spec(devices: Devices, text: bytes) -> FileSpec:
    spec = devices.parse(text)
    if spec.device != DISK:
        raise BasicError(errors.BAD_DRIVE_NAME)
    return spec


@words.rule(costs.OPEN, before=_with_disk)
def files(
    devices: Devices, drive: Drive, ram: bytearray, channels: Channels, /, word: str, pattern: bytes | None
) -> None:
    spec = EVERY_FILE if pattern is None else _file_spec(devices, pattern).or_all()
    found = drive.directory(spec.padded)
    channels.select(PRINTER if word == "LFILES" else None)
    width = PRINTER_WIDTH if word == "LFILES" else ram[LINLEN]
    for index, name in enumerate(found):
        if channels.column:
            channels.write(b" " if index and channels.column + COLUMN_WIDTH <= width else NEWLINE)
        channels.write(name[:STEM_SIZE] + (b"." if name[STEM_SIZE:].strip() else b" ") + name[STEM_SIZE:])
    if word == "LFILES":
        channels.write(NEWLINE)
    channels.select(None)


@words.rule(costs.OPEN, before=_with_disk)
def kill(devices: Devices, channels: Channels, drive: Drive, /, pattern: bytes) -> None:
    spec = _file_spec(devices, pattern)
    channels.check_unused(spec, errors.FILE_STILL_OPEN)
    drive.kill(spec.padded)


@words.rule(costs.OPEN, before=_with_disk)
def name(devices: Devices, channels: Channels, drive: Drive, /, old: bytes, new: bytes) -> None:
    source, target = _file_spec(devices, old), _file_spec(devices, new)
    channels.check_unused(source, errors.FILE_STILL_OPEN)
    drive.rename(source.padded, target.padded)


@words.rule(costs.OPEN, before=_with_disk)
def copy(devices: Devices, channels: Channels, drive: Drive, /, old: bytes, new: bytes | None) -> None:
    source = _file_spec(devices, old).or_all()
    target = EVERY_FILE if new is None else _file_spec(devices, new).or_all()

    def check_closed(name: bytes) -> None:
        channels.check_unused(FileSpec(DISK, name), errors.FILE_STILL_OPEN)

    check_closed(source.padded)
    drive.copy(source.padded, target.padded, check_closed)


@words.function("DSKF", costs.OPEN)
def dskf(drive: Drive, /, number: Byte) -> Integer:
    free = drive.free_clusters()
    if number > len(DRIVES):
        raise BasicError(errors.BAD_DRIVE_NAME)
    return free


@words.rule()
def bare_disk_word(devices: Devices, /) -> None:
    devices.need_disk()
    raise BasicError(Fault.MISSING_OPERAND)


@words.rule()
def dsko(devices: Devices, /) -> None:
    devices.need_disk()
    raise UnsupportedError("Sector access is not supported")


@words.function("DSKI$")
def dski(devices: Devices, /, *arguments: Number | bytes) -> bytes:
    dsko(devices)
    return b""


@words.function("ATTR$")
def attr(*arguments: Number | bytes) -> bytes:
    raise BasicError(Fault.ILLEGAL_QUANTITY)


@words.generator
def reserved_word(unit: Unit) -> None:
    """Disk BASIC leaves SET, IPL and CMD as it finds them."""
    raise BasicError(Fault.ILLEGAL_QUANTITY)


@words.generator
def extension(unit: Unit, name: Token, *_: object) -> None:
    unit.leave(unit.call(_call_extension, "basic", unit.bind(name.value.letters)))


def _call_extension(basic: MsxBasic, name: str) -> None:
    """CALL looks for a cartridge that knows the name."""
    if basic.disk is not None and name in DISK_EXTENSIONS:
        raise UnsupportedError(f"CALL {name} is not supported")
    raise BasicError(Fault.SYNTAX)
