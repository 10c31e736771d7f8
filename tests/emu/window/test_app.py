"""The window on SDL's dummy drivers, fed with events."""

import random
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pygame
import pytest

from emu import loading, models
from emu.control.controller import Controller
from emu.desktop.launch import Launch
from emu.host import userdata
from emu.window import audio, bindings, keyboard
from emu.window.app import App
from emu.window.captures import Captures
from emu.window.navigator import Navigator
from emu.window.player import Player
from emu.window.start import StartScreen
from programs import shelf
from tests.emu.window.driving import CHORD, Window

EVERY = pytest.mark.parametrize("machine", models.NAMES)
MODIFIERS = "LSHIFT", "LCTRL", "RCTRL", "LALT", "RALT", "LGUI", "CAPS", "NUM", "MODE"


@EVERY
def test_no_key_or_chord_crashes_a_machine(window, machine, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "")
    monkeypatch.setattr(pygame.scrap, "put_text", len)
    shown = window(machine)
    keys = {value for name, value in vars(pygame).items() if name.startswith("K_")} | {*map(ord, "öфß語")}
    modifiers = [getattr(pygame, f"KMOD_{name}") for name in MODIFIERS]
    for mod in {first | second for first in [0, *modifiers] for second in [0, *modifiers]}:
        for key in sorted(keys):
            down = pygame.Event(pygame.KEYDOWN, key=key, scancode=key % 512, mod=mod, unicode="")
            if not bindings.binding_for(down):
                shown.app.scene.handle(down)
                shown.app.scene.handle(pygame.Event(pygame.KEYUP, down.dict))
        shown.frames(1)
        shown.app.player.controller.keyboard.let_go()
    for key in sorted(keys):
        shown.tap(key, pygame.KMOD_LALT)
    assert shown.session.seconds > 1


@pytest.mark.parametrize("machine", [None, *models.NAMES])
def test_nothing_that_a_user_does_at_random_closes_the_window(window, machine, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "10 a=a+1:goto 10\nrun\n")
    monkeypatch.setattr(pygame.scrap, "put_text", len)
    chance = random.Random(str(machine))
    shown = window(
        machine, machine and "10 DIM B(3):FOR I=1 TO 9:GOSUB 20:NEXT:INPUT A$:GOTO 10\n20 PRINT I:RETURN"
    )
    named = [*keyboard.NAMED, *range(pygame.K_F6, pygame.K_F12 + 1), pygame.K_PAGEUP, pygame.K_PAGEDOWN]
    for _ in range(200):
        letter = chance.choice("abcdefgijlmnoprstuvw1=(")
        match chance.randrange(8):
            case 0:
                shown.tap(ord(letter), CHORD)
            case 1 | 2 | 3:
                shown.tap(chance.choice(named), chance.choice([0, 0, pygame.KMOD_LSHIFT]))
            case 4:
                point = chance.randrange(1200), chance.randrange(500)
                shown.post(pygame.MOUSEBUTTONDOWN, pos=point, button=1)
                shown.post(pygame.MOUSEWHEEL, y=chance.randint(-9, 9))
            case _:
                shown.tap(ord(letter), text=letter)
    assert shown.app._running


def test_a_held_key_repeats_in_a_menu_but_a_shortcut_does_not(window):
    shown = window()
    for _ in range(2):
        shown.down(pygame.K_RIGHT)
        shown.down(pygame.K_m, CHORD)
    shown.frames(1)
    assert (shown.app.scene.chosen, shown.app.notices.text) == (2, "Sound on")


def test_shortcuts_and_control_keys_work_on_a_cyrillic_layout(window):
    shown = window("msx")
    shown.post(pygame.KEYDOWN, key=ord("ь"), scancode=pygame.KSCAN_M, mod=CHORD, unicode="")
    shown.post(pygame.KEYDOWN, key=ord("д"), scancode=pygame.KSCAN_L, mod=pygame.KMOD_LCTRL, unicode="")
    shown.frames(2)
    assert (shown.app.notices.text, shown.session.machine.held) == ("Sound on", ["l"])


def test_a_mac_has_cmd_for_shortcuts_and_f_keys_and_option_for_ascii(window, monkeypatch):
    monkeypatch.setattr(keyboard, "ON_A_MAC", True)
    shown = window("msx")
    shown.tap(pygame.K_3, pygame.KMOD_LALT, "#")
    for key, mod, text in (pygame.K_LALT, pygame.KMOD_LALT, "©"), (pygame.K_RGUI, pygame.KMOD_RGUI, "k"):
        shown.down(key, mod)
        shown.tap(pygame.K_k, mod, text)
        shown.up(key)
    shown.type("x")
    assert "\n#▌ix" in shown.session.text().replace("▊", "▌").replace("ĩ", "i")
    shown.post(pygame.KEYDOWN, key=pygame.K_7, scancode=pygame.KSCAN_7, mod=pygame.KMOD_LGUI, unicode="")
    shown.tap(pygame.K_j, pygame.KMOD_LGUI)
    assert (shown.app.pace.paused, "joystick 1" in shown.app.notices.text) == (True, True)


