"""The program. A jump that has been made once has its line number replaced by a pointer to the line."""

from __future__ import annotations

from collections.abc import Iterator

from basic.core.memory import word, word_bytes
from basic.core.program import Line, Program
from basic.msx import costs, tokenizer, value_costs
from basic.msx.syntax import MsxSyntax
from basic.msx.tokens import LINE_NUMBER, POINTER
from basic.msx.workarea import PTRFLG

REFERENCE_SIZE = 3  # a line number or a pointer, with its token


class MsxProgram(Program):
    _syntax: MsxSyntax

    def target_at(self, address: int) -> int:
        """The number of the line that a line number or a pointer means."""
        value = word(self._ram, address + 1)
        return self.line_number_at(value) if self._ram[address] == POINTER else value

    def make_pointer(self, address: int, position: int) -> int:
        """Gives the cost of the search. The meaning is the same, so compiled code stays."""
        here, there = self.index_at(address), self.index_at(position) or 0
        searched = there - here if here is not None and there > here else there
        line_end = self._syntax.end_of_line(self._ram, address)  # it finds the next line first
        rest = self.skip_cost(address + REFERENCE_SIZE, line_end, costs.SKIP_CHARACTER)
        self._ram[address : address + REFERENCE_SIZE] = bytes([POINTER]) + word_bytes(position)
        self._ram[PTRFLG] = POINTER
        return costs.FIND_LINE + rest + costs.SEARCH_LINE * searched

    def references(self) -> Iterator[tuple[Line, int]]:
        """The address of each line number and pointer in the program, with the line that holds it."""
        for line in self.lines:
            for piece in self._syntax.pieces(self._ram, line.text):
                if piece[0][0] in (LINE_NUMBER, POINTER) and len(piece[0]) == REFERENCE_SIZE:
                    yield line, piece.start()

    def stored(self) -> bytes:
        """With no pointers."""
        copy = bytearray(stored := super().stored())
        for _, address in self.references() if self._ram[PTRFLG] else ():
            at = address - self.start
            copy[at : at + REFERENCE_SIZE] = bytes([LINE_NUMBER]) + word_bytes(self.target_at(address))
        return bytes(copy[: len(stored)])

    def restore_line_numbers(self) -> None:
        """Before lines move."""
        if self._ram[PTRFLG]:
            stored = self.stored()
            self._ram[self.start : self.start + len(stored)] = stored
            self._ram[PTRFLG] = 0

    def splice(self, start: int, end: int, stored: bytes, limit: int) -> None:
        self.restore_line_numbers()
        super().splice(start, end, stored, limit)

    def text_of(self, tokens: bytes) -> bytes:
        return tokenizer.detokenise(tokens, self.line_number_at)

    def skip_cost(self, start: int, end: int, character: int) -> int:
        return value_costs.skip_cost(bytes(self._ram[start:end]), character)
