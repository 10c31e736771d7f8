"""MSX-BASIC's error numbers and messages."""

from __future__ import annotations

from basic.core.errors import Fault

NUMBERS = {
    Fault.NEXT_WITHOUT_FOR: 1,
    Fault.SYNTAX: 2,
    Fault.RETURN_WITHOUT_GOSUB: 3,
    Fault.OUT_OF_DATA: 4,
    Fault.ILLEGAL_QUANTITY: 5,
    Fault.OVERFLOW: 6,
    Fault.OUT_OF_MEMORY: 7,
    Fault.UNDEFINED_LINE: 8,
    Fault.BAD_SUBSCRIPT: 9,
    Fault.REDIMENSIONED: 10,
    Fault.DIVISION_BY_ZERO: 11,
    Fault.ILLEGAL_DIRECT: 12,
    Fault.TYPE_MISMATCH: 13,
    Fault.OUT_OF_STRING_SPACE: 14,
    Fault.STRING_TOO_LONG: 15,
    Fault.FORMULA_TOO_COMPLEX: 16,
    Fault.CANT_CONTINUE: 17,
    Fault.UNDEFINED_FUNCTION: 18,
    Fault.MISSING_OPERAND: 24,
}

SILENT_TAPE = -1  # no error yet: the statement waits, and only Ctrl-Stop can make it one
DEVICE_IO_ERROR = 19
VERIFY_ERROR = 20
NO_RESUME = 21
RESUME_WITHOUT_ERROR = 22
UNPRINTABLE = 23
LINE_BUFFER_OVERFLOW = 25
FIELD_OVERFLOW = 50
INTERNAL_ERROR = 51
BAD_FILE_NUMBER = 52
FILE_ALREADY_OPEN = 54
INPUT_PAST_END = 55
BAD_FILE_NAME = 56
DIRECT_STATEMENT_IN_FILE = 57
SEQUENTIAL_IO_ONLY = 58
FILE_NOT_OPEN = 59
BAD_FILE_MODE = 61
BAD_DRIVE_NAME = 62
FILE_STILL_OPEN = 64
DISK_FULL = 66

MESSAGES = {
    1: "NEXT without FOR",
    2: "Syntax error",
    3: "RETURN without GOSUB",
    4: "Out of DATA",
    5: "Illegal function call",
    6: "Overflow",
    7: "Out of memory",
    8: "Undefined line number",
    9: "Subscript out of range",
    10: "Redimensioned array",
    11: "Division by zero",
    12: "Illegal direct",
    13: "Type mismatch",
    14: "Out of string space",
    15: "String too long",
    16: "String formula too complex",
    17: "Can't CONTINUE",
    18: "Undefined user function",
    19: "Device I/O error",
    20: "Verify error",
    21: "No RESUME",
    22: "RESUME without error",
    23: "Unprintable error",
    24: "Missing operand",
    25: "Line buffer overflow",
    50: "FIELD overflow",
    51: "Internal error",
    52: "Bad file number",
    53: "File not found",
    54: "File already open",
    55: "Input past end",
    56: "Bad file name",
    57: "Direct statement in file",
    58: "Sequential I/O only",
    59: "File not OPEN",
}

DISK_MESSAGES = {
    60: "Bad FAT",
    61: "Bad file mode",
    62: "Bad drive name",
    63: "Bad sector number",
    64: "File still open",
    65: "File already exists",
    66: "Disk full",
    67: "Too many files",
    68: "Disk write protected",
    69: "Disk I/O error",
    70: "Disk offline",
    71: "Rename across disk",
}


def number_of(fault: Fault | int) -> int:
    return NUMBERS[fault] if isinstance(fault, Fault) else fault


def message(number: int, has_disk: bool = False) -> str:
    if has_disk and number in DISK_MESSAGES:
        return DISK_MESSAGES[number]
    return MESSAGES.get(number, MESSAGES[UNPRINTABLE])
