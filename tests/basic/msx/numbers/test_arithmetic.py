"""Floats in memory, the four operations and the functions. Expected values come from a real MSX."""

import decimal
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.msx.numbers import bcd, maths
from basic.msx.numbers.arithmetic import Arithmetic

OVERFLOW, BY_ZERO, ILLEGAL = Fault.OVERFLOW, Fault.DIVISION_BY_ZERO, Fault.ILLEGAL_QUANTITY
OPERATORS = {
    "+": Arithmetic.add,
    "-": Arithmetic.subtract,
    "*": Arithmetic.multiply,
    "/": Arithmetic.divide,
    "^": maths.power,
}
FUNCTIONS = {name: getattr(maths, name) for name in ("sin", "cos", "tan", "atn", "log", "exp", "sqr")}

repeatable = settings(derandomize=True, database=None, deadline=None)


def floats(lowest=bcd.LOWEST, highest=bcd.HIGHEST):
    digits = st.integers(1, bcd.LIMIT - 1).map(str)
    return st.builds(bcd.compose, digits, st.integers(lowest, highest), st.booleans())


numbers = floats() | floats(-3, 5) | st.integers(-300, 300)


def outcome(routine, *operands):
    try:
        return routine(Arithmetic(Clock()), *operands)
    except BasicError as error:
        return error.fault


def parse(expression):
    """The routine and operands of `1 + 2` or `sin 1`."""
    match expression.split():
        case [a, operator, b]:
            return OPERATORS[operator], bcd.simplest(Decimal(a)), bcd.simplest(Decimal(b))
        case [name, x]:
            return FUNCTIONS[name], bcd.simplest(Decimal(x))


ANSWERS = {
    "12 + 30": "42",
    "0 + -2.5": "-2.5",
    ".25 + -.25": "0",
    "1 + 5E-14": "1.0000000000001",
    "1 + 4E-14": "1",
    "99999999999999 + .5": "1E14",
    "99999999999999 + 1": "1E14",
    "9E62 + 9E62": OVERFLOW,
    "0 - 7": "-7",
    "2 - 5E-14": "1.9999999999999",  # a tie goes down
    "2 - 4.9E-14": "2",
    "1 - 5.9E-15": "1",  # the 9 is beyond the guard digits
    "1 - 6E-15": ".99999999999999",
    "1 - .99999999999995": "4.9E-14",  # the nudge that breaks ties comes into view
    ".99999999999995 - 1": "-4.9E-14",
    "1 - .99999999999996": "4E-14",
    "1.1E-64 - 1E-64": "0",
    "1E-64 - 1.1E-64": "-1E-65",  # the sign bit keeps the exponent byte from being zero
    "1.01E-64 - 1E-64": OVERFLOW,
    "-5 * 0": "0",
    "99999999 * 99999999": "9.9999998E15",
    "1.0000000000005 * 1.1": "1.1000000000006",
    "1E61 * 1": "1E61",
    "1E62 * 1": OVERFLOW,
    "1E-40 * 1E-40": "0",
    "3E-32 * 3E-33": "0",
    "4E-32 * 3E-33": "1.2E-64",
    "-3E-32 * 3E-33": "-9E-65",
    "6144 / 256": "24",
    "2 / 3": ".66666666666667",
    "-20 / 17": "-1.1764705882353",
    "355 / 113": "3.141592920354",
    "2 / 1.4142135623731": "1.4142135623729",  # two short in the last place
    "1 / 0": BY_ZERO,
    "0 / 0": BY_ZERO,
    "1E62 / .2": OVERFLOW,
    "1E-63 / 10": "1E-64",
    "1E-63 / 20": "0",
    "1E-63 / 1000": "0",
    "0 ^ 0": "1",
    "0 ^ 5": "0",
    "0 ^ -1": BY_ZERO,
    "-2 ^ 15": "-32768",
    "3 ^ 48": "7.9766443076871E22",
    "10 ^ -3": ".001",
    "1.07 ^ 9": "1.8384592124201",
    ".9 ^ -4": "1.5241579027587",
    "2 ^ .5": "1.414213562373",
    "-8 ^ .5": ILLEGAL,
    "10 ^ 63": OVERFLOW,
    ".01 ^ -40": OVERFLOW,
    "-1 ^ 32767": "-1",
    "-1 ^ 32768": ILLEGAL,  # no longer an integer, so it goes through LOG
    "sin 0": "0",
    "sin .37": ".36161543196498",
    "sin 2": ".90929742682566",
    "sin 4": "-.75680249530801",
    "sin 6": "-.27941549819876",
    "sin -12345.678": ".70408131359367",
    "sin 1E-20": "1E-20",
    "sin 1E15": "0",
    "sin -5E-64": "0",
    "cos 0": "1",
    "cos -3": "-.98999249660047",
    "cos 1.5707963267949": "-6.2831853071796E-14",
    "tan -2": "2.1850398632611",
    "tan 1.5707963267949": "-15915494309189",
    "atn 0": "0",
    "atn .2": ".19739555984988",
    "atn .5": ".46364760900081",
    "atn 1": ".78539816339745",
    "atn -7": "-1.4288992721907",
    "log 1": "0",
    "log 2": ".69314718055993",
    "log 5": "1.6094379124341",
    "log 1E-30": "-69.07755278982",
    "log 0": ILLEGAL,
    "exp 0": "1",
    "exp 1": "2.7182818284588",
    "exp 2": "7.38905609893",
    "exp 145": "9.3907412866146E62",
    "exp 146": OVERFLOW,
    "exp -100": "3.7200759760309E-44",
    "exp -200": OVERFLOW,
    "exp -300": "0",
    "sqr 0": "0",
    "sqr 3": "1.7320508075688",
    "sqr 144": "12",
    "sqr 2E61": "4.4721359549996E30",
    "sqr -1": ILLEGAL,
}


