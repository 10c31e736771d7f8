"""X-BASIC's mathematical functions. The last bit depends on each coefficient and on the order of steps."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor, frexp, ldexp
from struct import Struct

from basic.core.words import Vocabulary
from basic.msx.xbasic import costs
from basic.msx.xbasic.numbers import LARGEST, SCALE, Arithmetic, limited, nearest, pack

words = Vocabulary[None]()

HALF_PI, TURNS_PER_RADIAN, LOG2_E, LN_2 = map(nearest, (1.570801, 0.1591568, 1.442688, 0.6931458))

# The highest power comes first.
SINE = [*map(nearest, (39.7109, -76.5742, 81.6016, -41.3418, 6.2832))]
ARCTANGENT = [
    *map(nearest, (0.00286621, -0.0161657, 0.0429096, -0.0752888, 0.106564, -0.14209, 0.199936, -0.333328, 1))
]
POWER_OF_TWO = [*map(nearest, (0.000207454, 0.00127101, 0.00965071, 0.0554962, 0.240227, 0.693146, 1))]
LOG_NUMERATOR = [*map(nearest, (4.81152, 6.10583, -8.86255, -2.05469))]
LOG_DENOMINATOR = [*map(nearest, (1, 6.42786, 4.54517, 0.353554))]

SMALL_ANGLE = 2**-10  # its sine is the angle itself
SMALL_POWER = 2**-25
NEWTON_STEPS = 3

SEED = 0xF7BC  # RND's two words, in the interpreter's scratch area
SEED_WORDS = Struct("<HH")
FIRST_SEED = SEED_WORDS.pack(0x3579, 0x7531)
SEED_MARK = b"\x35"  # comes before a negative argument's three bytes


def _polynomial(floats: Arithmetic, x: float, coefficients: Sequence[float]) -> float:
    total, *rest = coefficients
    floats.clock.now += costs.POLYNOMIAL_TERM * len(coefficients)
    for coefficient in rest:
        total = floats.add(floats.multiply(total, x), coefficient)
    return total


def _odd_polynomial(floats: Arithmetic, x: float, coefficients: Sequence[float]) -> float:
    square = floats.multiply(x, x)
    return floats.multiply(_polynomial(floats, square, coefficients), x)


@words.function("SIN", costs.SIN)
def sin(floats: Arithmetic, /, x: float) -> float:
    if abs(x) < SMALL_ANGLE:
        return x
    turns = floats.multiply(abs(x), TURNS_PER_RADIAN)
    turns = floats.subtract(turns, floor(turns))
    if turns >= 0.25:
        turns = -floats.add(-abs(floats.add(turns, -0.75)), 0.25)
    sine = _odd_polynomial(floats, turns, SINE)
    return -sine if x < 0 else sine


@words.function("COS", costs.SIN)
def cos(floats: Arithmetic, /, x: float) -> float:
    return sin(floats, floats.add(x, HALF_PI))


@words.function("TAN", costs.TAN)
def tan(floats: Arithmetic, /, x: float) -> float:
    return floats.divide(sin(floats, x), cos(floats, x))


@words.function("ATN", costs.ATN)
def atn(floats: Arithmetic, /, x: float) -> float:
    if abs(x) < 1:
        return _odd_polynomial(floats, x, ARCTANGENT)
    rest = _odd_polynomial(floats, floats.divide(1, abs(x)), ARCTANGENT)
    angle = floats.subtract(HALF_PI, rest)
    return -angle if x < 0 else angle


@words.function("EXP", costs.EXP)
def exp(floats: Arithmetic, /, x: float) -> float:
    power = floats.multiply(x, LOG2_E)
    if not -128 < power < 127:
        return LARGEST if power > 0 else 0.0
    if abs(power) < SMALL_POWER:
        return 1.0
    whole = floor(power)
    rest = _polynomial(floats, floats.subtract(power, whole), POWER_OF_TWO)
    return floats.multiply(rest, ldexp(1, whole))


@words.function("LOG", costs.LOG)
def log(floats: Arithmetic, /, x: float) -> float:
    """A number that has no logarithm is given back."""
    if x <= 0:
        return x
    mantissa, exponent = frexp(x)
    numerator = _polynomial(floats, mantissa, LOG_NUMERATOR)
    fraction = floats.divide(numerator, _polynomial(floats, mantissa, LOG_DENOMINATOR))
    return floats.multiply(floats.add(floats.to_float(exponent), fraction), LN_2)


@words.function("SQR", costs.SQR)
def sqr(floats: Arithmetic, /, x: float) -> float:
    """The sign is ignored. The first guess is the mantissa with half the exponent."""
    if not x:
        return x
    mantissa, exponent = frexp(abs(x))
    guess = ldexp(mantissa, (exponent + 1) // 2)
    for _ in range(NEWTON_STEPS):
        guess = limited(floats.add(floats.divide(abs(x), guess), guess) / 2)
    return guess


def power(floats: Arithmetic, base: float, exponent: float) -> float:
    floats.clock.now += costs.LOG + costs.EXP
    return exp(floats, floats.multiply(log(floats, base), exponent))


@words.function("RND", costs.RND)
def rnd(ram: bytearray, /, x: float) -> float:
    """The 32-bit seed is tripled, and twice its low word is also added to its high word."""
    if x < 0:
        ram[SEED : SEED + SEED_WORDS.size] = SEED_MARK + pack(x)
    low, high = SEED_WORDS.unpack_from(ram, SEED)
    if x:
        low, high = 3 * low % SCALE, (3 * high + 3 * low // SCALE + 2 * low) % SCALE
        SEED_WORDS.pack_into(ram, SEED, low, high)
    return float(high / SCALE)
