import dataclasses
import re
import zlib
from collections import deque
from enum import Enum
from pkgutil import resolve_name

import pytest

from basic.core.tasks import Task
from emu import Computer, LoadError, models
from tests.places import ROOT
from tests.typing_at import running, state

SAMPLES = ROOT / "tests/samples"

Z80_LOOP = "10 FOR I=0 TO 7:READ B:POKE &HD000+I,B:NEXT:DEFUSR=&HD000:DATA 1,0,192,11,120,177,32,251"
PROGRAMS = {
    "msx-input": ['10 A=RND(1):INPUT"N";N(1),B$:PRINT A;N(1);B$'],
    "msx-mid-expression": ['10 I=2:A$(I)=STR$(RND(1))+INPUT$(2)+"!":PRINT A$(2)'],
    "msx-paint": ['10 SCREEN 2:CIRCLE(99,99),80:PAINT(99,99):DRAW"BM9,9R99D99":GOTO 10'],
    "msx-play": ['10 FOR I=1 TO 9:PLAY"L32CDEFGABCDEFGABCDEFGAB","O2L8CEG":NEXT:PRINT TIME'],
    "msx-traps": ["10 ON INTERVAL=7 GOSUB 20:INTERVAL ON:FOR X=0 TO 99 STEP .25:NEXT:END", "20 N=N+X:RETURN"],
    "msx-z80": [Z80_LOOP, "20 POKE &HD008,201:FOR J=1 TO 4:PRINT J+USR(J);TIME:NEXT"],
    "msx-strings": [
        '10 DEFFNA$(X)=STRING$(X,65):FOR I=1 TO 300:A$(I MOD 9)=FNA$(I MOD 17):NEXT:PRINT FRE("")'
    ],
    "plus4-input": ['10 A=RND(1):INPUT"N";N(1),B$:PRINT A;N(1);B$'],
    "plus4-paint": ["10 GRAPHIC 2,1:CIRCLE 1,99,99,20:PAINT 1,99,99:BOX 1,1,1,30,30,45,1:PRINT TI"],
    "plus4-sound": ["10 VOL 5:DO:SOUND 1,N*9,9:N=N+.5:GET K$:PRINT K$;TI:LOOP UNTIL N>20"],
    "plus4-6502": [
        "10 FOR I=0 TO 6:READ B:POKE 819+I,B:NEXT:DATA 136,208,253,202,208,250,96",
        "20 SYS 819:?TI",
    ],
    "c64-input": ['10 A=RND(1):INPUT"N";N(1),B$:PRINT A;N(1);B$'],
    "c64-sprites": [
        "10 V=53248:POKE V+21,3:POKE V+1,99:POKE V+3,99:POKE 54296,15:POKE 54287,9:POKE 54290,129",
        "20 FOR X=0 TO 60:POKE V,X:POKE V+32,X:S=S+PEEK(V+30)+PEEK(54299)+PEEK(56324):NEXT:?X;TI",
    ],
    "c64-6502": [
        "10 FOR I=0 TO 6:READ B:POKE 828+I,B:NEXT:DATA 136,208,253,202,208,250,96",
        "20 FOR J=1 TO 4:SYS 828:NEXT:?J;TI",
    ],
    "vic20-input": ['10 A=RND(1):INPUT"N";N(1),B$:PRINT A;N(1);B$'],
    "vic20-sound": [
        "10 POKE 36878,9:FOR N=128 TO 190:POKE 36876,N:POKE 36879,N",
        "20 GET K$:S=S+PEEK(37156):PRINT K$;N:NEXT",
    ],
    "msx-xbasic": ["10 _TURBO ON", "20 FOR I=1 TO 9000:A=A+I/3:NEXT:PRINT A", "30 _TURBO OFF"],
}


def go_on(computer):
    computer.type("12,X\n")
    computer.run(0.9)
    computer.press("a")
    computer.run(1.3)
    return state(computer)


