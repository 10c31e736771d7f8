"""BASIC 2's written and stored forms."""

from __future__ import annotations

from basic.cbm.syntax import CbmSyntax
from basic.cbm.v2.tokens import KEYWORDS, TOKENS


class Syntax2(CbmSyntax):
    grammars = ("core/grammar.lark", "cbm/grammar.lark")
    keeps_shifted_data = False
    table = KEYWORDS
    keywords = frozenset(TOKENS)


SYNTAX = Syntax2()
