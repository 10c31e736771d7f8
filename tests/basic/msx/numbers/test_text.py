"""Numbers to and from text, and PRINT USING. Expected values come from a real MSX."""

from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.core.errors import BasicError
from basic.msx.numbers import bcd, using
from basic.msx.numbers.bcd import DOUBLE, INTEGER, SINGLE
from basic.msx.numbers.text import format_number, read_number

repeatable = settings(derandomize=True, database=None, deadline=None)
numbers = st.builds(
    bcd.compose, st.integers(0, bcd.LIMIT - 1).map(str), st.integers(bcd.LOWEST, bcd.HIGHEST), st.booleans()
)


@pytest.mark.parametrize(
    "text", [" 0", "-12", " 100", " 2.5", "-.5", " .0125", " 1.25E-03", " 12340000000000", " 1E+14", " 1E-64"]
)
def test_format(text):
    assert format_number(Decimal(text)) == format_number(bcd.simplest(Decimal(text))) == text.encode()


@pytest.mark.parametrize(
    ("used", "rest", "value", "size"),
    [
        (b"", b" AB", "0", INTEGER),
        (b" 1 2", b" AB", "12", INTEGER),
        (b"32767", b"", "32767", INTEGER),
        (b"32768", b"", "32768", SINGLE),
        (b"-32768", b"", "-32768", INTEGER),
        (b"0000001", b"", "1", INTEGER),
        (b"1234567", b"", "1234567", DOUBLE),
        (b".", b"", "0", SINGLE),
        (b"1.5", b".2", "1.5", SINGLE),
        (b".000123456", b"", ".000123456", SINGLE),
        (b"1.000000", b"", "1", DOUBLE),
        (b"9.99999999999999", b"", "10", DOUBLE),
        (b"2.9%", b"", "2", INTEGER),
        (b"1#", b"", "1", DOUBLE),
        (b"1234567!", b"", "1234570", SINGLE),
        (b"9999999!", b"", "1000000", SINGLE),  # the carry is lost
        (b"1e2", b"#", "100", SINGLE),
        (b"1D -2", b"", ".01", DOUBLE),
        (b"1E", b"ND", "1", SINGLE),
        (b"1", b"ELSE", "1", INTEGER),
        (b"1", b" eqv", "1", INTEGER),
        (b"1E-65", b"", "0", SINGLE),
        (b"&HfF", b" F", "255", INTEGER),
        (b"&O177777", b"", "-1", INTEGER),
        (b"&B101", b"2", "5", INTEGER),
        (b"&H", b"", "0", INTEGER),
    ],
)
def test_read(used, rest, value, size):
    assert read_number(b"A=" + used + rest, 2) == (Decimal(value), size, 2 + len(used))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (b"1E63", "OVERFLOW"),
        (b"1E-66", "OVERFLOW"),
        (b"1E-999", "OVERFLOW"),
        (b"32768%", "OVERFLOW"),
        (b"&H10000", "OVERFLOW"),
        (b"&7", "SYNTAX"),
    ],
)
def test_read_fails(text, fault):
    with pytest.raises(BasicError, match=fault):
        read_number(text, 0)


@repeatable
@given(numbers)
def test_what_is_printed_reads_back(x):
    text = format_number(x)
    value, _, end = read_number(text, 0)
    assert (value, end) == (x, len(text))


@repeatable
@given(st.text("0159 .+-ED%!#&HBL", max_size=255))
def test_any_text_reads_as_a_number_of_its_size(text):
    with suppress(BasicError):
        value, size, _ = read_number(text.encode(), 0)
        assert bcd.unpack(bcd.pack(value, size)) == value


def print_using(template, values):
    output, at = b"", 0
    for value in values:
        text, at = using.fill(template, at, value if isinstance(value, bytes) else Decimal(value))
        output += text
    return output + using.tail(template, at)


@pytest.mark.parametrize(
    ("template", "values", "output"),
    [
        (b"[####]", [0, -7, -1234, "2.5"], b"[   0][  -7][%-1234][   3]"),
        (b"[##.##]", ["1.005", "99.995", "-.004"], b"[ 1.01][%100.00][-0.00]"),
        (b"[.##]", [0, "-.25", "1.5"], b"[.00][%-.25][%1.50]"),
        (b"[#.][#.#]", [".4", "-.5"], b"[0.][-.5]"),
        (b"[+##][##+][##.#-][+#+]", [0, -5, 5, 1], b"[ +0][ 5-][ 5.0 ][+1+]"),
        (b"[**##.#][$$##][**$##.##]", [-12, 1234, "-3.5"], b"[*-12.0][%$1234][**-$3.50]"),
        (b"[#,######][##.##,]", [-1234, 1], b"[  -1,234][ 1.00,]"),
        (b"[##.##^^^^]", [0, "9.999"], b"[ 0.00E+00][ 1.00E+01]"),
        (b"[#^^^^]", ["1234.5", "-.00567"], b"[0E+04][%-0E-01]"),
        (b"[.###^^^^][#.#^^^^+][#.#^^^]", [1, -99999, 12], b"[.010E+02][1.0E+05-][%12.0^^^]"),
        (b"[###]", ["-1E40"], b"[% 1E+40]"),  # the sign is lost
        (b"[!][\\\\][\\  \\][&]", [b"", b"ABC", b"AB", b"ABC"], b"[ ][AB][AB  ][ABC]"),
        (b"A#B#C", [1, 2, 3], b"A1B2CA3B"),
        (b"$# *# +x .y \\z ^#%", [1, 2, 3], b"$1 *2 +x .y \\z ^3%"),
    ],
)
def test_using(template, values, output):
    assert print_using(template, values) == output


@pytest.mark.parametrize(
    ("template", "value", "printed", "fault"),
    [
        (b"", 1, b"", "ILLEGAL_QUANTITY"),
        (b"ABC", 1, b"ABC", "ILLEGAL_QUANTITY"),
        (b"[" + b"#" * 25, 1, b"[", "ILLEGAL_QUANTITY"),
        (b"[#", b"A", b"[", "TYPE_MISMATCH"),
        (b"+!", 1, b"+", "TYPE_MISMATCH"),
    ],
)
def test_using_prints_its_text_before_failing(template, value, printed, fault):
    text, at = using.seek(template, 0)
    assert text == printed
    with pytest.raises(BasicError, match=fault):
        using.fill(template, at, value)


@repeatable
@given(st.from_regex(rb"\+?(\*\*|\$\$|\*\*\$|#)[#,]{0,8}(\.#{0,5})?(\^{4})?-?", fullmatch=True), numbers)
def test_a_number_fills_its_field_or_is_marked(template, x):
    output = print_using(template, [x])
    assert len(output) == len(template) or output.startswith(b"%")