@pytest.mark.parametrize("expression", ANSWERS)
def test_answer(expression):
    answer = ANSWERS[expression]
    expected = answer if isinstance(answer, Fault) else Decimal(answer)
    routine, *operands = parse(expression)
    assert outcome(routine, *operands) == expected
    with decimal.localcontext(prec=2, capitals=0, traps=[decimal.Rounded]):
        assert outcome(routine, *map(Decimal, operands)) == expected


MICROSECONDS = {
    "120 + 3": 369,
    "3 + 120": 540,
    "120 - 3": 427,
    "12 * 8": 2035,
    "12 * 7777": 4356,
    "1234.5678 * 7.25": 3270,
    "3 * .14285714285714": 7318,
    "12 / 2": 1974,
    "1234 / 7": 7676,
    "1 / .14285714285714": 9700,
    "2 ^ 10": 4777,
    "7.25 ^ 1.5": 214458,
    "sin 7.25": 88685,
    "sin 0": 4910,
    "cos 0": 34092,
    "tan 7.25": 186792,
    "atn 7.25": 83244,
    "log 1234.5678": 117723,
    "log 10": 32574,
    "exp 7.25": 87986,
    "sqr 1234.5678": 133386,
    "sqr 144": 96636,
}


@pytest.mark.parametrize("expression", MICROSECONDS)
def test_time(expression):
    clock = Clock()
    routine, *operands = parse(expression)
    routine(Arithmetic(clock), *operands)
    assert clock.now == pytest.approx(MICROSECONDS[expression], rel=0.12)


@pytest.mark.parametrize(
    ("value", "data"),
    [
        ("-2", "feff"),
        ("0", "00000000"),
        ("32768", "45327680"),
        ("-.0125", "bf125000"),
        ("3.1415926535898", "4131415926535898"),
        ("9.9999999999999E62", "7f99999999999999"),
        ("-1E-65", "8010000000000000"),
    ],
)
def test_bytes_in_memory(value, data):
    assert bcd.pack(Decimal(value), len(data) // 2).hex() == data
    assert bcd.unpack(bytes.fromhex(data)) == Decimal(value)


@pytest.mark.parametrize(
    ("convert", "value", "expected"),
    [
        (bcd.to_single, 1234567, 1234570),
        (bcd.to_single, "1.234565", "1.23457"),
        (bcd.to_single, "999999.5", 1000000),
        (bcd.to_integer, "-32768.9", -32768),
        (bcd.floor, "-1E-20", -1),
        (bcd.floor, "1E20", "1E20"),
        (bcd.fix, "-2.5", -2),
    ],
)
def test_conversion(convert, value, expected):
    assert convert(bcd.simplest(Decimal(value))) == Decimal(expected)


@pytest.mark.parametrize(("convert", "value"), [(bcd.to_integer, "32768"), (bcd.to_single, "9.999995E62")])
def test_conversion_overflows(convert, value):
    with pytest.raises(BasicError, match="OVERFLOW"):
        convert(Decimal(value))


@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        ([0], ".40649651372358"),
        ([1], ".59521943994623"),
        ([1, 5, 0], ".10658628050158"),
        ([-1], ".04389820420821"),
        ([-1, 1], ".0962486816692"),
        ([Decimal("-.003")], ".84389820420821"),
    ],
)
def test_rnd(arguments, value):
    seed = maths.FIRST_SEED
    for x in arguments:
        result, seed = outcome(maths.rnd, seed, x)
    assert result == Decimal(value)
    assert seed.hex() == "00" + value[1:].ljust(14, "0")


@repeatable
@given(st.binary(min_size=8, max_size=8), numbers)
def test_rnd_survives_any_seed(seed, x):
    value, seed = outcome(maths.rnd, seed, x)
    assert 0 <= value < 1
    assert len(seed) == 8


@repeatable
@given(st.sampled_from([2, 4, 8]).flatmap(lambda size: st.binary(min_size=size, max_size=size)))
def test_any_bytes_are_a_number(data):
    value = bcd.unpack(data)
    assert bcd.unpack(bcd.pack(value, len(data))) == value


@repeatable
@given(numbers, numbers)
def test_every_result_fits_a_variable(a, b):
    results = [outcome(routine, a, b) for routine in OPERATORS.values()]
    results += [outcome(routine, a) for routine in FUNCTIONS.values()]
    for result in results:
        if not isinstance(result, Fault):
            assert bcd.unpack(bcd.pack(result, bcd.DOUBLE)) == result
            assert isinstance(result, Decimal) or abs(result) < bcd.LIMIT


@repeatable
@given(st.integers(1 - bcd.LIMIT, bcd.LIMIT - 1), st.integers(-(10**7), 10**7))
def test_whole_numbers_take_a_short_cut_to_the_same_result(a, b):
    for routine in OPERATORS.values():
        assert outcome(routine, a, b) == outcome(routine, Decimal(a), Decimal(b))


@repeatable
@given(st.integers(-32768, 32767), st.integers(-20, 20))
def test_integer_power_is_power(a, b):
    assert outcome(maths.integer_power, a, b) == outcome(maths.power, a, b)


@repeatable
@given(floats(-20, 20), floats(-20, 20))
def test_a_quotient_is_close(a, b):
    assert abs(Fraction(outcome(Arithmetic.divide, a, b)) * Fraction(b) / Fraction(a) - 1) < 1e-12
