"""Looks after a program that the user types or edits, so that it is not lost when its machine goes."""

from __future__ import annotations

from itertools import chain
from pathlib import Path

from emu import loading
from emu.control.controller import Controller
from emu.desktop.launch import Launch, changed_copy
from emu.host import userdata

KIND = "unsaved"


def unsaved(machine: str = "") -> list[Path]:
    """The programs that were kept, the newest first."""
    return userdata.newest(KIND, machine)


def machine_of(kept: Path) -> str:
    return kept.name.partition("-")[0]


class Work:
    def __init__(self, controller: Controller, launch: Launch, saves: list[Path]) -> None:
        """The drives add to `saves` each host file that they write."""
        self._controller = controller
        self._session = controller.session
        self._saves = saves
        self._mentioned: set[Path] = set()
        self._safe = self._session.listing()  # as it was loaded, or last saved
        self.changed_copy = changed_copy(launch, self._session.source)

    def mark_safe(self) -> None:
        self._safe = self._session.listing()

    def note_saves(self) -> None:
        """Say where each file went. What a running program keeps writing is mentioned once."""
        saves, self._saves[:] = dict.fromkeys(self._saves), []
        for path in saves:
            is_program = self._holds_the_program(path)
            if is_program:
                self.mark_safe()
                userdata.remember(path)
            if is_program or path not in self._mentioned:
                self._mentioned.add(path)
                elsewhere = path.is_relative_to(userdata.folder())
                remark = " The files that the program came with are not changed." * elsewhere
                self._session.transcript.add("notice", f"Saved in {path}.{remark}")

    def _holds_the_program(self, path: Path) -> bool:
        """On an image, it may be any of the files."""
        if not self._controller.edited:
            return False
        machine, listing = self._session.model.name, self._session.listing()
        try:
            programs = loading.choose(path, machine).programs
            choices = (loading.choose(path, machine, name) for name in programs if len(programs) > 1)
            return any(choice.text() == listing for choice in chain([loading.choose(path, machine)], choices))
        except loading.LoadError:
            return False

    def keep(self) -> Path | None:
        """Save it, if there is anything unsaved."""
        self.note_saves()
        session, model = self._session, self._session.model
        if not self._controller.edited or session.listing() in ("", self._safe):
            return None
        # Tokenised, because not every program would load from text as the same bytes.
        path = userdata.new_file(KIND, model.name, model.files().tokenised)
        loading.save(model.name, session.machine.basic.program.stored(), path, ram=session.machine.setup.ram)
        return path
