"""Commodore floats, operators and functions, to the last bit.

Expected values were recorded on a PAL Plus/4 firmware running under plus4emu.
"""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.cbm.numbers import floats, maths
from basic.cbm.numbers.arithmetic import EXACT_MULTIPLIER, UNTIMED, Arithmetic, Term
from basic.cbm.numbers.floats import constant, pack, rounded, unpack
from basic.cbm.v2 import conversions as v2
from basic.cbm.v35 import conversions as v35
from basic.cbm.v35 import number_costs
from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault

repeatable = settings(derandomize=True, deadline=None)
any_number = st.binary(min_size=5, max_size=5).map(unpack)

FORMULAS = {
    "A+B": Arithmetic.add,
    "A-B": Arithmetic.subtract,
    "A*B": Arithmetic.multiply,
    "A/B": Arithmetic.divide,
    "A^B": maths.power,
    "A*B+C": lambda m, a, b, c: m.add(m.multiply(a, b), c),
    "C+A*B": lambda m, a, b, c: m.add(c, m.multiply(a, b)),
    "C-A/B": lambda m, a, b, c: m.subtract(c, m.divide(a, b)),
    "C*(A+B)": lambda m, a, b, c: m.multiply(c, m.add(a, b)),
    "C/(A*B)": lambda m, a, b, c: m.divide(c, m.multiply(a, b)),
    "A+(B+C)": lambda m, a, b, c: m.add(a, m.add(b, c)),
    "A-(B+C)": lambda m, a, b, c: m.subtract(a, m.add(b, c)),
    "A<=>B+C": lambda m, a, b, c: m.compare(a, m.add(b, c)),
    "INT(A*B)": lambda m, a, b: floats.floor(m.multiply(a, b)),
    "R%=A*B": lambda m, a, b: v35.CONVERSIONS.assigned(m.multiply(a, b)),
    "SIN(A)": maths.sin,
    "COS(A)": maths.cos,
    "TAN(A)": maths.tan,
    "ATN(A)": maths.atn,
    "LOG(A)": maths.log,
    "EXP(A)": maths.exp,
    "SQR(A)": maths.sqr,
    "SIN(A/B)": lambda m, a, b: maths.sin(m, m.divide(a, b)),
    "LOG(A/B)": lambda m, a, b: maths.log(m, m.divide(a, b)),
    "EXP(A/B)": lambda m, a, b: maths.exp(m, m.divide(a, b)),
}

