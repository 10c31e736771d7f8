"""From tokenised bytes to a tree, one statement at a time.

A *position* in a program is the address of the byte before a statement: a colon, a THEN, or the zero
that ends the line before. The real interpreters keep their place in the same way.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, NamedTuple

from lark import Lark, Token, Tree
from lark.lexer import Lexer
from platformdirs import user_cache_path

from basic.core.errors import Fault
from basic.core.parser import END, Parser, Table
from basic.core.words import Type

Text = bytes | bytearray
Node = Tree[Token]

LINE_HEADER = 4  # a link to the next line, and the line number
END_OF_LINE = 0
_END = Token(END, "")


class Spelling(NamedTuple):
    """The value of an IDENTIFIER token."""

    letters: str  # all of them, though only two count
    suffix: str


class Constant(NamedTuple):
    """The value of a NUMBER token."""

    value: Any
    type: Type


@dataclass
class Statement:
    """A syntax error is part of the result: the real machines run a statement up to its fault."""

    tree: Node
    start: int
    end: int  # the position of the next statement
    fault: Fault | None = None
    fault_at: int = 0


class _Fed(Lexer):
    """Lark insists on having a lexer, but it is fed tokens and never calls this."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Token]:
        return iter(())


class Syntax(ABC):
    """A dialect's written and stored forms."""

    grammars: ClassVar[tuple[str, ...]]  # within this package
    start_rules: ClassVar[tuple[str, ...]] = ("statement", "definition")
    keywords: ClassVar[frozenset[str]]
    last_line_number: ClassVar[int]
    data_token: ClassVar[int]
    statement_pattern: ClassVar[re.Pattern[bytes]]  # matches up to the next colon or the end of the line
    line_pattern: ClassVar[re.Pattern[bytes]]  # matches up to the end of the line
    all_or_nothing: ClassVar[frozenset[str]] = frozenset()  # rules that check their end before they act

    @abstractmethod
    def split_number(self, typed: bytes) -> tuple[int | None, bytes]:
        """A typed line's number, if it has one, and the rest."""

    @abstractmethod
    def tokenise(self, typed: bytes) -> bytes:
        """What the machine stores for this text."""

    @abstractmethod
    def detokenise(self, stored: bytes) -> bytes:
        """What LIST shows for it."""

    @abstractmethod
    def tokens(self, text: Text, at: int, previous: str = "") -> Iterator[Token]:
        """The rest of the statement, after a `previous` keyword. A keyword's type is the keyword itself."""

    def find_else(self, text: Text, at: int) -> int | None:
        """The address of the ELSE that a false IF goes to, searching from its THEN."""
        return None

    def end_of_statement(self, text: Text, at: int) -> int:
        return _extent(self.statement_pattern, text, at)

    def end_of_line(self, text: Text, at: int) -> int:
        return _extent(self.line_pattern, text, at)

    @abstractmethod
    def spaces(self, text: Text, start: int, end: int) -> int:
        """How many spaces must be stepped over to run this statement."""

    @cached_property
    def lark(self) -> Lark:
        # Joined rather than %imported: the shared rules use `expr`, which each dialect defines.
        grammar = "\n".join(files("basic").joinpath(name).read_text() for name in self.grammars)
        cache: str | bool = False
        with suppress(OSError):
            cache = str(user_cache_path("tenliner", ensure_exists=True) / f"{type(self).__name__}.lark")
        return Lark(grammar, parser="lalr", lexer=_Fed, start=[*self.start_rules], cache=cache)

    @cached_property
    def _tables(self) -> dict[str, Table]:
        return {rule: Table(self.lark, rule) for rule in self.start_rules}

    @cached_property
    def terminals(self) -> dict[str, str]:
        """Lark's name for each keyword and sign. A keyword that the grammar lacks is a FUNCTION."""
        named = {terminal.pattern.value: terminal.name for terminal in self.lark.terminals}
        return dict.fromkeys(self.keywords, "FUNCTION") | named

    def statements(self, stored: bytes) -> Iterator[Statement]:
        """Every statement of a stored program, in the order of its text."""
        position = -1
        while True:
            if position < 0 or stored[position] == END_OF_LINE:
                if not any(stored[position + 1 : position + 3]):
                    return
                position += LINE_HEADER
            statement = self.parse(stored, position + 1)
            yield statement
            position = statement.end

    def parser(self, rule: str = "statement") -> Parser:
        return Parser(self._tables[rule])

    def parse(self, text: Text, start: int, rule: str = "statement") -> Statement:
        parser = self.parser(rule)
        end = self.end_of_statement(text, start)
        stray: Token | None = None
        previous = _END
        for token in self.tokens(text, start):
            if previous.value == "THEN" and token.type != "LINE_NUMBER":
                end = previous.start_pos or 0  # what follows is a statement of its own
                break
            token.type = self.terminals.get(token.type, token.type)
            if not parser.feed(token):
                stray = token
                break
            previous = token
            if token.value == "REM":
                end = self.end_of_line(text, start)
        fault = None if stray is None else stray.value if stray.type == "FAULT" else Fault.SYNTAX
        if parser.feed(_END):
            tree = parser.values[-1]
        else:
            tree = Tree("broken", _pieces(parser.values))
            fault = fault or (Fault.MISSING_OPERAND if _wants_value(parser.expected) else Fault.SYNTAX)
        if fault and any(tree.find_pred(lambda node: node.data in self.all_or_nothing)):
            tree = Tree("broken", [])
        return Statement(tree, start, end, fault, end if stray is None else stray.start_pos or 0)


def _pieces(stack: list[Any]) -> list[Any]:
    """What the parser had made of a statement that it could not finish."""
    pieces: list[Any] = []
    for piece in stack:
        if isinstance(piece, Tree):
            pieces += piece.children if piece.data.startswith("_") else [piece]
    return pieces


def _wants_value(expected: set[str]) -> bool:
    return "NUMBER" in expected and "TEXT" in expected and "RPAR" not in expected


def _extent(pattern: re.Pattern[bytes], text: Text, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def token(kind: str, value: object, start: int, end: int) -> Token:
    made = str.__new__(Token, value if type(value) is str else "")  # Lark's constructor takes thrice as long
    made.type, made.value = kind, value
    made.start_pos, made.end_pos = start, end
    return made


def spelling(found: re.Match[bytes]) -> Spelling:
    """The value of the token for a name, from a match with `letters` and a `suffix`. Spaces do not count."""
    return Spelling(found["letters"].decode().replace(" ", ""), (found["suffix"] or b"").decode())


def relation(signs: Iterable[str]) -> tuple[str, str]:
    """The type and the value of the token for a run of <, = and >. None may come twice."""
    joined = "".join(sorted(signs))
    return joined if joined == "=" else "RELATION" if len(set(joined)) == len(joined) else "", joined
