"""Reads a .ten source into an outline. After a mistake it goes on with the next row, to find them all."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.outline import (
    DEEPEST,
    If,
    Item,
    Kind,
    Label,
    SourceError,
    Step,
    Word,
    mapped,
    nest,
    steps_of,
)
from basic.authoring.ten import art
from basic.authoring.ten.constants import Constants
from basic.authoring.ten.header import FIRST_ROW, Header, first_row
from basic.authoring.ten.labels import label_mistakes
from basic.authoring.ten.loops import WhileLoops
from basic.authoring.ten.rows import Encoder, RowReader, is_keyword
from basic.authoring.ten.statements import steps_in

MOST_ROWS = 10_000  # with those that are included
LONGEST_ROW = 1_500  # escapes make a row many times longer than it is stored
MOST_WORDS = 30_000  # with each constant's, and each byte of art, wherever it is used
MOST_MISTAKES = 100
MOST_FILES = 50

_COMMENT = r"\s*(?P<comment>'.*)?"
_LABEL = re.compile(rf"\s*(?P<label>[A-Z]\w*):{_COMMENT}", re.IGNORECASE | re.ASCII)
_END_IF = re.compile(rf"\s*(?P<keyword>END\s*IF){_COMMENT}", re.IGNORECASE)
_OPENS_BLOCK = re.compile(rf"\s*IF\b((?!\bTHEN\b|\bGOTO\b).)*(THEN)?{_COMMENT}", re.IGNORECASE)
_INCLUDE = re.compile(rf'\s*(?P<keyword>INCLUDE)\s*(?P<string>"[^"]*"){_COMMENT}', re.IGNORECASE)
_ART = re.compile(
    rf"""\s* (?P<keyword> ART \s+ (?:SPRITE|CHARACTERS?) ) \s+ (?P<name> [A-Z]\w*\$? )
    (?: \s+ FROM \s* (?P<string> "[^"]*" ) )? {_COMMENT}""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_NEARLY_ART = re.compile(r"\s*ART\s+[A-Z]", re.IGNORECASE)
_END_ART = re.compile(rf"\s*(?P<keyword>END\s*ART){_COMMENT}", re.IGNORECASE)
_DOTS = re.compile(rf"\s*(?P<string>[^']*?){_COMMENT}")

Rows = Iterator[tuple[str, Place]]


class Host(NamedTuple):
    """What the reader cannot do itself. Each raises a ValueError that says why it cannot either."""

    encode: Encoder
    rows: Callable[[str], list[str]]  # of the text file with this name
    pixels: Callable[[str], art.Pixels]  # of the picture with this name


@dataclass
class Reading:
    constants: Constants
    texts: dict[str, Sequence[str]]  # each file's rows
    items: list[Item] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)  # all that is written, as it is written
    labels: dict[bytes, Place] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)  # the names of those that it includes or takes art from
    mistakes: list[SourceError] = field(default_factory=list)


@dataclass
class _Block:
    """An IF block that has not had its END IF."""

    choice: If
    chained: bool  # it began with ELSE IF, and ends with the block before
    in_else: bool = False
    is_faulty: bool = False  # its IF could not be read


class _TooLongError(Exception):
    """Reading stops at the place that this holds."""


def read(rows: Sequence[str], header: Header, dialect: Dialect, host: Host) -> Reading:
    return _Reader(rows, header, dialect, host).read()


