"""Where PRINT goes: the screen, the printer, or a numbered file on a device.

A file's mode, device and column are in its control block in RAM, where VARPTR(#n) finds them.
No device moves a file's column on, so a comma in PRINT# is always a whole zone.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from basic.core.errors import BasicError, Fault
from basic.core.interpreter import Interpreter
from basic.core.memory import set_word
from basic.core.storage import Kind
from basic.msx import costs, errors
from basic.msx import workarea as area
from basic.msx.files.devices import Devices
from basic.msx.files.names import DISK, GRP, LAST_DRIVE, LPT, FileSpec
from basic.msx.files.streams import END_OF_TEXT, Stream
from basic.msx.protocols import Graphics, Printer

# A file control block
MODE = 0
DEVICE = 4
COLUMN = 6
HEADER_SIZE = 9
BLOCK_SIZE = HEADER_SIZE + 256

# Modes
CLOSED = 0
INPUT = 1
OUTPUT = 2
RANDOM = 4
APPEND = 8

PRINTER = -1  # in place of a file number: LPRINT and LLIST
LEAST_FREE = 160


class Channels:
    def __init__(self, basic: Interpreter, devices: Devices, graphics: Graphics, printer: Printer) -> None:
        self._basic = basic
        self._ram = basic.ram
        self._devices = devices
        self._graphics = graphics
        self._printer = printer
        self.selected: int | None = None  # None is the screen
        self.source = 0  # the file that INPUT# is reading
        self.streams: dict[int, Stream] = {}  # of the files that are on the disk or the tape
        self._keeping_open = False

    def lay_out(self, top: int, string_space: int, files: int) -> None:
        """Share out the top of memory between file buffers, strings and the stack."""
        table = top - (BLOCK_SIZE + 2) * (files + 1)
        stack = table - 2 - string_space
        if stack <= self._basic.word(area.VARTAB) + LEAST_FREE:
            raise BasicError(Fault.OUT_OF_MEMORY)
        ram = self._ram
        ram[area.MAXFIL] = files
        first = table + 2 * (files + 1)
        for address, value in (
            (area.HIMEM, top),
            (area.FILTAB, table),
            (area.MEMSIZ, table - 2),
            (area.STKTOP, stack),
            (area.NULBUF, first + HEADER_SIZE),
        ):
            set_word(ram, address, value)
        for number in range(files + 1):
            set_word(ram, table + 2 * number, first + BLOCK_SIZE * number)
            ram[first + BLOCK_SIZE * number + MODE] = CLOSED

    def block(self, number: int) -> int:
        if number > self._ram[area.MAXFIL]:
            raise BasicError(errors.BAD_FILE_NUMBER)
        address = (self._basic.word(area.FILTAB) + 2 * number) % 0xFFFF
        return min(self._basic.word(address), 0xFFFF - BLOCK_SIZE)

    def mode(self, number: int) -> int:
        """Of a file that must be open."""
        mode = self._ram[self.block(number) + MODE]
        if mode == CLOSED:
            raise BasicError(errors.FILE_NOT_OPEN)
        return mode

    def device(self, number: int) -> int:
        """Of a file that must be open."""
        self.mode(number)
        return self.last_device(number)

    def last_device(self, number: int) -> int:
        code = self._ram[self.block(number) + DEVICE]
        return DISK if code <= LAST_DRIVE else code

    def buffer(self, number: int) -> int:
        return self.block(number) + HEADER_SIZE

    def stream(self, number: int) -> Stream:
        """Of a file that must be open on the disk or the tape."""
        self.mode(number)
        if number not in self.streams:
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        return self.streams[number]

    def check_closed(self, number: int) -> None:
        if self._ram[self.block(number) + MODE] != CLOSED:
            raise BasicError(errors.FILE_ALREADY_OPEN)

    def check_unused(self, spec: FileSpec, error: int) -> None:
        """Raise if a disk file that this names is open."""
        if any(self._devices.matches(spec, stream.spec) for stream in self.streams.values()):
            raise BasicError(error)

    def open(self, number: int, spec: FileSpec, mode: int, stream: Stream | None) -> None:
        block = self.block(number)
        self._ram[block + MODE], self._ram[block + DEVICE] = (
            mode,
            spec.drive if spec.device == DISK else spec.device,
        )
        if stream:
            self.streams[number] = stream
            self._ram[block + HEADER_SIZE : block + BLOCK_SIZE] = bytes(BLOCK_SIZE - HEADER_SIZE)

    def close(self, number: int) -> None:
        self._ram[self.block(number) + MODE] = CLOSED
        if stream := self.streams.pop(number, None):
            self._store(stream)

    def close_all(self) -> None:
        """A file that cannot be written does not keep the others from the disk."""
        if self._keeping_open:
            return
        for number in range(self._ram[area.MAXFIL] + 1):
            self._ram[self.block(number) + MODE] = CLOSED
        self.flush()
        streams, self.streams = self.streams, {}
        for stream in streams.values():
            self._store(stream)

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """For LOAD with R, which hands the files on to the next program."""
        self._keeping_open = True
        try:
            yield
        finally:
            self._keeping_open = False

    def flush(self) -> None:
        """Bring the disk up to date. What goes wrong is left for CLOSE to report."""
        for stream in self.streams.values():
            if stream.spec.device == DISK:
                with suppress(BasicError):
                    self._store(stream)

    def _store(self, stream: Stream) -> None:
        if stream.changed:
            ending = bytes([END_OF_TEXT]) if stream.sequential else b""
            self._devices.write(stream.spec, Kind.SEQUENTIAL, bytes(stream.data) + ending)
            stream.changed = False

    def select(self, number: int | None) -> None:
        self.selected = number

    @property
    def column(self) -> int:
        if self.selected is None:
            return self._ram[area.TTYPOS]
        return self._ram[area.LPTPOS if self.selected == PRINTER else self.block(self.selected) + COLUMN]

    def write(self, text: bytes) -> None:
        if self.selected is None:
            self._basic.listener.printed(text)
            self._basic.machine.write(text)
        elif self.selected == PRINTER:
            self.to_printer(text)
        elif stream := self.streams.get(self.selected):
            if not stream.sequential:
                raise BasicError(errors.BAD_FILE_MODE)
            stream.write(text)
        else:
            self.send(self._ram[self.block(self.selected) + DEVICE], text)

    def send(self, device: int, text: bytes) -> None:
        if device == GRP:
            self._basic.listener.printed(text)
            self._graphics.print(text)
        elif device == LPT:
            self._printer.write(text)
        else:
            self._basic.clock.now += costs.CRT_CHARACTER * len(text)
            self._basic.listener.printed(text)
            self._basic.machine.write(text)

    def to_printer(self, text: bytes) -> None:
        _, restarted, rest = text.rpartition(b"\r")
        printing = sum(code >= ord(" ") for code in rest)
        self._ram[area.LPTPOS] = (0 if restarted else self._ram[area.LPTPOS]) + printing & 0xFF
        self._printer.write(text)
