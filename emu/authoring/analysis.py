"""All that an editor wants to know about a program's text, which may be a numbered listing or a .ten source.

Rows and columns count from 1, in code points. Each answer is worked out when it is first asked for, so
colouring a .ten does not wait for it to be packed. No text makes this raise: mistakes are findings.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from basic.authoring import contest
from basic.authoring.dialect import Dialect
from basic.authoring.findings import ERROR, WARNING, Place
from basic.authoring.keywords import format_manual, manual
from basic.authoring.outline import SourceError
from basic.authoring.ten.header import rows_of
from emu import models
from emu.authoring import help, renaming
from emu.authoring.review import Finding, Measure, Review, review, review_read
from emu.authoring.terms import Term, terms_of_listing, terms_of_ten
from emu.loading import ten
from emu.loading.bundle import Beside
from emu.loading.source import Source, among, looks_like_ten, read_source
from emu.loading.sourcemap import SourceMap
from emu.media.errors import LoadError

MOST_REFUSALS = 10  # rows of a listing that cannot be typed
NAME = "program"

_BEFORE_A_LABEL = re.compile(
    r"(GOTO|GOSUB|RESTORE|RESUME|RETURN|RUN|TRAP)\s*(\w*\s*,\s*)*\w*$", re.IGNORECASE
)


class Completion(NamedTuple):
    text: str
    kind: str  # as in `colours`
    detail: str


class Analysis:
    """`neighbours` has the files that a .ten may include: by name, or through a function."""

    def __init__(
        self,
        text: str,
        machine: str | None = None,
        category: str | None = None,
        neighbours: Mapping[str, bytes] | Beside | None = None,
        name: str = NAME,
    ) -> None:
        self.rows = rows_of(text.removeprefix("\ufeff"))
        self.is_ten = looks_like_ten(name, _encoded(text))
        self._name, self._category = name, category and contest.category_named(category)
        self._beside = neighbours if callable(neighbours) else among(neighbours or {})
        self._refusals: list[Finding] = []
        self._ten = self._read_ten(text) if self.is_ten else None
        self._listing = None if self.is_ten else self._read_listing(machine)
        self.machine = (
            self._ten.model.name if self._ten else self._listing.choice.machine if self._listing else machine
        )

    def _read_ten(self, text: str) -> ten.Ten | None:
        if len(text) > ten.LARGEST_SOURCE:
            self._refuse(1, 1, f"this is larger than {ten.LARGEST_SOURCE >> 20} MB")
            return None
        try:
            return ten.read(self.rows, self._beside, None, self._category)
        except SourceError as error:
            self._refusals.append(Finding(error.place, ERROR, str(error)))
            return None

    def _read_listing(self, machine: str | None) -> Source | None:
        """A row that cannot be typed is left out, so that the others are still coloured and checked."""
        rows = list(self.rows)
        while any(row.strip() for row in rows) and len(self._refusals) < MOST_REFUSALS:
            try:
                return read_source(self._name, _encoded("\n".join(rows)), machine)
            except LoadError as error:
                cause = error.causes[0]
                self._refuse(cause.row or 1, cause.column or 1, cause.text)
                if not (cause.row and rows[cause.row - 1]):
                    break
                rows[cause.row - 1] = ""
        return None

    def _refuse(self, row: int, column: int, message: str) -> None:
        end = column + 1 if column > 1 else len(self.rows[row - 1]) + 1
        self._refusals.append(Finding(Place(row, column, max(end, column + 1)), ERROR, message))

    # Findings and lengths

    @cached_property
    def review(self) -> Review:
        if self._ten:
            return review_read(Path(self._name), self._ten, self._beside)
        if self._listing:
            return review(self._listing, self._category)
        return Review(Path(self._name), machine=self.machine, wanted=self._category)

    @property
    def source(self) -> Source | None:
        """None unless the program can be loaded."""
        return None if self._refusals else self.review.source

    @property
    def stored(self) -> bytes | None:
        return self.source.choice.stored if self.source else None

    @property
    def map(self) -> SourceMap | None:
        return self.source.map if self.source else None

    @property
    def category(self) -> str:
        return self.review.category

    @property
    def limit(self) -> int:
        return self.review.limit

    @property
    def fits(self) -> list[str]:
        return self.review.fits if self.source else []

    @property
    def lines(self) -> list[Measure]:
        return self.review.lines

    @cached_property
    def findings(self) -> list[Finding]:
        """Each has a place. Missing the category that was asked for is one of them."""
        first = self._ten.header.place if self._ten else Place(1, 1, len(self.rows[0]) + 1)
        found = [*self._refusals, *self.review.findings]
        found += [Finding(place, WARNING, message) for place, message in self.review.misses()]
        return [finding._replace(place=finding.place or first) for finding in found]

    # Words

    @cached_property
    def terms(self) -> list[Term]:
        """Those of included files too."""
        return (
            terms_of_ten(self._ten)
            if self._ten
            else terms_of_listing(self._listing.map)
            if self._listing
            else []
        )

    @property
    def _dialect(self) -> Dialect | None:
        return models.named(self.machine).dialect() if self.machine else None

    def colours(self) -> list[tuple[Place, str]]:
        """In the order of the text, and none overlaps another."""
        colours: list[tuple[Place, str]] = []
        for place, kind in sorted(term[:2] for term in self.terms if not (term.is_quoted or term.place.file)):
            if colours and colours[-1][0].row == place.row:
                place = place._replace(column=max(place.column, colours[-1][0].end))
            colours += [(place, kind)] * (place.column < place.end)
        return colours

    def term_at(self, row: int, column: int) -> Term | None:
        """The named word under a cursor, or else the one that ends at it."""
        named = [
            term
            for term in self.terms
            if term.name and term.kind != "operator" and term.place[::3] == (row, "")
        ]
        within = (term for term in named if term.place.column <= column < term.place.end)
        return next(within, None) or next((term for term in named if term.place.end == column), None)

    def uses(self, term: Term) -> list[Term]:
        return [each for each in self.terms if each[1:3] == term[1:3]]

    def help_at(self, row: int, column: int) -> str | None:
        """Markdown, with only backticks and blank lines in it."""
        term, dialect = self.term_at(row, column), self._dialect
        if not (term and dialect):
            return None
        if term.kind in ("keyword", "function", "comment") or re.fullmatch(
            dialect.reserved, term.name.rstrip("$")
        ):
            return help.markdown(help.entries_for(term.name, dialect, self.is_ten)) or None
        return self._detail(term) or None

    def _detail(self, term: Term) -> str:
        """What a name in a .ten becomes."""
        if not self._ten:
            return ""
        if term.kind == "constant":
            value = self._ten.reading.constants.values[term.name.encode()]
            text = self._ten.constants.get(term.name)
            return (
                f"Art of {len(value[0].text)} bytes."
                if text is None
                else f"Stands for `{text.replace('`', ' ')}`."
            )
        packed = self._ten.packed
        if packed and term.kind == "label" and term.name in packed.labels:
            return f"Packed as line {packed.labels[term.name]}."
        if packed and term.kind == "variable" and term.name in packed.names:
            return f"Packed as `{packed.names[term.name]}`."
        return ""

    def completions(self, row: int, column: int) -> list[Completion]:
        """All that could stand here. The editor narrows them down by what has been typed."""
        dialect = self._dialect
        here = (term for term in self.terms if term.place[::3] == (row, ""))
        if not dialect or any(
            t.kind in ("string", "comment") and t.place.column < column < t.place.end for t in here
        ):
            return []
        wants_label = bool(_BEFORE_A_LABEL.search("".join(self.rows[row - 1 : row])[: column - 1][-200:]))
        current, offered = self.term_at(row, column), dict[tuple[str, str], Completion]()
        for term in self.terms:
            is_offered = term.defines if term.kind == "label" else term.kind in ("variable", "constant")
            if is_offered and term.name and term is not current and (term.kind == "label") == wants_label:
                offered.setdefault(
                    (term.kind, term.name), Completion(self.text(term.place), term.kind, term.kind)
                )
        for book in [] if wants_label else [manual(dialect), *[format_manual()] * self.is_ten]:
            for keyword in sorted(book.subjects | (book.keywords & dialect.syntax.keywords)):
                forms = " | ".join(book.about(keyword)[0].forms)
                offered.setdefault(("", keyword), Completion(self._in_case(keyword), "keyword", forms))
        return list(offered.values())

    def _in_case(self, keyword: str) -> str:
        """A listing keeps to one case: on a Commodore, a capital among small letters is a shifted one."""
        letters = "".join(self.text(term.place)[:1] for term in self.terms if term.kind == "keyword")
        return (
            keyword.lower()
            if not self.is_ten and 2 * sum(map(str.islower, letters)) > len(letters)
            else keyword
        )

    def definition(self, row: int, column: int) -> Place | None:
        """Of a label or a constant; for a variable, its first use."""
        term = self.term_at(row, column)
        uses = self.uses(term) if term and term.kind in renaming.NAMED else []
        return next((use.place for use in uses if use.defines or use.kind == "variable"), None)

    def rename(self, row: int, column: int, new: str) -> list[tuple[Place, str]]:
        """The edits that give a variable, a constant or a label a new name. A ValueError says why not."""
        term, dialect = self.term_at(row, column), self._dialect
        if not (term and dialect and term.kind in renaming.NAMED):
            raise ValueError("only a variable, a constant or a label can be renamed")
        new = renaming.checked(term, new.strip(), self.terms, dialect, self.is_ten)
        edits = [(renaming.stem_of(use.place, self.text(use.place)), new) for use in self.uses(term)]
        if self._listing and term.kind == "variable":
            edits = [(place, self._in_case(new.upper())) for place, _ in edits]
            renaming.check_listing(self.rows, edits, self._listing)
        return edits

    def row(self, place: Place) -> str:
        rows = self._ten.reading.texts[place.file] if self._ten else self.rows
        return "".join(rows[place.row - 1 : place.row])

    def text(self, place: Place) -> str:
        return self.row(place)[place.column - 1 : place.end - 1]


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
