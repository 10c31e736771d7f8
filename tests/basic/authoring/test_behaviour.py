"""Packing keeps a program's meaning: random sources are run, and compared with a model in Python."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emu import models
from emu.loading.source import open_source
from emu.loading.ten import as_source

# They hold keywords, share their first letters, and form keywords with their neighbours.
NAMES = ["score", "scope", "total", "t", "f", "x", "s", "no", "forward"]
MASK = 1023

names = st.sampled_from(NAMES)
simple = st.tuples(st.sampled_from(["mix", "mix", "read", "call"]), names, names) | st.just(("leave",))
blocks = st.recursive(
    st.lists(simple, max_size=4),
    lambda inner: st.lists(simple | st.tuples(st.just("if"), names, names, inner, inner), max_size=4),
    max_leaves=12,
)


def rows_of(block, serials):
    for kind, *parts in block:
        if kind == "if":
            left, right, then, otherwise = parts
            yield f"IF {left} AND 1 OR {right} > 500 THEN"
            yield from rows_of(then, serials)
            yield from ["ELSE", *rows_of(otherwise, serials)] if otherwise else []
            yield "END IF"
        elif kind == "leave":
            yield "RETURN"
        else:
            yield {"mix": "{0} = {0} * 3 + 7 + {1} AND 1023", "read": "READ {0}", "call": "GOSUB bump"}[
                kind
            ].format(*parts)
            if kind == "read":
                yield f"DATA {next(serials)}"


def model(block, values, data):
    """True once it has left."""
    for kind, *parts in block:
        if kind == "leave":
            return True
        first, second, *branches = parts
        if kind == "if":
            if model(branches[not (values[first] & 1 or values[second] > 500)], values, data):
                return True
        elif kind == "mix":
            values[first] = values[first] * 3 + 7 + values[second] & MASK
        elif kind == "read":
            values[first] = next(data)
        else:
            values["score"] += 1
    return False


@pytest.mark.parametrize("machine", models.NAMES)
@settings(max_examples=40)
@given(block=blocks, category=st.sampled_from(["PUR-80", "EXTREM-256"]))
def test_a_source_and_its_pretty_form_do_what_they_say(machine, block, category, output_of, tmp_path_factory):
    values = {name: index * 101 for index, name in enumerate(NAMES)}
    rows = [f"ten 1 {machine} {category}", *(f"{name} = {value}" for name, value in values.items())]
    rows += [
        "GOSUB body",
        *(f"PRINT {name}" for name in NAMES),
        "END",
        "bump:",
        "score = score + 1",
        "RETURN",
    ]
    rows += ["body:", *rows_of(block, count(1)), "RETURN"]
    model(block, values, count(1))
    path = tmp_path_factory.getbasetemp() / "random.ten"
    path.write_text("\n".join(rows))
    assert output_of(path, machine) == [str(value) for value in values.values()]
    path.write_text(as_source(open_source(path).choice))
    assert output_of(path, machine) == [str(value) for value in values.values()]


@pytest.mark.parametrize("machine", ["msx", "c64"])
@pytest.mark.parametrize("condition", ["t AND 1", "(t AND 1) = 1"])
def test_an_if_at_the_end_of_a_loop_costs_no_line_when_they_are_short(machine, condition, output_of, write):
    loop = "WHILE t < {0}\nt += 1\nIF {1} THEN s += t\nWEND\n"
    loops = "".join(loop.format(4 * turn, condition) for turn in range(1, 8))
    path = write("game.ten", f"ten 2 {machine} PUR-80\n{loops}PRINT s")
    assert len(open_source(path).packed.lines) <= 10
    assert output_of(path, machine) == [str(sum(range(1, 28, 2)))]


@pytest.mark.parametrize("machine", models.NAMES)
def test_next_keeps_its_variable_where_a_loop_that_was_left_is_still_open(machine, output_of, write):
    """On the MSX, the second FOR does not close the first."""
    rows = "FOR j = 1 TO 2\nFOR i = 1 TO 5\nIF i = 2 THEN found\nNEXT i\nfound:\n"
    rows += "FOR i = 1 TO 2 : NEXT i\nPRINT j\nNEXT j"
    assert output_of(write("game.ten", f"ten 2 {machine}\n{rows}"), machine) == ["1", "2"]
