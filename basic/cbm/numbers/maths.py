"""The mathematical functions, the power operator and RND.

Each reduces its argument and sums a polynomial in the machine's own arithmetic. The coefficients and
the order of the operations are the firmware's, since both decide the last bit: SQR(900) is not 30.

Left out: a negative number to a power of 2**31 or more takes its sign from a stale byte of the
firmware's. Here it follows the exponent's parity, as it does for smaller ones.
"""

from __future__ import annotations

from collections.abc import Callable
from math import frexp, ldexp, trunc

from basic.cbm.numbers.arithmetic import UNTIMED, Arithmetic, Term, in_range
from basic.cbm.numbers.floats import (
    ACCUMULATOR,
    BIAS,
    MANTISSA,
    MAX_EXPONENT,
    SIGN_BIT,
    Number,
    constant,
    floor,
    pack,
    rounded,
    unpack,
)
from basic.core.errors import BasicError, Fault


def _series(coefficients: str) -> tuple[Term, ...]:
    return tuple(Term.of(constant(digits)) for digits in coefficients.split())


_HALF_PI = constant("81490FDAA2")
_TWO_PI = constant("83490FDAA2")
_ROOT_HALF = constant("803504F334")
_ROOT_TWO = constant("813504F334")
_LN_2 = constant("80317217F8")
_LOG2_E = constant("8138AA3B29")
_EXP_ROUNDING = 0x50  # what EXP adds to the rounding byte before it splits off the whole part

_RND_MANTISSA, _RND_EXPONENT = 0xB5447A00, 24
_RND_MULTIPLIER = ldexp(_RND_MANTISSA, _RND_EXPONENT - 32)
_RND_INCREMENT = constant("6828B14600")
_ORDINARY_SEEDS = range(BIAS - 7, BIAS + 1)  # the exponent bytes of numbers from 1/256 up to 1

# Highest power first.
_SINE = _series("84E61A2D1B 862807FBF8 8799688901 872335DFE1 86A55DE728 83490FDAA2")
_LOG2 = _series("7F5E56CB79 80139B0B64 8076389316 8238AA3B20")
_EXP2 = _series("7134583E56 74167EB31B 772FEEE385 7A1D841C2A 7C6359580A 7E75FDE7C6 8031721810 8100000000")
_ARCTANGENT = _series(
    "76B383BDD3 791EF4A6F5 7B83FCB010 7C0C1F67CA 7CDE53CBC1 7D1464704C "
    "7DB7EA517A 7D6330887E 7E9244993A 7E4CCC91C7 7FAAAAAA13 8100000000"
)


def sin(arithmetic: Arithmetic, x: Number) -> Number:
    arithmetic.clock.now += arithmetic.costs.SIN
    return _odd_polynomial(arithmetic, _SINE, _fold(arithmetic, x)[0])


def cos(arithmetic: Arithmetic, x: Number) -> Number:
    return sin(arithmetic, arithmetic.add(_HALF_PI, x))


def tan(arithmetic: Arithmetic, x: Number) -> Number:
    arithmetic.clock.now += arithmetic.costs.TAN
    turns, leftward = _fold(arithmetic, x)
    complement = arithmetic.add(0.25, -abs(rounded(turns)))
    sine = _odd_polynomial(arithmetic, _SINE, turns)
    cosine = _odd_polynomial(arithmetic, _SINE, -complement if leftward else complement)
    return arithmetic.divide(sine, cosine)


def atn(arithmetic: Arithmetic, x: Number) -> Number:
    arithmetic.clock.now += arithmetic.costs.ATN
    if abs(x) < 1:
        angle = _odd_polynomial(arithmetic, _ARCTANGENT, abs(x))
    else:
        complement = _odd_polynomial(arithmetic, _ARCTANGENT, arithmetic.divide(1, abs(x)))
        angle = arithmetic.add(_HALF_PI, -complement)
    return -angle if x < 0 else angle


def log(arithmetic: Arithmetic, x: Number) -> Number:
    if x <= 0:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    arithmetic.clock.now += arithmetic.costs.LOG
    add = arithmetic.add
    fraction, exponent = frexp(x)
    ratio = add(1, -arithmetic.divide(_ROOT_TWO, rounded(add(_ROOT_HALF, fraction))))
    log2_fraction = add(-0.5, _odd_polynomial(arithmetic, _LOG2, ratio))
    return arithmetic.multiply(_LN_2, add(log2_fraction, exponent))


def exp(arithmetic: Arithmetic, x: Number) -> Number:
    arithmetic.clock.now += arithmetic.costs.EXP
    twos, stored = _nudged(arithmetic.multiply(_LOG2_E, x))
    if stored >= MAX_EXPONENT:
        raise BasicError(Fault.OVERFLOW)
    if stored < -MAX_EXPONENT:
        return 0
    whole = floor(stored)
    mantissa = _polynomial(arithmetic, _EXP2, -arithmetic.add(whole, -twos))
    return in_range(ldexp(mantissa, int(whole)))


