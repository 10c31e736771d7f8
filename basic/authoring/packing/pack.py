"""From an outline to the shortest lines that hold it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from basic.authoring import contest
from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.outline import Item, Kind, Label, Step, labels_in, mapped, steps_of, walk
from basic.authoring.packing import golf
from basic.authoring.packing.crunch import Piece
from basic.authoring.packing.decided import without_decided
from basic.authoring.packing.embed import Embedder
from basic.authoring.packing.layout import Break, Layout
from basic.authoring.packing.loops import with_short_nexts
from basic.authoring.packing.rename import Names
from basic.core.program import stored_program
from basic.core.syntax import Syntax


@dataclass(frozen=True)
class PackedLine:
    number: int
    pieces: list[Piece]
    forced: Break | None
    syntax: Syntax

    @property
    def text(self) -> bytes:
        return b"".join(piece.text for piece in self.pieces)

    @property
    def typed(self) -> bytes:
        return b"%d%b" % (self.number, self.text)

    def places(self, start: int, end: int) -> list[Place]:
        """Where in the source these stored bytes came from. Past the end, the line's last word."""
        first = min(bisect_right(self._ends, start), len(self.pieces) - 1)
        return [
            piece.place for piece in self.pieces[first : max(bisect_right(self._ends, end - 1), first) + 1]
        ]

    @cached_property
    def _ends(self) -> list[int]:
        """Of each piece, in the stored line."""
        ends, start, statement = [0], 0, b""
        for text, _ in self.pieces:
            if text == b":":  # the tokenizer starts afresh there
                start, statement = ends[-1], b""
            statement += text
            ends.append(start + len(self.syntax.tokenise(statement)))
        return ends[1:]


@dataclass(frozen=True)
class Packed:
    dialect: Dialect
    category: str
    lines: list[PackedLine]
    names: dict[str, str]  # what each variable of the source is now called
    labels: dict[str, int]  # the line of each label that is used
    suspects: dict[Place, str]  # what to say of the names that look misspelt

    @property
    def limit(self) -> int:
        return contest.CATEGORIES[self.category]

    @property
    def excess(self) -> int:
        """The characters that lie beyond the category's limit, or beyond the last line."""
        lengths = [self.dialect.width(line.typed) for line in self.lines]
        within, beyond = lengths[: contest.MOST_LINES], lengths[contest.MOST_LINES :]
        return sum(max(length - self.limit, 0) for length in within) + sum(beyond)

    @property
    def stored(self) -> bytes:
        return stored_program((line.number, self.dialect.syntax.tokenise(line.text)) for line in self.lines)


def pack(items: list[Item], dialect: Dialect, category: str | None = None) -> Packed:
    """Without a category, in the tightest that it fits. What does not fit gets as many lines as it needs."""
    steps = steps_of(items)
    games = contest.GAMES
    if dialect.compiler and any(dialect.compiler.starts.match(step.opening) for step in steps):
        dialect, games = _without_golf(dialect), tuple(name for name in games if name != contest.PLAIN)
    items = decided if steps_of(decided := without_decided(items, dialect)) else items
    names, numeric_data = Names(steps, dialect), golf.reads_only_numbers(steps)
    renamed = {str(variable): str(variable._replace(stem=short)) for variable, short in names.short.items()}
    suspects = names.suspects()

    def shortened(step: Step) -> list[Step]:
        step = names.shortened(step)
        return (
            _data_items(step, numeric_data, dialect)
            if step.keyword == b"DATA"
            else [golf.golfed(step, dialect)]
        )

    items = with_short_nexts(mapped(items, shortened), dialect)

    def packed_for(category: str) -> Packed:
        tries = []
        for layout in _layouts(items, names, dialect, contest.CATEGORIES[category]):
            numbered = enumerate(layout.drafts, layout.first)
            lines = [
                PackedLine(number, layout.pieces(each), each.forced, dialect.syntax)
                for number, each in numbered
            ]
            labels = {
                name.decode(): line for name, line in layout.labels.items() if not Label(name).is_made_up
            }
            tries.append(Packed(dialect, category, lines, renamed, labels, suspects))
            if not tries[-1].excess:
                break
        return min(tries, key=lambda packed: packed.excess)

    *tighter, widest = [category] if category else games
    best = packed_for(widest)
    while tighter and not best.excess and not (packed := packed_for(tighter.pop())).excess:
        best = packed
    return best


@cache
def _without_golf(dialect: Dialect) -> Dialect:
    return replace(dialect, may_golf=False)


def _layouts(items: list[Item], names: Names, dialect: Dialect, limit: int) -> Iterator[Layout]:
    """In order of preference: lines that the real editor takes, and DATA where its author put it."""
    loose = _loose_data(items) if dialect.may_golf else []  # compiled code sees only its own DATA
    for width in sorted({min(limit, dialect.longest_typed), limit}):
        embedded = mapped(items, Embedder(dialect, width, names.spare).steps)
        yield Layout(embedded, [], dialect, width)
        if loose:
            yield Layout(
                mapped(embedded, lambda step: [step] * (step.keyword != b"DATA")), loose, dialect, width
            )


def _loose_data(items: list[Item]) -> list[Item]:
    """The DATA and RESTORE's labels, unless one of those must stay with some code too."""
    steps = steps_of(items)
    restored = labels_in([step for step in steps if step.keyword == b"RESTORE"])
    if restored & labels_in([step for step in steps if step.keyword != b"RESTORE"]):
        return []
    loose: list[Item] = [
        item
        for item in walk(items)
        if (item.name in restored if isinstance(item, Label) else item.keyword == b"DATA")
    ]
    return loose if loose and isinstance(loose[-1], Step) else []


def _data_items(step: Step, as_numbers: bool, dialect: Dialect) -> list[Step]:
    """DATA can be cut at any comma, and is joined again wherever its items end up together."""
    items = (word for word in step.words if word.kind is Kind.VERBATIM)
    return [
        Step((step.words[0], item._replace(text=golf.data_item(item.text, item.place, as_numbers, dialect))))
        for item in items
    ]
