"""Brief messages, drawn over the picture."""

from __future__ import annotations

from time import monotonic

import pygame

from emu.window.lettering import CHOSEN, NIGHT, Pen, scale_for

SHORTEST_NOTICE = 1.5  # seconds
READING_TIME = 0.05  # and for each character
MOST_LASTING = 3


class Notices:
    """A new one replaces the last, but a `lasting` one stays until there has been time to read it."""

    def __init__(self) -> None:
        self._brief = "", 0.0  # each with the time at which it goes
        self._lasting: list[tuple[str, float]] = []

    def show(self, text: str, lasting: bool = False) -> None:
        self._lasting = [each for each in self._lasting if each[0] != text]
        start = max([monotonic(), *(until for _, until in self._lasting if lasting)])
        notice = text, start + SHORTEST_NOTICE + READING_TIME * len(text)
        if lasting:
            self._lasting = [*self._lasting, notice][-MOST_LASTING:]
        else:
            self._brief = notice

    def clear(self) -> None:
        self._lasting = []

    @property
    def text(self) -> str:
        now = monotonic()
        return "\n".join(text for text, until in (*self._lasting, self._brief) if now < until)

    def draw(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        if not (text := self.text):
            return
        pen = Pen(surface, scale_for(surface.size))
        lines = [line for part in text.split("\n") for line in pen.wrap(part, area.width - 4 * pen.column)]
        size = (max(map(len, lines)) + 2) * pen.column, (len(lines) + 0.6) * pen.row
        box = pygame.Rect((0, 0), size).move_to(midbottom=(area.centerx, area.bottom - pen.row // 2))
        pen.box(box, NIGHT, CHOSEN)
        for row, line in enumerate(lines):
            pen.write(line, box.x + pen.column, box.y + round((row + 0.45) * pen.row))
