"""The examples in docs/authoring.md are true."""

import re
from pathlib import Path

import pytest

from emu.cli import main
from tests.places import ROOT

PAGE = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")


def examples(kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    ("source", "lines", "machine", "output"),
    [*zip(examples("ten"), examples("packed"), ["msx", "c64"], ["10 primes", "108 16"], strict=True)],
    ids=["primes", "art"],
)
def test_a_source_packs_as_shown(write, output_of, source, lines, machine, output):
    assert main(["pack", write("game.ten", source), "game.txt"]) == 0
    assert Path("game.txt").read_text(encoding="utf-8") == lines
    assert output_of("game.txt", machine) == output.split()


def test_check_finds_what_is_shown(write, capsys):
    assert main(["check", write("game.bas", *examples("check"))]) == 1
    assert examples("findings")[0] in capsys.readouterr().out
