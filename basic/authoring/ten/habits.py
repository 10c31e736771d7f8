"""What people bring from other languages, and what a .ten source has instead."""

from __future__ import annotations

import re
from collections.abc import Sequence

from basic.authoring.outline import Kind, SourceError, Word

# Each is matched at every word of a statement, with a space after each word. None is ever BASIC.
_ANYWHERE = {
    r"= = ": "one = compares",
    r"! = ": "<> means not equal",
    r"& & |\| \| ": "conditions are joined with AND and OR",
    r"(\+ \+|- -) $": "to count, write += 1 or -= 1",
    r"0 X[\dA-F]+ ": "a hexadecimal number begins with $ or &H",
}
_AT_THE_START = {
    r"[#/;!] ": "a comment begins with an apostrophe",
    r"END FOR |ENDFOR $": "a FOR ends with NEXT",
    r"END WHILE |ENDWHILE $": "a WHILE ends with WEND",
    r"END (SUB|FUNCTION) |(SUB|FUNCTION) \w": "a subroutine is a label, called by GOSUB and ended by RETURN",
    r"INCLUDE \w": "the file's name goes in quotes",
    r"FOR\w+ = \d+ TO\w": "keywords and names need spaces between them",
}


def refuse_habits(words: Sequence[Word]) -> None:
    """Of one statement."""
    if words[0].text in (b"DATA", b"REM"):
        return
    texts = ['""' if word.kind is Kind.STRING else word.text.decode("latin-1") for word in words]
    for at, word in enumerate(words):
        rest = " ".join([*texts[at : at + 4], ""])
        for pattern, advice in (_ANYWHERE if at else _AT_THE_START).items():
            if re.match(pattern, rest):
                raise SourceError(word.place, f"syntax error: {advice}")
