"""A folder or a zip of programs, as a menu."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path

import pygame

from emu.desktop.launch import Launch
from emu.desktop.surveyor import Survey, Surveyor
from emu.loading.collection import open_collection
from emu.loading.notes import summary
from emu.window.bindings import CHORD
from emu.window.menu import Item, Menu


class Gallery(Menu):
    hint = f"Return starts   {CHORD}+N: the next entry   F10: the whole README"
    card_rows = 3

    def __init__(self, path: Path, launch: Launch, start: Callable[[Launch], None]) -> None:
        self._launch = launch
        self.heading = path.resolve().name
        self._entries = open_collection(path)
        self._start = start
        self._surveyor = Surveyor(path, launch.machine)
        self._shown: set[int] = set()  # the entries whose cards have their findings
        cards = [Item(entry.name, "", partial(self.play, index)) for index, entry in enumerate(self._entries)]
        super().__init__(cards, [])

    @property
    def title(self) -> str:
        return f"{self.heading} - F10 for help"

    @property
    def instructions(self) -> str:
        return f"{self._entries[self.chosen].name}\n\n{self._notes}" if self._notes else ""

    @property
    def _survey(self) -> Survey:
        return self._surveyor.found.get(self.chosen, Survey())

    @property
    def _notes(self) -> str:
        return self._entries[self.chosen].readme.shown or self._survey.description

    def play(self, index: int) -> None:
        """The choice moves on even if the entry cannot be run, so that the next can be."""
        self.chosen = index % len(self._entries)
        self._start(replace(self._launch, entry=self._entries[self.chosen]))

    def update(self) -> None:
        """Only what is in view, and the page after it, is looked at."""
        last = max(self.boxes, default=0)
        ahead = range(last, min(last + self.columns * self.card_rows + 1, len(self.cards)))
        self._surveyor.work_on([self.chosen, *self.boxes, *ahead])
        for index in self._surveyor.found.keys() - self._shown:
            survey, card = self._surveyor.found[index], self.cards[index]
            card.tag = "unusable" if survey.problem else f"{survey.machine} {survey.category}".strip()
            card.note = survey.failure
            card.picture = pygame.image.load(BytesIO(survey.png)) if survey.png else None
            self._shown.add(index)
        entry = self._entries[self.chosen]
        opening = summary(entry.readme.text or self._notes)
        self.cards[self.chosen].description = self._survey.problem or opening or entry.member
        self.tagline = f"{self.chosen + 1} of {len(self.cards)}"

    def appearance(self) -> Hashable:
        return self.chosen, len(self._shown)

    def close(self) -> None:
        self._surveyor.close()
