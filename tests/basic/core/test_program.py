"""Editing relinks only what follows the edit, which must come to the same as relinking everything."""

from hypothesis import given, settings
from hypothesis import strategies as st

from emu import Computer

EDITS = st.tuples(st.just("edit"), st.integers(0, 12), st.integers(0, 6))
POKES = st.tuples(st.just("poke"), st.integers(0, 60), st.sampled_from([0, 1, 9, 65]))


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(EDITS | EDITS | POKES, max_size=20))
def test_an_edit_leaves_the_program_as_a_full_relink_would(steps):
    basic = Computer("c64")._machine.basic
    program = basic.program
    for kind, first, second in steps:
        if kind == "poke":
            basic.store(program.start + first, second)
            continue
        basic.edit(first, b"A" * second)
        seen = program.lines, program.end, bytes(basic.ram)
        program.link()
        assert seen == (program.lines, program.end, bytes(basic.ram))
        numbers = [line.number for line in program.lines]
        for start in 0, 2:
            later = (at for at in range(start, len(numbers)) if numbers[at] >= first)
            assert program.first_from(first, start) == next(later, len(numbers))
