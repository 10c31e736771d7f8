"""Errors that point into the file."""

from pathlib import Path

import pytest

from emu import LoadError
from emu.cli import main
from emu.loading.source import open_source


def test_a_place_allows_for_escapes_and_abbreviations(write):
    source = open_source(write("game.bas", ';game\n10 ?"{clr}":pO1,2\n'), "plus4")
    assert [source.map.place(10, offset)[:2] for offset in (0, 5, 6)] == [(2, 4), (2, 13), (2, 15)]
    assert source.map.place(20, 0) is None


def test_an_error_shows_only_its_statement(write):
    source = open_source(write("game.bas", "10 cls:score=1:end\n"), "msx")
    assert source.explain("Syntax error in 10", 10, 2, 4).splitlines() == [
        "game.bas:1:10: Syntax error in 10",
        "    score=1",
        "      ^",
        "    hint: SCORE has the keyword OR in it, so it cannot be a name",
    ]


@pytest.mark.parametrize(
    ("machine", "text", "hint"),
    [
        ("msx", "10 A=1/SPEED\n20 SPIN=0", "SPIN and SPEED are the same variable"),
        ("msx", "10 SCREEN 5", "needs an MSX2"),
        ("msx", "10 SET PAGE 1", "needs an MSX2"),
        ("plus4", "10 a=1 else a=2", "ELSE needs a colon"),
    ],
)
def test_a_usual_cause_is_named(write, machine, text, hint):
    assert hint in open_source(write("game.bas", text), machine).explain("Error", 10, 0)


def test_an_error_in_a_ten_points_into_it(write):
    source = open_source(write("game.ten", "ten 1 msx\nscore = 1\n  PRINT score / lives  ' oops\n"))
    assert source.packed.lines[0].text == b"S=1:?S/L"
    assert source.explain("Division by zero in 0", 0, 4, 7).splitlines() == [
        "game.ten:3:17: Division by zero in 0",
        "    PRINT score / lives  ' oops",
        "                  ^",
    ]


def test_a_file_that_has_changed_is_listed_instead(write):
    source = open_source(write("game.bas", "10 CLS:END"), "msx")
    Path("game.bas").write_text("10 BEEP")
    assert source.explain("Break", 10, 2).startswith(
        "game.bas, BASIC line 10, column 8 as listed: Break\n    END"
    )


def test_a_ten_that_does_not_fit_still_runs(write, output_of):
    rows = "".join(f"GOTO l{n}\nl{n}:\ntotal = total + {n}\n" for n in range(15))
    assert output_of(write("game.ten", f"ten 1 msx PUR-80\n{rows}PRINT total"), "msx") == ["105"]


@pytest.mark.parametrize(
    ("data", "machine", "message"),
    [
        (b"\xff", None, "UTF-8"),
        (b"ten 1 msx\nCLS", "plus4", "game.ten:1:1: this source is for the MSX."),
        (b"ten 1 msx\nGOTO there", None, "game.ten:2:6: there is no label called there."),
    ],
)
def test_a_ten_that_cannot_be_used_is_refused(write, data, machine, message):
    with pytest.raises(LoadError, match=message):
        open_source(write("game.ten", data), machine)


def test_a_statement_that_is_cut_short_is_blamed_on_its_own_row(write, capsys):
    assert main(["check", write("game.ten", "ten 1 msx\na = 1 +\nPRINT a")]) == 1
    assert "game.ten:2:7: error: missing operand" in capsys.readouterr().out


def test_a_keyword_that_is_assigned_to_is_named(write, capsys):
    assert main(["check", write("game.ten", "ten 1 msx\nFOR step = 1 TO 2")]) == 1
    assert "STEP is a keyword" in capsys.readouterr().out


def test_a_ten_is_told_by_its_first_row(write, output_of):
    name = write("game.ten.txt", "\ufeff' mine\r\n\r\nTEN 1 MSX\r\n\tprint\xa07\r\n\x1a")
    assert output_of(name, "msx") == ["7"]


def test_a_ten_is_listed_and_converted(write, capsys, output_of):
    assert main(["list", write("game.ten", "ten 1 msx\nscore = 7\nPRINT score")]) == 0
    assert capsys.readouterr().out == "0S=7:PRINTS\n"
    assert main(["convert", "game.ten", "game.dsk"]) == 0
    assert output_of("game.dsk", "msx") == ["7"]


def test_packed_text_keeps_its_graphics_when_it_has_no_other_letters(write, output_of):
    assert main(["pack", write("game.ten", 'ten 1 plus4\nPRINT "♥"'), "game.txt"]) == 0
    assert output_of("game.txt", "plus4") == ["♥"]


def test_pack_names_the_option_that_replaces_a_file(write, capsys):
    assert main(["pack", write("game.ten", "ten 1 msx\nCLS"), write("game.txt", "mine")]) == 2
    assert "--force" in capsys.readouterr().err


def test_a_line_that_replaces_another_gets_a_warning(write, capsys):
    assert main(["check", write("game.bas", "10 CLS\n20 BEEP\n10 END")]) == 0
    assert "game.bas:3:4: warning: this replaces row 1" in capsys.readouterr().out


def test_a_closed_standard_output_is_no_error(write, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    assert main(["list", write("game.bas", "10 CLS")]) == 0
