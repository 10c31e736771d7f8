"""Names inside text that is not tokenised: the strings of DRAW and PLAY, and a compiler's directives."""

import re
from collections.abc import Iterator

from basic.authoring.outline import Kind, Word

# `=name;` stands for a number, and `Xname$;` for more commands.
ESCAPE = re.compile(rb"([=X] *)([A-Z]\w*[$%!#]?(?: *\([^;]*\))?)(?= *;)", re.IGNORECASE)
NAME = re.compile(rb"([A-Z]\w*[$%!#]?)(?=( *\()?)", re.IGNORECASE)  # the second group tells an array

_IN_DIRECTIVE = re.compile(
    rb"(?P<LABEL>(?<=@)\w+)|(?P<NAME>[A-Z]\w*[$%!#]?)|(?P<VERBATIM>^\s*#(?:[CN].*|I)|[^A-Z@&]+|&\w*|@)",
    re.IGNORECASE,
)


def directive_words(remark: Word) -> Iterator[Word]:
    """A remark such as `#I 33, count, @again`, with its variables and labels as words of their own."""
    for found in _IN_DIRECTIVE.finditer(remark.text):
        kind, column = Kind[found.lastgroup or ""], remark.place.column
        place = remark.place._replace(column=column + found.start(), end=column + found.end())
        yield Word(kind, found[0] if kind is Kind.VERBATIM else found[0].upper(), place)
