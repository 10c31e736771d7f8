import pytest

from emu.loading.notes import Notes, summary


@pytest.mark.parametrize(
    "opening",
    [
        "",
        "# Apples\n![a picture](a.png)\n",
        " Game description:\n -----------------\n\nPlatform: MSX\nNick: Al. B. Cole.\n\n",
        "APPLES by Al\n\n* Files\n\napples.bas: The game, as text.\nAPPLES.DSK\n\nGAMEPLAY:\n",
    ],
)
def test_a_summary_is_the_first_prose(opening):
    readme = f"{opening}Catch the **apples**.\nMind the [wasps](w.md)!\n\nIt took me a week to write."
    assert summary(readme) == "Catch the apples. Mind the wasps!"


def test_wrapped_prose_is_joined_and_lists_are_not():
    long = "Fly the balloon over the sea by night, and keep well away from"
    kept = f"{long}\n- the gull\n{long}\nKeys: Space\nShort row\nand another"
    assert (
        Notes.of_file("a.txt", f"\r\n{long} \r\n  the gull.\n\n\n\n{kept}".encode()).text
        == f"{long} the gull.\n\n{kept}"
    )


def test_notes_with_no_sentence_are_their_own_summary():
    assert summary("Apples\n======\nGoal: fruit") == "Apples Goal: fruit"
