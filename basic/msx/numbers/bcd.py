"""How a number is held: in Python, and in the machine's memory.

In memory a float is a byte of sign and exponent followed by 6 or 14 decimal digits, two to a byte.
In Python it is a `Decimal` of at most 14 digits, or an `int` below `LIMIT` when it is whole and that was
cheap to notice. Python's operators round a `Decimal` by the thread's context, which belongs to whoever
embeds us, so nothing here uses them except to compare.
"""

from __future__ import annotations

from decimal import ROUND_HALF_UP, Context, Decimal

from basic.core.errors import BasicError, Fault

Number = int | Decimal

INTEGER, SINGLE, DOUBLE = 2, 4, 8  # a type's code is its size in bytes

DIGITS = 14
SINGLE_DIGITS = 6
LIMIT: int = 10**DIGITS
SINGLE_LIMIT: int = 10**SINGLE_DIGITS

SIGN_BIT = 0x80
BIAS = 65  # the exponent byte of 1
HIGHEST, LOWEST = 62, -64  # powers of ten of the first digit


def context(digits: int, rounding: str = ROUND_HALF_UP) -> Context:
    """A context that takes nothing from the process's defaults."""
    return Context(digits, rounding, Emin=-999, Emax=999, capitals=1, clamp=0, flags=[], traps=[])


EXACT = context(4 * DIGITS)
_round_to_single = context(SINGLE_DIGITS).plus


def in_range(x: Decimal) -> Number:
    """What is left of a result once its exponent has been put in seven bits.

    Falling off the bottom is an overflow too. The last step above that has an exponent of 0, which
    means zero unless the sign bit shares the byte.
    """
    power = x.adjusted()
    if not x or (power == LOWEST - 1 and x > 0):
        return 0
    if not LOWEST - 1 <= power <= HIGHEST:
        raise BasicError(Fault.OVERFLOW)
    return x


def simplest(x: Number) -> Number:
    """The same value, as an `int` if it can be one."""
    whole = int(x)
    return whole if whole == x and -LIMIT < whole < LIMIT else x


def compose(digits: str, power: int, negative: bool = False) -> Number:
    """The number with these digits, the first of which stands for 10 ** `power`."""
    digits = digits.rstrip("0")
    if not digits:
        return 0
    return simplest(Decimal(f"{'-' if negative else ''}{digits}E{power + 1 - len(digits)}"))


def decompose(x: Number) -> tuple[str, int]:
    """The 14 digits of a number other than zero, and the power of ten of the first."""
    value = Decimal(x)
    power = value.adjusted()
    return str(abs(int(value.scaleb(DIGITS - 1 - power, EXACT)))), power


def negate(x: Number) -> Number:
    """Unary minus."""
    return -x if isinstance(x, int) else in_range(x.copy_negate())


def absolute(x: Number) -> Number:
    """ABS."""
    return negate(x) if x < 0 else x


def floor(x: Number) -> Number:
    """INT."""
    whole = x.__floor__()
    return whole if -LIMIT < whole < LIMIT else x


def fix(x: Number) -> Number:
    """FIX."""
    whole = int(x)
    return whole if -LIMIT < whole < LIMIT else x


def to_integer(x: Number) -> int:
    """CINT, which truncates."""
    whole = int(x)
    if -0x8000 <= whole <= 0x7FFF:
        return whole
    raise BasicError(Fault.OVERFLOW)


def to_single(x: Number) -> Number:
    """CSNG."""
    if isinstance(x, int):
        return x if -SINGLE_LIMIT <= x <= SINGLE_LIMIT else simplest(_round_to_single(x))
    return in_range(_round_to_single(x))


def pack(x: Number, size: int) -> bytes:
    """The bytes of a variable of this size that has been assigned `x`."""
    if size == INTEGER:
        return to_integer(x).to_bytes(INTEGER, "little", signed=True)
    if size == SINGLE:
        x = to_single(x)
    if not x:
        return bytes(size)
    digits, power = decompose(x)
    return bytes([power + BIAS | (SIGN_BIT if x < 0 else 0)]) + bytes.fromhex(digits)[: size - 1]


_NEAREST_DIGIT = str.maketrans("abcdef", "999999")


def unpack(data: bytes) -> Number:
    """The value of a variable's bytes.

    Only a POKE can leave leading zeros, or digits above 9. The firmware computes nonsense with those;
    here the zeros count at face value and such a digit is a 9.
    """
    if len(data) == INTEGER:
        return int.from_bytes(data, "little", signed=True)
    if not data[0]:
        return 0
    digits = data[1:].hex().translate(_NEAREST_DIGIT)
    value = compose(digits, (data[0] & ~SIGN_BIT) - BIAS, negative=data[0] >= SIGN_BIT)
    return 0 if digits[0] == "0" and Decimal(value).adjusted() < LOWEST else value
