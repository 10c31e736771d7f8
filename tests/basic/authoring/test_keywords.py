import pytest

from basic.authoring.keywords import manual
from emu import models
from emu.cli import main
from tools.keyword_pages import pages


@pytest.mark.parametrize("machine", models.NAMES)
def test_every_keyword_has_help(machine):
    dialect = models.named(machine).dialect()
    lettered = (keyword for keyword in dialect.syntax.keywords if keyword[0].isalpha())
    assert [keyword for keyword in lettered if not manual(dialect).about(keyword)] == []


def test_the_manuals_pages_are_up_to_date():
    for path, text in pages().items():
        assert path.read_text(encoding="utf-8") == text, "run python -m tools.keyword_pages"


def test_help_is_given_once_for_machines_that_agree(capsys):
    assert main(["help", "restore"]) == 0
    titles = [row for row in capsys.readouterr().out.splitlines() if row[:1].strip()]
    assert titles == ["MSX", "Plus/4", "C64, VIC-20"]


@pytest.mark.parametrize(
    ("words", "form"), [("put sprite", "PUT SPRITE plane"), ("left", "LEFT$("), ("?", "PRINT")]
)
def test_help_finds_a_keyword_as_people_write_it(capsys, words, form):
    assert main(["help", *words.split(), "--machine", "msx"]) == 0
    assert form in capsys.readouterr().out


def test_help_suggests_the_near_keyword(capsys):
    assert main(["help", "circel"]) == main(["help", "circle", "--machine", "c64"]) == 2
    assert capsys.readouterr().err.splitlines() == [
        "There is no keyword CIRCEL: did you mean CIRCLE?",
        "There is no keyword CIRCLE on the C64.",
    ]
