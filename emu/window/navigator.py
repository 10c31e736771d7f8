"""What the window shows, and going from one thing to another without losing the user's work."""

from __future__ import annotations

import random
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from emu import loading
from emu.control.pace import Pace
from emu.desktop import work
from emu.desktop.launch import Launch
from emu.host import userdata
from emu.loading.collection import is_collection
from emu.window.bindings import CHORD
from emu.window.chooser import Chooser
from emu.window.display import Display
from emu.window.notices import Notices
from emu.window.player import Player
from emu.window.scene import Scene
from emu.window.start import StartScreen
from emu.window.watch import Watch
from programs import FOLDER

if TYPE_CHECKING:
    from emu.window.gallery import Gallery

RANDOM_SEEDS = 6000  # two minutes of frames: longer, and TIME would be larger than games expect


@dataclass
class Preferences:
    pace: Pace = field(default_factory=Pace)
    scale: int | None = None
    fullscreen: bool = False
    crt: bool = False
    mute: bool = False
    watch: bool = False
    debug: bool = False
    seconds: float | None = None
    seeded: bool = False


class Navigator:
    def __init__(self, launch: Launch, preferences: Preferences, display: Display, notices: Notices) -> None:
        """A file that cannot be used is refused before the window opens."""
        self._preferences = preferences
        self._display = display
        self._notices = notices
        self._options = launch  # what the command line says, for whichever program starts first
        self._gallery: Gallery | None = None  # that is shown, or that the running program came from
        self.watch: Watch | None = None
        self._scene = Scene()
        self._chooser: Chooser | None = None  # it covers the scene, which waits
        self._kept: Path | None = None  # the unsaved work of the scene before this one
        if launch.path or launch.machine or launch.replay:
            self.start(launch)
        else:
            self.home()

    @property
    def scene(self) -> Scene:
        return self._chooser or self._scene

    @property
    def player(self) -> Player | None:
        return self.scene if isinstance(self.scene, Player) else None

    def start(self, wanted: Launch) -> None:
        """Run a program, or show a collection."""
        if wanted.path and not (wanted.entry or wanted.program) and is_collection(wanted.path):
            from emu.window.gallery import Gallery

            self._gallery = Gallery(wanted.path, wanted, self.start)
            self._show(self._gallery)
            userdata.remember(wanted.path)
        else:
            self._play(self._open(wanted))

    def open_file(self, path: Path) -> None:
        self.start(Launch(path))

    def bring_back(self, path: Path) -> None:
        """At the prompt, as it was: it is not run."""
        machine = work.machine_of(path)
        player = self._open(Launch(machine=machine, ram=loading.choose(path, machine).ram))
        player.session.load(path)
        player.work.mark_safe()
        self._play(player)
        self._notices.show("Your unsaved program is back. LIST shows it.")

    def close(self) -> None:
        with closing(self._scene):  # its recordings are written even if the work cannot be kept
            self._keep_work()

    def _open(self, wanted: Launch) -> Player:
        launch, preferences = self._options.with_program_of(wanted), self._preferences
        if not preferences.seeded:
            launch = replace(launch, seed=random.randrange(RANDOM_SEEDS))
        player = Player(launch, preferences.pace, self._display, self._notices)
        player.debugs_errors = preferences.debug
        self._options = launch.for_the_next()
        return player

    def _play(self, player: Player) -> None:
        old, launch, path = self._scene, player.launch, player.launch.path
        self._gallery = self._gallery if launch.entry else None
        if path and path.parent != FOLDER:
            userdata.remember(path)
        self._notices.clear()
        self._notices.show(self._greeting(player))
        self._show(player)
        if self._preferences.watch and (origin := launch.origin):
            included = player.session.source.included if player.session.source else []
            self.watch = Watch([origin, *(origin.parent / name for name in included)])
        if isinstance(old, Player) and old.panel:
            player.take_over(old)

    def _greeting(self, player: Player) -> str:
        if player.launch.entry:
            offer = "its instructions" if player.instructions else "help"
            return f"{player.session.plan.title}. F10 for {offer}, {CHORD}+N for the next."
        has_unsaved = not player.launch.path and work.unsaved(player.session.model.name)
        return (
            f"{CHORD}+U brings back your unsaved program. " * bool(has_unsaved)
            + "F8 stops a program, F9 is flat out, F10 for help"
        )

    def _show(self, scene: Scene) -> None:
        """If there is work that cannot be kept, the scene stays as it is."""
        self._kept = self._keep_work()
        with closing(self._scene):
            self._scene, self._chooser, self.watch = scene, None, None
            if not self.player:
                self._display.close_side()

    def _keep_work(self) -> Path | None:
        kept = self._scene.work.keep() if isinstance(self._scene, Player) else None
        if kept:
            self._notices.show(f"What you typed is kept. {CHORD}+U brings it back.")
            with suppress(OSError):  # the terminal may have been closed
                print(f"The program that you typed is kept in {kept}", flush=True)
        return kept

    # The window's keys, by the names in `bindings`

    def home(self) -> None:
        """From an entry, back to its collection."""
        self._gallery = self._gallery if self.player else None
        self._show(self._gallery or StartScreen(self.start, self.bring_back, self.choose_file))

    def choose_file(self) -> None:
        folder = Path.cwd()
        if player := self.player:
            player.controller.keyboard.let_go()
            if (path := player.launch.path) and path.parent != FOLDER:
                folder = path.absolute().parent
        self._chooser = Chooser(folder, self.open_file, self._close_chooser)

    def _close_chooser(self) -> None:
        self._chooser = None

    def next_entry(self) -> None:
        self._step(1)

    def previous_entry(self) -> None:
        self._step(-1)

    def _step(self, entries: int) -> None:
        if self._gallery:
            self._gallery.play(self._gallery.chosen + entries)
        else:
            self._notices.show("No collection is open. Drop a folder or a zip on the window.")

    def recover(self) -> None:
        """What was offered last: work just left, the changed copy of this file, or older work."""
        player = self.player
        if self._kept:
            self.bring_back(self._kept)
        elif player and player.work.changed_copy:
            self.start(replace(player.launch, copy=player.work.changed_copy))
        elif unsaved := work.unsaved(player.session.model.name if player else ""):
            self.bring_back(unsaved[0])
        else:
            self._notices.show("There is no unsaved program")

    def reset(self) -> None:
        if self.player:
            self.start(self.player.launch)
