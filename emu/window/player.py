"""A machine in the window."""

from __future__ import annotations

from collections.abc import Hashable, Set
from pathlib import Path

import pygame

from basic.core.clock import SECOND
from emu.control.controller import Controller
from emu.control.pace import Pace
from emu.control.session import Session
from emu.desktop.launch import Launch, instructions_for, plan_for
from emu.desktop.outputs import Outputs
from emu.desktop.work import Work
from emu.window.bindings import CHORD
from emu.window.captures import Captures
from emu.window.debugger.panel import DebugPanel
from emu.window.display import Display
from emu.window.keyboard import KeyEvents
from emu.window.notices import Notices
from emu.window.scene import Scene

LONG_COMPUTATION = 4 * SECOND
OFFER_OF_SPEED = (
    "It is computing at the real machine's speed. F9 skips the wait; Shift+F9 does so every time."
)


class Player(Scene):
    def __init__(self, launch: Launch, pace: Pace, display: Display, notices: Notices) -> None:
        saves: list[Path] = []
        self.session = session = Session(plan_for(launch, on_save=saves.append))
        self.launch = launch
        self.controller = Controller(session, pace)
        self.outputs = Outputs(session, launch)
        self.captures = Captures(self.controller, self.outputs)
        self.work = Work(self.controller, launch, saves)
        if self.work.changed_copy:
            session.transcript.notice(f"You saved a changed copy of this program, which {CHORD}+U opens.")
        self.panel: DebugPanel | None = None
        self.debugs_errors = False
        self._pace = pace
        self._display = display
        self._notices = notices
        self._keys = KeyEvents(self.controller.keyboard)
        self._picture = self.controller.picture()
        self._offered_speed = False

    @property
    def title(self) -> str:
        return (
            f"{self.session.plan.title} - {self.session.model.title} - {self._pace} - F8 stops, F10 for help"
        )

    @property
    def instructions(self) -> str:
        return instructions_for(self.launch, self.session.source)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP:
            self._keys.key_up(event)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.controller.keyboard.let_go()
        elif self.panel and self.panel.handle(event):
            pass
        elif event.type == pygame.KEYDOWN and not self._pace.paused:
            self._keys.key_down(event)
        elif event.type == pygame.TEXTINPUT and not self._pace.paused:
            self._keys.text(event.text)

    def gamepad(self, pad: int, switches: Set[str]) -> None:
        self.controller.keyboard.gamepad(pad, switches)

    def update(self) -> None:
        self.controller.frame()
        self._picture = self.controller.picture()
        self.work.note_saves()
        for kind, text in self.outputs.deliver():
            if kind == "error":
                self._point_to_error()
            elif kind in ("notice", "status"):
                self._notices.show(text, lasting=kind == "notice")
        computing = self.controller.activity.computing_for(self.session.machine) > LONG_COMPUTATION
        if computing and self._pace.is_real and not self._pace.auto and not self._offered_speed:
            self._notices.show(OFFER_OF_SPEED)
        self._offered_speed = computing

    def _point_to_error(self) -> None:
        if self.session.debugger.place and not self.panel:
            if self.debugs_errors:
                self.debugger()
            else:
                self._notices.show("F12 shows the statement that failed")

    def appearance(self) -> Hashable:
        return self._picture, self._pace.paused, self.panel and self.panel.appearance()

    def draw(self, surface: pygame.Surface) -> pygame.Rect:
        area = self._display.draw_picture(self._picture)
        if self.panel:
            self.panel.draw(surface, self._display.side(self._picture))
        return area

    def close(self) -> None:
        self.outputs.close()

    def take_over(self, old: Player) -> None:
        """The debugger stays open, and if the program is the same one, it keeps its breakpoints."""
        self.panel = DebugPanel(self.controller)
        if old.panel and (old.launch.path, old.launch.entry) == (self.launch.path, self.launch.entry):
            self.panel.take_over(old.panel)

    # The window's keys, by the names in `bindings`

    def debugger(self) -> None:
        if self.panel:
            self._display.close_side()
            self.panel = None
            self.controller.leave_debugger()
        else:
            self._display.open_side()
            self.panel = DebugPanel(self.controller)
            self.controller.break_in()
