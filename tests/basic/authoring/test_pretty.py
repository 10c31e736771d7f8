from pathlib import Path

import pytest

from emu import Computer, loading
from emu.cli import main
from emu.loading.source import open_source
from emu.loading.ten import as_source
from tests.places import ROOT

GAME_2048 = ROOT / "programs/2048.bas"


@pytest.mark.parametrize(
    ("machine", "listing", "rows"),
    [
        ("msx", "10 FORI=-1TO2:?-I;A$(I):NEXT", ["FOR i = -1 TO 2", "    PRINT -i; a$(i)", "NEXT"]),
        ("msx", "10 IFAGOTO10", ["line10:", "IF a THEN GOTO line10"]),
        ("msx", "10 GOTO10 forever:)(", ["line10:", "GOTO line10", "' FOREVER", "' )("]),
        ("msx", "10 SPEED=SPIN+LIVES", ["sp = sp + lives"]),
        ("msx", "10 CLS'a \"note", ["CLS", 'REM a "note']),
        ("msx", '10 DATA a ,1 ,,"b', ['DATA "a ", 1, , "b"']),
        ("msx", '10 ?"{$41}♥', ['PRINT "{$7b}$41}♥"']),
        ("plus4", '0 ?"aA{clr}":gO', ["line0:", 'PRINT "A{shift-a}{clr}"', "GOTO line0"]),
        ("plus4", "0 onagO,1,\n1 ?time", ["line0:", "ON a GOTO line0, line1, line0", "line1:", "PRINT ti"]),
        ("plus4", "1 ifatHifbtHc=1:eLc=2", ["IF a THEN IF b THEN c = 1 : ELSE c = 2"]),
    ],
)
def test_a_listing_is_spread_out(write, machine, listing, rows):
    text = as_source(loading.choose(write("game.bas", listing), machine))
    assert [row.removeprefix("    ") for row in text.splitlines()[1:] if row] == rows


def repacked(path, category, write, capsys):
    assert main(["list", "--pretty", str(path)]) == 0
    assert main(["pack", write("game.ten", capsys.readouterr().out), "game.txt", "--category", category]) == 0
    assert len(open_source("game.txt").map.lines) <= 10
    return Path("game.txt")


def started(machine, path, clock, write):
    """Both games seed RND from the clock, which shorter names would read a little sooner."""
    listing = loading.as_text(machine, loading.choose(path, machine).stored)
    assert clock in listing
    computer = Computer(machine)
    computer.load(write("seeded.bas", listing.replace(clock, "-7")))
    computer.type("RUN\n")
    return computer


def test_2048_plays_the_same_moves(write, capsys):
    def boards(path):
        computer = started("plus4", path, "-ti", write)
        for key in b"\x9d\x91\x1d\x11" * 3:
            computer.type(bytes([key]))
            computer.run(10)
            yield computer.text()

    original = list(boards(GAME_2048))
    assert len(set(original)) > 8
    assert list(boards(repacked(GAME_2048, "PUR-80", write, capsys))) == original


def test_connect_4_plays_the_same_moves(shared, write, capsys):
    def boards(path):
        computer = started("msx", path, "-TIME", write)
        computer.type("Y")
        computer.run(40)
        for _ in range(2):
            computer.press("down")
            computer.run(0.5)
            computer.release("down")
            computer.run(240)
            yield computer.frame()[33:159].tobytes()

    game = shared / "seeds/connect4-assembled.bas"
    original = list(boards(game))
    assert len(set(original)) == 2
    assert list(boards(repacked(game, "EXTREM-256", write, capsys))) == original
