"""A program without line numbers: what a .ten source says, what pack takes, and what pretty prints."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place

DEEPEST = 40  # IFs within IFs
LEAVING = {b"GOTO", b"GO", b"RETURN", b"RUN", b"END", b"RESUME", b"EXIT"}
NOWHERE = Place(0, 0, 0)


class SourceError(Exception):
    """A mistake in a .ten source."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


class Kind(Enum):
    KEYWORD = auto()
    NAME = auto()
    LABEL = auto()
    NUMBER = auto()
    STRING = auto()  # with both its quotes
    VERBATIM = auto()  # a remark, a DATA item, or the name after CALL
    SIGN = auto()
    COMMENT = auto()
    ART = auto()  # its text is the bytes of the picture


class Word(NamedTuple):
    kind: Kind
    text: bytes  # in the machine's codes; keywords, names and labels are in capitals
    place: Place = NOWHERE


class Step(NamedTuple):
    """One statement. `IF...THEN` and `ELSE` are steps of their own, and `THEN 20` holds a GOTO."""

    words: tuple[Word, ...]

    @property
    def keyword(self) -> bytes:
        return self.words[0].text if self.words[0].kind is Kind.KEYWORD else b""

    @property
    def place(self) -> Place:
        return self.words[0].place

    @property
    def opening(self) -> bytes:
        """Its first two words."""
        return b" ".join(word.text for word in self.words[:2])


class Label(NamedTuple):
    name: bytes  # one that the tools made up is a keyword, a space and a number
    place: Place = NOWHERE

    @property
    def is_made_up(self) -> bool:
        return b" " in self.name


@dataclass
class If:
    head: Step
    then: list[Item] = field(default_factory=list)
    otherwise: list[Item] = field(default_factory=list)


@dataclass
class Tangle:
    """The rest of a line whose IFs and ELSEs do not nest. It is kept as it is."""

    steps: list[Step]


Item = Step | Label | If | Tangle


def keyword(text: bytes, place: Place = NOWHERE) -> Word:
    return Word(Kind.KEYWORD, text, place)


def compose(template: str, place: Place, *parts: Sequence[Word] | int) -> list[Word]:
    """The words of a template such as `FOR {} = 1 TO {}`, which has a space between every two."""
    waiting, words = iter(parts), list[Word]()
    for text in template.split():
        if text != "{}":
            kind = Kind.NUMBER if text.isdigit() else Kind.KEYWORD if text[0].isalpha() else Kind.SIGN
            words.append(Word(kind, text.encode(), place))
        elif isinstance(part := next(waiting), int):
            words += compose(f"- {-part}" if part < 0 else str(part), place)
        else:
            words += part
    return words


def outside_brackets(words: Sequence[Word]) -> Iterator[Word]:
    depth = 0
    for word in words:
        depth += word.text in (b"(", b"TAB(", b"SPC(")
        yield from [word] * (not depth)
        depth -= word.text == b")"


def step_of(template: str, place: Place, *parts: Sequence[Word] | int) -> Step:
    return Step(tuple(compose(template, place, *parts)))


def jump_to(label: Label) -> Step:
    return step_of("GOTO {}", label.place, [Word(Kind.LABEL, label.name, label.place)])


def nest(steps: list[Step], dialect: Dialect) -> list[Item]:
    """The structure of one line's steps, in which an IF governs all that follows it."""
    first = next((at for at, step in enumerate(steps) if step.keyword in (b"IF", b"ELSE")), len(steps))
    if _nests(steps[first:], dialect):
        return _branch(deque(steps))
    return [*steps[:first], Tangle(steps[first:])]


def _nests(steps: list[Step], dialect: Dialect) -> bool:
    waiting = 0  # IFs that have no ELSE yet
    for step in steps:
        if step.keyword == b"ELSE" and (not waiting or (waiting > 1 and not dialect.pairs_else)):
            return False
        waiting += (step.keyword == b"IF") - (step.keyword == b"ELSE")
    return sum(step.keyword == b"IF" for step in steps) < DEEPEST


def _branch(steps: deque[Step]) -> list[Item]:
    items: list[Item] = []
    while steps and steps[0].keyword != b"ELSE":
        step = steps.popleft()
        if step.keyword != b"IF":
            items.append(step)
            continue
        choice = If(step, _branch(steps))
        if steps:
            steps.popleft()
            choice.otherwise = _branch(steps)
        return [*items, choice]
    return items


def walk(items: list[Item]) -> Iterator[Step | Label]:
    """In the order of the text."""
    for item in items:
        if isinstance(item, If):
            yield from walk([item.head, *item.then, *item.otherwise])
        elif isinstance(item, Tangle):
            yield from item.steps
        else:
            yield item


def steps_of(items: list[Item]) -> list[Step]:
    return [item for item in walk(items) if isinstance(item, Step)]


def labels_in(steps: Sequence[Step]) -> set[bytes]:
    return {word.text for step in steps for word in step.words if word.kind is Kind.LABEL}


def mapped(items: list[Item], change: Callable[[Step], Sequence[Step]]) -> list[Item]:
    """Each step replaced by what `change` gives for it. For an IF, that must be one step."""
    changed: list[Item] = []
    for item in items:
        if isinstance(item, If):
            changed.append(
                If(change(item.head)[0], mapped(item.then, change), mapped(item.otherwise, change))
            )
        elif isinstance(item, Tangle):
            changed.append(Tangle([new for step in item.steps for new in change(step)]))
        else:
            changed += [item] if isinstance(item, Label) else change(item)
    return changed
