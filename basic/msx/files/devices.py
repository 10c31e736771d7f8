"""Whole files to and from the disk and the tape."""

from __future__ import annotations

from basic.core.errors import BasicError, Fault
from basic.core.interpreter import Interpreter
from basic.core.program import DIRECT
from basic.core.storage import File, Kind, StorageError
from basic.msx import costs, errors
from basic.msx.files import names
from basic.msx.files.names import CAS, DISK, TAPE_NAME_SIZE, FileSpec
from basic.msx.protocols import Drive


class Devices:
    def __init__(self, basic: Interpreter, drive: Drive) -> None:
        self._basic = basic
        self._drive = drive

    @property
    def has_disk(self) -> bool:
        return self._basic.disk is not None

    def need_disk(self) -> None:
        """Without Disk BASIC, its words are still keywords, and this is all that they do."""
        if not self.has_disk:
            raise BasicError(Fault.ILLEGAL_QUANTITY)

    def parse(self, text: bytes) -> FileSpec:
        return names.parse(text, self.has_disk)

    def matches(self, pattern: FileSpec, file: FileSpec) -> bool:
        return pattern.device == file.device == DISK and self._drive.matches(pattern.padded, file.padded)

    def read(self, spec: FileSpec, kind: Kind) -> bytes:
        """Only a tape is searched by `kind`. A disk does not record one."""
        if spec.device == CAS:
            return self._search_tape(spec.on_tape, kind)
        if spec.device != DISK:
            raise BasicError(errors.BAD_FILE_NAME)
        return self._drive.read(spec.padded)

    def write(self, spec: FileSpec, kind: Kind, data: bytes) -> None:
        if spec.device == CAS:
            self._record(File(spec.on_tape, data, kind))
        elif spec.device == DISK:
            self._drive.write(spec.padded, data)
        else:
            raise BasicError(errors.BAD_FILE_NAME)

    def _search_tape(self, name: bytes, kind: Kind) -> bytes:
        """Once round the tape. After that nothing more can come."""
        basic, tape = self._basic, self._basic.tape
        if tape is None:
            raise self._silence("No tape is inserted")
        basic.clock.now += costs.TAPE
        for _ in range(len(tape)):
            file = tape.read()
            if file.kind is not kind:
                continue
            found = name in (b"", file.name)
            if basic.line_number == DIRECT:
                basic.machine.write(
                    (b"Found:" if found else b"Skip :") + file.name.ljust(TAPE_NAME_SIZE) + b"\r\n"
                )
            if found:
                return file.data
        wanted = {Kind.PROGRAM: "CSAVEd", Kind.BINARY: "BSAVEd"}.get(kind, "ASCII")
        raise self._silence(f"The tape has no {wanted} file{' of that name' if name else ''}")

    def _silence(self, cause: str) -> BasicError:
        self._basic.listener.notice(f"{cause}, so the MSX waits until Ctrl+Stop is pressed.")
        return BasicError(errors.SILENT_TAPE)

    def _record(self, file: File) -> None:
        basic = self._basic
        basic.clock.now += costs.TAPE
        if basic.tape is None:
            basic.listener.notice("No tape is inserted, so nothing was recorded.")
            return
        try:
            basic.tape.write(file)
        except StorageError:
            raise BasicError(errors.DEVICE_IO_ERROR) from None
