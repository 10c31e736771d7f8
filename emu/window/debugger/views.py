"""The panel's lower part, which shows one of these views at a time."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from basic.core.memory import MEMORY_SIZE
from emu.control.session import Session
from emu.debugging.listing import Listing
from emu.window.lettering import ACCENT, FAINT, PANEL, TEXT, Colour, Pen

STACK_ROWS = 6
ARRAY_ROWS = 8
BYTES_IN_A_ROW = 8
DIGITS = 9  # more would show the rounding of a binary fraction


class View:
    title: str

    def __init__(self, session: Session) -> None:
        self.session = session
        self.first = 0  # the row at the top
        self.rows = 1  # that it last had room for

    def scroll(self, rows: int) -> None:
        self.first += rows

    def draw(self, pen: Pen, area: pygame.Rect) -> None:
        raise NotImplementedError


class VariablesView(View):
    """The watches and the open loops come first, since there are few of them."""

    title = "Variables"

    def __init__(self, session: Session, listing: Callable[[], Listing]) -> None:
        super().__init__(session)
        self._listing = listing
        self.watches: list[str] = []

    def draw(self, pen: Pen, area: pygame.Rect) -> None:
        lines = [
            (line, colour)
            for text, colour in self._texts(area.width // pen.column)
            for line in pen.wrap(text, area.width)
        ]
        self.rows = max(area.height // pen.row, 1)
        self.first = max(min(self.first, len(lines) - self.rows), 0)
        for row, (line, colour) in enumerate(lines[self.first : self.first + self.rows]):
            pen.write(line, area.x, area.y + row * pen.row, colour)

    def _texts(self, columns: int) -> list[tuple[str, Colour]]:
        session, most = self.session, ARRAY_ROWS * columns
        debugger, variables = session.debugger, session.variables
        texts = [(f"{text}: {self._value(text, columns)}", ACCENT) for text in self.watches]
        texts += [
            (f"{text}: {self._value(text, columns)} (stops on a change)", ACCENT) for text in debugger.changes
        ]
        for words, position in list(debugger.open_frames())[-STACK_ROWS:]:
            texts.append((f"{variables.aliases.lengthen(words)} in {self._listing().where(position)}", FAINT))
        names = list(variables)
        if single := [f"{name}={_shown(variables[name])}" for name in names if not name.endswith(")")]:
            texts.append(("  ".join(single), TEXT))
        arrays = (name for name in names if name.endswith(")"))
        return texts + [(f"{name} {_shown(variables[name], most // 2)}"[:most], TEXT) for name in arrays]

    def _value(self, expression: str, most: int) -> str:
        try:
            return _shown(self.session.debugger.evaluate(expression), most)
        except ValueError as error:
            return f"({error})"


def _shown(value: Any, most: int = 0) -> str:
    if isinstance(value, list):
        return "[" + " ".join(_shown(each, most) for each in islice(value, most)) + "]"
    return f'"{value}"' if isinstance(value, str) else f"{value:.{DIGITS}g}"


class MemoryView(View):
    title = "Memory"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.show(session.machine.basic.program.start)

    def show(self, address: int) -> None:
        self.first = address // BYTES_IN_A_ROW

    def memory(self) -> tuple[int, Callable[[int, int], bytes]]:
        """Its size, and how to read it."""
        return MEMORY_SIZE, self.session.peek

    def draw(self, pen: Pen, area: pygame.Rect) -> None:
        size, read = self.memory()
        self.rows = max(area.height // pen.row, 1)
        for row in range(self.rows):
            address, y = (self.first + row) * BYTES_IN_A_ROW % size, area.y + row * pen.row
            data = read(address, BYTES_IN_A_ROW)
            x = pen.write(f"{address:04X}  ", area.x, y, FAINT)
            x = pen.write(data.hex(" ").upper() + "  ", x, y)
            pen.write("".join(chr(byte) if 0x20 <= byte < 0x7F else "." for byte in data), x, y, FAINT)


class VideoMemoryView(MemoryView):
    title = "VRAM"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.show(0)

    def memory(self) -> tuple[int, Callable[[int, int], bytes]]:
        return len(self.session.machine.video_memory() or b""), self.session.vpeek


class CharactersView(View):
    """Shapes in rows, each row headed by the number of its first."""

    title = "Characters"

    def shapes(self) -> tuple[NDArray[np.uint8] | None, list[Any]]:
        """With the palette for their pixels."""
        return self.session.machine.characters(), [PANEL, TEXT]

    def draw(self, pen: Pen, area: pygame.Rect) -> None:
        shapes, palette = self.shapes()
        if shapes is None or not len(shapes):
            pen.write("None in this mode", area.x, area.y, FAINT)
            return
        count, height, width = shapes.shape
        across = min(1 << count.bit_length() // 2, 16)  # about as many as down
        left = area.x + 4 * pen.column
        zoom = max((area.right - left) // (across * (width + 1)), 1)
        self.rows = max(area.height // ((height + 1) * zoom), 1)
        self.first = max(min(self.first, -(-count // across) - self.rows), 0)
        first = self.first * across
        for index, shape in enumerate(shapes[first : first + self.rows * across]):
            row, column = divmod(index, across)
            x, y = left + column * (width + 1) * zoom, area.y + row * (height + 1) * zoom
            image = pygame.image.frombytes(shape.astype(np.uint8).tobytes(), (width, height), "P")
            image.set_palette(palette)
            pen.surface.blit(pygame.transform.scale_by(image, zoom), (x, y))
            if not column:
                pen.write(f"{first + index:3}", area.x, y, FAINT)


class SpritesView(CharactersView):
    title = "Sprites"

    def shapes(self) -> tuple[NDArray[np.uint8] | None, list[Any]]:
        machine = self.session.machine
        return machine.sprites(), [PANEL, *machine.picture().palette.tolist()[:255]]
