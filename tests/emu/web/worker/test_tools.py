from io import BytesIO
from zipfile import ZipFile

import pytest

from basic.core.storage import File
from emu import loading, models
from emu.loading.source import read_source
from emu.web.worker.service import by_name, named_files
from emu.web.worker.tools import Calls
from tests.emu.loading.test_opening import zipped
from tests.places import ROOT

TEN = (ROOT / "tests/samples/1-msx.ten").read_text(encoding="utf-8")


def source(text, machine="msx", category=""):
    return {"name": "game", "text": text, "machine": machine, "ram": None, "category": category, "disk": []}


def opened(name, data, neighbours=None, chosen=()):
    return Calls().open({"name": name, "data": data}, named_files(neighbours or {}), list(chosen))


def test_colours_are_the_tokenizers():
    text = "10 FORI=ATOB"
    found = [(text[each["start"] : each["end"]], each["kind"]) for each in Calls().colours(source(text))]
    assert [word for word, kind in found if kind == "keyword"] == ["FOR", "TO"]


def test_a_listing_is_measured_against_its_category():
    text = f'\n10 PRINT"{"X" * 100}"'
    assert Calls().analyse(source(text))["category"] == "PUR-120"
    analysis = Calls().analyse(source(text, category="PUR-80"))
    assert [(line["row"], line["number"]) for line in analysis["lines"]] == [(1, 10)]
    assert any("PUR-80" in finding["message"] for finding in analysis["findings"])


def test_a_ten_source_names_its_own_machine_and_shows_its_packed_form():
    analysis = Calls().analyse(source(TEN, "plus4", "SCHAU"))
    assert (analysis["isTen"], analysis["machine"], analysis["category"]) == (True, "msx", "PUR-80")
    packed = "\n".join(line["text"] for line in analysis["lines"])
    assert (
        read_source("", packed.encode(), "msx").choice.stored == read_source("", TEN.encode()).choice.stored
    )


@pytest.mark.parametrize("text", ["", "no number", "10 A\ud800B", "ten 9 nothing", "ten 1 msx\nIF", "10 A\0"])
def test_any_text_can_be_analysed(text):
    tools, given = Calls(), source(text)
    assert bool(tools.analyse(given)["findings"]) == bool(text)
    assert (tools.help(given, 5, 5), tools.colours(given)[5:]) == (None, [])


@pytest.mark.parametrize("machine", models.NAMES)
@pytest.mark.parametrize("listing", ['10 PRINT"{}"', '10 print"{}"'])
def test_each_character_of_the_picker_types_one_code_of_its_own(machine, listing):
    characters = [each["text"] for group in Calls().characters(machine) for each in group["characters"]]
    programs = {loading.read("", listing.format(text).encode(), machine).stored for text in characters}
    assert len(programs) == len(characters) > 60


@pytest.mark.parametrize("machine", models.NAMES)
def test_every_download_opens_again(machine):
    tools, given = Calls(), source('10 PRINT "HELLO"', machine)
    for each in tools.formats(given):
        file = tools.write(given, each["id"])
        assert file["name"] == "game" + each["extension"]
        assert "hello" in opened(file["name"], file["data"])["text"].lower()


def test_a_listing_opens_as_it_was_written():
    assert opened("game.bas", b'\xef\xbb\xbf10 ?"HI":SCREEN 1\r\n')["text"] == '10 ?"HI":SCREEN 1\n'


def test_a_zip_of_several_is_a_question():
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr("a/one.bas", '10 SCREEN 2:BLOAD"ART.SC2",S')
        archive.writestr("a/art.sc2", "art")
        archive.writestr("a/notes.doc", "notes")
        archive.writestr("b/two.ten", TEN)
    assert opened("all.zip", packed.getvalue()) == {"choices": ["a/one.bas", "b/two.ten"]}
    assert by_name(opened("all.zip", packed.getvalue(), chosen=["a/one.bas"])["files"]) == {"art.sc2": b"art"}
    assert opened("all.zip", packed.getvalue(), chosen=["b/two.ten"])["text"] == TEN


def test_a_disk_of_several_is_a_question():
    programs = File(b"ONE.BAS", b"10 PRINT 1\r\n"), File(b"TWO.BAS", b"10 PRINT 2\r\n")
    image = models.named("msx").files().format_for(".dsk").holding(*programs)
    assert opened("both.dsk", image) == {"choices": ["ONE.BAS", "TWO.BAS"]}
    program = opened("both.dsk", image, chosen=["TWO.BAS"])
    assert (program["text"], program["image"]["data"]) == ("10 PRINT 2\n", image)


def test_a_source_finds_what_it_includes_from_a_folder():
    main, part = b'ten 2 c64\nINCLUDE "lib/part.ten"', b"PRINT 1"
    archive = {"name": "a.zip", "data": zipped({"game.ten": main, "lib/part.ten": part})}
    picked = {"name": "game.ten", "data": main}, [{"name": "part.ten", "data": part}]
    for file, neighbours in (archive, []), picked:
        assert Calls().open(file, neighbours, [])["files"] == [{"name": "lib/part.ten", "data": part}]
