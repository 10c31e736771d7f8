"""Where a program jumps, and which of its statements can ever run."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from lark import Token, Tree

from basic.authoring.dialect import Dialect
from basic.authoring.lines import Clause, Line, span
from basic.core.syntax import Node

LISTS = {"on_goto", "on_gosub", "on_trap", "on_interval"}
JUMPS = {"goto", "gosub", "if", "run", "return", "resume", "on_error", "trap", *LISTS}
NEVER_GO_ON = {"goto", "run", "run_file", "return", "resume", "resume_next", "end", "new"}
SKIP_THE_LINE = {"rem", "else"}


class Target(NamedTuple):
    """A line that a statement names."""

    number: int
    offset: int | None  # None if the number is left out


def targets(clause: Clause, dialect: Dialect) -> Iterator[Target]:
    """Those of jumps, and of RESTORE. One that is computed cannot be known."""
    if clause.rule not in JUMPS and clause.rule != "restore":
        return
    has_selector = clause.rule == "if" or clause.rule in LISTS
    for child in clause.tree.children[has_selector:]:
        if isinstance(child, Token):
            if child.value or clause.rule not in dialect.zero_is_off:
                yield Target(child.value, span(child)[0])
        elif child is None:
            continue
        elif child.data == "omitted" and dialect.zero_is_implied:
            yield Target(0, None)
        elif (number := constant(child)) is not None:
            yield Target(number, span(next(child.scan_values(lambda _: True)))[0])


def constant(tree: Node | Token | None) -> int | None:
    """The value of an expression that is just a whole number."""
    if isinstance(tree, Tree) and tree.data == "number" and isinstance(token := tree.children[0], Token):
        value = token.value.value
        return int(value) if value == int(value) else None
    return None


def reachable(
    lines: list[Line], dialect: Dialect, also_from: Collection[Clause] = (), until: Collection[Clause] = ()
) -> set[Clause]:
    """Any condition may be true or false, except for the plain 0 that turns the rest into a remark."""
    index_of = {line.number: index for index, line in reversed(list(enumerate(lines)))}
    reached: set[Clause] = set()
    waiting = [(0, 0)]
    for index, line in enumerate(lines if also_from else ()):
        waiting += [(index, place) for place, clause in enumerate(line.clauses) if clause in also_from]
    while waiting:
        index, place = waiting.pop()
        if index >= len(lines) or (clause := lines[index].clauses[place]) in reached:
            continue
        reached.add(clause)
        if clause in until:
            continue
        for following in _within_line(lines[index], place):
            waiting.append((index, following) if following < len(lines[index].clauses) else (index + 1, 0))
        if clause.rule != "restore":
            numbers = (target.number for target in targets(clause, dialect))
            waiting += [(index_of[number], 0) for number in numbers if number in index_of]
    return reached


def _within_line(line: Line, place: int) -> Iterator[int]:
    """The clauses that can run next without a jump. One past the last stands for the next line."""
    clause = line.clauses[place]
    if clause.keyword == "IF":
        found = line.syntax.find_else(line.stored + b"\0", clause.start)
        yield len(line.clauses) if found is None else line.clauses.index(line.clause_at(found)) + 1
        if clause.rule != "if" or (
            clause.tree.children[1] is None and constant(clause.tree.children[0]) != 0
        ):
            yield place + 1
    elif clause.rule in SKIP_THE_LINE:
        yield len(line.clauses)
    elif clause.rule not in NEVER_GO_ON:
        yield place + 1
