"""What version 2 of the format adds, apart from art."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from emu import Computer, LoadError, loading, models
from emu.authoring.analysis import Analysis
from emu.authoring.review import review
from emu.cli import main
from emu.loading.collection import is_collection
from emu.loading.source import open_source
from emu.loading.ten import as_source


@pytest.mark.parametrize(
    ("machine", "rows", "text"),
    [
        ("msx", "CONST wide = 256 : CONST half = wide / 2\nx = half - 1", "X=127"),
        ("msx", "x = back ^ 2 - back\nCONST back = -3", "X=(-3)^2--3"),
        ("msx", "CONST third = 1 / 3\nx = y / third + third", "X=Y/(1/3)+1/3"),
        ("msx", 'CONST size = 9 : CONST name$ = "Al"\nPRINT name$ : DRAW "R=size;"', '?"Al":DRAW"R9'),
        ("c64", "CONST c = 39\nPOKE v + c + 1, v - c - 1 + 2 * c", "pOv+40,v-40+78"),
        ("c64", "a += b - (c < d) : a += b < c", "a=a+b-(c<d):a=a+(b<c)"),
        ("msx", "CONST a = 2 : DEFINT a-z", "DEFINTA-Z"),
        ("c64", "CONST vic = $D000\nPOKE vic + 21, 2 ^ 0", "pO53269,2^."),
        ("c64", 'CONST low = -1\nREAD a$ : DATA low, $10, "$10"', "rEa$:dA-1,16,$10"),
        ("msx", "a(i + 1) += b * c : a -= b - c : a$ += b$ + c$", "A(I+1)=A(I+1)+B*C:A=A-(B-C):A$=A$+B$+C$"),
        ("msx", "a *= b + 1 : a /= 2 : a AND= 7 : a MOD= 3", "A=A*(B+1):A=A/2:A=AAND7:A=AMOD3"),
        ("plus4", "WHILE a < 3 : a += 1 : WEND : END", "dowHa<3:a=a+1:loO:eN"),
        ("c64", "WHILE a < 3 : a += 1 : WEND", "ifa<3tHa=a+1:gO"),
    ],
)
def test_rows_become_text(packed, machine, rows, text):
    lines = (loading.shown(machine, line.text) for line in packed(machine, rows).lines)
    assert ":".join(line + '"' * (line.count('"') % 2) for line in lines).rstrip('"') == text


@pytest.mark.parametrize("machine", models.NAMES)
def test_while_loops_nest_and_can_be_left(write, output_of, machine):
    rows = """
        WHILE outer < 3
            outer += 1 : inner = 0
            WHILE inner < outer
                inner += 1
                IF inner = 2 THEN
                    total += 10
                ELSE
                    total += 1
                END IF
            WEND
        WEND
        WHILE 0 : total = 0 : WEND
        WHILE 1
            total += 100
            IF total > 200 THEN done
        WEND
    done:
        PRINT total
    """
    assert output_of(write("game.ten", f"ten 2 {machine}\n{rows}"), machine) == ["224"]


def test_the_new_words_are_names_in_version_1(write, output_of):
    rows = "ten 1 msx\ntitle:\nconst=1:while=2:wend=3:include=4\nPRINT const+while+wend+include"
    assert output_of(write("game.ten", rows), "msx") == ["10"]


def test_a_jump_on_a_condition_can_share_its_line_without_else(packed, write, output_of):
    rows = (
        "".join(f"IF n = {n} THEN found\n" for n in range(1, 15))
        + "n += 9\nIF n < 20 THEN top\nfound:\nPRINT n"
    )
    assert len(packed("c64 PUR-80", "top:\n" + rows).lines) == 10
    assert output_of("game.ten", "c64") == ["9"]


def test_files_are_included_from_the_sources_folder(write, output_of):
    Path("lib").mkdir()
    write("lib/twice.ten", "ten 2 c64\nCONST two = 2\ntwice:\nn *= two\nRETURN")
    path = write("game.ten", 'ten 2 c64\nn = two : GOSUB twice : PRINT n : END\nINCLUDE "lib/twice.ten"')
    assert output_of(path, "c64") == ["4"]
    assert open_source(path).included == ["lib/twice.ten"]
    write("lib/twice.ten", "CONST two = 2\ntwice:\nPOKE 1, 256")
    assert review(open_source(path)).findings[0].where == f"{Path('lib/twice.ten')}:3:9"


@pytest.mark.parametrize("name", ["../secret", "link", "{folder}/secret"])
def test_no_file_outside_the_folder_is_included(write, tmp_path, name):
    write("secret", "PRINT 1")
    Path("own").mkdir()
    Path("own/link").symlink_to(tmp_path / "secret")
    with pytest.raises(LoadError, match="outside the source's folder"):
        open_source(write("own/game.ten", f'ten 2 msx\nINCLUDE "{name.format(folder=tmp_path)}"'))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('INCLUDE "game.ten"', "included already"),
        ('INCLUDE "none"', "no file called none"),
        ("CONST a = b", "2:11: b is not a constant"),
        ("CONST a = 1\nCONST a = 2", "3:7: a is a constant already, in row 2"),
        ("CONST a = 1\na += 2", "3:1: a is a constant, so it cannot be set"),
        ("CONST a = 1\nFOR a = 1 TO 2", "cannot be set"),
        ("CONST a = 1\nREAD b, a", "cannot be set"),
        ("CONST a = 1\nb = a(1)", "cannot be an array"),
        ("CONST a", "should be CONST name = value"),
        ("CONST a = 1, b = 2", "should be CONST name = value"),
        ("IF a == 1 THEN CLS", "2:6: syntax error: one = compares"),
        ("IF a != 1 THEN CLS", "<> means not equal"),
        ("a++", r"write \+= 1"),
        ("a = 0x1F", "begins with"),
        ("END FOR", "ends with NEXT"),
        ("SUB move", "a subroutine is a label"),
        ("INCLUDE part.ten", "goes in quotes"),
        ("FORi=1TO9", "need spaces"),
        ("SCNCLR", "this is a Commodore's BASIC"),
        ("ART SPRITE a\n#\n##\nEND ART\nVPOKE 0, a", "the first has 1.$"),
        ("WHILE a\nCLS", "2:1: this WHILE has no WEND"),
        ("IF a THEN WEND", "this WEND has no WHILE"),
        ("ram: 16\nCLS", "it has one size"),
    ],
)
def test_a_mistake_is_named(write, rows, message):
    with pytest.raises(LoadError, match=message):
        open_source(write("game.ten", f"ten 2 msx\n{rows}"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [("a = b MOD 2", "BASIC 2 has no MOD"), ("CLS", "PRINT CHR"), ('PRINT "{whte}"', "did you mean {wh")],
)
def test_what_a_commodore_lacks_is_named(write, rows, message):
    with pytest.raises(LoadError, match=message):
        open_source(write("game.ten", f"ten 2 c64\n{rows}"))


def test_a_source_opens_from_a_zip_with_what_it_includes(write, output_of):
    with ZipFile("game.zip", "w") as archive:
        archive.writestr("game/lib/part.ten", "CONST answer = 42")
        archive.writestr("game/main.ten", 'ten 2 c64\nINCLUDE "lib/part.ten"\nPRINT answer')
    assert not is_collection("game.zip")
    assert output_of("game.zip", "c64") == ["42"]


@pytest.mark.parametrize(
    "command", ["pack game.ten --force", "convert game.ten --force", "game.ten --headless --printer"]
)
def test_no_command_writes_over_an_included_file(write, capsys, command):
    write("game.ten", 'ten 2 msx\nINCLUDE "part.txt"')
    write("part.txt", "LPRINT 1")
    assert main([*command.split(), "part.txt"]) == 2
    assert "game.ten is made from it" in capsys.readouterr().err
    assert Path("part.txt").read_text().strip() == "LPRINT 1"


@pytest.mark.parametrize(("faulty", "is_lone"), [("PRNT 1", True), ("FRO column = 1 TO 2", False)])
def test_a_lone_next_is_found_beside_other_mistakes(faulty, is_lone):
    findings = Analysis(f"ten 2 c64\n{faulty}\nFOR row = 1 TO 2\nNEXT column").findings
    assert [each.message for each in findings[1:]] == [
        "NEXT without FOR: there is no FOR with this variable"
    ] * is_lone


def test_every_mistake_is_reported_and_no_others(write):
    rows = 'ten 2 msx\nIF a = "b THEN\nGOTO b\nEND IF\nPRINT a b\nWEND'
    with pytest.raises(LoadError) as caught:
        open_source(write("game.ten", rows))
    assert [row.split(":")[1] for row in str(caught.value).splitlines()] == ["2", "3", "5", "6"]


def test_the_header_and_the_notes_describe_a_program(write):
    write("README.txt", "author: Al\ntitle: Not this\n\nDodge the rocks.\n")
    source = open_source(write("game.ten", "ten 2 vic20\nTitle: It's mine\nkeys: A\nkeys: B\nram: 8K\nEND"))
    assert source.about[:4] == ("It's mine", "Al", "Dodge the rocks.", "A\nB")
    assert source.choice.ram == 8
    assert as_source(source.choice).startswith("ten 2 vic20\nram: 8\n")
    assert open_source(write("small.ten", "ten 2 c16\nEND")).choice.ram == 16


X_BASIC = """ten 2 msx
    DEFINT a-z
    shared = 1
    _TURBO ON(shared)
    '#I 33, 7, 0, 34, shared, 195, @done
    shared = 0
