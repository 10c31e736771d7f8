import pytest

from emu import Computer
from tests.typing_at import running, state, with_program

BOTH = pytest.mark.parametrize("machine", ["msx", "plus4"])
LOOP = ("10 FOR I=1 TO 3:GOSUB 20:NEXT:END", "20 S=S+I:IF I=2 THEN T=9:ELSE T=1", "30 RETURN")


@BOTH
def test_a_breakpoint_stops_before_its_statement_each_time(machine):
    computer = with_program(machine, *LOOP)
    computer.debugger.break_at(20, 2)
    computer.type("RUN\n")
    sums = []
    while not computer.run_until_idle(5):
        assert computer.debugger.place == (20, 2, "IF I=2 THEN")
        assert computer.debugger.stack == ["FOR I TO 3 in 10", "GOSUB in 10"]
        sums.append(computer.variables["S"])
    assert sums == [1, 3, 6]


@BOTH
def test_stepping_follows_then_and_else(machine):
    computer = with_program(machine, *LOOP)
    computer.type("RUN\n")
    seen = []
    while computer.debugger.step():
        seen.append(computer.debugger.place.text)
    first_turn = ["GOSUB 20", "S=S+I", "IF I=2 THEN", "ELSE T=1", "RETURN", "NEXT"]
    second_turn = ["GOSUB 20", "S=S+I", "IF I=2 THEN", "T=9", "RETURN", "NEXT"]
    assert seen == ["FOR I=1 TO 3", *first_turn, *second_turn, *first_turn, "END"]


@BOTH
def test_it_shows_the_statement_that_failed(machine):
    computer = running(machine, "10 A=1:IF A THEN B=1/0:C=2", seconds=1)
    assert computer.debugger.place == (10, 3, "B=1/0")


@BOTH
def test_statements_are_shown_with_their_words_apart(machine):
    computer = with_program(machine, '10 FORI=1TO3:IFA$<"AORB"ORI>.5THENPRINTSIN(I)ANDB:ELSE10:DATAXTOY')
    shown = ["FOR I=1 TO 3", 'IF A$<"AORB" OR I>.5 THEN', "PRINT SIN(I) AND B", "ELSE 10", "DATAXTOY"]
    assert [place.text for place in computer.debugger.statements] == shown


@BOTH
def test_a_source_keeps_its_long_names(machine, tmp_path):
    source = tmp_path / "game.ten"
    source.write_text(f'ten 1 {machine}\nDIM scores(1)\nscore = 5\nscores(1) = 7\nstage_name$ = "S"\n')
    computer = Computer(machine)
    computer.load(source)
    computer.type("RUN\n")
    assert computer.run_until_idle(5)
    computer.variables["score"] += computer.variables["scores(1)"]
    assert dict(computer.variables) == {"score": 12, "stage_name$": "S", "scores()": [0, 7]}


@BOTH
def test_a_statement_that_loops_on_itself_is_stepped_each_time(machine):
    computer = with_program(machine, "10 FOR I=1 TO 3:NEXT:END")
    computer.type("RUN\n")
    seen = [computer.debugger.place.text for _ in iter(computer.debugger.step, False)]
    assert seen == ["FOR I=1 TO 3", "NEXT", "NEXT", "NEXT", "END"]


def test_watching_a_run_does_not_change_it():
    lines = (
        "10 ON INTERVAL=3 GOSUB 30:INTERVAL ON",
        "20 IF N<99 THEN X=X+RND(1):GOTO 20 ELSE END",
        "30 N=N+1:RETURN",
    )
    watched = running("msx", *lines, "40 REM")
    watched.debugger.break_at(40)
    watched.run(2)
    assert state(watched) == state(running("msx", *lines, "40 REM", seconds=2))


def test_a_breakpoint_needs_a_statement():
    with pytest.raises(ValueError, match="no statement 3 in line 10"):
        with_program("msx", "10 A=1:B=2").debugger.break_at(10, 3)


@BOTH
def test_variables_by_name(machine):
    computer = running(
        machine, '10 DIM B%(1,2):B%(1,2)=7:SC=.5:N$="AB":STOP:PRINT N$;SC*2;B%(0,1);Z', seconds=1
    )
    variables = computer.variables
    assert dict(variables) == {"SC": 0.5, "N$": "AB", "B%()": [[0, 0, 0], [0, 0, 7]]}
    assert (variables["score"], variables["B%(1, 2)"]) == (0.5, 7)
    variables["N$"], variables["SC"], variables["B%(0,1)"], variables["Z"] = "NEW", 1.25, -3, 1e10
    computer.type("CONT\n")
    assert computer.run_until_idle(1)
    assert "NEW 2.5 -3  1" in computer.text()


@BOTH
@pytest.mark.parametrize("key", ["Q", "B(1)", "A(11)", "A(1,1)", "1", "", "A!!"])
def test_what_does_not_exist_is_a_key_error(machine, key):
    with pytest.raises(KeyError):
        running(machine, "10 A(1)=1", seconds=1).variables[key]


@BOTH
@pytest.mark.parametrize(("key", "value"), [("A", "text"), ("A$", 1), ("A", 1e99), ("A", float("nan"))])
def test_a_value_that_does_not_fit_is_a_value_error(machine, key, value):
    with pytest.raises(ValueError, match=r"cannot be set|no number"):
        with_program(machine).variables[key] = value
