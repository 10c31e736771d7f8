"""The mathematical functions, powers and RND.

The last digits depend on the order of every rounding, so each formula is the firmware's own.
All of them work in double precision whatever the type of the argument.
"""

from __future__ import annotations

from decimal import Decimal

from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault
from basic.msx.numbers import costs
from basic.msx.numbers.arithmetic import Arithmetic, division_time, multiplier_steps
from basic.msx.numbers.bcd import (
    BIAS,
    DIGITS,
    EXACT,
    LIMIT,
    Number,
    absolute,
    decompose,
    in_range,
    negate,
    simplest,
    to_integer,
    unpack,
)
from basic.msx.numbers.operations import ZERO, product, quotient, total


def _series(coefficients: str) -> tuple[Decimal, ...]:
    return tuple(map(Decimal, coefficients.split()))


QUARTER, HALF, THREE_QUARTERS, ONE = _series(".25 .5 .75 1")
HALF_PI = Decimal("1.5707963267949")
SIXTH_PI = Decimal(".5235987755983")
TURNS_PER_RADIAN = Decimal(".1591549430919")
TAN_15_DEGREES = Decimal(".26794919243112")
ROOT_3 = Decimal("1.7320508075689")
ROOT_10 = Decimal("3.1622776601684")
LN_10 = Decimal("2.302585092994")
LOG_E = Decimal(".43429448190324")
TWICE_LOG_E = Decimal(".8685889638065")

# Polynomials in the square of the argument, highest power first.
SINE = _series(
    "-.69215692291809 3.8172886385771 -15.094499474801 42.058689667355"
    " -76.705859683291 81.605249275513 -41.341702240398 6.2831853071796"
)
ARCTANGENT = _series(
    "-.05208693904 .0753071491348 -.09081343224705 .11110794184029"
    " -.14285708554884 .19999999948967 -.3333333333316 1"
)
LOG_ABOVE = _series("-.71433382153226 6.2503651127908 -13.682370241503 8.5167319872389")
LOG_BELOW = _series("1 -13.210478350156 47.925256043873 -64.906682740943 29.415750172323")
EXP_EVEN = _series("1 159.37415236031 2709.3169408516 4497.6335574058")
EXP_ODD = _series("18.312360159275 831.40672129371 5178.0919915162")

NEWTON_STEPS = 7

RND_MULTIPLIER = 21132486540519
RND_INCREMENT = 14389820420821
LAST_PLACE = Decimal(f"1E-{DIGITS}")
FIRST_SEED = bytes.fromhex("0040649651372358")


def _minus(a: Decimal, b: Decimal) -> Decimal:
    return total(a, b.copy_negate())


def _polynomial(clock: Clock, x: Decimal, coefficients: tuple[Decimal, ...]) -> Decimal:
    """Horner's method. It is most of a function's time, and `x` is the multiplier throughout."""
    result, *rest = coefficients
    for coefficient in rest:
        result = total(product(result, x), coefficient)
    if x:
        clock.now += costs.SERIES_TERM * len(rest) + costs.SERIES_STEP * (len(rest) * multiplier_steps(x))
    return result


def _odd_polynomial(clock: Clock, x: Decimal, coefficients: tuple[Decimal, ...]) -> Decimal:
    clock.now += costs.ODD_SERIES_STEP * multiplier_steps(x)
    return product(_polynomial(clock, product(x, x), coefficients), x)


def sin(arithmetic: Arithmetic, x: Number) -> Number:
    arithmetic.clock.now += costs.SIN if x else costs.SIN_ZERO
    return _sine(arithmetic.clock, product(x, TURNS_PER_RADIAN))


def cos(arithmetic: Arithmetic, x: Number) -> Number:
    arithmetic.clock.now += costs.COS if x else costs.COS_ZERO
    turns = product(x, TURNS_PER_RADIAN).copy_abs()
    return _sine(arithmetic.clock, _minus(QUARTER, turns))


def _sine(clock: Clock, turns: Decimal) -> Number:
    """Fold the angle into the quarter turn either side of zero."""
    size = absolute(turns)
    angle = EXACT.remainder(size, ONE) if size < LIMIT else ZERO
    if angle >= THREE_QUARTERS:
        angle = _minus(angle, ONE)
    elif angle >= QUARTER:
        angle = _minus(HALF, angle)
    result = simplest(_odd_polynomial(clock, angle, SINE))
    return negate(result) if turns < 0 else result


def tan(arithmetic: Arithmetic, x: Number) -> Number:
    cosine = cos(arithmetic, x)
    if not cosine:
        raise BasicError(Fault.OVERFLOW)
    return arithmetic.divide(sin(arithmetic, x), cosine)


def atn(arithmetic: Arithmetic, x: Number) -> Number:
    if not x:
        return 0
    arithmetic.clock.now += costs.ATN
    slope = Decimal(x).copy_abs()
    if slope >= ONE:
        angle = _minus(HALF_PI, _shallow_angle(arithmetic.clock, Decimal(arithmetic.divide(1, slope))))
    else:
        angle = _shallow_angle(arithmetic.clock, slope)
    return negate(angle) if x < 0 else in_range(angle)


def _shallow_angle(clock: Clock, slope: Decimal) -> Decimal:
    """The series only serves up to 15 degrees, so a steeper slope is first turned back by 30."""
    if slope < TAN_15_DEGREES:
        return _odd_polynomial(clock, slope, ARCTANGENT)
    clock.now += costs.ATN_TURN
    turned = quotient(_minus(product(slope, ROOT_3), ONE), total(slope, ROOT_3))
    return total(_odd_polynomial(clock, turned, ARCTANGENT), SIXTH_PI)


