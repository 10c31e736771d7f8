import time
import zipfile
from pathlib import Path

import pygame
import pytest

from emu import Computer, models
from emu.desktop import surveyor
from emu.window.gallery import Gallery
from emu.window.start import StartScreen
from programs import shelf
from tests.emu.window.driving import CHORD


def test_the_start_screen_by_keyboard_mouse_and_gamepad(window):
    shown = window()
    shown.frames(1)
    while shown.app.scene.chosen < len(shelf()):
        shown.tap(pygame.K_DOWN)
    for key in pygame.K_RIGHT, pygame.K_RETURN:
        shown.tap(key)
    assert (shown.session.model.name, shown.app.player.launch.path) == (models.NAMES[1], None)
    shown.tap(pygame.K_h, CHORD)
    shown.post(pygame.MOUSEBUTTONDOWN, pos=shown.app.scene.boxes[4].center, button=1)
    shown.frames(1)
    assert shown.app.player.launch.path == list(shelf().values())[4].path
    shown.tap(pygame.K_h, CHORD)
    shown.post(pygame.JOYBUTTONDOWN, instance_id=0, button=0)
    shown.frames(1)
    assert shown.app.player.launch.path == next(iter(shelf().values())).path


def test_the_start_screen_opens_a_file(window):
    Path("games").mkdir()
    Path("games/mine.bas").write_text('10 SCREEN 0:PRINT"MINE"\n')
    shown = window()
    shown.tap(pygame.K_o)
    shown.tap(pygame.K_RETURN)
    for text in "gam", "nowhere":
        shown.answer("", text)
    assert "nowhere" in shown.app.notices.text
    for _ in "nowhere":
        shown.tap(pygame.K_BACKSPACE)
    shown.answer("", "mi")
    shown.until(lambda: "MINE" in shown.session.text())


def test_a_path_that_is_typed_or_pasted_shows_what_it_leads_to(window, monkeypatch):
    Path("games").mkdir()
    for name in "a.bas", "a.bas.old", "extra.bas", "other.txt":
        Path("games", name).write_text(f'10 SCREEN 0:PRINT"{name}!"\n')
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: '"games/a.b"\n')
    shown = window()
    shown.tap(pygame.K_f, CHORD)
    shown.tap(pygame.K_v, CHORD)
    assert [Path(name).name for name in shown.app.scene.names] == ["a.bas", "a.bas.old", "extra.bas"]
    shown.answer("", "as")
    shown.until(lambda: "a.bas!" in shown.session.text())


def test_a_game_waits_while_a_file_is_chosen(window):
    shown = window("msx", "10 GOTO 10")
    session = shown.session
    shown.tap(pygame.K_f, CHORD)
    before = session.seconds
    shown.frames(5)
    assert session.seconds == before
    shown.tap(pygame.K_ESCAPE)
    assert (shown.session, session.seconds > before) == (session, True)


@pytest.fixture(params=["folder", "zip"])
def contest(request, tmp_path):
    files = {
        "apple/apple.bas": b'10 SCREEN 1:PRINT"APPLE"\n',
        "apple/README.md": b"# Apple\n![a picture](a.png)\nCatch the **apples**.",
        "broken/broken.prg": b"\x01",
        "cherry/cherry.bas": b'10 scnclr:print"cherry":a=1/0\n',
    }
    with zipfile.ZipFile(tmp_path / "contest.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
        archive.extractall(tmp_path / "contest")
    return tmp_path / ("contest.zip" if request.param == "zip" else "contest")


def test_one_key_goes_through_a_collection_and_past_a_bad_file(window, contest):
    shown = window(path=contest)
    shown.tap(pygame.K_RETURN)
    shown.until(lambda: "APPLE" in shown.session.text())
    assert "Catch the" in shown.app.scene.instructions
    shown.tap(pygame.K_n, CHORD)
    assert "broken" in shown.app.notices.text
    shown.tap(pygame.K_n, CHORD)
    shown.until(lambda: "CHERRY" in shown.session.text())
    shown.tap(pygame.K_h, CHORD)
    assert (type(shown.app.scene), shown.app.scene.chosen) == (Gallery, 2)
    shown.tap(pygame.K_h, CHORD)
    assert type(shown.app.scene) is StartScreen


def test_pictures_arrive_in_the_background_and_are_cached(window, contest, monkeypatch):
    shown = window(path=contest)
    cards = shown.app.scene.cards
    shown.until(lambda: time.sleep(0.02) or all(card.tag for card in cards))
    assert [(card.tag, bool(card.picture)) for card in cards] == [
        ("MSX PUR-80", True),
        ("unusable", False),
        ("Plus/4 PUR-80", True),
    ]
    assert (cards[0].description, cards[2].note) == (
        "Catch the apples.",
        "It stopped: ?DIVISION BY ZERO ERROR IN 10",
    )
    monkeypatch.setattr(surveyor, "Session", None)
    assert surveyor.survey(contest, None, 0).png.startswith(b"\x89PNG")


def test_an_entry_with_a_loader_is_pictured_and_measured_by_its_game(tmp_path):
    image = tmp_path / "contest/game.dsk"
    image.parent.mkdir()
    image.touch()
    computer = Computer("msx", image)
    computer.type(f'1SAVE"NEW":ERROR 5:\'{"*" * 90}\nSAVE"GAME"\nNEW\n1RUN"GAME"\nSAVE"AUTOEXEC.BAS"\n')
    computer.run_until_idle(60)
    before = image.read_bytes()
    found = surveyor.survey(image.parent, None, 0)
    assert (found.category, found.failure) == ("PUR-120", "It stopped: Illegal function call in 1")
    assert image.read_bytes() == before


def test_a_loose_entry_reads_the_files_beside_it_and_leaves_them_alone(tmp_path):
    (folder := tmp_path / "contest").mkdir()
    (folder / "level.dat").write_text("5\n")
    rows = 'OPEN "LEVEL.DAT" FOR INPUT AS 1: INPUT #1, n: CLOSE: KILL "LEVEL.DAT": ERROR n'
    (folder / "game.ten").write_text(f"ten 2 msx\ndescription: Reads a level.\n{rows}")
    found = surveyor.survey(folder, None, 0)
    assert found.description == "Reads a level."
    assert "Illegal function call" in found.failure
    assert (folder / "level.dat").exists()


def test_only_the_entries_in_view_are_looked_at(window, monkeypatch):
    asked = set()
    monkeypatch.setattr(surveyor.Surveyor, "work_on", lambda _, wanted: asked.update(wanted))
    for number in range(500):
        Path(f"entry{number:03}.bas").write_text(f"10 PRINT {number}\n")
    shown = window(path=Path())
    shown.tap(pygame.K_END)
    shown.frames(2)
    assert (len(shown.app.scene.cards), 499 in asked, len(asked) < 50) == (500, True, True)
