"""BASIC 3.5's written and stored forms."""

from __future__ import annotations

import re

from basic.cbm.syntax import CbmSyntax
from basic.cbm.v35.tokens import KEYWORDS, TOKENS
from basic.core.syntax import Text

_ELSE = re.compile(rb": *%c" % TOKENS["ELSE"])


class Syntax35(CbmSyntax):
    grammars = (
        "core/grammar.lark",
        "cbm/grammar.lark",
        "cbm/v35/grammar.lark",
        "cbm/v35/graphics/grammar.lark",
    )
    keeps_shifted_data = True
    table = KEYWORDS
    keywords = frozenset(TOKENS)

    def find_else(self, text: Text, at: int) -> int | None:
        """The first that begins a statement, whichever IF it was meant for."""
        while text[at := self.end_of_statement(text, at)]:
            if found := _ELSE.match(text, at):
                return found.end() - 1
            at += 1
        return None


SYNTAX = Syntax35()
