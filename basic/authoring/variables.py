"""The names in a program, and which of them are one variable."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any, NamedTuple

from lark import Token

from basic.authoring import flow
from basic.authoring.dialect import Dialect
from basic.authoring.lines import Clause, Line, leaves, span

SUFFIXES = {"DEFINT": "%", "DEFSNG": "!", "DEFDBL": "#", "DEFSTR": "$"}
FORGETTING = {"clear", "maxfiles", "run"}  # the rules that undo those
SIGNIFICANT = 2  # letters of a name

# The rules whose first child is a name, and the table that it goes in
TABLES = {"variable": "", "element": "()", "erase_array": "()", "fn": "FN", "def_fn": "FN"}


class Use(NamedTuple):
    letters: str
    suffix: str
    table: str
    line: Line
    offset: int

    def __str__(self) -> str:
        name = self.letters + self.suffix
        return f"FN {name}" if self.table == "FN" else name + self.table


class Variables:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._declared: defaultdict[str, set[str]] = defaultdict(set)
        self._declarations: defaultdict[str, set[Clause]] = defaultdict(set)
        self._undeclared: dict[frozenset[Clause], set[Clause]] = {}  # what can run without any of these
        self.uses: list[Use] = []
        for line in lines:
            for clause in line.clauses:
                self.uses += _uses(line, clause)
                if clause.rule == "define_types":
                    self._declare(clause)

    def _declare(self, clause: Clause) -> None:
        for letters in clause.tree.find_data("letters"):
            ends = sorted(token.value.letters[0] for token in leaves(letters))
            for letter in ascii_uppercase:
                if ends[0] <= letter <= ends[-1]:
                    self._declared[letter].add(SUFFIXES[clause.keyword])
                    self._declarations[letter].add(clause)

    def is_integer(self, clause: Clause, dialect: Dialect, target: Any) -> bool:
        """Whether this variable or element of the clause is one, on every path to it."""
        letters, suffix = target.children[0].value
        if suffix or self._declared[letters[0]] != {"%"}:
            return bool(suffix == "%")
        declarations = frozenset(self._declarations[letters[0]])
        if declarations not in self._undeclared:
            forgetting = {each for line in self._lines for each in line.clauses if each.rule in FORGETTING}
            self._undeclared[declarations] = flow.reachable(self._lines, dialect, forgetting, declarations)
        return clause not in self._undeclared[declarations]

    def may_be_string(self, letters: str) -> bool:
        """Whether a name without a suffix is a string at some time. When is not known."""
        return "$" in self._declared[letters[0]]

    def identity(self, use: Use) -> tuple[str, str, str]:
        declared = self._declared[use.letters[0]]
        suffix = use.suffix or (min(declared) if len(declared) == 1 else "")
        return use.letters[:SIGNIFICANT], suffix, use.table

    def collisions(self) -> Iterator[tuple[Use, Use]]:
        """The first use of each further spelling of a variable, and of its first spelling."""
        spellings: defaultdict[tuple[str, str, str], dict[str, Use]] = defaultdict(dict)
        for use in self.uses:
            known = spellings[self.identity(use)]
            if known and use.letters not in known:
                yield use, next(iter(known.values()))
            known.setdefault(use.letters, use)


def _uses(line: Line, clause: Clause) -> list[Use]:
    if clause.fault:
        return []
    uses = []
    for node in clause.tree.iter_subtrees():
        if node.data in TABLES and isinstance(token := node.children[0], Token):
            uses.append(Use(token.value.letters, token.value.suffix, TABLES[node.data], line, span(token)[0]))
    return sorted(uses, key=lambda use: use.offset)
