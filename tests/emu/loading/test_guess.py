"""Which machine a program is for."""

import subprocess
import sys

import pytest

from basic.core.storage import File
from emu import Computer, LoadError, loading, models
from emu.media import d64
from tests.places import ROOT


def prg(machine, address, text):
    return address.to_bytes(2, "little") + loading.notation(machine).read_text(text.encode()).stored


def verdict(name, data, **neighbours):
    """The machine, with a question mark if the user is told of a close call."""
    neighbours = {other.replace("_", "."): text.encode() for other, text in neighbours.items()}
    choice = loading.read(name, data if isinstance(data, bytes) else data.encode(), neighbours=neighbours)
    return choice.machine + "?" * any("--machine" in notice for notice in choice.notices)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10 screen1:vpoke0,1:keyoff", "msx"),
        ("10 COLOR 15,1,1:A=7 MOD 2", "msx"),
        ('10 load"game.bas",r', "msx"),
        ("10 SCNCLR", "plus4"),
        ("10 screen=3072:getkey a$", "plus4"),
        ("10 poke65305,0", "plus4"),
        ("10 poke53280,0", "c64"),
        ("10 V=53248:POKE V+21,1", "c64"),
        ("10 do=1:color=2:pO55296+do,color", "c64"),
        ("10 poke36879,8", "vic20"),
        ("10 s=7680:c=38400:pOs,1:pOc,2", "vic20"),
        ("10 rem for the vic-20\n20 print 1", "vic20"),
        ('10 PRINT"{clr}"', "plus4?"),
        ("10 a=iaN1", "plus4?"),
        ('10 print"hello"', "plus4?"),
        ('10 PRINT"HELLO"', "msx?"),
        ('10 print"Hello"', "msx?"),
        ("10 print 53280", "plus4?"),
        ("10 poke646,1:poke214,5:sys 820", "c64?"),
    ],
)
def test_by_its_code(text, expected):
    assert verdict("game.bas", text) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Mines64.bas", "c64"),
        ("mines (VIC-20).bas", "vic20"),
        ("games/C64/src/mines.bas", "c64"),
        ("MSX/mines.bas", "msx"),
        ("mines2020.bas", "plus4?"),
        ("C128/mines.bas", "plus4?"),
    ],
)
def test_by_its_name(name, expected):
    assert verdict(name, "10 print 1") == expected


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("C128/thief.bas", "10 poke53280,0", "Commodore 128"),
        ("Thief128.bas", "10 getkey a$", "Commodore 128"),
        ("msx2/thief.bas", "10 KEY OFF:VPOKE 0,1", "MSX2"),
        ("C128/thief (C64).bas", "10 poke53280,0", None),
    ],
)
def test_a_name_that_points_to_a_machine_that_is_lacking_gets_a_notice(name, text, title):
    choice = loading.read(name, text.encode())
    assert [f"as if for the {title}," in notice for notice in choice.notices] == [True] * bool(title)
    assert choice.is_close_call == bool(title)


def test_code_counts_for_more_than_a_name():
    assert verdict("c64/game.bas", "10 scnclr:getkey a$") == "plus4"


def test_only_the_files_that_go_with_it_count():
    assert verdict("a.bas", '10 load"level"', level_bas="1 poke53280,0") == "c64"
    assert verdict("a.bas", "10 print 1", readme_txt="A game for the Commodore VIC 20.") == "vic20"
    assert verdict("a.bas", "10 print 1", other_bas="1 poke53280,0") == "plus4?"


@pytest.mark.parametrize(
    ("address", "text", "expected"),
    [
        (0x0801, "1 print", "c64"),
        (0x0801, "1 scnclr", "plus4"),
        (0x1001, "1 print", "plus4?"),
        (0x1001, "1 poke36879,8", "vic20"),
        (0x4001, "1 print", "plus4"),
        (0x0401, "1 print", "vic20"),
        (0x1201, "1 print", "vic20"),
    ],
)
def test_by_its_load_address_and_tokens(address, text, expected):
    assert verdict("game.prg", prg("plus4", address, text)) == expected


