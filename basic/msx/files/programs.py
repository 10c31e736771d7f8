"""LOAD, MERGE, RUN with a name, SAVE, CLOAD and CSAVE."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import dataclass

from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault, below
from basic.core.program import END_MARK, stored_program, stored_size
from basic.core.storage import Kind
from basic.core.syntax import Spelling
from basic.core.tasks import Progress, Task
from basic.core.words import Byte, Vocabulary
from basic.msx import costs, errors, tokenizer
from basic.msx.files.devices import Devices
from basic.msx.files.names import CAS, DISK, TAPE_NAME_SIZE, FileSpec
from basic.msx.files.streams import END_OF_TEXT
from basic.msx.interpreter import MsxBasic
from basic.msx.statements.editing import listed

words = Vocabulary[Costs]()

TOKENISED = b"\xff"  # a file's first byte
BAUD_RATES = 2


@dataclass
class Load(Task[MsxBasic]):
    """A task, because the statement that asked for it goes with the old program."""

    data: bytes
    merges: bool = False
    runs: bool = False
    keeps_files: bool = False
    breakable = False

    def step(self, basic: MsxBasic) -> Progress:
        basic.current = basic.pointers.direct - 1
        with basic.channels.kept_open() if self.keeps_files else nullcontext():
            if self.data.startswith(TOKENISED):
                basic.install(_stored(basic, self.data))
            else:
                self._type_in(basic)
        if self.runs:
            basic.jump(basic.program.start - 1)
        else:
            basic.ready()
        return Progress.DONE

    def _type_in(self, basic: MsxBasic) -> None:
        """After a bad line, those before it stay."""
        basic.program.restore_line_numbers()
        program = basic.program
        lines = {line.number: program.tokens(line) for line in program.lines if self.merges}
        before = dict(lines)
        try:
            for typed in self.data.partition(bytes([END_OF_TEXT]))[0].splitlines():
                number, text = tokenizer.split_number(typed, from_file=True)
                if number is None and text.strip():
                    raise BasicError(errors.DIRECT_STATEMENT_IN_FILE)
                if number is not None and text.strip():
                    lines[number] = basic.syntax.tokenise(text)
                elif number is not None and lines.pop(number, None) is None:
                    raise BasicError(Fault.UNDEFINED_LINE)
        finally:
            if lines != before or not self.merges:
                basic.install(stored_program(sorted(lines.items())))


def _stored(basic: MsxBasic, data: bytes) -> bytes:
    """Tapes and disks leave padding after a program. One that is cut short gets an end."""
    stored = data.removeprefix(TOKENISED) + b"\0" + END_MARK
    return stored[: stored_size(stored, basic.syntax)]


def _option(spelling: Spelling | None, letter: str) -> bool:
    if spelling not in (None, Spelling(letter, "")):
        raise BasicError(Fault.SYNTAX)
    return spelling is not None


def _read(basic: MsxBasic, name: bytes) -> bytes:
    spec = basic.devices.parse(name)
    basic.channels.check_unused(spec, errors.FILE_ALREADY_OPEN)
    return basic.devices.read(spec, Kind.SEQUENTIAL)


@words.rule(costs.RUN, last=True)
def load(basic: MsxBasic, /, name: bytes, option: Spelling | None) -> Load:
    runs = _option(option, "R")
    return Load(_read(basic, name), runs=runs, keeps_files=runs)


@words.rule(costs.RUN, last=True)
def run_file(basic: MsxBasic, /, name: bytes, option: Spelling | None) -> Load:
    keeps_files = _option(option, "R")
    return Load(_read(basic, name), runs=True, keeps_files=keeps_files)


@words.rule(costs.RUN, last=True)
def merge(basic: MsxBasic, /, name: bytes) -> Load:
    data = _read(basic, name)
    if data.startswith(TOKENISED):
        raise BasicError(errors.BAD_FILE_MODE)
    return Load(data, merges=True)


def _tokenised(basic: MsxBasic) -> bytes:
    basic.program.restore_line_numbers()
    return TOKENISED + basic.program.stored()


@words.rule(costs.RUN, last=True)
def save(basic: MsxBasic, /, name: bytes, option: Spelling | None) -> None:
    """Saving as text is a kind of LIST, and ends the program as LIST does."""
    spec, as_text = basic.devices.parse(name), _option(option, "A")
    basic.channels.check_unused(spec, errors.FILE_ALREADY_OPEN)
    if spec.device == DISK and not as_text:
        basic.devices.write(spec, Kind.PROGRAM, _tokenised(basic))
        return
    text = b"".join(listed(basic.program, line) for line in basic.program.lines)
    if spec.device in (DISK, CAS):
        basic.devices.write(spec, Kind.SEQUENTIAL, text + bytes([END_OF_TEXT]))
    else:
        basic.channels.send(spec.device, text)
    basic.ready()


def _on_tape(name: bytes) -> FileSpec:
    return FileSpec(CAS, name[:TAPE_NAME_SIZE])


@words.rule(costs.RUN, last=True)
def cload(devices: Devices, /, name: bytes | None) -> Load:
    return Load(devices.read(_on_tape(name or b""), Kind.PROGRAM))


@words.rule(costs.RUN, last=True)
def cload_verify(basic: MsxBasic, /, name: bytes | None) -> None:
    recorded = basic.devices.read(_on_tape(name or b""), Kind.PROGRAM)
    if _stored(basic, recorded) != _stored(basic, _tokenised(basic)):
        raise BasicError(errors.VERIFY_ERROR)
    basic.ready()


@words.rule(costs.RUN)
def csave(basic: MsxBasic, /, name: bytes, baud: Byte | None) -> None:
    if not name:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    if baud is not None:
        below(baud - 1, BAUD_RATES)
    basic.devices.write(_on_tape(name), Kind.PROGRAM, _tokenised(basic))
