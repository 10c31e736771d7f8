"""Opening a file from inside the window. SDL 2 has no file dialog."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

import pygame

from emu.loading.names import in_order
from emu.window.lettering import ACCENT, CHOSEN, FAINT, NIGHT, TEXT, Pen, scale_for
from emu.window.prompt import Prompt
from emu.window.scene import Scene

HINT = "Return opens   Backspace goes up   Esc goes back"
WHOLE_FOLDER, PARENT = "(browse all of this folder)", "../"


def _names_in(folder: Path) -> list[str]:
    with os.scandir(folder) as found:
        names = [each.name + "/" * each.is_dir() for each in found if not each.name.startswith(".")]
    return sorted(names, key=lambda name: (name[-1] != "/", in_order(name)))


class Chooser(Scene):
    """Typing narrows the list, or gives a whole path."""

    def __init__(self, folder: Path, open_: Callable[[Path], None], leave: Callable[[], None]) -> None:
        self._open, self._leave = open_, leave
        self._prompt = Prompt("Find", self._accept)
        self._boxes: dict[int, pygame.Rect] = {}
        self._first = 0
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        self.names = [WHOLE_FOLDER, PARENT, *_names_in(folder)]
        self._folder = folder.resolve()
        self._prompt.text, self._chosen = "", 0

    def _narrow(self) -> None:
        """To the names that hold the last part of the text, in the folder that the rest of it leads to."""
        lead, wanted = os.path.split(self._prompt.text)
        self.names, self._chosen, self._boxes = [], 0, {}
        with suppress(OSError, ValueError):
            found = [name for name in _names_in(self._path(lead)) if wanted.casefold() in name.casefold()]
            found.sort(key=lambda name: (name.rstrip("/") != wanted, not name.startswith(wanted)))
            first = [] if wanted else [""] if lead else [WHOLE_FOLDER, PARENT]
            self.names = [os.path.join(lead, name) for name in first + found]  # noqa: PTH118

    def _path(self, name: str) -> Path:
        return self._folder / os.path.expanduser(name)  # noqa: PTH111  (Path's raises for an unknown user)

    def paste_clipboard(self) -> None:
        """A file manager may put quotes round a path."""
        self._prompt.text += "".join(filter(str.isprintable, pygame.scrap.get_text())).strip(" \"'")
        self._narrow()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._move(-3 * event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if clicked := [index for index, box in self._boxes.items() if box.collidepoint(event.pos)]:
                self._boxes = {}
                self._accept(self.names[clicked[0]])
        elif event.type == pygame.KEYDOWN:
            self._key(event)

    def _key(self, event: pygame.Event) -> None:
        page = len(self._boxes)
        moves = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}
        if event.key in moves:
            self._move(moves[event.key])
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept(self.names[self._chosen] if self.names else self._prompt.text)
        elif event.key == pygame.K_ESCAPE:
            self._leave()
        elif event.key == pygame.K_BACKSPACE and not self._prompt.text:
            self._accept(PARENT)
        else:
            self._prompt.edit(event)
            self._narrow()

    def _move(self, rows: int) -> None:
        self._chosen = max(min(self._chosen + rows, len(self.names) - 1), 0)

    def _accept(self, name: str) -> None:
        path = self._path(name)
        if name == WHOLE_FOLDER:
            self._open(self._folder)
        elif path.is_dir():
            self._enter(path)
        else:
            self._open(path)

    def appearance(self) -> Hashable:
        return self._folder, self._chosen, self._prompt.text

    def draw(self, surface: pygame.Surface) -> pygame.Rect:
        surface.fill(NIGHT)
        pen = Pen(surface, scale_for(surface.size))
        page = surface.get_rect().inflate(-6 * pen.column, -2 * pen.row)
        pen.write(str(self._folder)[-page.width // pen.column + 1 :], page.x, page.y, ACCENT)
        self._prompt.draw(pen, page.x, page.y + pen.row * 3 // 2, page.width)
        step, top = pen.row * 6 // 5, page.y + 3 * pen.row
        rows = max((page.bottom - 2 * pen.row - top) // step, 1)
        self._first, self._boxes = min(max(self._first, self._chosen - rows + 1), self._chosen), {}
        for index, name in enumerate(self.names[self._first : self._first + rows], self._first):
            box = self._boxes[index] = pygame.Rect(
                page.x, top + (index - self._first) * step, page.width, step
            )
            if index == self._chosen:
                pen.box(box, CHOSEN)
            pen.write(name, box.x + pen.column, box.y + 2 * pen.scale, TEXT, box.width - pen.column)
        pen.write(HINT, page.x, page.bottom - pen.row, FAINT, page.width)
        return surface.get_rect()
