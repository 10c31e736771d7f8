"""Runs Lark's LALR tables over tokens that are fed one at a time.

Lark's own interactive parser does the same, in twice the time: most reductions only pass an operand up one
level of precedence, and here those build nothing. That matters because parsing is part of each run.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token
from lark.parsers.lalr_analysis import Shift

END = "$END"


class Reduction(NamedTuple):
    size: int
    build: Callable[[list[Any]], Any] | None  # None if its one child stands for it
    symbol: str


class Table(dict[int, dict[str, Any]]):
    """For each state and symbol, the next state or a `Reduction`. A state is filled in when it is reached."""

    def __init__(self, lark: Lark, start: str) -> None:
        super().__init__()
        self._source = lark.parse_interactive("", start).parser_state.parse_conf
        self.start, self.end = self._source.start_state, self._source.end_state
        self._reductions: dict[int, Reduction] = {}
        self.passed_up = cache(self._passed_up)

    def __missing__(self, state: int) -> dict[str, Any]:
        actions = self._source.states[state].items()
        self[state] = {
            name: step if kind is Shift else self._reduction(step) for name, (kind, step) in actions
        }
        return self[state]

    def _passed_up(self, below: int, state: int, kind: str) -> int:
        """The state after all the reductions in a row that build nothing."""
        while type(step := self[state].get(kind)) is Reduction and not step.build:
            state = self[below][step.symbol]
        return state

    def _reduction(self, rule: Any) -> Reduction:
        if id(rule) not in self._reductions:
            symbols, options = rule.expansion, rule.options
            passes = options.expand1 and len(symbols) == 1 and not (rule.alias or options.empty_indices)
            passes = passes and not (symbols[0].is_term or symbols[0].name.startswith("_"))
            build = None if passes else self._source.callbacks[rule]
            self._reductions[id(rule)] = Reduction(len(symbols), build, str(rule.origin.name))
        return self._reductions[id(rule)]


class Parser:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._states = [table.start]
        self.values: list[Any] = []  # the tokens and trees so far. After END, the one tree.

    @property
    def expected(self) -> set[str]:
        return set(self._table[self._states[-1]])

    def accepts(self, kind: str) -> bool:
        """Whether `feed` would. A refusal there can leave the parser changed."""
        table, states = self._table, self._states.copy()
        while type(step := table[states[-1]].get(kind)) is Reduction:
            del states[len(states) - step.size :]
            states.append(table[states[-1]][step.symbol])
            if states[-1] == table.end and kind == END:
                return True
        return step is not None

    def feed(self, token: Token) -> bool:
        """False if the token cannot come here."""
        table, states, values, kind = self._table, self._states, self.values, token.type
        state = states[-1]
        while type(step := table[state].get(kind)) is Reduction:
            size, build, symbol = step
            if build:
                first = len(values) - size
                values[first:] = (build(values[first:]),)
                states[first + 1 :] = (state,)
            below = states[-2]
            states[-1] = state = table.passed_up(below, table[below][symbol], kind)
            if state == table.end and kind == END:
                return True
        if step is None:
            return False
        states.append(step)
        values.append(token)
        return True
