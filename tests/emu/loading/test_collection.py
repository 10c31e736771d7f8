"""Folders and zips of entries."""

import pytest

from emu import LoadError, loading
from emu.loading.collection import called, is_collection, open_collection
from emu.loading.source import open_source
from emu.media import limits
from tests.emu.loading.test_opening import msx_disk, stored, zipped

MEMBERS = {
    "README.md": "All the entries",
    "maze/Maze_Run_2020.dsk": msx_disk({"A.BAS": b"1 CLS"}),
    "maze/MAZERUN.BAS": "1 CLS",
    "maze/readme.txt": "Find the way out.\r\n",
    "maze/shot.png": "",
    "vic/mines.bas": "1 poke36879,8",
    "vic/mines_commented.txt": "1 poke36879,8:rem black",
    "vic/mines2.bas": "1 poke36879,9",
    "vic/README_mines2.txt": "More mines",
    "vic/font.prg": b"\0\x1c" + b"\xff" * 8,
    "vic/keys.txt": "Keys\n1 left\n2 right",
    "rocks.zip": zipped({"src/game.bas": "1 poke53280,0", "instructions.txt": "Shoot"}),
    "typed.txt": "10 PRINT:SCNCLR",
    "zx.bas": '10 BORDER 1: PAPER 0\n20 PRINT AT 3,4;"HI"',
    "broken.zip": b"PK\3\4 and no more",
    "twins/a/pong.bas": "1 CLS",
    "twins/b/pong.prg": loading.write("c64", stored("c64", b"1 end"), "a.prg").data,
}


@pytest.fixture(params=["folder", "zip"])
def path(request, tmp_path):
    if request.param == "zip":
        (tmp_path / "all.zip").write_bytes(zipped(MEMBERS))
        return tmp_path / "all.zip"
    for name, data in MEMBERS.items():
        (file := tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data if isinstance(data, bytes) else data.encode())
    return tmp_path / "all"


def test_each_entry_has_its_name_forms_and_machine(path):
    assert is_collection(path)
    assert [(each.name, each.forms, each.machine) for each in open_collection(path)] == [
        ("broken", (), None),
        ("Maze_Run_2020", ("maze/MAZERUN.BAS",), "msx"),
        ("rocks", (), "c64"),
        ("pong (twins/a)", (), "msx"),
        ("pong (twins/b)", (), "c64"),
        ("typed", (), "plus4"),
        ("mines", ("vic/mines_commented.txt",), "vic20"),
        ("mines2", (), "vic20"),
        ("zx", (), None),
    ]


def test_an_entry_has_its_own_readme_or_says_what_is_wrong(path):
    entries = {each.name: each for each in open_collection(path)}
    readmes = [entries[name].readme.text for name in ("Maze_Run_2020", "rocks", "mines", "mines2")]
    assert readmes == ["Find the way out.\n", "Shoot", "", "More mines"]
    for name, problem in ("zx", "ZX Spectrum"), ("broken", "it is a zip that is cut short or damaged"):
        with pytest.raises(LoadError, match=problem):
            entries[name].source()


def test_a_damaged_form_gives_way_to_the_next(tmp_path):
    (tmp_path / "a.d64").write_bytes(bytes(999))
    (tmp_path / "a.bas").write_text("1 poke53280,0")
    assert [(each.member, each.machine) for each in open_collection(tmp_path)] == [("a.d64", "c64")]


def test_a_download_of_one_entry_is_no_collection(tmp_path):
    (path := tmp_path / "a.zip").write_bytes(
        zipped({"a.bas": "1 CLS", "a.dsk": msx_disk({}), "readme.txt": "1 key"})
    )
    assert not is_collection(path)


def test_a_program_that_another_loads_is_no_entry(tmp_path):
    (tmp_path / "start.bas").write_text('1 PRINT"PONG":RUN"A:MAZE.BAS"')
    (tmp_path / "maze.bas").write_text("1 CLS")
    (tmp_path / "pong.bas").write_text("1 CLS")
    assert [each.name for each in open_collection(tmp_path)] == ["pong", "start"]


def test_links_lead_nowhere(tmp_path):
    (tmp_path / "a.bas").write_text("1 CLS")
    (tmp_path / "again").symlink_to(tmp_path)
    (tmp_path / "readme.txt").symlink_to(tmp_path / "a.bas")
    assert [(each.member, each.readme.text) for each in open_collection(tmp_path)] == [("a.bas", "")]


def test_the_limits_are_named(path, monkeypatch):
    monkeypatch.setattr(limits, "DEEPEST_ZIP", int(path.is_file()))
    with pytest.raises(LoadError, match="other zips"):
        called("rocks", open_collection(path))[0].source()
    monkeypatch.setattr(limits, "MOST_MEMBERS", 5)
    with pytest.raises(LoadError, match="more than 5 files"):
        open_collection(path)


def test_entries_are_in_the_order_of_their_numbers(tmp_path):
    for name in "Game 10", "game 9", "Game 100":
        (tmp_path / f"{name}.bas").write_text("10 END\n")
    assert [entry.name for entry in open_collection(tmp_path)] == ["game 9", "Game 10", "Game 100"]


@pytest.mark.parametrize(
    ("encoding", "text", "is_told"),
    [
        ("utf-8-sig", "Café", False),
        ("cp1252", "Caf\ufffd", True),
        ("utf-16", "", True),
        ("utf-16-be", "", True),
    ],
)
def test_a_readme_that_is_not_utf_8_is_named(tmp_path, encoding, text, is_told):
    (tmp_path / "a.bas").write_text("10 END")
    (tmp_path / "README.txt").write_text("Café", encoding)
    for notes in open_collection(tmp_path)[0].readme, open_source(tmp_path / "a.bas").notes:
        assert (notes.text, "README.txt is not UTF-8" in notes.shown) == (text, is_told)


def test_a_program_that_is_opened_alone_finds_its_readme(tmp_path):
    files = {"mines.bas": b"10 END", "other.bas": b"10 END", "README_Mines.txt": b"keys: IJKL"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    (downloads := tmp_path / "downloads").mkdir()
    (downloads / "README.md").write_text("keys: of something else")
    (downloads / "entry.zip").write_bytes(zipped({f"mines/{name}": data for name, data in files.items()}))
    opened = tmp_path / "mines.bas", downloads / "entry.zip", tmp_path / "other.bas"
    assert [open_source(path).about.keys for path in opened] == ["IJKL", "IJKL", ""]
