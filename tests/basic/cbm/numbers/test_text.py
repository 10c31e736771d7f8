"""Commodore numbers to and from text, and PRINT USING.

Expected values were recorded on a PAL Plus/4 firmware running under plus4emu.
"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.cbm.numbers.floats import constant, pack, unpack
from basic.cbm.numbers.text import format_number, formatting_cost, read_number, reading_cost
from basic.cbm.v35 import number_costs, using
from basic.core.errors import BasicError, Fault

repeatable = settings(derandomize=True, deadline=None)
any_number = st.binary(min_size=5, max_size=5).map(unpack)

PUDEF = b"@;:%"  # unlike the defaults, these cannot be mistaken for literal text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (b".1", "7D4CCCCCCD"),
        (b"3.14159265", "82490FDA9E"),
        (b"99999999999", "A53A43B740"),
        (b"12345678901234567890", "C02B54A98E"),
        (b"-7.77E-20", "41B776C4A0"),
        (b" 1 2 . 5 E 1", "877A000000"),
        (b"1E\xab2", "7A23D70A3E"),
        (b"1E\xaa2", "8748000000"),
        (b"1E", "8100000000"),
        (b".E5", "0000000000"),
        (b"1.2.3", "811999999A"),
        (b"--7", "0000000000"),
        (b"3E-39", "0102AB1E2A"),
        (b"1E-39", "0000000000"),
        (b"1E-999", "0000000000"),
        (b"2E38", Fault.OVERFLOW),
        (b"0E100", Fault.OVERFLOW),
        (b".0000000000000000000000000000001E-99", Fault.OVERFLOW),
        (b"4294967297", "A100000001"),
    ],
)
def test_reading(text, expected):
    try:
        result = pack(read_number(text, 0)[0]).hex().upper()
    except BasicError as error:
        result = error.fault
    assert result == expected


@pytest.mark.parametrize(
    ("text", "rest"), [(b"A=1 2 :", b" :"), (b"A=1.2.3", b".3"), (b"A=1E+X", b"X"), (b"A= X", b" X")]
)
def test_reading_stops_after_the_last_character_used(text, rest):
    assert text[read_number(text, 2)[1] :] == rest


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("0000000000", b" 0"),
        ("83A0000000", b"-5"),
        ("8000000000", b" .5"),
        ("7A23D70A3D", b" .01"),
        ("7A22339C0F", b" 9.9E-03"),
        ("9E6E6B27FC", b" 999999999"),
        ("9E6E6B27FD", b" 999999999"),
        ("9E6E6B27FE", b" 1E+09"),
        ("9B3EBC1FFD", b" 99999999.9"),
        ("9E6E6B2800", b" 1E+09"),
        ("A07FFFFFFF", b" 4.2949673E+09"),
        ("FF7FFFFFFF", b" 1.70141183E+38"),
        ("0100000000", b" 2.93873588E-39"),
        ("8508AF0859", b" 17.0854651"),
        ("7E7525DABC", b" .239402216"),
        ("7C3602C8AD", b" .0444362487"),
        ("83AF83CE8D", b"-5.4848397"),
        ("8926DF72F1", b" 333.745695"),
        ("7F0E361B57", b" .277756552"),
    ],
)
def test_formatting(number, expected):
    assert format_number(constant(number)) == expected


@repeatable
@given(st.integers(-999_999_999, 999_999_999))
def test_nine_digit_whole_numbers_are_exact(n):
    assert format_number(float(n)) == format_number(n)
    assert read_number(format_number(n), 0)[0] == n


@repeatable
@given(any_number)
def test_formatting_is_right_to_eight_digits(x):
    assert float(format_number(x)) == pytest.approx(x, rel=1e-8, abs=0)
    assert formatting_cost(number_costs, x) > 0


@repeatable
@given(st.text("0123456789 .+-X", max_size=30).map(str.encode))
def test_anything_can_be_read(text):
    value, end = read_number(text, 0)
    assert read_number(text[:end], 0) == (value, end)
    assert reading_cost(number_costs, text, 0, end) > 0


@pytest.mark.parametrize(
    ("template", "values", "expected"),
    [
        (b"[####]", b"-.4", b"[@@-0]"),
        (b"###.##", b"2.675", b"@@2:68"),
        (b"#.##", b"9.999", b"****"),
        (b".##", b"0", b":00"),
        (b"#.#", b"-.5", b"-:5"),
        (b"##.", b"7.6", b"@8:"),
        (b"#.####", b"5.6E-4", b"0:0006"),
        (b"############", b"1E10", b"@10000000000"),
        (b"+###", b"5", b"+@@5"),
        (b"##.#-", b"5,-5", b"@5:0@@5:0-"),
        (b"##-##", b"-123", b"@1-23"),
        (b"#,###,###", b"-234", b"@@@@@-234"),
        (b"##,###", b"1234", b"@1;234"),
        (b"#$###.##", b"-1.5", b"@@-%1:50"),
        (b"#$,###", b"123", b"@%;123"),
        (b".#$", b".1", b"***"),
        (b"#.##^^^^", b"9.999", b"1:00E+01"),
        (b"+##.#^^^^", b"0", b"+00:0E+00"),
        (b"####^^^^", b"-99999", b"-100E+03"),
        (b"#.#^^^^+", b"1E-30", b"1:0E-30+"),
        (b"#^^^^", b"-1", b"*****"),
        (b"=####", b'"AB"', b"  AB "),
        (b">####", b'"AB"', b"   AB"),
        (b"=#>#", b'"A"', b"   A"),
        (b"+#.#", b'"ABCDEF"', b"ABCD"),
        (b"A# B## ", b"1,2,3", b"A1 B@2 A3 B"),
        (b"A-B ## END.", b"4", b"A-B @4 END"),
        (b"X=# Y=#", b"1", b"X@1 Y"),
    ],
)
def test_using(template, values, expected):
    printed, at = b"", 0
    for item in values.split(b","):
        value = item.strip(b'"') if item.startswith(b'"') else read_number(item, 0)[0]
        text, at = using.fill(template, at, value, PUDEF)
        printed += text
    assert printed + using.tail(template, at) == expected


@pytest.mark.parametrize(
    ("template", "printed"),
    [(b"", b""), (b"ABC", b""), (b"[#.#^^^]", b"["), (b"[+#+]", b"["), (b"[#.#.#]", b"[")],
)
def test_malformed_templates(template, printed):
    with pytest.raises(using.FieldError) as caught:
        using.fill(template, 0, 1, PUDEF)
    assert (caught.value.fault, caught.value.printed) == (Fault.SYNTAX, printed)


@repeatable
@given(
    st.from_regex(rb"#[#,$]{0,6}(\.[#$]{0,4})?(\^{4})?[-+]?", fullmatch=True),
    any_number | st.binary(max_size=20),
)
def test_a_field_keeps_its_width(template, value):
    text, at = using.fill(template, 0, value, using.DEFAULT_PUDEF)
    assert len(text) == at == len(template)
