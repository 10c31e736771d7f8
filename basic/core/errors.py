"""What can go wrong in a BASIC program."""

from __future__ import annotations

from enum import Enum, auto


class Fault(Enum):
    """The errors that the dialects share. Each gives them its own number and words."""

    BAD_SUBSCRIPT = auto()
    CANT_CONTINUE = auto()
    DIVISION_BY_ZERO = auto()
    FORMULA_TOO_COMPLEX = auto()
    ILLEGAL_DIRECT = auto()
    ILLEGAL_QUANTITY = auto()  # "Illegal function call" on the MSX
    MISSING_OPERAND = auto()
    NEXT_WITHOUT_FOR = auto()
    OUT_OF_DATA = auto()
    OUT_OF_MEMORY = auto()
    OUT_OF_STRING_SPACE = auto()
    OVERFLOW = auto()
    REDIMENSIONED = auto()
    RETURN_WITHOUT_GOSUB = auto()
    STRING_TOO_LONG = auto()
    SYNTAX = auto()
    TYPE_MISMATCH = auto()
    UNDEFINED_FUNCTION = auto()
    UNDEFINED_LINE = auto()


class BasicError(Exception):
    """An error of the real machine: a shared fault, or a number from the dialect's own table."""

    def __init__(self, fault: Fault | int) -> None:
        super().__init__(fault)
        self.fault = fault


class UnsupportedError(Exception):
    """The real machine would go on here and this one cannot. It stops the program, and no trap catches it."""


def below(number: int, limit: int) -> int:
    """An argument that must be from zero up to, but not including, this limit."""
    if not 0 <= number < limit:
        raise BasicError(Fault.ILLEGAL_QUANTITY)
    return number
