"""The mistakes that can be found in a program without running it.

An error is something that stops the real machine when it gets there. So a statement that it can never
get to has none: listings keep notes and data behind a GOTO.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from basic.authoring import flow
from basic.authoring.checking import compiled, hints
from basic.authoring.checking.kinds import Kinds, MisuseError
from basic.authoring.checking.ranges import out_of_range
from basic.authoring.dialect import Dialect
from basic.authoring.findings import ERROR, WARNING, Finding, Rule
from basic.authoring.lines import Clause, Line
from basic.authoring.shortest import shortest_line
from basic.authoring.variables import SIGNIFICANT, Variables
from basic.core.errors import Fault
from basic.core.memory import MEMORY_SIZE

FAULTS = {Fault.MISSING_OPERAND: "missing operand", Fault.OVERFLOW: "overflow: the number is too large"}
UNPARSED = {"dsko", "extension", "reserved_word"}  # the grammar knows only their first word
MACHINE_CODE = {"def_usr", "sys"}
LOADING = {"load", "bload", "cload", "merge", "run_file"}
MOST_IN_A_LINE = 10


def check(lines: list[Line], dialect: Dialect) -> list[Finding]:
    return sorted(set(_Checker(lines, dialect).findings()), key=lambda finding: finding[:4])


def statement_errors(lines: list[Line], dialect: Dialect, has_every_for: bool) -> Iterator[Finding]:
    """Only what is wrong with each statement by itself, for a program that has parts missing."""
    checker = _Checker(lines, dialect)
    yield from checker.loops() if has_every_for else ()
    for line in lines:
        for offset, message in (error for clause in line.clauses for error in checker.errors(clause)):
            yield Finding(line.number, offset, ERROR, message)


class _Checker:
    def __init__(self, lines: list[Line], dialect: Dialect) -> None:
        self.lines = lines
        self.dialect = dialect
        self.numbers = {line.number for line in lines}
        self.variables = Variables(lines)
        self.reached = flow.reachable(lines, dialect)
        self.compiled = compiled.clauses(lines, dialect)

    def findings(self) -> Iterator[Finding]:
        for line in self.lines:
            yield from self._length(line)
            live = (clause for clause in line.clauses if clause in self.reached)
            yield from islice((found for each in live for found in self._clause(line, each)), MOST_IN_A_LINE)
            if line.clauses[0] not in self.reached:
                yield from self._dead_line(line)
        yield from self._names()
        yield from self.loops()
        yield from compiled.findings(self.lines, self.dialect)

    def _length(self, line: Line) -> Iterator[Finding]:
        dialect = self.dialect
        for size, most, unit in (
            (len(shortest_line(line, dialect)), dialect.longest_typed, "characters"),
            (len(line.stored), dialect.longest_stored, "bytes of tokens"),
        ):
            if size > most:
                message = f"line {line.number} has {size} {unit}, and the real editor takes {most}"
                yield Finding(line.number, 0, WARNING, message)
                return

    def _clause(self, line: Line, clause: Clause) -> Iterator[Finding]:
        errors = list(self.errors(clause))
        if (offset := hints.bare_else(line, clause)) is not None:
            yield Finding(line.number, offset, WARNING, hints.BARE_ELSE)
            errors = [error for error in errors if error[0] != offset]
        elif not errors and (advice := hints.foreign(line, clause, self.dialect)):
            yield Finding(line.number, clause.start, WARNING, advice)
        yield from (Finding(line.number, offset, ERROR, message) for offset, message in errors)
        if clause.rule in MACHINE_CODE:
            yield Finding(line.number, clause.start, WARNING, self._machine_code(clause), Rule.MACHINE_CODE)
        elif not errors and (clause.rule in LOADING or clause.keyword == "DLOAD"):
            message = "this loads a file, which the contest allows only in PLUS"
            yield Finding(line.number, clause.start, WARNING, message, Rule.LOADING)

    def _dead_line(self, line: Line) -> Iterator[Finding]:
        """It may be a note, or a subroutine that is not called yet."""
        errors = (error for clause in line.clauses for error in self.errors(clause))
        if error := next(errors, None):
            yield Finding(line.number, error[0], WARNING, f"{error[1]}, in a line that is never reached")

    def errors(self, clause: Clause) -> Iterator[tuple[int, str]]:
        if clause.rule in UNPARSED:
            return
        if clause.fault:
            yield clause.stray or clause.start, FAULTS.get(clause.fault, "syntax error")
            return
        try:
            with suppress(RecursionError):  # nested far deeper than any machine's stack allows
                Kinds(clause, self.dialect, self.variables).check()
        except MisuseError as error:
            yield error.offset, str(error)
        else:
            if clause not in self.compiled:  # compiled code checks no ranges
                is_integer = partial(self.variables.is_integer, clause, self.dialect)
                yield from islice(out_of_range(clause, self.dialect, is_integer), 1)
        for number, offset in flow.targets(clause, self.dialect):
            placeholder = not number and clause.rule in flow.LISTS  # for a choice that is never made
            if number not in self.numbers and not placeholder:
                yield offset or clause.start, f"there is no line {number}"

    def _machine_code(self, clause: Clause) -> str:
        address = flow.constant(clause.tree.children[-1])
        if address is not None and any(address % MEMORY_SIZE in rom for rom in self.dialect.rom):
            return "this calls a routine in the ROM, which the contest may count as machine code"
        return "this runs machine code, which the contest forbids"

    def _names(self) -> Iterator[Finding]:
        variables = self.variables
        for use, other in variables.collisions():
            if use.line.clause_at(use.offset) in self.reached:
                yield Finding(use.line.number, use.offset, WARNING, hints.same_variable(use, other))
        definitions = (each for line in self.lines for each in line.clauses if each.rule == "def_fn")
        defined = {clause.tokens[2].value.letters[:2] for clause in definitions}
        for use in variables.uses:
            undefined = use.table == "FN" and use.letters[:2] not in defined
            if undefined and use.line.clause_at(use.offset) in self.reached:
                yield Finding(use.line.number, use.offset, ERROR, "this function has no DEF FN")

    def loops(self) -> Iterator[Finding]:
        clauses = [(line, clause) for line in self.lines for clause in line.clauses]
        if any(clause.keyword == "FOR" and clause.fault for _, clause in clauses):
            return
        counters = {_counter(clause.tree) for _, clause in clauses if clause.rule == "for"}
        for line, clause in clauses:
            if clause.rule == "next" and clause in self.reached and not clause.fault:
                for loop in clause.tree.find_data("next_loop"):
                    name = _counter(loop)
                    if not counters or (name and name not in counters):
                        message = f"NEXT without FOR: there is no FOR{' with this variable' * bool(name)}"
                        yield Finding(line.number, clause.start_of(loop), ERROR, message)


def _counter(loop: Any) -> str:
    """The letters that count, of the variable of a FOR or a NEXT. Empty if it names none."""
    return str(loop.children[0].children[0].value.letters[:SIGNIFICANT]) if loop.children else ""
