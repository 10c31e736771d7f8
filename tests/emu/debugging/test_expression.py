import pytest
from hypothesis import given
from hypothesis import strategies as st

from emu import models
from emu.debugging.expression import Expression
from tests.typing_at import running


@pytest.fixture(scope="module")
def debugger():
    return running(
        "msx", '10 A=6:N$="ADA":DIM B(2,3):B(1,2)=7:POKE &HD000,9:VPOKE 9000,4', seconds=1
    ).debugger


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1+2*a^2", 73),
        ("-2^2", -4),
        ("A>5 and not A=7", -1),
        ("A mod 4 OR 8", 10),
        ('N$+"M"="ADAM"', -1),
        ("B(A/6,len(N$)-1)", 7),
        ("B()", [[0, 0, 0, 0], [0, 0, 7, 0], [0, 0, 0, 0]]),
        ("PEEK(&HD000)+PEEK($D000)+VPEEK(9000)", 22),
    ],
)
def test_values(debugger, text, value):
    assert debugger.evaluate(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A+", "not an expression"),
        ("Z", "no variable Z"),
        ("B(9,9)", "no variable"),
        ("N$*9", "mismatch"),
        ("1/0", "zero"),
    ],
)
def test_mistakes(debugger, text, cause):
    with pytest.raises(ValueError, match=cause):
        debugger.evaluate(text)


@given(
    st.lists(st.sampled_from([*'AB()+-*/^<>=,"19. ', "N$", " AND ", " MOD ", "NOT ", "LEN", "PEEK", "1E999"]))
)
def test_any_text_has_a_value_or_is_a_value_error(pieces):
    try:
        value = Expression("".join(pieces)).value({"A": 2, "N$": "X", "B()": [1]}, {})
    except ValueError:
        return
    assert isinstance(value, int | float | str | list)


@pytest.mark.parametrize("machine", models.NAMES)
def test_conditions_and_changes_stop_a_run_and_cost_it_no_time(machine):
    program = "10 DIM B(9):FOR I=1 TO 9:B(I)=I*I:NEXT:T=B(9)"
    free, watched = running(machine, program), running(machine, program)
    watched.debugger.break_at(10, 3, "I=4")
    watched.debugger.break_on_change("B(7)>0")
    stops = []
    while not watched.run_until_idle(5):
        stops.append((watched.variables.get("I"), watched.debugger.place.statement))
    free.run_until_idle(5)
    assert (stops[-2:], watched.seconds) == ([(4, 3), (7, 4)], free.seconds)


def test_a_compiled_block_has_its_own_variables():
    computer = running(
        "msx",
        "5 I=99",
        "10 _TURBO ON",
        "20 DIM B(3):FOR I=1 TO 3:B(I)=I*2:NEXT I:PRINT B(1)",
        "30 _TURBO OFF",
    )
    computer.debugger.break_at(20, 4, "I=2")
    computer.run(5)
    assert dict(computer.variables) == {"I": 2, "B()": [0, 2, 4, 0]}
    computer.variables["B(1)"] = 42
    assert computer.run_until_idle(5)
    assert (" 42" in computer.text(), computer.variables["I"]) == (True, 99)
