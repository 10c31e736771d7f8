"""The window on SDL's dummy drivers, fed with events."""

import pygame

from emu.window.app import App
from emu.window.navigator import Preferences

CHORD = pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT


class Window:
    def __init__(self, launch, **preferences):
        self.app = App(launch, Preferences(**{"mute": True, "seeded": True, "scale": 2} | preferences))

    @property
    def session(self):
        return self.app.player.session

    def frames(self, count):
        for _ in range(count):
            self.app.tick()

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))

    def down(self, key, mod=0, text=""):
        self.post(pygame.KEYDOWN, key=key, scancode=key, mod=mod, unicode=text)
        if text:
            self.post(pygame.TEXTINPUT, text=text)

    def up(self, key):
        self.post(pygame.KEYUP, key=key, scancode=key, mod=0)

    def tap(self, key, mod=0, text=""):
        self.down(key, mod, text)
        self.up(key)
        self.frames(1)

    def type(self, text):
        for character in text:
            self.tap(*((pygame.K_RETURN,) if character == "\n" else (ord(character.lower()), 0, character)))
        self.until(lambda: not self.app.player.controller.matrix.holding)
        self.frames(10)

    def until(self, condition, frames=3000):
        for _ in range(frames):
            if condition():
                return
            self.app.tick()
        raise AssertionError(f"it never happened:\n{self.app.player and self.session.text()}")

    def answer(self, letter, text):
        """Give the debugger a command."""
        for character in letter + text:
            self.tap(ord(character.lower()), text=character)
        self.tap(pygame.K_RETURN)

    def pixels(self):
        return pygame.surfarray.array3d(self.app.display.surface)
