"""The program in emulated memory: a chain of lines, each a link, a number, tokens and a zero.

Those bytes are the only copy. The list of lines here is an index, and is rebuilt from them.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from basic.core.errors import BasicError, Fault
from basic.core.memory import MEMORY_SIZE, set_word, word, word_bytes
from basic.core.pointers import Pointers
from basic.core.syntax import END_OF_LINE, LINE_HEADER, Syntax

DIRECT = 0xFFFF  # the line number of a direct statement
STAGE = 0x10000  # added to a statement's position for each wait that it has been through
END_MARK = bytes(2)  # a link of zero
UNLINKED = b"\xff\xff"

_ADDRESS = attrgetter("address")


class Line(NamedTuple):
    address: int
    number: int

    @property
    def position(self) -> int:
        return self.address - 1

    @property
    def text(self) -> int:
        return self.address + LINE_HEADER


def stored_line(number: int, tokens: bytes) -> bytes:
    return UNLINKED + word_bytes(number) + tokens + b"\0"


def stored_program(lines: Iterable[tuple[int, bytes]]) -> bytes:
    return b"".join(stored_line(number, tokens) for number, tokens in lines) + END_MARK


def stored_size(stored: bytes, syntax: Syntax) -> int | None:
    """How much of a file's bytes is program, end mark included. None if they end too soon."""
    at = 0
    while at + len(END_MARK) <= len(stored):
        if stored.startswith(END_MARK, at):
            return at + len(END_MARK)
        at = max(syntax.end_of_line(stored, at + LINE_HEADER), at + LINE_HEADER) + 1
    return None


