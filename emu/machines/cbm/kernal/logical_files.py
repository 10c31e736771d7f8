"""The KERNAL's logical files: their table in RAM, and the devices that input and output now go through."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple, Protocol

from basic.core.clock import Clock
from basic.core.errors import BasicError, UnsupportedError
from basic.core.storage import Disk, File, Kind
from emu.machines.cbm.dos.drive import COMMAND_CHANNEL, Drive
from emu.machines.cbm.dos.streams import ABSENT, NOTHING_TO_READ, READ_TIMEOUT, RETURN, Stream
from emu.machines.cbm.kernal import devices
from emu.machines.cbm.kernal.devices import DISK, KEYBOARD, PRINTER, RS232, SCREEN, TAPE, Client, Error
from emu.machines.cbm.kernal.edition import FLAG, Edition
from emu.machines.cbm.kernal.editor import Editor

MOST_FILES = 10
SECONDARY_FLAGS = 0x60
CHANNEL_BITS = 0x0F
NO_SECONDARY = 0xFF


class LogicalFile(NamedTuple):
    number: int
    device: int
    secondary: int

    @property
    def channel(self) -> int:
        return self.secondary & CHANNEL_BITS


class Owner(Protocol):
    ram: bytearray
    clock: Clock

    @property
    def basic(self) -> Client: ...

    def show(self, text: bytes) -> None:
        """On the screen."""


class LogicalFiles:
    def __init__(self, machine: Owner, editor: Editor, kernal: Edition) -> None:
        self._machine = machine
        self._editor = editor
        self._ram = machine.ram
        self._area, self._costs = kernal.area, kernal.costs
        self._has_empty_drive, self._timeout_byte = kernal.has_empty_drive, kernal.timeout_byte
        self._record_prompt = kernal.record_prompt
        self.drive = Drive()
        self.on_tape: Stream | None = None
        self.talking = self.listening = 0  # the drive's channels that are selected
        self.remembered: bytes | None = None  # DS$, until the drive is used again

    @property
    def status(self) -> int:
        return self._ram[self._area.status]

    @property
    def input_device(self) -> int:
        return self._ram[self._area.dfltn]

    # The table

    @property
    def files(self) -> list[LogicalFile]:
        ram, area = self._ram, self._area
        places = range(min(ram[area.ldtnd], MOST_FILES))
        return [LogicalFile(ram[area.lat + at], ram[area.fat + at], ram[area.sat + at]) for at in places]

    @files.setter
    def files(self, files: list[LogicalFile]) -> None:
        ram, area = self._ram, self._area
        ram[area.ldtnd] = len(files)
        for at, file in enumerate(files):
            ram[area.lat + at], ram[area.fat + at], ram[area.sat + at] = file

    def find(self, number: int) -> LogicalFile | None:
        return next((file for file in self.files if file.number == number), None)

    def _make_current(self, file: LogicalFile) -> None:
        self._ram[self._area.la], self._ram[self._area.fa], self._ram[self._area.sa] = file

    def open(self, number: int, device: int, secondary: int, name: bytes) -> None:
        self._ram[self._area.status] = 0
        if self.find(number):
            raise BasicError(Error.FILE_OPEN)
        if len(self.files) == MOST_FILES:
            raise BasicError(Error.TOO_MANY_FILES)
        if device == RS232:
            raise UnsupportedError("RS-232 files are not supported")
        file = LogicalFile(number, device, secondary | SECONDARY_FLAGS)
        self._make_current(file)
        if device == TAPE:
            self._open_on_tape(name, writing=bool(file.channel))
        self.files = [*self.files, file]
        if device > SCREEN and name and secondary != NO_SECONDARY and not self._is_printer(device):
            self.drive.open(self.use_disk(device), file.channel, name)

    def close(self, number: int) -> None:
        if (file := self.find(number)) is None:
            return
        self._make_current(file)
        self.files = [each for each in self.files if each.number != number]
        if file.device == TAPE:
            self._close_on_tape()
        elif self.is_drive(file.device):
            self.drive.close(self.use_disk(file.device), file.channel)

    def close_all(self) -> None:
        """CLALL. The real one only forgets the files, which spoils any that were being written."""
        self.files, self.drive.command = [], b""
        self._ram[self._area.dfltn], self._ram[self._area.dflto] = KEYBOARD, SCREEN
        if self._machine.basic.disk is not None:
            self.drive.close(self._machine.basic.disk, COMMAND_CHANNEL)
        with suppress(UnsupportedError):
            self._close_on_tape()

    def flush(self) -> None:
        if self._machine.basic.disk is not None:
            self.drive.flush(self._machine.basic.disk)

    # Input and output

    def select_input(self, number: int) -> None:
        """CHKIN"""
        file = self._address(number)
        if file.device == TAPE and file.channel:
            raise BasicError(Error.NOT_INPUT_FILE)
        self._ram[self._area.dfltn], self.talking = file.device, file.channel

    def select_output(self, number: int) -> None:
        """CHKOUT"""
        file = self._address(number, output=True)
        if file.device == KEYBOARD or (file.device == TAPE and not file.channel):
            raise BasicError(Error.NOT_OUTPUT_FILE)
        self._ram[self._area.dflto], self.listening = file.device, file.channel

    def _address(self, number: int, output: bool = False) -> LogicalFile:
        self._ram[self._area.status] = 0
        if (file := self.find(number)) is None:
            raise BasicError(Error.FILE_NOT_OPEN)
        self._make_current(file)
        if file.device > SCREEN and not self._is_printer(file.device):
            if not (output and self._drive_answers_for(file)):
                self._check_drive(file.device)
            self.remembered = None
        return file

    def _drive_answers_for(self, file: LogicalFile) -> bool:
        """Any device answers a call on the bus, so an absent one is missed only when it is sent a byte."""
        sent = file.secondary != NO_SECONDARY or self._ram[self._area.dflto] == file.device
        return self.is_drive(DISK) and not sent

    def restore_defaults(self) -> None:
        """CLRCHN"""
        self._ram[self._area.dfltn], self._ram[self._area.dflto] = KEYBOARD, SCREEN
        if self.drive.command and self.is_drive(DISK):
            self.drive.unlisten(self.use_disk(DISK))

    def abandon(self) -> None:
        """After an error or the Stop key, when the drive may have had only half a command."""
        self.drive.command = b""
        self.restore_defaults()

    def read(self) -> int:
        """CHRIN, from anything but the keyboard."""
        device = self.input_device
        if device == SCREEN:
            return self._editor.read_screen()
        if self.status:
            return RETURN
        if device == TAPE and self.on_tape:
            code, status = self.on_tape.read()
        else:
            code, status = self.drive.read(self.talking) if device == DISK else NOTHING_TO_READ
        self._ram[self._area.status] = status
        return self._timeout_byte if device == DISK and status & READ_TIMEOUT else code

    def write(self, text: bytes, *, own: bool = False) -> None:
        """CHROUT. The firmware's `own` messages are not the program's output."""
        basic, device = self._machine.basic, self._ram[self._area.dflto]
        if device == SCREEN:
            if not own:
                basic.listener.printed(text)
            self._machine.show(text)
        elif device == DISK:
            if not self.drive.write(self.listening, text):
                self._ram[self._area.status] |= ABSENT
        elif self._is_printer(device):
            basic.listener.line_printed(text)
        elif device != TAPE or not self.on_tape:
            self._ram[self._area.status] |= ABSENT
        elif not self.on_tape.write(text):
            raise UnsupportedError("the tape has run out")

    def set_messages(self, direct: bool) -> None:
        self._ram[self._area.msgflg] = FLAG * direct

    def announce(self, text: bytes) -> None:
        """A message that BASIC asks for only in direct mode."""
        if self._ram[self._area.msgflg] & FLAG:
            self.write(text, own=True)

    # The devices

    def is_drive(self, device: int) -> bool:
        return device == DISK and (self._machine.basic.disk is not None or self._has_empty_drive)

    def _is_printer(self, device: int) -> bool:
        """It comes with the drive: without one, the bus is empty."""
        return device == PRINTER and self._machine.basic.disk is not None

    def _check_drive(self, device: int) -> Disk:
        self._ram[self._area.fa] = device
        if not self.is_drive(device):
            self._ram[self._area.status] |= ABSENT
            raise BasicError(Error.DEVICE_NOT_PRESENT)
        disk = self._machine.basic.disk
        return devices.NO_DISK if disk is None else disk

    def use_disk(self, device: int) -> Disk:
        disk = self._check_drive(device)
        self._machine.clock.now += self._costs.DRIVE
        self.remembered = None
        return disk

    def find_on_tape(self, name: bytes, *kinds: Kind) -> File:
        """Once round the tape. A name need only begin as the one that is wanted."""
        tape = devices.inserted(self._machine.basic.tape)
        self._machine.clock.now += self._costs.DRIVE
        self.announce(b"\rSEARCHING " + (b"FOR " + name if name else b""))
        for _ in range(len(tape)):
            file = devices.play(tape)
            self.announce(b"\rFOUND " + file.name)
            if file.kind in kinds and file.name.startswith(name):
                return file
        raise BasicError(Error.FILE_NOT_FOUND)

    def _open_on_tape(self, name: bytes, writing: bool) -> None:
        devices.inserted(self._machine.basic.tape)
        self._close_on_tape()
        if writing:
            self.on_tape = Stream(bytearray(), name, Kind.SEQUENTIAL, room=devices.TAPE_ROOM, changed=True)
        else:
            self.on_tape = Stream(bytearray(self.find_on_tape(name, Kind.SEQUENTIAL).data))

    def _close_on_tape(self) -> None:
        stream, self.on_tape = self.on_tape, None
        if stream and stream.changed:
            devices.record(devices.inserted(self._machine.basic.tape), stream.file)
