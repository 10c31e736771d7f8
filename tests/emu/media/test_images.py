"""Disk and tape images: what is written reads back, and damage is only ever a FormatError."""

import shutil
import struct
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.core.storage import File, Kind, StorageError, Trouble
from emu import loading
from emu.machines.c64 import files as c64
from emu.machines.msx.formats import tape
from emu.machines.plus4 import files as plus4
from emu.media import d64, d81, dsk, p00, t64
from emu.media.errors import FormatError
from emu.media.volume import StoredFile

PROGRAM = loading.write("msx", loading.read("a", b'10 PRINT 256;"A"\n20 GOTO 10').stored, "a.tok").data
FORMATS = {
    "dsk": dsk.FORMAT,
    "d64": d64.FORMAT,
    "d81": d81.FORMAT,
    "cas": tape.CAS,
    "t64": t64.FORMAT,
    "p00": p00.FORMAT,
}
FORMATS |= {"tap": c64.FILES.format_for(".tap"), "half-wave tap": plus4.FILES.format_for(".tap")}


def names(longest):
    return st.text("ABCXYZ019-", min_size=1, max_size=longest).map(str.encode)


# Sizes on either side of a block and of a cluster
contents = st.builds(
    lambda seed, size: (seed * size)[:size],
    st.binary(min_size=1, max_size=9),
    st.sampled_from([0, 1, 253, 254, 255, 508, 1023, 1024, 1025, 6000]),
)
dos_names = names(8) | st.builds(lambda stem, extension: stem + b"." + extension, names(8), names(3))
dos_files = st.builds(File, dos_names, contents, st.none())
cbm_files = st.builds(File, names(16), contents, st.sampled_from([Kind.PROGRAM, Kind.SEQUENTIAL, Kind.USER]))
cas_files = st.one_of(
    st.builds(File, names(6), st.just(PROGRAM), st.just(Kind.PROGRAM)),
    st.builds(
        File,
        names(6),
        contents.map(lambda data: data.replace(b"\x1a", b"") + b"\x1a"),
        st.just(Kind.SEQUENTIAL),
    ),
    st.builds(
        lambda name, data: File(name, struct.pack("<B3H", 0xFE, 1, len(data), 0) + data, Kind.BINARY),
        names(6),
        st.binary(min_size=1, max_size=40),
    ),
)
tap_files = st.one_of(
    st.builds(File, names(16), st.binary(min_size=3, max_size=200), st.just(Kind.PROGRAM)),
    st.builds(
        File, names(16), contents.map(lambda data: data[:400].replace(b"\0", b"")), st.just(Kind.SEQUENTIAL)
    ),
)
DISKS = {"dsk": dos_files, "d64": cbm_files, "d81": cbm_files}
WRITTEN = (
    DISKS
    | {"t64": tap_files.filter(lambda file: file.kind is Kind.PROGRAM)}
    | {"cas": cas_files, "tap": tap_files, "half-wave tap": tap_files}
)


def t64_image(*files, end=None):
    directory, body = b"", b""
    for name, data in files:
        place = 64 + 32 * len(files) + len(body)
        directory += struct.pack("<BBHH2xI4x16s", 1, 0x82, 0x1001, end or 0x1001 + len(data), place, name)
        body += data
    return (
        struct.pack("<32sHHH2x24s", b"C64S tape file", 0x100, len(files), len(files), b"") + directory + body
    )


@pytest.mark.parametrize("name", WRITTEN)
@settings(max_examples=15)
@given(data=st.data())
def test_files_read_back(name, data):
    written = data.draw(st.lists(WRITTEN[name], min_size=1, max_size=10, unique_by=lambda file: file.name))
    image = FORMATS[name].holding(*written)
    assert FORMATS[name].recognises(image)
    assert [file.whole() for file in FORMATS[name].open(image).files] == written


@pytest.mark.parametrize("name", DISKS)
@settings(max_examples=15)
@given(steps=st.lists(st.tuples(st.sampled_from([b"A", b"B", b"C"]), st.none() | contents), max_size=12))
def test_a_disk_behaves_as_a_mapping_and_gives_its_room_back(name, steps):
    disk, expected = FORMATS[name].mount(b""), {}
    blank = disk.free()
    for file, data in steps:
        if data is None:
            disk.delete(file)
            expected.pop(file, None)
        else:
            disk.write(File(file, data))
            expected[file] = data
    assert {file.name: file.data for file in FORMATS[name].open(disk.image).files} == expected
    for file in expected:
        disk.delete(file)
    assert disk.free() == blank


@given(
    st.lists(st.tuples(names(16), contents.filter(bool)), min_size=1, max_size=4),
    st.sampled_from([0, 0xC3C6]),
)
def test_a_t64_reads_whatever_its_end_addresses_say(files, end):
    read = t64.read(t64_image(*files, end=end)).files
    assert [(file.name, file.data) for file in read] == [(name, b"\x01\x10" + data) for name, data in files]


@given(names(16), contents)
def test_a_p00_holds_one_named_file(name, data):
    wrapped = p00.SIGNATURE + name.ljust(18, b"\0") + data
    assert p00.read(wrapped).files == (StoredFile(name, data, Kind.PROGRAM),)


SAMPLE = File(b"A", bytes(range(256)) * 3, Kind.PROGRAM)
MSX_SAMPLE = File(b"A", PROGRAM, Kind.PROGRAM), File(b"B", b"text" * 300, Kind.SEQUENTIAL)
# Each image, with the places where its structure lies
IMAGES = {
    "dsk": (dsk.FORMAT.holding(*MSX_SAMPLE), [0, 512, 3584]),
    "d64": (d64.FORMAT.holding(SAMPLE), [0x15000, 0x16500, 0x16600]),
    "d81": (d81.FORMAT.holding(SAMPLE), [0x5F000, 0x61800, 0x61B00]),
    "cas": (tape.CAS.holding(*MSX_SAMPLE), [0, 32, 64]),
    "tap": (FORMATS["tap"].holding(SAMPLE), [0, 27160, 27400]),
    "t64": (t64_image((b"A", b"data"), (b"B", b"more")), [32, 64]),
    "p00": (p00.SIGNATURE + bytes(40), [0]),
}


