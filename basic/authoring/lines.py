"""A stored program, parsed whole. All offsets count from the first token of a line."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lark import Token, Tree

from basic.core.errors import Fault
from basic.core.memory import word
from basic.core.program import END_MARK
from basic.core.syntax import LINE_HEADER, Node, Statement, Syntax

# Whatever follows these is never looked at, so authors keep notes there.
IGNORE_THE_REST = {"goto", "gosub", "run", "return", "resume"}


@dataclass(eq=False)
class Clause:
    """One statement. `IF...THEN` and `ELSE` are clauses of their own, and `ELSE 20` holds a `goto`."""

    tree: Node
    start: int
    end: int
    tokens: list[Token]
    fault: Fault | None = None
    stray: int | None = None  # where the parser gave up, whether or not the machine would mind

    @property
    def rule(self) -> str:
        return str(self.tree.data)

    @property
    def keyword(self) -> str:
        return self.tokens[0].type if self.tokens else ""

    def start_of(self, tree: Node) -> int:
        return min((span(leaf)[0] for leaf in leaves(tree)), default=self.start)


@dataclass(eq=False)
class Line:
    number: int
    stored: bytes
    syntax: Syntax

    @cached_property
    def clauses(self) -> list[Clause]:
        return list(clauses_of(self.stored, self.syntax))

    @cached_property
    def tokens(self) -> list[Token]:
        """All of them, whether or not they make statements. DATA and remarks have only their keyword."""
        text, tokens = self.stored + b"\0", list[Token]()
        at, previous = 0, ""
        while at < len(self.stored) and previous != "REM":
            found = list(self.syntax.tokens(text, at, "THEN" if previous == "ELSE" else ""))
            tokens += found
            previous, at = (found[-1].type, span(found[-1])[1]) if found else ("", at)
            at = at if previous == "ELSE" else self.syntax.end_of_statement(text, at) + 1
        return tokens

    def clause_at(self, offset: int) -> Clause:
        """The colon or the THEN before a statement counts as its start, as it does for the interpreter."""
        return next((clause for clause in self.clauses if offset < clause.end), self.clauses[-1])

    def listed(self, start: int = 0, end: int | None = None) -> bytes:
        return self.syntax.detokenise(self.stored[start:end])


def lines_of(stored: bytes, syntax: Syntax) -> list[Line]:
    lines = []
    at = 0
    while at + LINE_HEADER <= len(stored) and not stored.startswith(END_MARK, at):
        end = syntax.end_of_line(stored, at + LINE_HEADER)
        lines.append(Line(word(stored, at + 2), stored[at + LINE_HEADER : end], syntax))
        at = end + 1
    return lines


def clauses_of(stored: bytes, syntax: Syntax) -> Iterator[Clause]:
    text = stored + b"\0"
    at, after_else = 0, False
    while at < len(text):
        tokens = list(syntax.tokens(text, at, "THEN" if after_else else ""))
        first = tokens[0].type if tokens else ""
        if first == "ELSE":
            clause = Clause(Tree("else", []), span(tokens[0])[0], span(tokens[0])[1], tokens)
        elif first == "LINE_NUMBER" and after_else:
            clause = Clause(Tree("goto", [tokens[0]]), at, syntax.end_of_statement(text, at), tokens)
            clause.stray = span(tokens[1])[0] if tokens[1:] else None
        else:
            clause = _clause(syntax.parse(text, at), tokens, text, syntax)
        yield clause
        after_else = first == "ELSE"
        at = clause.end + (not after_else)


def _clause(statement: Statement, tokens: list[Token], text: bytes, syntax: Syntax) -> Clause:
    tree = statement.tree
    if tree.data == "statement" and isinstance(tree.children[0], Tree):
        tree = tree.children[0]
    if tree.data == "def_fn" and isinstance(name := tree.children[0], Token):
        statement = syntax.parse(text, span(name)[1], "definition")  # the grammar stops before the formula
        tree = Tree("def_fn", [name, statement.tree])
    tokens = [token for token in tokens if span(token)[0] <= statement.end]
    start = span(tokens[0])[0] if tokens else statement.end
    jumps = tree.data in IGNORE_THE_REST or (tree.data == "if" and tree.children[1] is not None)
    stray = statement.fault_at if statement.fault else None
    return Clause(tree, start, statement.end, tokens, None if jumps else statement.fault, stray)


def span(token: Token) -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0


def leaves(tree: Node) -> Iterator[Token]:
    """A tree's tokens, in no particular order. Keywords and brackets are not among them."""
    for node in tree.iter_subtrees():
        yield from (child for child in node.children if isinstance(child, Token))
