"""The start screen: the bundled programs, each machine's prompt, unsaved work and recent files."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame

from emu import models
from emu.desktop import work
from emu.desktop.launch import Launch
from emu.host import userdata
from emu.window.menu import Item, Menu
from programs import shelf

BUTTON_ROWS = 3
MOST_UNSAVED = 2


class StartScreen(Menu):
    columns = 5
    tagline = "Home computers, for ten lines of BASIC"
    hint = "Return starts   F10 for help   Drop any file or folder here"

    def __init__(
        self, start: Callable[[Launch], None], bring_back: Callable[[Path], None], browse: Callable[[], None]
    ) -> None:
        titles = {model.name: model.short_title for model in models.everything()}
        cards = [
            Item(
                each.title,
                each.description,
                partial(start, Launch(each.path, each.machine)),
                each.controls,
                titles[each.machine],
                pygame.image.load(each.picture) if each.picture.exists() else None,
            )
            for each in shelf().values()
        ]
        buttons = [
            Item(
                f"{title} BASIC",
                f"The {title} at its prompt.",
                partial(start, Launch(machine=name)),
                "F8 stops",
            )
            for name, title in titles.items()
        ]
        buttons.append(Item("Open...", "Run a file, or browse a folder or a zip of programs.", browse))
        for path in work.unsaved()[:MOST_UNSAVED]:
            when = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %B at %H:%M}"
            description = f"The program that you typed and did not save, on {when}."
            label = f"Unsaved {titles.get(work.machine_of(path), '')}"
            buttons.append(Item(label, description, partial(bring_back, path)))
        buttons += [
            Item(path.name, str(path), partial(start, Launch(path))) for path in userdata.recent_files()
        ]
        super().__init__(cards, buttons[: BUTTON_ROWS * self.columns])
