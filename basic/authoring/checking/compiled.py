"""The part of a program that it hands to a compiler."""

from __future__ import annotations

from collections.abc import Iterator

from basic.authoring.dialect import Dialect
from basic.authoring.findings import ERROR, WARNING, Finding, Rule
from basic.authoring.lines import Clause, Line


def clauses(lines: list[Line], dialect: Dialect) -> set[Clause]:
    compiler = dialect.compiler
    if not compiler:
        return set()
    listed = [(clause, line.listed(clause.start, clause.end)) for line in lines for clause in line.clauses]
    is_on = any(compiler.takes_all.match(text) for _, text in listed)
    compiled = set()
    for clause, text in listed:
        if compiler.starts.match(text) or compiler.ends.match(text):
            is_on = bool(compiler.starts.match(text))
        elif is_on:
            compiled.add(clause)
    return compiled


def findings(lines: list[Line], dialect: Dialect) -> Iterator[Finding]:
    """The compiler reads every statement of its part, even one that can never run."""
    compiler, compiled = dialect.compiler, clauses(lines, dialect)
    if not compiler:
        return
    for line in lines:
        for clause in line.clauses:
            listed = line.listed(clause.start, clause.end)
            if compiler.starts.match(listed):
                message = f"this needs the {compiler.name} compiler, which rules out PUR-80"
                yield Finding(line.number, clause.start, WARNING, message, Rule.COMPILER)
            elif compiler.ends.match(listed) and clause is not line.clauses[-1]:
                yield Finding(
                    line.number, clause.end, ERROR, "syntax error: nothing can follow this in its line"
                )
            elif clause in compiled and not clause.fault and (refusal := compiler.refusal(line, clause)):
                yield Finding(line.number, clause.start, ERROR, refusal)