def test_the_cursor_keys_and_a_gamepad_are_joysticks(window):
    shown = window("msx", "10 A=STICK(1):K=STICK(0):F=STRIG(1):GOTO 10")
    shown.tap(pygame.K_j, CHORD)
    shown.down(pygame.K_LEFT)
    shown.until(lambda: (shown.session.variables.get("A"), shown.session.variables.get("K")) == (7, 7))
    shown.up(pygame.K_LEFT)
    shown.post(pygame.JOYHATMOTION, instance_id=9, value=(0, 1))
    shown.post(pygame.JOYBUTTONDOWN, instance_id=9, button=0)
    shown.until(lambda: (shown.session.variables["A"], shown.session.variables["F"]) == (1, -1))
    shown.post(pygame.JOYDEVICEREMOVED, instance_id=9)
    shown.until(lambda: shown.session.variables["A"] == 0)


def test_paste_is_lossless_and_copy_gives_it_back(window, monkeypatch):
    clipboard = ['10 print"{clr}{red}hi"' + ":a=a+1" * 30 + "\n20 print a\n"]
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: clipboard[-1])
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    shown = window("plus4")
    shown.tap(pygame.K_v, CHORD)
    shown.tap(pygame.K_l, CHORD)
    shown.type("run\n")
    shown.tap(pygame.K_c, CHORD)
    assert clipboard[1] == clipboard[0]
    assert clipboard[2].startswith("HI\n 30")


def test_a_held_key_of_the_windows_is_let_go(window, monkeypatch):
    monkeypatch.setattr("emu.control.controller.HOLD_TIME", -1)
    shown = window("msx", "10 GOTO 10")
    shown.down(pygame.K_F9)
    shown.frames(1)
    assert "flat out" in shown.app.display.window.title
    shown.up(pygame.K_F9)
    shown.frames(1)
    assert not shown.app.pace.flat_out


def test_a_long_computation_brings_an_offer_of_f9(window):
    shown = window("msx", "10 A=A+1:GOTO 10")
    shown.until(lambda: "F9 skips" in shown.app.notices.text)
    assert 4 < shown.session.seconds < 6


def test_snapshot_screenshot_and_gif_by_key(window):
    shown = window("msx", "10 A=A+1:PRINT A:GOTO 10")
    shown.frames(9)
    for key in pygame.K_g, pygame.K_p, pygame.K_s:
        shown.tap(key, CHORD)
    saved = shown.session.variables["A"]
    shown.frames(30)
    shown.tap(pygame.K_o, CHORD)
    shown.tap(pygame.K_g, CHORD)
    assert shown.session.variables["A"] <= saved + 6
    assert [len(userdata.newest(kind)) for kind in ("films", "screenshots", "snapshots")] == [1, 1, 1]


@EVERY
@pytest.mark.parametrize("leave", ["reset", "home", "drop"])
def test_unsaved_work_is_offered_again(window, machine, leave, tmp_path):
    (tmp_path / "other.bas").write_text("10 END\n")
    shown = window(machine)
    shown.type("10 rem mine\n")
    navigator = shown.app.navigator
    navigator.open_file(tmp_path / "other.bas") if leave == "drop" else getattr(navigator, leave)()
    again = window(machine)
    assert "unsaved" in again.app.notices.text
    again.tap(pygame.K_u, CHORD)
    assert again.session.listing().lower() == "10 rem mine\n"


def test_unsaved_work_that_has_no_text_form_is_kept_whole(window):
    shown = window("msx")
    shown.type("10 rem mine\npoke &h8007,10\n")  # a line feed inside the remark
    stored = shown.session.machine.basic.program.stored()
    shown.app.navigator.reset()
    shown.tap(pygame.K_u, CHORD)
    assert b"\nine" in stored
    assert shown.session.machine.basic.program.stored() == stored


def test_work_that_cannot_be_kept_stops_a_reset_but_not_the_recordings(window, tmp_path):
    shown = Window(Launch(machine="msx", screenshot=tmp_path / "last.png"))
    shown.type("10 rem mine\n")
    userdata.folder().mkdir(parents=True, exist_ok=True)
    userdata.folder("unsaved").touch()
    shown.tap(pygame.K_r, CHORD)
    assert ("unsaved" in shown.app.notices.text, shown.session.listing()) == (True, "10 REM mine\n")
    with pytest.raises(FileExistsError):
        shown.app.close()
    assert (tmp_path / "last.png").exists()


def test_a_dropped_file_runs_and_a_bad_one_is_named(window, tmp_path):
    (tmp_path / "good.bas").write_text('10 CLS:PRINT"DROPPED"\n')
    (tmp_path / "bad.bas").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    shown = window()
    shown.post(pygame.DROPFILE, file=str(tmp_path / "bad.bas"))
    shown.frames(1)
    assert ("bad.bas" in shown.app.notices.text, type(shown.app.scene)) == (True, StartScreen)
    shown.post(pygame.DROPFILE, file=str(tmp_path / "good.bas"))
    shown.frames(20)
    assert ("DROPPED" in shown.session.text(), userdata.recent_files()) == (True, [tmp_path / "good.bas"])