def sqr(arithmetic: Arithmetic, x: Number) -> Number:
    return power(arithmetic, x, 0.5)


def power(arithmetic: Arithmetic, a: Number, b: Number) -> Number:
    """`a^b`, by logarithms even when `b` is whole."""
    a = rounded(a)
    if not b:
        return exp(arithmetic, 0)
    if not a:
        return 0
    arithmetic.clock.now += arithmetic.costs.POWER
    b = rounded(b)
    if a < 0 and b % 1:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    size = exp(arithmetic, arithmetic.multiply(b, log(arithmetic, abs(a))))
    return -size if a < 0 and b % 2 else size


def rnd(
    arithmetic: Arithmetic, seed: bytes | bytearray, x: Number, timers: Callable[[], bytes]
) -> tuple[Number, bytes]:
    """RND(x), and the seed that it leaves. `timers` reads four bytes of the I/O chip."""
    if x > 0:
        arithmetic.clock.now += arithmetic.costs.RND
        bits = _next_bits(seed)
    elif x:
        arithmetic.clock.now += arithmetic.costs.RND_RESEED
        bits = _scrambled(x)
    else:
        arithmetic.clock.now += arithmetic.costs.RND_RESEED
        low_1, high_1, low_2, high_2 = timers()
        bits = int.from_bytes((low_1, low_2, high_1, high_2, 0))
    width = bits.bit_length()
    mantissa = (bits << 40 - width) + 0x80 >> 8
    if width > 8 and mantissa >> 32 == 0:  # as `rounded` and `pack` would have it, only sooner
        return ldexp(mantissa, width - 72), (BIAS - 40 + width << 32 | mantissa - SIGN_BIT).to_bytes(5)
    value = rounded(bits / ACCUMULATOR) if width > 8 else 0
    return value, pack(value)


def _next_bits(seed: bytes | bytearray) -> int:
    """The generator's step: multiply, add and scramble."""
    if seed[0] in _ORDINARY_SEEDS and seed[2]:
        # Nearly always the increment is too small to count and the multiplication is sound.
        product = _RND_MANTISSA * (int.from_bytes(seed[1:]) | SIGN_BIT)
        width = product.bit_length()
        mantissa = (product >> width - 32).to_bytes(4)
        return int.from_bytes(mantissa, "little") << 8 | seed[0] + _RND_EXPONENT + width - 64
    return _scrambled(UNTIMED.add(_RND_INCREMENT, UNTIMED.multiply(_RND_MULTIPLIER, unpack(seed))))


def _scrambled(x: Number) -> int:
    """The mantissa's bytes turned end for end, with the exponent as their rounding byte."""
    fraction, exponent = frexp(abs(x))
    return int.from_bytes(trunc(fraction * MANTISSA).to_bytes(4), "little") << 8 | exponent + BIAS


def _fold(arithmetic: Arithmetic, x: Number) -> tuple[Number, bool]:
    """The angle within a quarter turn of zero that has the same sine, and whether the cosine is negative."""
    add = arithmetic.add
    turns = rounded(arithmetic.divide(x, _TWO_PI))
    to_top = add(0.25, -add(turns, -floor(turns)))
    if to_top >= 0:
        return add(0.25, -to_top), False
    to_bottom = add(0.5, to_top)
    return -add(0.25, -abs(to_bottom)), to_bottom >= 0


def _nudged(x: Number) -> tuple[Number, Number]:
    """EXP's own way of rounding: the result with its rounding byte, and without."""
    if not x:
        return 0, 0
    fraction, exponent = frexp(x)
    mantissa, rounding = divmod(trunc(abs(fraction) * ACCUMULATOR) + _EXP_ROUNDING, 256)
    if mantissa == MANTISSA:  # the carry moves the mantissa along, and leaves the rounding byte behind
        mantissa, exponent = mantissa >> 1, exponent + 1
    unit = ldexp(1.0 if x > 0 else -1.0, exponent - 40)
    return (mantissa << 8 | rounding) * unit, (mantissa << 8) * unit


def _odd_polynomial(arithmetic: Arithmetic, series: tuple[Term, ...], x: Number) -> Number:
    x = rounded(x)
    return arithmetic.multiply(x, _polynomial(arithmetic, series, arithmetic.multiply(x, x)))


def _polynomial(arithmetic: Arithmetic, series: tuple[Term, ...], x: Number) -> Number:
    x = rounded(x)
    if trunc(frexp(x)[0] * ACCUMULATOR) & 0xFF0000:  # the first product is the same either way round
        return arithmetic.polynomial(series[0].value, x, series[1:])
    total = arithmetic.add(series[1].value, arithmetic.multiply(series[0].value, x))
    return arithmetic.polynomial(total, x, series[2:])
