"""Properties of the three-byte floats. Their exact bits are in the recorded cases."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basic.core.clock import Clock
from basic.msx.xbasic import maths
from basic.msx.xbasic.numbers import LARGEST, SMALLEST, Arithmetic, nearest, pack, unpack
from basic.msx.xbasic.text import format_float, read_number

FLOATS = Arithmetic(Clock())
any_float = st.builds(unpack, *[st.integers(0, 255)] * 3)
ordinary = st.floats(1e-6, 1e6).map(nearest)


@given(any_float)
def test_a_float_survives_being_stored(x):
    assert unpack(*pack(x)) == x


@pytest.mark.parametrize("operation", ["add", "subtract", "multiply", "divide"])
@given(any_float, any_float)
def test_every_result_can_be_stored(operation, a, b):
    result = getattr(FLOATS, operation)(a, b)
    assert result == 0 or SMALLEST <= abs(result) <= LARGEST
    assert unpack(*pack(result)) == result


@pytest.mark.parametrize("name", ["sin", "cos", "tan", "atn", "exp", "log", "sqr"])
@given(any_float)
def test_no_function_fails(name, x):
    result = getattr(maths, name)(FLOATS, x)
    assert unpack(*pack(result)) == result


@given(ordinary)
def test_four_digits_are_printed_and_read_back(x):
    text = format_float(FLOATS, x)
    number, end = read_number(FLOATS, text)
    assert end == len(text)
    assert math.isclose(number, x, rel_tol=1e-3)


@given(st.text("0123456789.ED+-&HOB ", max_size=255))
def test_any_text_can_be_read(text):
    number, end = read_number(FLOATS, text.encode())
    assert abs(number) <= LARGEST
    assert end <= len(text)
