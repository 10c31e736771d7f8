"""From a stored program to an outline: labels for its line numbers, and a step for each statement."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from lark import Token

from basic.authoring import flow
from basic.authoring.dialect import Dialect
from basic.authoring.lines import Clause, Line, span
from basic.authoring.macros import ESCAPE, NAME, directive_words
from basic.authoring.outline import Item, Kind, Label, Step, Word, keyword, labels_in, nest
from basic.authoring.ten.header import VERSION
from basic.authoring.ten.rows import SUFFIXES, is_keyword
from basic.authoring.variables import SIGNIFICANT

_DATA_ITEM = re.compile(rb', *((?:"[^"]*"?|[^,])*)')
# A .ten source would cut these short, or take them for numbers.
_FRAGILE_ITEM = re.compile(rb"""(?![-+.\d]+ *$)[^"]*( '[^"]*| )|[$%][\dA-Fa-f]+""")


def unpack(lines: list[Line], dialect: Dialect) -> list[Item]:
    return _Unpacker(lines, dialect).items()


def _label(number: int) -> bytes:
    return b"LINE%d" % number


class _Unpacker:
    def __init__(self, lines: list[Line], dialect: Dialect) -> None:
        self._lines = lines
        self._dialect = dialect
        self._numbers = {line.number for line in lines}
        self._reached = flow.reachable(lines, dialect)
        self._spellings: defaultdict[str, set[str]] = defaultdict(set)
        for letters in self._all_names():
            self._spellings[letters[:SIGNIFICANT]].add(letters)

    def items(self) -> list[Item]:
        steps = [list(self._steps(line)) for line in self._lines]
        named = labels_in([step for each in steps for step in each])
        items: list[Item] = []
        for line, own in zip(self._lines, steps, strict=True):
            items += [Label(_label(line.number))] * (_label(line.number) in named)
            items += nest(own, self._dialect)
        return items

    def _all_names(self) -> Iterator[str]:
        for token in (token for line in self._lines for clause in line.clauses for token in clause.tokens):
            if token.type == "IDENTIFIER":
                yield token.value.letters
            elif token.type == "TEXT" and self._dialect.macros:
                names = (
                    name[1] for escape in ESCAPE.finditer(token.value) for name in NAME.finditer(escape[2])
                )
                yield from (name.rstrip(b"$%!#").upper().decode() for name in names)

    def _steps(self, line: Line) -> Iterator[Step]:
        after_if = is_remark = False
        for clause in line.clauses:
            after_if |= clause.keyword == "IF" and not is_remark
            is_remark |= clause.keyword == "ELSE" and not after_if
            if not clause.tokens:
                continue
            if clause.keyword != "DATA" and (is_remark or self._is_junk(clause)):
                yield Step((Word(Kind.COMMENT, line.listed(clause.start, clause.end)),))
            else:
                yield from self._statement(line, clause)

    def _is_junk(self, clause: Clause) -> bool:
        missing = any(target.number not in self._numbers for target in flow.targets(clause, self._dialect))
        return clause not in self._reached and (bool(clause.fault) or (missing and clause.rule != "if"))

    def _statement(self, line: Line, clause: Clause) -> Iterator[Step]:
        end = clause.stray if clause.stray and not clause.fault else len(line.stored)
        words = list(self._words(line, clause, [token for token in clause.tokens if span(token)[0] < end]))
        if clause.rule == "if":
            at = next(at for at, word in enumerate(words) if word.text in (b"THEN", b"GOTO", b"GO"))
            comma = words[at - 1].text == b","  # a dialect may allow one
            yield Step((*words[: at - comma], keyword(b"THEN")))
            words = [word for word in words[at:] if word.kind is Kind.LABEL]
        if words and words[0].kind is Kind.LABEL:
            words.insert(0, keyword(b"GOTO"))
        if words:
            yield Step(tuple(words))
        if end < len(line.stored):
            yield Step((Word(Kind.COMMENT, line.listed(end, clause.end)),))

    def _words(self, line: Line, clause: Clause, tokens: list[Token]) -> Iterator[Word]:
        targets = {offset: number for number, offset in flow.targets(clause, self._dialect)}
        in_list = False
        for token, following in zip(tokens, [*tokens[1:], None], strict=True):
            start, end = span(token)
            if start not in targets:
                yield self._word(line, token)
            elif targets[start] in self._numbers or targets[start] or clause.rule not in flow.LISTS:
                yield Word(Kind.LABEL, _label(targets[start]))
            in_list |= token.type in ("GOTO", "GOSUB") or (token.type == "TO" and None in targets)
            left_out = in_list and start not in targets and (following is None or following.type == ",")
            if left_out and None in targets and (0 in self._numbers or clause.rule not in flow.LISTS):
                yield Word(Kind.LABEL, _label(0))
            if token.type in ("REM", "DATA") or token.type in self._dialect.verbatim:
                yield from self._untokenised(token.type, line.stored[end : clause.end])
                return

    def _word(self, line: Line, token: Token) -> Word:
        if token.type == "IDENTIFIER":
            return Word(Kind.NAME, (self._name(token.value.letters) + token.value.suffix).encode())
        if token.type == "TEXT":
            return Word(Kind.STRING, b'"%b"' % token.value)
        text = token.type.encode() if token.type in ("ELSE", "(", ")") else line.listed(*span(token))
        if token.type in ("NUMBER", "LINE_NUMBER"):
            return Word(Kind.NUMBER, text.replace(b" ", b""))
        return Word(Kind.KEYWORD if text[:1].isalpha() else Kind.SIGN, text.replace(b" ", b""))

    def _name(self, letters: str) -> str:
        """In a .ten source every letter counts, so all spellings of a variable must become one."""
        short = letters[:SIGNIFICANT]
        if re.fullmatch(self._dialect.reserved, letters):
            return letters
        if self._spellings[short] != {letters} or re.fullmatch(self._dialect.reserved, short):
            letters = short
        return letters + "_" * (letters != "AS" and is_keyword(letters, self._dialect, VERSION))

    def _in_directive(self, word: Word) -> Word:
        if word.kind is Kind.NAME:
            letters = word.text.rstrip(SUFFIXES)
            return word._replace(text=self._name(letters.decode()).encode() + word.text[len(letters) :])
        is_line = word.kind is Kind.LABEL and word.text.isdigit()
        return word._replace(text=_label(int(word.text))) if is_line else word

    def _untokenised(self, after: str, text: bytes) -> Iterator[Word]:
        if after == "REM":
            apostrophe = self._dialect.syntax.tokenise(self._dialect.remark)[2:]
            remark = Word(Kind.VERBATIM, text.removeprefix(apostrophe).strip(b" "))
            is_directive = self._dialect.is_directive(remark.text)
            yield from map(self._in_directive, directive_words(remark)) if is_directive else [remark]
        elif after != "DATA":
            yield Word(Kind.VERBATIM, self._dialect.syntax.detokenise(text).strip(b" "))
        else:
            for index, item in enumerate(_DATA_ITEM.findall(b"," + text)):
                yield from [Word(Kind.SIGN, b",")] * bool(index)
                item = (
                    b'"%b"' % item if _FRAGILE_ITEM.fullmatch(item) else item + b'"' * (item.count(b'"') % 2)
                )
                yield Word(Kind.VERBATIM, item.rstrip(b" "))