def test_a_loader_goes_by_the_rest_of_its_disk():
    files = File(b"A", prg("c64", 0x1001, '1 load"b",8')), File(b"B", prg("c64", 0x1001, "1 poke36879,8"))
    assert verdict("game.d64", d64.FORMAT.holding(*files)) == "vic20"


@pytest.mark.parametrize(
    ("name", "address", "lines", "ram"),
    [
        ("a", 0x1001, 1, 0),
        ("a", 0x0401, 1, 3),
        ("a", 0x1201, 1, 8),
        ("a", 0x1201, 130, 16),
        ("a", 0x1201, 200, 24),
        ("a (16k)", 0x1201, 1, 16),
        ("a", None, 1, 0),
        ("a", None, 50, 3),
        ("a", None, 100, 8),
    ],
)
def test_the_memory_of_a_vic20(name, address, lines, ram):
    text = "".join(f"{number} rem{'-' * 94}\n" for number in range(lines))
    choice = loading.read(name, prg("vic20", address, text) if address else text.encode(), "vic20")
    assert choice.ram == ram
    assert loading.read(name, loading.write("vic20", choice.stored, "a.tap", ram).data).ram == ram
    loading.install(Computer("vic20", ram=ram)._machine, choice)


@pytest.mark.parametrize("machine", ["c64", "vic20"])
@pytest.mark.parametrize("extension", [".txt", ".prg", ".d64", ".d81", ".tap"])
def test_what_is_written_is_told_again(machine, extension):
    text = f'10 poke{53280 if machine == "c64" else 36879},0:do=1:print"{{gry1}}{{lblu}}"\n'
    choice = loading.read(
        "a", loading.write(machine, loading.read("a", text.encode()).stored, f"a{extension}").data
    )
    assert (choice.machine, choice.text()) == (machine, text)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ('10 BORDER 1: CLS\n20 PRINT AT 3,4;"HI": BEEP .1,5', "ZX Spectrum"),
        ("10 GRAPHICS 7:SETCOLOR 0,1,2:PLOT 1,1:DRAWTO 9,9", "Atari"),
        ("1GR.0:POKE752,1:S=STICK(0):POS.1,1:?S:G.1", "Atari"),
        ("10 MODE 1:INK 0,0:PEN 2\n20 WHILE 1:WEND", "Amstrad CPC"),
        ("10 MODE 2:VDU 23,1,0;0;0;0;:PROCgo", "BBC Micro"),
        ("10 HOME:VTAB 3:HTAB 4", "Apple II"),
        ("10 SCREEN 5:PSET(1,1)", "MSX2"),
        ("10 graphic 0:movspr 1,9,9:sprite 1,1", "Commodore 128"),
        ("10 poke53280,0:getkey a$", "Commodore 128"),
        ("10 poke59468,14:poke32768,1", "Commodore PET"),
    ],
)
def test_a_machine_that_is_lacking_is_named_but_can_be_tried(text, title):
    with pytest.raises(LoadError, match=f"for the {title}, which Tenliner lacks"):
        loading.read("a.bas", text.encode())
    assert loading.read("a.bas", text.encode(), "msx").machine == "msx"


def test_a_program_that_asks_for_the_version_is_not_refused():
    assert verdict("a.bas", "10 IF PEEK(&H2D) THEN COLOR=(1,0,0,0)\n20 SCREEN 1") == "msx"


@pytest.mark.parametrize(
    ("machine", "text"), [("msx", "10 SCREEN 1:KEY OFF:VPOKE 0,0"), ("c64", "10 poke53280,0:poke53281,0")]
)
def test_an_evident_machine_is_the_only_one_that_is_imported(machine, text, tmp_path):
    (path := tmp_path / "a.bas").write_text(text)
    script = "import sys, emu; emu.Computer(emu.detect(sys.argv[1])).load(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, path], text=True, cwd=ROOT).split()
    assert {name for name in models.NAMES if f"emu.machines.{name}.system" in modules} == {machine}
    assert not {
        "basic.cbm.v35.syntax",
        "basic.msx.syntax" if machine != "msx" else "basic.cbm.syntax",
    } & set(modules)
