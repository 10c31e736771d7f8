import pytest

# A loop that reads a joystick into J, and what J is while that is held to the left
GAMES = {
    "msx 1": ("J=STICK(1)", 7),
    "msx 2": ("J=STICK(2)", 7),
    "msx keys and stick added": ("J=STICK(0)+STICK(1)", 7),
    "plus4 1": ("J=JOY(1)", 7),
    "plus4 2": ("J=JOY(2)", 7),
    "c64 1": ("J=PEEK(56321)", 251),
    "c64 2": ("J=PEEK(56320)", 123),
    "vic20": ("J=PEEK(37137) AND 60", 44),
}


def game(user, machine, *lines):
    user = user(machine)
    user.session.paste("\n".join([*lines, "run\n"]).lower())
    user.frames(20)
    return user


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("device", ["cursor keys", "gamepad"])
def test_they_play_whichever_port_the_program_reads(user, name, device):
    reading, left = GAMES[name]
    user = game(user, name.split()[0], f"10 {reading}:GOTO 10")
    user.keyboard.press(1, "left") if device == "cursor keys" else user.keyboard.gamepad(0, {"left"})
    user.frames(10)
    assert user.values("J") == (left,)


@pytest.mark.parametrize(
    ("machine", "fire"), [("c64", "WAIT 56320,16,16"), ("plus4", "DO:LOOP UNTIL JOY(2)>127")]
)
def test_space_is_fire_and_then_a_key_again(user, machine, fire):
    user = game(user, machine, f"10 {fire}:F=1", '20 GET A$:IF A$<>" " THEN 20', "30 K=1")
    user.type(" ")
    user.frames(40)
    assert user.values("F", "K") == (1, None)
    user.type(" ")
    assert user.values("K") == (1,)


@pytest.mark.parametrize(
    ("machine", "wait", "code"), [("msx", "A$=INPUT$(1)", 29), ("plus4", "GETKEY A$", 157)]
)
def test_a_gamepad_plays_a_game_that_reads_the_cursor_keys(user, machine, wait, code):
    user = game(user, machine, f"10 {wait}:K=ASC(A$)")
    user.keyboard.gamepad(0, {"left"})
    user.frames(10)
    assert user.values("K") == (code,)
