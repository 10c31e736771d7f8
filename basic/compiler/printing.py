"""Code for PRINT. Its items are the dialect's handlers; this decides how the statement ends."""

from __future__ import annotations

from lark import Tree

from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.syntax import Node
from basic.core.words import Vocabulary

words = Vocabulary[Costs]()

KEEP_THE_LINE = {"print_zone", "print_tab", "print_spaces", "semicolon"}
REDIRECT = {"channel", "printer"}


@words.generator
def print_(unit: Unit, *children: Node | None) -> None:
    unit.charge(unit.costs.PRINT)
    items = [child for child in children if child is not None]
    for item in items:
        value_of(unit, item)
    if unit.statement.fault:
        return
    kinds = [item.data for item in items]
    if "template" in kinds:
        value_of(unit, Tree("using_end", []))
    if not kinds or kinds[-1] not in KEEP_THE_LINE:
        value_of(unit, Tree("print_newline", []))
    if REDIRECT.intersection(kinds):
        value_of(unit, Tree("print_end", []))
