"""The window itself, and a machine's picture in it."""

from __future__ import annotations

import os
import sys

import pygame

from emu.machines.picture import Picture
from emu.window.crt import television
from emu.window.lettering import WIDTH, scale_for

START_SIZE = 336, 240  # the start screen at scale 1, which a machine's picture then fits
LEAST_BORDER = 8
DESKTOP_SHARE = 0.9
USUAL_SCALE = 3
ROWS_TO_A_SCALE = 400  # of the desktop's pixels: a finer one gets a larger scale than the usual
SIDE_COLUMNS = 46  # of text, in the panel beside the picture
DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
UNSEEN_DRIVERS = ("offscreen", "dummy")


class NoDisplayError(Exception):
    pass


class Display:
    def __init__(self, fullscreen: bool, crt: bool) -> None:
        self.fullscreen = fullscreen
        self.crt = crt
        self._window: pygame.Window | None = None
        self._widened: int | None = None  # by this much, while the side panel is open

    @property
    def window(self) -> pygame.Window:
        assert self._window, "`open` comes first"
        return self._window

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    def open(self, picture: Picture | None, scale: int | None) -> None:
        """At a size that suits this picture. After that the size is the user's."""
        _start_video()
        width, height = _size(picture, with_border=True) if picture else START_SIZE
        room = pygame.display.get_desktop_sizes()[0]
        fits = int(DESKTOP_SHARE * min(room[0] / width, room[1] / height))
        scale = scale or max(min(fits, max(USUAL_SCALE, room[1] // ROWS_TO_A_SCALE)), 1)
        self._window = pygame.Window("Tenliner", (width * scale, height * scale), resizable=True, hidden=True)
        self._window.get_surface()  # SDL may make the window anew for this, which should not be seen
        self._window.minimum_size = width, height
        self._window.set_icon(_icon())
        self._window.show()
        if self.fullscreen:
            self._window.set_fullscreen(desktop=True)
        pygame.key.start_text_input()

    def close(self) -> None:
        self.window.destroy()
        pygame.quit()

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def set_title(self, title: str) -> None:
        if title != self.window.title:
            self.window.title = title

    # The picture, and the panel at its side

    def open_side(self) -> None:
        """The window grows as far as the desktop allows, moving left if it must."""
        self._widened = 0
        if not self.fullscreen:
            (width, height), (x, y) = self.window.size, self.window.position
            room = pygame.display.get_desktop_sizes()[0][0]
            wanted = SIDE_COLUMNS * WIDTH * scale_for((width, height))
            self._widened = max(min(wanted, room - width), 0)
            self.window.size = width + self._widened, height
            if x < room < x + width + self._widened:
                self.window.position = room - width - self._widened, y

    def close_side(self) -> None:
        if self._widened and not self.fullscreen:
            width, height = self.window.size
            self.window.size = max(width - self._widened, 1), height
        self._widened = None

    def scale_of(self, picture: Picture) -> int:
        """The largest whole scale that fits, so that all pixels are one size. The panel never lowers it."""
        (width, height), room = _size(picture, with_border=False), self.surface.get_rect()
        room.width -= 0 if self.fullscreen else self._widened or 0
        return max(min(room.width // (width + LEAST_BORDER), room.height // (height + LEAST_BORDER)), 1)

    def side(self, picture: Picture) -> pygame.Rect:
        """Where the panel goes: in the room that the picture can spare, or else over its edge."""
        window = self.surface.get_rect()
        spare = window.width - (_size(picture, with_border=False)[0] + LEAST_BORDER) * self.scale_of(picture)
        least = SIDE_COLUMNS * WIDTH
        width = 0 if self._widened is None else min(max(spare, least), least * scale_for(window.size))
        return pygame.Rect(window.right - width, 0, width, window.height)

    def draw_picture(self, picture: Picture) -> pygame.Rect:
        """Gives its part of the window, all of which is picture or border."""
        surface, scale = self.surface, self.scale_of(picture)
        area = pygame.Rect(0, 0, self.side(picture).x, surface.height)
        width, height = _size(picture, with_border=True)
        place = pygame.Rect(0, 0, width * scale, height * scale).move_to(center=area.center)
        place.x = max(place.x, -picture.border_width * picture.pixel_width * scale)
        surface.set_clip(area)
        surface.fill("black" if self.crt else picture.palette[picture.codes[0, 0]].tolist())
        enlarge = television if self.crt else pygame.transform.scale
        surface.blit(enlarge(_as_surface(picture).convert(surface), place.size), place)
        surface.set_clip(None)
        return area


def _start_video() -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, DISPLAY_VARIABLES)):
        raise NoDisplayError
    try:
        pygame.display.init()
    except pygame.error:
        raise NoDisplayError from None
    # With no display, SDL falls back to a driver that nobody can see.
    if pygame.display.get_driver() in UNSEEN_DRIVERS and "SDL_VIDEODRIVER" not in os.environ:
        raise NoDisplayError
    # X11 takes a surface directly. Through OpenGL it costs tens of megabytes and a slower start.
    if pygame.display.get_driver() == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _as_surface(picture: Picture) -> pygame.Surface:
    height, width = picture.codes.shape
    surface = pygame.image.frombuffer(picture.codes.tobytes(), (width, height), "P")
    surface.set_palette(picture.palette.tolist())
    return surface


def _size(picture: Picture, with_border: bool) -> tuple[int, int]:
    """In square pixels."""
    height, width = (picture.codes if with_border else picture.inner).shape
    return width * picture.pixel_width, height


def _icon() -> pygame.Surface:
    """Ten lines."""
    icon = pygame.Surface((64, 64))
    icon.fill((89, 85, 224))
    for line, length in enumerate((40, 28, 36, 42, 22, 34, 40, 26, 38, 16)):
        icon.fill((255, 208, 96), (4, 3 + 6 * line, 8, 4))
        icon.fill((255, 255, 255), (16, 3 + 6 * line, length, 4))
    return icon
