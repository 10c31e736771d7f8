import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from emu import loading
from emu.cli import main
from emu.entry import proof
from emu.loading.collection import open_collection

HEADER = "title: Count\nauthor: Al\ndescription: It counts.\nkeys: None\n"


@pytest.fixture
def enter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def enter(name, text, *options):
        """The status, and the zip's files."""
        Path(name).write_text(text, encoding="utf-8")
        status = main(["entry", name, "out.zip", *options])
        if not Path("out.zip").exists():
            return status, None
        with zipfile.ZipFile("out.zip") as archive:
            return status, {name: archive.read(name) for name in archive.namelist()}

    return enter


@pytest.mark.parametrize(
    ("machine", "image"), [("msx", "dsk"), ("plus4", "d64"), ("c64", "d64"), ("vic20", "d64")]
)
def test_an_entry_has_all_that_the_contest_asks_for(enter, machine, image):
    status, files = enter("My Game.ten", f"ten 2 {machine}\n{HEADER}FOR i = 1 TO 9 : PRINT i : NEXT")
    names = ["README.txt", "screenshot.png", "listing.png", "listing.txt", "source/My Game.ten"]
    assert (status, list(files)) == (0, [f"my-game.{image}", *names])
    readme = files["README.txt"].decode()
    assert all(text in readme for text in ("Count", "Al", "It counts.", "PUR-80", f"attach my-game.{image}"))
    from_image = loading.read(f"a.{image}", files[f"my-game.{image}"], machine)
    assert from_image.text() == loading.read("a.txt", files["listing.txt"], machine).text()
    assert len(Image.open(io.BytesIO(files["screenshot.png"])).getcolors()) > 1
    assert loading.choose("out.zip").machine == machine


def test_a_listing_is_described_by_a_file_beside_it(enter, capsys):
    Path("game.txt").write_text("author: Al\npose: {wait 1}\nDodge the rocks.")
    _, files = enter("game.bas", "10 CLS:PRINT TIME:GOTO 10")
    assert b"Dodge the rocks." in files["README.txt"]
    assert Image.open(io.BytesIO(files["screenshot.gif"])).n_frames > 5
    assert "README.txt has no keys" in capsys.readouterr().out


def test_a_program_too_large_for_disk_basic_goes_on_a_tape(enter, capsys):
    _, files = enter("game.bas", "10 CLS:DIM A(3000)")
    assert "game.cas" in files
    assert "From a disk it stops with Out of memory" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("10 CLS:REM" + "x" * 80, ["--category", "PUR-80"], "Not PUR-80: 9 characters too many"),
        ("".join(f"{n} CLS\n" for n in range(11)), [], "allows 10 lines"),
        ("10 CLS:_TURBO ON", ["--category", "PUR-80"], "allows no compiler"),
        ("10 CLS:GOTO 20", [], "there is no line 20"),
        ('10 CLS:BLOAD"PIC"', [], "needs --category PLUS"),
        ("10 CLS:PRINT 1/A", [], "it stops with Division by zero in 10"),
    ],
)
def test_an_entry_that_would_be_turned_down_is_not_written(enter, capsys, text, options, cause):
    assert enter("game.bas", text, *options) == (1, None)
    assert cause in capsys.readouterr().err


def test_the_proof_has_one_cell_for_each_character():
    picture = proof.proof("", [b'0?"\x01\x41\x90"'], 80, lambda codes: codes.decode("latin-1"), b"\x01")
    dots = np.asarray(Image.open(io.BytesIO(picture)))
    corners = dots[4 * proof.CELL_HEIGHT, proof.MARGIN * proof.CELL_WIDTH :: proof.CELL_WIDTH]
    assert list(corners[:81]) == [
        *[proof.USED] * 3,
        proof.CODE,
        proof.CODE,
        proof.USED,
        *[proof.FREE] * 74,
        proof.PAPER,
    ]


@pytest.mark.parametrize(
    ("name", "image"), [("Große Bälle.ten", "grosse-balle.dsk"), ("Игра.ten", "entry.dsk")]
)
def test_an_entry_of_any_name_opens_as_one_program(enter, name, image):
    Path("part.ten").write_text("PRINT 1")
    _, files = enter(name, 'ten 2 msx\nINCLUDE "part.ten"')
    assert [entry.member for entry in open_collection("out.zip")] == [image]
    assert f"source/{name}" in files


def test_a_japanese_listing_says_that_it_needs_such_a_machine(tmp_path, capsys):
    (path := tmp_path / "kana.bas").write_text('10 PRINT "カタカナ"', encoding="utf-8")
    assert main(["entry", str(path), str(tmp_path / "out.zip")]) == 0
    assert "need a Japanese MSX" in capsys.readouterr().out
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert b"Japanese MSX" in archive.read("README.txt")
        assert "カタカナ" in archive.read("listing.txt").decode()
