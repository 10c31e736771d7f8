"""From a path to memory, and back to a path."""

import gzip
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basic.core.storage import File, Kind
from emu import Computer, LoadError, loading
from emu.cli import formats
from emu.machines.msx.formats import tape
from emu.machines.notation import Program
from emu.media import d64, dsk


def stored(machine, text):
    return loading.notation(machine).read_text(text).stored


TEXT = {"msx": '10 SCREEN 1:PRINT"ñ"\n20 GOTO 10\n', "plus4": '10 scnclr:print"{rvon}A"\n20 goto 10\n'}
STORED = {machine: stored(machine, text.encode()) for machine, text in TEXT.items()}
TOKENISED = {machine: loading.notation(machine).tokenised_file(Program(STORED[machine])) for machine in TEXT}


@pytest.fixture
def file(tmp_path):
    def write(data, name="game"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, contents in members.items():
            packed.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def msx_disk(files):
    return dsk.FORMAT.holding(*(File(name.encode(), data) for name, data in files.items()))


def program_at(address, text):
    return address.to_bytes(2, "little") + stored("plus4", text)


def listed(path, **options):
    choice = loading.choose(path, **options)
    return loading.as_text(choice.machine, choice.stored)


@pytest.mark.parametrize(("machine", "extension"), [(m, e) for m in TEXT for e in loading.formats(m)])
def test_every_format_is_known_by_its_content(machine, extension, tmp_path):
    loading.save(machine, STORED[machine], saved := tmp_path / f"my game{extension}")
    nameless = saved.rename(tmp_path / "download")
    assert loading.choose(nameless).machine == machine
    assert listed(nameless) == TEXT[machine]
    assert list(tmp_path.iterdir()) == [nameless]


@pytest.mark.parametrize(
    ("program", "expected"), [(None, "3 END\n"), ("first", "2 END\n"), ("Notes.txt", "1 THING\n")]
)
def test_choosing_from_a_disk(program, expected, file):
    files = {"NOTES.TXT": b"1 thing", "FIRST.BAS": b"2 END", "AUTOEXEC.BAS": b"3 END"}
    assert listed(file(msx_disk(files)), program=program) == expected


def test_a_disks_only_program_answers_to_the_disks_name(file):
    assert listed(file(msx_disk({"AUTOEXEC.BAS": b"3 END"}), "maze.dsk"), program="maze.bas") == "3 END\n"


def test_the_first_program_is_the_first_that_is_basic(file):
    image = d64.FORMAT.holding(
        File(b"FONT", b"\0\x30" + b"x" * 9), *(File(n, TOKENISED["plus4"]) for n in (b"B", b"C"))
    )
    choice = loading.choose(file(image))
    assert (choice.name, choice.programs, len(choice.volume.files)) == ("B", ["B", "C"], 3)


@pytest.mark.parametrize("machine", TEXT)
@pytest.mark.parametrize("cut", [1, 2])
def test_a_program_may_lack_its_last_zeros(machine, cut, file):
    assert listed(file(TOKENISED[machine][:-cut])) == TEXT[machine]


def test_a_tokenised_program_may_lack_its_mark(file):
    assert listed(file(TOKENISED["msx"][1:])) == TEXT["msx"]


def test_a_zip_of_several_entries_says_so(file):
    inner = zipped({"c.bas": "3 CLS"})
    path = file(
        zipped({"a/one.bas": "1 CLS", "a/one.txt": "1 CLS", "b/two.bas": "2 CLS", "three.zip": inner})
    )
    assert "holds 3 entries: taking 'a/one.bas'. --program" in loading.choose(path).notices[0]
    assert [listed(path, program=name) for name in ("two", "b", "three")] == ["2 CLS\n", "2 CLS\n", "3 CLS\n"]


def test_a_zip_gives_its_image_before_its_listing(file):
    path = file(zipped({"readme.txt": "Play!", "a.bas": "1 CLS", "a.dsk": msx_disk({"B.BAS": b"2 CLS"})}))
    assert loading.choose(path).volume.format is dsk.FORMAT
    assert [listed(path, program=name) for name in (None, "a.bas", "b")] == ["2 CLS\n", "1 CLS\n", "2 CLS\n"]


def test_a_zip_mounts_the_files_beside_its_program(file):
    members = {"__MACOSX/g/._a.bas": "1 X", "g/a.bas": "1 CLS", "g/level.dat": "data", "other/b": ""}
    choice = loading.choose(file(zipped(members)))
    assert list(choice.volume.loose) == ["a.bas", "level.dat"]


def test_a_relocated_program_keeps_what_follows_it(file):
    computer = Computer("plus4")
    computer.load(file(program_at(0x0801, b"1 end") + b"code"))
    assert computer.peek(0x1001, 12) == b"\x07\x10\x01\x00\x80\0\0\0code"


UNUSABLE = {
    "empty": b" \n",
    "no numbered BASIC lines": b"Use the cursor keys.\n",
    "line 2, column 5: no BASIC line can hold a zero": b"10 SCREEN 1\n20 ?\0\n30 END",
    "a picture": b"\x89PNG\r\n\x1a\n" + bytes(20),
    "a web page": b"\n<!DOCTYPE html>\n10 PRINT",
    "UTF-16": "10 CLS".encode("utf-16"),
    "a cartridge": b"AB\x10\x40".ljust(0x4000, b"\0"),
    "only machine code or data ('GAME')": tape.CAS.holding(
        File(b"GAME", b"\xfe\0\xc0\0\xc0\0\xc0\xc9", Kind.BINARY)
    ),
    "a ZX Spectrum file": b"\x13\0\0\0game      ",
    "BLOAD": b"\xfe\x00\xc0\x00\xc0\x00\xc0\xc9",
    "GW-BASIC": b"\xff\x5a\x12\x0a\x00\x81\0\0\0",
    "Commodore 128": program_at(0x1C01, b"10 end"),
    "none of the BASICs": b"10 LOOK 1\n20 TAKE 2\n30 DROP 7\n40 WALK 1,2",
    "tokenised program is cut short": TOKENISED["msx"][:-5],
    "disk image that is cut short": msx_disk({"A": b"1 END"})[:3000],
    "holds no BASIC program": msx_disk({}),
    "zip that is cut short": zipped({"a.bas": "1 END"})[:40],
    "in 'a.bas', line 2": zipped({"a.bas": "1 END\n99999 END"}),
    "in 'a.bas', it seems to be for the MSX2": zipped({"readme.txt": "1 PRINT A", "a.bas": "1 SCREEN 5"}),
    "larger than 2 MB": b"10 REM\n" * 400_000,
    "do not fit in memory": b"".join(b"%d CLS:REM%b\n" % (number, b"-" * 200) for number in range(200)),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_what_cannot_be_used_is_named(cause, file):
    with pytest.raises(LoadError) as refusal:
        loading.choose(path := file(UNUSABLE[cause]), "msx" if "fit" in cause else None)
    assert str(refusal.value).startswith(str(path))
    assert cause in str(refusal.value)


def test_the_wrong_machine_or_name_is_refused(file):
    path = file(msx_disk({"A.BAS": b"1 END"}))
    with pytest.raises(LoadError, match="for the MSX, not the Plus/4"):
        loading.choose(path, "plus4")
    with pytest.raises(LoadError, match=r"no 'b', only 'A\.BAS'"):
        loading.choose(path, program="b")


def test_a_failed_load_leaves_memory_as_it_was(file):
    computer = Computer("msx")
    computer.type("10 CLEAR 200,&H8800:GOTO 20\n20 END\nRUN\n")
    computer.run_until_idle(5)
    before = computer.peek(0x8000, 0x8000)
    with pytest.raises(LoadError, match="do not fit"):
        computer.load(file(b"".join(b"%d REM%b\n" % (number, b"-" * 200) for number in range(20))))
    assert computer.peek(0x8000, 0x8000) == before


@given(st.sampled_from([b"", b"\xff", b"\xff\x10\x80", b"\x01\x10", b"\x01\x08", b"\0\x10\0"]), st.binary())
def test_any_bytes_load_and_list_or_are_refused(start, rest):
    for end in b"", bytes(12):
        with suppress(LoadError):
            loading.read("game", start + rest + end).text()


@given(st.lists(st.tuples(st.integers(4, 120), st.integers(0, 255)), max_size=4))
def test_a_damaged_zip_is_at_worst_a_format_error(changes):
    data = bytearray(zipped({"game.bas": TEXT["msx"]}))
    for at, value in changes:
        data[at] = value
    with suppress(LoadError):
        loading.read("game", bytes(data))


def test_a_line_too_long_to_type_goes_on_tape_tokenised(tmp_path):
    assert 'RUN"CAS:"' in loading.save("msx", STORED["msx"], tmp_path / "short.cas")
    assert "CLOAD" in loading.save("msx", stored("msx", b"1 " + b"?:" * 100), tmp_path / "long.cas")


@pytest.mark.parametrize(
    ("machine", "stored", "name", "cause"),
    [
        ("msx", STORED["msx"], "a.prg", "must end in"),
        ("msx", STORED["msx"], "missing/a.cas", "no such file"),
        ("msx", STORED["msx"][:-2] + STORED["msx"], "a.txt", "line 10 would not load"),
        ("plus4", STORED["plus4"] + b"code", "a.txt", "would lose"),
    ],
    ids=["extension", "folder", "repeated lines", "machine code"],
)
def test_nothing_is_written_wrongly(machine, stored, name, cause, tmp_path):
    with pytest.raises(LoadError, match=cause):
        loading.save(machine, stored, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_convert_overwrites_only_when_asked(file):
    source, target = file(TEXT["msx"].encode()), file(b"keep", "old.cas")
    with pytest.raises(LoadError, match="exists already"):
        formats.convert(source, target, None, None, overwrite=False)
    assert target.read_bytes() == b"keep"
    formats.convert(source, target, None, None, overwrite=True)
    assert listed(target) == TEXT["msx"]


def test_convert_never_overwrites_its_input(file):
    source = file(image := msx_disk({"A.BAS": b"1 CLS", "B": b"data"}), "a.dsk")
    (link := source.with_name("link.dsk")).symlink_to(source)
    for target in source, link:
        with pytest.raises(LoadError, match="being read"):
            formats.convert(source, target, None, None, overwrite=True)
    assert source.read_bytes() == image


def test_overwriting_goes_through_a_link(file):
    (link := file(b"old", "real.txt").with_name("link.txt")).symlink_to("real.txt")
    loading.save("msx", STORED["msx"], link, overwrite=True)
    assert link.is_symlink()
    assert listed(link.with_name("real.txt")) == TEXT["msx"]


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("DIM A(2900)", True),
        ("DIM A(3000)", False),
        ("DEFINT A-C:DIM B(99,99)", True),
        ("CLEAR 9000:DIM A%(999),B!(3500)", False),
    ],
)
def test_a_disk_warns_of_what_disk_basic_cannot_hold(text, fits):
    written = loading.write("msx", stored("msx", f"10 {text}".encode()), "a.dsk")
    assert ("23,432" in written.warning) != fits


def test_the_listing_of_an_image_has_its_directory_and_still_loads(file, capsys):
    formats.list_program(file(msx_disk({"A.BAS": b"1 CLS", "LEVEL.DAT": b""})), None, None)
    printed = capsys.readouterr().out
    assert "LEVEL.DAT" in printed
    assert listed(file(printed.encode())) == "1 CLS\n"


@pytest.mark.parametrize("machine", ["msx", "plus4"])
def test_the_shared_samples_are_one_program(machine, shared, file):
    listings = set()
    for sample in (shared / "files" / machine).iterdir():
        data = sample.read_bytes()
        listings.add(listed(file(gzip.decompress(data) if sample.suffix == ".gz" else data)))
    assert len(listings) == 1
