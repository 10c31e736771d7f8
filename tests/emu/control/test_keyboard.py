import pytest

from emu import models
from emu.machines.keys import HOST_KEYS

EVERY = pytest.mark.parametrize("machine", models.NAMES)


@EVERY
def test_type_run_stop_and_continue(user, machine):
    user = user(machine)
    user.type("10 a=a+1:goto 10\nrun\n")
    user.controller.stop()
    user.controller.stop(down=False)
    user.until(lambda: "break in 10" in user.session.text().lower())
    user.frames(10)
    user.type("cont\n")
    assert not user.session.machine.basic.at_prompt


@EVERY
@pytest.mark.parametrize("text", ["\"!#$%&'()*+,-./", "09:;<=>?@[]az"])
def test_every_printing_character_arrives(user, machine, text):
    user = user(machine)
    user.type(text)
    assert text in user.session.text().lower()


@EVERY
def test_every_key_that_is_named_exists(machine):
    keys = models.named(machine).keys()
    assert set(keys.host) <= set(HOST_KEYS)
    named = {key for name in HOST_KEYS for key in keys.for_host_key(name)}
    assert (
        named | {*keys.stop, *keys.modifiers, *(f"joy{port}-fire" for port in keys.joysticks)} <= keys.names
    )
    assert all(map(keys.for_host_key, ["return", "space", "up", "down", "left", "right", "backspace", "alt"]))


@EVERY
def test_the_prompt_keeps_up_with_very_fast_typing(user, machine):
    user = user(machine)
    for character in "abcdefghijklmnopqrstu":
        user.keyboard.type(character)
        user.frames(1)
    user.frames(6)
    assert "abcdefghijklmnopqrstu" in user.session.text().lower()


@pytest.mark.parametrize(("machine", "border", "usual"), [("c64", 53280, 254), ("vic20", 36879, 27)])
def test_stop_with_restore_resets_the_screen(user, machine, border, usual):
    user = user(machine, f"10 POKE {border},8:INPUT A")
    user.frames(20)
    user.controller.stop()
    user.keyboard.press(1, "end")
    user.frames(20)
    assert (user.session.peek(border)[0], user.session.machine.basic.at_prompt) == (usual, True)


def test_a_composed_character_is_typed_and_a_missing_one_is_named(user):
    user = user("msx")
    user.type("ê€")
    assert ("ê" in user.session.text(), user.said()) == (True, "The MSX has no €")


def test_capitals_on_a_commodore_are_graphics_and_it_says_so(user):
    user = user("plus4")
    user.type("AS")
    assert ("♠♥" in user.session.text(), "Caps Lock" in user.said()) == (True, True)


@EVERY
@pytest.mark.parametrize("pace", [{"flat_out": True}, {"speed": 16}, {"speed": 0.25}], ids=str)
def test_speed_never_doubles_or_drops_a_key(user, machine, pace):
    user = user(machine, **pace)
    user.keyboard.press(1, "x")
    user.frames(25)
    user.keyboard.release(1)
    user.type("y")
    assert "\nxy" in user.session.text().lower()


def test_a_held_key_repeats_by_the_host_clock(user):
    user = user("msx", speed=16)
    user.keyboard.press(1, "q")
    user.frames(60)
    assert 7 <= user.session.text().count("q") <= 12


@pytest.mark.parametrize("flat_out", [False, True])
def test_a_quick_tap_moves_a_slow_game_one_step(user, flat_out):
    user = user("msx", "10 FOR I=1 TO 60:NEXT:X=X-(STICK(0)=3):GOTO 10", flat_out=flat_out)
    for _ in range(5):
        user.frames(7)
        user.keyboard.press(1, "right")
        user.keyboard.release(1)
        user.until(lambda: not user.controller.matrix.holding)
    user.frames(2)
    assert user.values("X") == (5,)
