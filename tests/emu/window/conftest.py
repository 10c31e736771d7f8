import pygame
import pytest

from emu.desktop.launch import Launch
from tests.emu.window.driving import Window


@pytest.fixture
def window(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    monkeypatch.chdir(tmp_path)

    def open_(machine=None, listing=None, path=None, **preferences):
        if listing:
            path = tmp_path / (path or "game.bas")
            path.write_text(listing + "\n")
        opened.append(Window(Launch(path, machine), **preferences))
        return opened[-1]

    opened = []
    yield open_
    for each in opened:
        each.app.navigator._scene.close()
        if each.app.audio:  # left to the garbage collector, it would deadlock
            each.app.audio.close()
    pygame.quit()
