"""A listing as people save it: finding the numbered lines among the rows of a text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from emu.media.errors import FormatError, NotAProgramError
from emu.media.limits import LONGEST_LINE, LONGEST_LISTING, MOST_LINES

END_OF_TEXT = b"\x1a"
LONGEST_TITLE = 200  # rows
SCREEN_WIDTHS = (22, 29, 32, 37, 39, 40, 80)  # at which the machines wrap a listing

_FIRST_LINE = re.compile(rb"\s*\d[ -~]{4,}[\r\n]")
_INDENT = " \t\xa0"
_NUMBERED = re.compile(r"[0-9]++(?![.)]\s)")  # not an item in a list of instructions
_ANY_NUMBERED = re.compile(r"(?<![^\r\n])[ \t\xa0]*[0-9]")
_STATEMENT = re.compile(r"([0-9]{1,5}) *(?!THEN|ELSE|STEP|AND|OR|TO\b|TO\d)(?:[A-Z?'_]| :)", re.IGNORECASE)
_CODE = re.compile(
    r"^\d+ *(?:[a-z]\w?[$%]?(?:\(.*\))? *=|\?"
    r"|print|rem|poke|for|if|def|dim|data|screen|cls|color|go|key|input|read)",
    re.IGNORECASE,
)
_WORDS = re.compile(r"\s*\d+[ -]?[A-Za-z]{3,} +[A-Za-z][\w ,.!'()/-]*")
_RULE = re.compile(r"\s*([-=*~_])\1{2,}\s*")
_PROMPT = re.compile(r"\s*(|run|list[ \d-]*|ok|ready\.|break in \d+|color +auto +goto.*)\s*", re.IGNORECASE)
_COMMENT = re.compile(r"\s*([;#']|!-|//|```|rem)", re.IGNORECASE)


class Line(NamedTuple):
    row: int  # in the file, from 1
    text: str
    indent: int = 0
    width: int = 0  # if it was joined from rows of this width

    def place(self, index: int) -> tuple[int, int]:
        """The row and the column in the file of a character of the text."""
        down, across = divmod(index, self.width) if self.width else (0, index)
        return self.row + down, self.indent + across + 1


class Lines(NamedTuple):
    lines: list[Line]
    notices: list[str]  # each starts as a sentence about the file does, after its name


def is_text(data: bytes) -> bool:
    """Every tokenised line ends in a zero. Text has them only as padding after its end, or by accident."""
    if data.startswith((b"\xff", b"\0", b"\1")):
        return False
    if _FIRST_LINE.match(data):
        return True
    return 0 not in data.partition(END_OF_TEXT)[0].rstrip(b"\0") and (0 not in data or data[:2].isascii())


def rows_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.partition(END_OF_TEXT.decode())[0])


def numbered_lines(text: str) -> Lines:
    """A title above, notes below, blank rows, comments and a closing RUN are passed over.

    Rows that a screen has wrapped are joined. Any other row without a number is refused, since it may be
    the end of the line before.
    """
    rows = rows_of(text) if _ANY_NUMBERED.search(text) else []
    if len(rows) > MOST_LINES:
        raise FormatError(f"it has more than {MOST_LINES} lines")
    _check_lengths(Line(place, row) for place, row in enumerate(rows, 1))
    start = next(
        (at for at, row in enumerate(rows) if _number(row) is not None and not _is_title(rows, at)), None
    )
    if start is None:
        raise NotAProgramError("it is text, but has no numbered BASIC lines")
    end = _end(rows, start)
    notices = []
    if any(not _is_ignored(row) and not _RULE.fullmatch(row) for row in rows[end:]):
        notices.append(f"has notes from line {end + 1} on, which are left out")
    lines = _joined(rows[start:end], start + 1) or _as_they_stand(rows[start:end], start + 1)
    _check_lengths(lines)
    if width := max(line.width for line in lines):
        notices.append(f"is wrapped at {width} columns, so its rows were joined")
    if sum(len(line.text) for line in lines) > LONGEST_LISTING:
        raise FormatError(f"its lines have more than {LONGEST_LISTING} characters in all")
    return Lines(lines, notices)


def _check_lengths(lines: Iterable[Line]) -> None:
    if row := next((line.row for line in lines if len(line.text) > LONGEST_LINE), 0):
        raise FormatError(f"line {row} is longer than {LONGEST_LINE} characters", row)


def _number(row: str) -> int | None:
    found = _NUMBERED.match(row.lstrip(_INDENT))
    return int(found[0]) if found else None


def _is_prose(row: str) -> bool:
    return bool(_WORDS.fullmatch(row)) and not _CODE.match(row.lstrip(_INDENT))


def _is_title(rows: list[str], at: int) -> bool:
    """Such as "10 Liner Contest": it is underlined, or is words that stand above a lower line number."""
    below = rows[at + 1 : at + 2] or [""]
    if _RULE.fullmatch(below[0]):
        return not _CODE.match(rows[at].lstrip(_INDENT))
    if not _is_prose(rows[at]) or _number(below[0]) is not None:
        return False
    following = next(
        (number for row in rows[at + 1 : at + LONGEST_TITLE] if (number := _number(row)) is not None), None
    )
    return following is not None and following <= (_number(rows[at]) or 0)


def _is_ignored(row: str) -> bool:
    return bool(_PROMPT.fullmatch(row) or _COMMENT.match(row))


def _end(rows: list[str], start: int) -> int:
    """Where the notes start: at a row that is set apart, if no later one has a higher line number.

    Notes may explain the program line by line, but they do not carry it on.
    """
    highest, has_code = 0, False
    for at in range(start, len(rows)):
        if found := _STATEMENT.match(rows[at].lstrip(_INDENT)):
            highest, has_code = max(highest, int(found[1])), has_code or not _is_prose(rows[at])
        elif _number(rows[at]) is None and not _is_ignored(rows[at]):
            is_apart = _PROMPT.fullmatch(rows[at - 1]) or any(map(_RULE.fullmatch, rows[at : at + 2]))
            if has_code and (is_apart or rows[at - 1].startswith(("```", "# ", "## "))):
                later = (_STATEMENT.match(row.lstrip(_INDENT)) for row in rows[at:])
                return len(rows) if any(each and int(each[1]) > highest for each in later) else at
    return len(rows)


def _as_they_stand(rows: list[str], first: int) -> list[Line]:
    lines = []
    for place, row in enumerate(rows, first):
        text = row.lstrip(_INDENT)
        if _number(text) is not None:
            lines.append(Line(place, text, len(row) - len(text)))
        elif not _is_ignored(text):
            excerpt = repr(text if len(text) <= 30 else text[:27] + "...")
            advice = "join it to the line before if it is its wrapped end, or else remove it"
            raise FormatError(f"line {place} has no line number ({excerpt}): {advice}", place)
    return lines


def _joined(rows: list[str], first: int) -> list[Line]:
    """The lines of a listing that was captured from a screen. Nothing, unless it clearly was."""
    margin = len(rows[0]) - len(rows[0].lstrip())
    rows = [row.rstrip() for row in dedent("\n".join(rows)).split("\n")]
    longest = max(map(len, rows))
    # A row that ended in a space is one short of the screen's width.
    if not (width := next((each for each in (longest, longest + 1) if each in SCREEN_WIDTHS), 0)):
        return []
    lines: list[Line] = []
    number, is_certain = -1, False
    for place, (before, row) in enumerate(pairwise(["", *rows]), first):
        found = _STATEMENT.match(row)
        is_next = found is not None and int(found[1]) > number
        is_full = len(before) >= width - 1
        # Rows can also end in the spaces of a string, or hold nothing else.
        goes_on = '"' in row or len(row) >= width - 1
        in_string = goes_on and bool(lines) and lines[-1].text.count('"') % 2 == 1
        if (is_full or in_string) and lines and not is_next and not _PROMPT.fullmatch(row):
            text = lines[-1].text.ljust(width * (place - lines[-1].row)) + row
            lines[-1] = lines[-1]._replace(text=text, width=width)
            is_certain |= is_full and not (found or _COMMENT.match(row))
        elif found and is_next:
            number = int(found[1])
            lines.append(Line(place, row, margin))
        elif not _is_ignored(row):
            return []
    return lines if is_certain else []


def seems_a_listing(data: bytes) -> bool:
    """For a .txt, which is as likely to be notes: they too may have a few rows that start with a number."""
    if not is_text(data):
        return False
    with suppress(FormatError):
        return any(
            _CODE.search(line.text) for line in numbered_lines(data.decode("utf-8-sig", "replace")).lines[:3]
        )
    return False
