import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basic.authoring.checking.check import check
from basic.authoring.lines import Line
from basic.authoring.shortest import shortest
from emu import loading, models
from emu.authoring.review import review
from emu.cli import main
from emu.cli.report import as_text
from emu.loading.source import open_source


@pytest.fixture
def report(write):
    return lambda machine, text: review(open_source(write("game.bas", text + "\n"), machine), None)


@pytest.mark.parametrize(
    ("machine", "listed", "typed"),
    [
        ("msx", '10 PRINT "A"', '10? "A"'),
        ("msx", "10 IFATHENPRINT.5ELSEA=100000!'no", "10IFATHEN?.5ELSEA=1E5'no"),
        ("msx", "10 A=1:REM PRINT", "10A=1:REM PRINT"),
        ("msx", '10 PRINT"♥"', '10?"♥"'),
        ("plus4", "10 fori=1to9:getkeya$:next", "10fOi=1to9:gEkEa$:nE"),
        ("plus4", '10 print"{clr}":data print', '10?"c":dA print'),
        ("plus4", "10 ?exp else color", "10?eX eL coL"),
        ("c64", "10 poke1,peek(2):gosub10", "10pO1,pE(2):goS10"),
        ("plus4", "10 ifa=bthenreturn", "10ifa=btHreT"),
    ],
)
def test_a_line_is_measured_at_its_shortest(report, machine, listed, typed):
    assert report(machine, listed).lengths == [len(typed)]


@pytest.mark.parametrize(
    ("machine", "text"),
    [
        ("msx", "10 GOTO 10 all of this is a note"),
        ("msx", "10 GOSUB 20 the score:END\n20 RETURN:)(junk"),
        ("msx", "10 IF A THEN 10:)( ELSE 10 junk"),
        ("msx", "10 IF 0 THEN )("),
        ("msx", '10 DEFSTR S:S="A":S(1)=S+"B":PRINT LEN(S)'),
        ("msx", '10 DEF FNA$(X,Y$)=Y$+STR$(X):PRINT FNA$(1,"B")'),
        ("msx", '10 A=INSTR("AB","B")+INSTR(2,"AB","B")+FRE("")+VAL("1"):B$=STRING$(2,"A")+INKEY$'),
        ("msx", "10 ON ERROR GOTO 0:ON KEY GOSUB ,10,0:ON A GOTO 10,0,10"),
        ("msx", "10 LINE(0,0)-(9,9),,BF:A=USR(0):B$=INPUT$(1):SWAP A,B:MID$(B$,1)=B$"),
        ("msx", "10 AB=1:AB$=AB$:ABC(1)=2"),
        ("msx", '10 POKE -1,255.5:COLOR 15.9:PLAY"O=A;H":FOR I%=0 TO 1:NEXT I%'),
        ("plus4", '0 on a goto,,0:ti$="000000":print ti;ds$:goto'),
        ("plus4", "10 if a then 10:else 10:junk("),
        ("plus4", "10 def fna(x)=x*2:restore 10+fna(1):trap 10:do:loop until a"),
    ],
)
def test_a_right_program_has_no_findings(report, machine, text):
    assert report(machine, text).findings == []


