"""What compiling must not change, in either dialect."""

import pytest

from basic.compiler import compiler
from tests.typing_at import running, state

BOTH = pytest.mark.parametrize("machine", ["msx", "plus4"])
QUESTION_MARKS = {"msx": (0x8009, 0x8017), "plus4": (0x1009, 0x1016)}  # where they are stored


def rewriting(machine, count):
    """Line 10 POKEs the letter in its own string, and that in its function's. Z comes to exist midway."""
    first, second = QUESTION_MARKS[machine]
    return (
        f'10 A$="?":DEFFNA(X)=ASC("?")+Z*0:S=S+ASC(A$)+FNA(0)+Z*0:POKE{first},65+I:POKE{second},66+I',
        f"20 N=N+1:I=N-INT(N/{count})*{count}:IF N=9 THEN Y=1:Z=1",
        "30 IF N<40 THEN 10",
    )


@BOTH
@pytest.mark.parametrize("count", [1, 3, 20])
def test_a_line_that_rewrites_itself_runs_as_it_now_reads(machine, count):
    computer = running(machine, *rewriting(machine, count), seconds=9)
    assert computer.variables["S"] == 2 * ord("?") + sum(65 + 66 + 2 * (n % count) for n in range(39))


@BOTH
def test_blocks_that_were_set_aside_take_as_long_as_new_ones(machine, monkeypatch):
    def finish():
        computer = running(machine, *rewriting(machine, 3))
        assert computer.run_until_idle(9)
        return state(computer)

    shelved = finish()
    monkeypatch.setattr(compiler, "MOST_SET_ASIDE", 0)
    assert finish() == shelved


def test_the_deepest_expression_that_a_line_holds_compiles():
    assert running("msx", "10 A%=7:B=" + "-" * 241 + "A%", seconds=5).variables["B"] == -7
