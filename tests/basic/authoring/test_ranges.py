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
        "FOR I%=1 TO 2 STEP @",
    ],
    "plus4": [
        "SOUND 1,@,1",
        "VOL @",
        "COLOR 1,1,@",
        'CHAR @,1,1,"A"',
        'A=INSTR("A","A",@)',
        "A=1 AND @",
        "GRAPHIC 1,1:GRAPHIC 0:PAINT 0,0,0,@",
    ],
    "vic20": ["A=SQR(@)", "A=LOG(@)", "A=EXP(@)", "A=B/(@)"],
    "c64": ["POKE 830,@", "A=PEEK(@)", 'A$=MID$("A",@)', "ON @ GOTO 20", "A=NOT @"],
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


@pytest.mark.parametrize(("machine", "call"), [("msx", 'ASC("")'), ("c64", 'ASC("")'), ("plus4", 'DEC("G")')])
def test_a_string_that_a_function_refuses_is_an_error(machine, call):
    (finding,) = Analysis(f"10 A={call}", machine).findings
    assert finding.message == f"out of range: {call[:3]} of this is not defined"
