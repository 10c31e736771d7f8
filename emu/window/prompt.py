"""One line of text that the window asks its user for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from emu.window.lettering import ACCENT, TEXT, Pen


@dataclass
class Prompt:
    question: str
    accept: Callable[[str], None]
    text: str = ""

    def edit(self, event: pygame.Event) -> None:
        """Take a key that has gone down."""
        if event.key == pygame.K_BACKSPACE:
            self.text = self.text[:-1]
        elif event.unicode.isprintable():
            self.text += event.unicode

    def draw(self, pen: Pen, x: int, y: int, room: int) -> None:
        start = pen.write(self.question + " ", x, y, ACCENT)
        columns = max((x + room - start) // pen.column, 2)
        pen.write(f"{self.text}_"[-columns:], start, y, TEXT)
