"""Writes art into the program, in the shortest form that can be typed and listed on the real machine.

Bytes are shortest as the characters of a string, but many codes have no key. So a string holds other codes,
and a formula such as `*37+12AND255` turns each into its byte. Every formula of a few families is tried.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.outline import NOWHERE, Kind, SourceError, Step, Word, compose, step_of
from basic.authoring.packing.crunch import length_of
from basic.authoring.packing.golf import golfed

CODES = 256
LONGEST_STRING = 255
LARGEST_FACTOR = 127  # AND takes nothing above 32767
PART_SIZES = (64, 32, 16)  # bytes to a loop, for art that is too long for one
FIRST_DIGIT = ord("A")  # of the sixteen, where each byte takes two characters
UNTYPABLE_COST = len('"+CHR$(0)+"')
STORING = {b"POKE", b"VPOKE"}
CODE = "ASC ( MID$ ( $ , # ) )"  # how a formula starts, where each byte takes one character
PADDED_CODE = "ASC ( MID$ ( $ , # ) + @ )"  # the same, for art that ends in a run of one byte
MOST_GOLFED = 6  # characters that golfing takes from a statement of a loop
SHORTEST_REPEAT = 2  # codes that are shorter as STRING$ than as CHR$


class Coding(NamedTuple):
    codes: bytes
    formula: str  # a template for a byte. In it, `$` is the string, `#` counts from 1, and `@` is the tail.
    tail: bytes = b""  # the code of every byte after the string's end


class Embedder:
    """`spare` gives a variable that the program does not use: a string if asked, otherwise a number."""

    def __init__(self, dialect: Dialect, limit: int, spare: Callable[[bool], bytes]) -> None:
        self._dialect = dialect
        self._limit = limit
        self._spare = spare

    def steps(self, step: Step) -> list[Step]:
        arts = [word for word in step.words if word.kind is Kind.ART]
        if not arts:
            return [step]
        *_, before, last = step.words[0], *step.words
        if step.keyword in STORING and arts == [last] and before.text == b",":
            return self._stored(step, last)
        if any(len(art.text) > LONGEST_STRING for art in arts):
            raise SourceError(arts[0].place, "this art is too long for a string: POKE it, or put it in DATA")
        if step.keyword == b"SPRITE$" and arts == [last] and before.text == b"=":  # it pads with zeros
            arts = [last := last._replace(text=last.text.rstrip(b"\0"))]
            step = Step((*step.words[:-1], last))
        ways = [[self._with_art(step, lambda art: self._string(art.text, art.place))]]
        if len(arts) == 1 and arts[0].text and step.keyword not in (b"IF", b"DEF"):
            ways += self._built(step, arts[0])
        return self._best(ways)

    def _stored(self, step: Step, art: Word) -> list[Step]:
        """`POKE address, art`, as a loop for each part of it."""
        keyword, *address = step.words[:-2]

        def part(start: int, size: int) -> list[Step]:
            def poke(byte: list[Word]) -> Step:
                template = "{} ( {} ) " + ("+" if start else "-") + " {} + {} , {}"
                return step_of(
                    template, art.place, [keyword], address, abs(start - 1), self._counter(art), byte
                )

            return self._best(list(self._loops(art._replace(text=art.text[start : start + size]), poke)))

        total = len(art.text)
        sizes = (
            {min(size, total) for size in (total, *PART_SIZES)} if total <= LONGEST_STRING else PART_SIZES[:1]
        )
        return self._best(
            [
                [each for start in range(0, total, size) for each in part(start, size)]
                for size in sorted(sizes)
            ]
        )

    def _built(self, step: Step, art: Word) -> Iterator[list[Step]]:
        """Ways that put the string together first."""
        first, *rest = step.words
        is_assignment = first.kind is Kind.NAME and len(rest) == 2 and rest[0].text == b"="
        built = [first if is_assignment else Word(Kind.NAME, self._spare(True), art.place)]
        empty = step_of("{} = {}", art.place, built, self._string(b"", art.place))

        def append(byte: list[Word]) -> Step:
            return step_of("{} = {} + CHR$ ( {} )", art.place, built, built, byte)

        use = [] if is_assignment else [self._with_art(step, lambda _: built)]
        yield [*self._assigned(built, art.text), *use]
        for loop in self._loops(art, append, inline_only=True):
            yield [empty, *loop, *use]
        if is_assignment:  # elsewhere the statement may run often, and a long loop would be felt
            yield from self._turned(built, art)

    def _turned(self, variable: list[Word], art: Word) -> Iterator[list[Step]]:
        """Each code is taken off the string's start, and its byte put on the end."""
        for codes, formula, _ in _codings(art.text, self._dialect):
            if formula.startswith(CODE) and len(codes) <= self._dialect.longest_sum:
                turn = "{} = MID$ ( {} , 2 ) + CHR$ ( ASC ( {} )" + formula.removeprefix(CODE) + " )"
                yield [
                    *self._assigned(variable, codes),
                    step_of("FOR {} = 1 TO {}", art.place, self._counter(art), len(codes)),
                    step_of(turn, art.place, variable, variable, variable),
                    self._next(art),
                ]

    def _loops(
        self, art: Word, use: Callable[[list[Word]], Step], inline_only: bool = False
    ) -> Iterator[list[Step]]:
        """Ways to go through the bytes of the art."""
        place, counter = art.place, self._counter(art)
        variable = [Word(Kind.NAME, self._spare(True), place)]
        for codes, formula, tail in _codings(art.text, self._dialect):
            ways: list[tuple[list[Step], list[Word]]] = [([], self._string(codes, place))]
            ways += [] if inline_only else [(self._assigned(variable, codes), variable)]
            for before, string in ways:
                is_sum = tail or string[1:] or before[1:] or any(len(step.words) > 3 for step in before)
                if len(codes) <= (self._dialect.longest_sum if is_sum else LONGEST_STRING):
                    given = {"$": string, "#": counter, "@": self._string(tail, place)}
                    parts = [given[text] for text in formula.split() if text in given]
                    template = " ".join("{}" if text in given else text for text in formula.split())
                    head = step_of("FOR {} = 1 TO {}", place, counter, len(art.text))
                    yield [*before, head, use(compose(template, place, *parts)), self._next(art)]

    def _assigned(self, variable: list[Word], codes: bytes) -> list[Step]:
        """In as many statements as it takes for each to fit in a line."""
        place, steps = variable[0].place, list[Step]()
        while codes:
            start = compose("{} = {} +" if steps else "{} =", place, variable, variable)
            size = self._fitting(codes, self._limit - 1 - _roughly([Step(tuple(start))]))
            steps.append(Step((*start, *self._string(codes[:size], place))))
            codes = codes[size:]
        return steps

    def _fitting(self, codes: bytes, room: int) -> int:
        """How many of the codes can be written as a string in so many characters. It is one at least."""

        def length(size: int) -> int:
            return sum(len(word.text) for word in self._string(codes[:size], NOWHERE))

        return max(bisect_right(range(1, len(codes) + 1), room, key=length), 1)

    def _string(self, codes: bytes, place: Place) -> list[Word]:
        terms: list[list[Word]] = []
        for is_typable, run in groupby(codes, self._dialect.typable.__contains__):
            if is_typable:
                terms.append([Word(Kind.STRING, b'"%b"' % bytes(run), place)])
                continue
            for code, same in groupby(run):
                if (
                    count := len(list(same))
                ) >= SHORTEST_REPEAT and "STRING$" in self._dialect.syntax.keywords:
                    terms.append(compose("STRING$ ( {} , {} )", place, count, code))
                else:
                    terms += [compose("CHR$ ( {} )", place, code)] * count
        terms = terms or [[Word(Kind.STRING, b'""', place)]]
        return compose(" + ".join(["{}"] * len(terms)), place, *terms)

    def _next(self, art: Word) -> Step:
        return step_of("NEXT {}", art.place, [] if self._dialect.may_golf else self._counter(art))

    def _counter(self, art: Word) -> list[Word]:
        return [Word(Kind.NAME, self._spare(False), art.place)]

    @staticmethod
    def _with_art(step: Step, replacement: Callable[[Word], Sequence[Word]]) -> Step:
        parts = (replacement(word) if word.kind is Kind.ART else [word] for word in step.words)
        return Step(tuple(word for part in parts for word in part))

    def _best(self, ways: list[list[Step]]) -> list[Step]:
        """The shortest, among those whose statements each fit in a line.

        Measuring is slow, so ways are taken from the likeliest, and dropped if they cannot win.
        """

        def cost(steps: list[Step]) -> tuple[int, int]:
            over = sum(max(length_of([step], self._dialect) + 1 - self._limit, 0) for step in steps)
            return over, length_of(steps, self._dialect)

        def at_best(steps: list[Step]) -> tuple[int, int]:
            sizes = [_least_length(step) for step in steps]
            return sum(max(size + 1 - self._limit, 0) for size in sizes), sum(sizes)

        measured: list[tuple[tuple[int, int], int, list[Step]]] = []
        for order, way in sorted(enumerate(ways), key=lambda each: at_best(each[1])):
            if not measured or at_best(way) <= min(measured)[0]:
                steps = [step if _is_codes(step) else golfed(step, self._dialect) for step in way]
                measured.append((cost(steps), order, steps))
        return min(measured)[2]


