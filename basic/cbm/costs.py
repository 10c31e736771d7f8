"""The costs that the code shared by both BASICs charges. Each dialect's `costs` module gives their values."""

from collections.abc import Hashable
from types import ModuleType
from typing import Protocol, TypeVar, cast

from basic.core.costs import Costs

Table = TypeVar("Table")


class CbmCosts(Costs, Hashable, Protocol):
    # Getting from statement to statement
    SKIP_STATEMENT: int
    FIND_DATA: int  # for each statement that READ passes

    # Variables
    LOAD_FLOAT: int  # besides that
    SCALE_SUBSCRIPT: int

    # Numbers
    CONSTANT: int
    PI: int
    OPERATOR: int
    COMPARE: int
    LOGIC: int
    LOGIC_OF_TRUTHS: int  # between two that can only be 0 or -1...
    LOGIC_TRUE: int  # ...and for each -1, which takes shifting to make an integer
    TO_BYTE: int
    TO_ADDRESS: int
    WHOLE_SHIFT: int  # for each shift more than usual in making a constant a whole number
    FUNCTION: int
    ABS: int
    SGN: int
    RND: int
    INT: int

    # Strings
    COMPARE_CHARACTER: int
    FRE: int
    ASC: int
    STR: int
    VAL: int

    # Flow
    GOTO: int
    GOTO_DIGIT: int
    RETURN: int
    SEARCH_LINE: int
    SEARCH_NEAR: int  # more for a line whose number has the same high byte
    STEP_WHOLE: int
    STEP_BYTE: int  # for each byte,
    STEP_BIT: int  # and each further bit, by which the step is shifted
    STEP_DOWN: int  # more for a negative step
    STEP_FLOAT: int
    RUN: int
    CLR: int
    RESTORE: int
    TAKE_NUMBER: int  # storing what READ, INPUT or GET has found
    TAKE_STRING: int

    # Input and output
    PRINT_ITEM: int
    PRINT_NEWLINE: int
    SEMICOLON: int
    PRINT_NUMBER: int
    PRINT_CHARACTER: int
    PRINT_SPACING: int
    PRINT_ZONE: int
    PRINT_GAP: int
    POS: int
    CHANNEL: int
    OPEN: int
    GET_START: int
    GET: int
    STATUS: int  # ST, ER or EL
    TIME: int
    TIME_TEXT: int
    SET_TIME: int
    WAIT: int
    WAIT_POLL: int
    SYS: int
    USR: int

    # The editor
    ENTER: int
    TOKENISE_CHARACTER: int
    TOKENISE_KEYWORD: int
    LIST: int
    LIST_LINE: int
    LIST_CHARACTER: int
    LIST_TABLE: int  # for each letter of the keywords that come before the one sought


def scaled(costs: Table, factor: float) -> Table:
    """The same costs, on a machine that runs the same code at another speed."""
    table = ModuleType("scaled")
    vars(table).update({name: round(cost * factor) for name, cost in vars(costs).items() if name.isupper()})
    return cast(Table, table)
