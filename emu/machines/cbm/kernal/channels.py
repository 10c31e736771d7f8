"""Whole files and the drive's commands: LOAD, VERIFY and SAVE, for BASIC and for machine code alike."""

from __future__ import annotations

from basic.core.errors import BasicError
from basic.core.memory import MEMORY_SIZE, set_word, word, word_bytes
from basic.core.storage import File, Kind
from emu.machines.cbm.dos import directory
from emu.machines.cbm.dos.drive import COMMAND_CHANNEL
from emu.machines.cbm.dos.status import Status
from emu.machines.cbm.dos.streams import END_OF_FILE, MISMATCH, READ_TIMEOUT
from emu.machines.cbm.kernal import devices
from emu.machines.cbm.kernal.devices import DISK, KEYBOARD, RS232, SCREEN, TAPE, Error
from emu.machines.cbm.kernal.logical_files import LogicalFiles

_ADDRESS_SIZE = 2
_NO_DISK = "Nothing was saved: there is no disk in the drive."
_NO_TAPE = "No tape is inserted, so the machine waits until Run/Stop is pressed. A disk is device 8."


class Channels(LogicalFiles):
    def load(self, name: bytes, device: int, secondary: int, address: int, verify: bool = False) -> int:
        """Gives the address after the last byte. With a secondary address, the file's own start is used."""
        data, fixed = self._fetch(name, device)
        self.announce(b"\rVERIFYING" if verify else b"\rLOADING")
        start = word(data, 0) if secondary or fixed else address
        contents = data[_ADDRESS_SIZE:][: MEMORY_SIZE - start]
        end = start + len(contents)
        self._ram[self._area.status] = END_OF_FILE if device == DISK else 0
        if not verify:
            self._machine.basic.deposit(start, contents)
        elif contents != self._memory(start, end):
            self._ram[self._area.status] |= MISMATCH
        self.note_load(device, end)
        return end % MEMORY_SIZE

    def note_load(self, device: int | None, end: int) -> None:
        set_word(self._ram, self._area.eal, end)
        if device is not None:
            self._ram[self._area.fa] = device

    def save(self, name: bytes, device: int, start: int, end: int, secondary: int = 0) -> None:
        """What the drive thinks of it is left in its message."""
        self._check(name, device)
        data = word_bytes(start) + self._memory(start, end)
        if device == TAPE:
            tape = devices.inserted(self._machine.basic.tape)
            self.announce(b"\rSAVING " + name)
            kind = Kind.BINARY if secondary & 1 else Kind.PROGRAM
            devices.record(tape, File(name[: directory.NAME_SIZE], data, kind))
            return
        disk = self.use_disk(device)
        self.announce(b"\rSAVING " + name)
        if refusal := self.drive.save(disk, name, data):
            self._machine.basic.listener.notice(_NO_DISK if disk is devices.NO_DISK else refusal)

    def asks_for_tape(self, device: int, recording: bool) -> bool:
        """Whether there is none to play, so that the KERNAL waits for its button."""
        basic = self._machine.basic
        if asks := device == TAPE and basic.tape is None:
            self.write(self._record_prompt if recording else b"\rPRESS PLAY ON TAPE", own=True)
            basic.listener.notice(_NO_TAPE)
        return asks

    def _check(self, name: bytes, device: int) -> None:
        self._ram[self._area.status], self._ram[self._area.fa] = 0, device
        if device in (KEYBOARD, RS232, SCREEN):
            raise BasicError(Error.ILLEGAL_DEVICE_NUMBER)
        if device != TAPE and not name:
            raise BasicError(Error.MISSING_FILE_NAME)

    def _fetch(self, name: bytes, device: int) -> tuple[bytes, bool]:
        """The file, and whether it must go to its own address."""
        self._check(name, device)
        if device == TAPE:
            file = self.find_on_tape(name, Kind.PROGRAM, Kind.BINARY)
            data, fixed = file.data, file.kind is Kind.BINARY
        else:
            self.announce(b"\rSEARCHING FOR " + name)
            data, fixed = self.drive.load(self.use_disk(device), name), False
        if len(data) < _ADDRESS_SIZE:
            self._ram[self._area.status] = 0 if device == TAPE else END_OF_FILE | READ_TIMEOUT
            raise BasicError(Error.FILE_NOT_FOUND)
        return data, fixed

    def _memory(self, start: int, end: int) -> bytes:
        self._machine.basic.expose(start, max(end - start, 0))
        return bytes(self._ram[start:end])

    # For BASIC 3.5's disk commands

    def command(self, device: int, text: bytes) -> None:
        self.drive.open(self.use_disk(device), COMMAND_CHANNEL, text)

    def directory(self, device: int, request: bytes) -> list[tuple[int, bytes]]:
        """Each line's number and text."""
        disk = self.use_disk(device)
        self.drive.message = Status.OK.message()
        with self.drive.reporting():
            return list(directory.lines(disk, request))
        return []

    def disk_message(self) -> bytes:
        if self.remembered is None:
            self._check_drive(DISK)
            self.remembered = self.drive.take_message()
        return self.remembered
