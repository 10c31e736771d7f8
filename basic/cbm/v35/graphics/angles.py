"""The graphics' own trigonometry: whole degrees, and sines as 16-bit fractions from a coarse table."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from basic.cbm.v35.graphics import costs

ONE = 0x10000
RIGHT_ANGLE = 90

# The sine of every tenth degree, and what each degree beyond it adds.
_SINES = (0x0000, 0x2C71, 0x578D, 0x8000, 0xA48F, 0xC419, 0xDDB2, 0xF090, 0xFC1C, 0xFFFF)
_SLOPES = (0x0472, 0x0450, 0x040B, 0x03A8, 0x0328, 0x0290, 0x01E3, 0x0128, 0x0063, 0)
_NEARLY_ONE = 0xFF00  # from here up, the firmware does not multiply
_LOOKS_NEGATIVE = 0x8100  # from here up, it loses the high byte of an angle


class Angle(NamedTuple):
    quadrant: int  # how many right angles it holds
    sine: int  # signed fractions of ONE, to multiply by
    cosine: int
    rise: int  # the sizes of the two, as the table gives them
    run: int
    interpolated: bool
    products: int  # how many of the two need a real multiplication
    bits: int  # the ones in those

    def time(self, pairs: int) -> int:
        """What it takes to look this angle up, and multiply so many pairs by its sine and cosine."""
        lookup = self.quadrant * costs.ANGLE_QUADRANT + self.interpolated * costs.ANGLE_INTERPOLATION
        return lookup + pairs * (self.products * costs.PRODUCT + self.bits * costs.PRODUCT_BIT)


@lru_cache(maxsize=1024)
def angle_of(degrees: int) -> Angle:
    if degrees >= _LOOKS_NEGATIVE:
        degrees &= 0xFF
    quadrant, rest = divmod(degrees, RIGHT_ANGLE)
    rise, run = _sine(rest), _sine(RIGHT_ANGLE - rest)
    if quadrant % 2:
        rise, run = run, rise
    sine, cosine = (size if size < _NEARLY_ONE else ONE for size in (rise, run))
    fractions = [size for size in (sine, cosine) if size != ONE]
    return Angle(
        quadrant,
        sine if quadrant % 4 in (0, 1) else -sine,
        cosine if quadrant % 4 in (0, 3) else -cosine,
        rise,
        run,
        interpolated=rest % 10 != 0,
        products=len(fractions),
        bits=sum(fraction.bit_count() for fraction in fractions),
    )


def _sine(degrees: int) -> int:
    tens, units = divmod(degrees, 10)
    return _SINES[tens] + units * _SLOPES[tens]


def times(length: int, fraction: int) -> int:
    """A 16-bit length, taken as signed, times a fraction of ONE. Halves round away from zero."""
    product = ((length + 0x8000 & 0xFFFF) - 0x8000) * fraction
    return product + ONE // 2 - (product < 0) >> 16