class Program(ABC):
    def __init__(self, ram: bytearray, syntax: Syntax, pointers: Pointers) -> None:
        self._ram = ram
        self._syntax = syntax
        self._pointers = pointers
        self.lines: list[Line] = []
        self.start = self.end = 0  # `end` is just past the end mark
        self._highest: list[int] = []  # for each line, the highest number up to it. POKEs can disorder them.
        self._linked: bytes | None = None  # the program as `link` left it

    def index(self, kept: int = 0) -> None:
        """Follow the links as they stand, after this many lines that are known to be unchanged."""
        ram, address = self._ram, self._start_after(kept)
        self.start, self._linked = word(ram, self._pointers.txttab), None
        self.lines, highest = self.lines[:kept], self._highest  # a new list, by which others see the change
        del highest[kept:]
        while address + LINE_HEADER < MEMORY_SIZE and (link := word(ram, address)):
            self.lines.append(line := Line(address, word(ram, address + 2)))
            highest.append(max(line.number, highest[-1]) if highest else line.number)
            if link <= address:  # a POKEd link would have the real machine search for ever
                link = self._syntax.end_of_line(ram, address + LINE_HEADER) + 1
            address = link
        self.end = min(address + len(END_MARK), MEMORY_SIZE)

    def link(self, kept: int = 0) -> None:
        """Point each line at the next, likewise."""
        ram, address = self._ram, self._start_after(kept)
        while address + LINE_HEADER < MEMORY_SIZE and word(ram, address):
            following = self._syntax.end_of_line(ram, address + LINE_HEADER) + 1
            set_word(ram, address, following)
            address = following
        self.index(kept)
        self._linked = bytes(ram[self.start : self.end])

    def _start_after(self, lines: int) -> int:
        return self.address_of(lines) if lines else word(self._ram, self._pointers.txttab)

    def first_from(self, number: int, start: int = 0) -> int:
        """The index of the first line with this number or a higher one."""
        lines, at = self.lines, max(bisect_left(self._highest, number), start)
        while at < len(lines) and lines[at].number < number:
            at += 1
        return min(at, len(lines))

    def find(self, number: int, start: int = 0) -> Line | None:
        at = self.first_from(number, start)
        return self.lines[at] if at < len(self.lines) and self.lines[at].number == number else None

    def address_of(self, index: int) -> int:
        """Where that line starts; past the last, where the end mark is."""
        return self.lines[index].address if index < len(self.lines) else self.end - len(END_MARK)

    def holds(self, position: int) -> bool:
        return self.start - 1 <= position < self.end and bool(self.lines)

    def index_at(self, position: int) -> int | None:
        """Which line holds the statement at this position."""
        if not self.holds(position):
            return None
        return bisect_right(self.lines, position + 1, key=_ADDRESS) - 1

    def line_at(self, position: int) -> Line | None:
        index = self.index_at(position)
        return None if index is None else self.lines[index]

    def tokens(self, line: Line) -> bytes:
        return bytes(self._ram[line.text : self._syntax.end_of_line(self._ram, line.text)])

    def starts_line(self, position: int) -> bool:
        return position != self._pointers.direct - 1 and self._ram[position] == END_OF_LINE

    def text_at(self, position: int) -> int:
        """Where the statement at this position starts: past its colon, or its line's link and number."""
        return position + 1 + LINE_HEADER * self.starts_line(position)

    def after_statement(self, position: int) -> int:
        return self._syntax.end_of_statement(self._ram, self.text_at(position))

    def restart_of(self, position: int) -> int:
        """Where a statement starts again when it is tried a second time. After THEN or ELSE, at its IF."""
        line = self.line_at(position)
        if line is None or self._ram[position] in b":\0":
            return position
        restart = at = line.position
        while at < position:
            restart = at if self.first_word(at) == "IF" else restart
            at = self.after_statement(at)
        return restart

    def ends_at(self, position: int) -> bool:
        """Whether this is the end of the program, or of the direct statement."""
        if position >= MEMORY_SIZE - 2 * LINE_HEADER:
            return True
        in_program = self.start - 1 <= position
        direct = 0 <= position - self._pointers.direct < self._pointers.direct_size
        return self.starts_line(position) and (direct or not in_program or not word(self._ram, position + 1))

    def line_number_at(self, position: int) -> int:
        line = self.line_at(position % STAGE)
        return line.number if line else DIRECT

    def first_word(self, position: int) -> object:
        """What the statement at this position begins with."""
        first = next(self._syntax.tokens(self._ram, self.text_at(position)), None)
        return first and first.value

    def position_of(self, number: int) -> int:
        if line := self.find(number):
            return line.position
        raise BasicError(Fault.UNDEFINED_LINE)

    def stored(self) -> bytes:
        """The program, as SAVE writes it."""
        return bytes(self._ram[self.start : max(self.end, word(self._ram, self._pointers.vartab))])

    def text_of(self, tokens: bytes) -> bytes:
        """Some of the program, as LIST shows it."""
        return self._syntax.detokenise(tokens)

    def splice(self, start: int, end: int, stored: bytes, limit: int) -> None:
        """Put these bytes in place of part of the program. Whatever was loaded after its end moves too."""
        vartab = max(word(self._ram, self._pointers.vartab), end)
        moved = vartab + len(stored) - (end - start)
        if moved > limit:
            raise BasicError(Fault.OUT_OF_MEMORY)
        kept = max(bisect_left(self.lines, start, key=_ADDRESS) - 1, 0) if self._is_as_linked() else 0
        self._ram[start:moved] = stored + self._ram[end:vartab]
        set_word(self._ram, self._pointers.vartab, moved)
        self.link(kept)

    def _is_as_linked(self) -> bool:
        """If so, typing a line need not go through all those before it."""
        unmoved = word(self._ram, self._pointers.txttab) == self.start
        return unmoved and self._linked is not None and self._ram.startswith(self._linked, self.start)

    def data_search_cost(self, start: int, end: int, character: int) -> int:
        """The same as `skip_cost`, when it is READ that passes."""
        return self.skip_cost(start, end, character)

    @abstractmethod
    def skip_cost(self, start: int, end: int, character: int) -> int:
        """The cost of passing over this part of the program, given that of a plain character."""
