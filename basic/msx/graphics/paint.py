"""PAINT's flood fill. It goes in the firmware's order, which decides its time and how much stack it needs.

A run ends at the border, so in SCREEN 2 the cells at its ends have the paint's colour already. Painting it
therefore leaves the rest of its row as it was.
"""

from __future__ import annotations

from collections.abc import Callable

from basic.msx.graphics import costs
from basic.msx.protocols import Canvas
from basic.msx.workarea import ATRBYT, BRDATR

UP, DOWN = -1, 1
SPAN_SIZE = 6  # on the firmware's stack

# Painted pixels whose neighbours are still to be looked at: x, y, how many, and on which side.
Span = tuple[int, int, int, int]


class Flood:
    def __init__(self, canvas: Canvas, spans: list[Span], check_stack: Callable[[int], object]) -> None:
        """`spans` is the work in hand. `check_stack` raises Out of memory unless so many bytes are free."""
        self.canvas = canvas
        self.border = canvas.ram[BRDATR]
        self.spans = spans
        self.check_stack = check_stack
        self.deepest = 0

    def start(self, x: int, y: int) -> None:
        row = self.canvas.where(y, self.border) + "1"
        if row[x] == "1":
            return
        left, right = row.rfind("1", 0, x) + 1, row.find("1", x)
        self.canvas.paint(left, y, right - left, self._unpainted(left, right, y))
        self._remember((left, y, right - left, DOWN))
        self.spans.append((left, y, right - left, UP))

    def advance(self) -> bool:
        """Go on until the clock is due. True if there is no more to do."""
        canvas, spans = self.canvas, self.spans
        clock = canvas.clock
        while spans:
            x, y, count, way = spans.pop()
            if canvas.has_row_above(y) if way == UP else canvas.has_row_below(y):
                self._spread(x, x + count, y + way, way)
            if clock.now >= clock.due:
                break
        return not spans

    def _spread(self, x: int, end: int, y: int, way: int) -> None:
        """Paint the runs of this row that touch a span, and turn back where they overhang it."""
        canvas = self.canvas
        clock, row = canvas.clock, canvas.where(y, self.border) + "1"
        right, behind = x, None
        while (start := row.find("0", right, end)) >= 0:
            clock.now += (start - right) * canvas.scan_cost
            left, right = row.rfind("1", 0, start) + 1, row.find("1", start)
            if start - left > 1 and self._unpainted(left, start, y):
                behind = left, y, start - left, -way
            changing = self._unpainted(left, right, y)
            canvas.paint(left, y, right - left, changing)
            if changing:
                self._remember((left, y, right - left, way))
        if (overhang := right - end) < 0:
            clock.now -= overhang * canvas.scan_cost
        elif overhang > 1:
            clock.now += overhang * costs.PAINT_OVERHANG
            # At the edge of the screen the scan stops on the last pixel, not after it.
            self._remember((min(right, canvas.width - 1) - (overhang - 1), y, overhang - 1, -way))
        if behind:
            self.spans.append(behind)

    def _unpainted(self, left: int, right: int, y: int) -> int:
        ink = self.canvas.ram[ATRBYT]
        return right - left if ink == self.border else self.canvas.where(y, ink).count("0", left, right)

    def _remember(self, span: Span) -> None:
        self.spans.append(span)
        if len(self.spans) > self.deepest:
            self.deepest = len(self.spans)
            self.check_stack(self.deepest * SPAN_SIZE)
