"""`check` on images, folders and zips."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from emu.cli import main


@pytest.fixture
def folder(write):
    Path("entries").mkdir()
    write("entries/=cmd().bas", "10 CLS:DEFUSR=&HC000")
    write("entries/broken.prg", b"\x01\x08\x99")
    write("entries/long.ten", "ten 2 c64\nREM " + "x" * 90)
    return "entries"


@pytest.mark.parametrize("zipped", [False, True])
def test_a_collection_has_a_row_for_each_entry(folder, capsys, zipped):
    assert main(["check", shutil.make_archive("all", "zip", folder) if zipped else folder]) == 1
    rows = [" ".join(row.split()) for row in capsys.readouterr().out.splitlines()]
    assert rows[1] == "=cmd() msx 1 19 PUR-80 and up machine code"
    assert rows[2].startswith("broken it")
    assert rows[3:] == ["long c64 1 94 PUR-120 and up", "", "3 programs, of which 1 failed."]


def test_json_and_csv_say_the_same(folder, capsys, monkeypatch):
    monkeypatch.chdir(folder)
    main(["check", ".", "--json"])
    objects = json.loads(capsys.readouterr().out)
    main(["check", ".", "--csv"])
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [each["passed"] for each in objects] == [True, False, True]
    assert [row["categories"].split() for row in rows] == [each["categories"] for each in objects]
    assert (rows[0]["file"], objects[0]["rules"]) == ("'=cmd().bas", ["machine code"])


def test_a_name_like_a_number_stays_text(write, capsys):
    main(["check", str(write("007", "10 END")), str(write("2048.bas", "10 END")), "--csv"])
    rows = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert [row["file"] for row in rows] == ["'007", "2048.bas"]


def test_long_work_shows_progress(folder, capsys, monkeypatch):
    monkeypatch.setattr("emu.cli.commands.check.BETWEEN_NOTES", 0)
    main(["check", folder])
    assert "Checked 2 of 3." in capsys.readouterr().err


def test_every_program_of_an_image_is_checked(write, capsys):
    Path("disks").mkdir()
    keys = '10 RUN"GAME.BAS"\\nSAVE"AUTOEXEC.BAS"\\n10 CLS:?"A LONGER ONE":COLOR 99\\nSAVE"GAME.BAS"\\n'
    main(["msx", "--headless", "--disk", write("disks/a.dsk", b""), "--type", keys, "--seconds", "9"])

    def checked(*arguments):
        capsys.readouterr()
        status = main(["check", *arguments, "--json"])
        return status, [each["program"] for each in json.loads(capsys.readouterr().out)]

    assert checked("disks/a.dsk") == (1, ["AUTOEXEC.BAS", "GAME.BAS"])
    assert checked("disks/a.dsk", "--program", "autoexec") == (0, ["AUTOEXEC.BAS"])
    assert checked("disks") == (1, ["GAME.BAS"])
