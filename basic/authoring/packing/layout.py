"""Chooses where the lines break: for the fewest characters in ten lines, or failing that the fewest lines.

A break can save characters, such as a closing quote or an ELSE, so the fullest lines are not always the best.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from basic.authoring.contest import MOST_LINES
from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.outline import Item, Label, Step, labels_in, step_of, steps_of
from basic.authoring.packing.chunks import Chunk, Cutter, Sequel
from basic.authoring.packing.crunch import UNPLACED, Piece, crunch, length_of
from basic.authoring.shapes import tree_of


class Break(NamedTuple):
    """Why a line ends before it is full."""

    place: Place
    reason: str


class Draft(NamedTuple):
    """A line while it is filled."""

    steps: tuple[Step, ...] = ()
    length: int = 0  # without its number
    last: Chunk = Chunk(())  # DATA apart: it decides what can follow
    has_data: bool = False
    labels: tuple[bytes, ...] = ()
    forced: Break | None = None


class _Plan(NamedTuple):
    """Lines for the first part of the program."""

    characters: int
    line: Draft
    before: _Plan | None


Unit = tuple[list[Label], Chunk]  # a chunk, and the labels in front of it


class Layout:
    """`loose` is DATA that can go wherever there is room, so long as it keeps its order."""

    def __init__(self, items: list[Item], loose: list[Item], dialect: Dialect, limit: int) -> None:
        self._dialect = dialect
        self._limit = limit
        self._steps = steps_of(items)
        self._restored = labels_in([step for step in self._steps if step.keyword == b"RESTORE" and not loose])
        self._targets: set[bytes] = set()
        self._assumed = {item.name: 0 for item in items[:1] if isinstance(item, Label)}
        self._growths: dict[tuple[int, ...], int] = {}
        self.first = 0
        self.drafts: list[Draft] = []
        self.labels: dict[bytes, int] = {}
        self._lay_out(items, loose)
        while self._revise():
            self._lay_out(items, loose)

    def pieces(self, draft: Draft) -> list[Piece]:
        return crunch(draft.steps, self.labels, self._dialect)

    def _lay_out(self, items: list[Item], loose: list[Item]) -> None:
        self._growths = {}
        units = self._units(list(Cutter(self._dialect, self._fits_alone).cut(items)))
        self.drafts = self._lines(units, most=0 if loose else MOST_LINES)
        self._scatter([each if isinstance(each, Label) else Chunk((*steps_of([each]),)) for each in loose])
        numbered = enumerate(self.drafts, self.first)
        self.labels = {name: number for number, draft in numbered for name in draft.labels}

    def _revise(self) -> bool:
        """A label's number takes room, and the room decides its number. Guesses only grow, so this ends."""
        if self._names_zero():
            self.first = 1
            return True
        wider = {
            name: number
            for name, number in self.labels.items()
            if len(str(number)) > len(str(self._assumed.get(name, UNPLACED)))
        }
        self._assumed |= wider
        return bool(wider)

    def _names_zero(self) -> bool:
        """Whether line 0 is named where that number would mean "no line"."""
        first = {name for name, number in self.labels.items() if not number}
        trees = (tree_of(step.words, self._dialect) for step in self._steps if labels_in([step]) & first)
        return any(tree and tree.data in self._dialect.zero_is_off for tree in trees)

    def _fits_alone(self, steps: list[Step]) -> bool:
        return len("0") + length_of(steps, self._dialect, self._assumed) <= self._limit

    def _units(self, chunks: list[Chunk | Label]) -> list[Unit]:
        steps = [step for chunk in chunks if isinstance(chunk, Chunk) for step in chunk.steps]
        self._targets = labels_in([step for step in steps if step.keyword != b"RESTORE"])
        units, labels = list[Unit](), list[Label]()
        for chunk in chunks:
            if isinstance(chunk, Chunk):
                units.append((labels, chunk))
                labels = []
            elif chunk.name in self._targets or chunk.name in self._restored:
                labels.append(chunk)
        if labels:  # a label at the very end needs a line to stand for
            units.append((labels, Chunk((step_of("END", labels[-1].place),))))
        return units

    def _lines(self, units: list[Unit], most: int) -> list[Draft]:
        """For each unit, this keeps the best plan for what is before it in each number of lines."""
        plans: list[dict[int, _Plan]] = [{0: _Plan(0, Draft(), None)}, *({} for _ in units)]
        for start in range(len(units)):
            fewest = min(plans[start])
            if fewest >= MOST_LINES and any(count <= fewest for count in plans[start + 1]):
                continue  # it cannot fit now, so the fullest lines will do
            useful = [
                (count, plan) for count, plan in plans[start].items() if count < most or count == fewest
            ]
            for end, line in enumerate(self._lines_from(units, start), start + 1):
                for count, plan in useful:
                    length = len(str(self.first + count)) + line.length
                    best = plans[end].get(count + 1)
                    characters = plan.characters + length
                    if (length <= self._limit or end == start + 1) and (
                        not best or characters <= best.characters
                    ):
                        plans[end][count + 1] = _Plan(characters, line, plan)
        whole = plans[-1]
        counts = [count for count in sorted(whole) if count <= most] or [min(whole)]
        plan, drafts = min((whole[count] for count in counts), key=lambda plan: plan.characters), []
        while plan.before:
            drafts.append(plan.line)
            plan = plan.before
        return drafts[::-1]

    def _lines_from(self, units: list[Unit], start: int) -> Iterator[Draft]:
        """Every line that can begin with this unit, from the shortest."""
        line = Draft()
        for at in range(start, len(units)):
            labels, chunk = units[at]
            longer = self._extended(line, chunk)
            if not longer or (at > start and longer.length >= self._limit):
                return
            line = (
                longer._replace(labels=(*line.labels, *(label.name for label in labels)))
                if labels
                else longer
            )
            forced = self._forced(line, units[at + 1]) if at + 1 < len(units) else None
            yield line._replace(forced=forced) if forced else line
            if forced:
                return

    def _forced(self, line: Draft, following: Unit) -> Break | None:
        labels, chunk = following
        for label in labels:
            if label.name in self._targets or line.has_data:
                if label.is_made_up:
                    return Break(
                        label.place, f"this {label.name.split()[0].decode()} jumps to the start of a line"
                    )
                return Break(label.place, f"the label {label.name.decode().lower()} must start a line")
        if not self._extended(line, chunk):
            closer = line.last.steps[0]
            return Break(
                closer.place, f"this {closer.keyword.decode() or 'statement'} takes the rest of its line"
            )
        return None

    def _extended(self, line: Draft, chunk: Chunk) -> Draft | None:
        """None if the chunk cannot follow in this line, however long lines may be."""
        steps, length, last = line.steps, line.length, line.last
        is_data = chunk.steps[0].keyword == b"DATA"
        if last.sequel is Sequel.NOTHING:
            return None
        if last.sequel is Sequel.DATA and not is_data:
            if not last.going_on or steps[-1] is not last.steps[-1]:
                return None
            steps = steps[: -len(last.steps)]
            length += self._growth(steps, last.going_on) - self._growth(steps, last.steps)
            steps += last.going_on
        length += self._growth(steps, chunk.steps)
        has_data = line.has_data or any(step.keyword == b"DATA" for step in chunk.steps)
        return Draft(
            steps + chunk.steps, length, last if is_data else chunk, has_data, line.labels, line.forced
        )

    def _growth(self, steps: Sequence[Step], more: Sequence[Step]) -> int:
        """Only the last of the steps can have its text changed by what follows it."""
        key = (id(steps[-1]) if steps else 0, id(more))
        if key not in self._growths:
            before, after = (
                length_of(each, self._dialect, self._assumed) for each in (steps[-1:], [*steps[-1:], *more])
            )
            self._growths[key] = after - before
        return self._growths[key]

    def _scatter(self, loose: list[Chunk | Label]) -> None:
        waiting, index = deque(loose), 0
        while waiting:
            self.drafts += [Draft()] * (index == len(self.drafts))
            line, item = self.drafts[index], waiting[0]
            if isinstance(item, Label):
                longer = None if line.has_data else line._replace(labels=(*line.labels, item.name))
            elif (longer := self._extended(line, item)) and line.steps:
                longer = longer if len(str(self.first + index)) + longer.length <= self._limit else None
            if longer:
                self.drafts[index] = longer
                waiting.popleft()
            else:
                index += 1
