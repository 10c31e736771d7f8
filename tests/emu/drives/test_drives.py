import errno
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basic.core.storage import File, Kind, StorageError
from emu import LoadError, drives
from emu.drives import host
from emu.loading import choose, open_volume
from emu.machines.cbm.formats.naming import CbmNaming
from emu.media import d64, dsk

SAVE = {"msx": 'SAVE"{}"', "plus4": 'DSAVE"@{}"'}
DELETE_ALL = {"msx": 'KILL"*.*"', "plus4": 'SCRATCH"*"'}
machines = pytest.mark.parametrize("machine", ["msx", "plus4"])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def kept(data):
    return [path.read_bytes() for path in sorted(data.glob("replaced/*/*"))]


@machines
@pytest.mark.parametrize("name", ["../NOTES", "..\\NOTES", "..", "LINK", "SUB/X", "/NOTES"])
def test_no_name_reaches_outside(desk, tmp_path, folder, machine, name):
    (outside := tmp_path / "notes").write_text("10 PRINT 1")
    for link in "link", "link.prg":
        (folder / link).symlink_to(outside)
    (folder / "sub").symlink_to(tmp_path)
    disk = drives.disk(machine, folder)
    assert disk.read(name.encode()) is None
    desk(machine, disk).run(SAVE[machine].format(name).replace("\\", "£" if machine == "plus4" else "\\"))
    assert outside.read_text() == "10 PRINT 1"
    assert (folder / "link").is_symlink()
    assert {path.name for path in tmp_path.iterdir()} <= {"disk", "notes", "home", "data"}


@given(st.binary(min_size=1, max_size=16))
def test_any_commodore_name_is_one_plain_host_name(name):
    naming = CbmNaming()
    host_name = naming.host_name(name, Kind.SEQUENTIAL)
    assert not set(host_name) & set("/\\:\0")
    assert not host_name.startswith(".")
    assert naming.seen_as(host_name) == (name, Kind.SEQUENTIAL)


def test_names_that_differ_only_in_case_both_appear(folder):
    for name in "a.bas", "A.BAS", "a~1.bas":
        (folder / name).write_text(name)
    disk = drives.disk("msx", folder)
    assert {disk.read(entry.name).data for entry in disk.directory()} == set(contents(folder).values())


def test_an_alias_keeps_to_its_file(folder):
    for name in "longer-name-1", "longer-name-2":
        (folder / name).write_text(name)
    disk = drives.disk("msx", folder)
    disk.delete(b"LONGER~1")
    assert disk.read(b"LONGER~2").data == b"longer-name-2"


def test_what_is_replaced_or_deleted_is_kept(msx, folder, data):
    (folder / "A").write_text("first")
    (folder / "b").write_text("second")
    msx.run('SAVE"A":KILL"B"')
    assert kept(data) == [b"first", b"second"]
    assert list(contents(folder)) == ["A"]


def test_saving_in_a_loop_does_not_push_out_the_original(msx, folder, data):
    (folder / "a").write_text("original")
    msx.run('FOR I=1 TO 50:OPEN"A"FOR OUTPUT AS#1:PRINT#1,I:CLOSE:NEXT')
    assert kept(data)[0] == b"original"
    assert len(kept(data)) == 1 + host.MOST_DRAFTS


def test_the_oldest_runs_make_room(folder, data, monkeypatch):
    monkeypatch.setattr(host, "EARLIER_RUNS_SIZE", 5)
    for year in 2001, 2002:
        (run := data / "replaced" / f"{year}-01-01-000000-0000").mkdir(parents=True)
        (run / "copy").write_text(str(year))
    (folder / "a").write_text("now")
    drives.disk("msx", folder).delete(b"A")
    assert kept(data) == [b"2002", b"now"]


def test_nothing_is_replaced_if_it_cannot_be_kept(msx, folder, data):
    data.parent.write_text("not a folder")
    (folder / "a").write_text("original")
    assert msx.run('SAVE"A"') == "[Disk I/O error in 1]"
    assert contents(folder) == {"a": b"original"}