class _Reader:
    def __init__(self, rows: Sequence[str], header: Header, dialect: Dialect, host: Host) -> None:
        self._header, self._dialect, self._host = header, dialect, host
        self._row_reader = RowReader(dialect, host.encode, header.version)
        self._reading = Reading(Constants(dialect), {"": rows})
        self._blocks: list[_Block] = []
        self._size = 0

    def read(self) -> Reading:
        try:
            self._read_all()
        except _TooLongError as error:
            message = f"this is too long for any machine: a source can have at most {MOST_WORDS} words"
            self._reading.items, self._reading.mistakes = [], [SourceError(error.args[0], message)]
        return self._reading

    def _read_all(self) -> None:
        reading = self._reading
        with self._noting():
            self._add_file("", self._header.last_row)
            unclosed = (block for block in self._blocks if not (block.chained or block.is_faulty))
            reading.mistakes += [
                SourceError(block.choice.head.place, "this IF has no END IF") for block in unclosed
            ]
            reading.items = mapped(reading.items, self._substituted)
            if self._header.version > 1:
                reading.items = WhileLoops(self._dialect, reading.mistakes).rewritten(reading.items)
            reading.mistakes += label_mistakes(reading.items, self._dialect)
        if not (reading.mistakes or steps_of(reading.items)):
            reading.mistakes.append(SourceError(self._header.place, "there are no statements after this"))
        del reading.mistakes[MOST_MISTAKES:]

    @contextmanager
    def _noting(self, place: Place | None = None) -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            self._reading.mistakes.append(error)
        except ValueError as error:
            self._reading.mistakes.append(SourceError(place or self._header.place, str(error)))

    def _add_file(self, file: str, skipped: int) -> None:
        texts = self._reading.texts
        if sum(map(len, texts.values())) > MOST_ROWS:
            raise ValueError(f"a source can have at most {MOST_ROWS} rows")
        rows = (
            (text, Place(row, len(text) - len(text.lstrip()) + 1, len(text.rstrip()) + 1, file))
            for row, text in enumerate(texts[file][skipped:], skipped + 1)
        )
        for text, place in rows:
            if len(self._reading.mistakes) >= MOST_MISTAKES:
                return
            if len(self._reading.words) > MOST_WORDS:
                raise _TooLongError(place)
            with self._noting(place):
                self._add_row(text, place, rows)

    def _add_row(self, text: str, place: Place, following: Rows) -> None:
        is_new = self._header.version > 1
        if len(text) > LONGEST_ROW:
            raise ValueError(f"a row can have at most {LONGEST_ROW} characters")
        if words := self._matched(_LABEL, text, place):
            self._current.append(Label(words[0].text, words[0].place))
            self._reading.labels.setdefault(words[0].text, words[0].place)
        elif self._matched(_END_IF, text, place):
            self._close()
        elif is_new and (words := self._matched(_INCLUDE, text, place)):
            self._include(self._file_name(words[1]))
        elif is_new and (words := self._matched(_ART, text, place)):
            self._add_art(words, following)
        elif is_new and _NEARLY_ART.match(text):
            if '"' not in text:
                self._rows_of_art(following)
            raise ValueError("syntax error: this should be ART SPRITE name or ART CHARACTERS name")
        else:
            self._add_statements(text, place)

    def _matched(self, pattern: re.Pattern[str], text: str, place: Place) -> list[Word]:
        """The words of a row that has this form. Each group of the pattern is named after a Kind."""
        found = pattern.fullmatch(text)
        words = [
            Word(
                Kind[name.upper()],
                (part if name == "string" else part.upper()).encode(errors="replace"),
                place._replace(column=found.start(name) + 1, end=found.end(name) + 1),
            )
            for name, part in found.groupdict().items()
            if part
        ] if found else []  # fmt: skip
        self._reading.words += words
        return words

    def _include(self, name: str) -> None:
        texts = self._reading.texts
        if name in texts:
            raise ValueError(f"{name} is included already")
        if len(texts) > MOST_FILES:
            raise ValueError(f"a source can include at most {MOST_FILES} files")
        texts[name] = self._host.rows(name)
        row, text = first_row(texts[name])
        self._add_file(name, row if FIRST_ROW.fullmatch(text) else 0)

    def _add_art(self, head: list[Word], following: Rows) -> None:
        kind, name, *more = head
        dialect, constants = self._dialect, self._reading.constants
        has_file = bool(more) and more[0].kind is Kind.STRING
        rows = [] if has_file else self._rows_of_art(following)
        constants.add(name, [Word(Kind.ART, b"A")])  # so that a mistake here is not found at each use
        if is_keyword(name.text.decode(), dialect, self._header.version):
            raise SourceError(name.place, f"{name.text.decode()} is a keyword, so it cannot be a name")
        dots = art.dots_of(self._host.pixels(self._file_name(more[0])), dialect) if has_file else []
        for row in rows:
            try:
                dots.append(art.row_of_dots(row.text.decode(), dialect))
            except ValueError as error:
                raise SourceError(row.place, str(error)) from None
            if len(dots[-1]) != len(dots[0]):
                raise SourceError(
                    row.place, f"this row has {len(dots[-1])} dots, and the first has {len(dots[0])}"
                )
        constants.values[name.text] = [Word(Kind.ART, art.art_bytes(dots, b"SPRITE" in kind.text, dialect))]

    def _rows_of_art(self, following: Rows) -> list[Word]:
        rows: list[Word] = []
        for text, place in following:
            if self._matched(_END_ART, text, place):
                return rows
            rows += [
                word for word in self._matched(_DOTS, text[:LONGEST_ROW], place) if word.kind is Kind.STRING
            ]
        raise ValueError("this ART has no END ART")

    def _add_statements(self, text: str, place: Place) -> None:
        words: list[Word] = []
        labels: set[Place] = set()
        try:
            words.extend(self._row_reader.words(text, place))
            steps = steps_in(words, self._dialect, self._header.version)
            labels = {word.place for step in steps for word in step.words if word.kind is Kind.LABEL}
        except SourceError:
            if _OPENS_BLOCK.fullmatch(text) and len(self._blocks) < DEEPEST:  # its END IF is no mistake
                self._blocks.append(_Block(If(Step(()), self._current, self._current), False, is_faulty=True))
            raise
        finally:
            self._reading.words += [w._replace(kind=Kind.LABEL) if w.place in labels else w for w in words]
        for step in steps:
            if step.keyword == b"CONST":
                self._reading.constants.define(step)
        self._add_steps([step for step in steps if step.keyword != b"CONST"])

    def _substituted(self, step: Step) -> list[Step]:
        with self._noting():
            step = self._reading.constants.substituted(step)
        self._size += sum(len(word.text) if word.kind is Kind.ART else 1 for word in step.words)
        if self._size > MOST_WORDS:
            raise _TooLongError(step.place)
        return [step]

    @property
    def _current(self) -> list[Item]:
        if not self._blocks:
            return self._reading.items
        block = self._blocks[-1]
        return block.choice.otherwise if block.in_else else block.choice.then

    def _add_steps(self, steps: list[Step]) -> None:
        keywords = [step.keyword for step in steps]
        if keywords[:1] == [b"ELSE"]:
            self._else(steps[0].place)
            if keywords[1:] not in ([], [b"IF"]):
                raise SourceError(steps[1].place, "a block's ELSE has its row to itself, or with one IF")
        elif b"ELSE" in keywords and b"IF" not in keywords[: keywords.index(b"ELSE")]:
            raise SourceError(steps[keywords.index(b"ELSE")].place, "this ELSE has no IF")
        if keywords in ([b"IF"], [b"ELSE", b"IF"]):
            self._open(steps[-1], chained=len(steps) > 1)
        elif keywords != [b"ELSE"]:
            self._current.extend(nest(steps, self._dialect))

    def _open(self, head: Step, chained: bool) -> None:
        if len(self._blocks) >= DEEPEST:
            raise SourceError(head.place, f"IF blocks can only go {DEEPEST} deep")
        choice = If(head)
        self._current.append(choice)
        self._blocks.append(_Block(choice, chained))

    def _else(self, place: Place) -> None:
        if not self._blocks or self._blocks[-1].in_else:
            raise SourceError(place, "this ELSE has no IF")
        self._blocks[-1].in_else = True

    def _close(self) -> None:
        if not self._blocks:
            raise ValueError("this END IF has no IF")
        while self._blocks.pop().chained:
            pass

    def _file_name(self, quoted: Word) -> str:
        self._reading.files.append(quoted.text[1:-1].decode())
        return self._reading.files[-1]
