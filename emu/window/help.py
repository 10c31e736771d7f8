"""What F10 shows: the program's own instructions, if it has any, and then the keys."""

from __future__ import annotations

from itertools import groupby

import pygame

from emu.machines.model import Model
from emu.window import bindings
from emu.window.keyboard import ON_A_MAC
from emu.window.lettering import ACCENT, FAINT, NIGHT, TEXT, Pen, scale_for

VEIL = 244  # of 255
TABLE_COLUMNS = 39
TEXT_COLUMNS = 80
LONGEST_TEXT = 50_000
SCROLLS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -20, pygame.K_PAGEDOWN: 20}


class Help:
    def __init__(self, instructions: str, model: Model | None) -> None:
        self._instructions = instructions[:LONGEST_TEXT]
        self._model = model
        self._first = 0

    def key(self, key: int) -> bool:
        """False if it closes the help."""
        if not self._instructions or key not in (pygame.K_F10, *SCROLLS):
            return False
        if key == pygame.K_F10:
            self._instructions = ""
        self._first += SCROLLS.get(key, 0)
        return True

    def draw(self, surface: pygame.Surface) -> None:
        veil = pygame.Surface(surface.size)
        veil.fill(NIGHT)
        veil.set_alpha(VEIL)
        surface.blit(veil, (0, 0))
        pen = Pen(surface, scale_for(surface.size))
        page = surface.get_rect().inflate(-pen.column, -2 * pen.row)
        footer = page.move_to(height=pen.row).move_to(bottom=page.bottom)
        page.height -= 2 * pen.row
        if self._instructions:
            more = "Up and Down scroll. " * self._draw_instructions(pen, page)
            pen.centre(f"{more}F10 shows the window's keys. Any other closes this.", footer, FAINT)
        elif self._draw_keys(pen, page):
            pen.centre("Drop a file on the window to run it. Any key closes this.", footer, FAINT)

    def _draw_instructions(self, pen: Pen, page: pygame.Rect) -> bool:
        """The first line is their title. True if they do not all fit."""
        room, rows = min(TEXT_COLUMNS * pen.column, page.width - 2 * pen.column), page.height // pen.row
        lines = [line for text in self._instructions.splitlines() for line in pen.wrap(text, room)]
        self._first = max(min(self._first, len(lines) - rows), 0)
        x = page.centerx - max(map(len, lines)) * pen.column // 2
        y = page.y + max(rows - len(lines), 0) * pen.row // 2
        for index, line in enumerate(lines[self._first : self._first + rows], self._first):
            pen.write(line, x, y + (index - self._first) * pen.row, TEXT if index else ACCENT)
        return len(lines) > rows

    def _draw_keys(self, pen: Pen, page: pygame.Rect) -> bool:
        """True if they leave room for the footer."""
        left = [("Keys", ""), *((each.keys, each.description) for each in bindings.FUNCTION_KEYS)]
        right = [(f"With {bindings.CHORD}", ""), *((each.keys, each.description) for each in bindings.CHORDS)]
        if self._model:
            left += [("", ""), (f"On the {self._model.short_title}", ""), *self._model.keys().help.items()]
        if ON_A_MAC:
            right += [("", ""), ("On a Mac", ""), ("Cmd+1 to =", "F1 to F12"), ("Right Cmd", "Right Ctrl")]
        span, height = min(TABLE_COLUMNS * pen.column, page.width // 2), max(len(left), len(right)) * pen.row
        y = max(page.centery - height // 2, 2)
        for x, column in (page.centerx - span, left), (page.centerx + pen.column, right):
            _draw_tables(pen, column, pygame.Rect(x, y, span - pen.column, height))
        return height <= page.height


def _draw_tables(pen: Pen, rows: list[tuple[str, str]], area: pygame.Rect) -> None:
    """A row with no description is a heading. The rows under each are aligned together."""
    y = area.y
    for is_table, group in groupby(rows, key=lambda row: bool(row[1])):
        table = list(group)
        indent = (max(len(keys) for keys, _ in table) + 2) * pen.column
        for keys, description in table:
            pen.write(keys, area.x, y, ACCENT if is_table else FAINT)
            pen.write(description, area.x + indent, y, TEXT, area.width - indent)
            y += pen.row