@pytest.mark.parametrize("container", IMAGES)
@given(data=st.data())
def test_damage_is_at_worst_a_format_error(container, data):
    image, places = IMAGES[container]
    image = bytearray(image)
    changes = st.tuples(st.sampled_from(places), st.integers(0, 39), st.integers(0, 255))
    for place, offset, value in data.draw(st.lists(changes, max_size=6)):
        image[place + offset] = value
    image, kind = bytes(image[: data.draw(st.none() | st.integers(0, len(image)))]), FORMATS[container]
    with suppress(FormatError, StorageError):
        if kind.recognises(image) and kind.open(image) and kind.mount:
            kind.mount(image).write(SAMPLE)


@pytest.mark.parametrize(
    ("container", "free", "unit", "entries"),
    [("dsk", 713, 1024, 112), ("d64", 664, 254, 144), ("d81", 3160, 254, 296)],
)
def test_a_disk_holds_what_the_real_one_does(container, free, unit, entries):
    def written(*sizes):
        files = (File(b"F%d" % number, bytes(size)) for number, size in enumerate(sizes))
        return FORMATS[container].mount(FORMATS[container].holding(*files))

    assert written().free() == free * unit
    for disk, trouble in (
        (written(free * unit), Trouble.DISK_FULL),
        (written(*[1] * entries), Trouble.DIRECTORY_FULL),
    ):
        before = disk.image
        with pytest.raises(StorageError) as refusal:
            disk.write(File(b"MORE", b"1"))
        assert (refusal.value.trouble, disk.image) == (trouble, before)


def test_one_damaged_file_spoils_no_other():
    image = bytearray(d64.FORMAT.holding(SAMPLE, File(b"B", b"fine")))
    image[0x15000:0x15002] = 17, 0
    looped, whole = d64.FORMAT.open(bytes(image)).files
    assert "circle" in looped.damage
    assert whole.data == b"fine"


def sectors_changed(old, new, size):
    assert len(old) == len(new)
    return {at // size for at in range(0, len(old), size) if old[at : at + size] != new[at : at + size]}


def test_a_write_leaves_the_rest_of_a_commodore_disk_alone():
    image = bytearray(IMAGES["d64"][0] + b"\1" * 683)  # with a table of errors
    image[0x16602] |= 0x40  # locked
    image[0x16622:0x16635] = b"\x80\0\0" + b"-" * 16  # a DEL entry
    image[0:4] = b"boot"
    (disk := d64.FORMAT.mount(bytes(image))).write(File(b"B", b"new"))
    assert len(sectors_changed(image, disk.image, 256)) == 3  # the BAM, the directory and the file
    assert disk.image[0x16600:0x16640] == image[0x16600:0x16640]
    assert [entry.locked for entry in disk.directory()] == [True, False]


def test_a_write_leaves_the_rest_of_an_msx_disk_alone():
    image = bytearray(IMAGES["dsk"][0])
    image[0x1E:0x22], image[3584 + 24], image[3584 + 32 + 11] = b"boot", 0x55, 0x10  # a date, and a folder
    (disk := dsk.FORMAT.mount(bytes(image))).write(File(b"C", b"new"))
    assert len(sectors_changed(image, disk.image, 512)) == 4  # two FATs, the directory and the file
    assert disk.image[3584 : 3584 + 64] == image[3584 : 3584 + 64]


@pytest.mark.parametrize("name", ["tap", "half-wave tap"])
@pytest.mark.parametrize("speed", [0.9, 1.1])
def test_a_worn_tape_is_mended_from_its_second_copy(name, speed):
    image = FORMATS[name].holding(SAMPLE)
    start = 20 + (8 if "half" in name else 4)
    worn = bytearray(image[:start] + bytes(min(round(pulse * speed), 255) for pulse in image[start:]))
    worn[-25_000] = 0xF0
    assert [file.whole() for file in FORMATS[name].open(bytes(worn)).files] == [SAMPLE]


def test_an_early_msx_disk_is_known_by_its_fat():
    assert len(dsk.FORMAT.open(bytes(512) + IMAGES["dsk"][0][512:]).files) == 2


@pytest.mark.skipif(not shutil.which("mtype"), reason="needs mtools")
def test_mtools_reads_our_disk(tmp_path):
    (image := tmp_path / "a.dsk").write_bytes(IMAGES["dsk"][0])
    assert subprocess.check_output(["mtype", "-i", image, "::B"]) == b"text" * 300


@pytest.mark.skipif(not shutil.which("cc1541"), reason="needs cc1541")
@pytest.mark.parametrize("container", ["d64", "d81"])
def test_cc1541_validates_our_disk_and_we_read_what_it_adds(container, tmp_path):
    (image := tmp_path / f"a.{container}").write_bytes(IMAGES[container][0])
    (added := tmp_path / "added").write_bytes(b"more" * 300)
    validate = ["-V"] if container == "d64" else []  # it validates only a 1541's disk
    subprocess.run(["cc1541", *validate, "-f", "b", "-w", added, image], check=True, capture_output=True)
    read = FORMATS[container].open(image.read_bytes())
    assert [file.whole() for file in read.files] == [SAMPLE, File(b"B", b"more" * 300, Kind.PROGRAM)]
