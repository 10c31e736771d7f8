"""Cuts an outline into the pieces that a line break must not come inside.

An IF governs the rest of its line, so it goes on one line with all of its branches, and ends that line.
It is rewritten with jumps if it is too long, holds a label, or has an ELSE that the dialect lacks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from basic.authoring.dialect import Dialect
from basic.authoring.outline import LEAVING, If, Item, Kind, Label, Step, Tangle, Word, jump_to, step_of
from basic.authoring.packing.golf import golfed
from basic.authoring.shapes import is_truth, tree_of

LONGEST_CHAIN = 64  # steps that are worth measuring as one line


class Sequel(Enum):
    """What can follow a chunk in its line."""

    ANYTHING = auto()
    DATA = auto()  # whatever else followed would be governed by its IF
    NOTHING = auto()


class Chunk(NamedTuple):
    steps: tuple[Step, ...]
    sequel: Sequel = Sequel.ANYTHING
    going_on: tuple[Step, ...] = ()  # a longer form of its IF, which anything can follow


class Cutter:
    def __init__(self, dialect: Dialect, fits: Callable[[list[Step]], bool]) -> None:
        self._dialect = dialect
        self._fits = fits
        self._serials = count()

    def cut(self, items: list[Item]) -> Iterator[Chunk | Label]:
        for item, following in zip(items, [*items[1:], None], strict=False):
            if isinstance(item, Label):
                yield item
            elif isinstance(item, If):
                yield from self._choice(item, following)
            elif isinstance(item, Tangle):
                yield self._closing(item.steps)
            else:
                yield Chunk((item,), Sequel.NOTHING if self._ends_line(item) else Sequel.ANYTHING)

    def _ends_line(self, step: Step) -> bool:
        compiler = self._dialect.compiler
        return step.keyword == b"REM" or bool(compiler and compiler.ends.match(step.opening))

    def _closing(self, steps: list[Step]) -> Chunk:
        return Chunk(tuple(steps), Sequel.NOTHING if self._ends_line(steps[-1]) else Sequel.DATA)

    def _choice(self, choice: If, following: Item | None) -> Iterator[Chunk | Label]:
        head, has_else = choice.head, self._dialect.has_else
        if (steps := self._leaving(choice)) and self._fits(steps):
            going_on = (*steps, step_of("ELSE", head.place)) if has_else else self._as_on(choice)
            yield Chunk(tuple(steps), Sequel.DATA, going_on)
            yield from self.cut(choice.otherwise)
        elif (steps := self._inline([choice])) and self._fits(steps):
            going_on = () if choice.otherwise else self._as_on(choice) or self._skipping(choice, following)
            yield self._closing(steps)._replace(going_on=going_on)
        else:
            yield from self.cut(self._with_jumps(choice))

    def _as_on(self, choice: If) -> tuple[Step, ...]:
        """An IF that only jumps or calls, as ON. That does not take the rest of the line."""
        match choice.then:
            case [Step([word, target]) as jump] if (
                word.text in (b"GOTO", b"GOSUB") and target.kind is Kind.LABEL
            ):
                if self._is_truth(choice):
                    condition = choice.head.words[1:-1]
                    return (step_of("ON - ( {} ) {}", choice.head.place, condition, jump.words),)
        return ()

    def _skipping(self, choice: If, following: Item | None) -> tuple[Step, ...]:
        """An IF before a jump, as at the end of a loop, can take that jump at once when it is false."""
        steps = [item for item in choice.then if isinstance(item, Step) and not self._ends_line(item)]
        match following:
            case Step([Word(text=b"GOTO"), Word(Kind.LABEL)]) if steps == choice.then:
                return (self._unless(choice, following), *steps)
        return ()

    def _unless(self, choice: If, jump: Step) -> Step:
        """ON jumps when the condition is false, and does not take the rest of the line as IF would."""
        template = "ON ( {} ) + 1 {}" if self._is_truth(choice) else "ON - ( ( {} ) = 0 ) {}"
        test = step_of(template, choice.head.place, choice.head.words[1:-1], jump.words)
        return golfed(test, self._dialect)

    def _is_truth(self, choice: If) -> bool:
        tree = tree_of(choice.head.words, self._dialect)
        return self._dialect.may_golf and tree is not None and is_truth(tree.children[0])

    def _inline(self, items: list[Item]) -> list[Step] | None:
        """The items as the end of one line, if they can be that."""
        steps: list[Step] = []
        for at, item in enumerate(items):
            rest = items[at + 1 :]
            if isinstance(item, Step) and not (rest and self._ends_line(item)):
                steps.append(item)
            elif isinstance(item, If) and len(rest) < LONGEST_CHAIN and (not rest or self._leaving(item)):
                tail = self._inline_if(If(item.head, item.then, item.otherwise + rest))
                return tail and steps + tail
            else:
                return None
        return steps

    def _inline_if(self, choice: If) -> list[Step] | None:
        if choice.otherwise and not self._dialect.has_else:
            return None
        then, otherwise = self._inline(choice.then), self._inline(choice.otherwise)
        if then is None or otherwise is None:
            return None
        keywords = [step.keyword for step in then]
        if b"IF" in keywords and not self._dialect.pairs_else and (otherwise or b"ELSE" in keywords):
            return None
        if not otherwise:
            return [choice.head, *then]
        if any(map(self._ends_line, then)):
            return None
        unmatched = 1 + keywords.count(b"IF") - keywords.count(b"ELSE")
        return [choice.head, *then, *[step_of("ELSE", choice.head.place)] * unmatched, *otherwise]

    def _leaving(self, choice: If) -> list[Step] | None:
        """An IF up to its ELSE, if those are plain steps that end in a jump."""
        steps = [item for item in choice.then if isinstance(item, Step) and not self._ends_line(item)]
        return [choice.head, *steps] if _leaves(choice.then) and len(steps) == len(choice.then) else None

    def _with_jumps(self, choice: If) -> list[Item]:
        place = choice.head.place
        otherwise, end = (Label(b"IF %d" % next(self._serials), place) for _ in range(2))
        if choice.otherwise and not _leaves(choice.then):
            leaving = If(choice.head, [*choice.then, jump_to(end)])
            return [leaving, *choice.otherwise, end]
        return [self._unless(choice, jump_to(otherwise)), *choice.then, otherwise, *choice.otherwise]


def _leaves(items: list[Item]) -> bool:
    last = items[-1] if items else None
    return isinstance(last, Step) and last.keyword in LEAVING
