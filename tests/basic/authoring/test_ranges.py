"""`check` refuses just those constant arguments that stop the machine."""

import re

import pytest

from emu import Computer
from emu.authoring.analysis import Analysis

STATEMENTS = {
    "msx": [
        *("SCREEN 1,@", "SCREEN 1,0,0,@", "WIDTH @", "A=STICK(@)", "VPOKE @,0", "SOUND @,0", "MAXFILES=@"),
        *("SCREEN 2:PSET(1,1),@", "SCREEN 1:PUT SPRITE @,(1,1)", "ON @ GOTO 20", "A%=@", "A=@ MOD 3"),
        *("A=SQR(@)", "A=LOG(@)", "A=EXP(@)", "A=B/@", "A=B MOD @", 'A=INSTR(@,"A","A")', "A$=STRING$(1,@)"),
        *("CLEAR 50,@", "ON INTERVAL=@ GOSUB 20", 'A$="A":MID$(A$,1,@)="B"', "A=CINT(@)"),
        *("FOR I%=1 TO 2 STEP @", "A%=@*@", "A%=@+.5", "A=@^@", "A=(-2)^(@/2)", "A=1\\(@/10)", "A=SQR(@-.5)"),
        *("DEFINT A:A(1)=@", "DEFINT A-Z:FOR I=@ TO 1:NEXT", "DEFINT A:A!=@", "A=@:DEFINT A"),
        *("DEFINT A:DEFSNG A:A=@", "DEFINT A:CLEAR:A=@", "CLEAR:DEFINT A:A=@", "IF B THEN DEFINT A ELSE A=@"),
        *("SCREEN 2:CIRCLE(9,9),5,1,,@", "SCREEN 2:CIRCLE(9,9),5,1,,,@", "SCREEN 2:PAINT(1,@),4"),
    ],
    "plus4": [
        "SOUND 1,@,1",
        "VOL @",
        "COLOR 1,1,@",
        'CHAR @,1,1,"A"',
        'A=INSTR("A","A",@)',
        "A=1 AND @",
        "GRAPHIC 1,1:GRAPHIC 0:PAINT 0,0,0,@",
        "GRAPHIC 1,1:GRAPHIC 0:CIRCLE 1,9,9,5,5,,,,@",
        "GRAPHIC 1,1:GRAPHIC 0:LOCATE @,1",
        "A=@*1E34",
    ],
    "vic20": ["A=SQR(@)", "A=LOG(@)", "A=EXP(@)", "A=B/(@)"],
    "c64": ["POKE 830,@", "A=PEEK(@)", 'A$=MID$("A",@)', "ON @ GOTO 20", "A=NOT @", "A%=@*@", "A=@^@"],
}
NUMBERS = (-1, 0, 5, 17, 300, 40000, 70000)


@pytest.mark.parametrize(
    ("machine", "statement"), [(name, each) for name in STATEMENTS for each in STATEMENTS[name]]
)
def test_check_agrees_with_the_machine(machine, statement):
    computer = Computer(machine)
    fresh = computer.snapshot()
    for number in NUMBERS:
        text = f"10 {statement.replace('@', str(number))}\n20 END"
        computer.restore(fresh)
        computer.type(f"{text}\nRUN\n")
        computer.run_until_idle(5)
        stops = bool(re.search("Illegal|Overflow|Division|ILLEGAL|OVERFLOW|DIVISION", computer.text()))
        assert bool(Analysis(text, machine).findings) == stops, number


def test_a_definition_counts_where_it_has_run_and_not_where_it_stands():
    findings = Analysis("1 GOTO 4\n2 A=40000\n3 END\n4 B=40000:DEFINT A-B:GOTO 2", "msx").findings
    assert [finding.line for finding in findings] == [2]


@pytest.mark.parametrize(("machine", "call"), [("msx", 'ASC("")'), ("c64", 'ASC("")'), ("plus4", 'DEC("G")')])
def test_a_string_that_a_function_refuses_is_an_error(machine, call):
    (finding,) = Analysis(f"10 A={call}", machine).findings
    assert finding.message == f"out of range: {call[:3]} of this is not defined"
