"""BASIC's disk commands, DS and DS$. Each command is put into the drive's own words and sent to it."""

from __future__ import annotations

from dataclasses import dataclass, field

from basic.cbm.interpreter import CbmBasic
from basic.cbm.protocols import DISK, SCREEN, Channels
from basic.cbm.statements import programs
from basic.cbm.v35 import costs, errors
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.program import DIRECT
from basic.core.syntax import Spelling
from basic.core.tasks import Progress, Task
from basic.core.variables import Name
from basic.core.words import Byte, Type, Vocabulary

words = Vocabulary[Costs]()

LAST_UNIT = 31
NAME_SIZE = 16
FIRST_ERROR = 20  # lower numbers are only news
NAMES_NEEDED = {"DLOAD": 1, "DSAVE": 1, "HEADER": 1, "SCRATCH": 1, "RENAME": 2}
TWO_SIDED = {"COPY", "RENAME", "BACKUP"}
DESTRUCTIVE = {"HEADER", "SCRATCH"}
CLOSES_FILES = {"HEADER", "COLLECT", "BACKUP"}

Option = tuple[str, int]


@dataclass
class Command(Task[CbmBasic]):
    word: str
    names: list[bytes] = field(default_factory=list)
    drives: list[int] = field(default_factory=list)
    unit: int = DISK
    confirming: bool = False
    wants_key = True
    breakable = False

    def step(self, basic: CbmBasic) -> Progress:
        if self.confirming:
            answer = basic.machine.read_line()
            if answer is None:
                return Progress.BLOCKED
            if not answer.startswith(b"Y"):
                return Progress.DONE
        match self.word:
            case "DLOAD":
                basic.begin(programs.Load(programs.Request(self._file(0), self.unit)))
            case "DSAVE":
                programs.save(basic, b"@" * self.names[0].startswith(b"@") + self._file(0), self.unit)
            case "DIRECTORY":
                for line in basic.channels.directory(self.unit, b"$" + self._file(0)):
                    basic.print(b"%d %b\r" % line)
            case _:
                self._send(basic)
        return Progress.DONE

    def _file(self, side: int) -> bytes:
        """Before TO, or with -1, after it."""
        name = self.names[side].removeprefix(b"@") if self.names else b""
        return b"%d:%b" % (self.drives[side] if self.drives else 0, name)

    def _send(self, basic: CbmBasic) -> None:
        channels = basic.channels
        if self.word in CLOSES_FILES:
            channels.close_all()
        if self.word not in DESTRUCTIVE and not channels.is_drive(self.unit):
            return  # only those two wait to hear that there is no drive
        letter = {"HEADER": "N", "COLLECT": "V", "BACKUP": "D"}.get(self.word, self.word[0])
        files = self._file(-1) + b"=" + self._file(0) if self.word in TWO_SIDED else self._file(0)
        channels.command(self.unit, letter.encode() + files)
        if self.word == "SCRATCH":
            channels.announce(b"\r" + channels.disk_message() + b"\r")
        elif self.word == "HEADER" and disk_status(channels) >= FIRST_ERROR and basic.line_number == DIRECT:
            raise BasicError(errors.BAD_DISK)


@words.rule()
def dos_name(name: bytes) -> list[bytes]:
    if not name:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    if len(name.removeprefix(b"@")) > NAME_SIZE:
        raise BasicError(Fault.STRING_TOO_LONG)
    return [name]


@words.rule()
def dos_option(spelling: Spelling, value: Byte | None) -> Option:
    """D0 or D(0) for a drive, U8 or U(8) for a unit, and Ixx for a new disk's identity."""
    letter, rest = spelling.letters[0], spelling.letters[1:]
    if letter == "I":
        return letter, 0
    if letter not in "DU" or spelling.suffix or not (rest.isdigit() if value is None else not rest):
        raise BasicError(Fault.SYNTAX)
    number = int(rest[:9]) if value is None else value
    if number not in (range(SCREEN, LAST_UNIT + 1) if letter == "U" else range(2)):
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return letter, number


@words.rule(costs.OPEN, last=True)
def dos(basic: CbmBasic, /, word: str, *parts: list[bytes] | Option | str) -> Command:
    command = Command(word)
    for part in parts:
        match part:
            case [bytes(name)]:
                command.names.append(name)
            case ("D", int(drive)):
                command.drives.append(drive)
            case ("U", int(unit)):
                command.unit = unit
    if len(command.names) < NAMES_NEEDED.get(word, 0) or (word in TWO_SIDED) != ("TO" in parts):
        raise BasicError(Fault.SYNTAX)
    if word == "HEADER" and not command.drives:
        raise BasicError(Fault.SYNTAX)
    if word in DESTRUCTIVE and basic.line_number == DIRECT:
        basic.machine.write(b"ARE YOU SURE?")
        basic.machine.start_line(reply=True)
        command.confirming = True
    return command


@words.variable(Name("DS", Type.SINGLE), costs.CHANNEL)
def disk_status(channels: Channels, /) -> Byte:
    digits = channels.disk_message()[:2]
    return int(digits) if digits.isdigit() else 0


@words.variable(Name("DS", Type.STRING), costs.CHANNEL)
def disk_message(channels: Channels, /) -> bytes:
    return channels.disk_message()
