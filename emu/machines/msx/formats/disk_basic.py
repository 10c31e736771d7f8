"""Whether a program will fit beside a real disk drive, which takes 5 KB of the MSX's memory."""

from __future__ import annotations

import re
from math import prod

FREE = 23_432  # as Disk BASIC starts, with no program
EMPTY_FILE = 3  # the mark and the end of a program with no lines
USUAL_STRING_SPACE = 200
ARRAY_HEADER = 6  # and two bytes for each dimension
SIZES = {"%": 2, "$": 3, "!": 4, "#": 8}
DECLARED = {"INT": "%", "STR": "$", "SNG": "!", "DBL": "#"}

_NOT_CODE = re.compile(r"\"[^\"]*\"?|(?:REM|').*|DATA[^:]*| ")
_DECLARATION = re.compile(r"DEF(INT|STR|SNG|DBL)([A-Z,-]+)")
_ARRAY = re.compile(r"(?:DIM|,)([A-Z][A-Z0-9]*)([%$!#]?)\(([\d,]+)\)")


def warning(file_size: int, listing: list[bytes]) -> str:
    """From the program's size, its CLEAR and its DIMs with constant bounds. Plain variables are left out."""
    types: dict[str, str] = {}
    arrays: dict[str, int] = {}
    strings = USUAL_STRING_SPACE
    code = (_NOT_CODE.sub("", line.decode("latin-1")).lstrip("0123456789") for line in listing)
    for statement in re.split(r":|THEN|ELSE", ":".join(code)):
        if declared := _DECLARATION.fullmatch(statement):
            for letters in filter(None, declared[2].split(",")):
                types |= dict.fromkeys(
                    map(chr, range(ord(letters[0]), ord(letters[-1]) + 1)), DECLARED[declared[1]]
                )
        elif cleared := re.match(r"CLEAR(\d{1,5})(?:,|$)", statement):
            strings = int(cleared[1])
        elif statement.startswith("DIM"):
            for name, suffix, bounds in _ARRAY.findall(statement):
                suffix, counts = (
                    suffix or types.get(name[0], "#"),
                    [int(n) + 1 for n in bounds.split(",") if n],
                )
                arrays[name[:2] + suffix] = ARRAY_HEADER + 2 * len(counts) + SIZES[suffix] * prod(counts)
    needed = file_size - EMPTY_FILE + strings - USUAL_STRING_SPACE + sum(arrays.values())
    if needed <= FREE:
        return ""
    return (
        f"It will not run from a real drive: it needs {needed:,} bytes or more, "
        f"and Disk BASIC leaves {FREE:,}. A tape leaves more."
    )
