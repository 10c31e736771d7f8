"""The usual causes of an error."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from lark import Token

from basic.authoring.dialect import Dialect
from basic.authoring.findings import did_you_mean
from basic.authoring.lines import Clause, Line, clauses_of, span
from basic.authoring.variables import Use, Variables

BARE_ELSE = "ELSE needs a colon in front of it"
MOST_PARTS = 4  # names and keywords that one long name is looked for in


def hint(line: Line, clause: Clause, dialect: Dialect, written: str) -> str | None:
    """Why this clause may have failed. `written` is the text that its author sees."""
    if bare_else(line, clause) is not None:
        return BARE_ELSE
    if (
        clause.fault
        and not dialect.has_else
        and re.search(rb'^[^"]*ELSE', line.listed(clause.start, clause.end))
    ):
        return f"{dialect.name} has no ELSE, though a .ten source may use it"
    return (
        foreign(line, clause, dialect)
        or _misspelt_keyword(line, clause)
        or _hidden_keyword(line, clause, written.upper())
    )


def foreign(line: Line, clause: Clause, dialect: Dialect) -> str | None:
    return dialect.advice_on(line.listed(clause.start, clause.end).decode("latin-1"))


def bare_else(line: Line, clause: Clause) -> int | None:
    """The offset of an ELSE that no IF will find. Some tokenizers put in the colon."""
    for token in clause.tokens:
        if token.type == "ELSE" and not line.stored[: span(token)[0]].rstrip(b" ").endswith(b":"):
            return span(token)[0]
    return None


def same_variable(use: Use, other: Use) -> str:
    return f"{use} and {other} are the same variable, since only two letters count"


def collision(line: Line, clause: Clause, variables: Variables) -> str | None:
    here = {
        variables.identity(use)
        for use in variables.uses
        if use.line is line and clause.start <= use.offset < clause.end
    }
    pairs = (pair for pair in variables.collisions() if variables.identity(pair[0]) in here)
    return next((same_variable(*pair) for pair in pairs), None)


def _misspelt_keyword(line: Line, clause: Clause) -> str | None:
    """A statement that begins with a word which is nearly a keyword, and is not assigned to."""
    listed = line.listed(clause.start, clause.end).decode("latin-1")
    found = re.match(r"[A-Z]{3,}+(?![$%!#]? *(\([^=]*\))? *=)", listed)
    if not (clause.fault and found) or found[0] in line.syntax.keywords:
        return None
    is_whole = clause.keyword == "IDENTIFIER" or listed[found.end() :].startswith(" ")
    return (is_whole and did_you_mean(found[0], line.syntax.keywords).removeprefix(": ")) or None


def _hidden_keyword(line: Line, clause: Clause, written: str) -> str | None:
    """A word with a keyword in it, if a plain name in its place would mend the statement."""
    if not clause.fault:
        return None
    for run in sorted(_words(clause.tokens), key=len, reverse=True):
        start, end = span(run[0])[0], span(run[-1])[1]
        word = line.listed(start, end).decode("latin-1")
        keyword = next((token.type for token in run if token.type != "IDENTIFIER"), None)
        mended = line.stored[clause.start : clause.end].replace(line.stored[start:end], b"Q")
        if keyword and word in written and not next(clauses_of(mended, line.syntax)).fault:
            if run[1:]:
                return f"{word} has the keyword {keyword} in it, so it cannot be a name"
            if run[0] is clause.tokens[0] or line.listed(end).lstrip().startswith(b"="):
                return f"{word} is a keyword, so it cannot be a name"
    return None


def _words(tokens: list[Token]) -> Iterator[list[Token]]:
    """Every run of names and keywords that has no space in it."""
    for first in range(len(tokens)):
        for last in range(first, min(first + MOST_PARTS, len(tokens))):
            run = tokens[first : last + 1]
            lettered = all(token.type == "IDENTIFIER" or token.type == token.value for token in run)
            joined = all(span(left)[1] == span(right)[0] for left, right in pairwise(run))
            if lettered and joined and all(token.type[:1].isalpha() for token in run):
                yield run
