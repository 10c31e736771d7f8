"""The words of a program's text, each with its place and what sort of thing it is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from lark import Token

from basic.authoring import flow
from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.lines import Line, span
from basic.authoring.macros import ESCAPE, NAME
from basic.authoring.outline import Kind, Word
from basic.authoring.ten.rows import SUFFIXES
from basic.authoring.variables import SIGNIFICANT
from basic.authoring.variables import SUFFIXES as TYPE_WORDS
from emu.loading.sourcemap import SourceMap
from emu.loading.ten import Ten

KINDS = ("keyword", "function", "variable", "constant", "label", "number", "string", "comment", "operator")
OF_WORDS = {Kind.NUMBER: "number", Kind.STRING: "string", Kind.COMMENT: "comment", Kind.SIGN: "operator"}
OF_TOKENS = {"NUMBER": "number", "LINE_NUMBER": "number", "FAULT": "number", "TEXT": "string"}

_FIELD_NAME = re.compile(r"\s*(\w+\s*:)\s*(.*)")
_COMMENT = re.compile(r"'.*")
_LINE_NUMBER = re.compile(r"\s*(\d+)")


class Term(NamedTuple):
    place: Place
    kind: str  # one of KINDS
    name: str = (
        ""  # a keyword, or what terms have in common when they are the same variable, constant or label
    )
    defines: bool = False
    is_quoted: bool = False  # a name inside a string, which keeps the string's colour
    letter: str = ""  # after DEFINT or its kin


def terms_of_ten(ten: Ten) -> list[Term]:
    words = ten.reading.words
    return [*_header(ten), *(term for at in range(len(words)) for term in _of_word(words, at, ten))]


def _header(ten: Ten) -> Iterator[Term]:
    for row, text in enumerate(ten.reading.texts[""][: ten.header.last_row], 1):
        if found := _FIELD_NAME.match(text):
            yield Term(Place(row, found.start(1) + 1, found.end(1) + 1), "keyword")
            yield Term(Place(row, found.start(2) + 1, found.end(2) + 1), "string")
            continue
        comment = _COMMENT.search(text)
        if row == ten.header.place.row:
            yield Term(Place(row, 1, (comment.start() if comment else len(text)) + 1), "keyword", "TEN")
        if comment:
            yield Term(Place(row, comment.start() + 1, comment.end() + 1), "comment")


def _of_word(words: list[Word], at: int, ten: Ten) -> Iterator[Term]:
    word, reading = words[at], ten.reading
    text, before = word.text.decode("latin-1"), _row_before(words, at)
    constant = reading.constants.places.get(word.text.upper())
    if word.kind is Kind.KEYWORD:
        yield Term(word.place, _keyword_kind(text, ten.dialect), text)
    elif word.kind is Kind.LABEL:
        yield Term(word.place, "label", text, reading.labels.get(word.text) == word.place)
    elif word.kind is Kind.NAME and any(each.decode("latin-1") in TYPE_WORDS for each in before):
        yield Term(word.place, "variable", letter=text[0])
    elif word.kind in (Kind.NAME, Kind.VERBATIM) and constant and b"REM" not in before:
        yield Term(word.place, "constant", text.upper(), constant == word.place)
    elif word.kind is Kind.NAME:
        is_array = any(
            each.text == b"(" for each in words[at + 1 : at + 2] if each.place.row == word.place.row
        )
        table = "FN" if before[-1:] == [b"FN"] else "()" * (is_array or b"ERASE" in before)
        yield Term(word.place, "variable", _identity(text.rstrip(SUFFIXES.decode()), text[-1], table))
    elif word.kind is Kind.VERBATIM:
        kind = "comment" if b"REM" in before else "string" if b"DATA" in before else "keyword"
        yield Term(word.place, kind, text.upper() if kind == "keyword" else "")
    else:
        yield Term(word.place, OF_WORDS[word.kind], text * (word.kind is Kind.SIGN))
        if word.kind is Kind.STRING and ten.dialect.macros and not {b"PRINT", b"INPUT"} & set(before):
            yield from _in_string(word.place, reading.texts[word.place.file][word.place.row - 1], ten)


def _row_before(words: list[Word], at: int) -> list[bytes]:
    """The texts of the words before this one in its statement."""
    first, row = at, words[at].place.row
    while (
        first and words[first - 1].place.row == row and words[first - 1].text not in (b":", b"THEN", b"ELSE")
    ):
        first -= 1
    return [word.text for word in words[first:at]]


def _in_string(place: Place, row: str, ten: Ten | None) -> Iterator[Term]:
    """The variables that a string names for DRAW or PLAY."""
    text = row.encode("ascii", "replace")
    for escape in ESCAPE.finditer(text, place.column - 1, place.end - 1):
        for found in NAME.finditer(text, *escape.span(2)):
            name, own = found[1].upper(), place._replace(column=found.start() + 1, end=found.end() + 1)
            stem = name.rstrip(SUFFIXES).decode()[: None if ten else SIGNIFICANT]
            if ten and name in ten.reading.constants.places:
                yield Term(own, "constant", name.decode(), is_quoted=True)
            else:
                yield Term(
                    own, "variable", _identity(stem, chr(name[-1]), "()" * bool(found[2])), is_quoted=True
                )


def _identity(stem: str, suffix: str, table: str) -> str:
    """As pack names a variable. `a` and `a%` count as one, since DEFINT can make them so."""
    name = stem + "$" * (suffix == "$")
    return f"FN {name}" if table == "FN" else name + table


def _keyword_kind(keyword: str, dialect: Dialect) -> str:
    if not keyword[:1].isalpha():
        return "keyword" if keyword in ("$", "_") else "operator"
    is_function = keyword in dialect.words.functions or dialect.syntax.terminals.get(keyword) == "FUNCTION"
    return "function" if is_function else "keyword"


def terms_of_listing(known: SourceMap) -> list[Term]:
    return [term for line in known.lines for term in _of_line(line, known)]


def _of_line(line: Line, known: SourceMap) -> Iterator[Term]:
    if not (whole := known.between(line.number, 0, len(line.stored))):
        return
    row, dialect = known.text(whole), known.dialect
    if found := _LINE_NUMBER.match(row):
        yield Term(Place(whole.row, found.start(1) + 1, found.end(1) + 1), "label", str(line.number), True)
    targets = {offset: number for clause in line.clauses for number, offset in flow.targets(clause, dialect)}

    def placed(start: int, end: int) -> Place:
        """Without the spaces after it, which the tokenizer may take with it."""
        place = known.between(line.number, start, end) or whole
        return place._replace(end=max(len(row[: place.end - 1].rstrip()) + 1, place.column + 1))

    tokens = line.tokens
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        start, end = span(token)
        if token.type == "REM":
            yield Term(placed(start, len(line.stored)), "comment", "REM")
        elif start in targets:
            yield Term(placed(start, end), "label", str(targets[start]))
        elif token.type == "IDENTIFIER" and line.clause_at(start).keyword in TYPE_WORDS:
            yield Term(placed(start, end), "variable", letter=token.value.letters[0])
        elif token.type == "IDENTIFIER":
            yield Term(placed(start, end), "variable", _of_token(line, before, token, after))
        elif token.type in OF_TOKENS:
            yield Term(placed(start, end), OF_TOKENS[token.type])
            if (
                token.type == "TEXT"
                and dialect.macros
                and line.clause_at(start).keyword not in ("PRINT", "INPUT")
            ):
                yield from _in_string(placed(start, end), row, None)
        else:
            yield Term(placed(start, end), _keyword_kind(str(token.value), dialect), str(token.value))
        if token.type == "DATA" and end < (stop := dialect.syntax.end_of_statement(line.stored, end)):
            yield Term(placed(end, stop), "string")


def _of_token(line: Line, before: Token | None, token: Token, after: Token | None) -> str:
    """Empty for what only looks like a variable, such as the BF of LINE."""
    clause = line.clause_at(span(token)[0])
    is_option = any(
        isinstance(last, Token) and span(last) == span(token) for last in clause.tree.children[-1:]
    )
    if is_option or (before is not None and before.type == "CALL"):
        return ""
    is_array = (after is not None and after.type == "(") or clause.keyword == "ERASE"
    table = "FN" if before is not None and before.type == "FN" else "()" * is_array
    return _identity(token.value.letters[:SIGNIFICANT], token.value.suffix, table)
