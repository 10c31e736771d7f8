"""Which machine a program is for. Each piece of evidence gives points to the machines that it suits.

Building a parser takes longer than all the rest of loading, so syntax errors are counted only when the other
evidence leaves a doubt, and the files nearby are read only when those do too.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from emu.loading import foreign
from emu.machines.files import Clues
from emu.machines.model import Model
from emu.media import listing
from emu.media.errors import ForeignError, FormatError
from emu.media.volume import StoredFile

Nearby = Callable[[], Counter[Model]]  # gives the points from the files that go with a program

WORD, MENTION, NAME, NEIGHBOUR, SYNTAX_ERROR = 2, 2, 3, 3, 3  # the points for each
MOST_HITS = 3  # in one range of addresses
CLEAR_LEAD = 2  # less is a close call
CONVINCING_LEAD = 6  # syntax errors are not counted
OVERWHELMING_LEAD = 16  # it is in no other BASIC, though those share some words
NAMING_FOLDERS = 3  # above a file
SMALLEST_BASE = 1024  # a smaller number is taken for an address only right after POKE or PEEK
ENOUGH_STATEMENTS = 400
HOPELESS = 0.3  # the share of statements with a syntax error that marks some other BASIC

_NOT_CODE = re.compile(r"""(?i)(?P<text>"[^"\n]*"?)|(?P<remark>(?:REM|').*)|(?:DATA|(?-i:dA))[^:\n]*""")
_STATEMENT_BREAK = re.compile(r"(?m)(?:^\d+|:|(?i:THEN|ELSE)|tH|eL) *")
_ADDRESS = re.compile(
    r"(?P<use>(?:(?i:(?<!V)(?:POKE|PEEK)|WAIT|SYS)|pO|poK|pE|peE|wA|sY)[ (]*)?(?<![\d.])(\d{1,5})(?![\d.])"
)
_USES_MEMORY = re.compile(r"(?i:(?<!V)(?:POKE|PEEK)|SYS)|pO|poK|pE|peE")


class Evidence:
    """What a program shows, whichever machine it is for."""

    def __init__(self, lines: Iterable[str], path: PurePath, title: str = "", *, words: bool = True) -> None:
        """`title` is what stands above the lines. Without `words`, only addresses and strings count."""
        self.text = "\n".join(lines)
        self.path = path
        self._has_words = words
        self._prose = "\n".join([title, *(found["remark"] or "" for found in _NOT_CODE.finditer(self.text))])
        code = _NOT_CODE.sub(lambda found: '""' * bool(found["text"]), self.text)
        self._code = _STATEMENT_BREAK.sub("\n", code)
        numbers = _ADDRESS.findall(self._code) if _USES_MEMORY.search(code) else []
        self._addresses = {int(digits) for use, digits in numbers if use or int(digits) >= SMALLEST_BASE}

    @staticmethod
    def of_text(data: bytes, path: PurePath) -> Evidence:
        text = data.decode("utf-8-sig", "replace")
        lines = listing.numbered_lines(text).lines
        return Evidence(
            (line.text for line in lines), path, "\n".join(listing.rows_of(text)[: lines[0].row - 1])
        )

    def content(self, clues: Clues) -> int:
        if _count(clues.unless, self._code, re.IGNORECASE):
            return 0
        words = _count(clues.in_strings, self.text)
        if self._has_words:
            words += _count(
                clues.statements and f"^(?:{clues.statements})", self._code, re.IGNORECASE | re.MULTILINE
            )
            words += _count(clues.words, self._code, re.IGNORECASE) + _count(
                clues.spellings, self._code, re.MULTILINE
            )
        hits = {area: sum(address in area for address in self._addresses) for area in clues.addresses}
        return WORD * words + sum(
            points * min(hits[area], MOST_HITS) for area, points in clues.addresses.items()
        )

    def context(self, clues: Clues) -> int:
        """From its name, its folders, and its title and remarks."""
        places = [self.path.stem, " / ".join(self.path.parts[-1 - NAMING_FOLDERS : -1])]
        return NAME * sum(mentions(clues, place) for place in places) + MENTION * mentions(clues, self._prose)

    def points(self, clues: Clues) -> int:
        return self.content(clues) + self.context(clues)