# A formula, the bytes of A, B and C, and the bytes of the result.
ORDINARY = [
    ("A+B", "785E6D11DB 83B5B54B5B", "83B5997DB9"),
    ("A+B", "7D1EBB22E4 7C70834FC3", "7E0B7E6563"),
    ("A+B", "8900F19F86 7F6A43C211", "89012C3077"),
    ("A-B", "82EA0C4376 8A3297DF66", "8AB381EBA9"),
    ("A-B", "797F7CFB3B 81DDCCD70C", "815ECC5407"),
    ("A-B", "7AD9411F95 8330678AF5", "83B0D42B85"),
    ("A*B", "7E36A64E84 7631BDE887", "737DA0F5F1"),
    ("A*B", "7F472BD0C2 8842C8FB77", "87178B9213"),
    ("A*B", "821FD22B7F 842A9614B1", "8554FE85E5"),
    ("A/B", "7825179DB5 87F0B7A757", "71AF92D65F"),
    ("A/B", "817FA7777F 7C9F9CA59A", "86CD05484D"),
    ("A/B", "8581754B7B 7884CC6746", "8D798F9427"),
    ("A*B+C", "8725A1C56C 846ECD399F 8A94E4AC2A", "8A201DAE90"),
    ("A*B+C", "7D3DEDEA05 84DD386207 7C969D87B2", "81A8D5240A"),
    ("A*B+C", "770E05E115 80E79B3A7E 79620F6345", "7941F0083E"),
    ("C+A*B", "76E10E74F3 8704724620 7AA42B8563", "7D88F55B10"),
    ("C+A*B", "878FB484C5 86EE8E2D5C 88C9446A0D", "8C7F3EFF6E"),
    ("C+A*B", "804A70A3CB 83F3211143 87C78B166F", "87D38F4789"),
    ("C-A/B", "82990B8861 8753752D6B 77CE90074D", "7B2C5F75B4"),
    ("C-A/B", "77DCF3596F 79CF722041 85FCBCDD7F", "85FEDE3252"),
    ("C-A/B", "7ECEB6C575 89365CB026 88FC1FEB38", "88FC1FC6F2"),
    ("C*(A+B)", "7DE8B32EAB 7EAB4255DC 847CFAC40E", "838E1B9C03"),
    ("C*(A+B)", "7E3D92840C 805C709629 81CCE7F134", "81D66091B6"),
    ("C*(A+B)", "882A111E09 7E9F5AF4AC 807973B11D", "882590AFB1"),
    ("C/(A*B)", "8665C94E5B 821459A302 895313D871", "824AE61F23"),
    ("C/(A*B)", "7EE06014C1 86DA8BE2AC 7628F1D652", "7261CA5DBF"),
    ("C/(A*B)", "7B5888D3F6 84CBC0927A 8773870A25", "89B4DEED9F"),
    ("A^B", "82528781FB 8321C134E4", "894D959698"),
    ("A^B", "7B2230EFEF 770A1AF16A", "807EF1B997"),
    ("A^B", "8222B68F0C 82142A75E1", "840AC4F772"),
    ("SIN(A)", "83DCDF885F", "80948EC666"),
    ("SIN(A)", "77A9B4C022", "77A9B4BCFF"),
    ("SIN(A)", "805A4A3A68", "8040C84E27"),
    ("COS(A)", "7DB7526899", "807EF99F06"),
    ("COS(A)", "7ACCD9FAB3", "807FFAE0A3"),
    ("COS(A)", "77260CBC7F", "807FFFF289"),
    ("TAN(A)", "82E38BDAAD", "7FE0DBFF6B"),
    ("TAN(A)", "80291C47F0", "8046EC903F"),
    ("TAN(A)", "7804210C5D", "780421181A"),
    ("ATN(A)", "84CD8A87C4", "81BF1E37E6"),
    ("ATN(A)", "82ED7B24A0", "81A75DF6AD"),
    ("ATN(A)", "890DC11C94", "81489C4637"),
    ("LOG(A)", "7660A205A1", "83E1FD6491"),
    ("LOG(A)", "821AE431D8", "8062436833"),
    ("LOG(A)", "790805D1B2", "83AF80166F"),
    ("EXP(A)", "774992D255", "8100326EA1"),
    ("EXP(A)", "8402F9DC70", "8C606562C4"),
    ("EXP(A)", "834AA557E8", "8A0CAA8703"),
    ("SQR(A)", "874028C985", "841CD5167A"),
    ("SQR(A)", "77145189C6", "7C09C904B6"),
    ("SQR(A)", "7E043D36EF", "7F37FE0FF2"),
    ("SIN(A/B)", "847B791573 79133A1681", "80FFB3AC0B"),
    ("SIN(A/B)", "813A19C772 88FA57B4CB", "79BE4E24CA"),
    ("SIN(A/B)", "8857A62419 889832E62C", "80FCF95990"),
    ("LOG(A/B)", "770F9C82EA 8A729C400C", "84DB1B34E7"),
    ("LOG(A/B)", "8430DC4F8C 7E6CA84872", "827787466B"),
    ("LOG(A/B)", "7675F7B741 805AE13980", "83DA12CBDA"),
    ("EXP(A/B)", "840AE4D4AC 840E7E9CFA", "8229A10915"),
    ("EXP(A/B)", "831ED7B970 7E337037DA", "A96982C707"),
    ("EXP(A/B)", "840FE3D236 8404E7FB3F", "823CF54E40"),
]
QUIRKS = {
    "zero-bytes-halve-the-last": ("A*B", "8100000000 9900000080", "9900000040"),
    "zero-bytes-on-the-left-are-harmless": ("A*B", "9900000080 8100000000", "9900000080"),
    "zero-bytes-above-the-rounding-byte": ("C*(A+B)", "8100010000 617F000000 817FFFFF7F", "820000FFC0"),
    "equal-exponents-add-a-carry": ("A+(B+C)", "8100000000 8100000000 617F000000", "8200000001"),
    "rounding-byte-alone-is-zero": ("A-(B+C)", "8100000000 8100000000 6100000000", "0000000000"),
    "comparison-rounds": ("A<=>B+C", "8100000001 8100000000 6100000000", "0000000000"),
    "comparison-loses-the-carry": ("A<=>B+C", "8100000100 81000000FF 6100000000", "8100000000"),
    "comparison-wraps-the-last-byte": ("A<=>B+C", "8100000000 81000000FF 6100000000", "0000000000"),
    "sum-overflows": ("A+B", "FF00000000 FF00000000", Fault.OVERFLOW),
    "product-overflows-early": ("A*B", "FF00000000 8100000000", Fault.OVERFLOW),
    "quotient-overflows-early": ("A/B", "FF00000000 8040000000", Fault.OVERFLOW),
    "difference-underflows": ("A-B", "0140000000 0100000000", "0000000000"),
    "product-underflows": ("A*B", "0100000000 8000000000", "0000000000"),
    "least-quotient-loses-its-sign": ("A/B", "0180000000 8100000000", "0100000000"),
    "division-by-zero": ("A/B", "0000000000 0000000000", Fault.DIVISION_BY_ZERO),
    "int-sees-the-rounding-byte": ("INT(A*B)", "830B333333 8748000000", "8959000000"),
    "integer-variable-tips-over": ("R%=A*B", "7D4CCCCCCD 84A0000000", "8280000000"),
    "log-of-zero": ("LOG(A)", "0000000000", Fault.ILLEGAL_QUANTITY),
    "root-of-a-negative": ("SQR(A)", "8180000000", Fault.ILLEGAL_QUANTITY),
    "root-of-a-square": ("SQR(A)", "8A61000000", "8570000001"),
    "exp-overflows": ("EXP(A)", "8732000000", Fault.OVERFLOW),
    "exp-underflows": ("EXP(A)", "87B2000000", "0000000000"),
    "exp-just-below-a-doubling": ("EXP(A)", "80317217F7", "817FFFFFFF"),
    "tan-of-a-right-angle": ("TAN(A)", "81490FDAA2", Fault.DIVISION_BY_ZERO),
    "zero-to-the-zero": ("A^B", "0000000000 0000000000", "8100000000"),
    "zero-to-a-negative": ("A^B", "0000000000 8180000000", "0000000000"),
    "negative-to-an-odd": ("A^B", "82C0000000 8240000000", "85D8000002"),
    "negative-to-a-fraction": ("A^B", "8480000000 8000000000", Fault.ILLEGAL_QUANTITY),
}


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except BasicError as error:
        return error.fault


