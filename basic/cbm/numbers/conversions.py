"""How a dialect turns a float into a whole number. BASIC 2 checks the range, and BASIC 3.5 mostly wraps."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from basic.cbm.numbers.floats import Number, before_integer
from basic.core.words import Span


class Conversions(NamedTuple):
    # The 16 bits that AND, OR and NOT take. It does not round, so a left operand must be `rounded` first.
    integer: Callable[[Number], int]
    byte: Callable[[Number], int]  # such as POKE's second argument
    subscript: Callable[[Number], int]
    loop_limit: Callable[[Number], Number]
    unchanged: Span  # the whole numbers that `integer` gives back as they are

    def assigned(self, x: Number) -> int:
        """What `A%=x` stores."""
        return self.integer(before_integer(x))
