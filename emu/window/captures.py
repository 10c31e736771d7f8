"""The window's keys that move something into or out of the machine: text, snapshots, pictures and films."""

from __future__ import annotations

from pathlib import Path

import pygame

from emu.control.controller import Controller
from emu.desktop.outputs import Outputs
from emu.host import userdata
from emu.window.bindings import CHORD

SNAPSHOT_SUFFIX = ".snapshot"


class Captures:
    def __init__(self, controller: Controller, outputs: Outputs) -> None:
        self._controller = controller
        self._session = controller.session
        self._title = controller.session.plan.title
        self._outputs = outputs

    def _say(self, text: str) -> None:
        self._session.transcript.add("status", text)

    def paste_clipboard(self) -> None:
        if text := pygame.scrap.get_text():
            self._controller.paste(text)
        else:
            self._say("There is no text to paste")

    def copy_screen(self) -> None:
        self._copy(self._session.text(), "screen")

    def copy_listing(self) -> None:
        self._copy(self._session.listing(), "listing")

    def _copy(self, text: str, what: str) -> None:
        if text:
            pygame.scrap.put_text(text)
        self._say(f"Copied the {what}" if text else f"The {what} has no text to copy")

    def save_snapshot(self) -> None:
        path = userdata.new_file("snapshots", self._title, SNAPSHOT_SUFFIX)
        path.write_bytes(self._session.snapshot())
        self._saved(path)

    def open_snapshot(self) -> None:
        if snapshots := userdata.newest("snapshots", self._title):
            self._controller.go_back(snapshots[0].read_bytes())
            self._say("Back at the snapshot")
        else:
            self._say(f"There is no snapshot of this program. {CHORD}+S saves one.")

    def screenshot(self) -> None:
        path = userdata.new_file("screenshots", self._title, ".png")
        self._session.screenshot(path)
        self._saved(path)

    def film(self) -> None:
        if self._session.film is None:
            self._session.start_film()
            self._say(f"Recording a GIF. {CHORD}+G ends it.")
        else:
            self._saved(self._outputs.end_film())

    def _saved(self, path: Path) -> None:
        self._say(f"Saved {path}")
        print(f"Saved {path}", flush=True)
