"""Gives each variable of a .ten source the shortest name that keeps its meaning."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase, digits
from typing import NamedTuple

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place, did_you_mean
from basic.authoring.macros import ESCAPE, NAME
from basic.authoring.outline import NOWHERE, Kind, SourceError, Step, Word
from basic.authoring.ten.rows import SUFFIXES, is_keyword
from basic.authoring.variables import SIGNIFICANT
from basic.authoring.variables import SUFFIXES as TYPE_WORDS

NO_MACROS = {b"PRINT", b"LPRINT", b"INPUT", b"REM"}  # a string in these is only text


class Variable(NamedTuple):
    stem: str
    table: str  # "", "()" or "FN"; each has names of its own
    is_string: bool

    def __str__(self) -> str:
        name = self.stem + "$" * self.is_string
        return f"FN {name}" if self.table == "FN" else name + self.table


class Names:
    """`count` and `count%` share a stem, since a DEFINT can make them one variable."""

    def __init__(self, steps: list[Step], dialect: Dialect) -> None:
        self._dialect = dialect
        self._declared = _declarations(steps)
        self._defines_strings = any(step.keyword == b"DEFSTR" for step in steps)
        self._has_macros = any(step.keyword.decode() in dialect.macros for step in steps)
        self._uses: Counter[Variable] = Counter()
        self._places: defaultdict[Variable, list[Place]] = defaultdict(list)
        self._taken: set[Variable] = set()
        self._spares: dict[bool, bytes] = {}
        self._quoted = b" ".join(
            word.text.upper() for step in steps for word in step.words if self._may_escape(word, step)
        )
        for step in steps:
            for at, variable in self._variables(step):
                self._uses[variable] += 1
                self._places[variable].append(step.words[at].place)
        self.short = self._choose()

    def suspects(self) -> dict[Place, str]:
        """A warning for each long name that is written only once, as a misspelt one usually is."""
        others = {variable.stem.lower() for variable in self._uses}
        suspects = {}
        for variable, places in self._places.items():
            stem = variable.stem
            if len(set(places)) == 1 and len(stem) > SIGNIFICANT and stem.encode() not in self._quoted:
                near = did_you_mean(stem.lower(), others)
                if variable.table == "()":  # as a misspelt function is taken to be
                    near = near or did_you_mean(
                        stem + "$" * variable.is_string, self._dialect.syntax.keywords
                    )
                suspects[places[0]] = f"{stem.lower()} is used nowhere else{near}"
        return suspects

    def spare(self, is_string: bool) -> bytes:
        """The name of a variable that the source does not use. It is the same one each time."""
        if is_string not in self._spares:
            variable = self._variable(b"I$" if is_string else b"I", "")
            suffix = "$" if is_string else "!" * self._defines_strings
            self._spares[is_string] = (self._free_name(variable, NOWHERE) + suffix).encode()
        return self._spares[is_string]

    def shortened(self, step: Step) -> Step:
        words = [
            word._replace(text=ESCAPE.sub(self._in_escape, word.text))
            if self._may_escape(word, step)
            else word
            for word in step.words
        ]
        for at, variable in self._variables(step):
            words[at] = words[at]._replace(text=self._short_name(variable, words[at].text))
        return Step(tuple(words))

    def _variables(self, step: Step) -> Iterator[tuple[int, Variable]]:
        if step.keyword.decode() in TYPE_WORDS:
            return
        texts = [b"", *(word.text for word in step.words), b""]
        for at, word in enumerate(step.words):
            if word.kind is Kind.NAME:
                is_array = texts[at + 2] in (b"(", b"[") or step.keyword == b"ERASE"
                yield at, self._variable(word.text, "FN" if texts[at] == b"FN" else "()" * is_array)

    def _variable(self, name: bytes, table: str) -> Variable:
        is_string = name.endswith(b"$") and not self._defines_strings
        return Variable(name.rstrip(SUFFIXES).upper().decode(), table, is_string)

    def _short_name(self, variable: Variable, name: bytes) -> bytes:
        return self.short[variable].encode() + name[len(variable.stem) :] if variable in self.short else name

    def _may_escape(self, word: Word, step: Step) -> bool:
        return (
            self._has_macros and word.kind in (Kind.STRING, Kind.VERBATIM) and step.keyword not in NO_MACROS
        )

    def _in_escape(self, escape: re.Match[bytes]) -> bytes:
        def shorter(name: re.Match[bytes]) -> bytes:
            return self._short_name(self._variable(name[1], "()" if name[2] else ""), name[1])

        return escape[1] + NAME.sub(shorter, escape[2])

    def _choose(self) -> dict[Variable, str]:
        """The most used choose first."""
        short = {variable: variable.stem for variable in self._uses if self._is_fixed(variable.stem)}
        self._taken = set(short) | {
            self._variable(name[1], "()" if name[2] else "")
            for escape in ESCAPE.finditer(self._quoted)
            for name in NAME.finditer(escape[2])
        }
        for variable, _ in self._uses.most_common():
            if variable not in short:
                short[variable] = self._free_name(variable, self._places[variable][0])
        return short

    def _free_name(self, variable: Variable, place: Place) -> str:
        for name in self._candidates(variable.stem):
            if (renamed := variable._replace(stem=name)) not in self._taken:
                self._taken.add(renamed)
                return name
        raise SourceError(place, f"there is no short name left for {variable}")

    def _is_fixed(self, stem: str) -> bool:
        """A string may be a piece of a macro that is put together when the program runs."""
        quoted = len(stem) <= SIGNIFICANT and re.search(rb"(X|(?<![A-Z]))%b\b" % stem.encode(), self._quoted)
        return bool(len(stem) == 1 or quoted or re.fullmatch(self._dialect.reserved, stem))

    def _candidates(self, stem: str) -> Iterator[str]:
        """Its own letters first, so that the packed program can still be read."""
        initials = [
            letter
            for letter in dict.fromkeys(stem + ascii_uppercase)
            if letter.isalpha() and self._declared[letter] == self._declared[stem[0]]
        ]
        yield from initials
        for name in map(
            "".join, product(initials, dict.fromkeys(stem[1:].replace("_", "") + ascii_uppercase + digits))
        ):
            if not is_keyword(name, self._dialect) and not re.fullmatch(self._dialect.reserved, name):
                yield name


def _declarations(steps: list[Step]) -> defaultdict[str, list[int]]:
    """The DEFtype statements that cover each letter. Two letters with the same always have one type."""
    declared: defaultdict[str, list[int]] = defaultdict(list)
    for index, step in enumerate(steps):
        if step.keyword.decode() in TYPE_WORDS:
            text = b"".join(word.text for word in step.words[1:]).decode("latin-1")
            ranges = [(first, last or first) for first, last in re.findall(r"([A-Z])(?:-([A-Z]))?", text)]
            for letter in ascii_uppercase:
                if any(first <= letter <= last for first, last in ranges):
                    declared[letter].append(index)
    return declared
