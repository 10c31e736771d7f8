"""How a machine's programs are written down: as text, and as files."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from basic.core.errors import BasicError
from basic.core.memory import word, word_bytes
from basic.core.program import END_MARK, stored_program, stored_size
from basic.core.storage import File
from basic.core.syntax import LINE_HEADER, Syntax
from emu.machines.machine import Machine
from emu.media import listing
from emu.media.errors import CharacterError, FormatError, NotAProgramError
from emu.media.volume import StoredFile

Lines = list[tuple[int, bytes]]  # each one's number and tokens


class Program(NamedTuple):
    stored: bytes  # as `Interpreter.install` takes it
    ram: int | None = None  # the size of memory that it is for, if the machine has several
    charset: str = ""  # the national character set that its text was in, if not the usual one
    places: Mapping[int, int] = {}  # for text, each BASIC line's row in the file
    replaced: Mapping[int, int] = {}  # and where an earlier one had its number
    notices: tuple[str, ...] = ()  # each follows the file's name


class ImageFile(NamedTuple):
    """A program as it goes on a disk or a tape."""

    file: File
    how_to_start: str
    warning: str = ""


class Typist(ABC):
    """Turns the lines of one listing into the machine's codes, by the conventions that they share."""

    charset = ""

    def __init__(self) -> None:
        self.unknown: list[str] = []  # characters in remarks that had no code, and became question marks

    @abstractmethod
    def keys(self, line: str) -> bytes:
        """Raises CharacterError."""

    @abstractmethod
    def tokenise(self, line: str) -> tuple[int | None, bytes]:
        """The line's number and tokens. Raises CharacterError, or BasicError as typing it would."""