def test_watch_survives_renaming_and_a_broken_file(window, monkeypatch):
    monkeypatch.setattr("emu.window.watch.SETTLING", 0)
    shown = window("msx", '10 PRINT"ONE"', watch=True)
    Path("game.bas").unlink()
    shown.frames(20)
    Path("game.bas").write_text("half a file")
    shown.frames(2)
    assert ("ONE" in shown.session.text(), "game.bas" in shown.app.notices.text) == (True, True)
    Path("new").write_text('10 PRINT"TWO"\n')
    Path("new").replace("game.bas")
    shown.until(lambda: "TWO" in shown.session.text())


@EVERY
def test_a_save_says_where_it_went_and_the_next_run_offers_it(window, machine):
    name, save = ("game.bas", 'save"game.bas"') if machine == "msx" else ("game.prg", 'save"@0:game",8')
    loading.save(machine, loading.read("game.bas", b"10 REM OLD\n", machine).stored, name)
    original = Path(name).read_bytes()
    shown = window(machine, path=Path(name))
    shown.frames(20)
    shown.type(f"10 rem new\n{save}\n")
    shown.until(lambda: "Saved in" in shown.app.notices.text)
    copy = userdata.recent_files()[0]
    assert (str(copy) in shown.app.notices.text, Path(name).read_bytes()) == (True, original)
    shown.app.navigator.home()
    assert userdata.newest("unsaved") == []
    again = window(machine, path=Path(name))
    again.frames(1)
    assert "changed copy" in again.app.notices.text
    again.tap(pygame.K_u, CHORD)
    assert again.session.listing().lower() == "10 rem new\n"


def test_a_save_that_the_drive_refuses_shows(window):
    shown = window("plus4")
    shown.type('10 rem\ndsave"a"\n')
    shown.until(lambda: shown.session.machine.basic.at_prompt)
    shown.type('20 rem\ndsave"a"\n')
    shown.until(lambda: "exists" in shown.app.notices.text.lower())
    shown.app.navigator.home()
    assert len(userdata.newest("unsaved")) == 1


def test_a_notice_from_loading_shows_in_the_window_and_the_terminal(window, capsys):
    Path("cafe.bas").write_bytes(b'10 SCREEN 0:PRINT"caf\xe9"\n')
    shown = window(path=Path("cafe.bas"))
    shown.frames(1)
    assert "UTF-8" in shown.app.notices.text
    assert "UTF-8" in capsys.readouterr().err


def test_f10_shows_a_games_instructions_and_then_the_keys(window):
    shown = window(path=shelf()["2048"].path)
    assert shelf()["2048"].controls in shown.app.scene.instructions
    pages = [shown.pixels().tobytes() for _ in range(3) if not shown.tap(pygame.K_F10)]
    assert (len(set(pages)), shown.app._help) == (3, None)


def test_the_crt_look_has_dark_gaps_between_lines(window):
    shown = window("msx")
    shown.frames(1)
    assert len(np.unique(shown.pixels()[320, 300:302], axis=0)) == 1
    shown.tap(pygame.K_t, CHORD)
    line, gap = shown.pixels()[320, 300:302].sum(axis=1)
    assert gap < 0.8 * line


@pytest.mark.parametrize("size", [(320, 240), (500, 900), (1920, 1080)])
def test_every_screen_draws_at_any_size(window, size):
    shown = window()
    for step in None, "help", "player", "debugger":
        if step == "player":
            shown.tap(pygame.K_ESCAPE)
            shown.tap(pygame.K_RETURN)
        elif step:
            shown.tap(pygame.K_F10 if step == "help" else pygame.K_F12)
        shown.app.display.window.size = size
        shown.frames(30)
        assert len(np.unique(pygame.surfarray.array2d(shown.app.display.surface))) > 1


def test_every_binding_does_something():
    for binding in *bindings.FUNCTION_KEYS, *bindings.CHORDS:
        assert (
            sum(hasattr(owner, binding.action) for owner in (App, Navigator, Player, Captures, Controller))
            == 1
        ), binding


def test_sound_reaches_the_device_unbroken(window, monkeypatch):
    monkeypatch.setattr(audio, "_open", Mock())
    shown = window("msx", "10 SOUND 0,254:SOUND 8,15:GOTO 10", mute=False)
    shown.frames(30)
    heard = b""
    for _ in range(50):
        shown.frames(1)
        shown.app.audio._fill(None, stream := memoryview(bytearray(2 * 879)))
        heard += stream
    crossings = np.flatnonzero(np.diff(np.frombuffer(heard, np.int16) > 0))
    assert set(np.diff(crossings)) <= {49, 50, 51}  # half a period of 440 Hz


def test_no_sound_device_is_no_error(window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    shown = window("msx", "10 BEEP", mute=False)
    shown.frames(20)
    assert not shown.app.player.controller.audible
