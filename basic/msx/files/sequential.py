"""OPEN and CLOSE, and reading a file from its start to its end."""

from __future__ import annotations

from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault, below
from basic.core.memory import signed
from basic.core.storage import Kind
from basic.core.variables import Reference
from basic.core.words import Byte, Integer, Type, Vocabulary
from basic.msx import costs, errors
from basic.msx.channels import APPEND, INPUT, OUTPUT, RANDOM, Channels
from basic.msx.files.names import CAS, DISK, FileSpec
from basic.msx.files.streams import BUFFER_SIZE, END_OF_TEXT, Stream
from basic.msx.interpreter import MsxBasic
from basic.msx.protocols import Drive
from basic.msx.statements.storage import string_space
from basic.msx.workarea import HIMEM

words = Vocabulary[Costs]()

MOST_FILES = 15
MODES = {"INPUT": INPUT, "OUTPUT": OUTPUT, "APPEND": APPEND, None: RANDOM}
TAPE_ROOM = 0x40000
LONGEST_ITEM = 255

LF, CR, SPACE, QUOTE, COMMA = b'\n\r ",'


@words.rule(costs.OPEN)
def open_(basic: MsxBasic, /, name: bytes, word: str | None, number: Byte, length: Integer | None) -> None:
    spec, mode = basic.devices.parse(name), MODES[word]
    if length is not None and (spec.device, mode) != (DISK, RANDOM):
        raise BasicError(Fault.SYNTAX)
    record_size = BUFFER_SIZE if length is None else below(length - 1, BUFFER_SIZE) + 1
    if not number:
        raise BasicError(errors.BAD_FILE_NUMBER)
    basic.channels.check_closed(number)
    if stream := _open_stream(basic, spec, mode):
        stream.record_size = record_size
    basic.channels.open(number, spec, OUTPUT if mode == APPEND else mode, stream)


def _open_stream(basic: MsxBasic, spec: FileSpec, mode: int) -> Stream | None:
    """The screen and the printer need none."""
    basic.channels.check_unused(spec, errors.FILE_ALREADY_OPEN)
    if mode == INPUT:
        return Stream(spec, bytearray(basic.devices.read(spec, Kind.SEQUENTIAL)))
    if spec.device == DISK:
        return _open_for_writing(basic.drive, spec, mode)
    if mode == APPEND or (spec.device, mode) == (CAS, RANDOM):
        raise BasicError(errors.BAD_FILE_NAME)
    if spec.device == CAS:
        return Stream(spec, bytearray(), room=TAPE_ROOM, changed=True)
    return None


def _open_for_writing(drive: Drive, spec: FileSpec, mode: int) -> Stream:
    """An old file stays until there are new contents to replace it."""
    data, room = drive.open_for_writing(spec.padded, create=mode != APPEND)
    if mode == RANDOM:
        return Stream(spec, bytearray(data), room=room, sequential=False)
    kept = data if mode == APPEND else b""
    text = bytearray(kept.partition(bytes([END_OF_TEXT]))[0])
    return Stream(spec, text, len(text), room - 1, changed=True, first_size=len(kept))  # Ctrl-Z must fit too


@words.rule(costs.CHANNEL)
def close(channels: Channels, /, *numbers: Byte) -> None:
    for number in numbers:
        channels.close(number)
    if not numbers:
        channels.close_all()


@words.rule(costs.RUN, last=True)
def maxfiles(basic: MsxBasic, /, count: Byte) -> None:
    basic.channels.close_all()
    basic.channels.lay_out(basic.word(HIMEM), string_space(basic.ram), below(count, MOST_FILES + 1))
    basic.clear()


@words.rule(costs.VARPTR)
def file_varptr(channels: Channels, /, number: Byte) -> Integer:
    return signed(channels.block(number))


@words.function("EOF", costs.CHANNEL)
def eof(channels: Channels, /, number: Byte) -> Integer:
    stream = channels.stream(number)
    if channels.mode(number) != INPUT:
        raise BasicError(errors.BAD_FILE_MODE if stream.spec.device == DISK else Fault.ILLEGAL_QUANTITY)
    return -(stream.peek() is None)


def _readable(channels: Channels, number: int, refusal: int = errors.BAD_FILE_NUMBER) -> Stream:
    mode = channels.mode(number)
    if mode not in (INPUT, RANDOM):
        raise BasicError(refusal)
    stream = channels.stream(number)
    if mode == RANDOM:
        raise BasicError(errors.BAD_FILE_MODE)
    return stream


@words.rule(costs.CHANNEL)
def input_bytes(channels: Channels, clock: Clock, /, count: Byte, number: Byte) -> bytes:
    stream = _readable(channels, number, errors.INPUT_PAST_END)
    if not count:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    clock.now += costs.ITEM_CHARACTER * count
    return bytes(_next(stream) for _ in range(count))


@words.rule(costs.CHANNEL)
def input_channel(channels: Channels, /, number: Byte) -> None:
    _readable(channels, number)
    channels.source = number


@words.rule(costs.READ)
def file_line(basic: MsxBasic, /, target: Reference) -> None:
    if target.name.type is not Type.STRING:
        raise BasicError(Fault.TYPE_MISMATCH)
    stream = basic.channels.stream(basic.channels.source)
    _give(basic, target, _collect(stream, _next(stream), bytes([CR]), whole_line=True))


@words.rule(costs.READ)
def file_item(basic: MsxBasic, /, target: Reference) -> None:
    stream = basic.channels.stream(basic.channels.source)
    while (first := _next(stream)) == SPACE:
        pass
    if target.name.type is not Type.STRING:
        text = _collect(stream, first, bytes([CR, COMMA, SPACE]))
    elif first == QUOTE:
        text = _collect(stream, stream.take(), bytes([QUOTE]), whole_line=True)
    else:
        text = _collect(stream, first, bytes([CR, COMMA]))
    _give(basic, target, text)


def _give(basic: MsxBasic, target: Reference, text: bytes) -> None:
    basic.clock.now += costs.ITEM_CHARACTER * len(text)
    basic.assign(target, text if target.name.type is Type.STRING else basic.read_number(text + b"\0", 0)[0])


def _next(stream: Stream) -> int:
    if (code := stream.take()) is None:
        raise BasicError(errors.INPUT_PAST_END)
    return code


def _collect(stream: Stream, code: int | None, ends: bytes, whole_line: bool = False) -> bytes:
    """An item, from its first character to one of these ends (Red Book, 6D8FH)."""
    text = bytearray()
    while code is not None and code not in ends:
        if code == LF:  # the RETURN after one ends nothing
            continued = b"\n\r" if stream.skip(CR) else b"\n"
            text += continued if whole_line else b""
        elif code:
            text.append(code)
        if len(text) >= LONGEST_ITEM:
            return bytes(text[:LONGEST_ITEM])
        code = stream.take()
    _pass_separator(stream, code)
    return bytes(text)


def _pass_separator(stream: Stream, end: int | None) -> None:
    if end in (QUOTE, SPACE):
        while stream.skip(SPACE):
            pass
        if not stream.skip(COMMA) and stream.skip(CR):
            end = CR
    if end == CR:
        stream.skip(LF)
