"""The panel as a whole, and its keys."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress

import pygame

from emu.control.controller import Controller
from emu.window.debugger import views
from emu.window.debugger.source import SourceView
from emu.window.keyboard import legend
from emu.window.lettering import ACCENT, ALARM, FAINT, NIGHT, PANEL, WIDTH, Pen
from emu.window.prompt import Prompt

LEAST_COLUMNS = 42  # of text: with room for that many at twice the size, the letters are doubled
PAGE, WHEEL_ROWS = 10, 3
MOVES = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_LEFT: -PAGE, pygame.K_RIGHT: PAGE}
KEYS_PAUSED = "S step  C continue  B break  I break if", "W watch  V stop on change  E set  M go to"
KEYS_RUNNING = "", "F7 pauses. Click a row to break at it."


class DebugPanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._session = session = controller.session
        self._debugger = session.debugger
        self.source = SourceView(session)
        self._variables = views.VariablesView(session, lambda: self.source.listing)
        self._memory = views.MemoryView(session)
        self._views = [self._variables, self._memory, views.CharactersView(session)]
        if session.machine.video_memory() is not None:
            self._views.insert(2, views.VideoMemoryView(session))
        if session.machine.sprites() is not None:
            self._views.append(views.SpritesView(session))
        self.view = self._views[0]
        self._prompt: Prompt | None = None
        self.problem = ""
        self._tabs: list[tuple[pygame.Rect, views.View]] = []
        self._lower = pygame.Rect(0, 0, 0, 0)
        self._events = 0

    def take_over(self, old: DebugPanel) -> None:
        """The program has been reloaded. What the user set up stays, as far as it still applies."""
        self._variables.watches = old._variables.watches
        for expression in old._debugger.changes:
            self._debugger.break_on_change(expression)
        for (line, statement), condition in old._debugger.conditions.items():
            with suppress(ValueError):
                self._debugger.break_at(line, statement, condition.text if condition else None)

    # Events

    @property
    def has_the_keys(self) -> bool:
        return self._controller.pace.paused

    def handle(self, event: pygame.Event) -> bool:
        """True if the event was the panel's."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.source.click(event.pos)
            self.view = next((view for box, view in self._tabs if box.collidepoint(event.pos)), self.view)
        elif event.type == pygame.MOUSEWHEEL:
            below = self._lower.collidepoint(pygame.mouse.get_pos())
            (self.view.scroll if below else self.source.move)(-WHEEL_ROWS * event.y)
        elif event.type == pygame.KEYDOWN and self.has_the_keys:
            self.problem = ""
            self._answer(self._prompt, event) if self._prompt else self._key(event)
        else:
            return False
        self._events += 1
        return True

    def _key(self, event: pygame.Event) -> None:
        key, letter, shift = event.key, legend(event), event.mod & pygame.KMOD_SHIFT
        questions: dict[str, tuple[str, Callable[[str], None]]] = {
            "i": ("Break here if", self._break_if),
            "w": ("Watch", self._watch),
            "v": ("Stop on a change of", self._stop_on_change),
            "e": ("Set name=value", self._set),
            "m": ("Address", self._go_to),
        }
        if key in MOVES and shift:
            self.view.scroll(self.view.rows * (1 if MOVES[key] > 0 else -1))
        elif key in MOVES:
            self.source.move(MOVES[key])
        elif key == pygame.K_TAB:
            self.view = self._views[(self._views.index(self.view) + (-1 if shift else 1)) % len(self._views)]
        elif letter == "s" or key == pygame.K_SPACE:
            self.source.chosen = None
            self._controller.step()
        elif letter == "c" or key == pygame.K_RETURN:
            self.source.chosen = None
            self._controller.pause()
        elif letter == "b":
            self.source.toggle(self.source.statement)
        elif letter in questions:
            self._prompt = Prompt(*questions[letter])

    def _answer(self, prompt: Prompt, event: pygame.Event) -> None:
        """A wrong answer stays, to be mended."""
        if event.key not in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
            prompt.edit(event)
            return
        try:
            if event.key != pygame.K_ESCAPE and prompt.text.strip():
                prompt.accept(prompt.text.strip())
            self._prompt = None
        except ValueError as error:
            self.problem = str(error)

    def _break_if(self, condition: str) -> None:
        if not (place := self.source.statement):
            raise ValueError("there is no statement here")
        self._debugger.break_at(place.line, place.statement, condition)

    def _watch(self, expression: str) -> None:
        """Given a second time, it is taken away."""
        watches = self._variables.watches
        (watches.remove if expression in watches else watches.append)(expression)
        self.view = self._variables

    def _stop_on_change(self, expression: str) -> None:
        self._debugger.break_on_change(expression, expression not in self._debugger.changes)
        self.view = self._variables

    def _set(self, assignment: str) -> None:
        name, equals, expression = assignment.partition("=")
        if not equals or isinstance(value := self._debugger.evaluate(expression), list):
            raise ValueError('write it as A=1, or N$(2)="X"')
        try:
            self._session.variables[name] = value
        except KeyError:
            raise ValueError(f"there is no variable {name}") from None
        self.view = self._variables

    def _go_to(self, expression: str) -> None:
        if not isinstance(address := self._debugger.evaluate(expression), int):
            raise ValueError("an address is a whole number")
        self.view = view = self.view if isinstance(self.view, views.MemoryView) else self._memory
        view.show(address)

    # Drawing

    def appearance(self) -> Hashable:
        """It need not be drawn again until this changes."""
        machine = self._session.machine
        return machine.blocked or machine.clock.now, self._debugger.place, self._events

    def draw(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        surface.set_clip(area)
        surface.fill(NIGHT)
        pen = Pen(surface, max(area.width // (LEAST_COLUMNS * WIDTH), 1))
        inside = area.inflate(-pen.column, -pen.row)
        upper = inside.move_to(height=inside.height // 2)
        self.source.draw(pen, upper)
        self._draw_tabs(pen, pygame.Rect(area.x, upper.bottom, area.width, pen.row * 7 // 5))
        top, footer = upper.bottom + pen.row * 9 // 5, inside.bottom - 2 * pen.row + 2 * pen.scale
        self._lower = pygame.Rect(inside.x, top, inside.width, max(footer - top - pen.row // 2, 0))
        self.view.draw(pen, self._lower)
        self._draw_footer(pen, inside.x, footer, inside.width)
        surface.set_clip(None)

    def _draw_tabs(self, pen: Pen, bar: pygame.Rect) -> None:
        pen.surface.fill(PANEL, bar)
        x, self._tabs = bar.x + pen.column // 2, []
        for view in self._views:
            end = pen.write(view.title, x, bar.y + 3 * pen.scale, ACCENT if view is self.view else FAINT)
            self._tabs.append((pygame.Rect(x, bar.y, end - x, bar.height), view))
            x = end + pen.column

    def _draw_footer(self, pen: Pen, x: int, y: int, room: int) -> None:
        if self._prompt and self.has_the_keys:
            pen.write(
                self.problem or "Return accepts, Esc cancels", x, y, ALARM if self.problem else FAINT, room
            )
            self._prompt.draw(pen, x, y + pen.row, room)
            return
        for row, keys in enumerate(KEYS_PAUSED if self.has_the_keys else KEYS_RUNNING):
            pen.write(keys, x, y + row * pen.row, FAINT, room)
