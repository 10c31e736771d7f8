"""Writes each NEXT in its shortest form: without its variable, or in one list with its neighbours.

NEXT alone closes the innermost open loop, and programs jump in and out of loops. So every path is followed,
with the loops that are open on it, to find which loop can be innermost at each NEXT.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from basic.authoring.dialect import Dialect
from basic.authoring.outline import If, Item, Kind, Label, Step, Tangle, Word, mapped, step_of, steps_of
from basic.authoring.packing.crunch import length_of
from basic.authoring.ten.rows import SUFFIXES

MOST_STATES = 50_000
STOPPING = {b"GOTO", b"RETURN", b"END", b"RUN", b"NEW"}  # the next statement does not follow these


class _Loop(NamedTuple):
    counter: bytes  # empty for a DO
    at: int  # its node


Open = tuple[_Loop, ...]  # from the outermost
Innermost = dict[int, set[bytes]]  # for the id of each NEXT, the counters of the loops that can be


@dataclass
class _Node:
    step: Step | None  # None only joins paths
    skips_to: list[int] = field(default_factory=list)  # where an IF or an ELSE can go, besides the next node
    goes_on: bool = True


def with_short_nexts(items: list[Item], dialect: Dialect) -> list[Item]:
    single = mapped(items, _single_nexts)
    is_safe = dialect.may_golf and _can_be_followed(steps_of(single))
    innermost = _Paths(single, dialect).innermost() if is_safe else None
    return items if innermost is None else _shortened(single, innermost, dialect)


def _single_nexts(step: Step) -> list[Step]:
    names, commas = step.words[1::2], step.words[2::2]
    is_list = step.keyword == b"NEXT" and commas and len(names) == len(commas) + 1
    if (
        is_list
        and all(word.kind is Kind.NAME for word in names)
        and all(word.text == b"," for word in commas)
    ):
        return [Step((step.words[0], name)) for name in names]
    return [step]


def _can_be_followed(steps: list[Step]) -> bool:
    """Not when an error handler or RETURN can go on anywhere, or when two names might be one variable."""
    counters = set()
    for step in steps:
        rest = step.words[1:]
        if step.keyword in (b"RESUME", b"TRAP") or (step.keyword == b"RETURN" and rest):
            return False
        if step.keyword == b"ON" and any(word.text == b"ERROR" for word in rest[:1]):
            return False
        if (step.keyword == b"NEXT" and rest[1:]) or (step.keyword == b"FOR" and not rest):
            return False
        if step.keyword in (b"FOR", b"NEXT") and rest:
            counters.add(rest[0].text)
    return len(counters) == len({name.rstrip(SUFFIXES) for name in counters})


class _Paths:
    def __init__(self, items: list[Item], dialect: Dialect) -> None:
        self._dialect = dialect
        self._nodes: list[_Node] = []
        self._labels: dict[bytes, int] = {}
        self._innermost: Innermost = defaultdict(set)
        self._add(items)

    def _add(self, items: list[Item]) -> None:
        nodes = self._nodes
        for item in items:
            if isinstance(item, Label):
                self._labels[item.name] = len(nodes)
            elif isinstance(item, Step):
                nodes.append(_Node(item, goes_on=item.keyword not in STOPPING))
            elif isinstance(item, If):
                nodes.append(head := _Node(item.head))
                self._add(item.then)
                nodes.append(end := _Node(None, goes_on=False))
                head.skips_to.append(len(nodes))
                self._add(item.otherwise)
                end.skips_to.append(len(nodes))
            else:
                self._add_tangle(item)

    def _add_tangle(self, tangle: Tangle) -> None:
        first = len(self._nodes)
        self._add(list(tangle.steps))
        elses = [first + at + 1 for at, step in enumerate(tangle.steps) if step.keyword == b"ELSE"]
        for node in self._nodes[first:]:
            if node.step and node.step.keyword in (b"IF", b"ELSE"):
                node.skips_to += [*elses, len(self._nodes)]

    def innermost(self) -> Innermost | None:
        """None if the paths are too many."""
        seen: set[tuple[int, Open]] = set()
        waiting: list[tuple[int, Open]] = [(0, ())]
        while waiting and len(seen) < MOST_STATES:
            if (state := waiting.pop()) not in seen and state[0] < len(self._nodes):
                seen.add(state)
                waiting += self._following(*state)
        return None if waiting else self._innermost

    def _following(self, at: int, loops: Open) -> Iterator[tuple[int, Open]]:
        """A NEXT that goes round again gives nothing new: it leads to the state that its FOR did."""
        node = self._nodes[at]
        yield from ((target, loops) for target in node.skips_to)
        if step := node.step:
            texts = [word.text for word in step.words]
            if step.keyword != b"RESTORE":
                starts_afresh = b"GOSUB" in texts or step.keyword == b"RUN"
                labels = (word.text for word in step.words if word.kind is Kind.LABEL)
                yield from ((self._labels[label], () if starts_afresh else loops) for label in labels)
            if step.keyword in (b"DO", b"LOOP", b"EXIT"):
                yield from self._after_do(at, step, loops)
                return
            if step.keyword == b"FOR":
                loops = (
                    *_without(loops, texts[1], at if self._dialect.reuses_counters else None),
                    _Loop(texts[1], at),
                )
            elif step.keyword in (b"CLR", b"CLEAR"):
                loops = ()
            elif step.keyword == b"NEXT":
                self._innermost[id(step)].update(loop.counter for loop in loops[-1:])
                if not loops or (texts[1:] and _without(loops, texts[1]) == loops):
                    return
                loops = _without(loops, texts[1]) if texts[1:] else loops[:-1]
        if node.goes_on:
            yield at + 1, loops

    def _after_do(self, at: int, step: Step, loops: Open) -> Iterator[tuple[int, Open]]:
        if step.keyword == b"DO":
            yield at + 1, (*loops, _Loop(b"", at))
            yield from [(self._end_of_do(at), loops)] * bool(step.words[1:])
        elif opened := [loop for loop in loops if not loop.counter]:
            loops = loops[: len(loops) - 1 - loops[::-1].index(opened[-1])]
            if step.keyword == b"LOOP":
                yield opened[-1].at, loops
            yield at + 1 if step.keyword == b"LOOP" else self._end_of_do(at), loops

    def _end_of_do(self, at: int) -> int:
        depth = 1
        while depth and (at := at + 1) < len(self._nodes):
            if step := self._nodes[at].step:
                depth += (step.keyword == b"DO") - (step.keyword == b"LOOP")
        return at + 1


def _without(loops: Open, counter: bytes, at: int | None = None) -> Open:
    """Without the loop of this variable, and of this node, and those inside it. The search ends at a DO."""
    for depth, loop in reversed(list(enumerate(loops))):
        if loop.counter == counter and at in (None, loop.at):
            return loops[:depth]
        if not loop.counter:
            break
    return loops


def _shortened(items: list[Item], innermost: Innermost, dialect: Dialect) -> list[Item]:
    shortened: list[Item] = []
    for is_next, run in groupby(items, lambda item: isinstance(item, Step) and item.keyword == b"NEXT"):
        if is_next:
            shortened += _shortest_run(steps_of(list(run)), innermost, dialect)
            continue
        for item in run:
            if isinstance(item, If):
                branches = (_shortened(branch, innermost, dialect) for branch in (item.then, item.otherwise))
                item = If(item.head, *branches)
            shortened.append(item)
    return shortened


def _shortest_run(run: list[Step], innermost: Innermost, dialect: Dialect) -> list[Step]:
    apart, names = [], list[Word]()
    for step in run:
        loops, written = innermost[id(step)], step.words[1:]
        apart.append(Step(step.words[:1]) if written and loops == {written[0].text} else step)
        if written:
            names.append(written[0])
        elif len(loops) == 1 and (name := next(iter(loops))):
            names.append(Word(Kind.NAME, name, step.place))
    if len(names) < len(run):
        return apart
    together = step_of("NEXT " + " , ".join(["{}"] * len(names)), run[0].place, *([name] for name in names))
    return min(apart, [together], key=lambda steps: length_of(steps, dialect))
