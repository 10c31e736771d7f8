import numpy as np
import pygame
import pytest

from emu import models

SOURCE = """ten 1 msx
' Counts up
    score = 0
again:
    score = score + 1 : twice = score * 2
    IF score < 900 THEN
        GOSUB rest
        GOTO again
    END IF
    END
rest:
    RETURN"""


@pytest.fixture
def paused(window):
    shown = window(listing=SOURCE, path="count.ten")
    shown.frames(10)
    shown.tap(pygame.K_F12)
    return shown


def go_on(shown):
    shown.tap(pygame.K_c, text="c")
    shown.until(lambda: shown.app.pace.paused)


def test_it_steps_breaks_and_opens_on_an_error(window):
    shown = window("msx", "10 A=A+1:B=A*2:IF A<50 THEN 10\n20 C=1/0", debug=True)
    shown.frames(5)
    shown.tap(pygame.K_F12)
    shown.until(lambda: shown.session.debugger.place.text == "A=A+1" or shown.tap(pygame.K_s, text="s"))
    shown.tap(pygame.K_b)
    before = shown.session.variables["A"]
    go_on(shown)
    assert shown.session.variables["A"] == before + 1
    shown.tap(pygame.K_F12)
    shown.until(lambda: shown.app.player.panel)
    assert shown.session.debugger.place.text == "C=1/0"


def test_a_ten_program_is_shown_as_its_source(paused):
    listing = paused.app.player.panel.source.listing
    assert [row.text for row in listing.rows] == [*SOURCE.split("\n"), ""]
    assert [listing.text_of(place) for place in listing.rows[4].statements] == [
        "score = score + 1",
        "twice = score * 2",
    ]


def test_a_breakpoint_with_a_condition_on_a_labels_row(paused):
    source = paused.app.player.panel.source
    while source.index != 10:
        paused.tap(pygame.K_DOWN if source.index < 10 else pygame.K_UP)
    paused.answer("i", "score=77")
    go_on(paused)
    assert (paused.session.variables["score"], paused.session.debugger.place.text) == (77, "RETURN")


def test_a_variable_is_set_and_stops_the_program_when_it_changes(paused):
    paused.answer("e", "score=400+1")
    paused.answer("v", "score>420")
    go_on(paused)
    assert paused.session.variables["score"] == 421


@pytest.mark.parametrize(
    ("command", "text", "problem"),
    [
        ("e", "score", "A=1"),
        ("i", "1+", "not an expression"),
        ("m", "lives", "no variable"),
        ("e", 'score="A"', "cannot be set"),
    ],
)
def test_a_mistake_is_named(paused, command, text, problem):
    paused.answer(command, text)
    assert problem in paused.app.player.panel.problem


@pytest.mark.parametrize("machine", models.NAMES)
def test_every_view_draws_and_the_picture_keeps_its_size(window, machine):
    shown = window(machine, "10 DIM B(3):A=A+1\n20 GOTO 20")
    shown.frames(10)
    display, picture = shown.app.display, shown.app.player.controller.picture()
    size, scale = display.window.size, display.scale_of(picture)
    shown.tap(pygame.K_F12)
    shown.answer("w", "A*2")
    seen = {}
    while (title := shown.app.player.panel.view.title) not in seen:
        seen[title] = shown.pixels()[display.side(picture).x :, size[1] // 2 + 30 :].tobytes()
        shown.tap(pygame.K_DOWN, pygame.KMOD_LSHIFT)
        shown.tap(pygame.K_TAB)
    assert {"Variables", "Memory", "Characters"} <= seen.keys()
    assert (len(set(seen.values())), display.scale_of(picture)) == (len(seen), scale)
    assert np.any(shown.session.machine.characters())
    shown.tap(pygame.K_F12)
    assert (display.window.size, shown.app.pace.paused) == (size, False)