@pytest.mark.parametrize(
    ("machine", "text", "expected"),
    [
        ("msx", "\n  10 A=1:B=)", "game.bas:2:12: error: syntax error"),
        ("msx", "10 ?1.50:A=", "game.bas:1:12: error: missing operand"),
        ("msx", "10 IF A THEN 10 ELSE 20", "game.bas:1:22: error: there is no line 20"),
        ("msx", "10 RESTORE 20", "game.bas:1:12: error: there is no line 20"),
        ("msx", '10 ?"♥":A$=1', "game.bas:1:12: error: type mismatch: a number where a string is needed"),
        ("msx", "10 LOCATE 1,A$", "game.bas:1:13: error: type mismatch: a string where a number is needed"),
        ("msx", "10 A=LEN(B)", "game.bas:1:10: error: type mismatch"),
        ("msx", '10 DEF FNA(X)="B"', "game.bas:1:15: error: type mismatch"),
        ("msx", '10 A$=LEFT$("B")', "game.bas:1:7: error: syntax error: too few arguments for LEFT$"),
        ("msx", "10 A=FNB(1)", "game.bas:1:8: error: this function has no DEF FN"),
        ("msx", "10 TOTAL=TOTAL+1", "hint: TOTAL has the keyword TO in it"),
        ("msx", "10 COLOR=(1,2,3,4)", "hint: this form of COLOR needs an MSX2"),
        ("msx", "10 SPEED=1:SPIN=2", "game.bas:1:12: warning: SPIN and SPEED are the same variable"),
        ("msx", "10 DEFUSR=&HC000", "warning: this runs machine code"),
        ("msx", "10 SCREEN 5", "hint: a SCREEN above 3 needs an MSX2"),
        ("msx", "10 _TURBO ON", "warning: this needs the X-BASIC compiler, which rules out PUR-80"),
        ("msx", '10 _TURBO ON:PLAY"C"', "1:14: error: syntax error: X-BASIC cannot compile this"),
        ("msx", "10 A=CINT(B):_RUN", "error: syntax error: X-BASIC has no CINT"),
        ("msx", '10 LOAD"B",R', "warning: this loads a file"),
        ("msx", '10 PLAY"C","CO9H"', "game.bas:1:14: error: PLAY has no such command"),
        ("msx", '10 DRAW"U1Z5"', "game.bas:1:11: error: DRAW has no such command"),
        ("msx", "10 COLOR 99", "game.bas:1:10: error: out of range: this must be from 0 to 15"),
        ("msx", "10 SOUND 20,1", "error: out of range: this must be from 0 to 13"),
        ("msx", "10 PUT SPRITE 40,(0,0)", "error: out of range: this must be from 0 to 31"),
        ("msx", "10 A$=CHR$(-(1+2))", "error: out of range: this must be from 0 to 255"),
        ("msx", "10 FOR I=1 TO 2:NEXT J", "game.bas:1:22: error: NEXT without FOR: there is no FOR with"),
        ("msx", '10 PRNT "A"', "hint: did you mean PRINT?"),
        ("c64", "10 poke 53280,256", "game.bas:1:15: error: out of range"),
        ("c64", "10 poke -1,0", "error: out of range: this must be from 0 to 65535"),
        ("c64", "10 if a then b=1 else b=2", "hint: BASIC 2 has no ELSE"),
        ("c64", "10 scnclr", "hint: this is BASIC 3.5"),
        ("c64", "10 sys 58692", "warning: this calls a routine in the ROM"),
        ("c64", "10 sys 49152", "warning: this runs machine code"),
        ("c64", "10 rem" + "x" * 76, "warning: line 10 has 81 characters, and the real editor takes 80"),
        ("vic20", "10 next", "error: NEXT without FOR: there is no FOR\n"),
        ("plus4", "10 sound 4,1,1", "error: out of range: this must be from 1 to 3"),
        ("msx", "10 END\n20 )(", "game.bas:2:4: warning: syntax error, in a line that is never reached"),
        ("plus4", '10?"{clr}{down}":gO20', "game.bas:1:20: error: there is no line 20"),
        ("plus4", "10 trap 20", "game.bas:1:9: error: there is no line 20"),
        ("plus4", "10 stars=1", "error: syntax error: ST is the machine's own variable"),
        ("plus4", "10 for i%=1 to 2", "error: syntax error: FOR cannot count with an integer"),
        ("plus4", "10 char 1,2,3,4", "game.bas:1:15: error: type mismatch"),
        ("plus4", "10 if a then b=1 else b=2", "game.bas:1:18: warning: ELSE needs a colon"),
        ("plus4", "10 sys 819", "warning: this runs machine code"),
        ("plus4", "10 rem" + "x" * 84, "warning: line 10 has 89 characters, and the real editor takes 88"),
    ],
)
def test_a_mistake_is_found_where_the_file_has_it(report, machine, text, expected):
    result = report(machine, text)
    assert expected in as_text(result)
    assert len(result.findings) == 1 + ("X-BASIC" in expected and "error" in expected)
    assert result.passed == ("warning" in expected)


def test_connect_4_fits_extrem_256_only(shared):
    result = review(open_source(shared / "seeds/connect4-assembled.bas"), None)
    assert result.passed
    assert result.fits == ["EXTREM-256", "SCHAU", "PLUS"]


def test_a_missed_category_fails(write, capsys):
    path = write("game.bas", "10 CLS:REM" + "x" * 90)
    assert main(["check", path, "--machine", "msx", "--category", "pur120"]) == 0
    assert main(["check", path, "--machine", "msx", "--category", "PUR-80"]) == 1
    assert "Not PUR-80: 19 characters too many, in 1 line." in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main(["check", path, "--category", "PUR-90"])
    assert "no category called PUR-90" in capsys.readouterr().err


def test_json_covers_every_file_that_can_be_read(write, capsys):
    paths = [write("a.bas", "10 CLS:GOTO 5"), "missing.bas", write("b.ten", "ten 1 msx\nGOTO nowhere")]
    assert main(["check", *paths, "--machine", "msx", "--json"]) == 2
    listing, source = json.loads(capsys.readouterr().out)
    assert listing.keys() == source.keys()
    assert listing["lines"] == [{"number": 10, "length": 12}]
    assert listing["room"]["PUR-80"] == 788
    assert [(each["line"], each["column"]) for each in listing["findings"] + source["findings"]] == [
        (1, 13),
        (2, 6),
    ]


@pytest.mark.parametrize(("machine", "name"), [("msx", "game.tok"), ("plus4", "game.prg")])
def test_a_tokenised_file_is_placed_by_its_listing(write, machine, name):
    loading.save(machine, loading.choose(write("game.bas", "10?:GOTO 5"), machine).stored, name)
    assert f"{name}, BASIC line 10, column 15 as listed: error" in as_text(review(open_source(name), None))


@pytest.mark.parametrize("machine", models.NAMES)
@given(data=st.data())
def test_any_typed_line_can_be_checked_and_shortened(machine, data):
    dialect = models.named(machine).dialect()
    parts = st.sampled_from([*sorted(dialect.syntax.keywords), *'AETS$%(),:;"#. 01', "1.5", "10"])
    line = Line(
        10, dialect.syntax.tokenise("".join(data.draw(st.lists(parts, max_size=12))).encode()), dialect.syntax
    )
    check([line], dialect)
    if dialect.syntax.tokenise(line.listed()) == line.stored:
        assert dialect.syntax.tokenise(shortest(line, dialect)) == line.stored
