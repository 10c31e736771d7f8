"""The panel's upper part: the program, with its breakpoints and the statement that runs next."""

from __future__ import annotations

import textwrap
from itertools import accumulate

import pygame

from emu.control.session import Session
from emu.debugging.debugger import Place
from emu.debugging.listing import Listing, Row
from emu.window.lettering import ACCENT, ALARM, CHOSEN, FAINT, PANEL, TEXT, Pen


class SourceView:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._debugger = session.debugger
        self._lines = session.machine.basic.program.lines
        self._listing = session.as_written()
        self._boxes: list[tuple[pygame.Rect, Row]] = []
        self.chosen: int | None = None  # the row that the cursor keys have moved to

    @property
    def listing(self) -> Listing:
        if self._lines is not (lines := self._session.machine.basic.program.lines):
            self._lines, self._listing, self.chosen = lines, self._session.as_written(), None
        return self._listing

    @property
    def index(self) -> int:
        """Of the row in view: the chosen one, or else the one that runs next."""
        running = self.listing.index_of(self._debugger.place)
        return running or 0 if self.chosen is None else self.chosen

    @property
    def statement(self) -> Place | None:
        """The one that a new breakpoint would be on. For a label or a comment, it is the next."""
        if self.chosen is None and self._debugger.place:
            return self._debugger.place
        return next((place for row in self.listing.rows[self.index :] for place in row.statements), None)

    def move(self, rows: int) -> None:
        self.chosen = max(min(self.index + rows, len(self.listing.rows) - 1), 0)

    def click(self, point: tuple[int, int]) -> None:
        for box, row in self._boxes:
            if box.collidepoint(point):
                self.toggle(next(iter(row.statements), None))

    def toggle(self, place: Place | None) -> None:
        if not place:
            return
        index = self.listing.index_of(place)
        marked = [] if index is None else self._breakpoints(self.listing.rows[index])
        for each in marked:
            self._debugger.remove(each.line, each.statement)
        if not marked:
            self._debugger.break_at(place.line, place.statement)

    def _breakpoints(self, row: Row) -> list[Place]:
        return [place for place in row.statements if place[:2] in self._debugger.breakpoints]

    def draw(self, pen: Pen, area: pygame.Rect) -> None:
        rows, height = self.listing.rows, area.height // pen.row
        first = max(min(self.index - height // 3, len(rows) - height * 2 // 3), 0)
        digits = len(str(max((row.number or 0 for row in rows), default=0)))
        x, y, self._boxes = area.x + (digits + 3) * pen.column, area.y, []
        for index, row in enumerate(rows[first : first + height], first):
            lines = self._lines_of(row, max((area.right - x) // pen.column, 8), index == self.index)
            box = pygame.Rect(area.x, y - pen.scale, area.width, len(lines) * pen.row).clip(
                area.inflate(0, 4)
            )
            running = self._debugger.place in row.statements
            if running or index == self.chosen:
                pen.box(box, CHOSEN if running else PANEL, FAINT if index == self.chosen else None)
            if self._breakpoints(row):
                centre = box.x + pen.column * 2 // 3, y + 4 * pen.scale
                pygame.draw.circle(pen.surface, ALARM, centre, 3 * pen.scale)
            if row.number is not None:
                pen.write(f"{row.number:{digits}}", area.x + 2 * pen.column, y, FAINT)
            for start, line in lines:
                self._write(pen, row, start, line, pygame.Rect(x, y, area.right - x, pen.row))
                if (y := y + pen.row) + pen.row > area.bottom:
                    self._boxes.append((box, row))
                    return
            self._boxes.append((box, row))

    def _lines_of(self, row: Row, columns: int, whole: bool) -> list[tuple[int, str]]:
        """Only the row in view, and what is attached to it, is given more than one line."""
        text = row.text.replace("\t", " ")
        for place in self._breakpoints(row):
            if condition := self._debugger.conditions[place[:2]]:
                text, whole = f"{text}  [if {condition.text}]", True
        lines = textwrap.wrap(text, columns, drop_whitespace=False) if whole and text else [text]
        return list(zip(accumulate(map(len, lines), initial=0), lines, strict=False))

    def _write(self, pen: Pen, row: Row, start: int, line: str, box: pygame.Rect) -> None:
        is_comment = self.listing.is_source and line.lstrip().startswith("'")
        pen.write(line, box.x, box.y, FAINT if is_comment else TEXT, box.width)
        if (place := self._debugger.place) and (part := row.statements.get(place)):
            left, right = max(part.start - start, 0), max(part.stop - start, 0)
            colour = ALARM if self._session.machine.basic.at_prompt else ACCENT
            pen.write(
                line[left:right][: box.width // pen.column - left], box.x + left * pen.column, box.y, colour
            )
