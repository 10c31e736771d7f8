"""A page of things to choose from: cards with pictures, which scroll, and buttons below them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Set
from dataclasses import dataclass
from math import ceil

import pygame

from emu.window.lettering import ACCENT, CHOSEN, FAINT, NIGHT, PANEL, TEXT, Pen, scale_for
from emu.window.scene import Scene

DESCRIPTION_ROWS = 3
CHOOSE = ("return", "enter", "space", "fire")


@dataclass
class Item:
    label: str
    description: str
    choose: Callable[[], None]
    note: str = ""  # a line under the description
    tag: str = ""  # in the corner of the picture
    picture: pygame.Surface | None = None


class Menu(Scene):
    heading = "Tenliner"
    tagline = ""
    hint = ""
    columns = 4
    card_rows = 2  # that are shown at once

    def __init__(self, cards: list[Item], buttons: list[Item]) -> None:
        self.cards = cards
        self.items = cards + buttons
        self.chosen = 0
        self.boxes: dict[int, pygame.Rect] = {}  # of the items that are shown
        self._first_row = 0
        self._switches: dict[int, Set[str]] = {}

    # Choosing

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.act(pygame.key.name(event.key))
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self.act("up" if event.y > 0 else "down")
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            for index, box in self.boxes.items():
                if box.collidepoint(event.pos):
                    self.chosen = index
                    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                        self.act("return")

    def gamepad(self, pad: int, switches: Set[str]) -> None:
        closed, self._switches[pad] = switches - self._switches.get(pad, set()), switches
        for switch in closed:
            self.act(switch)

    def act(self, key: str) -> None:
        last, page = len(self.items) - 1, self.columns * self.card_rows
        steps = {
            "left": -1,
            "right": 1,
            "tab": 1,
            "page up": -page,
            "page down": page,
            "home": -last,
            "end": last,
        }
        if key in CHOOSE:
            self.items[self.chosen].choose()
        elif key in steps:
            self.chosen = min(max(self.chosen + steps[key], 0), last)
        elif key in ("up", "down"):
            rows = self._rows()
            row = next(number for number, indices in enumerate(rows) if self.chosen in indices)
            to = rows[min(max(row + (1 if key == "down" else -1), 0), len(rows) - 1)]
            self.chosen = to[min(self.chosen - rows[row].start, len(to) - 1)]
        elif len(key) == 1:  # the next item that starts with this letter
            order = [*range(self.chosen + 1, last + 1), *range(self.chosen + 1)]
            self.chosen = next(
                (at for at in order if self.items[at].label.lower().startswith(key)), self.chosen
            )

    def _rows(self) -> list[range]:
        parts = (0, len(self.cards)), (len(self.cards), len(self.items))
        return [
            range(at, min(at + self.columns, end))
            for start, end in parts
            for at in range(start, end, self.columns)
        ]

    # Drawing

    def appearance(self) -> Hashable:
        return self.chosen

    def draw(self, surface: pygame.Surface) -> pygame.Rect:
        surface.fill(NIGHT)
        pen = Pen(surface, scale_for(surface.size))
        page = self._lay_out(pen, surface.get_rect())
        end = Pen(surface, pen.scale * 2).write(self.heading, page.x, page.y, ACCENT, page.width * 2 // 3)
        pen.write(self.tagline, x := end + 2 * pen.column, page.y + 7 * pen.scale, FAINT, page.right - x)
        for index, box in self.boxes.items():
            self._draw_item(pen, self.items[index], box, index == self.chosen)
        chosen, y = self.items[self.chosen], page.bottom - (DESCRIPTION_ROWS + 3) * pen.row + pen.row // 2
        lines = pen.wrap(chosen.description[:1000], page.width)[:DESCRIPTION_ROWS]
        for row, line in enumerate(lines):
            pen.write(line, page.x, y + row * pen.row)
        pen.write(chosen.note, page.x, y + len(lines) * pen.row + 2 * pen.scale, ACCENT, page.width)
        pen.write(self.hint, page.x, page.bottom - pen.row + 2 * pen.scale, FAINT, page.width)
        return surface.get_rect()

    def _lay_out(self, pen: Pen, window: pygame.Rect) -> pygame.Rect:
        """The pictures get whatever room the text leaves."""
        rows, all_card_rows = self._rows(), ceil(len(self.cards) / self.columns)
        shown = min(self.card_rows, all_card_rows)
        if self.chosen < len(self.cards):
            row = self.chosen // self.columns
            self._first_row = min(max(self._first_row, row - shown + 1), row)
        rows = rows[self._first_row : self._first_row + shown] + rows[all_card_rows:]
        gap, label, heading = pen.column, pen.row * 8 // 5, pen.row * 5 // 2
        fixed = heading + (DESCRIPTION_ROWS + 3) * pen.row + len(rows) * (label + gap)
        tallest = max((window.height - 3 * gap - fixed) // shown, 0)
        width = max(
            min((window.width - (self.columns + 3) * gap) // self.columns, tallest * 8 // 5), 12 * pen.column
        )
        height = min(width * 3 // 4, tallest)
        page = pygame.Rect(0, 0, self.columns * (width + gap) - gap, fixed + shown * height).move_to(
            center=window.center
        )
        y, self.boxes = page.y + heading, {}
        for indices in rows:
            size = label + height * (indices.start < len(self.cards))
            for column, index in enumerate(indices):
                self.boxes[index] = pygame.Rect(page.x + column * (width + gap), y, width, size)
            y += size + gap
        return page

    def _draw_item(self, pen: Pen, item: Item, box: pygame.Rect, chosen: bool) -> None:
        pen.box(box, CHOSEN if chosen else PANEL)
        label = box.move_to(height=pen.row * 8 // 5).move_to(bottom=box.bottom).inflate(-pen.column, 0)
        if item.picture:
            size = box.width, label.top - box.top
            pen.surface.blit(pygame.transform.smoothscale(item.picture.convert(pen.surface), size), box)
        pen.write(item.label, label.x + pen.scale, label.centery - 7 * pen.scale // 2, TEXT, label.width)
        if item.tag:
            tag = pygame.Rect(0, 0, (len(item.tag) + 1) * pen.column, pen.row).move_to(
                bottomright=(box.right, label.top)
            )
            pen.surface.fill(CHOSEN if chosen else PANEL, tag.clip(box))
            pen.centre(item.tag, tag.move(0, pen.scale).clip(box), FAINT)
        if chosen:
            pygame.draw.rect(
                pen.surface, ACCENT, box.inflate(4 * pen.scale, 4 * pen.scale), pen.scale * 3 // 2
            )
