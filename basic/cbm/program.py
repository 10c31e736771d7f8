"""The program, as the Commodore BASICs search it."""

from __future__ import annotations

from basic.cbm.costs import CbmCosts
from basic.core.pointers import Pointers
from basic.core.program import Program
from basic.core.syntax import END_OF_LINE, Syntax


class CbmProgram(Program):
    def __init__(self, ram: bytearray, syntax: Syntax, pointers: Pointers, costs: CbmCosts) -> None:
        super().__init__(ram, syntax, pointers)
        self._costs = costs

    def skip_cost(self, start: int, end: int, character: int) -> int:
        return character * (end - start) + self._costs.SKIP_STATEMENT * self._statements(start, end)

    def data_search_cost(self, start: int, end: int, character: int) -> int:
        return character * (end - start) + self._costs.FIND_DATA * self._statements(start, end)

    def _statements(self, start: int, end: int) -> int:
        return self._ram.count(b":", start, end) + self._ram.count(END_OF_LINE, start, end)
