"""Random-access files. A record passes through the file's buffer in RAM, which FIELD's strings point into."""

from __future__ import annotations

from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.variables import Reference, Variables
from basic.core.words import Byte, Integer, Type, Vocabulary
from basic.msx import costs, errors
from basic.msx.channels import INPUT, OUTPUT, RANDOM, Channels
from basic.msx.files.devices import Devices
from basic.msx.files.names import DISK
from basic.msx.files.streams import BUFFER_SIZE, Stream
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers import bcd
from basic.msx.numbers.bcd import Number

words = Vocabulary[Costs]()

LARGEST_FILE = 1 << 32


def _random(channels: Channels, number: int, on_a_device: Fault | int) -> Stream:
    if channels.device(number) != DISK:
        raise BasicError(on_a_device)
    if channels.mode(number) != RANDOM:
        raise BasicError(errors.BAD_FILE_MODE)
    return channels.stream(number)


def _seek(channels: Channels, number: int, record: Number | None) -> tuple[Stream, slice]:
    """The file, placed at this record or left at the next, and its buffer."""
    stream = _random(channels, number, errors.SEQUENTIAL_IO_ONLY)
    if record is not None:
        position = (int(record) - 1) * stream.record_size
        if not 0 <= position < LARGEST_FILE:
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        stream.position = position
    buffer = channels.buffer(number)
    return stream, slice(buffer, buffer + stream.record_size)


@words.rule(costs.RECORD)
def get_record(channels: Channels, ram: bytearray, /, number: Byte, record: Number | None) -> None:
    stream, buffer = _seek(channels, number, record)
    data = stream.data[stream.position : stream.position + stream.record_size]
    if not data:
        raise BasicError(errors.INPUT_PAST_END)
    ram[buffer] = data.ljust(stream.record_size, b"\0")
    stream.position += stream.record_size


@words.rule(costs.RECORD)
def put_record(channels: Channels, ram: bytearray, /, number: Byte, record: Number | None) -> None:
    stream, buffer = _seek(channels, number, record)
    stream.write(bytes(ram[buffer]))


@words.rule(costs.READ)
def field_part(devices: Devices, /, width: Byte, target: Reference) -> tuple[int, Reference]:
    return width, _string(devices, target)


@words.rule(costs.CHANNEL)
def field(
    devices: Devices, channels: Channels, variables: Variables, /, number: Byte, *parts: tuple[int, Reference]
) -> None:
    devices.need_disk()
    size = _random(channels, number, Fault.ILLEGAL_QUANTITY).record_size
    address = buffer = channels.buffer(number)
    for width, target in parts:
        if address + width > buffer + size:
            raise BasicError(errors.FIELD_OVERFLOW)
        variables[target] = slice(address, address + width)
        address += width


@words.rule(costs.READ)
def justify(basic: MsxBasic, /, word: str, target: Reference, text: bytes) -> None:
    """LSET and RSET change a string where it lies, unless that is in the program."""
    place = basic.variables[_string(basic.devices, target)]
    width = place.stop - place.start
    text = text[:width].ljust(width) if word == "LSET" else text[:width].rjust(width)
    if place.start < basic.variables.end or place.stop > len(basic.ram):
        basic.assign(target, text)
    else:
        basic.ram[place] = text


def _string(devices: Devices, target: Reference) -> Reference:
    devices.need_disk()
    if target.name.type is not Type.STRING:
        raise BasicError(Fault.TYPE_MISMATCH)
    return target


def _on_disk(channels: Channels, number: int) -> Stream:
    if channels.device(number) != DISK:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return channels.stream(number)


@words.function("LOC", costs.CHANNEL)
def loc(channels: Channels, /, number: Byte) -> Number:
    """The last record used. For a sequential file, the bytes that have passed, a whole buffer at a time."""
    stream, mode = _on_disk(channels, number), channels.mode(number)
    if mode == RANDOM:
        return stream.position // stream.record_size
    if mode == INPUT:
        return min((max(stream.position - 1, 0) // BUFFER_SIZE + 1) * BUFFER_SIZE, len(stream.data))
    return stream.position // BUFFER_SIZE * BUFFER_SIZE


@words.function("LOF", costs.CHANNEL)
def lof(channels: Channels, /, number: Byte) -> Number:
    stream = _on_disk(channels, number)
    return (
        max(loc(channels, number), stream.first_size) if channels.mode(number) == OUTPUT else len(stream.data)
    )


@words.function("FPOS")
def fpos(channels: Channels, /, number: Byte) -> Integer:
    """No drive or device provides it."""
    raise BasicError(
        errors.INTERNAL_ERROR if channels.last_device(number) == DISK else Fault.ILLEGAL_QUANTITY
    )


def _packed(devices: Devices, value: Number, size: int) -> bytes:
    devices.need_disk()
    return bcd.pack(value, size)


def _unpacked(devices: Devices, text: bytes, size: int) -> Number:
    devices.need_disk()
    if len(text) < size:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return bcd.unpack(text[:size])


@words.function("MKI$", costs.CHR)
def mki(devices: Devices, /, value: Number) -> bytes:
    return _packed(devices, value, bcd.INTEGER)


@words.function("MKS$", costs.CHR)
def mks(devices: Devices, /, value: Number) -> bytes:
    return _packed(devices, value, bcd.SINGLE)


@words.function("MKD$", costs.CHR)
def mkd(devices: Devices, /, value: Number) -> bytes:
    return _packed(devices, value, bcd.DOUBLE)


@words.function("CVI", costs.CHR)
def cvi(devices: Devices, /, text: bytes) -> Integer:
    return int(_unpacked(devices, text, bcd.INTEGER))


@words.function("CVS", costs.CHR)
def cvs(devices: Devices, /, text: bytes) -> Number:
    return _unpacked(devices, text, bcd.SINGLE)


@words.function("CVD", costs.CHR)
def cvd(devices: Devices, /, text: bytes) -> Number:
    return _unpacked(devices, text, bcd.DOUBLE)
