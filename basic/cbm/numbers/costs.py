"""The costs of the number routines: each routine's own time, without fetching its operands."""

from collections.abc import Hashable
from typing import Protocol


class NumberCosts(Hashable, Protocol):
    # Averages over small whole operands, for compiled code that does the sum itself.
    ADD_WHOLE: int
    SUBTRACT_WHOLE: int

    # Operators.
    ADD: int
    SUBTRACT: int  # of whole numbers, with the usual amount of normalising
    ADD_ZERO: int  # adding or subtracting, when either operand is zero
    ADD_ALIGN: int  # for each bit or whole byte that the smaller operand is shifted
    ADD_NORMALISE: int  # for each that the result is shifted back
    MULTIPLY_WHOLE: int
    MULTIPLY: int
    MULTIPLY_BYTE: int  # for each byte of the right operand that is not zero
    MULTIPLY_BIT: int  # for each of its ones
    DIVIDE: int
    DIVIDE_BIT: int  # for each one in the quotient
    ZERO_OPERAND: int  # multiplying or dividing
    COMPARE: int  # without turning the answer into -1 or 0

    # Text.
    READ: int
    READ_DIGIT: int
    READ_LATER_DIGIT: int  # extra for each digit after the first significant one
    READ_NORMALISE: int  # for each bit by which a digit other than 0 is shorter than four
    READ_ALIGN_BIT: int  # in lining that digit up with the number so far
    READ_ALIGN_BYTE: int
    READ_TIMES_TEN: int  # for each step of scaling, up...
    READ_TENTH: int  # ...or down, less DIVIDE_BIT for the ones in its quotient
    FORMAT_ZERO: int
    FORMAT: int
    FORMAT_FRACTION: int  # extra for a number below one
    FORMAT_TIMES_TEN: int
    FORMAT_TENTH: int

    # Functions, besides the operators that they use.
    SIN: int
    TAN: int
    ATN: int
    LOG: int
    EXP: int
    POWER: int

    # RND, in full.
    RND: int
    RND_RESEED: int  # with a zero or negative argument


FREE: NumberCosts = type("Free", (), dict.fromkeys(NumberCosts.__annotations__, 0))()