class Notation(ABC):
    syntax: Syntax
    room: int  # the most that a program could take

    # Characters

    @abstractmethod
    def typist(self, lines: list[str], native: bool = False) -> Typist:
        """In `native` lines, each character stands for the machine's code of the same number."""

    @abstractmethod
    def shown(self, codes: bytes, character_set: str = "") -> str:
        """Characters as a listing has them, in a `Program`'s character set."""

    @abstractmethod
    def on_screen(self, codes: bytes) -> str:
        """Characters as they look on the screen."""

    @abstractmethod
    def encode(self, text: str) -> bytes:
        """For a .ten source: no character or escape depends on the rest of the file. Raises ValueError."""

    @abstractmethod
    def decode(self, codes: bytes) -> str:
        """The reverse of `encode`."""

    def name(self, codes: bytes) -> str:
        """A file's name, with a question mark for each control code."""
        return "".join(
            each if each.isprintable() or each >= "\xa0" else "?" for each in self.on_screen(codes)
        )

    def keystrokes(self, text: str) -> bytes:
        lines = text.split("\n")
        return b"\r".join(map(self.typist(lines).keys, lines))

    def use_charset(self, machine: Machine, charset: str) -> None:  # noqa: B027  (most machines have one)
        """Make the machine show a national character set."""

    # Reading

    def read_text(self, data: bytes, native: bool = False) -> Program:
        """Valid UTF-8 is Unicode, unless it is said to be `native`. The rest is the machine's own codes."""
        text, is_native = _decoded(data, native)
        lines, notices = listing.numbered_lines(text)
        typist = self.typist([line.text for line in lines], is_native)
        entered: dict[int, tuple[int, bytes]] = {}
        replaced: dict[int, int] = {}
        size = 0
        for line in lines:  # as in typing, a repeated number replaces its line, and a bare one deletes it
            known = len(typist.unknown)
            number, tokens = self._tokenised(line, typist)
            if number in entered:
                replaced[number] = entered[number][0]
                size -= len(entered[number][1])
            entered[number] = line.row, tokens
            if (size := size + len(tokens)) > self.room:
                raise FormatError(f"its lines up to line {line.row} do not fit in memory", line.row)
            if typist.unknown and not known:
                notices.append(f"has {typist.unknown[0]!r} in a remark at line {line.row}, which became '?'")
        kept = {number: entry for number, entry in sorted(entered.items()) if entry[1].strip(b" \t")}
        if not kept:
            raise NotAProgramError("it has line numbers, but no statements")
        if is_native and not native:
            notices += self._reading_taken(lines)
        stored = self.fitting(stored_program((number, tokens) for number, (_, tokens) in kept.items()))
        places = {number: row for number, (row, _) in kept.items()}
        replaced = {number: row for number, row in replaced.items() if number in kept}
        return Program(stored, None, typist.charset, places, replaced, tuple(notices))

    def _tokenised(self, line: listing.Line, typist: Typist) -> tuple[int, bytes]:
        row, last = line.row, self.syntax.last_line_number
        if int(line.text[: len(line.text) - len(line.text.lstrip("0123456789"))]) > last:
            raise FormatError(f"line {row} has a line number above {last}", row)
        try:
            if "\0" in line.text:
                raise CharacterError("no BASIC line can hold a zero byte", line.text.index("\0"))
            number, tokens = typist.tokenise(line.text)
        except CharacterError as error:
            row, column = line.place(error.index)
            raise FormatError(str(error), row, column) from None
        except BasicError:
            raise FormatError(f"line {row} has a number that is too large or badly formed", row) from None
        return number or 0, tokens

    def _reading_taken(self, lines: list[listing.Line]) -> Iterator[str]:
        codes = ((line.row, ord(each)) for line in lines for each in line.text if not each.isascii())
        if found := next(codes, None):
            row, code = found
            example = f"${code:02X} at line {row} is {self.name(bytes([code]))!r}"
            advice = "if it was written on a PC, save it as UTF-8"
            yield f"is not UTF-8, so it was read as the machine's own codes ({example}): {advice}"

    def rows(self, data: bytes) -> tuple[list[str], Callable[[str], bytes]]:
        """A listing's rows, and a function from any start of one to its tokens. It raises as typing would."""
        text, native = _decoded(data)
        rows = listing.rows_of(text)
        typist = self.typist([row.lstrip() for row in rows if row.lstrip()[:1].isdigit()], native)
        return rows, lambda row: typist.tokenise(row.lstrip())[1]

    @abstractmethod
    def read_file(self, file: StoredFile) -> Program:
        """The program in a tokenised file, or in one from a disk or a tape."""

    @abstractmethod
    def describe(self, file: StoredFile) -> str:
        """Its type, in a word."""

    @abstractmethod
    def as_saved(self, host_name: str, data: bytes) -> bytes:
        """A file that was written on the host, as the machine would have saved it."""

    def precedence(self, file: StoredFile) -> int:
        """Of the programs on an image, the first with the lowest is the one that runs."""
        return 0

    def affinity(self, file: StoredFile) -> int:
        """How well a tokenised program suits this machine, among those that share its format."""
        return 0

    def relative(self, file: StoredFile) -> str:
        """The machine that a tokenised program is plainly for, if that is one which Tenliner lacks."""
        return ""

    def ram_for(self, program: Program, name: str) -> int | None:
        """The size of memory for a program from a file of this name."""
        return program.ram

    # Writing

    @abstractmethod
    def text(self, program: Program) -> str:
        """Its listing, in Unicode."""

    @abstractmethod
    def text_file(self, program: Program, extension: str) -> bytes: ...

    @abstractmethod
    def typed_file(self, lines: list[bytes], stored: bytes, extension: str) -> bytes:
        """A text file of these lines with their abbreviations, which `text_file` would spell out."""

    @abstractmethod
    def tokenised_file(self, program: Program) -> bytes: ...

    @abstractmethod
    def for_image(self, program: Program, name: bytes, is_tape: bool) -> ImageFile: ...

    def changed_line(self, stored: bytes, text: bytes) -> str | None:
        """Which line, if any, would not be the same when the text is loaded."""
        lines = self.lines(stored)
        try:
            pairs = zip_longest(lines, self.lines(self.read_text(text).stored) if lines else [])
        except FormatError:
            return "some line"
        return next((f"line {(old or new)[0]}" for old, new in pairs if old != new), None)

    # A stored program

    def spans(self, stored: bytes) -> Iterator[tuple[int, int]]:
        """Where each line starts, and where the next does. The links are not trusted."""
        at = 0
        while at + LINE_HEADER < len(stored) and not stored.startswith(END_MARK, at):
            following = self.syntax.end_of_line(stored, at + LINE_HEADER) + 1
            yield at, following
            at = following

    def lines(self, stored: bytes) -> Lines:
        return [(word(stored, at + 2), stored[at + LINE_HEADER : end - 1]) for at, end in self.spans(stored)]

    def on_screen_lines(self, stored: bytes) -> Iterator[str]:
        """As LIST shows them."""
        return (
            f"{number} {self.on_screen(self.syntax.detokenise(line))}" for number, line in self.lines(stored)
        )

    def linked(self, stored: bytes, address: int) -> bytes:
        """The program as it lies in memory from this address."""
        memory = bytearray(stored)
        for at, following in self.spans(stored):
            memory[at : at + 2] = word_bytes(address + following)
        return bytes(memory)

    def whole(self, stored: bytes) -> tuple[bytes, int]:
        """A file's program with its end mark, which some tools leave off, and where that ends."""
        size = stored_size(stored + END_MARK, self.syntax)
        if size is None:
            raise FormatError("its tokenised program is cut short or damaged")
        if size == len(END_MARK):
            raise NotAProgramError("it is a program with no lines")
        return stored.ljust(size, b"\0"), size

    def fitting(self, stored: bytes) -> bytes:
        if len(stored) > self.room:
            raise FormatError(f"its {len(stored)} bytes of program do not fit in memory")
        return stored


def _decoded(data: bytes, native: bool = False) -> tuple[str, bool]:
    try:
        return data.decode("latin-1" if native else "utf-8-sig"), native
    except UnicodeDecodeError:
        return data.decode("latin-1"), True