def _is_codes(step: Step) -> bool:
    """Whether it only joins up a string, which is as short as it can be."""
    return all(word.kind is not Kind.SIGN or word.text in b"=+()," for word in step.words) and (
        step.words[0].kind is Kind.NAME
    )


def _least_length(step: Step) -> int:
    """If every keyword had the shortest of abbreviations."""
    return sum(2 if word.kind is Kind.KEYWORD else len(word.text) for word in step.words) - MOST_GOLFED


def _roughly(steps: list[Step]) -> int:
    return sum(len(word.text) for step in steps for word in step.words)


@lru_cache(256)
def _codings(data: bytes, dialect: Dialect) -> list[Coding]:
    """The best of each family of formulas."""
    counts, typable = Counter(data), dialect.typable

    def best(family: Iterator[tuple[Callable[[int], int], str]]) -> Coding:
        def cost(member: tuple[Callable[[int], int], str]) -> int:
            untypable = sum(count for byte, count in counts.items() if member[0](byte) not in typable)
            return untypable * UNTYPABLE_COST + len(member[1].replace(" ", ""))

        encode, rest = min(family, key=cost)
        return Coding(bytes(map(encode, data)), f"{CODE} {rest}")

    def offsets() -> Iterator[tuple[Callable[[int], int], str]]:
        for offset in range(max(data) - CODES + 1, min(data) + 1):
            yield offset.__rsub__, f"{'-' if offset < 0 else '+'} {abs(offset)}" * bool(offset)
        if "XOR" in dialect.syntax.keywords:
            yield from ((mask.__xor__, f"XOR {mask}") for mask in range(1, CODES))

    def wrapping() -> Iterator[tuple[Callable[[int], int], str]]:
        for factor in range(1, LARGEST_FACTOR + 1, 2):
            reach = _reach(factor, typable)  # turned by a byte, it tells which offsets give that byte
            hits = [*map(sum, zip(*(reach[-byte:] + reach[:-byte] for byte in data), strict=True))]
            offset = hits.index(max(hits))
            yield (
                _undoing(factor, offset),
                f"* {factor} " * (factor > 1) + f"+ {offset} " * bool(offset) + "AND 255",
            )

    digits = bytes(FIRST_DIGIT + digit for byte in data for digit in divmod(byte, 16))
    pairs = f"ASC ( MID$ ( $ , # * 2 - 1 ) ) * 16 + ASC ( MID$ ( $ , # * 2 ) ) - {FIRST_DIGIT * 17}"
    codings = [best(offsets()), best(wrapping())]
    if data.endswith(data[-1:] * len('+"0"')):
        codings += [
            Coding(codes.rstrip(codes[-1:]) or codes[:1], formula.replace(CODE, PADDED_CODE), codes[-1:])
            for codes, formula, _ in codings
        ]
    codings.append(Coding(digits, pairs))
    if "DEC" in dialect.syntax.keywords:
        codings.append(Coding(data.hex().upper().encode(), "DEC ( MID$ ( $ , # * 2 - 1 , 2 ) )"))
    return codings


@cache
def _reach(factor: int, typable: frozenset[int]) -> bytes:
    """For each offset, whether some typable code gives zero."""
    offsets = {-factor * code % CODES for code in typable}
    return bytes(offset in offsets for offset in range(CODES))


def _undoing(factor: int, offset: int) -> Callable[[int], int]:
    inverse = pow(factor, -1, CODES)
    return lambda byte: (byte - offset) * inverse % CODES