@pytest.mark.parametrize("moment", [0.13, 0.71, 2.3])
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_restored_run_goes_on_exactly_as_the_first(name, moment):
    machine = name.partition("-")[0]
    first = running(machine, *PROGRAMS[name], seconds=moment)
    second = Computer(machine)
    second.restore(first.snapshot())
    assert state(second) == state(first)
    assert go_on(second) == go_on(first)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_run_ends_the_same_in_one_call_or_in_many(name):
    machine = name.partition("-")[0]
    whole, pieces = running(machine, *PROGRAMS[name], seconds=2.5), running(machine, *PROGRAMS[name])
    for microseconds in [1, 999, 7_000, 42_000] * 50:
        pieces.run(microseconds / 1e6)
        pieces.snapshot()
    assert state(pieces) == state(whole)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.snapshot")), ids=lambda path: path.stem)
def test_snapshots_of_every_release_still_run_to_their_end(sample):
    computer = Computer(sample.stem.split("-")[1])
    computer.restore(sample.read_bytes())
    computer.type("12,X\n")
    assert computer.run_until_idle(60)
    assert sample.with_suffix(".txt").read_text().strip() in computer.text()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"hello", "not a snapshot"),
        (lambda good: good[:-9], "damaged"),
        (lambda good: good.replace(b"snapshot 2", b"snapshot 99"), "later version"),
        (
            lambda good: good[:20] + zlib.compress(b'{"machine": "msx", "ntsc": 0, "state": {"x": 1}}'),
            "damaged",
        ),
        (lambda good: Computer("plus4").snapshot(), "not of the MSX"),
    ],
)
def test_a_bad_snapshot_is_refused_and_changes_nothing(spoil, cause):
    computer = running("msx", "10 A=A+1:GOTO 10", seconds=0.2)
    before = state(computer)
    with pytest.raises(LoadError, match=cause):
        computer.restore(spoil(computer.snapshot()))
    assert state(computer) == before


# What is the host's, is worked out again, or has no value between statements. A dot covers all below it.
# A machine may list more in `not_state.txt`, beside its tests.
NOT_STATE = """
    polls joysticks_read clock.due basic._jumped
    basic.program. basic.variables. basic.code. basic.mirror. basic.scratch. basic.arithmetic. processor.core.
"""
PLAIN = int, float, str, bytes, bytearray, Enum, type(None)


def is_plain(value):
    if isinstance(value, dict):
        return is_plain(list(value.items()))
    if isinstance(value, list | tuple | deque | set):
        return all(map(is_plain, value))
    return isinstance(value, PLAIN)


def attributes(machine):
    """The plain data of the machine and of its parts, each by its shortest path."""
    seen, queue = {id(machine)}, deque([("", machine)])
    while queue:
        prefix, part = queue.popleft()
        for name in [*getattr(part, "__dict__", ()), *getattr(part, "__slots__", ())]:
            if is_plain(value := getattr(part, name)):
                yield prefix + name, value
            elif type(value).__module__.startswith(("basic", "emu")) and id(value) not in seen:
                seen.add(id(value))
                queue.append((f"{prefix}{name}.", value))


@pytest.mark.parametrize("name", PROGRAMS)
def test_no_state_is_left_out(name):
    machine = name.partition("-")[0]
    own = ROOT / "tests/emu/machines" / machine / "not_state.txt"
    excused = tuple(re.sub("#.*", "", NOT_STATE + (own.read_text() if own.exists() else "")).split())
    first, second = running(machine, *PROGRAMS[name], seconds=0.4), Computer(machine)
    first.press("a")
    first.press("joy1-up")
    first.run(0.31)
    second.restore(first.snapshot())
    restored = dict(attributes(second._machine))
    lost = [path for path, value in attributes(first._machine) if restored.get(path, value) != value]
    assert [path for path in lost if not path.startswith(excused)] == []


def test_every_task_can_be_saved():
    def tasks(kind):
        for each in kind.__subclasses__():
            yield from [each] * dataclasses.is_dataclass(each)
            yield from tasks(each)

    known = {resolve_name(place) for model in models.everything() for place in model.state().classes.values()}
    assert set(tasks(Task)) - known == set()
