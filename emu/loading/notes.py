"""The README that comes with a program. It is untrusted text."""

from __future__ import annotations

import re
from typing import NamedTuple

LONGEST = 100_000
SUMMARY_SOURCE = 4000  # characters in which one is looked for

_MARKS = re.compile(r"^ *#.*|^```.*|!\[[^]]*\]\([^)]*\)|\]\([^)]*\)|<[^>]*>|\*\*|[`[]", re.MULTILINE)
_NOT_PROSE = re.compile(r"^[^\w\n]*$|^[\w .*-]{1,30}:.*", re.MULTILINE)  # a rule, or a row such as "Nick: Al"
# The end of a long row that stops in the middle of a sentence, unless the next starts an item or a field
_SOFT_BREAK = re.compile(r'(?<=[^\n]{55}[\w,"])\n *(?=[^\W\d]|["(])(?![\w ]{1,30}:)')
_SENTENCE = re.compile(r"(?: [^\s.]+){2}[.!?](?: |$)")


class Notes(NamedTuple):
    """Both are empty if there are none."""

    text: str = ""
    problem: str = ""  # a sentence that says why some or all of it is missing

    @staticmethod
    def of_file(name: str, data: bytes) -> Notes:
        text = data.decode("utf-8-sig", "replace")[:LONGEST]
        text = _unwrapped("\n".join(row.rstrip() for row in re.split(r"\r\n?|\n", text)))
        if "\0" in text.rstrip("\0"):
            return Notes("", f"{name} is not UTF-8 text, so it is left out: save it as UTF-8.")
        if "\N{REPLACEMENT CHARACTER}" in text:
            return Notes(text, f"{name} is not UTF-8 text, so some letters are lost: save it as UTF-8.")
        return Notes(text)

    @property
    def shown(self) -> str:
        return "\n\n".join(filter(None, [self.problem, self.text]))


def _unwrapped(text: str) -> str:
    """So that a narrower window or page can break its paragraphs again."""
    return re.sub(r"\n{3,}", "\n\n", _SOFT_BREAK.sub(" ", text)).lstrip("\n")


def summary(text: str) -> str:
    """The first paragraph that has a sentence. Most READMEs open with headings, credits and file names."""
    plain = _MARKS.sub("", text[:SUMMARY_SOURCE])
    paragraphs = (" ".join(each.split()) for each in _NOT_PROSE.sub("", plain).split("\n\n"))
    return next(filter(_SENTENCE.search, paragraphs), " ".join(re.sub(r"[-=_*]{3,}", "", plain).split()))