def stored(formula, *operands):
    return outcome(lambda: pack(FORMULAS[formula](UNTIMED, *operands)).hex().upper())


@pytest.mark.parametrize(("formula", "operands", "expected"), ORDINARY)
def test_ordinary_operands(formula, operands, expected):
    assert stored(formula, *map(constant, operands.split())) == expected


@pytest.mark.parametrize(("formula", "operands", "expected"), QUIRKS.values(), ids=QUIRKS)
def test_quirks(formula, operands, expected):
    assert stored(formula, *map(constant, operands.split())) == expected


@pytest.mark.parametrize(
    ("convert", "x", "expected"),
    [
        (v35.to_integer, -3.1, -4),
        (v35.to_integer, 70000, 4464),
        (v35.to_integer, -32767.5, -32768),
        (v35.to_integer, -32768, Fault.ILLEGAL_QUANTITY),
        (v35.to_integer, -32768.5, 32767),
        (v35.to_integer, -1e10, -1),
        (v35.to_byte, 255.9, 255),
        (v35.to_byte, 256, Fault.ILLEGAL_QUANTITY),
        (v35.to_byte, -0.5, Fault.ILLEGAL_QUANTITY),
        (v35.to_byte, 65541, 5),
        (v2.to_integer, -32768, -32768),
        (v2.to_integer, -32768.5, Fault.ILLEGAL_QUANTITY),
        (v2.to_integer, 32768, Fault.ILLEGAL_QUANTITY),
        (v2.to_byte, 65541, Fault.ILLEGAL_QUANTITY),
        (v2.to_subscript, -0.5, Fault.ILLEGAL_QUANTITY),
        (floats.to_address, 65535.5, 65535),
        (floats.to_address, 65536, Fault.ILLEGAL_QUANTITY),
        (floats.to_address, -0.5, Fault.ILLEGAL_QUANTITY),
    ],
)
def test_conversions(convert, x, expected):
    assert outcome(convert, x) == expected


