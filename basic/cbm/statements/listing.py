"""What the two LISTs share. They differ in how they end."""

from __future__ import annotations

from functools import cache
from itertools import accumulate

from basic.cbm.costs import CbmCosts
from basic.cbm.interpreter import CbmBasic
from basic.cbm.numbers.text import formatting_cost
from basic.cbm.syntax import CbmSyntax
from basic.core.program import Line
from basic.core.words import Vocabulary

words = Vocabulary[CbmCosts]()

NO_LINE = 0xFFFF


@words.rule()
def range_(first: int | None, dash: str | None, last: int | None) -> range | None:
    """None where nothing was given."""
    if first is None and not dash:
        return None
    if not dash:
        last = first
    return range(first or 0, (NO_LINE if last is None else last) + 1)


def next_to_list(basic: CbmBasic, index: int, last: int) -> Line | None:
    """The new row is started before the line's number is compared with the last that is wanted."""
    if index >= len(basic.program.lines):
        return None
    basic.print(b"\r")
    line = basic.program.lines[index]
    return line if line.number <= last else None


def list_line(basic: CbmBasic, number: int, tokens: bytes) -> None:
    costs, letters_before = basic.costs, _letters_before(basic.syntax)
    label, text = b"%d " % number, basic.syntax.detokenise(tokens)
    passed = sum(letters_before.get(code, 0) for code in b"".join(tokens.split(b'"')[::2]))
    basic.clock.now += costs.LIST_LINE + formatting_cost(basic.number_costs, number)
    basic.clock.now += costs.LIST_CHARACTER * len(label + text) + costs.LIST_TABLE * passed
    basic.print(label)
    if not basic.machine.vectors.list_tokens(tokens):
        basic.print(text)


@cache
def _letters_before(syntax: CbmSyntax) -> dict[int, int]:
    """For each token, how far into the table its keyword is."""
    return dict(zip(syntax.table, accumulate(map(len, syntax.table.values()), initial=0), strict=False))
