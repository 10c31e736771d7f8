"""Which new names would keep a program's meaning."""

from __future__ import annotations

import re
from collections.abc import Sequence

from basic.authoring.dialect import Dialect
from basic.authoring.findings import Place
from basic.authoring.ten.header import VERSION
from basic.authoring.ten.rows import is_keyword
from basic.authoring.variables import SIGNIFICANT
from emu.authoring.terms import Term
from emu.loading.source import Source, read_source
from emu.media.errors import LoadError

NAMED = ("variable", "constant", "label")

_NAME = re.compile(r"([A-Z]\w*)[$%!#]?", re.IGNORECASE | re.ASCII)
_STEM = re.compile(r"(?:FN )?(\w+)")


def stem_of(place: Place, text: str) -> Place:
    """Of a name without its suffix."""
    return place._replace(end=place.column + len(text.rstrip("$%!# ")))


def checked(term: Term, new: str, terms: Sequence[Term], dialect: Dialect, is_ten: bool) -> str:
    """The new name, without any suffix. A ValueError says why it will not do."""
    if term.kind == "label" and not is_ten:
        return _line_number(int(term.name), new, terms, dialect)
    if not (found := _NAME.fullmatch(new)) or ("_" in new and not is_ten):
        raise ValueError(
            f"a name begins with a letter, and has only letters{', underscores' * is_ten} and digits"
        )
    stem = found[1].upper()[: None if is_ten else SIGNIFICANT]
    old = _STEM.findall(term.name)[0]
    if term.kind != "label":
        if re.fullmatch(dialect.reserved, old):
            raise ValueError(f"{old} is the machine's own name")
        taken = stem.startswith("FN") or re.fullmatch(dialect.reserved, stem)
        if taken or any(
            is_keyword(stem + suffix, dialect, VERSION) for suffix in ("", "$" * ("$" in term.name))
        ):
            raise ValueError(f"{new} means something to the machine already")
    if term.kind == "variable" and stem[0] != old[0] and len(_typed_letters(terms) & {stem[0], old[0]}) == 1:
        raise ValueError(
            f"a name that begins with {stem[0]} has another type than one that begins with {old[0]}"
        )
    name = re.sub(rf"(^|(?<=FN )){old}\b(?! )", stem, term.name)
    rivals = (
        each for each in terms if each.kind in NAMED and (each.kind == "label") == (term.kind == "label")
    )
    if name != term.name and any(each.name == name for each in rivals):
        raise ValueError(
            f"{new} is in use already{', since only two letters count' * (len(stem) < len(found[1]))}"
        )
    return found[1]


def _typed_letters(terms: Sequence[Term]) -> set[str]:
    """The letters that DEFINT and its kin cover."""
    letters: set[str] = set()
    for at, term in enumerate(terms):
        if term.letter:
            first = (terms[at - 1].name == "-" and terms[at - 2].letter) or term.letter
            letters |= set(map(chr, range(ord(first), ord(term.letter) + 1)))
    return letters


def _line_number(old: int, new: str, terms: Sequence[Term], dialect: Dialect) -> str:
    numbers = [int(term.name) for term in terms if term.defines]
    low = max((number + 1 for number in numbers if number < old), default=0)
    high = min((number - 1 for number in numbers if number > old), default=dialect.syntax.last_line_number)
    if not (re.fullmatch(r"[0-9]{1,5}", new) and low <= int(new) <= high):
        raise ValueError(f"to keep its place, this line needs a number from {low} to {high}")
    return new


def check_listing(rows: Sequence[str], edits: Sequence[tuple[Place, str]], before: Source) -> None:
    """In a listing, a name can hold a keyword, or make one with the word next to it."""
    edited = list(rows)
    for place, text in sorted(edits, reverse=True):
        row = edited[place.row - 1]
        edited[place.row - 1] = row[: place.column - 1] + text + row[place.end - 1 :]
    try:
        after = read_source(
            str(before.path), "\n".join(edited).encode(errors="replace"), before.choice.machine
        )
    except LoadError:
        raise ValueError("mend the rows that cannot be typed first") from None
    old, new = (
        [token.type for line in source.map.lines for token in line.tokens] for source in (before, after)
    )
    if old != new:
        raise ValueError("the machine would read a keyword in that name, or where it meets the next word")