def test_rnd_from_power_on():
    arithmetic, seed, total = UNTIMED, bytes(5), 0
    for _ in range(1000):
        value, seed = maths.rnd(arithmetic, seed, 1, bytes)
        total = rounded(arithmetic.add(total, value))
    assert (f"{value:.9g}", f"{total:.9g}") == ("0.49422768", "508.094124")


def test_rnd_reseeds_from_a_negative_argument():
    assert maths.rnd(UNTIMED, bytes(5), -42, bytes)[1].hex() == "6828860000"


def test_rnd_of_zero_interleaves_the_timers():
    _, seed = maths.rnd(UNTIMED, bytes(5), 0, lambda: bytes.fromhex("91223344"))
    assert seed.hex() == "8011332244"


@pytest.mark.parametrize(
    ("formula", "operands", "microseconds"),
    [
        ("A+B", (1000, 1), 213),
        ("A+B", (1.2345, 6.789), 202),
        ("A*B", (1.2345, 6.789), 2103),
        ("A/B", (1.2345, 6.789), 2188),
        ("A^B", (2, 10), 26017),
        ("SIN(A)", (1.2345,), 22562),
        ("SQR(A)", (6.789,), 44147),
    ],
)
def test_time_taken(formula, operands, microseconds):
    clock = Clock()
    FORMULAS[formula](Arithmetic(clock, number_costs), *map(rounded, operands))
    assert clock.now == pytest.approx(microseconds, rel=0.1)


@repeatable
@given(st.binary(min_size=5, max_size=5))
def test_bytes_survive_unpacking(data):
    assert pack(unpack(data)) == (data if data[0] else bytes(5))


@repeatable
@given(st.integers(2**31, 2**32 - 1), st.sampled_from([0, 1, 127, 128, 129, 255]), st.integers(-150, 80))
def test_rounding_takes_halves_away_from_zero(mantissa, rounding_byte, exponent):
    x = math.ldexp(mantissa + rounding_byte / 256, exponent)
    assert rounded(x) == -rounded(-x) == math.ldexp(mantissa + (rounding_byte >= 128), exponent)


@repeatable
@given(st.sampled_from(["A+B", "A-B", "A*B", "A/B"]), st.integers(-(2**32) + 1, 2**32 - 1), st.data())
def test_ints_and_whole_floats_agree(formula, a, data):
    b = data.draw(st.integers(-300, 300) | st.integers(-(2**32) + 1, 2**32 - 1))
    operate, arithmetic = FORMULAS[formula], UNTIMED
    assert outcome(operate, arithmetic, a, b) == outcome(operate, arithmetic, float(a), float(b))


@repeatable
@given(st.integers(-256, 256), st.integers(-EXACT_MULTIPLIER + 1, EXACT_MULTIPLIER - 1))
def test_short_multipliers_are_exact(a, b):
    assert UNTIMED.multiply(float(a), float(b)) == a * b


@repeatable
@given(st.sampled_from(["A+B", "A-B", "A*B", "A/B", "A^B", "SIN(A/B)", "EXP(A/B)"]), any_number, any_number)
def test_every_result_fits_the_accumulator(formula, a, b):
    result = outcome(FORMULAS[formula], UNTIMED, a, b)
    if not isinstance(result, Fault) and result:
        assert floats.SMALLEST <= abs(result) < floats.TOO_LARGE
        assert (math.frexp(result)[0] * floats.ACCUMULATOR).is_integer()


@repeatable
@given(st.binary(min_size=5, max_size=5), any_number, st.binary(min_size=4, max_size=4))
def test_rnd_is_in_range_whatever_the_seed(seed, x, timers):
    result = outcome(maths.rnd, UNTIMED, seed, x, lambda: timers)
    assert result is Fault.OVERFLOW or 0 <= result[0] <= 1


def plain(x):
    return rounded(x) if abs(x) > 1e-12 else 0


@repeatable
@given(st.lists(st.floats(-100, 100).map(plain), min_size=2, max_size=6), st.floats(-1, 1).map(plain))
def test_a_polynomial_is_its_products_and_sums(coefficients, x):
    first, *rest = (each or 1 for each in coefficients)
    total = first
    for coefficient in rest:
        total = UNTIMED.add(coefficient, UNTIMED.multiply(x, total))
    assert UNTIMED.polynomial(first, x, [Term.of(each) for each in rest]) == total