def test_a_failed_write_leaves_nothing_behind(msx, folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert msx.run('SAVE"A"') == "[Disk full in 1]"
    assert contents(folder) == {}


def test_a_read_only_file_is_protected(msx, folder):
    (folder / "a").write_text("original")
    (folder / "a").chmod(0o444)
    assert msx.enter('SAVE"A"', 'KILL"A"') == "[Disk write protected] [Disk write protected]"


@pytest.mark.parametrize(
    ("machine", "program", "said"),
    [
        ("msx", "N=N+1:SAVE HEX$(N):GOTO 1", "[Too many files in 1]"),
        ("msx", "N=N+1:BSAVE HEX$(N),0,16383,S:GOTO 1", "[Disk full in 1]"),
        (
            "msx",
            'CLEAR 999:OPEN"A"FOR OUTPUT AS#1:FOR I=0 TO 1 STEP 0:PRINT#1,SPC(255):NEXT',
            "[Disk full in 1]",
        ),
        (
            "plus4",
            "DO:N=N+1:DSAVE(HEX$(N)):LOOP UNTIL DS:PRINT DS;N",
            "(Nothing was saved: the drive says 72, DISK FULL.) 72 145",
        ),
        ("plus4", 'OPEN2,8,2,"A,W":DO:PRINT#2,SPC(255):LOOP UNTIL DS:PRINT DS', "72"),
    ],
)
def test_a_runaway_program_fills_only_one_disk(desk, folder, machine, program, said):
    assert desk(machine, drives.disk(machine, folder)).run(program) == said
    assert sum(map(len, contents(folder).values())) <= 720 * 1024


@pytest.mark.parametrize(("machine", "name"), [("msx", "a.dsk"), ("plus4", "a.d64"), ("plus4", "a.d81")])
def test_an_image_is_written_back(desk, tmp_path, data, machine, name):
    (path := tmp_path / name).touch()
    desk(machine, drives.disk(machine, path)).enter("1 PRINT 42", SAVE[machine].format("P"))
    saved = path.read_bytes()
    again = desk(machine, drives.disk(machine, path))
    assert again.enter('LOAD"P"' + ",8" * (machine == "plus4"), "RUN") == "42"
    again.run(DELETE_ALL[machine])
    assert open_volume(path).files == ()
    assert kept(data) == [saved]


def test_header_empties_an_image(desk, tmp_path):
    (path := tmp_path / "a.d64").touch()
    said = desk("plus4", drives.disk("plus4", path)).run('DSAVE"P":HEADER"NEW",D0,I01:DIRECTORY')
    assert said == '0 \x12"NEW " 10 2A 664 BLOCKS FREE.'


@machines
def test_a_listing_cannot_alter_what_lies_beside_it(desk, folder, machine):
    (folder / "notes").write_text("keep")
    disk = drives.layered(machine, folder, folder / "game.bas")
    desk(machine, disk).run(DELETE_ALL[machine], SAVE[machine].format("NEW"))
    assert contents(folder) == {"notes": b"keep"}
    for key, names in (folder / "game.bas", [b"NEW"]), (folder / "other.bas", [b"NOTES"]), (None, [b"NOTES"]):
        assert [entry.name for entry in drives.layered(machine, folder, key).directory()] == names


def test_a_layer_in_memory_touches_nothing(data):
    volume = dsk.FORMAT.open(dsk.FORMAT.holding(File(b"A", b"old")))
    disk = drives.layered("msx", volume, None)
    disk.rename(b"A", b"B")
    disk.write(File(b"A", b"new"))
    assert [disk.read(name).data for name in (b"A", b"B")] == [b"new", b"old"]
    disk.delete(b"A")
    assert disk.read(b"A") is None
    assert not data.exists()


def test_a_damaged_file_is_not_passed_off_as_whole():
    image = dsk.FORMAT.holding(File(b"A", b"whole"), File(b"B", bytes(5000)))[:9000]
    with pytest.raises(StorageError):
        drives.layered("msx", dsk.FORMAT.open(image), None).read(b"B")


def test_a_disk_in_memory_keeps_its_files_by_their_host_names(desk):
    files = {"game.bas": b"10 print 7"}
    assert desk("plus4", drives.in_memory("plus4", files)).enter('DLOAD"GAME"', "RUN", 'DSAVE"COPY"') == "7"
    assert list(files) == ["game.bas", "copy.prg"]


@pytest.mark.parametrize(
    ("machine", "name"), [("msx", "a.dsk"), ("plus4", "a.d64"), ("msx", "a.cas"), ("plus4", "a.tap")]
)
def test_two_runs_share_an_image(tmp_path, machine, name):
    (path := tmp_path / name).touch()
    insert = drives.disk if ".d" in name else drives.tape
    first, second = insert(machine, path), insert(machine, path)
    first.write(File(b"A", b"one", Kind.SEQUENTIAL))
    second.write(File(b"B", b"two", Kind.SEQUENTIAL))
    assert [file.name for file in open_volume(path, machine).files] == [b"A", b"B"]


@pytest.mark.parametrize(
    ("machine", "save"), [("msx", 'SAVE"GAME.BAS"'), ("msx", 'SAVE"GAME",A'), ("plus4", 'DSAVE"GAME"')]
)
def test_a_save_to_the_layer_is_reported_and_found_again(desk, folder, machine, save):
    (path := folder / "game.bas").write_text("10 PRINT 1\n")
    choice, saved = choose(path, machine), []
    assert drives.changed_copy(choice, path) is None
    desk(machine, drives.layered(machine, folder, path, saved.append)).enter("10 PRINT 2", save)
    assert drives.changed_copy(choice, path) == saved[-1]
    assert choose(saved[-1], machine).text().upper() == "10 PRINT 2\n"


def test_what_cannot_be_inserted_is_named(tmp_path):
    (image := tmp_path / "a.d64").write_bytes(d64.FORMAT.holding())
    for insert, machine, path in [
        (drives.disk, "msx", image),
        (drives.tape, "plus4", image),
        (drives.disk, "msx", tmp_path / "none"),
        (drives.tape, "msx", tmp_path),
    ]:
        with pytest.raises(LoadError, match=path.name):
            insert(machine, path)
