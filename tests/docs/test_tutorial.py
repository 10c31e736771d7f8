"""Follows docs/tutorial.md from top to bottom, with the files, commands and output that the page shows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pygame
import pytest
from PIL import Image

from emu.cli import main
from emu.window.app import App
from tests.editor import editor
from tests.places import ROOT

PAGE = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
SOURCE = Path("updraft.ten")
MOST_FRAMES = 1000


def block(kind):
    (text,) = [text for each, text in BLOCKS if each == kind]
    return text


def commands(session):
    """Each command's words, and the output that is shown for it."""
    for step in re.split(r"^\$ ", session.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        yield shlex.split(command), shown


def as_pattern(shown):
    return re.escape(shown).replace(re.escape("...\n"), ".*")


def without_figures(table):
    """A profile's times follow the fitted costs, which may be refined."""
    return re.sub(r"(?<=^ row \d\d)[\d.%▒ ]+", " ", table, flags=re.MULTILINE)


def until(app, condition):
    for _ in range(MOST_FRAMES):
        app.tick()
        if condition(app.player.session):
            return
    raise AssertionError(f"it never happened:\n{app.player.session.text()}")


def tap(app, key, character=""):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, scancode=key, mod=0, unicode=character))
    pygame.event.post(pygame.Event(pygame.KEYUP, key=key, scancode=key, mod=0))
    app.tick()


def is_flying(session):
    return "gull" in session.variables


def mend_and_debug(app):
    until(app, lambda session: "Type mismatch in 0" in session.text())
    SOURCE.write_text(block("ten"), encoding="utf-8")
    until(app, is_flying)
    session = app.player.session
    tap(app, pygame.K_F12)
    view = app.player.panel.source
    wanted = [row.text.strip() for row in view.listing.rows].index(re.search(r"Choose `(.*?)`", PAGE)[1])
    for _ in range(wanted - view.index):
        tap(app, pygame.K_DOWN)
    tap(app, pygame.K_b)
    tap(app, pygame.K_c)
    until(app, lambda session: session.debugger.stopped)
    before = session.variables["height"]
    tap(app, pygame.K_e)
    for character in re.search(r"type `(.*?)`", PAGE)[1]:
        tap(app, ord(character), character)
    tap(app, pygame.K_RETURN)
    tap(app, pygame.K_s)
    assert session.variables["height"] == before + 10


def at_the_window(app):
    """Takes the place of the window's own loop, which waits for a person."""
    try:
        if app.preferences.watch:
            mend_and_debug(app)
        else:
            until(app, is_flying)
    finally:
        app.close()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr("sys.stdin", None)
    monkeypatch.setattr("emu.window.watch.SETTLING", 0)
    monkeypatch.setattr(App, "run", at_the_window)

    def run(words, shown):
        if words[0] == "pytest":
            subprocess.run([sys.executable, "-m", *words], check=True)
            return
        assert main(words[1:]) == (": error: " in shown), words
        output = capsys.readouterr().out
        if "profile" in words:
            shown, output = without_figures(shown), without_figures(output)
        assert re.fullmatch(as_pattern(shown), output, re.DOTALL), output

    return run


@pytest.fixture
def edit():
    """Types the source into an editor that runs the language server, and saves it."""
    with editor() as client:

        def edit(text):
            SOURCE.write_text(text, encoding="utf-8")
            return client.write(SOURCE, text), client.lengths()

        yield edit


def test_the_tutorial_works_as_written(run, edit):
    edit("")
    for kind, text in BLOCKS:
        if kind == "ten":
            findings, lengths = edit(text)
            assert findings == []
        elif kind == "lengths":
            assert re.fullmatch(as_pattern(text), "\n".join(lengths), re.DOTALL)
        elif kind == "diff":
            old, new = (row[1:] for row in text.splitlines())
            (finding,), _ = edit(block("ten").replace(old, new))
            assert finding["message"] in PAGE
        elif kind == "python":
            Path("test_updraft.py").write_text(text, encoding="utf-8")
        elif kind == "packed":
            assert Path("updraft.txt").read_text(encoding="utf-8") == text
        else:
            for words, shown in commands(text):
                run(words, shown)
    ZipFile("updraft.zip").extract("screenshot.gif")
    with Image.open("screenshot.gif") as made, Image.open(ROOT / "docs/pictures/tutorial.gif") as pictured:
        assert made.size == pictured.size
        assert made.n_frames > 100