done:
    FOR count = 1 TO 3 : shared += 1 : NEXT count   '#N+
    _TURBO OFF
    PRINT shared
"""


def test_x_basic_keeps_its_directives_and_rules_out_pur_80(write):
    source = open_source(write("game.ten", X_BASIC))
    assert [line.text for line in source.packed.lines] == [
        b"DEFINTA-Z:S=1:_TURBO ON(S)'#I 33, 7, 0, 34, S, 195, @2",
        b"S=0",
        b"FORC=1TO3:S=S+1:NEXTC'#N+",
        b"_TURBO OFF",
        b"?S",
    ]
    assert review(source).passed
    assert review(source).fits[0] == "PUR-120"
    assert open_source(write("again.ten", as_source(source.choice))).choice.stored == source.choice.stored
    computer = Computer("msx")
    computer.load("game.ten")
    computer.type("RUN\n")
    computer.run_until_idle(9)
    assert " 10" in computer.text()


def test_a_source_that_grows_past_any_machine_is_refused(write):
    art = "ART CHARACTERS a\n" + ("#" * 128 + "\n") * 128 + "END ART\n"
    with pytest.raises(LoadError, match="at most 30000 words"):
        open_source(write("game.ten", f"ten 2 c64\n{art}" + "POKE 0, a\n" * 100))
