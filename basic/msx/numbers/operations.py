"""The results of the four operations, flaws included. `arithmetic` adds the time they take.

Sums and products are the true ones, rounded half up. Differences and quotients are not always.
"""

from __future__ import annotations

from decimal import ROUND_DOWN, ROUND_HALF_DOWN, Decimal

from basic.core.errors import BasicError, Fault
from basic.msx.numbers.bcd import DIGITS, EXACT, HIGHEST, LIMIT, LOWEST, Number, context, in_range

GUARD_DIGITS = 2

ROUNDED = context(DIGITS)
_add = ROUNDED.add
_add_half_down = context(DIGITS, ROUND_HALF_DOWN).add
_multiply = ROUNDED.multiply
_divide = ROUNDED.divide

ZERO = Decimal(0)
_AFTER_TWO_DIGITS = LIMIT // 100
_POWERS = {power: Decimal(f"1E{power}") for power in range(2 * LOWEST, -2 * LOWEST)}
_SHIFTS = {power: Decimal(DIGITS - 1 - power) for power in _POWERS}  # that make a number's digits whole


def total(a: Decimal, b: Decimal) -> Decimal:
    """a + b."""
    if a.is_signed() is b.is_signed():
        result = _add(a, b)
        return result if result.adjusted() <= HIGHEST else _checked(result)
    # The firmware nudges a guard byte of exactly 50 up to 51 before subtracting it, so ties go down.
    result = _add_half_down(a, b)
    power = result.adjusted()
    if power >= a.adjusted() and power >= b.adjusted():
        return result
    return _cancelled(a, b, result)


def _cancelled(a: Decimal, b: Decimal, estimate: Decimal) -> Decimal:
    """A difference that has lost leading digits, so that the guard digits move up into view."""
    if not (a and b and estimate):
        return estimate
    high, low = a.adjusted(), b.adjusted()
    if high < low:
        a, b, high, low = b, a, low, high
    if high - low > GUARD_DIGITS:
        b = b.quantize(_POWERS[high + 1 - DIGITS - GUARD_DIGITS], ROUND_DOWN, EXACT)
    elif high - low == 1 and estimate.adjusted() < low and int(b.scaleb(DIGITS - 1 - low, EXACT)) % 10 == 5:
        # Both guard digits come into view, and the nudge with them.
        b = EXACT.add(b, _POWERS[low - DIGITS].copy_sign(b))
    result = _add(a, b)
    return result if result.adjusted() >= LOWEST else _checked(result)


def product(a: Number, b: Number) -> Decimal:
    """a * b."""
    result = _multiply(a, b)
    if LOWEST < result.adjusted() < HIGHEST:
        return result
    # The range is judged before the digits are known, as if the product had the most it could.
    power = Decimal(a).adjusted() + Decimal(b).adjusted() + 1
    if not result or power < LOWEST:
        return ZERO
    if power > HIGHEST:
        raise BasicError(Fault.OVERFLOW)
    return _checked(result)


def quotient(a: Decimal, b: Decimal) -> Decimal:
    """a / b."""
    if not b:
        raise BasicError(Fault.DIVISION_BY_ZERO)
    power_a, power_b = a.adjusted(), b.adjusted()
    power = power_a - power_b
    if not a or power < LOWEST:
        return ZERO
    if power > HIGHEST:
        raise BasicError(Fault.OVERFLOW)
    divisor = abs(int(b.scaleb(_SHIFTS[power_b], EXACT)))
    if divisor % _AFTER_TWO_DIGITS:
        dividend = abs(int(a.scaleb(_SHIFTS[power_a], EXACT)))
        if dividend < divisor:
            dividend *= 10
            power -= 1
        digits = _long_division(dividend, divisor)
        result = _multiply(digits if a.is_signed() is b.is_signed() else -digits, _POWERS[power - DIGITS])
    else:
        result = _divide(a, b)
    return result if LOWEST < power < HIGHEST else _checked(result)


# For each of the last twelve digits of a quotient, the modulus of what the shift before it misses.
_STRANDED = tuple(float(100**pairs) for pairs in range(1, DIGITS // 2) for _ in range(2))


def _long_division(dividend: int, divisor: int) -> int:
    """Fifteen digits of a quotient between 1 and 10.

    To save time the firmware shifts less and less of the remainder as it goes. The digits left behind
    count for a tenth of what they should, so any divisor of over two digits can give a low result.
    """
    rest, whole, lost = float(dividend * 100 % divisor), float(divisor), 0.0  # exact, and quicker than ints
    for modulus in _STRANDED:
        stranded = rest % modulus
        lost = 10.0 * lost + stranded
        rest = (10.0 * rest - 9.0 * stranded) % whole
    return (dividend * LIMIT - 9 * int(lost)) // divisor


def _checked(x: Decimal) -> Decimal:
    return Decimal(in_range(x))
