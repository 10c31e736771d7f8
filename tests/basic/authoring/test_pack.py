from pathlib import Path

import pytest

from emu import loading
from emu.cli import main
from emu.loading.source import open_source


@pytest.mark.parametrize(
    ("machine", "rows", "lines"),
    [
        # Names
        ("msx", "LET score = 0.5 : score$ = s$ : score(s) = 1", ["0C=.5:C$=S$:S(S)=1"]),
        ("msx", "DEFINT a-c : a = 1 : apple = zebra : z = apple%", ["0DEFINTA-C:A=1:B=E:Z=B%"]),
        ("msx", "DEF FN twice(number) = 2 * number : PRINT FNtwice(1)", ["0DEFFNT(N)=2*N:?FNT(1)"]),
        (
            "msx",
            'size = 1 : box$ = "R=size;" : DRAW "Xbox$;" : PRINT "=size;"',
            ['0S=1:B$="R=S;', '1DRAW"XB$;', '2?"=size;'],
        ),
        ("msx", 'dx = 1 : DRAW r$ + "DX;"', ['0DX=1:DRAWR$+"DX;']),
        ("msx", "LINE (0, 0) - (9, 9), , bf", ["0LINE(0,0)-(9,9),,BF"]),
        ("plus4", "time = ti", ["0t=ti"]),
        # Keywords that would form across words
        ("msx", "a = t AND x OR 1", ["0A=T ANDX OR1"]),
        ("msx", "FOR i = s TO p", ["0FORI=STO P"]),
        ("msx", "IF a THEN b = &HA00D ELSE CLS", ["0IFATHENB=&HA00D ELSECLS"]),
        ("plus4", "a = f OR g", ["0a=f org"]),
        # Jumps
        ("msx", "CLS\nunused:\nCLS\nagain:\nIF a GOTO again", ["0CLS:CLS", "1IFATHEN1"]),
        ("msx", "play:\nGOTO play\nfinish:", ["0GOTO0"]),
        ("msx", "GOTO done\ndone:", ["0GOTO1", "1END"]),
        ("msx", "top:\nON ERROR GOTO top", ["1ONERRORGOTO1"]),
        ("msx", "top:\nON INTERVAL = 5 GOSUB top", ["1ONINTERVAL=5GOSUB1"]),
        ("plus4", "top:\nON a GOTO top, next\nnext:\nGOTO top", ["0onagO,1", "1gO"]),
        # What an IF governs
        ("msx", "IF a THEN CLS\nBEEP", ["0IFATHENCLS", "1BEEP"]),
        ("msx", "IF a THEN RETURN\nBEEP", ["0IFATHENRETURN", "1BEEP"]),
        ("msx", "IF a THEN\nIF b THEN CLS\nELSE\nBEEP\nEND IF", ["0IFATHENIFBTHENCLSELSEELSEBEEP"]),
        (
            "msx",
            "IF a THEN\nIF b THEN CLS\nBEEP\nEND IF\nEND",
            ["0ON-(A=0)GOTO2:IFBTHENCLS", "1BEEP", "2END"],
        ),
        ("plus4", "IF a THEN IF b THEN c = 1 ELSE c = 2", ["0ifatHifbtHc=1:eLc=2"]),
        # DATA and remarks
        ("msx", "DATA 1, a b  ' note\nDATA it's, \"x, y\"", ["0DATA1,a b,it's,\"x, y"]),
        ("msx", "IF a THEN CLS\nDATA 1\nBEEP", ["0IFATHENCLS:DATA1", "1BEEP"]),
        ("msx", "RESTORE b\na:\nDATA 1\nb:\nDATA 2\nRESTORE a", ["0RESTORE1:DATA1", "1DATA2:RESTORE0"]),
        ("msx", "CLS\nREM by me\nDATA 1\nREM 2", ["0CLS'by me", "1DATA1:'2"]),
        ("msx", 'PRINT "a "', ['0?"a "']),
        ("plus4", 'PRINT "Aa{shift-a}{$ff}"; π', ['0?"aaA~"~']),
    ],
)
def test_rows_become_lines(packed, machine, rows, lines):
    assert [loading.shown(machine, line.typed) for line in packed(machine, rows).lines] == lines


def test_many_names_stay_apart(write, output_of):
    rows = [f"total_{n} = {n}" for n in range(120)] + [f"sum = sum + total_{n}" for n in range(120)]
    assert output_of(write("game.ten", "\n".join(["ten 1 plus4", *rows, "PRINT sum"])), "plus4") == ["7140"]


def test_data_moves_to_where_there_is_room(write, output_of):
    rows = ["ten 1 msx PUR-80", "RESTORE second", "FOR i = 1 TO 50 : READ n : sum = sum + n * i : NEXT"]
    rows += [f"GOTO l{n}\nl{n}:" for n in range(9)]
    rows += [
        "PRINT sum",
        "DATA " + ",".join(["999"] * 50),
        "second:",
        "DATA " + ",".join(map(str, range(50))),
    ]
    path = write("game.ten", "\n".join(rows))
    assert len(open_source(path).packed.lines) == 10
    assert output_of(path, "msx") == [str(sum(n * (n + 1) for n in range(50)))]


def test_the_tightest_category_is_chosen(packed):
    assert [packed("msx", "a = a + 1\n" * count).category for count in (100, 150, 250)] == [
        "PUR-80",
        "PUR-120",
        "EXTREM-256",
    ]


def test_a_miss_is_explained_and_nothing_is_written(write, capsys):
    rows = "".join(f"IF a THEN CLS\nGOSUB l{n}\nl{n}:\n" for n in range(5))
    assert main(["pack", write("game.ten", f"ten 1 msx PUR-80\n{rows}BEEP"), "game.bas"]) == 1
    message = capsys.readouterr().err
    assert "Not PUR-80: 6 characters too many, and it takes 11 lines." in message
    assert "game.ten:2:1: note: this IF takes the rest of its line, leaving 69 unused in line 0" in message
    assert "game.ten:4:1: note: the label l0 must start a line" in message
    assert not Path("game.bas").exists()


@pytest.mark.parametrize(
    ("machine", "name"),
    [("msx", "a.txt"), ("msx", "a.bas"), ("msx", "a.dsk"), ("plus4", "a.bas"), ("plus4", "a.prg")],
)
def test_what_is_written_loads_as_the_same_program(write, machine, name):
    source = write("game.ten", f'ten 1 {machine}\nFOR i = 1 TO 2 : DATA x{{$c1}}\nPRINT "{{$c3}}{{$a9}}"')
    assert main(["pack", source, name]) == 0
    assert loading.as_text(machine, loading.choose(name, machine).stored) == loading.as_text(
        machine, open_source(source).choice.stored
    )
    assert main(["pack", source, name]) == 2


def test_line_numbers_are_counted_in_a_line(packed):
    lines = packed("plus4 PUR-80", "top:\n" + "GOSUB last\nGOSUB top\n" * 30 + "last:\nRETURN").lines
    assert 76 < max(len(line.typed) for line in lines) <= 80


def test_a_name_that_comes_once_is_suspected(write, capsys):
    assert main(["check", write("game.ten", "ten 1 msx\nscore = 1\nscore = scroe + 1")]) == 0
    assert "game.ten:3:9: warning: scroe is used nowhere else: did you mean score?" in capsys.readouterr().out
