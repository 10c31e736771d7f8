"""The disk drive, as the computer meets it on the bus: fifteen channels for files, and one for commands.

Left out: relative files, direct access to blocks, and the drive's own memory.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from basic.core.errors import UnsupportedError
from basic.core.storage import Disk, Entry, File, Kind, StorageError
from emu.machines.cbm.dos import commands, directory
from emu.machines.cbm.dos.status import STATUS_OF, DosError, Status
from emu.machines.cbm.dos.streams import END_OF_FILE, NOTHING_TO_READ, RETURN, Stream

LOAD_CHANNEL, SAVE_CHANNEL, COMMAND_CHANNEL = 0, 1, 15
KINDS = {b"P": Kind.PROGRAM, b"S": Kind.SEQUENTIAL, b"U": Kind.USER}
EMPTY_FILE = b"\r"  # the DOS cannot store a file of no bytes
READ, WRITE, APPEND = b"R", b"W", b"A"


@dataclass
class Drive:
    """Plain data. The disk is the host's, and is handed to each call that needs it."""

    streams: dict[int, Stream] = field(default_factory=dict)  # by channel
    message: bytes = Status.VERSION.message()  # what has not been read of it
    command: bytes = b""  # as much as has come
    last_program: bytes = b""  # the name of the one that was last loaded or saved

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """What goes wrong ends the work, and becomes the message."""
        try:
            yield
        except DosError as error:
            self.message = error.status.message()
        except StorageError as error:
            self.message = STATUS_OF[error.trouble].message()

    def open(self, disk: Disk, channel: int, request: bytes) -> None:
        if channel == COMMAND_CHANNEL:
            self.command = request
            self.unlisten(disk)
            return
        self.close(disk, channel)
        self.message = Status.OK.message()
        with self.reporting():
            self.streams[channel] = self._stream(disk, channel, request)

    def _stream(self, disk: Disk, channel: int, request: bytes) -> Stream:
        """For a request such as "@0:SCORES,S,W"."""
        name, *options = request.split(b",")
        letters = [option[:1] for option in options]
        if request.startswith(b"$") and channel == LOAD_CHANNEL:
            return Stream(bytearray(directory.as_program(disk, request)))
        if request.startswith((b"#", b"$")):
            raise UnsupportedError("direct access to the disk's blocks is not supported")
        if b"L" in letters[:1]:
            raise UnsupportedError("relative files are not supported")
        for_program = channel in (LOAD_CHANNEL, SAVE_CHANNEL)
        kind = next((KINDS[each] for each in letters if each in KINDS), Kind.PROGRAM if for_program else None)
        mode = next((each for each in letters if each in (WRITE, APPEND)), READ)
        mode = {LOAD_CHANNEL: READ, SAVE_CHANNEL: WRITE}.get(channel, mode)
        if mode == WRITE:
            return self._create(disk, name, kind)
        if channel == LOAD_CHANNEL and name.startswith(b"*"):
            name = self._star(disk)
        file = commands.find(disk, directory.without_drive(name), kind)
        if channel == LOAD_CHANNEL:
            self.last_program = file.name
        if file.name in self._being_written():
            raise DosError(Status.WRITE_FILE_OPEN)
        room = disk.free() + len(file.data) if mode == APPEND else None
        return Stream(bytearray(file.data), file.name, file.kind, room=room)

    def _star(self, disk: Disk) -> bytes:
        """In LOAD"*", with no drive number, it is the last program that was used, or else the first."""
        programs = [entry.name for entry in disk.directory() if entry.kind is Kind.PROGRAM]
        return b"0:" + (self.last_program if self.last_program in programs else next(iter(programs), b"*"))

    def _create(self, disk: Disk, request: bytes, kind: Kind | None) -> Stream:
        """A new file appears at once. An old one stays until there are new contents to replace it."""
        name, old = self._claim(disk, request, kind)
        stream = Stream(bytearray(), name, kind or (old and old.kind) or Kind.SEQUENTIAL, changed=True)
        if not old:
            disk.write(stream.file)
        stream.room = disk.free() + (old.size if old else 0)
        return stream

    def _claim(self, disk: Disk, request: bytes, kind: Kind | None) -> tuple[bytes, Entry | None]:
        """The name of a file that may be written, and the file that it replaces, which takes an "@".

        Without a colon after it, that sign is also part of the name.
        """
        name, replaces = directory.without_drive(request), request.startswith(b"@")
        old = next(iter(directory.matching(disk, name)), None)
        name = old.name if old and replaces else directory.new_name(request)
        if name in self._being_written():
            raise DosError(Status.WRITE_FILE_OPEN)
        if old and not replaces:
            raise DosError(Status.FILE_EXISTS)
        if old and kind and old.kind not in (None, kind):
            raise DosError(Status.FILE_TYPE_MISMATCH)
        return name, old

    def load(self, disk: Disk, request: bytes) -> bytes:
        """Nothing, if the file cannot be had."""
        self.open(disk, LOAD_CHANNEL, request)
        stream = self.streams.pop(LOAD_CHANNEL, None)
        return bytes(stream.data) if stream else b""

    def save(self, disk: Disk, request: bytes, data: bytes) -> str:
        """All or nothing: a program that does not fit leaves the old one as it was.

        The machine would not show a refusal, so the result is a notice of it, if there was one.
        """
        self.message = Status.OK.message()
        request, _, letter = request.partition(b",")
        kind = KINDS.get(letter[:1], Kind.PROGRAM)
        with self.reporting():
            name, _ = self._claim(disk, request, kind)
            disk.write(File(name, data, kind))
            self.last_program = name
            return ""
        advice = ' SAVE"@0:NAME",8 replaces a file.' * (self.message == Status.FILE_EXISTS.message())
        return f"Nothing was saved: the drive says {self.message.decode().rsplit(',', 2)[0]}.{advice}"

    def close(self, disk: Disk, channel: int) -> None:
        """Closing the command channel closes them all."""
        for each in list(self.streams) if channel == COMMAND_CHANNEL else [channel]:
            if stream := self.streams.pop(each, None):
                if stream.room is not None and not stream.data:
                    stream.write(EMPTY_FILE)
                self._store(disk, stream)

    def flush(self, disk: Disk) -> None:
        for stream in self.streams.values():
            self._store(disk, stream)

    def _store(self, disk: Disk, stream: Stream) -> None:
        if stream.changed:
            with self.reporting():
                disk.write(stream.file)
                stream.changed = False

    def read(self, channel: int) -> tuple[int, int]:
        """The next byte, and the status that comes with it."""
        if channel != COMMAND_CHANNEL:
            return self.streams[channel].read() if channel in self.streams else NOTHING_TO_READ
        code, self.message = self.message[0], self.message[1:] or Status.OK.message()
        return code, END_OF_FILE if code == RETURN else 0

    def take_message(self) -> bytes:
        message, self.message = self.message, Status.OK.message()
        return message.removesuffix(b"\r")

    def write(self, channel: int, data: bytes) -> bool:
        """False if the drive does not listen, because no file is being written on this channel."""
        stream = self.streams.get(channel)
        if channel == COMMAND_CHANNEL:
            self.command = (self.command + data)[: 2 * commands.LONGEST_COMMAND]
        elif stream is None or stream.room is None:
            return False
        elif not stream.write(data):
            self.message = Status.DISK_FULL.message()
        return True

    def unlisten(self, disk: Disk) -> None:
        """The computer has finished sending, so a command is complete."""
        command, self.command = self.command.rstrip(b"\r\n"), b""
        if command:
            with self.reporting():
                self.message = commands.execute(disk, command, self._being_written())

    def _being_written(self) -> list[bytes]:
        return [stream.name for stream in self.streams.values() if stream.room is not None]
