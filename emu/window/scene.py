"""What the window's main loop needs of whatever fills the window."""

from __future__ import annotations

from collections.abc import Hashable, Set

import pygame


class Scene:
    @property
    def title(self) -> str:
        return "F10 for help"

    @property
    def instructions(self) -> str:
        """For the help to show before the keys. The first line is their title."""
        return ""

    def handle(self, event: pygame.Event) -> None:
        """An event that is not the window's own."""

    def gamepad(self, pad: int, switches: Set[str]) -> None:
        """These are now closed on this gamepad."""

    def update(self) -> None:
        """Once a frame."""

    def appearance(self) -> Hashable:
        """It need not be drawn again until this changes."""
        raise NotImplementedError

    def draw(self, surface: pygame.Surface) -> pygame.Rect:
        """Gives the part of the window that notices belong in."""
        raise NotImplementedError

    def close(self) -> None:
        """It is no longer shown."""