def _count(pattern: str, text: str, flags: int = 0) -> int:
    """Of different matches."""
    return len({found[0].upper() for found in re.finditer(pattern, text, flags)}) if pattern else 0


def mentions(clues: Clues, text: str) -> bool:
    words = re.sub(r"[^a-z0-9]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    return bool(re.search(rf"(?:(?<![a-z0-9])|(?<=[a-z])(?=[0-9]))(?:{clues.names})(?![a-z0-9])", words))


class Guess(NamedTuple):
    model: Model
    rivals: list[Model]  # that would suit it about as well
    lacking: str = ""  # the title of a machine that Tenliner lacks, if only its names point to that


class _Ranking:
    """Among equals, the usual case of a machine's listings decides, and then the order of the candidates."""

    def __init__(self, candidates: list[Model], evidence: Evidence) -> None:
        is_lower = evidence.text.islower()  # capitals in a Commodore's strings would show as graphics
        by_habit = sorted(candidates, key=lambda model: model.files().clues.lower_case != is_lower)
        self.points = {model: evidence.points(model.files().clues) for model in by_habit}
        self._evidence = evidence
        _refuse_relatives(self.within(CONVINCING_LEAD), evidence)

    def within(self, lead: int) -> list[Model]:
        """The best, and those that it does not lead by this much."""
        ranked = sorted(self.points, key=lambda model: -self.points[model])
        return [model for model in ranked if self.points[ranked[0]] - self.points[model] < lead]

    def settle(self, nearby: Nearby) -> Guess:
        if len(close := self.within(CLEAR_LEAD)) > 1:
            found = nearby()
            self.points |= {model: self.points[model] + found[model] for model in close}
        best, *rivals = self.within(CLEAR_LEAD)
        context = self._evidence.context
        named = context(best.files().clues) + NAME
        lacking = (each.title for each in best.files().relatives if context(each) >= named)
        return Guess(best, rivals, next(lacking, ""))


def for_text(
    candidates: list[Model], evidence: Evidence, nearby: Nearby, stored: Callable[[Model], bytes]
) -> Guess:
    """`stored` tokenises the text for a machine."""
    ranking = _Ranking(candidates, evidence)
    is_evident = len(ranking.within(OVERWHELMING_LEAD)) == 1
    other = None if is_evident else foreign.likeliest(evidence.content, evidence.points)
    if other or len(ranking.within(CONVINCING_LEAD)) > 1:
        faults: dict[Model, tuple[int, float]] = {}
        while model := next((each for each in ranking.within(CLEAR_LEAD) if each not in faults), None):
            faults[model] = _faults(model, stored)
            ranking.points[model] -= SYNTAX_ERROR * faults[model][0]
        best = ranking.within(CLEAR_LEAD)[0]
        (count, share), own = faults[best], evidence.content(best.files().clues)
        if count and other and evidence.points(other) > own:
            raise foreign.refusal(other.title)
        if share > HOPELESS and evidence.text.count("\n") > 1 and not own:
            raise ForeignError("it is in none of the BASICs that Tenliner has (--machine loads it anyway)")
    return ranking.settle(nearby)


def for_tokenised(candidates: list[Model], evidence: Evidence, nearby: Nearby, file: StoredFile) -> Guess:
    """The candidates all read its format."""
    ranking = _Ranking(candidates, evidence)
    for model in candidates:
        ranking.points[model] += model.files().notation().affinity(file)
    return ranking.settle(nearby)


def _refuse_relatives(candidates: list[Model], evidence: Evidence) -> None:
    """A file's name alone never keeps it from running."""
    ours = [model.files().clues for model in candidates]
    content, points = max(map(evidence.content, ours)), max(map(evidence.points, ours))
    for relative in {id(each): each for model in candidates for each in model.files().relatives}.values():
        own = evidence.content(relative)
        if own > content and (own >= content + CLEAR_LEAD or evidence.points(relative) >= points + NAME):
            raise foreign.refusal(relative.title)


def _faults(model: Model, stored: Callable[[Model], bytes]) -> tuple[int, float]:
    """How many statements have a syntax error, and their share. What cannot be typed counts as one."""
    try:
        statements = model.files().notation().syntax.statements(stored(model))
    except FormatError:
        return 1, 0.0
    faulty = [bool(each.fault) for each in islice(statements, ENOUGH_STATEMENTS)]
    return sum(faulty), sum(faulty) / len(faulty)
