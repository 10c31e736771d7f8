"""The window's main loop: events in, and a frame and its sound out."""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import closing
from pathlib import Path

import pygame

from basic.core.clock import SECOND
from emu.desktop.launch import Launch
from emu.media.errors import LoadError
from emu.window import gamepads
from emu.window.audio import Audio
from emu.window.bindings import Binding, binding_for
from emu.window.display import Display
from emu.window.help import Help
from emu.window.keyboard import as_on_a_pc
from emu.window.navigator import Navigator, Preferences
from emu.window.notices import Notices
from emu.window.player import Player
from emu.window.scene import Scene

MENU_FRAME = 1 / 50
REPEAT = 400, 60  # milliseconds before a held key repeats, and between repeats
REPEATING = pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_BACKSPACE
MOST_LATE = 0.1  # seconds behind, after which it stops trying to catch up


class App:
    def __init__(self, launch: Launch, preferences: Preferences) -> None:
        """A file that cannot be used is refused before any window opens."""
        self.preferences = preferences
        self.pace = preferences.pace
        self.pace.skips_waits = preferences.seconds is not None
        self.notices = Notices()
        self.audio: Audio | None = None
        self.display = Display(preferences.fullscreen, preferences.crt)
        self.navigator = Navigator(launch, preferences, self.display, self.notices)
        self.display.open(self.player.controller.picture() if self.player else None, preferences.scale)
        pygame.key.set_repeat(*REPEAT)
        self._gamepads = gamepads.Gamepads()
        self._running = True
        self._help: Help | None = None
        self._text_is_ours = False  # the last key was the window's, so its character must not be typed
        self._down: dict[int, Callable[[bool], None] | None] = {}  # by scancode, with the action to end
        self._failed = False
        self._shown: Hashable = None

    def run(self) -> bool:
        """Until it is closed. True if --seconds ended it after a BASIC error."""
        # SDL turns SIGINT and SIGTERM into a quit, but not the closing of the terminal.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, lambda *_: self.quit())
        deadline = time.perf_counter()
        try:
            while self._running:
                self.tick()
                now = time.perf_counter()
                frame = self.player.controller.frame_seconds if self.player else MENU_FRAME
                racing = self.pace.racing and self.player and not (self.pace.paused or self._help)
                deadline = now if racing else max(deadline + frame, now - MOST_LATE)
                time.sleep(max(deadline - now, 0))
        finally:
            self.close()
        return self._failed

    def close(self) -> None:
        if self.audio:
            self.audio.close()
        with closing(self.display):
            self.navigator.close()

    @property
    def scene(self) -> Scene:
        return self.navigator.scene

    @property
    def player(self) -> Player | None:
        return self.navigator.player

    def tick(self) -> None:
        for event in pygame.event.get():
            self._attempt(self._handle, as_on_a_pc(event))
        watch = self.navigator.watch
        if watch and watch.saved() and self._attempt(self.navigator.reset):  # or the next save may mend it
            self.notices.show("Reloaded")
        if not self._help:
            self._attempt(self.scene.update)
        self._draw()
        if player := self.player:
            self._play_sound(player)
            seconds, session = self.preferences.seconds, player.session
            if seconds is not None and session.machine.time >= session.started + seconds * SECOND:
                self._running, self._failed = False, bool(session.failure)

    def _attempt(self, action: Callable[..., object], *arguments: object) -> bool:
        """A file that cannot be used is no reason to close the window."""
        try:
            action(*arguments)
        except (LoadError, OSError) as error:
            cause = (
                isinstance(error, OSError)
                and f"{error.filename or 'A file'} cannot be used: {error.strerror}."
            )
            self.notices.show(cause or str(error))
            print(cause or error, file=sys.stderr)
            return False
        return True

    def _play_sound(self, player: Player) -> None:
        # Opening the sound device is slow, so it comes after the first picture.
        if self.audio is None and not self.preferences.mute:
            self.audio = Audio()
        if self.audio:
            if len(samples := player.controller.take_samples()):
                self.audio.play(samples)
            player.controller.audible = self.audio.available and not self.preferences.mute

    def _draw(self) -> None:
        self.display.set_title(f"Tenliner - {self.scene.title}")
        surface = self.display.surface
        look = self.scene, self.scene.appearance(), self.notices.text, surface.size
        if look == self._shown:
            return
        self._shown = look
        area = self.scene.draw(surface)
        if self._help:
            self._help.draw(surface)
        else:
            self.notices.draw(surface, area)
        self.display.window.flip()

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self._help = None
            self.navigator.open_file(Path(event.file))
        elif event.type in gamepads.EVENTS:
            if notice := self._gamepads.handle(event):
                self.notices.show(notice)
            for pad in range(gamepads.MOST):
                self.scene.gamepad(pad, self._gamepads.switches(pad))
        elif event.type == pygame.KEYDOWN:
            if event.scancode not in self._down or self._repeats(event):
                self._down[event.scancode] = None
                self._key_down(event)
        elif event.type == pygame.KEYUP and (action := self._down.pop(event.scancode, None)):
            action(False)
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._shown = None
        elif not (event.type == pygame.TEXTINPUT and self._text_is_ours):
            self.scene.handle(event)

    def _repeats(self, event: pygame.Event) -> bool:
        """Held keys move through the window's own lists. A running machine repeats its keys itself."""
        return event.key in REPEATING and bool(self._help or not self.player or self.pace.paused)

    def _key_down(self, event: pygame.Event) -> None:
        binding, scene, paused = binding_for(event), self.scene, self.pace.paused
        self._text_is_ours, self._shown = True, None
        if self._help and not (binding and binding.action in ("quit", "fullscreen")):
            self._help = self._help if self._help.key(event.key) else None
        elif binding and (action := self._action(binding)):
            self._down[event.scancode] = action if binding.held else None
            action()
        else:
            scene.handle(event)
            self._text_is_ours = (scene, paused) != (self.scene, self.pace.paused)

    def _action(self, binding: Binding) -> Callable[..., None] | None:
        player = self.player
        owners = self, self.navigator, self.scene, *((player.captures, player.controller) if player else ())
        return next(
            (getattr(owner, binding.action) for owner in owners if hasattr(owner, binding.action)), None
        )

    # The window's keys, by the names in `bindings`

    def help(self) -> None:
        self._help = Help(self.scene.instructions, self.player.session.model if self.player else None)
        if self.player:
            self.player.controller.keyboard.let_go()

    def fullscreen(self) -> None:
        self.display.toggle_fullscreen()

    def television(self) -> None:
        self.display.crt = not self.display.crt
        self.notices.show("The look of a CRT" if self.display.crt else "Sharp pixels")

    def mute(self) -> None:
        self.preferences.mute = not self.preferences.mute
        self.notices.show("Muted" if self.preferences.mute else "Sound on")

    def quit(self) -> None:
        self._running = False