def log(arithmetic: Arithmetic, x: Number) -> Number:
    """Take out a power of ten to leave a number near 1, whose common logarithm is a rational function."""
    if x <= 0:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    clock = arithmetic.clock
    decades = Decimal(x).adjusted()
    if EXACT.scaleb(x, -decades) >= ROOT_10:
        decades += 1
    near_one = EXACT.scaleb(x, -decades)
    z = arithmetic.divide(_minus(near_one, ONE), total(near_one, ONE))
    clock.now += costs.LOG + costs.LOG_STEP * multiplier_steps(z)
    square = product(z, z)
    ratio = quotient(_polynomial(clock, square, LOG_ABOVE), _polynomial(clock, square, LOG_BELOW))
    common = product(total(product(ratio, square), TWICE_LOG_E), z)
    return simplest(product(total(Decimal(decades), common), LN_10))


def exp(arithmetic: Arithmetic, x: Number) -> Number:
    """A power of ten: the whole part goes to the exponent, and the rest through a rational function."""
    clock = arithmetic.clock
    clock.now += costs.EXP if x else costs.EXP_ZERO
    common = product(x, LOG_E)
    decades = to_integer(common)
    if decades < -0x80:  # too small for a signed byte; a little less small is an overflow
        return 0
    rest = _minus(common, Decimal(decades))
    upper_half = rest > HALF
    if upper_half:
        rest = _minus(rest, HALF)
    odd = _odd_polynomial(clock, rest, EXP_ODD)
    even = _polynomial(clock, product(rest, rest), EXP_EVEN)
    result = quotient(total(even, odd), _minus(even, odd))
    if upper_half:
        clock.now += costs.EXP_UPPER_HALF
        result = product(result, ROOT_10)
    return simplest(in_range(EXACT.scaleb(result, min(decades, 0x80))))


def sqr(arithmetic: Arithmetic, x: Number) -> Number:
    """Newton's method. The firmware takes every step, even once the root has settled."""
    if x < 0:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    if not x:
        return 0
    square = Decimal(x)
    root = _first_guess(x)
    for steps_left in range(NEWTON_STEPS, 0, -1):
        other = quotient(square, root)
        time = costs.SQR_STEP + division_time(root, other)
        better = product(total(other, root), HALF)
        if better == root:
            arithmetic.clock.now += time * steps_left
            break
        arithmetic.clock.now += time
        root = better
    return simplest(root)


def _first_guess(x: Number) -> Decimal:
    """Half the exponent, and the first two digits scrambled into something from 10 to 43."""
    digits, power = decompose(x)
    pair = (int(digits[:2], 16) >> 2 & 0x33) + 0x10
    return Decimal(f"{pair:x}{digits[2:]}E{power // 2 + 1 - DIGITS}")


def power(arithmetic: Arithmetic, a: Number, b: Number) -> Number:
    """a ^ b."""
    if not (a and b):
        return _power_with_zero(b)
    arithmetic.clock.now += costs.POWER
    times = int(b)
    if times != b or not _is_integer(times):
        return exp(arithmetic, arithmetic.multiply(log(arithmetic, a), b))
    return _whole_power(arithmetic, simplest(a), times)


def integer_power(arithmetic: Arithmetic, a: int, b: int) -> Number:
    """a ^ b for two operands of integer type: the same value as `power`, a little sooner."""
    if not (a and b):
        return _power_with_zero(b)
    arithmetic.clock.now += costs.INTEGER_POWER
    return _whole_power(arithmetic, a, b)


def _power_with_zero(exponent: Number) -> int:
    if exponent < 0:
        raise BasicError(Fault.DIVISION_BY_ZERO)
    return 0 if exponent else 1


def _is_integer(x: int) -> bool:
    return -0x8000 <= x <= 0x7FFF


def _whole_power(arithmetic: Arithmetic, base: Number, times: int) -> Number:
    """Square and multiply."""
    result = _times(arithmetic, 1, base) if times & 1 else 1
    bits = abs(times)
    while bits := bits >> 1:
        base = _times(arithmetic, base, base)
        if bits & 1:
            result = _times(arithmetic, result, base)
    if times > 0:
        return result
    if not result:
        raise BasicError(Fault.OVERFLOW)
    return arithmetic.divide(1, result)


def _times(arithmetic: Arithmetic, a: Number, b: Number) -> Number:
    """One product of a power, in binary for as long as it fits an integer."""
    if isinstance(a, int) and isinstance(b, int) and _is_integer(a * b):
        arithmetic.clock.now += costs.POWER_INTEGER_PRODUCT
        return a * b
    arithmetic.clock.now += costs.POWER_FLOAT_PRODUCT
    return arithmetic.multiply(a, b)


def rnd(arithmetic: Arithmetic, seed: bytes, x: Number) -> tuple[Number, bytes]:
    """RND(x), and the new contents of RNDX. A negative `x` gives its digits as the seed."""
    try:
        state = int(decompose(x)[0] if x < 0 else seed.hex()[2:])
    except ValueError:  # a POKE has left something other than decimal digits
        state = int(EXACT.scaleb(unpack(bytes([BIAS]) + seed[1:]), DIGITS - 1))
    if x:
        arithmetic.clock.now += costs.RND
        state = (state * RND_MULTIPLIER + RND_INCREMENT) % LIMIT
        seed = bytes.fromhex(str(state).zfill(2 + DIGITS))
    else:
        arithmetic.clock.now += costs.RND_REPEAT
    return EXACT.multiply(state, LAST_PLACE) or 0, seed
