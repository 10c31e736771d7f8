"""How far a malformed statement gets before its SYNTAX ERROR.

The firmware acts as it reads, so `FOR I=7 TO` sets I, and `POKE -1` is an ILLEGAL QUANTITY. To do the
same, a statement that breaks off is given a MISSING operand there, which raises the error, and then
whatever else the grammar needs. Its usual handler compiles it.
"""

from __future__ import annotations

from collections.abc import Sequence

from lark import Tree

from basic.cbm.costs import CbmCosts
from basic.compiler.calls import Child
from basic.compiler.emitter import Value
from basic.compiler.unit import Unit, value_of
from basic.core.errors import BasicError, Fault
from basic.core.parser import END, Parser
from basic.core.syntax import Node, token
from basic.core.words import Handler, Vocabulary
from basic.statements import common

words = Vocabulary[CbmCosts]()

MISSING = "MISSING"
# In order of preference. Any formula can go on with "=", so that comes late.
LEADING_ON = (MISSING, ",", "TO", ";", "=", "(")
CLOSING = (END, ")", MISSING, "THEN", "GOTO", ",", "TO", ";", "=")


@words.generator
def missing(unit: Unit, *_: object) -> Value:
    raise BasicError(unit.statement.fault or Fault.SYNTAX)


@words.generator
def broken(unit: Unit, *pieces: Node) -> None:
    """Where no operand could come next, as in `READ A,`, the finished pieces are all that runs."""
    value_of(unit, _completed(unit) or Tree("pieces", list(pieces)))


def _completed(unit: Unit) -> Node | None:
    syntax, statement = unit.basic.syntax, unit.statement
    parser = syntax.parser()
    for each in syntax.tokens(unit.basic.ram, statement.start):
        if (each.start_pos or 0) >= statement.fault_at:
            break
        each.type = syntax.terminals.get(each.type, each.type)
        parser.feed(each)
    if _feed(unit, parser, LEADING_ON) != MISSING and not _feed(unit, parser, (MISSING,)):
        return None
    while fed := _feed(unit, parser, CLOSING):
        if fed == END:
            tree: Node = parser.values[-1]
            return tree
    return None


def _feed(unit: Unit, parser: Parser, choices: tuple[str, ...]) -> str | None:
    """Give the parser the first of these that it accepts."""
    at = unit.statement.fault_at
    for choice in choices:
        fed = token(unit.basic.syntax.terminals.get(choice, choice), choice, at, at)
        if parser.accepts(fed.type):
            parser.feed(fed)
            return choice
    return None


# Most statements act first, and then report any extra text. The others give one of these as `before`.


def refuse_more(unit: Unit, handler: Handler, children: Sequence[Child]) -> Sequence[Child]:
    """It checks that the statement ends before it acts."""
    if unit.statement.fault:
        raise BasicError(unit.statement.fault)
    return children


def expect_more(unit: Unit, handler: Handler, children: Sequence[Child]) -> Sequence[Child]:
    """It looks for another argument, if it could take one."""
    if unit.statement.fault and len(children) < len(handler.parameters):
        return *children, Tree("missing", [])
    return children


def ignore_more(unit: Unit, handler: Handler, children: Sequence[Child]) -> Sequence[Child]:
    """It never looks at the rest."""
    unit.statement.fault = None
    return children


for _rule in "end", "stop", "cont":
    words.adapt(common.words, _rule, before=refuse_more)
