"""The window's own text and colours."""

from __future__ import annotations

import textwrap
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
import pygame

from emu.machines.font import read_font

Colour = tuple[int, int, int]

NIGHT: Colour = 16, 18, 32
PANEL: Colour = 30, 33, 56
CHOSEN: Colour = 62, 66, 128
TEXT: Colour = 232, 234, 244
FAINT: Colour = 146, 152, 186
ACCENT: Colour = 255, 208, 96
ALARM: Colour = 255, 121, 120

WIDTH, HEIGHT, LEADING = 6, 8, 10
ROOM = 470, 340  # the pixels that a page of ours needs at scale 1

EXTRA = "£äöüÄÖÜßáéíóúñàèçπ↑←"
_CODES = {letter: code for code, letter in enumerate([*map(chr, range(ord(" "), ord("~") + 1)), *EXTRA])}
_LOOK_ALIKES = str.maketrans("‘’“”–—•", "''\"\"--*")


def _code(letter: str) -> int:
    """A letter that has no glyph loses its accent."""
    return _CODES.get(letter, _CODES.get(unicodedata.normalize("NFKD", letter)[0], len(_CODES)))


@cache
def _glyphs() -> np.ndarray:
    font = np.frombuffer(read_font(files("emu.window") / "font.txt"), np.uint8)
    return np.unpackbits(font).reshape(-1, HEIGHT, 8)[:, :, :WIDTH]


@lru_cache(maxsize=512)
def _rendered(text: str, colour: Colour, scale: int) -> pygame.Surface:
    bits = np.hstack(list(_glyphs()[[*map(_code, text.translate(_LOOK_ALIKES) or " ")]]))
    bits = bits.repeat(scale, axis=0).repeat(scale, axis=1)
    surface = pygame.image.frombytes(bits.tobytes(), (bits.shape[1], bits.shape[0]), "P")
    surface.set_palette([(0, 0, 0), colour])
    surface.set_colorkey(0)
    return surface


def scale_for(size: tuple[int, int]) -> int:
    return max(min(size[0] // ROOM[0], size[1] // ROOM[1]), 1)


class Pen:
    def __init__(self, surface: pygame.Surface, scale: int) -> None:
        self.surface = surface
        self.scale = scale
        self.column = WIDTH * scale
        self.row = LEADING * scale

    def write(self, text: str, x: int, y: int, colour: Colour = TEXT, room: int | None = None) -> int:
        """Gives the x at which it ends. Text too long for `room` pixels is cut short."""
        if room is not None and len(text) > (columns := max(room // self.column, 2)):
            text = text[: columns - 2] + ".."
        self.surface.blit(_rendered(text, colour, self.scale), (x, y))
        return x + len(text) * self.column

    def centre(self, text: str, box: pygame.Rect, colour: Colour = TEXT) -> None:
        width = min(len(text), box.width // self.column) * self.column
        self.write(
            text, box.centerx - width // 2, box.centery - (HEIGHT - 1) * self.scale // 2, colour, box.width
        )

    def wrap(self, text: str, room: int) -> list[str]:
        return textwrap.wrap(text, max(room // self.column, 8)) or [""]

    def box(self, box: pygame.Rect, colour: Colour, outline: Colour | None = None) -> None:
        pygame.draw.rect(self.surface, colour, box, border_radius=2 * self.scale)
        if outline:
            pygame.draw.rect(self.surface, outline, box, self.scale, border_radius=2 * self.scale)
